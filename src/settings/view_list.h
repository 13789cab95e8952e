/* Every view, in one row. Each layer defines ROW to take the columns that it knows, so that only
 * tui/ refers to the screen.
 *
 *     ROW(id, name, help, tab, page, screen, table, figures)
 *
 * id          its member of the View enum
 * name, help  as a choice of --view
 * tab, page   their labels in the explorer. Views that name the same tab are its pages, and both
 *             are in the order of the rows
 * screen      its ViewKind, which draws it and takes its keys (tui/views.h)
 * table       the ViewTable that it writes, or NULL for the listed edges (topic/view_table.h)
 * figures     NO_FIGURE, or FIGURE(place, kind) with its FigureKind (topic/figures.h). Before that,
 *             FIGURE_IF(place, kind, member, value) is shown instead while that member of
 *             ViewSettings has that value. `place` orders the figures in the help and in a report;
 *             a new figure takes the next number. */
#ifndef CORRLENS_SETTINGS_VIEW_LIST_H
#define CORRLENS_SETTINGS_VIEW_LIST_H

/* clang-format off */
#define VIEW_LIST(ROW)                                                                             \
    ROW(VIEW_EDGES, "edges", "the table, with a forest plot",                                      \
        "Edges", "table", edges_view, NULL,                                                        \
        FIGURE_IF(1, groups_kind, forest, FOREST_GROUPS) FIGURE(0, forest_kind))                   \
    ROW(VIEW_PAIR, "pair", "one edge's raw and residual scatterplots",                             \
        "Pair", "scatter", pair_view, NULL,                                                        \
        FIGURE_IF(3, lioness_kind, pair_plot, PAIR_PLOT_LIONESS) FIGURE(2, pair_kind))             \
    ROW(VIEW_PATH, "path", "the network along lambda, the soft power or the cut-off",              \
        "Path", "", path_view, NULL, FIGURE(13, path_kind))                                        \
    ROW(VIEW_DATA, "data", "how the files were read, the columns' roles, and what looks wrong",    \
        "Data", "", data_view, NULL, NO_FIGURE)                                                    \
    ROW(VIEW_SHUFFLE, "shuffle", "the same analysis on shuffled data",                             \
        "Shuffle", "", shuffle_view, &shuffle_table, FIGURE(14, shuffle_kind))                     \
    ROW(VIEW_MATRIX, "matrix", "all edges as a clustered heatmap",                                 \
        "Matrix", "", matrix_view, &matrix_table, FIGURE(9, heatmap_kind))                         \
    ROW(VIEW_GRAPH, "graph", "the kept edges, or one feature's neighbours",                        \
        "Graph", "network", graph_view, NULL, FIGURE(10, network_kind))                            \
    ROW(VIEW_NODES, "nodes", "each feature's degree and strength",                                 \
        "Graph", "nodes", nodes_view, &nodes_table, FIGURE(11, nodes_kind))                        \
    ROW(VIEW_MODULES, "modules", "sets of features that vary together",                            \
        "Graph", "modules", modules_view, &modules_table, FIGURE(17, modules_kind))                \
    ROW(VIEW_COMPARE, "compare", "what has changed since the pinned analysis",                     \
        "Edges", "against the pin", compare_view, &comparison_table, FIGURE(12, compare_kind))     \
    ROW(VIEW_DEFINITIONS, "definitions", "one edge under every definition",                        \
        "Pair", "definitions", definitions_view, &definitions_table, FIGURE(4, definitions_kind))  \
    ROW(VIEW_DRIVERS, "drivers", "what would move one edge, if adjusted for",                      \
        "Pair", "drivers", drivers_view, &drivers_table, FIGURE(5, drivers_kind))                  \
    ROW(VIEW_INFLUENCE, "influence", "the samples that make one edge",                             \
        "Pair", "influence", influence_view, &influence_table, FIGURE(6, influence_kind))          \
    ROW(VIEW_MEANS, "means", "one edge's features against a covariate",                            \
        "Pair", "basis", means_view, NULL, FIGURE(7, means_kind))                                  \
    ROW(VIEW_STEPS, "steps", "one edge's cross-fitting, step by step",                             \
        "Pair", "cross-fitting", steps_view, NULL, FIGURE(8, steps_kind))                          \
    ROW(VIEW_DEMO, "demo", "the figure that makes a demo's point",                                 \
        "Demo", "the point", demo_view, NULL, FIGURE(15, demo_kind))                               \
    ROW(VIEW_LAB, "lab", "the analysis repeated on a demo's fresh samples",                        \
        "Demo", "simulation", lab_view, &simulation_table, FIGURE(16, lab_kind))
/* clang-format on */

#endif
