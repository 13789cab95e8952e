#include "topic/compare/turnover.h"

#include "words/score_wording.h"
#include "words/wording.h"

enum { EDGES_NAMED = 3 };

/* Strongest first; NULL if finding them would take a pass. */
static GPtrArray *kept_edges(const Analysis *analysis)
{
    const EdgeList *list = analysis_edges_at_hand(analysis, &analysis->verdict->decision);
    GPtrArray *kept = list ? g_ptr_array_new() : NULL;
    for (size_t i = 0; list && i < list->count; i++)
        if (cut_keeps(&analysis->verdict->decision.cut, &list->edges[i]))
            g_ptr_array_add(kept, &list->edges[i]);
    return kept;
}

static guint hash_pair(gconstpointer edge)
{
    return ((const Edge *)edge)->from * 100003 + ((const Edge *)edge)->to;
}

static gboolean same_pair(gconstpointer a, gconstpointer b)
{
    return edge_pair(a) == edge_pair(b);
}

/* Counts the edges that only the first list has, and names the strongest after a sign. */
static size_t append_difference(GString *names, const char *sign, const Cohort *cohort,
                                const GPtrArray *these, const GPtrArray *not_those)
{
    g_autoptr(GHashTable) others = g_hash_table_new(hash_pair, same_pair);
    for (size_t i = 0; i < not_those->len; i++)
        g_hash_table_add(others, not_those->pdata[i]);
    size_t count = 0;
    for (size_t i = 0; i < these->len; i++) {
        if (g_hash_table_contains(others, these->pdata[i]) || ++count > EDGES_NAMED)
            continue;
        g_autofree char *name = wording_edge(cohort, these->pdata[i]);
        g_string_append_printf(names, " %s%s", sign, name);
    }
    g_string_append(names, count > EDGES_NAMED ? " …" : "");
    return count;
}

char *turnover_describe(const Analysis *before, const Analysis *after)
{
    const Decision *then = &before->verdict->decision;
    const Decision *now = &after->verdict->decision;
    if (before->cohort != after->cohort || before->verdict == after->verdict || !then->decides ||
        !now->decides)
        return NULL;
    g_autoptr(GPtrArray) old_edges = kept_edges(before);
    g_autoptr(GPtrArray) new_edges = kept_edges(after);
    g_autofree char *count = wording_kept(after);
    g_autofree char *score = score_brief(after);
    g_autofree char *kept = g_strconcat(count, score ? " (" : NULL, score, ")", NULL);
    if (!old_edges || !new_edges)
        return g_strdup_printf("%s, against %s before.", kept, text_count(then->kept).text);
    g_autoptr(GString) names = g_string_new(NULL);
    const size_t entered = append_difference(names, "+", after->cohort, new_edges, old_edges);
    const size_t left = append_difference(names, "−", after->cohort, old_edges, new_edges);
    return g_strdup_printf("%s; %s entered, %s left%s%s", kept, text_count(entered).text,
                           text_count(left).text, names->len ? ":" : ".", names->str);
}
