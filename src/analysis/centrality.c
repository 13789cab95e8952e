#include "analysis/centrality.h"

#include "analysis/edges.h"
#include "edge/nodes.h"
#include "edge/paths.h"

static bool is_soft(const Analysis *analysis)
{
    return analysis->verdict->threshold.rule->takes == TAKES_POWER;
}

static gsl_matrix *sum_edges(const Analysis *analysis, size_t *components, Progress *progress,
                             Error *err)
{
    const Decision *decision = &analysis->verdict->decision;
    const bool soft = is_soft(analysis);
    if (soft && isnan(decision->power)) {
        fail(err,
             "with no power chosen there are no strengths; give one, as in --threshold soft:6");
        return NULL;
    }
    const EdgeList *list = analysis_edges_at_hand(analysis, decision);
    if (list)
        return nodes_sum_listed(cohort_features(analysis->cohort), list->edges, list->count,
                                &decision->cut, components, err);
    const double powers[] = { 0, soft ? decision->power : 1 };
    const NodeWeights weighing = { decision->decides ? &decision->cut : NULL,
                                   soft && analysis->verdict->threshold.is_signed, powers,
                                   G_N_ELEMENTS(powers), .by_sign = !soft };
    return nodes_sum(analysis_source(analysis), &weighing, components, progress, err);
}

static Centrality of_sums(const Analysis *analysis, const gsl_matrix *sums, size_t f)
{
    Centrality own = { NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN };
    const double edges = gsl_matrix_get(sums, 0, f);
    const bool counts = analysis->verdict->decision.decides && fit_varies(analysis->fit, f);
    if (!counts && edges == 0)
        return own;
    own.strength = gsl_matrix_get(sums, 1, f);
    if (!is_soft(analysis))
        own.expected_influence = gsl_matrix_get(sums, 2 + SUM_SIGNED, f);
    if (counts) {
        own.degree = edges;
        own.positive_degree = gsl_matrix_get(sums, 2 + SUM_POSITIVE, f);
        own.negative_degree = gsl_matrix_get(sums, 2 + SUM_NEGATIVE, f);
    }
    return own;
}

static void number_components(Centrality *all, const size_t *firsts, size_t p)
{
    g_autofree double *sizes = NEW(double, p);
    for (size_t f = 0; f < p; f++)
        sizes[firsts[f]]++;
    for (size_t f = 0, next = 1; f < p; f++) {
        if (isnan(all[f].degree))
            continue;
        all[f].component = firsts[f] == f ? (double)next++ : all[firsts[f]].component;
        all[f].component_size = sizes[firsts[f]];
    }
}

static size_t edges_counted(const Analysis *analysis)
{
    const Decision *decision = &analysis->verdict->decision;
    return decision->decides ? decision->kept : family_size(analysis_source(analysis)->family);
}

char *centrality_why_no_paths(const Analysis *analysis, size_t linked_features)
{
    if (is_soft(analysis))
        return g_strdup("Soft weights give no expected influence, closeness or betweenness.");
    if (edges_counted(analysis) <= MOST_PATH_EDGES && linked_features <= MOST_PATH_FEATURES)
        return NULL;
    return g_strdup_printf("Closeness and betweenness are NA: they take at most %s edges among %s "
                           "features. Keep fewer edges with --threshold.",
                           text_count(MOST_PATH_EDGES).text, text_count(MOST_PATH_FEATURES).text);
}

size_t centrality_path_steps(const Analysis *analysis, const Centrality *all)
{
    size_t linked = 0;
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        linked += centrality_is_linked(&all[f]);
    g_autofree char *why = centrality_why_no_paths(analysis, linked);
    return why ? SIZE_MAX : linked * edges_counted(analysis);
}

static bool add_paths(const Analysis *analysis, Centrality *all, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const Decision *decision = &analysis->verdict->decision;
    const bool by_key = decision->decides && decision->cut.ranking != BY_SIZE;
    const Selection selection = { by_key ? BY_KEY : BY_SIZE, edges_counted(analysis),
                                  .cut = decision->decides ? &decision->cut : NULL,
                                  .estimates_only = !by_key };
    EdgeList list = { 0 };
    if (selection.most > 0 && !analysis_select(analysis, &selection, &list, progress, err))
        return false;
    g_autofree double *closeness = NEW(double, p);
    g_autofree double *betweenness = NEW(double, p);
    paths_centralities(p, &list, closeness, betweenness);
    g_free(list.edges);
    for (size_t f = 0; f < p; f++) {
        all[f].closeness = closeness[f];
        all[f].betweenness = isnan(all[f].strength) ? NAN : betweenness[f];
    }
    return true;
}

Centrality *centrality_sums(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    g_autofree size_t *firsts = analysis->verdict->decision.decides ? NEW(size_t, p) : NULL;
    g_autoptr(gsl_matrix) sums = sum_edges(analysis, firsts, progress, err);
    if (!sums)
        return NULL;
    Centrality *all = NEW(Centrality, p);
    for (size_t f = 0; f < p; f++)
        all[f] = of_sums(analysis, sums, f);
    if (firsts)
        number_components(all, firsts, p);
    return all;
}

Centrality *centrality_find(const Analysis *analysis, Progress *progress, Error *err)
{
    g_autofree Centrality *all = centrality_sums(analysis, progress, err);
    const bool has_paths = all && centrality_path_steps(analysis, all) != SIZE_MAX;
    return has_paths && !add_paths(analysis, all, progress, err) ? NULL : g_steal_pointer(&all);
}

double centrality_of_kind(const Centrality *centrality, CentralityKind kind)
{
    const double values[] = { centrality->degree, centrality->strength,
                              centrality->expected_influence, centrality->closeness,
                              centrality->betweenness };
    return values[kind];
}
