#include "topic/simulate/attempt.h"

#include "analysis/score.h"
#include "analysis/stages.h"
#include "base/numeric.h"

/* Counts the intervals that cover their truth, and picks out the sentinel's estimate. */
typedef struct {
    EdgeVisitor visitor;
    const Analysis *analysis;
    size_t sentinel[2];
    double estimate; /* the sentinel's */
    atomic_size_t intervals, covering;
} Tally;

static void tally_edge(EdgeVisitor *visitor, const Edge *edge)
{
    Tally *tally = (Tally *)visitor;
    const Analysis *analysis = tally->analysis;
    const double truth = truth_edge(analysis->truth, edge->from, edge->to);
    if (edge->from == tally->sentinel[0] && edge->to == tally->sentinel[1])
        tally->estimate = edge->estimate;
    if (!isnan(truth) && analysis_has_intervals(analysis)) {
        const Uncertainty interval = analysis_report(analysis, NULL, edge).uncertainty;
        tally->intervals += !isnan(interval.lower);
        tally->covering += interval.lower <= truth && truth <= interval.upper;
    }
}

static void note(Attempt *attempt, Metric metric, double value, const char *why_not)
{
    attempt->values[metric] = value;
    attempt->unknown[metric] = isnan(value) ? why_not : NULL;
}

static void note_bias(Attempt *attempt, const Tally *tally)
{
    if (tally->sentinel[0] == NOT_FOUND || tally->sentinel[1] == NOT_FOUND) {
        note(attempt, METRIC_BIAS, NAN, "the edge is not among those analysed");
        return;
    }
    const double truth = truth_edge(tally->analysis->truth, tally->sentinel[0], tally->sentinel[1]);
    note(attempt, METRIC_BIAS, tally->estimate - truth,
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

static bool judge_analysis(Attempt *attempt, const Experiment *experiment, const Analysis *analysis,
                           Progress *progress, Error *err)
{
    if (analysis->verdict->decision.decides)
        attempt->kept = (double)analysis->verdict->decision.kept;
    if (!analysis->truth) {
        for (Metric metric = 0; metric < METRIC_COUNT; metric++)
            note(attempt, metric, NAN, "the truth cannot be derived under these settings");
        return true;
    }
    Tally tally = { .visitor = { tally_edge }, .analysis = analysis, .estimate = NAN };
    for (size_t end = 0; end < 2; end++)
        tally.sentinel[end] = cohort_feature_of(
            analysis->cohort, experiment->variants[attempt->variant].sentinel[end]);
    if (!analysis_visit(analysis, &tally.visitor, progress, err))
        return false;
    note_bias(attempt, &tally);
    if (experiment->finds_remainder && !isnan(attempt->values[METRIC_BIAS]))
        attempt->remainder = truth_remainder(&analysis->settings, analysis->fit, tally.sentinel[0],
                                             tally.sentinel[1]);
    note(attempt, METRIC_COVERAGE,
         tally.intervals ? (double)tally.covering / (double)tally.intervals : NAN,
         "the edges have no intervals");
    note_decisions(attempt, analysis->score);
    return true;
}

void attempt_run(Attempt *attempt, const Experiment *experiment, Analysis *analysis,
                 Progress *progress)
{
    attempt->kept = attempt->remainder = NAN;
    vector_fill(attempt->values, METRIC_COUNT, NAN);
    Error err;
    if (!progress_check(progress, &err) ||
        !analysis_run(analysis, STAGES_OF_EDGES, progress, &err) ||
        !judge_analysis(attempt, experiment, analysis, progress, &err))
        attempt->failure = g_intern_string(err.message);
}
