#include "topic/network/degrees.h"

#include <string.h>

/* A node for each feature, with the numbers that no threshold changes. It runs no permutations. */
static Node *nodes_of_network(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const bool compares = rewiring_applies(analysis);
    g_autofree double *changes = compares ? rewiring_sizes(analysis, progress, err) : NULL;
    if (compares && !changes)
        return NULL;
    g_autofree Node *nodes = NEW(Node, p);
    for (size_t f = 0; f < p; f++)
        nodes[f] = (Node){ f, .rewired = { changes ? changes[f] : NAN, NAN, NAN, NAN } };
    if (!analysis_has_group_edges(analysis))
        return g_steal_pointer(&nodes);
    g_autofree GroupCentralities *groups = group_centralities_find(analysis, progress, err);
    for (size_t f = 0; groups && f < p; f++)
        memcpy(nodes[f].groups, groups[f], sizeof *groups);
    return groups ? g_steal_pointer(&nodes) : NULL;
}

/* Takes from `earlier`, which may be NULL, whatever still holds. */
static Node *find_nodes(const Analysis *analysis, const Degrees *earlier, Progress *progress,
                        Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const Analysis *before = earlier ? earlier->inquiry.query.listing->analysis : NULL;
    g_autofree Node *nodes = before && before->network == analysis->network
                                 ? g_memdup2(earlier->all, p * sizeof(Node))
                                 : nodes_of_network(analysis, progress, err);
    if (!nodes || (before && before->verdict == analysis->verdict))
        return g_steal_pointer(&nodes);
    g_autofree Centrality *all = centrality_find(analysis, progress, err);
    for (size_t f = 0; all && f < p; f++)
        nodes[f].centrality = all[f];
    return all ? g_steal_pointer(&nodes) : NULL;
}

bool node_order_applies(const Analysis *analysis, NodeOrder order)
{
    if (order == NODES_BY_GROUPS)
        return analysis_has_group_edges(analysis);
    return order != NODES_BY_REWIRING || rewiring_applies(analysis);
}

_Static_assert((int)NODES_BY_BETWEENNESS == CENTRALITY_BETWEENNESS,
               "the first orders are the kinds");

CentralityKind node_order_kind(const Analysis *analysis, NodeOrder order)
{
    const bool lacks_degrees = order == NODES_BY_DEGREE && !analysis->verdict->decision.decides;
    return order > NODES_BY_BETWEENNESS || lacks_degrees ? CENTRALITY_STRENGTH
                                                         : (CentralityKind)order;
}

const char *node_order_means(NodeOrder order)
{
    if (order == NODES_BY_INFLUENCE)
        return "Expected influence is the sum of a feature’s edges, with their signs.";
    if (order == NODES_BY_CLOSENESS)
        return "Closeness is 1 over the sum of a feature’s distances to the others in the largest "
               "component; an edge’s length is 1 over its size.";
    if (order == NODES_BY_BETWEENNESS)
        return "Betweenness counts the pairs whose shortest path runs through a feature; an edge’s "
               "length is 1 over its size.";
    return NULL;
}

/* Larger first, and undefined last. */
static int falling(double a, double b)
{
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b) - (a > b);
}

static double strength_in_groups(const Node *node, const Cohort *cohort)
{
    double sum = 0;
    for (size_t g = 0; g < design_of(cohort).parts; g++)
        sum += node->groups[g].strength;
    return sum;
}

/* Ties in component go by degree, and ties in degree by strength. */
static int compare_nodes(gconstpointer first, gconstpointer second, gpointer context)
{
    const Node *a = first;
    const Node *b = second;
    const Listing *listing = context;
    const NodeOrder by = listing->view.sort_nodes;
    if (by == NODES_BY_NAME)
        return g_ascii_strcasecmp(cohort_feature_name(listing->analysis->cohort, a->feature),
                                  cohort_feature_name(listing->analysis->cohort, b->feature));
    if (rewired_sorts(listing)) {
        const int by_p = falling(-a->rewired.p, -b->rewired.p);
        return by_p ? by_p : falling(a->rewired.size, b->rewired.size);
    }
    if (nodes_are_sorted_by(listing, NODES_BY_GROUPS))
        return falling(strength_in_groups(a, listing->analysis->cohort),
                       strength_in_groups(b, listing->analysis->cohort));
    if (node_order_means(by))
        return falling(centrality_of_kind(&a->centrality, (CentralityKind)by),
                       centrality_of_kind(&b->centrality, (CentralityKind)by));
    int order = by == NODES_BY_COMPONENT
                    ? falling(a->centrality.component_size, b->centrality.component_size)
                    : 0;
    if (!order && by == NODES_BY_COMPONENT)
        order = falling(b->centrality.component, a->centrality.component);
    if (!order && by != NODES_BY_STRENGTH)
        order = falling(a->centrality.degree, b->centrality.degree);
    return order ? order : falling(a->centrality.strength, b->centrality.strength);
}

static void list_nodes(Degrees *degrees, size_t features, const bool *matches)
{
    degrees->listed = NEW(Node, features);
    double numbered = 0;
    size_t linked = 0;
    for (size_t f = 0; f < features; f++) {
        const Node *node = &degrees->all[f];
        degrees->alone += node->centrality.degree == 0;
        degrees->components +=
            node->centrality.component > numbered && node->centrality.component_size > 1;
        linked += centrality_is_linked(&node->centrality);
        numbered = fmax(numbered, node->centrality.component);
        if (!matches || matches[f])
            degrees->listed[degrees->count++] = *node;
    }
    degrees->why_no_paths =
        centrality_why_no_paths(degrees->inquiry.query.listing->analysis, linked);
}

static void degrees_clear(Answer *inquiry)
{
    g_free(((Degrees *)inquiry)->all);
    g_free(((Degrees *)inquiry)->listed);
    g_free(((Degrees *)inquiry)->why_no_paths);
}

/* The screen gets the other numbers first, and the tests when it asks again. */
static bool add_tests(Degrees *degrees, const Answer *earlier, Progress *progress, Error *err)
{
    const Query *query = &degrees->inquiry.query;
    const Analysis *analysis = query->listing->analysis;
    const bool is_on_screen = query->cells > 0;
    const bool awaits =
        rewired_awaits_test(query->listing, is_on_screen ? WAITS_A_WHILE : WAITS_A_MOMENT);
    degrees->inquiry.unfinished =
        awaits && is_on_screen && !(earlier && earlier->query.listing == query->listing);
    if (awaits && !degrees->inquiry.unfinished && !rewiring_test(analysis, progress, err))
        return false;
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        rewired_take_test(&degrees->all[f].rewired, analysis, f);
    return true;
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const size_t p = cohort_features(analysis->cohort);
    Degrees *degrees = NEW_ANSWER(Degrees, query, degrees_clear);
    g_autoptr(Answer) inquiry = &degrees->inquiry;
    degrees->all = find_nodes(analysis, (const Degrees *)earlier, progress, err);
    g_autofree bool *matches = NULL;
    if (!degrees->all || !listing_filter(analysis, query->listing->view.filter, &matches, err) ||
        !add_tests(degrees, earlier, progress, err))
        return NULL;
    for (size_t f = 0; analysis->stability && f < p; f++)
        degrees->all[f].intervals = analysis->stability->of_feature[f];
    list_nodes(degrees, p, matches);
    g_qsort_with_data(degrees->listed, (int)degrees->count, sizeof(Node), compare_nodes,
                      query->listing);
    return g_steal_pointer(&inquiry);
}

const InquiryKind degrees_inquiry = { .run = run };

const char *degrees_strength_means(const Analysis *analysis)
{
    const Decision *decision = &analysis->verdict->decision;
    if (decision->decides)
        return "the sum of the kept edges’ sizes";
    return isnan(decision->power) ? "the sum of all the edges’ sizes"
                                  : "the sum of the edges’ soft weights";
}
