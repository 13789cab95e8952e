/* Demos: generators whose truth is known. */
#ifndef CORRLENS_DEMO_DEMO_H
#define CORRLENS_DEMO_DEMO_H

#include "demo/figure_plan.h"
#include "demo/model.h"

/* Every demo's knobs start with the seed and a sample size. */
enum { KNOB_SEED, KNOB_SIZE, MOST_KNOBS = 8 };

/* A parameter of a demo that the user can set. */
typedef struct {
    const char *name;
    const char *means;
    double initial, least, most;
    double step; /* of the slider; 0 marks a sample size, which moves along 10, 20, 50, ... */
    bool whole;
    const char *names; /* space-separated, for the values 0, 1, ...; NULL for plain numbers */
} Knob;

/* The first two rows of most demos' knobs. */
#define SEED_KNOB(initial)                                                                         \
    {                                                                                              \
        "seed", "which sample is drawn", initial, 0, INT32_MAX, 1, true, NULL                      \
    }
#define SIZE_KNOB(name, means, initial)                                                            \
    {                                                                                              \
        name, means, initial, 10, 1e6, 0, true, NULL                                               \
    }

typedef struct {
    const char *name;
    const char *means;
    const char *arrows; /* what causes what */
    /* The model's formulas, one to a line. {NAME} stands for a knob's value. A line that starts
     * with "?" is left out while its first knob is 0. */
    const char *equations;
    const char *look_for;       /* also a file's caption, so it must name no key */
    const char *settings;       /* as on a command line */
    const char *sentinel;       /* "A,B": the edge whose bias a simulation measures */
    Knob knobs[MOST_KNOBS + 1]; /* ends with a NULL name */
    size_t slider_knob;         /* the knob that the slider starts on; 0 for the threshold */
    size_t nonrandom_knob;      /* a knob that, unless 0, makes the sample non-random; or 0 */
    bool adjusting_harms;       /* so a simulation must not count a lack of adjustment as a fault */
    FigurePlan figure_plan;
    /* Optional: refuses knobs that do not go together. */
    bool (*check)(const double *knobs, Error *err);
    /* Adds the variables to a new model, and sets its distribution. */
    void (*describe)(Model *model);
    /* Optional: takes the place of model_draw, to draw in another order or to alter the sample. */
    void (*draw)(const Model *model, uint32_t seed, gsl_matrix *values);
} Demo;

extern const Demo *const demos[]; /* ends with NULL */
extern const Demo shared_driver_demo, outlier_demo, parabola_demo, cancellation_demo,
    mean_shift_demo, collider_demo, mediator_demo, selection_demo, noisy_proxy_demo, universe_demo,
    sparse_graph_demo, unequal_n_demo, pairwise_deletion_demo, significance_gap_demo,
    covariate_shift_demo, lioness_artifact_demo, case_study_demo;

/* The published analysis of the case study. */
#define CASE_STUDY_SETTINGS                                                                        \
    "--edge covariance --group a --adjust z --basis quadratic --folds 5 --seed 2802 "              \
    "--inference classical"

/* A knob's value as a user would type it. */
Numeral knob_text(const Knob *knob, double value);

/* The index of the knob with this name, or NOT_FOUND. */
size_t demo_find_knob(const Demo *demo, const char *name);

/* Sets one knob from "NAME=VALUE". */
bool demo_set_knob(const Demo *demo, const char *assignment, double *knobs, Error *err);

/* The number of samples in all groups together. */
size_t demo_size(const Demo *demo, const double *knobs);

/* Sets that number; groups with sizes of their own keep their proportions. Fails if a size would
 * leave its knob's range. */
bool demo_set_size(const Demo *demo, size_t n, double *knobs, Error *err);

/* The arrows and then the equations, with the knobs' values put in, as a paragraph that wraps only
 * between formulas. The caller frees it. */
char *demo_formulas(const Demo *demo, const double *knobs);

/* The knobs must outlive the model. */
Model *demo_model(const Demo *demo, const double *knobs);

Dataset *demo_generate(const Demo *demo, const double *knobs, Error *err);

/* A dataset of n samples whose values are not yet set. The first `features` of the `variables` are
 * features, and the rest covariates. */
Dataset *demo_dataset(const Names *variables, size_t features, size_t n, Error *err);

#endif
