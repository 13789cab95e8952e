#include "topic/simulate/attempt.h"

#include "analysis/score.h"
#include "analysis/stages.h"
#include "base/numeric.h"

typedef struct {
    Consumer consumer;
    const Analysis *analysis;
    size_t sentinel[2];
    double estimate; /* the sentinel's */
    atomic_size_t intervals, covering;
} Judge;

static void judge_edge(Judge *judge, const Edge *edge)
{
    const Analysis *analysis = judge->analysis;
    const double truth = truth_edge(analysis->truth, edge->from, edge->to);
    if (edge->from == judge->sentinel[0] && edge->to == judge->sentinel[1])
        judge->estimate = edge->estimate;
    if (!isnan(truth) && analysis_has_intervals(analysis)) {
        const Uncertainty interval =
            analysis_report(analysis, analysis->verdict->correction, edge).uncertainty;
        judge->intervals += !isnan(interval.lower);
        judge->covering += interval.lower <= truth && truth <= interval.upper;
    }
}

static void judge_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        if (edge.from < edge.to)
            judge_edge((Judge *)consumer, &edge);
    }
}

static bool judge_edges(Judge *judge, Progress *progress, Error *err)
{
    const EdgeSource *source = analysis_source(judge->analysis);
    const EdgeList *held = &judge->analysis->scan->strongest;
    if (held->count < family_size(source->family))
        return sweep(source, &judge->consumer, NULL, "judging", progress, err);
    for (size_t i = 0; i < held->count; i++)
        judge_edge(judge, &held->edges[i]);
    return true;
}

static void note(Attempt *attempt, Metric metric, double value, const char *why_not)
{
    attempt->values[metric] = value;
    attempt->unknown[metric] = isnan(value) ? why_not : NULL;
}

static void note_bias(Attempt *attempt, const Judge *judge)
{
    if (judge->sentinel[0] == NOT_FOUND || judge->sentinel[1] == NOT_FOUND) {
        note(attempt, METRIC_BIAS, NAN, "the edge is not among those analysed");
        return;
    }
    const double truth = truth_edge(judge->analysis->truth, judge->sentinel[0], judge->sentinel[1]);
    note(attempt, METRIC_BIAS, judge->estimate - truth,
         isnan(truth) ? "the edge's truth is not known" : "the edge has no estimate");
}

static void note_decisions(Attempt *attempt, const Score *score)
{
    if (isnan(attempt->kept) || !score) {
        const char *why = isnan(attempt->kept) ? "no threshold keeps or drops edges"
                                               : "it is not known which edges are true";
        note(attempt, METRIC_FDR, NAN, why);
        note(attempt, METRIC_POWER, NAN, why);
        return;
    }
    const size_t kept = score->true_kept + score->false_kept;
    const size_t known = score->known->len;
    note(attempt, METRIC_FDR, (double)score->false_kept / (double)MAX(kept, 1), NULL);
    note(attempt, METRIC_POWER, known ? (double)score->true_kept / (double)known : NAN,
         "there is no true edge to find");
}

static bool judge_analysis(Attempt *attempt, const Variant *variant, const Analysis *analysis,
                           Progress *progress, Error *err)
{
    if (analysis->verdict->decision.decides)
        attempt->kept = (double)analysis->verdict->decision.kept;
    if (!analysis->truth) {
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            note(attempt, metric, NAN, "the truth cannot be derived under these settings");
        return true;
    }
    Judge judge = { .consumer.digest = judge_tile, .analysis = analysis, .estimate = NAN };
    for (size_t end = 0; end < 2; end++)
        judge.sentinel[end] = cohort_feature_of(analysis->cohort, variant->sentinel[end]);
    if (!judge_edges(&judge, progress, err))
        return false;
    note_bias(attempt, &judge);
    note(attempt, METRIC_COVERAGE,
         judge.intervals ? (double)judge.covering / (double)judge.intervals : NAN,
         "the edges have no intervals");
    note_decisions(attempt, analysis->score);
    return true;
}

void attempt_run(Attempt *attempt, const Experiment *experiment, Analysis *analysis,
                 Progress *progress)
{
    attempt->kept = NAN;
    vector_fill(attempt->values, METRIC_COUNT, NAN);
    Error err;
    if (!progress_check(progress, &err) ||
        !analysis_run(analysis, STAGES_OF_EDGES, progress, &err) ||
        !judge_analysis(attempt, &experiment->variants[attempt->variant], analysis, progress, &err))
        attempt->failure = g_intern_string(err.message);
}
