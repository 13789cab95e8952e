/* The figures of all the topics, and which of them each view shows. */
#ifndef CORRLENS_REPORT_FIGURES_H
#define CORRLENS_REPORT_FIGURES_H

#include "topic/figures.h"

extern const FigureKind *const figure_kinds[]; /* ends with NULL */

/* The view's own figure, or the one that a setting has put in its place; NULL if it has none. With
 * NULL for `settings`, it is always the view's own. */
const FigureKind *figure_shown(View view, const Settings *settings);

#endif
