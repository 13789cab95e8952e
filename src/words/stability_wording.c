#include "words/stability_wording.h"

#include "words/design_wording.h"

const char *wording_centrality(CentralityKind kind)
{
    static const char *const names[] = { "degree", "strength", "expected influence", "closeness",
                                         "betweenness" };
    return names[kind];
}

char *wording_compared_centralities(const Analysis *analysis)
{
    if (!design_compares(design_of(analysis->cohort)))
        return g_strdup("");
    return g_strdup_printf("Here an edge is a %s, not one group’s own. ",
                           design_words(analysis->cohort)->estimate);
}

const char *wording_group_strength_caution(const Analysis *analysis)
{
    return penalty_has_lambda(analysis->network->penalty)
               ? "It has no test. Compare ranks, as a penalty shrinks groups unequally."
               : "It has no test. Compare ranks, as noise adds more in a smaller group.";
}

/* The cut-offs are those that Epskamp, Borsboom and Fried (2018) advise. */
static const char *order_is(double coefficient)
{
    if (coefficient < 0.25)
        return "too unstable to interpret";
    return coefficient > 0.5 ? "stable" : "only moderately stable";
}

/* A plain sum of edges is as sound as they are. Sizes, thresholds and penalties all bias a sum. */
static const char *intervals_show(const Analysis *analysis, CentralityKind kind)
{
    const bool is_biased = penalty_has_lambda(analysis->network->penalty) ||
                           design_of(analysis->cohort).kind->is_omnibus ||
                           analysis->verdict->decision.decides;
    if (kind == CENTRALITY_INFLUENCE && !is_biased)
        return "are approximate confidence intervals, each for one feature";
    return "show how the numbers vary, and often miss the true value";
}

static const char skipped[] =
    "This network is too large to resample its closeness and betweenness.";

char *wording_stability_of(const Analysis *analysis, CentralityKind kind)
{
    const Stability *stability = analysis->stability;
    if (!stability)
        return NULL;
    const double coefficient = stability->coefficient[kind];
    if (kind >= CENTRALITY_CLOSENESS && stability->skips_paths)
        return g_strdup(skipped);
    GString *text = g_string_new(NULL);
    if (!isnan(coefficient))
        g_string_printf(text, "The order by %s is %s (CS = %.2f). ", wording_centrality(kind),
                        order_is(coefficient), coefficient);
    g_string_append_printf(text, "The %.10g%% bootstrap intervals %s.",
                           100 * analysis->settings.level, intervals_show(analysis, kind));
    return g_string_free(text, FALSE);
}

static void say_coefficients(GString *text, const Stability *stability)
{
    g_autoptr(GPtrArray) each = strings_new();
    for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++)
        if (!isnan(stability->coefficient[kind]))
            strings_add(each, "%s %.2f", wording_centrality(kind), stability->coefficient[kind]);
    if (each->len == 0) {
        g_string_append(text, "No centrality differs between features, so none has a stability.");
        return;
    }
    g_autofree char *list = text_list(each, CENTRALITY_KINDS);
    g_string_append_printf(
        text,
        "Stability (CS coefficient): %s. That is the largest share of cases, up to 0.75, that can "
        "be dropped while over 95%% of %s subsamples still correlate above 0.7 with these "
        "centralities. Below 0.25, do not interpret the features’ order; above 0.5 is preferred.",
        list, text_count(stability->subsamples).text);
}

char *wording_stability(const Analysis *analysis)
{
    const Stability *stability = analysis->stability;
    if (!stability)
        return NULL;
    const ReplicateCounts *replicates = &stability->replicates;
    const char *usual = intervals_show(analysis, CENTRALITY_STRENGTH);
    const char *of_influence = intervals_show(analysis, CENTRALITY_INFLUENCE);
    GString *text = g_string_new(NULL);
    say_coefficients(text, stability);
    g_string_append_printf(
        text, " The centralities’ intervals are the middle %.10g%% of %s bootstrap resamples. ",
        100 * analysis->settings.level, text_count(replicates_succeeded(replicates)).text);
    if (usual != of_influence)
        g_string_append_printf(text, "Those of expected influence %s. The others %s.", of_influence,
                               usual);
    else
        g_string_append_printf(text, "They %s: they are not confidence intervals.", usual);
    if (stability->skips_paths)
        g_string_append_printf(text, " %s", skipped);
    if (replicates->failed > 0)
        g_string_append_printf(text, " Another %zu resamples failed; the first: %s.",
                               replicates->failed, replicates->first_failure);
    return g_string_free(text, FALSE);
}
