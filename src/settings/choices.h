/* The fixed values that settings can take, each with its line of help. */
#ifndef CORRLENS_SETTINGS_CHOICES_H
#define CORRLENS_SETTINGS_CHOICES_H

#include <glib.h>

/* With an `argument` a choice is written NAME:VALUE, or as the bare value where the name is "". */
typedef struct {
    const char *name;
    const char *argument;
    const char *means;
    double usual;       /* the argument, if none is given; NaN is written "auto" */
    gconstpointer item; /* the row of one of the engine's tables that it stands for, or NULL */
} Choice;

/* A setting's choices in turn, the default first. A NULL name ends them. */
typedef Choice ChoiceList(size_t index);

ChoiceList example_choice, demo_choice, orientation_choice, top_variance_choice, transform_choice,
    missing_choice, min_present_choice, min_count_choice, collapse_choice, basis_choice,
    folds_choice, mean_choice, edge_choice, bins_choice, penalty_choice, lambda_choice, rule_choice,
    signed_choice, population_choice, inference_choice, resamples_choice, margin_choice,
    threshold_choice;

ChoiceList show_choice, sort_choice, format_choice, isolated_choice, view_choice, forest_choice,
    pair_plot_choice, within_choice, sort_nodes_choice, matrix_choice, step_choice, graphics_choice;

#endif
