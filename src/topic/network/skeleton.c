#include "topic/network/skeleton.h"

#include "analysis/listing.h"
#include "topic/edge_status.h"

enum { CIRCLE_UP_TO = 10, SCANNED_TO_A_NODE = 30 };

/* Where all features are drawn, this many of the strongest edges for each shape the layout, with
 * any more that it takes to connect them. */
static const double ties_to_a_node = 1.4;

typedef struct {
    GArray *features, *ties;
    size_t *nodes;  /* each feature's, from 1 */
    size_t *groups; /* of the nodes that are connected so far */
} Web;

/* Narrows a selection to the edges of the centre or the filter. The caller frees the flags. */
static bool narrow(const Analysis *analysis, const Extent *extent, Selection *selection,
                   bool **touching, Error *err)
{
    if (!listing_filter(analysis, extent->filter, touching, err))
        return false;
    if (extent->centre != NOT_FOUND) {
        selection->most = cohort_features(analysis->cohort);
        *touching = NEW(bool, selection->most);
        (*touching)[extent->centre] = true;
    }
    selection->touching = *touching;
    return true;
}

/* So few are drawn that it is quicker to test them afterwards. */
static bool find_largest(const Analysis *analysis, Selection selection, EdgeList *out,
                         Progress *progress, Error *err)
{
    selection.estimates_only = true;
    if (!analysis_select(analysis, &selection, out, progress, err))
        return false;
    g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
    for (Edge *edge = out->edges; edge < out->edges + out->count; edge++)
        *edge = edge_status_edge(analysis, tile, edge->from, edge->to);
    return true;
}

static size_t edges_needed(const Analysis *analysis, const Extent *extent, size_t to_a_node)
{
    const Family family = analysis_source(analysis)->family;
    return family.features <= extent->capacity ? family_size(family) : to_a_node * extent->capacity;
}

bool extent_edges(const Analysis *analysis, const Extent *extent, EdgeList *out, Progress *progress,
                  Error *err)
{
    const size_t most =
        MIN(edges_needed(analysis, extent, EDGES_TO_A_NODE), analysis_family_size(analysis));
    Selection selection = { extent->ranking, .most = extent->filter ? EDGES_HELD : MAX(most, 1) };
    g_autofree bool *touching = NULL;
    if (!narrow(analysis, extent, &selection, &touching, err))
        return false;
    if (!touching && extent->ranking == BY_SIZE && test_has_p(analysis->network->test))
        return find_largest(analysis, selection, out, progress, err);
    return analysis_select(analysis, &selection, out, progress, err);
}

bool skeleton_is_shared(const Analysis *a, const Analysis *b)
{
    return a->network == b->network ||
           (a->fit == b->fit && penalty_has_lambda(a->network->penalty) &&
            penalty_has_lambda(b->network->penalty));
}

/* These are the edges that a penalty lets in first. */
static bool find_correlations(const Analysis *analysis, const Extent *extent, EdgeList *out,
                              Progress *progress, Error *err)
{
    const EstimatorOptions recipe = settings_recipe(&analysis->settings);
    g_autoptr(Test) test = test_measure(design_of(analysis->cohort), &pearson_measure, &recipe,
                                        analysis->fit->groups, false, err);
    Selection selection = { BY_SIZE, .most = edges_needed(analysis, extent, SCANNED_TO_A_NODE) };
    g_autofree bool *touching = NULL;
    return test && narrow(analysis, extent, &selection, &touching, err) &&
           strongest_find(&test->source, &selection, NULL, out, progress, err);
}

static size_t node_of(Web *web, size_t feature)
{
    if (!web->nodes[feature]) {
        web->groups[web->features->len] = web->features->len;
        web->nodes[feature] = g_array_append_val(web->features, feature)->len;
    }
    return web->nodes[feature] - 1;
}

/* Ties them if they are not yet connected, or in any case with `always`. */
static void tie_up(Web *web, const Edge *edge, bool always)
{
    const size_t a = node_of(web, edge->from);
    const NodePair tie = { a, node_of(web, edge->to) };
    const size_t lost = web->groups[tie.b];
    const size_t kept = web->groups[tie.a];
    if (always || lost != kept)
        g_array_append_val(web->ties, tie);
    for (size_t node = 0; lost != kept && node < web->features->len; node++)
        web->groups[node] = web->groups[node] == lost ? kept : web->groups[node];
}

static void weave(Web *web, const EdgeList *ranked, size_t capacity, size_t always)
{
    for (size_t i = 0; i < ranked->count; i++) {
        const Edge *edge = &ranked->edges[i];
        if (web->features->len + !web->nodes[edge->from] + !web->nodes[edge->to] > capacity)
            break;
        tie_up(web, edge, i < always);
    }
}

static void seat_all(const Web *web, const Extent *extent, Skeleton *out)
{
    const size_t count = web->features->len;
    g_autofree Position *sites = NEW(Position, count);
    if (extent->centre != NOT_FOUND)
        layout_star(count, sites);
    else if (out->is_round)
        layout_circle(count, sites);
    else
        layout_graph(count, (const NodePair *)(const void *)web->ties->data, web->ties->len, sites);
    out->seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    for (size_t node = 0; node < count; node++)
        g_array_append_vals(out->seats, &(Seat){ indices_at(web->features, node), sites[node] }, 1);
}

bool skeleton_make(const Analysis *analysis, const Extent *extent, const EdgeList *ranked,
                   Skeleton *out, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const bool is_star = extent->centre != NOT_FOUND;
    const bool in_order = p <= extent->capacity && (analysis->settings.demo || p <= CIRCLE_UP_TO);
    EdgeList plain = { 0 };
    if (!in_order && penalty_has_lambda(analysis->network->penalty) &&
        !find_correlations(analysis, extent, &plain, progress, err))
        return false;
    *out = (Skeleton){ .is_round = is_star || in_order, .has_all = p <= extent->capacity };
    g_autoptr(GArray) features = indices_new();
    g_autoptr(GArray) ties = g_array_new(FALSE, FALSE, sizeof(NodePair));
    g_autofree size_t *nodes = NEW(size_t, p);
    g_autofree size_t *groups = NEW(size_t, p);
    Web web = { features, ties, nodes, groups };
    if (is_star)
        node_of(&web, extent->centre);
    const size_t always =
        out->has_all ? (size_t)(ties_to_a_node * (double)p) : EDGES_TO_A_NODE * extent->capacity;
    if (!in_order)
        weave(&web, plain.edges ? &plain : ranked, extent->capacity, always);
    for (size_t f = 0; out->has_all && f < p; f++)
        node_of(&web, f);
    g_free(plain.edges);
    seat_all(&web, extent, out);
    return true;
}
