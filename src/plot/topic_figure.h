/* What the forest plots of one edge's alternatives share. */
#ifndef CORRLENS_PLOT_TOPIC_FIGURE_H
#define CORRLENS_PLOT_TOPIC_FIGURE_H

#include "plot/figures.h"
#include "resample/topics.h"

typedef struct {
    Look look;
    const char *label;
} RowStyle;

/* The rows that a subject's figure has: those in sight in the explorer, or else the first. */
typedef struct {
    size_t first, count;
} Stretch;
Stretch topic_stretch(const Topic *topic, const Subject *subject);

/* A figure of one panel with no rows yet, whose axis is of `what`. It has the topic's title and
 * caution, and layers for each of `count` styles. */
Figure *topic_figure_new(const Topic *topic, const Subject *subject, const char *what,
                         const RowStyle *styles, size_t count);

/* Adds a row, and takes over its label. With no report the row stays empty. */
void topic_figure_add(Figure *figure, char *label, const EdgeReport *report, size_t style);

#endif
