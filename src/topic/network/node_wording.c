#include "topic/network/node_wording.h"

#include "topic/network/node_table.h"
#include "words/rewiring_wording.h"
#include "words/stability_wording.h"
#include "words/wording.h"

static const Analysis *analysis_of(const Degrees *degrees)
{
    return degrees->inquiry.query.listing->analysis;
}

/* "Its closeness is 0.0074, which ranks 3 of 25." */
static void say_rank(GString *text, const Degrees *degrees, const Node *node, CentralityKind kind)
{
    const size_t features = cohort_features(analysis_of(degrees)->cohort);
    const double value = centrality_of_kind(&node->centrality, kind);
    size_t above = 0, equal = 0;
    for (size_t f = 0; f < features; f++) {
        above += centrality_of_kind(&degrees->all[f].centrality, kind) > value;
        equal += centrality_of_kind(&degrees->all[f].centrality, kind) == value;
    }
    if (isnan(value))
        g_string_append_printf(text, "It has no %s.", wording_centrality(kind));
    else if (equal > 1)
        g_string_append_printf(text, "Its %s is %s, which ties for ranks %s to %s.",
                               wording_centrality(kind), node_numeral(kind, value).text,
                               text_count(above + 1).text, text_count(above + equal).text);
    else
        g_string_append_printf(text, "Its %s is %s, which ranks %s of %s.",
                               wording_centrality(kind), node_numeral(kind, value).text,
                               text_count(above + 1).text, text_count(features).text);
}

static void say_strength(GString *text, const Degrees *degrees, const Node *node)
{
    const Centrality *own = &node->centrality;
    if (own->degree > 0)
        g_string_append_printf(text, "It has %s kept edge%s: %s positive and %s negative. ",
                               text_count((size_t)own->degree).text,
                               text_plural((size_t)own->degree),
                               text_count((size_t)own->positive_degree).text,
                               text_count((size_t)own->negative_degree).text);
    if (own->degree == 0)
        g_string_append(text, "None of its edges is kept, so its strength is 0.");
    else
        say_rank(text, degrees, node, CENTRALITY_STRENGTH);
    g_autofree char *compared = wording_compared_centralities(analysis_of(degrees));
    g_string_append_printf(text, " %sStrength is %s.", compared,
                           degrees_strength_means(analysis_of(degrees)));
}

static void say_groups(GString *text, const Degrees *degrees, const Node *node)
{
    const Cohort *cohort = analysis_of(degrees)->cohort;
    g_autoptr(GPtrArray) each = strings_new();
    for (size_t g = 0; g < design_of(cohort).parts; g++) {
        g_autofree char *group = wording_group(cohort, g);
        strings_add(each, "%s in %s (rank %s)",
                    node_numeral(CENTRALITY_STRENGTH, node->groups[g].strength).text, group,
                    column_as_count(node->groups[g].rank, NULL).text);
    }
    g_autofree char *list = wording_list(each);
    g_string_append_printf(text,
                           "Within the groups, its strength is %s. " GROUP_STRENGTH_MEANS " %s",
                           list, wording_group_strength_caution(analysis_of(degrees)));
}

/* `order` is one that node_order_applies, other than by degree, component or name. */
static void say_paragraph(GString *text, const Degrees *degrees, const Node *node, NodeOrder order)
{
    g_string_append(text, text->len ? "\n" : "");
    if (order == NODES_BY_REWIRING) {
        g_autofree char *rewired =
            wording_rewired_feature(analysis_of(degrees), node->feature, node->rewired.size);
        g_string_append(text, rewired);
    } else if (order == NODES_BY_GROUPS) {
        say_groups(text, degrees, node);
    } else if (order == NODES_BY_STRENGTH) {
        say_strength(text, degrees, node);
    } else {
        say_rank(text, degrees, node, (CentralityKind)order);
        g_string_append_printf(text, " %s", node_order_means(order));
    }
}

char *node_explain(const Degrees *degrees, const Node *node, bool in_full)
{
    static const NodeOrder paragraphs[] = { NODES_BY_STRENGTH,  NODES_BY_GROUPS,
                                            NODES_BY_REWIRING,  NODES_BY_INFLUENCE,
                                            NODES_BY_CLOSENESS, NODES_BY_BETWEENNESS };
    const Analysis *analysis = analysis_of(degrees);
    NodeOrder first = NODES_BY_STRENGTH;
    for (size_t i = 0; i < G_N_ELEMENTS(paragraphs); i++)
        if (nodes_are_sorted_by(degrees->inquiry.query.listing, paragraphs[i]))
            first = paragraphs[i];
    GString *text = g_string_new(feature_description(analysis->cohort, node->feature));
    say_paragraph(text, degrees, node, first);
    for (size_t i = 0; in_full && i < G_N_ELEMENTS(paragraphs); i++)
        if (paragraphs[i] != first && node_order_applies(analysis, paragraphs[i]) &&
            !(node->centrality.degree == 0 && node_order_means(paragraphs[i])))
            say_paragraph(text, degrees, node, paragraphs[i]);
    return g_string_free(text, FALSE);
}
