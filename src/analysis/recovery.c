#include "analysis/recovery.h"

#include "penalty/graph.h"

static const double lambda_step = 0.92, least_lambda = 0.01;

/* A curve ends once it has this many false edges, well past the number of true ones. */
static size_t enough_false(const RecoveryCurve *curve)
{
    return 2 * curve->known + 10;
}

bool recovery_is_by_lambda(const Analysis *analysis)
{
    const Penalty *penalty = analysis->network->penalty;
    return analysis->truth && penalty && penalty->is_sparse && !penalty->is_difference &&
           analysis->verdict->decision.decides &&
           analysis->verdict->threshold.rule->takes == TAKES_NOTHING;
}

static bool is_true_in_group(const Analysis *analysis, size_t group, const Edge *edge)
{
    return truth_group_edge(analysis->truth, group, edge->from, edge->to) != 0;
}

bool recovery_is_true(const Recovery *recovery, size_t curve, const Edge *edge)
{
    return recovery->by_lambda ? is_true_in_group(recovery->analysis, curve, edge)
                               : truth_is_edge(recovery->analysis->truth, edge->from, edge->to);
}

static void count_edge(RecoveryPoint *point, bool is_true)
{
    point->true_edges += is_true;
    point->false_edges += !is_true;
}

/* Between the cohort's features. */
static GArray *lasso_edges(const Analysis *analysis, size_t group, const Graph *graph)
{
    const size_t *features = network_graphical(analysis->network, group)->features;
    GArray *edges = graph_lasso_edges(graph);
    for (size_t e = 0; e < edges->len; e++) {
        Edge *edge = &g_array_index(edges, Edge, e);
        *edge =
            (Edge){ .from = (uint32_t)features[edge->from], .to = (uint32_t)features[edge->to] };
    }
    return edges;
}

static RecoveryPoint judge_lasso(const Analysis *analysis, size_t group, const Graph *graph)
{
    g_autoptr(GArray) edges = lasso_edges(analysis, group, graph);
    RecoveryPoint point = { .at = graph_lambda(graph) };
    for (size_t e = 0; e < edges->len; e++)
        count_edge(&point, is_true_in_group(analysis, group, &g_array_index(edges, Edge, e)));
    return point;
}

RecoveryPoint recovery_of_lasso(const Analysis *analysis, size_t group)
{
    return judge_lasso(analysis, group, network_graphical(analysis->network, group)->graph);
}

static GArray *missed_edges(const Recovery *recovery, size_t curve, const GArray *kept)
{
    const Family family = analysis_source(recovery->analysis)->family;
    g_autofree bool *is_kept = NEW(bool, family_size(family));
    for (size_t e = 0; e < kept->len; e++) {
        const Edge *edge = &g_array_index(kept, Edge, e);
        is_kept[family_index(family, edge->from, edge->to)] = true;
    }
    GArray *missed = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (Edge edge = { .to = 1 }; edge.to < family.features; edge.to++)
        for (edge.from = 0; edge.from < edge.to; edge.from++)
            if (family_has(family, edge.from, edge.to) &&
                !is_kept[family_index(family, edge.from, edge.to)] &&
                recovery_is_true(recovery, curve, &edge))
                g_array_append_val(missed, edge);
    return missed;
}

bool recovery_curve_reaches(const RecoveryCurve *curve, double lambda)
{
    const double last = g_array_index(curve->points, RecoveryPoint, curve->points->len - 1).at;
    return last <= lambda || last * lambda_step <= least_lambda;
}

/* Starts from the last lambda that leaves no edge. */
static bool follow_lasso(const Analysis *analysis, size_t group, RecoveryCurve *curve,
                         Progress *progress, Error *err)
{
    const Graphical *own = network_graphical(analysis->network, group);
    Tuning tuning = analysis->settings.tuning;
    tuning.rule = LAMBDA_GIVEN;
    tuning.lambda = 1;
    g_autoptr(Graph) warm = NULL;
    RecoveryPoint point = { 0 };
    do {
        Progress quiet = { .parent = progress };
        Graph *graph = own->penalty->fit(&own->sample, &tuning, warm, &quiet, err);
        if (!graph)
            return false;
        graph_unref(warm);
        warm = graph;
        point = judge_lasso(analysis, group, graph);
        if (point.true_edges + point.false_edges == 0)
            g_array_set_size(curve->points, 0);
        g_array_append_val(curve->points, point);
        progress_advance(progress, 1);
        tuning.lambda *= lambda_step;
    } while (tuning.lambda > least_lambda &&
             (point.at > curve->present.at || point.false_edges < enough_false(curve)));
    return true;
}

static bool still_holds(const Recovery *earlier, const Analysis *analysis, size_t group)
{
    if (!earlier || !earlier->by_lambda || earlier->analysis->fit != analysis->fit)
        return false;
    const AnalysisSettings *before = &earlier->analysis->settings;
    return network_warms(earlier->analysis->network, analysis->network->penalty,
                         &analysis->settings) &&
           before->tuning.and_rule == analysis->settings.tuning.and_rule &&
           recovery_curve_reaches(&earlier->curves[group],
                                  network_lambda(analysis->network, group));
}

static bool trace_lasso(Recovery *recovery, const Recovery *earlier, size_t group,
                        Progress *progress, Error *err)
{
    const Analysis *analysis = recovery->analysis;
    RecoveryCurve *curve = &recovery->curves[group];
    curve->present = recovery_of_lasso(analysis, group);
    curve->kept = lasso_edges(analysis, group, network_graphical(analysis->network, group)->graph);
    curve->missed = missed_edges(recovery, group, curve->kept);
    curve->known = curve->present.true_edges + curve->missed->len;
    const bool holds = still_holds(earlier, analysis, group);
    curve->points = holds ? g_array_ref(earlier->curves[group].points)
                          : g_array_new(FALSE, FALSE, sizeof(RecoveryPoint));
    return holds || follow_lasso(analysis, group, curve, progress, err);
}

static void keep_strongest(Recovery *recovery, const EdgeList *ranked)
{
    const Decision *decision = &recovery->analysis->verdict->decision;
    RecoveryCurve *curve = &recovery->curves[0];
    curve->kept = g_array_new(FALSE, FALSE, sizeof(Edge));
    g_autoptr(GArray) known = missed_edges(recovery, 0, curve->kept);
    curve->known = known->len;
    for (size_t e = 0; e < ranked->count; e++) {
        if (decision->decides ? !cut_keeps(&decision->cut, &ranked->edges[e]) : e >= known->len)
            continue;
        g_array_append_val(curve->kept, ranked->edges[e]);
        count_edge(&curve->present, recovery_is_true(recovery, 0, &ranked->edges[e]));
    }
    curve->present.at = curve->kept->len;
    curve->missed = missed_edges(recovery, 0, curve->kept);
}

static bool trace_ranks(Recovery *recovery, Progress *progress, Error *err)
{
    const Analysis *analysis = recovery->analysis;
    const Decision *decision = &analysis->verdict->decision;
    const Selection all = { .ranking = decision->decides ? decision->cut.ranking : BY_KEY,
                            .most = family_size(analysis_source(analysis)->family) };
    EdgeList ranked;
    if (!analysis_select(analysis, &all, &ranked, progress, err))
        return false;
    keep_strongest(recovery, &ranked);
    RecoveryCurve *curve = &recovery->curves[0];
    curve->points = g_array_new(FALSE, FALSE, sizeof(RecoveryPoint));
    RecoveryPoint point = { 0 };
    g_array_append_val(curve->points, point);
    for (size_t e = 0;
         e < ranked.count && (e < curve->kept->len || point.false_edges < enough_false(curve));
         e++) {
        point.at++;
        count_edge(&point, recovery_is_true(recovery, 0, &ranked.edges[e]));
        g_array_append_val(curve->points, point);
    }
    g_free(ranked.edges);
    return true;
}

Recovery *recovery_new(const Analysis *analysis, const Recovery *earlier, Progress *progress,
                       Error *err)
{
    if (!analysis->truth) {
        fail(err, "the true edges are not known under these settings, so none can be counted");
        return NULL;
    }
    g_autoptr(Recovery) recovery = NEW(Recovery, 1);
    recovery->analysis = analysis;
    recovery->by_lambda = recovery_is_by_lambda(analysis);
    recovery->count = recovery->by_lambda ? design_of(analysis->cohort).parts : 1;
    progress_begin(progress, "counting true and false edges", 0);
    for (size_t t = 0; t < recovery->count; t++)
        if (!(recovery->by_lambda ? trace_lasso(recovery, earlier, t, progress, err)
                                  : trace_ranks(recovery, progress, err)))
            return NULL;
    return g_steal_pointer(&recovery);
}

void recovery_free(Recovery *recovery)
{
    for (size_t t = 0; recovery && t < recovery->count; t++) {
        g_clear_pointer(&recovery->curves[t].points, g_array_unref);
        g_clear_pointer(&recovery->curves[t].kept, g_array_unref);
        g_clear_pointer(&recovery->curves[t].missed, g_array_unref);
    }
    g_free(recovery);
}
