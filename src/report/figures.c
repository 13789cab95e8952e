#include "report/figures.h"

#define NO_FIGURE
#define FIGURE_IF(place, kind, member, value) FIGURE(place, kind)

#define FIGURE(place, kind) COUNTED_##kind,
enum { VIEW_LIST(FIGURES_COLUMN) FIGURE_COUNT };
#undef FIGURE

/* The compiler refuses a place that is repeated or too high, so none is left empty. */
#define FIGURE(place, kind) [place] = &(kind),
const FigureKind *const figure_kinds[FIGURE_COUNT + 1] = { VIEW_LIST(FIGURES_COLUMN)[FIGURE_COUNT] =
                                                               NULL };
#undef FIGURE
#undef FIGURE_IF
#undef NO_FIGURE

#define NO_FIGURE NULL,
#define FIGURE(place, kind) &(kind),
/* NOLINTBEGIN(bugprone-macro-parentheses): the FIGURE that follows ends the expression. */
#define FIGURE_IF(place, kind, member, value)                                                      \
    settings && settings->view.member == (value) && figure_applies(&(kind), settings) ? &(kind):

/* NOLINTEND(bugprone-macro-parentheses) */

const FigureKind *figure_shown(View view, const Settings *settings)
{
    const FigureKind *const shown[VIEW_COUNT] = { VIEW_LIST(FIGURES_COLUMN) };
    return shown[view];
}
