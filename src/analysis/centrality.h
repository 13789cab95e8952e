/* How central each feature is in an analysis that has its verdict. */
#ifndef CORRLENS_ANALYSIS_CENTRALITY_H
#define CORRLENS_ANALYSIS_CENTRALITY_H

#include "analysis/analysis.h"

/* Shortest paths are found only among this many edges, and this many features that have one. */
enum { MOST_PATH_EDGES = 50000, MOST_PATH_FEATURES = 1000 };

/* The numbers are of the kept edges, and NaN where undefined. If the threshold keeps no set, they
 * are of all the edges, and there are no degrees or components. Soft weights give only strength. */
typedef struct {
    double degree, positive_degree, negative_degree;
    double strength;           /* the sum of the edges' sizes */
    double expected_influence; /* their sum with signs (Robinaugh, Millner and McNally 2016) */
    double component;          /* numbered from 1, in the order of their first features */
    double component_size;
    double closeness, betweenness; /* see edge/paths.h */
} Centrality;

/* The centralities that features are ranked by. Those from closeness on need shortest paths. */
typedef enum {
    CENTRALITY_DEGREE,
    CENTRALITY_STRENGTH,
    CENTRALITY_INFLUENCE,
    CENTRALITY_CLOSENESS,
    CENTRALITY_BETWEENNESS,
    CENTRALITY_KINDS
} CentralityKind;

double centrality_of_kind(const Centrality *centrality, CentralityKind kind);

/* One for each feature, in order; the caller frees them. It takes at most two passes. */
Centrality *centrality_find(const Analysis *analysis, Progress *progress, Error *err);

/* The same without closeness and betweenness, in at most one pass. */
Centrality *centrality_sums(const Analysis *analysis, Progress *progress, Error *err);

/* The work of finding those two: the edges times the features that have one. SIZE_MAX if the
 * analysis has none. `all` is from either function above. */
size_t centrality_path_steps(const Analysis *analysis, const Centrality *all);

/* A sentence on why no feature has a closeness or betweenness, or NULL if they have. The caller
 * frees it. */
char *centrality_why_no_paths(const Analysis *analysis, size_t linked_features);

/* Whether the feature counts among those `linked_features`. */
static inline bool centrality_is_linked(const Centrality *centrality)
{
    return centrality->strength > 0;
}

#endif
