/* The panels that demos' figures are made of: one for each DemoPanel. */
#ifndef CORRLENS_TOPIC_DEMO_DEMO_PANELS_H
#define CORRLENS_TOPIC_DEMO_DEMO_PANELS_H

#include "topic/demo/demo_results.h"
#include "topic/figures.h"

/* What a panel is built from. */
typedef struct {
    Figure *figure;
    const FigureInput *subject;
    const Analysis *analysis;
    const DemoResults *results;
    size_t panel; /* of the figure plan */
} PanelInput;

typedef void PanelBuild(const PanelInput *input);
PanelBuild demo_samples, demo_products; /* demo_clouds.c */
PanelBuild demo_groups, demo_cases, demo_pseudo_values, demo_edges, demo_errors,
    demo_eigenvalues;                                       /* demo_rows.c */
PanelBuild demo_universe, demo_recovery, demo_group_graphs; /* demo_graphs.c */

/* Whether the plain p-value is below the level that the intervals leave out. */
bool demo_is_significant(const PanelInput *input, const EdgeReport *report);

/* To at most two decimals, for a projected figure: +0.57, −12, 0 or "–" for NaN. */
Numeral demo_number(double number, bool plus);

#endif
