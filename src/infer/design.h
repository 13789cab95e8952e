/* A design says what an edge is in terms of groups of samples: one group's own edge, the
 * difference between two groups', the range of several, or a slope through bands of a covariate.
 * Each group is a "part". A measure is estimated in every part, and the design combines those
 * estimates and tests the result.
 *
 * A kind of design is a file that defines a DesignKind, and a row of the table in design.c. */
#ifndef CORRLENS_INFER_DESIGN_H
#define CORRLENS_INFER_DESIGN_H

#include "edge/measure.h"

typedef struct DesignKind DesignKind;

/* A plain value, which is valid for as long as its cohort. */
typedef struct {
    const DesignKind *kind;
    size_t parts;        /* from 1 to MOST_GROUPS */
    const Group *groups; /* each part's label and samples; the first is the baseline */
} Design;

struct DesignKind {
    /* The estimate is made from several parts' edges, which are in Edge.part. It stays on the
     * measure's Scale, where a single group's estimate is transformed only for its interval. */
    bool compares;
    /* The test is that all parts have the same edge, and the key is Q. The estimate has no sign,
     * variance or interval. */
    bool is_omnibus;
    const char *noun;            /* for the estimate in a sentence: "edge", "contrast" */
    const char *symbols[SCALES]; /* for the estimate in a heading, on each scale */
    bool (*suits)(const Cohort *cohort);
    /* The estimate is the sum of the parts' edges, on their scale, each times this weight.
     * NULL for one group, and if the design is omnibus. */
    double (*weight)(Design design, size_t part);
    /* The estimate, from each part's edge. */
    double (*combine)(Design design, Scale scale, const double *edges);
    /* The same for a tile, from `part` to `estimate`. NULL unless the design compares. */
    void (*combine_tile)(Design design, Scale scale, Tile *tile);
    /* Sets a tile's `variance` and `key` from its estimates and `part_variance`. A larger variance
     * of a part must never give a larger key, or Tile.least_key would not hold. */
    void (*test_tile)(Design design, Scale scale, Estimator *const *parts, Inference inference,
                      Tile *tile);
    /* The distribution of that key where the true estimate is zero. */
    NullDistribution (*null_distribution)(Design design, Estimator *const *parts,
                                          Inference inference);
};

extern const DesignKind one_group_design, two_groups_design, several_groups_design, slope_design;

Design design_of(const Cohort *cohort);

/* One of a design's parts, as a design of its own. */
static inline Design design_part(Design design, size_t part)
{
    return (Design){ &one_group_design, 1, &design.groups[part] };
}

static inline bool design_compares(Design design)
{
    return design.kind->compares;
}

/* The estimate that the parts' edges give. For two groups it is the second less the first, and on
 * Fisher's scale it is NaN if either is ±1. */
static inline double design_combine(Design design, Scale scale, const double *edges)
{
    return design.kind->combine(design, scale, edges);
}

/* A part's own edge. With one group, that is the estimate. */
static inline double design_part_edge(Design design, const Edge *edge, size_t part)
{
    return design_compares(design) ? edge->part[part] : edge->estimate;
}

#endif
