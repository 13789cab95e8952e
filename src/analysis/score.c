#include "analysis/score.h"

static uint64_t code_at(const GArray *codes, size_t i)
{
    return g_array_index(codes, uint64_t, i);
}

static size_t first_reaching(const GArray *codes, uint64_t code)
{
    size_t low = 0;
    for (size_t high = codes->len; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (code_at(codes, middle) < code)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool score_knows(const Score *score, size_t a, size_t b)
{
    const size_t at = score ? first_reaching(score->known, pair_code(a, b)) : 0;
    return score && at < score->known->len && code_at(score->known, at) == pair_code(a, b);
}

/* False if the truth of some pair is not known. */
static bool know_truth(Score *score, const Analysis *analysis)
{
    const size_t features = cohort_features(analysis->cohort);
    for (size_t from = 0; from < features; from++)
        for (size_t to = from + 1; to < features; to++) {
            const uint64_t code = pair_code(from, to);
            if (isnan(truth_edge(analysis->truth, from, to)))
                return false;
            if (truth_is_edge(analysis->truth, from, to))
                g_array_append_val(score->known, code);
        }
    return true;
}

static void know_reference(Score *score, const Analysis *analysis)
{
    const GArray *features = analysis->cohort->scope->features;
    g_autofree size_t *places = NEW(size_t, dataset_variables(analysis->dataset)); /* from 1 */
    for (size_t f = 0; f < features->len; f++)
        places[indices_at(features, f)] = f + 1;
    const GArray *pairs = analysis->reference->pairs;
    for (size_t i = 0; i < pairs->len; i++) {
        const size_t a = places[code_at(pairs, i) >> 32];
        const size_t b = places[(uint32_t)code_at(pairs, i)];
        const uint64_t code = pair_code(a - 1, b - 1);
        if (a && b)
            g_array_append_val(score->known, code);
    }
    score->out_of_scope = pairs->len - score->known->len;
    pair_codes_sort(score->known);
}

/* False if an edge that the network does not hold might change the counts. */
static bool count_held(Score *score, const Analysis *analysis)
{
    const EdgeList *held = &analysis->network->strongest;
    const Decision *decision = &analysis->verdict->decision;
    if (key_histogram_total(analysis->network->histogram) <
        pair_count(cohort_features(analysis->cohort)))
        return false;
    size_t kept = 0;
    for (const Edge *edge = held->edges; kept < decision->kept && edge < held->edges + held->count;
         edge++)
        if (cut_keeps(&decision->cut, edge)) {
            kept++;
            score->true_kept += score_knows(score, edge->from, edge->to);
        }
    return kept == decision->kept;
}

typedef struct {
    Consumer consumer;
    const GArray *known;
    const Cut *cut;
    atomic_size_t kept, untested;
} Counter;

static void count_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    Counter *self = (Counter *)consumer;
    const Block *block = &tile->block;
    for (size_t r = 0; r < block->rows; r++) {
        const uint64_t first = (uint64_t)(block->row + r) << 32 | block->column;
        for (size_t i = first_reaching(self->known, first);
             i < self->known->len && code_at(self->known, i) < first + block->columns; i++) {
            const Edge edge = tile_edge(tile, r * block->columns + code_at(self->known, i) - first);
            if (cut_keeps(self->cut, &edge))
                self->kept++;
            else if (isnan(edge.key))
                self->untested++;
        }
    }
}

static bool count_by_pass(Score *score, const Analysis *analysis, Progress *progress, Error *err)
{
    g_autofree bool *touching = NEW(bool, cohort_features(analysis->cohort));
    for (size_t i = 0; i < score->known->len; i++)
        touching[code_at(score->known, i) >> 32] = true;
    Counter counter = { .consumer.digest = count_tile,
                        .known = score->known,
                        .cut = &analysis->verdict->decision.cut };
    const bool ok = sweep(analysis_source(analysis), &counter.consumer, touching,
                          "scoring the edges", progress, err);
    score->true_kept = counter.kept;
    score->untested = counter.untested;
    return ok;
}

static bool count(Score *score, const Analysis *analysis, Progress *progress, Error *err)
{
    score->decides = analysis->verdict->decision.decides;
    if (!score->decides)
        return true;
    if (!count_held(score, analysis) && !count_by_pass(score, analysis, progress, err))
        return false;
    score->false_kept = analysis->verdict->decision.kept - score->true_kept;
    score->missed = score->known->len - score->untested - score->true_kept;
    return true;
}

static bool read_reference(Analysis *analysis, Progress *progress, Error *err)
{
    const char *path = analysis->settings.text[SET_REFERENCE];
    if (text_equal(path, "-"))
        return fail_usage(err, "--reference needs a file, not standard input");
    if (!path || analysis->reference)
        return true;
    analysis->reference = pair_list_read(path, analysis->dataset->names, progress, err);
    if (!analysis->reference)
        error_prefix(err, "--reference");
    return analysis->reference != NULL;
}

static void score_clear(gpointer item)
{
    g_array_unref(((Score *)item)->known);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_unref)

bool score_analysis(Analysis *analysis, Progress *progress, Error *err)
{
    if (!read_reference(analysis, progress, err))
        return false;
    if (analysis->score || (!analysis->reference && !analysis->truth))
        return true;
    g_autoptr(Score) score = g_atomic_rc_box_new0(Score);
    score->known = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (analysis->reference)
        know_reference(score, analysis);
    else if (!know_truth(score, analysis))
        return true;
    if (!count(score, analysis, progress, err))
        return false;
    analysis->score = g_steal_pointer(&score);
    return true;
}

Score *score_ref(Score *score)
{
    return g_atomic_rc_box_acquire(score);
}

void score_unref(Score *score)
{
    g_atomic_rc_box_release_full(score, score_clear);
}

static double share(size_t part, size_t rest)
{
    return part + rest > 0 ? (double)part / (double)(part + rest) : NAN;
}

double score_precision(const Score *score)
{
    return share(score->true_kept, score->false_kept);
}

double score_recall(const Score *score)
{
    return share(score->true_kept, score->missed);
}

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
        listed[code_at(score->known, i) >> 32] = listed[(uint32_t)code_at(score->known, i)] = true;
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
    if (features > 2 && score->known->len == pair_count(features))
        strings_add(notes, WARNING "the reference lists every pair, so no edge can be false.");
}
