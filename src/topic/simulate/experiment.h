/* What a simulation is to do, read from the settings and checked before any work: a plain value. */
#ifndef CORRLENS_TOPIC_SIMULATE_EXPERIMENT_H
#define CORRLENS_TOPIC_SIMULATE_EXPERIMENT_H

#include "analysis/results.h"

enum { MOST_SIZES = 12, MOST_VARIANTS = 5, MOST_ATTEMPTS = 1000000 };

/* Replicate b = 1, 2, ... at size n draws its data from --seed + 10,000 n + b, and its folds and
 * resamples from --seed + b. */
enum { SEEDS_PER_SAMPLE = 10000 };

/* The settings with one of the values that --compare lists. */
typedef struct {
    const char *label; /* the value that is compared, or "default" */
    Settings settings;
    size_t sentinel[2]; /* the dataset's variables whose edge's bias is measured */
} Variant;

typedef struct {
    Settings settings;
    const char *compared; /* the setting's or the knob's name; NULL for a single variant */
    const char *sentinel; /* "F1–F3" */
    bool finds_remainder; /* which takes longer than the analysis itself, so only the lab asks */
    size_t size_count, variant_count;
    size_t sizes[MOST_SIZES];
    Variant variants[MOST_VARIANTS];
} Experiment;

/* Refuses a source that is no demo, a variant that could never run, and seeds that would overflow
 * or be used twice. The sentinel is --pair, or else the demo's own, or else the first pair. */
bool experiment_read(const Settings *settings, Experiment *out, Error *err);

/* Whether the two would make the same attempts, as far as the shorter goes. */
bool experiment_same(const Experiment *a, const Experiment *b);

/* The settings of one attempt; `size` and `variant` are indices. */
Settings experiment_attempt(const Experiment *experiment, size_t size, size_t variant,
                            size_t replicate);

#endif
