/* Graphical edges: partial correlations from a precision matrix, plain or penalised. Every penalty
 * works on the correlation matrix. Each is a file, and a row of `penalties`. */
#ifndef CORRLENS_PENALTY_PENALTY_H
#define CORRLENS_PENALTY_PENALTY_H

#include "base/progress.h"
#include "edge/source.h"
#include "penalty/regression.h"

typedef enum { LAMBDA_AUTO, LAMBDA_EBIC, LAMBDA_STARS, LAMBDA_GIVEN } LambdaRule;

typedef struct {
    LambdaRule rule;
    double lambda; /* if given */
    bool and_rule; /* nodewise: both regressions must select an edge */
    size_t seed;   /* of StARS's subsamples */
    bool has_gamma;
    double gamma; /* EBIC's, from 0 to 1; a half unless has_gamma */
} Tuning;

/* One group's data: a row of unit length for each feature, so that its correlation matrix is
 * unit unitᵀ. At least two rows, all finite. */
typedef struct {
    const gsl_matrix *unit;
    size_t spent; /* degrees of freedom that the adjustment took: 1 for centring alone */
    const char *const *names; /* of the rows, for messages; may be NULL */
} GroupData;

static inline const char *group_data_name(const GroupData *data, size_t row)
{
    return data->names ? data->names[row] : "a feature";
}

static inline size_t group_data_df(const GroupData *data)
{
    return data->unit->size2 - data->spent;
}

/* StARS takes the last lambda before the instability reaches this. */
#define STARS_LIMIT 0.05

/* A criterion and some edges' weights along falling values of lambda. */
typedef struct {
    size_t count;
    double *lambda;
    double *edges;     /* how many are not zero */
    double *criterion; /* NaN where it was not computed */
    const char *criterion_name;
    size_t traced;
    Edge *pairs;         /* the traced edges; only `from` and `to` are set */
    gsl_matrix *weights; /* traced × count; NULL if no edge ever enters */
} LambdaPath;

void lambda_path_free(LambdaPath *path);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LambdaPath, lambda_path_free)

/* A fitted network. Immutable, and shared by reference. */
typedef struct Graph Graph;

Graph *graph_ref(Graph *graph);
void graph_unref(Graph *graph);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Graph, graph_unref)

/* The block's partial correlations, row by row; from any thread, always with the same bits. */
void graph_fill(const Graph *graph, const Block *block, double *out);

/* A matrix whose rows' dot products are the graph's edges; NULL if it is not stored that way. */
const gsl_matrix *graph_factor(const Graph *graph);

double graph_lambda(const Graph *graph);   /* as given or chosen; 0 with no penalty */
LambdaRule graph_rule(const Graph *graph); /* LAMBDA_AUTO if a formula gave lambda */

/* A copy of the regressions of a lasso, one for each feature. */
Regression *graph_copy_regressions(const Graph *graph);

/* Sentences for the user, as when lambda is at the end of its grid or the graph is empty. */
const GPtrArray *graph_notes(const Graph *graph);

/* The path that chose lambda, or NULL if none was needed. It belongs to the graph. */
const LambdaPath *graph_path(const Graph *graph);

typedef struct {
    const char *name;
    const char *noun; /* in a sentence */
    const char *means;
    bool is_sparse; /* its edges are exactly zero or not */
    bool has_test;
    bool takes_rule;    /* Tuning.and_rule says which edges it selects */
    bool is_difference; /* its one graph is Ω₁ − Ω₀, and neither group has edges of its own */
    size_t most_features; /* past this it refuses at once */
    /* Fails if the samples are too few; NULL if any number will do. */
    bool (*check_size)(size_t features, size_t samples, size_t spent, Error *err);
    /* The bytes that a fit will need, so that the user can be told beforehand. */
    double (*memory)(size_t features, size_t samples);
    /* `warm` is NULL, or an earlier fit of this penalty to the same sample: it may make this one
     * quicker, and changes it by no more than the solver's tolerance. Fails if the solver does
     * not converge. */
    Graph *(*fit)(const GroupData *data, const Tuning *tuning, const Graph *warm,
                  Progress *progress, Error *err);
    /* Optional: each feature's residuals given all the others, in any units. Their cosines are
     * minus the partial correlations. */
    gsl_matrix *(*residuals)(const Graph *graph, const GroupData *data, Error *err);
    /* NULL if there is no lambda; ask with penalty_has_lambda. */
    LambdaPath *(*path)(const GroupData *data, const Tuning *tuning, Progress *progress,
                        Error *err);
    /* NULL if each group of a contrast is fitted alone. Otherwise a contrast calls these in place
     * of `fit` and `path`. `both` is the baseline group's data and then the other's, with the same
     * features. */
    Graph *(*fit_both)(const GroupData *both, const Tuning *tuning, const Graph *warm,
                       Progress *progress, Error *err);
    LambdaPath *(*path_both)(const GroupData *both, const Tuning *tuning, Progress *progress,
                             Error *err);
} Penalty;

/* False for NULL, which stands for an edge that is not graphical. */
static inline bool penalty_has_lambda(const Penalty *penalty)
{
    return penalty && penalty->path;
}

extern const Penalty *const penalties[]; /* in the order below; ends with NULL */
extern const Penalty plain_penalty, shrinkage_penalty, glasso_penalty, nodewise_penalty,
    debiased_penalty, difference_penalty;

/* Why difference_penalty refuses one group. */
extern const char difference_needs_groups[];

#endif
