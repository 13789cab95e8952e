#include "topic/network/degrees.h"

#include "edge/nodes.h"

static gsl_matrix *sum_edges(const Analysis *analysis, size_t *components, Progress *progress,
                             Error *err)
{
    const Decision *decision = &analysis->verdict->decision;
    const Threshold *threshold = &analysis->verdict->threshold;
    const bool soft = threshold->rule->takes == TAKES_POWER;
    if (soft && isnan(decision->power)) {
        fail(err,
             "with no power chosen there are no strengths; give one, as in --threshold soft:6");
        return NULL;
    }
    const EdgeList *list = analysis_edges_at_hand(analysis, decision);
    if (list)
        return nodes_sum_listed(cohort_features(analysis->cohort), list->edges, list->count,
                                &decision->cut, components, err);
    const double powers[] = { 0, soft ? decision->power : 1 };
    const NodeWeights weighing = { decision->decides ? &decision->cut : NULL,
                                   soft && threshold->is_signed, powers, G_N_ELEMENTS(powers) };
    return nodes_sum(analysis_source(analysis), &weighing, components, progress, err);
}

Node *degrees_find(const Analysis *analysis, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    g_autofree size_t *firsts = analysis->verdict->decision.decides ? NEW(size_t, p) : NULL;
    g_autoptr(gsl_matrix) sums = sum_edges(analysis, firsts, progress, err);
    const bool compares = rewiring_applies(analysis);
    g_autofree double *changes = sums && compares ? rewiring_sizes(analysis, progress, err) : NULL;
    if (!sums || (compares && !changes))
        return NULL;
    g_autofree double *sizes = NEW(double, p);
    for (size_t f = 0; firsts && f < p; f++)
        sizes[firsts[f]]++;
    Node *nodes = NEW(Node, p);
    for (size_t f = 0, next = 1; f < p; f++) {
        const double edges = gsl_matrix_get(sums, 0, f);
        const double strength = gsl_matrix_get(sums, 1, f);
        if (firsts && fit_varies(analysis->fit, f))
            nodes[f] = (Node){ f, edges, strength,
                               firsts[f] == f ? (double)next++ : nodes[firsts[f]].component,
                               .component_size = sizes[firsts[f]] };
        else
            nodes[f] = (Node){ f, NAN, edges > 0 ? strength : NAN, NAN, .component_size = NAN };
        nodes[f].rewired = (Rewired){ changes ? changes[f] : NAN, NAN, NAN, NAN };
    }
    return nodes;
}

/* Larger first, and undefined last. */
static int falling(double a, double b)
{
    return isnan(a) || isnan(b) ? !!isnan(a) - !!isnan(b) : (a < b) - (a > b);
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
    int order = by == NODES_BY_COMPONENT ? falling(a->component_size, b->component_size) : 0;
    if (!order && by == NODES_BY_COMPONENT)
        order = falling(b->component, a->component);
    if (!order && by != NODES_BY_STRENGTH)
        order = falling(a->degree, b->degree);
    return order ? order : falling(a->strength, b->strength);
}

static void list_nodes(Degrees *degrees, size_t features, const bool *matches)
{
    degrees->listed = NEW(Node, features);
    double numbered = 0;
    for (size_t f = 0; f < features; f++) {
        const Node *node = &degrees->all[f];
        degrees->alone += node->degree == 0;
        degrees->components += node->component > numbered && node->component_size > 1;
        numbered = fmax(numbered, node->component);
        if (!matches || matches[f])
            degrees->listed[degrees->count++] = *node;
    }
}

static void degrees_clear(Answer *inquiry)
{
    g_free(((Degrees *)inquiry)->all);
    g_free(((Degrees *)inquiry)->listed);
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
    degrees->all = earlier && earlier->query.listing->analysis->verdict == analysis->verdict
                       ? g_memdup2(((const Degrees *)earlier)->all, p * sizeof(Node))
                       : degrees_find(analysis, progress, err);
    g_autofree bool *matches = NULL;
    if (!degrees->all || !listing_filter(analysis, query->listing->view.filter, &matches, err) ||
        !add_tests(degrees, earlier, progress, err))
        return NULL;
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
