/* How many true and false edges a demo's analysis finds as it keeps more. A lasso is followed down
 * lambda, in each group alone; any other network is taken from its strongest edge on. */
#ifndef CORRLENS_ANALYSIS_RECOVERY_H
#define CORRLENS_ANALYSIS_RECOVERY_H

#include "analysis/results.h"

typedef struct {
    double at; /* lambda, or the number of edges taken */
    size_t true_edges, false_edges;
} RecoveryPoint;

/* The counts for one network: a group's, or the whole analysis's. */
typedef struct {
    GArray *points; /* RecoveryPoint, with ever more edges */
    size_t known;   /* the true edges, found or not */
    RecoveryPoint present;
    GArray *kept, *missed; /* at present: Edge, with just its ends */
} RecoveryCurve;

typedef struct {
    const Analysis *analysis;
    bool by_lambda;
    size_t count; /* of curves */
    RecoveryCurve curves[MOST_GROUPS];
} Recovery;

/* Whether the analysis has a truth, and keeps just the edges that a lasso leaves. */
bool recovery_is_by_lambda(const Analysis *analysis);

/* It borrows the analysis, which needs its verdict and a truth. With no threshold, as many edges
 * count as kept as there are true ones. `earlier` may be NULL; its points are reused if they still
 * hold. */
Recovery *recovery_new(const Analysis *analysis, const Recovery *earlier, Progress *progress,
                       Error *err);
void recovery_free(Recovery *recovery);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recovery, recovery_free)

bool recovery_is_true(const Recovery *recovery, size_t curve, const Edge *edge);

/* Whether a lasso was followed down to this lambda, or as far as any is. */
bool recovery_curve_reaches(const RecoveryCurve *curve, double lambda);

/* The edges that a group's lasso has now. */
RecoveryPoint recovery_of_lasso(const Analysis *analysis, size_t group);

#endif
