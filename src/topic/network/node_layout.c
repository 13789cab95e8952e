#include "topic/network/node_layout.h"

#include "analysis/listing.h"
#include "topic/edge_status.h"

enum { CIRCLE_UP_TO = 10, SCANNED_TO_A_NODE = 30 };

/* The graph that is laid out. */
typedef struct {
    GArray *features, *links;
    size_t *nodes;      /* each feature's node, counted from 1; 0 if it has none */
    size_t *components; /* each node's connected component so far */
} LayoutGraph;

/* Narrows a selection to the edges of the centre or the filter. The caller frees the flags. */
static bool narrow(const Analysis *analysis, const Subgraph *subgraph, Selection *selection,
                   bool **touching, Error *err)
{
    if (!listing_filter(analysis, subgraph->filter, touching, err))
        return false;
    if (subgraph->centre != NOT_FOUND) {
        selection->most = cohort_features(analysis->cohort);
        *touching = NEW(bool, selection->most);
        (*touching)[subgraph->centre] = true;
    }
    selection->touching = *touching;
    return true;
}

/* Ranks by size without testing, and then tests only the few edges that were found. */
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

static size_t edges_needed(const Analysis *analysis, const Subgraph *subgraph, size_t to_a_node)
{
    const Family family = analysis_source(analysis)->family;
    return family.features <= subgraph->capacity ? family_size(family)
                                                 : to_a_node * subgraph->capacity;
}

bool subgraph_edges(const Analysis *analysis, const Subgraph *subgraph, EdgeList *out,
                    Progress *progress, Error *err)
{
    const size_t most =
        MIN(edges_needed(analysis, subgraph, EDGES_TO_A_NODE), analysis_edge_count(analysis));
    Selection selection = { subgraph->ranking,
                            .most = subgraph->filter ? MOST_EDGES_LISTED : MAX(most, 1) };
    Cut large = cut_at(subgraph->ranking, 0);
    large.least_size = analysis->verdict->decision.cut.least_size;
    selection.cut = large.least_size > 0 ? &large : NULL;
    g_autofree bool *touching = NULL;
    if (!narrow(analysis, subgraph, &selection, &touching, err))
        return false;
    if (!touching && subgraph->ranking == BY_SIZE && test_has_p(analysis->network->test))
        return find_largest(analysis, selection, out, progress, err);
    return analysis_select(analysis, &selection, out, progress, err);
}

bool node_layout_is_shared(const Analysis *a, const Analysis *b)
{
    return a->network == b->network ||
           (a->fit == b->fit && penalty_has_lambda(a->network->penalty) &&
            penalty_has_lambda(b->network->penalty));
}

/* The largest plain correlations, which are the edges that a penalty lets in first. */
static bool find_correlations(const Analysis *analysis, const Subgraph *subgraph, EdgeList *out,
                              Progress *progress, Error *err)
{
    const EstimatorOptions recipe = settings_recipe(&analysis->settings);
    g_autoptr(Test) test = test_measure(design_of(analysis->cohort), &pearson_measure, &recipe,
                                        analysis->fit->groups, false, err);
    Selection selection = { BY_SIZE, .most = edges_needed(analysis, subgraph, SCANNED_TO_A_NODE) };
    g_autofree bool *touching = NULL;
    return test && narrow(analysis, subgraph, &selection, &touching, err) &&
           strongest_find(&test->source, &selection, NULL, out, progress, err);
}

static size_t node_of(LayoutGraph *graph, size_t feature)
{
    if (!graph->nodes[feature]) {
        graph->components[graph->features->len] = graph->features->len;
        graph->nodes[feature] = g_array_append_val(graph->features, feature)->len;
    }
    return graph->nodes[feature] - 1;
}

/* Adds the edge if its ends are not yet connected, or in any case with `always`. */
static void add_edge(LayoutGraph *graph, const Edge *edge, bool always)
{
    const size_t a = node_of(graph, edge->from);
    /* The estimate's last digits depend on how the edge was found, and must not move a node. */
    const NodePair link = { a, node_of(graph, edge->to), (float)fabs(edge->estimate) };
    const size_t lost = graph->components[link.b];
    const size_t kept = graph->components[link.a];
    if (always || lost != kept)
        g_array_append_val(graph->links, link);
    for (size_t node = 0; lost != kept && node < graph->features->len; node++)
        graph->components[node] = graph->components[node] == lost ? kept : graph->components[node];
}

static void add_edges(LayoutGraph *graph, const EdgeList *ranked, size_t capacity, size_t always)
{
    for (size_t i = 0; i < ranked->count; i++) {
        const Edge *edge = &ranked->edges[i];
        if (graph->features->len + !graph->nodes[edge->from] + !graph->nodes[edge->to] > capacity)
            break;
        add_edge(graph, edge, i < always);
    }
}

static void place_all(const LayoutGraph *graph, const Subgraph *subgraph, NodeLayout *out)
{
    const size_t count = graph->features->len;
    g_autofree Position *positions = NEW(Position, count);
    if (subgraph->centre != NOT_FOUND)
        layout_star(count, positions);
    else if (out->is_round)
        layout_circle(count, positions);
    else
        layout_graph(count, (const NodePair *)(const void *)graph->links->data, graph->links->len,
                     positions);
    out->slots = g_array_new(FALSE, FALSE, sizeof(NodeSlot));
    for (size_t node = 0; node < count; node++)
        g_array_append_vals(out->slots,
                            &(NodeSlot){ indices_at(graph->features, node), positions[node] }, 1);
}

bool node_layout_make(const Analysis *analysis, const Subgraph *subgraph, const EdgeList *ranked,
                      NodeLayout *out, Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const bool is_star = subgraph->centre != NOT_FOUND;
    const bool in_order = p <= subgraph->capacity && (analysis->settings.demo || p <= CIRCLE_UP_TO);
    EdgeList plain = { 0 };
    if (!in_order && penalty_has_lambda(analysis->network->penalty) &&
        !find_correlations(analysis, subgraph, &plain, progress, err))
        return false;
    *out = (NodeLayout){ .is_round = is_star || in_order, .has_all = p <= subgraph->capacity };
    g_autoptr(GArray) features = indices_new();
    g_autoptr(GArray) links = g_array_new(FALSE, FALSE, sizeof(NodePair));
    g_autofree size_t *nodes = NEW(size_t, p);
    g_autofree size_t *components = NEW(size_t, p);
    LayoutGraph graph = { features, links, nodes, components };
    if (is_star)
        node_of(&graph, subgraph->centre);
    if (!in_order)
        add_edges(&graph, plain.edges ? &plain : ranked, subgraph->capacity,
                  EDGES_TO_A_NODE * MIN(p, subgraph->capacity));
    for (size_t f = 0; out->has_all && f < p; f++)
        node_of(&graph, f);
    g_free(plain.edges);
    place_all(&graph, subgraph, out);
    return true;
}
