#include "analysis/network.h"

#include "infer/tail.h"

static void network_clear(gpointer item)
{
    Network *network = item;
    test_free(network->test);
    census_free(network->census);
    g_free(network->strongest.edges);
}

Network *network_new(const Fit *fit, const Settings *settings, size_t hold, Progress *progress,
                     Error *err)
{
    Network *network = g_atomic_rc_box_new0(Network);
    network->census = census_new();
    network->test = test_new(settings->measure, settings->inference, fit->groups,
                             fit->cohort->group_count, err);
    const Selection selection = { .ranking = BY_KEY, .most = hold };
    if (!network->test ||
        !strongest_find(&network->test->source, &selection, census_consumer(network->census),
                        &network->strongest, progress, err)) {
        network_unref(network);
        return NULL;
    }
    census_finish(network->census);
    return network;
}

Network *network_ref(Network *network)
{
    return g_atomic_rc_box_acquire(network);
}

void network_unref(Network *network)
{
    g_atomic_rc_box_release_full(network, network_clear);
}

Correction *verdict_correction(const Verdict *verdict, const Network *network, double exact_from,
                               Progress *progress, Error *err)
{
    if (verdict->correction && verdict->correction->exact_from <= exact_from)
        return correction_ref(verdict->correction);
    const Family family = {
        .source = &network->test->source,
        .census = network->census,
        .df = network->test->df,
        .procedure = verdict->procedure,
        .level = verdict->threshold.rule->procedure ? verdict->threshold.value : -1,
        .exact_from = exact_from,
    };
    return correction_new(&family, progress, err);
}

static bool decide(Verdict *verdict, const Network *network, Progress *progress, Error *err)
{
    const EdgeList *held = &network->strongest;
    const double weakest = held->count ? held->edges[held->count - 1].key : INFINITY;
    verdict->correction = verdict_correction(verdict, network, weakest, progress, err);
    if (!verdict->correction)
        return false;
    const Rule *rule = verdict->threshold.rule;
    if (rule->procedure)
        verdict->decision = (Decision){ true, verdict->correction->cut, verdict->correction->kept };
    return !rule->decide || rule->decide(&network->test->source, verdict->threshold.value,
                                         &verdict->decision, progress, err);
}

static void verdict_clear(gpointer item)
{
    Verdict *verdict = item;
    g_clear_pointer(&verdict->correction, correction_unref);
}

Verdict *verdict_new(const Network *network, const Settings *settings, Progress *progress,
                     Error *err)
{
    Verdict *verdict = g_atomic_rc_box_new0(Verdict);
    verdict->threshold = threshold_resolve(settings->threshold);
    const Procedure *own = verdict->threshold.rule->procedure;
    verdict->procedure = own ? own : &by_procedure;
    verdict->quantile = tail_quantile(settings->level, network->test->interval_df);
    if (!decide(verdict, network, progress, err))
        g_clear_pointer(&verdict, verdict_unref);
    return verdict;
}

Verdict *verdict_ref(Verdict *verdict)
{
    return g_atomic_rc_box_acquire(verdict);
}

void verdict_unref(Verdict *verdict)
{
    g_atomic_rc_box_release_full(verdict, verdict_clear);
}
