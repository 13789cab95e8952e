#include "penalty/method.h"

#include "base/text.h"
#include "penalty/dense.h"

#include <math.h>

enum { COPIES_NAMED = 5 };

/* Below this, rounding would decide which edges are zero. */
static const double least_lambda = 1e-8;

Graph *method_solve(const LassoMethod *method, const LassoProblem *problem, Error *err)
{
    const size_t p = problem->correlation->size1;
    g_autoptr(Graph) graph = graph_new(p, problem->lambda, LAMBDA_GIVEN);
    graph->and_rule = problem->and_rule;
    graph->regressions = regressions_new(p, problem->warm ? problem->warm->regressions : NULL);
    if (!progress_check(problem->cancel, err) || !method->solve(problem, graph, err))
        return NULL;
    g_autoptr(GArray) edges = graph_lasso_edges(graph);
    graph->edges = edges->len;
    return g_steal_pointer(&graph);
}

bool method_fail(double lambda, const Progress *progress, Error *err)
{
    return progress_check(progress, err) &&
           fail(err,
                "the lasso did not converge at lambda %.3g; give a larger --lambda, or fewer "
                "features with --top-variance",
                lambda);
}

double method_term_bytes(size_t features, size_t samples)
{
    return 3 * (double)features * (double)MIN(features, samples) * sizeof(Term);
}

bool method_check_tuning(const Tuning *tuning, Error *err)
{
    return tuning->rule != LAMBDA_GIVEN ||
           (tuning->lambda >= least_lambda && isfinite(tuning->lambda)) ||
           fail_usage(
               err, "a lasso needs a --lambda of at least %g, not %g; for less use --penalty none",
               least_lambda, tuning->lambda);
}

void method_note_empty(Graph *graph, double first_lambda)
{
    strings_add(graph->notes, "The graph is empty: the first edge enters below lambda %.3g.",
                first_lambda);
}

void method_note_copies(Graph *graph, const GroupData *data, gsl_matrix *const *correlations,
                        size_t groups)
{
    g_autoptr(GPtrArray) copies = strings_new();
    for (size_t j = 1; j < graph->features; j++) {
        for (size_t g = 0; g < groups; g++) {
            const size_t k = dense_closest(correlations[g], j);
            const double r = matrix_row(correlations[g], j)[k];
            if (1 - r * r <= DENSE_LEAST_PIVOT) {
                strings_add(copies, "%s (of %s)", group_data_name(data, j),
                            group_data_name(data, k));
                break;
            }
        }
    }
    g_autofree char *list = text_list(copies, COPIES_NAMED);
    if (copies->len > 0)
        strings_add(graph->notes,
                    WARNING "a lasso divides edges among copies of a feature, and may do so by "
                            "the order of the columns; leave out the cop%s %s.",
                    copies->len > 1 ? "ies" : "y", list);
}
