#include "analysis/score.h"

#include "analysis/edges.h"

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
    for (FamilyPair pair = { 0 }; family_next(analysis_source(analysis)->family, &pair);) {
        const uint64_t code = pair_code(pair.from, pair.to);
        if (isnan(truth_edge(analysis->truth, pair.from, pair.to)))
            return false;
        if (truth_is_edge(analysis->truth, pair.from, pair.to))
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
        if (a && b && family_joins(family_of(analysis->cohort), a - 1, b - 1))
            g_array_append_val(score->known, code);
    }
    score->out_of_scope = pairs->len - score->known->len;
    pair_codes_sort(score->known);
}

/* False if that takes a pass, as it does to tell which known pairs are untested. */
static bool count_at_hand(Score *score, const Analysis *analysis)
{
    const Decision *decision = &analysis->verdict->decision;
    const EdgeList *list = analysis_edges_at_hand(analysis, decision);
    if (!list || analysis_family_size(analysis) < family_size(analysis_source(analysis)->family))
        return false;
    for (size_t i = 0; i < list->count; i++)
        score->true_kept += cut_keeps(&decision->cut, &list->edges[i]) &&
                            score_knows(score, list->edges[i].from, list->edges[i].to);
    return true;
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
    const Cut *cut = &analysis->verdict->decision.cut;
    /* Even a cut by size needs the keys, to tell which pairs have none. */
    Counter counter = { { .digest = count_tile,
                          .least_key = fmin(cut_least_key(cut), DBL_MAX),
                          .least_size = cut_least_size(cut) },
                        .known = score->known,
                        .cut = cut };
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
    if (!count_at_hand(score, analysis) && !count_by_pass(score, analysis, progress, err))
        return false;
    score->false_kept = analysis->verdict->decision.kept - score->true_kept;
    score->missed = score->known->len - score->untested - score->true_kept;
    return true;
}

static void score_clear(gpointer item)
{
    g_array_unref(((Score *)item)->known);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Score, score_unref)

bool score_find(const Analysis *analysis, Score **out, Progress *progress, Error *err)
{
    if (!analysis->reference && !analysis->truth)
        return true;
    g_autoptr(Score) score = g_atomic_rc_box_new0(Score);
    score->known = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    if (analysis->reference)
        know_reference(score, analysis);
    else if (!know_truth(score, analysis))
        return true;
    if (!count(score, analysis, progress, err))
        return false;
    *out = g_steal_pointer(&score);
    return true;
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
