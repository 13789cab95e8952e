/* Gathers the notes and warnings on an analysis, for wording_notes. */
#include "infer/scale_free.h"
#include "words/balance.h"
#include "words/ends_wording.h"
#include "words/resampled_wording.h"
#include "words/score_wording.h"
#include "words/wording.h"

#include <string.h>

/* Warns if a group's penalised network cannot fairly be compared with the baseline's. */
static bool note_unequal_penalty(GPtrArray *notes, const Analysis *analysis, size_t group)
{
    const guint baseline = analysis->fit->groups[0].members->len;
    const guint size = analysis->fit->groups[group].members->len;
    const bool same_lambda =
        network_lambda(analysis->network, 0) == network_lambda(analysis->network, group);
    if (!same_lambda)
        strings_add(notes, WARNING "each group has its own lambda, so the networks differ by their "
                                   "penalties as well as by their data.");
    else if (size != baseline)
        strings_add(notes,
                    WARNING "one lambda at unequal sample sizes (%u and %u) is not a like-for-like "
                            "comparison: noise alone gives the smaller group more edges.",
                    baseline, size);
    return !same_lambda || size != baseline;
}

static void add_network_notes(GPtrArray *notes, const Analysis *analysis)
{
    const Network *network = analysis->network;
    const Cohort *cohort = analysis->cohort;
    const bool joint = network->penalty && graphical_is_joint(network->test);
    const size_t groups_apart = joint ? 1 : cohort->group_count;
    for (size_t g = 0; g < groups_apart; g++) {
        const GPtrArray *own = network->test->groups[g]->notes;
        for (size_t i = 0; own && i < own->len; i++) {
            const char *note = own->pdata[i];
            const char *start = g_str_has_prefix(note, WARNING) ? WARNING : "";
            strings_add(notes, "%s%s%s%s", start, groups_apart > 1 ? cohort->groups[g].label : "",
                        groups_apart > 1 ? ": " : "", note + strlen(start));
        }
    }
    const size_t undefined =
        analysis->scan ? family_size(family_of(cohort)) - analysis_family_size(analysis) : 0;
    if (undefined > 0)
        strings_add(notes, "Left out of the family: %s pair%s with no %s.",
                    text_count(undefined).text, text_plural(undefined),
                    test_has_p(network->test) ? "test" : "estimate");
    for (size_t g = 1; penalty_has_lambda(network->penalty) && g < groups_apart; g++)
        if (note_unequal_penalty(notes, analysis, g))
            break;
}

GPtrArray *wording_notes(const Analysis *analysis)
{
    GPtrArray *notes = strings_new();
    char *family = analysis->cohort ? wording_family(analysis) : NULL;
    if (family)
        g_ptr_array_add(notes, family);
    if (analysis->dataset)
        strings_add_all(notes, analysis->dataset->notes);
    if (analysis->cohort)
        strings_add_all(notes, analysis->cohort->notes);
    if (analysis->fit)
        strings_add_all(notes, analysis->fit->notes);
    if (analysis->cohort && analysis->fit && analysis->network)
        add_network_notes(notes, analysis);
    if (analysis->fit && analysis->network)
        balance_add_note(notes, analysis->fit);
    wording_add_resampling_notes(notes, analysis);
    score_add_notes(notes, analysis);
    const Verdict *verdict = analysis->verdict;
    if (verdict && verdict->threshold.rule->takes == TAKES_POWER && isnan(verdict->decision.power))
        strings_add(notes,
                    WARNING "no power up to 20 gives a falling power law with R² above "
                            "%g, so the edges have no weights; choose one, as in soft:6.",
                    SCALE_FREE_ENOUGH);
    return notes;
}
