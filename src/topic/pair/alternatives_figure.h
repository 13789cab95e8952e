/* What the forest plots of one edge's alternatives share. */
#ifndef CORRLENS_TOPIC_PAIR_ALTERNATIVES_FIGURE_H
#define CORRLENS_TOPIC_PAIR_ALTERNATIVES_FIGURE_H

#include "topic/figures.h"
#include "topic/pair/alternatives.h"

typedef struct {
    Look look;
    const char *label;
} RowStyle;

/* The rows that the figure has: those in sight in the explorer, or else the first. */
typedef struct {
    size_t first, count;
} RowRange;
RowRange alternatives_rows_shown(const AlternativesKind *alternatives, const FigureInput *input);

/* A figure of one panel with no rows yet, whose axis is of `what`. It has the list's title and
 * caution, and layers for each of `count` styles. */
Figure *alternatives_figure_new(const AlternativesKind *alternatives, const FigureInput *input,
                                const char *what, const RowStyle *styles, size_t count);

/* Adds a row, and takes over its label. With no report the row stays empty. */
void alternatives_figure_add(Figure *figure, char *label, const EdgeReport *report, size_t style);

#endif
