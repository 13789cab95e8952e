#include "words/score_wording.h"

#include <math.h>

char *score_brief(const Analysis *analysis)
{
    const Score *score = analysis->score;
    if (!score || !score->decides)
        return NULL;
    return g_strdup_printf("%s true, %s false, %s missed", text_count(score->true_kept).text,
                           text_count(score->false_kept).text, text_count(score->missed).text);
}

static void append_rate(GString *text, const char *name, double rate)
{
    if (!isnan(rate))
        g_string_append_printf(text, "; %s %.*f", name, rate > 0 && rate < 0.01 ? 4 : 2, rate);
}

char *score_sentence(const Analysis *analysis)
{
    g_autofree char *brief = score_brief(analysis);
    if (!brief)
        return NULL;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "By the %s: %s", analysis->reference ? "reference" : "truth", brief);
    append_rate(text, "precision", score_precision(analysis->score));
    append_rate(text, "recall", score_recall(analysis->score));
    return g_string_free(g_string_append_c(text, '.'), FALSE);
}

const char *score_mark(const EdgeReport *report)
{
    if (report->kept > 0)
        return report->is_known ? "true" : "false";
    if (!report->is_known)
        return "";
    return isnan(report->kept) ? "known" : "missed";
}

char *score_explain(const Analysis *analysis, const EdgeReport *report)
{
    static const char *const openings[2][2] = {
        { "The generator has no edge here", "The generator has an edge here" },
        { "The reference does not list this edge", "The reference lists this edge" }
    };
    const char *ending = report->is_known ? ", but it is not kept" : ", and none is kept";
    if (report->kept != 0)
        ending =
            report->kept > 0 ? (report->is_known ? ", and it is kept" : ", yet it is kept") : "";
    g_autofree char *sentence = score_sentence(analysis);
    return g_strconcat(openings[analysis->reference != NULL][report->is_known], ending, ". ",
                       sentence ? sentence : "Choose a threshold to score the network.",
                       sentence
                           ? " Precision is the share of kept edges that are known, and recall "
                             "the share of known edges that are kept."
                           : "",
                       analysis->reference ? " A reference is seldom complete, so false means only "
                                             "that it is not listed."
                                           : "",
                       NULL);
}

static size_t features_unlisted(const Score *score, size_t features)
{
    g_autofree bool *listed = NEW(bool, features);
    for (size_t i = 0; i < score->known->len; i++)
        listed[g_array_index(score->known, uint64_t, i) >> 32] =
            listed[(uint32_t)g_array_index(score->known, uint64_t, i)] = true;
    size_t unlisted = 0;
    for (size_t f = 0; f < features; f++)
        unlisted += !listed[f];
    return unlisted;
}

void score_add_notes(GPtrArray *notes, const Analysis *analysis)
{
    const Score *score = analysis->score;
    if (!score || !analysis->reference)
        return;
    strings_add_all(notes, analysis->reference->notes);
    if (score->out_of_scope > 0)
        strings_add(notes, "Not scored: %s reference edge%s with an end outside this analysis.",
                    text_count(score->out_of_scope).text, text_plural(score->out_of_scope));
    if (score->untested > 0)
        strings_add(notes, "Not scored: %s reference edge%s left out of the family.",
                    text_count(score->untested).text, text_plural(score->untested));
    const size_t features = cohort_features(analysis->cohort);
    const size_t unlisted = features_unlisted(score, features);
    if (!score->decides)
        strings_add(notes, "The reference is not scored, as this threshold keeps no set of edges.");
    else if (unlisted > 0)
        strings_add(notes,
                    "The reference has no edge for %s of the %s features, so any that is kept "
                    "there counts as false.",
                    text_count(unlisted).text, text_count(features).text);
    if (features > 2 && score->known->len == family_size(family_of(analysis->cohort)))
        strings_add(notes, WARNING "the reference lists every pair, so no edge can be false.");
}
