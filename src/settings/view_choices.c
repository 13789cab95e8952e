/* The choices of the view's settings. */
#include "settings/choices.h"

#include "settings/view_settings.h"

Choice show_choice(size_t i)
{
    static const Choice choices[] = {
        [SHOW_ALL] = { .name = "all", .means = "every edge" },
        [SHOW_KEPT] = { .name = "kept", .means = "the kept edges, strongest first" },
        [SHOW_TOP] = { "top", "N", "the N strongest edges", .usual = 20 },
        { 0 },
    };
    return choices[i];
}

Choice sort_choice(size_t i)
{
    static const Choice choices[] = {
        [SORT_P] = { .name = "p", .means = "the strongest evidence first" },
        [SORT_SIZE] = { .name = "size", .means = "the largest estimates first, of either sign" },
        [SORT_ESTIMATE] = { .name = "estimate", .means = "the listed edges, positive to negative" },
        [SORT_PAIR] = { .name = "pair", .means = "the listed edges, in the file's order" },
        { 0 },
    };
    return choices[i];
}

Choice format_choice(size_t i)
{
    static const Choice choices[] = {
        [FORMAT_AUTO] = { .name = "auto", .means = "csv or graphml for a file named so, else tsv" },
        [FORMAT_TSV] = { .name = "tsv", .means = "separated by tabs" },
        [FORMAT_CSV] = { .name = "csv", .means = "separated by commas, safe in a spreadsheet" },
        [FORMAT_MATRIX] = { .name = "matrix", .means = "the estimates, features by features" },
        [FORMAT_GRAPHML] = { .name = "graphml", .means = "a graph, for igraph or Cytoscape" },
        { 0 },
    };
    return choices[i];
}

Choice view_choice(size_t i)
{
#define CHOICE(id, word, help, ...) [id] = { .name = (word), .means = (help) },
    static const Choice choices[VIEW_COUNT + 1] = { VIEW_LIST(CHOICE) };
    return choices[i];
}

Choice forest_choice(size_t i)
{
    static const Choice choices[] = {
        [FOREST_DIFFERENCE] = { .name = "difference", .means = "a row for each edge" },
        [FOREST_GROUPS] = { .name = "groups",
                            .means = "each group's edge as well, with its own interval" },
        { 0 },
    };
    return choices[i];
}

Choice pair_plot_choice(size_t i)
{
    static const Choice choices[] = {
        [PAIR_PLOT_SCATTER] = { .name = "scatter", .means = "one feature against the other" },
        [PAIR_PLOT_LIONESS] = { .name = "lioness",
                                .means = "the edge's pseudo-value in each sample" },
        { 0 },
    };
    return choices[i];
}

Choice within_choice(size_t i)
{
    static const Choice choices[] = {
        [WITHIN_NONE] = { .name = "none", .means = "pool them; assumes equal means and spreads" },
        [WITHIN_CENTRE] = { .name = "centre",
                            .means = "remove each group's means; assumes equal spreads" },
        [WITHIN_SCALE] = { .name = "scale", .means = "also divide by each group's SDs" },
        { 0 },
    };
    return choices[i];
}

Choice sort_nodes_choice(size_t i)
{
    static const Choice choices[] = {
        [NODES_BY_DEGREE] = { .name = "degree", .means = "most kept edges first" },
        [NODES_BY_STRENGTH] = { .name = "strength", .means = "largest sum of their sizes first" },
        [NODES_BY_INFLUENCE] = { .name = "influence", .means = "largest sum with signs first" },
        [NODES_BY_CLOSENESS] = { .name = "closeness", .means = "nearest to the others first" },
        [NODES_BY_BETWEENNESS] = { .name = "betweenness", .means = "on most shortest paths first" },
        [NODES_BY_COMPONENT] = { .name = "component",
                                 .means = "largest connected component first" },
        [NODES_BY_GROUPS] = { .name = "groups",
                              .means = "in a contrast, the strongest within the groups first" },
        [NODES_BY_REWIRING] = { .name = "rewiring",
                                .means = "in a contrast, the most clearly rewired first" },
        [NODES_BY_NAME] = { .name = "name", .means = "by name" },
        { 0 },
    };
    return choices[i];
}

Choice matrix_choice(size_t i)
{
    static const Choice choices[] = {
        [SHOWS_GROUPS] = { .name = "groups",
                           .means = "one group in each triangle, if there are groups" },
        [SHOWS_EDGES] = { .name = "edges", .means = "the edges, or the contrast" },
        [SHOWS_KEPT] = { .name = "kept", .means = "only the kept ones" },
        { 0 },
    };
    return choices[i];
}

Choice step_choice(size_t i)
{
    static const Choice choices[STEP_COUNT + 1] = {
        [STEP_FOLDS] = { .name = "folds", .means = "who is held out together" },
        [STEP_CURVES] = { .name = "curves", .means = "the means fitted without each fold" },
        [STEP_RESIDUALS] = { .name = "residuals",
                             .means = "what those leave of the held-out values" },
        [STEP_PRODUCTS] = { .name = "products",
                            .means = "each sample's two residuals, multiplied" },
        [STEP_MEANS] = { .name = "means", .means = "the products' mean in each group" },
        [STEP_DIFFERENCE] = { .name = "difference", .means = "the edge, with its standard error" },
    };
    return choices[i];
}

Choice isolated_choice(size_t i)
{
    static const Choice choices[] = {
        { .name = "keep", .means = "every feature is a node" },
        { .name = "drop", .means = "only the ends of the edges that are written" },
        { 0 },
    };
    return choices[i];
}

Choice graphics_choice(size_t i)
{
    static const Choice choices[] = {
        [GRAPHICS_AUTO] = { .name = "auto",
                            .means = "pixels where the terminal offers them, else cells" },
        [GRAPHICS_CELLS] = { .name = "cells", .means = "characters, which any terminal shows" },
        [GRAPHICS_SIXEL] = { .name = "sixel", .means = "pixels, as in xterm, foot and mlterm" },
        [GRAPHICS_KITTY] = { .name = "kitty", .means = "pixels, as in kitty, Ghostty and WezTerm" },
        [GRAPHICS_ITERM2] = { .name = "iterm2", .means = "pixels, as in iTerm2" },
        { 0 },
    };
    return choices[i];
}
