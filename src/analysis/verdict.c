#include "analysis/verdict.h"

Correction *verdict_correction(const Verdict *verdict, const Network *network, const Scan *scan,
                               double exact_from, Progress *progress, Error *err)
{
    if (verdict->correction && verdict->correction->exact_from <= exact_from)
        return correction_ref(verdict->correction);
    const CorrectionInput family = {
        .source = &network->test->source,
        .histogram = scan->histogram,
        .null_distribution = network->test->null_distribution,
        .procedure = verdict->procedure,
        .level = verdict->threshold.rule->procedure ? verdict->threshold.value : -1,
        .exact_from = exact_from,
    };
    return correction_new(&family, progress, err);
}

static bool decide(Verdict *verdict, const Network *network, const Scan *scan, Progress *progress,
                   Error *err)
{
    const EdgeList *held = &scan->strongest;
    const double weakest = held->count ? held->edges[held->count - 1].key : INFINITY;
    if (!verdict->correction)
        verdict->correction = verdict_correction(verdict, network, scan, weakest, progress, err);
    if (!verdict->correction)
        return false;
    const ThresholdRule *rule = verdict->threshold.rule;
    if (rule->procedure)
        verdict->decision =
            (Decision){ true, verdict->correction->cut, verdict->correction->kept, NAN };
    if (rule->permutes)
        verdict->decision.cut =
            cut_at(BY_STATISTIC, permutations_cut(network->permutations, verdict->threshold.value,
                                                  &verdict->decision.kept));
    const LargestEdges largest = test_has_p(network->test)
                                     ? (LargestEdges){ .complete_from = INFINITY }
                                     : (LargestEdges){ *held, scan->complete_from };
    return !rule->decide || rule->decide(&network->test->source, largest, verdict->threshold,
                                         &verdict->decision, progress, err);
}

/* Drops the kept edges that are too small. It takes a pass unless the scan holds them all. */
static bool require_size(Decision *decision, double size, const Network *network, const Scan *scan,
                         Progress *progress, Error *err)
{
    if (size == 0)
        return true;
    decision->cut.least_size = size;
    const EdgeList *held = &scan->strongest;
    size_t reached = 0;
    size_t kept = 0;
    for (const Edge *edge = held->edges; edge < held->edges + held->count; edge++) {
        reached += cut_reaches(&decision->cut, edge);
        kept += cut_keeps(&decision->cut, edge);
    }
    const bool holds_all = reached == decision->kept;
    decision->kept = kept;
    return holds_all || threshold_count_kept(&network->test->source, &decision->cut, 1,
                                             &decision->kept, progress, err);
}

static void verdict_clear(gpointer item)
{
    Verdict *verdict = item;
    g_clear_pointer(&verdict->correction, correction_unref);
}

Verdict *verdict_new(const Network *network, const Scan *scan, const PooledNull *pooled,
                     const AnalysisSettings *settings, Progress *progress, Error *err)
{
    Verdict *verdict = g_atomic_rc_box_new0(Verdict);
    const bool has_p = test_has_p(network->test);
    verdict->threshold = network_threshold(network, settings->threshold);
    verdict->decision.power = NAN;
    const Procedure *own = verdict->threshold.rule->procedure;
    verdict->procedure = threshold_procedure(verdict->threshold);
    verdict->coverage = test_coverage(network->test, settings->level);
    if (scan->is_glimpse) {
        verdict->correction = correction_none();
        return verdict;
    }
    if (pooled)
        verdict->correction =
            correction_of_rates(pooled->observed, pooled->rates, verdict->threshold.value);
    const bool ok =
        own && !has_p
            ? fail(err, "%s needs p-values, and these edges have none; use abs or top", own->label)
            : decide(verdict, network, scan, progress, err) &&
                  require_size(&verdict->decision, verdict->threshold.at_least, network, scan,
                               progress, err);
    if (!ok)
        g_clear_pointer(&verdict, verdict_unref);
    else if (!isnan(verdict->decision.power))
        verdict->threshold.value = verdict->decision.power;
    return verdict;
}

void verdict_unref(Verdict *verdict)
{
    g_atomic_rc_box_release_full(verdict, verdict_clear);
}
