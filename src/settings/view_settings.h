/* What is shown of an analysis, and where it is written. None of these changes a number. */
#ifndef CORRLENS_SETTINGS_VIEW_SETTINGS_H
#define CORRLENS_SETTINGS_VIEW_SETTINGS_H

#include "settings/view_list.h"

#include <stdbool.h>
#include <stddef.h>

#define VIEW_ID(id, ...) id,
typedef enum { VIEW_LIST(VIEW_ID) VIEW_COUNT } View;

typedef enum {
    STEP_FOLDS,
    STEP_CURVES,
    STEP_RESIDUALS,
    STEP_PRODUCTS,
    STEP_MEANS,
    STEP_DIFFERENCE,
    STEP_COUNT
} Step;

typedef enum { SHOW_ALL, SHOW_KEPT, SHOW_TOP } Show;
typedef enum { SORT_P, SORT_SIZE, SORT_ESTIMATE, SORT_PAIR, SORT_COUNT } Sort;
typedef enum { FORMAT_AUTO, FORMAT_TSV, FORMAT_CSV, FORMAT_MATRIX, FORMAT_GRAPHML } TableFormat;
typedef enum { FOREST_DIFFERENCE, FOREST_GROUPS } Forest;
typedef enum { PAIR_PLOT_SCATTER, PAIR_PLOT_LIONESS } PairPlot;
typedef enum { WITHIN_NONE, WITHIN_CENTRE, WITHIN_SCALE } Within;
typedef enum {
    NODES_BY_DEGREE,
    NODES_BY_STRENGTH,
    NODES_BY_INFLUENCE,
    NODES_BY_CLOSENESS,
    NODES_BY_BETWEENNESS,
    NODES_BY_COMPONENT,
    NODES_BY_GROUPS,
    NODES_BY_REWIRING,
    NODES_BY_NAME
} NodeOrder;
typedef enum { SHOWS_GROUPS, SHOWS_EDGES, SHOWS_KEPT } MatrixShows;
typedef enum {
    GRAPHICS_AUTO,
    GRAPHICS_CELLS,
    GRAPHICS_SIXEL,
    GRAPHICS_KITTY,
    GRAPHICS_ITERM2,
    GRAPHICS_COUNT
} Graphics;

/* Each member is the option of that name. Text is interned, and NULL where none was given. */
typedef struct {
    View view;
    Show show;
    size_t show_count; /* of SHOW_TOP */
    const char *filter;
    Sort sort;
    const char *pair;

    Forest forest;
    PairPlot pair_plot;
    const char *sample;
    Within within;
    const char *colour, *against;
    Step step; /* --walk */

    const char *around;
    size_t nodes; /* 0 for "auto" */
    NodeOrder sort_nodes;
    MatrixShows matrix;
    size_t zoom; /* 0 for none */

    TableFormat format;
    bool drops_isolated; /* --isolated */
    const char *output;
    Graphics graphics;
} ViewSettings;

#endif
