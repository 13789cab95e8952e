/* How each kind of change is drawn, in the figure and in the lists beside it. */
#ifndef CORRLENS_TOPIC_COMPARE_COMPARE_FIGURE_H
#define CORRLENS_TOPIC_COMPARE_COMPARE_FIGURE_H

#include "analysis/matching.h"
#include "topic/figures.h"

typedef struct {
    Mark mark;
    Ink ink;
    const char *glyph; /* the mark, as text */
} ChangeStyle;

extern const ChangeStyle change_styles[CHANGE_KINDS];

#endif
