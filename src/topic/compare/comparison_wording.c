#include "topic/compare/comparison_wording.h"

#include "analysis/chosen.h"
#include "settings/pin.h"
#include "words/score_wording.h"

enum { FEW_SAMPLES_A_TERM = 50 };

const ChangeName change_names[CHANGE_KINDS] = {
    [CHANGE_LOST] = { "lost", "lost" },
    [CHANGE_GAINED] = { "gained", "gained" },
    [CHANGE_FLIPPED] = { "flipped", "flipped" },
    [CHANGE_KEPT] = { "kept", "kept" },
    [CHANGE_ONLY_BEFORE] = { "only_pinned", "only pinned" },
    [CHANGE_ONLY_AFTER] = { "only_now", "only now" },
    [CHANGE_NEITHER] = { "shared", "shared" },
};

char *wording_differences(const Analysis *own, const Analysis *other)
{
    const AnalysisSettings settings[] = { analysis_settled(own), analysis_settled(other) };
    return pin_difference(&settings[0], &settings[1]);
}

char *wording_pin_change(const Analysis *analysis)
{
    if (!analysis->comparison)
        return NULL;
    g_autofree char *then = wording_differences(analysis->pinned, analysis);
    g_autofree char *now = wording_differences(analysis, analysis->pinned);
    return *then ? g_strdup_printf("Pinned: %s. Now: %s.", then, now)
                 : g_strdup("The pinned analysis is the same as this one.");
}

char *wording_pin_line(const Analysis *analysis)
{
    const Comparison *comparison = analysis->comparison;
    if (!comparison)
        return NULL;
    g_autofree char *then = wording_differences(analysis->pinned, analysis);
    if (!*then)
        return g_strdup("Pinned: change anything to compare with this.");
    g_autoptr(GPtrArray) items = strings_new();
    for (ChangeKind kind = 0; comparison->decides && kind < CHANGE_NEITHER; kind++)
        if (comparison->counts[kind] > 0 || (kind <= CHANGE_KEPT && kind != CHANGE_FLIPPED))
            strings_add(items, "%s %s", text_count(comparison->counts[kind]).text,
                        change_names[kind].label);
    g_autofree char *list = text_list(items, items->len);
    return g_strdup_printf("Since the pin: %s (was %s).",
                           *list ? list : "no two sets of edges to count", then);
}

/* Never rounded to none or all unless it is. */
static Numeral percent(size_t part, size_t whole)
{
    const double share = 100 * (double)part / (double)whole;
    Numeral numeral = { "" };
    if (part > 0 && part < whole && (share < 1 || share > 99))
        g_strlcpy(numeral.text, share < 1 ? " (under 1%)" : " (over 99%)", sizeof numeral.text);
    else if (part > 0)
        g_snprintf(numeral.text, sizeof numeral.text, " (%.0f%%)", share);
    return numeral;
}

static void append_kind(GString *text, const Comparison *comparison, ChangeKind kind, size_t whole,
                        const char *after)
{
    const size_t count = comparison->counts[kind];
    g_string_append_printf(text, "%s%s %s %s%s", text_count(count).text, percent(count, whole).text,
                           count == 1 ? "is" : "are", change_names[kind].label, after);
}

static void append_pinned_kinds(GString *text, const Comparison *comparison, size_t then)
{
    const bool has_flipped = comparison->counts[CHANGE_FLIPPED] > 0;
    g_string_append_printf(text, "Of the %s pinned edge%s%s, ", text_count(then).text,
                           text_plural(then),
                           comparison->counts[CHANGE_ONLY_BEFORE] ? " among them" : "");
    append_kind(text, comparison, CHANGE_KEPT, then, has_flipped ? ", " : " and ");
    if (has_flipped)
        append_kind(text, comparison, CHANGE_FLIPPED, then, " and ");
    append_kind(text, comparison, CHANGE_LOST, then, ". ");
}

static void append_turnover(GString *text, const Comparison *comparison)
{
    const size_t *counts = comparison->counts;
    const size_t both = counts[CHANGE_KEPT] + counts[CHANGE_FLIPPED];
    const size_t now = both + counts[CHANGE_GAINED];
    if (counts[CHANGE_ONLY_BEFORE] + counts[CHANGE_ONLY_AFTER] > 0)
        g_string_append_printf(text, "The two share %s pair%s. ",
                               text_count(comparison_shared(comparison)).text,
                               text_plural(comparison_shared(comparison)));
    if (both + counts[CHANGE_LOST] > 0)
        append_pinned_kinds(text, comparison, both + counts[CHANGE_LOST]);
    else
        g_string_append(text, "No edge was kept when pinned. ");
    if (now == 0) {
        g_string_append(text, "None is kept now.");
        return;
    }
    g_string_append_printf(text, "Of the %s now, ", text_count(now).text);
    append_kind(text, comparison, CHANGE_GAINED, now, ".");
}

char *wording_pin_outcome(const Analysis *analysis)
{
    const Comparison *comparison = analysis->comparison;
    if (!comparison)
        return NULL;
    GString *text = g_string_new(NULL);
    const size_t shared = comparison_shared(comparison);
    if (shared == 0)
        g_string_append(text, "The two analyses have no pair of features in common.");
    else if (comparison->decides)
        append_turnover(text, comparison);
    else
        g_string_append_printf(
            text,
            "The two have %s edge%s in common. To count those lost and gained, "
            "both need a threshold that keeps some and not others%s.",
            text_count(shared).text, text_plural(shared),
            analysis->pinned->verdict->decision.decides ? "" : ", as in pin threshold=top:100");
    g_autofree char *then = score_brief(analysis->pinned);
    g_autofree char *now = score_brief(analysis);
    if (then && now)
        g_string_append_printf(text, " By %s: %s when pinned; %s now.",
                               analysis->reference ? "the reference" : "each one’s own truth", then,
                               now);
    return g_string_free(text, FALSE);
}

static void add_unshared(GPtrArray *cautions, const Analysis *analysis)
{
    const Comparison *comparison = analysis->comparison;
    const size_t then = comparison->counts[CHANGE_ONLY_BEFORE];
    const size_t now = comparison->counts[CHANGE_ONLY_AFTER];
    if (then > 0)
        strings_add(cautions, "Not counted as lost: %s pinned edge%s whose pair is not tested now.",
                    text_count(then).text, text_plural(then));
    if (now > 0)
        strings_add(cautions,
                    "Not counted as gained: %s edge%s whose pair was not tested when pinned.",
                    text_count(now).text, text_plural(now));
    const size_t families[SIDES] = { analysis_family_size(analysis->pinned),
                                     analysis_family_size(analysis) };
    if (comparison->decides && families[BEFORE] != families[AFTER] &&
        analysis->verdict->threshold.rule->takes != TAKES_SIZE &&
        !analysis->verdict->threshold.rule->needs_zeros)
        strings_add(cautions, "The family went from %s pairs to %s, which moves the cut-off too.",
                    text_count(families[BEFORE]).text, text_count(families[AFTER]).text);
}

static size_t fit_terms(const Fit *fit)
{
    return fit->groups[0].adjusted ? residuals_terms(&fit->groups[0]) : 1;
}

/* A test loses edges with precision alone, which is easily taken for a change in the edges. */
static void add_precision(GPtrArray *cautions, const Fit *then, const Fit *now)
{
    if (fit_samples(then) != fit_samples(now))
        strings_add(cautions, "The samples went from %s to %s, and the tests’ power with them.",
                    text_count(fit_samples(then)).text, text_count(fit_samples(now)).text);
    else if (fit_terms(then) != fit_terms(now) &&
             FEW_SAMPLES_A_TERM * MAX(fit_terms(then), fit_terms(now)) > fit_samples(now))
        strings_add(
            cautions,
            "More terms (%zu, not %zu) cost the tests power; a threshold by size avoids that.",
            MAX(fit_terms(then), fit_terms(now)), MIN(fit_terms(then), fit_terms(now)));
}

static void add_causes(GPtrArray *cautions, const Analysis *analysis)
{
    const Analysis *pinned = analysis->pinned;
    const Comparison *comparison = analysis->comparison;
    const size_t lost = comparison->counts[CHANGE_LOST];
    if (lost + comparison->counts[CHANGE_GAINED] == 0)
        return;
    if (comparison->barely_lost > 0 &&
        comparison_ranks_by_change(comparison->matching, CHANGE_LOST))
        strings_add(cautions, "Of the lost edges, %s%s shrank by a tenth at most.",
                    text_count(comparison->barely_lost).text,
                    percent(comparison->barely_lost, lost).text);
    if (analysis->verdict->threshold.rule->procedure && pinned->verdict->threshold.rule->procedure)
        add_precision(cautions, pinned->fit, analysis->fit);
    if (pinned->settings.adjust != analysis->settings.adjust)
        strings_add(cautions,
                    "Adjusting for a covariate also removes whatever is confounded with it.");
}

GPtrArray *wording_pin_cautions(const Analysis *analysis)
{
    GPtrArray *cautions = strings_new();
    if (!analysis->comparison)
        return cautions;
    const EdgeMatching *matching = analysis->comparison->matching;
    if (!matching->same_scale)
        strings_add(cautions, WARNING "the two are on different scales, so %s.",
                    matching->same_signs ? "their sizes cannot be compared"
                                         : "neither sizes nor signs can be compared");
    add_unshared(cautions, analysis);
    add_causes(cautions, analysis);
    return cautions;
}

char *wording_pin_summary(const Analysis *analysis)
{
    if (!analysis->comparison)
        return NULL;
    g_autoptr(GPtrArray) parts = wording_pin_cautions(analysis);
    g_ptr_array_insert(parts, 0, wording_pin_outcome(analysis));
    g_ptr_array_insert(parts, 0, wording_pin_change(analysis));
    g_ptr_array_add(parts, NULL);
    return g_strjoinv(" ", (char **)parts->pdata);
}
