#include "infer/threshold.h"

#include "base/numeric.h"
#include "base/text.h"
#include "infer/scale_free.h"

#include <float.h>

typedef struct {
    Consumer consumer;
    const double *sizes;
    size_t count;
    atomic_size_t *totals;
} Counter;

static void count_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const Counter *counter = (const Counter *)consumer;
    for (size_t i = 0, reaching = 1; i < counter->count && reaching > 0; i++) {
        reaching =
            vector_count_reaching(tile->estimate, block_size(&tile->block), counter->sizes[i]);
        counter->totals[i] += reaching;
    }
}

bool threshold_count(const EdgeSource *source, const double *sizes, size_t count, size_t *out,
                     Progress *progress, Error *err)
{
    g_autofree atomic_size_t *totals = NEW(atomic_size_t, count);
    Counter counter = { { .digest = count_tile,
                          .least_key = ESTIMATES_ONLY,
                          .least_size = fmax(sizes[0], EVERY_SIZE) },
                        sizes,
                        count,
                        totals };
    const bool ok = sweep(source, &counter.consumer, NULL, "counting edges", progress, err);
    for (size_t i = 0; i < count; i++)
        out[i] = totals[i];
    return ok;
}

typedef struct {
    Consumer consumer;
    const Cut *cuts;
    size_t count;
    atomic_size_t *firsts; /* for each cut, the edges that it is the first to keep */
} KeptCounter;

static void count_kept(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    const KeptCounter *self = (const KeptCounter *)consumer;
    const Cut *loosest = &self->cuts[self->count - 1];
    const double *strengths = tile_strengths(tile, loosest->ranking);
    g_autofree size_t *firsts = NEW(size_t, self->count + 1);
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        if (!(fabs(strengths[place]) >= loosest->least))
            continue;
        const Edge edge = tile_edge(tile, place);
        size_t first = self->count;
        while (first > 0 && cut_keeps(&self->cuts[first - 1], &edge))
            first--;
        firsts[first]++;
    }
    for (size_t i = 0; i < self->count; i++)
        self->firsts[i] += firsts[i];
}

bool threshold_count_kept(const EdgeSource *source, const Cut *cuts, size_t count, size_t *out,
                          Progress *progress, Error *err)
{
    g_autofree atomic_size_t *firsts = NEW(atomic_size_t, count);
    const Cut *loosest = &cuts[count - 1];
    KeptCounter counter = { { .digest = count_kept,
                              .least_key = cut_least_key(loosest),
                              .least_size = cut_least_size(loosest) },
                            cuts,
                            count,
                            firsts };
    const bool ok = sweep(source, &counter.consumer, NULL, "counting edges", progress, err);
    for (size_t i = 0; i < count; i++)
        out[i] = firsts[i] + (i ? out[i - 1] : 0);
    return ok;
}

static bool decide_by_size(const EdgeSource *source, LargestEdges largest, Threshold threshold,
                           Decision *out, Progress *progress, Error *err)
{
    const double least = threshold.rule->needs_zeros ? DBL_MIN : threshold.value;
    *out = (Decision){ true, cut_at(BY_SIZE, least), 0, NAN };
    while (out->kept < largest.list.count && cut_keeps(&out->cut, &largest.list.edges[out->kept]))
        out->kept++;
    return least >= largest.complete_from ||
           threshold_count(source, &least, 1, &out->kept, progress, err);
}

static bool choose_power(const EdgeSource *source, LargestEdges largest G_GNUC_UNUSED,
                         Threshold threshold, Decision *out, Progress *progress, Error *err)
{
    out->power = threshold.value;
    if (!isnan(out->power))
        return true;
    ScaleFree fits;
    if (!scale_free_fit(source, threshold.is_signed, &fits, progress, err))
        return false;
    out->power = scale_free_power(&fits);
    return true;
}

static bool decide_by_count(const EdgeSource *source, LargestEdges largest, Threshold threshold,
                            Decision *out, Progress *progress, Error *err)
{
    const Selection selection = { .ranking = BY_SIZE,
                                  .most = (size_t)threshold.value,
                                  .estimates_only = true };
    EdgeList found = { 0 };
    const bool is_known = largest.list.count >= selection.most;
    if (!is_known && !strongest_find(source, &selection, NULL, &found, progress, err))
        return false;
    EdgeList list = is_known ? (EdgeList){ largest.list.edges, selection.most } : found;
    /* Which of a lasso's zeros filled the list would depend on their order alone. */
    while (list.count > 0 && list.edges[list.count - 1].estimate == 0)
        list.count--;
    *out = (Decision){ true, cut_at(BY_SIZE, INFINITY), list.count, NAN };
    if (list.count > 0) {
        const Edge *last = &list.edges[list.count - 1];
        out->cut = (Cut){ BY_SIZE, fabs(last->estimate), edge_pair(last), 0 };
    }
    g_free(found.edges);
    return true;
}

const ThresholdRule rules[] = {
    { .name = "auto",
      .means = "by:0.05 for a test, max:0.05 for permutations, nonzero for a lasso" },
    { "by", "Q", "false discovery rate Q, however the tests depend on each other", TAKES_LEVEL,
      0.05, .procedure = &by_procedure },
    { "bh", "Q", "false discovery rate Q, if the tests depend only positively", TAKES_LEVEL, 0.05,
      .procedure = &bh_procedure },
    { "holm", "A", "at most a chance A of even one false edge", TAKES_LEVEL, 0.05,
      .procedure = &holm_procedure },
    { "max", "A", "the same, by permutation, which allows for how edges depend", TAKES_LEVEL, 0.05,
      .procedure = &max_procedure, .permutes = true },
    { "fdr", "Q", "false discovery rate Q of a contrast, estimated by permutation", TAKES_LEVEL,
      0.05, .procedure = &fdr_procedure, .pools = true },
    { "abs", "T", "estimates of size T or more; no control of errors", TAKES_SIZE, 0.3,
      .decide = decide_by_size },
    { "top", "K", "the K largest estimates but for zeros; no control of errors", TAKES_COUNT, 10,
      .decide = decide_by_count },
    { "soft", "POWER", "weigh every edge by a power of its size; auto fits a power law",
      TAKES_POWER, NAN, .decide = choose_power },
    { "nonzero", .means = "the edges that a lasso selects", .decide = decide_by_size,
      .needs_zeros = true },
    { .name = "none", .means = "make no decision" },
    { .name = NULL },
};

static const ThresholdRule *rule_named(const char *name)
{
    const ThresholdRule *rule = rules;
    while (!text_equal(rule->name, name))
        rule++;
    return rule;
}

Threshold threshold_resolve(Threshold threshold, bool has_p, bool permuted, bool has_zeros)
{
    if (threshold.rule == rule_named("auto")) {
        if (!has_p && !has_zeros && threshold.at_least > 0)
            return (Threshold){ rule_named("abs"), threshold.at_least, threshold.is_signed, 0 };
        const char *untested = has_zeros ? "nonzero" : "none";
        threshold.rule = rule_named(has_p ? (permuted ? "max" : "by") : untested);
        threshold.value = threshold.rule->usual;
    }
    if (!rule_decides(threshold.rule))
        threshold.at_least = 0;
    return threshold;
}

const Procedure *threshold_procedure(Threshold threshold)
{
    return threshold.rule->procedure ? threshold.rule->procedure : &by_procedure;
}

char *threshold_label(Threshold threshold)
{
    const ThresholdRule *rule = threshold.rule;
    const char *name = rule->procedure ? rule->procedure->label : rule->name;
    GString *label = g_string_new(name);
    if (rule->takes != TAKES_NOTHING && !isnan(threshold.value))
        g_string_append_printf(label, " %.10g", threshold.value);
    if (threshold.at_least > 0)
        g_string_append_printf(label, ", size ≥ %.10g", threshold.at_least);
    return g_string_free(label, FALSE);
}
