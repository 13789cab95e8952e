/* No penalty: the inverse of the correlation matrix. */
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/graph.h"

static const char remedy[] =
    "choose --penalty shrinkage or glasso, or fewer features with --top-variance";

static bool check_size(size_t p, size_t n, size_t spent, Error *err)
{
    return p + spent <= n ||
           fail(err,
                "the correlation matrix is singular: %s features need at least %s samples "
                "without a penalty, and there are %s; %s",
                text_count(p).text, text_count(p + spent).text, text_count(n).text, remedy);
}

static Graph *fit(const Sample *sample, const Tuning *tuning G_GNUC_UNUSED,
                  const Graph *warm G_GNUC_UNUSED, Progress *progress, Error *err)
{
    if (!check_size(sample->unit->size1, sample->unit->size2, sample->spent, err))
        return NULL;
    progress_begin(progress, "inverting the correlations", 0);
    g_autoptr(Graph) graph = graph_new(sample->unit->size1, 0, LAMBDA_AUTO);
    graph->precision = dense_correlation(sample->unit, err);
    if (!graph->precision || !progress_check(progress, err))
        return NULL;
    if (!dense_invert(graph->precision, NULL)) {
        fail(err,
             "the correlation matrix is singular: a feature is a copy or a combination of "
             "others (corrlens describe names the copies); %s",
             remedy);
        return NULL;
    }
    dense_standardise(graph->precision);
    return g_steal_pointer(&graph);
}

static double memory(size_t features, size_t samples G_GNUC_UNUSED)
{
    return dense_bytes(features, features);
}

const Penalty plain_penalty = {
    .name = "none",
    .noun = "the inverse of the correlation matrix, with no penalty",
    .means = "the plain inverse of the correlations; needs more samples than features",
    .has_test = true,
    .most_features = 10000,
    .check_size = check_size,
    .memory = memory,
    .fit = fit,
};
