#include "infer/threshold.h"

#include "base/numeric.h"
#include "edge/strongest.h"

enum { RULE_AUTO, RULE_BY };

typedef struct {
    Consumer consumer;
    double least;
    atomic_size_t count;
} Counter;

static void count_tile(Consumer *consumer, const Tile *tile, size_t thread G_GNUC_UNUSED)
{
    Counter *counter = (Counter *)consumer;
    counter->count +=
        vector_count_reaching(tile->estimate, block_size(&tile->block), counter->least);
}

static bool decide_by_size(const EdgeSource *source, double least, Decision *out,
                           Progress *progress, Error *err)
{
    Counter counter = { { count_tile, NULL }, least, 0 };
    if (!sweep(source, &counter.consumer, NULL, "counting edges", progress, err))
        return false;
    *out = (Decision){ true, cut_at(BY_SIZE, least), counter.count };
    return true;
}

static bool decide_by_count(const EdgeSource *source, double count, Decision *out,
                            Progress *progress, Error *err)
{
    const Selection largest = { .ranking = BY_SIZE, .most = (size_t)count };
    EdgeList list;
    if (!strongest_find(source, &largest, NULL, &list, progress, err))
        return false;
    *out = (Decision){ true, cut_at(BY_SIZE, INFINITY), list.count };
    if (list.count > 0) {
        const Edge *last = &list.edges[list.count - 1];
        out->cut = (Cut){ BY_SIZE, fabs(last->estimate), edge_pair(last) };
    }
    g_free(list.edges);
    return true;
}

const Rule rules[] = {
    [RULE_AUTO] = { .name = "auto", .means = "by:0.05" },
    [RULE_BY] = { "by", "Q", "false discovery rate Q, however the tests depend on each other",
                  TAKES_LEVEL, 0.05, &by_procedure, NULL },
    { "bh", "Q", "false discovery rate Q, if the tests depend only positively", TAKES_LEVEL, 0.05,
      &bh_procedure, NULL },
    { "holm", "A", "at most a chance A of even one false edge", TAKES_LEVEL, 0.05, &holm_procedure,
      NULL },
    { "abs", "T", "estimates of size T or more; no control of errors", TAKES_SIZE, 0.3, NULL,
      decide_by_size },
    { "top", "K", "the K largest estimates; no control of errors", TAKES_COUNT, 10, NULL,
      decide_by_count },
    { .name = "none", .means = "make no decision" },
    { .name = NULL },
};

Threshold threshold_resolve(Threshold threshold)
{
    if (threshold.rule != &rules[RULE_AUTO])
        return threshold;
    return (Threshold){ &rules[RULE_BY], rules[RULE_BY].usual };
}

char *threshold_label(Threshold threshold)
{
    const Rule *rule = threshold.rule;
    const char *name = rule->procedure ? rule->procedure->label : rule->name;
    if (rule->takes == TAKES_NOTHING)
        return g_strdup(name);
    return g_strdup_printf("%s %.10g", name, threshold.value);
}
