/* The inside of a Graph, for the penalties that build one. */
#ifndef CORRLENS_PENALTY_GRAPH_H
#define CORRLENS_PENALTY_GRAPH_H

#include "penalty/penalty.h"
#include "penalty/regression.h"

struct Graph {
    size_t features;
    double lambda;
    LambdaRule rule;
    GPtrArray *notes;
    LambdaPath *path;
    size_t edges; /* how many are not zero */

    /* Exactly one of these three holds the weights. */
    gsl_matrix *precision; /* with a diagonal of 1, or Ω₀ − Ω₁; a weight is minus an entry */
    gsl_matrix *factor;    /* a weight is the dot product of two rows */
    Regression *regressions; /* of each feature on the others: see graph_lasso_weight */

    /* Only with no penalty: the roots of the precision's diagonal, before it was scaled to 1. */
    double *scales;

    /* For a lasso. The deviances are per sample, and up to a constant. */
    bool and_rule;
    double deviance;
    double deviance_floor; /* see LassoMethod */
};

/* With no weights yet. */
Graph *graph_new(size_t features, double lambda, LambdaRule rule);

/* The mean of βⱼₖ σₖ/σⱼ and βₖⱼ σⱼ/σₖ, held within [−1, 1], where the rule selects the edge, and
 * otherwise 0. Without a penalty each of the two is the partial correlation. */
double graph_lasso_weight(const Graph *graph, size_t j, size_t k);

/* A lasso's edges that are not zero, as Edges with `from`, `to` and `estimate`. */
GArray *graph_lasso_edges(const Graph *graph);

#endif
