/* LIONESS (Kuijjer and others 2019): sample i's own network is the jackknife pseudo-value
 * n R − (n − 1) R₋ᵢ, for a Pearson or covariance network R. Leaving i out is a rank-one update of
 * R, so no network is ever stored: R₋ᵢ(j, k) = R(j, k) stretchᵢⱼ stretchᵢₖ − pullᵢⱼ pullᵢₖ. */
#ifndef CORRLENS_EDGE_LIONESS_H
#define CORRLENS_EDGE_LIONESS_H

#include "base/progress.h"
#include "edge/source.h"

/* The sample that holds nearly all of a feature's variance; there is at most one. The update would
 * cancel there, so the feature is standardised afresh without it. */
typedef struct {
    size_t sample;
    double *rest; /* like a row of Lioness.rows, with 0 for that sample; NULL if there is none */
} Outlier;

typedef struct {
    EdgeSource source; /* R */
    size_t samples;
    gsl_matrix *rows;           /* features × samples, whose dot products are R */
    gsl_matrix *stretch, *pull; /* samples × features; NaN at an outlier */
    Outlier *outliers;          /* for each feature */
} Lioness;

/* `values` is features × samples, with at least 4 samples. A feature that is constant or has a NaN
 * has NaN edges. So has, for one sample's correlations, a feature that is constant without it.
 * O(features × samples) in time and memory. */
Lioness *lioness_new(const gsl_matrix *values, bool correlations, Error *err);
void lioness_free(Lioness *lioness);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lioness, lioness_free)

/* R(from, to). O(samples). */
double lioness_whole(const Lioness *lioness, size_t from, size_t to);

/* R₋ᵢ(from, to) and the pseudo-value, given that `whole`. O(1), or O(samples) at an outlier. */
double lioness_without(const Lioness *lioness, size_t sample, size_t from, size_t to, double whole);
double lioness_value(const Lioness *lioness, size_t sample, size_t from, size_t to, double whole);

static inline bool lioness_is_outlier(const Lioness *lioness, size_t sample, size_t feature)
{
    return lioness->outliers[feature].rest && lioness->outliers[feature].sample == sample;
}

/* One sample's pseudo-values, ranked by size. `lioness` must outlive it. */
EdgeSource *lioness_network(const Lioness *lioness, size_t sample);

/* Samples × features: the sum of the sizes of each feature's defined pseudo-values, or NaN if it
 * has none. O(features² × samples), and the same for any number of threads. */
gsl_matrix *lioness_strengths(const Lioness *lioness, Progress *progress, Error *err);

#endif
