/* Demos: generators whose truth is known. */
#ifndef CORRLENS_GENERATE_DEMO_H
#define CORRLENS_GENERATE_DEMO_H

#include "data/dataset.h"

enum { MOST_KNOBS = 8, KNOB_SEED = 0 /* every demo's first knob */ };

typedef struct {
    const char *name;
    const char *means;
    double initial, least, most;
    double step; /* of the slider; 0 for a sample size, which moves along 10, 20, 50, ... */
    bool whole;
    const char *names; /* space-separated, for the values 0, 1, ...; NULL for plain numbers */
} Knob;

/* A population: what is adjusted for, and in which group. Indices are the dataset's. */
typedef struct {
    const bool *given; /* for each variable */
    size_t group;      /* the variable, or NOT_FOUND */
    double level;
} Population;

/* What is known of the features once the means given the covariates are removed. */
typedef enum { LAW_UNKNOWN, LAW_MOMENTS, LAW_NORMAL } Law;

typedef struct {
    const char *name;
    const char *means;
    const char *look_for;
    const char *settings;       /* as on a command line */
    const char *sentinel;       /* "A,B": the edge whose bias a simulation follows */
    Knob knobs[MOST_KNOBS + 1]; /* ends with a NULL name */
    size_t first_knob; /* the one that the slider holds at first; 0 leaves it on the threshold */
    Dataset *(*generate)(const double *knobs, Error *err);
    /* The covariance (variables × variables) left after removing the true means given
     * population->given. */
    Law (*covariance)(const double *knobs, const Population *population, gsl_matrix *out);
    /* Those means for one sample, wherever the covariance can be derived. */
    void (*means_given)(const double *knobs, const Population *population, const double *sample,
                        double *out);
} Demo;

extern const Demo *const demos[]; /* ends with NULL */
extern const Demo shared_driver_demo;
extern const Demo case_study_demo;

/* The published analysis of the case study. */
#define CASE_STUDY_SETTINGS                                                                        \
    "--edge covariance --group a --adjust z --basis quadratic --folds 5 --seed 2802 "              \
    "--inference classical"

/* A value as it is typed. */
Numeral knob_text(const Knob *knob, double value);

/* Sets one knob from "NAME=VALUE". */
bool demo_set_knob(const Demo *demo, const char *assignment, double *knobs, Error *err);

/* The number of samples in all groups together. */
size_t demo_size(const Demo *demo, const double *knobs);

/* Sets that number; groups with sizes of their own keep their proportions. Fails if a size would
 * leave its knob's range. */
bool demo_set_size(const Demo *demo, size_t n, double *knobs, Error *err);

Dataset *demo_generate(const Demo *demo, const double *knobs, Error *err);

/* An unfilled dataset of n samples. The first `features` of the space-separated `variables` are
 * features, and the rest covariates. */
Dataset *demo_dataset(const char *variables, size_t features, size_t n, Error *err);

#endif
