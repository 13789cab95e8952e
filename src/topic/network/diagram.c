#include "topic/network/diagram.h"

#include "analysis/module_search.h"
#include "analysis/score.h"
#include "draw/pane.h"
#include "topic/annotation.h"

/* A diagram in the making. */
typedef struct {
    NetworkDiagram *diagram;
    const Analysis *analysis;
    size_t *vertex_of; /* each feature's, from 1 */
    Tile *tile;
    const bool *touching; /* the features that the filter matches; NULL for all */
} DiagramBuilder;

static size_t vertex_for(const DiagramBuilder *builder, size_t feature)
{
    if (!builder->vertex_of[feature])
        builder->vertex_of[feature] =
            g_array_append_vals(builder->diagram->vertices,
                                &(Vertex){ feature, .position = { NAN, NAN } }, 1)
                ->len;
    return builder->vertex_of[feature] - 1;
}

static bool has_room(const DiagramBuilder *builder, size_t a, size_t b)
{
    const NetworkDiagram *diagram = builder->diagram;
    return diagram->vertices->len + !builder->vertex_of[a] + !builder->vertex_of[b] <=
           diagram->layout.slots->len;
}

static void add_link(const DiagramBuilder *builder, const Edge *edge)
{
    const size_t first = vertex_for(builder, edge->from);
    const Link link = { *edge,
                        { first, vertex_for(builder, edge->to) },
                        edge_status_of(builder->analysis, edge) };
    g_array_append_val(builder->diagram->links, link);
    for (size_t end = 0; end < 2; end++)
        g_array_index(builder->diagram->vertices, Vertex, link.ends[end]).links +=
            link.status != STATUS_MISSED;
}

static bool is_star(const NetworkDiagram *diagram)
{
    return diagram->subgraph.centre != NOT_FOUND;
}

/* Stops at the first edge that does not fit, so that those drawn really are the strongest. */
static void add_main_links(const DiagramBuilder *builder)
{
    NetworkDiagram *diagram = builder->diagram;
    const Decision *decision = &builder->analysis->verdict->decision;
    const size_t most = decision->decides ? EDGES_TO_A_NODE * diagram->subgraph.capacity
                                          : 2 * (size_t)diagram->layout.slots->len;
    for (size_t i = 0; i < diagram->ranked.count; i++) {
        const Edge *edge = &diagram->ranked.edges[i];
        if (decision->decides ? !cut_keeps(&decision->cut, edge) : edge->estimate == 0)
            continue;
        if (diagram->wanted++ == diagram->drawn && diagram->drawn < most &&
            has_room(builder, edge->from, edge->to)) {
            add_link(builder, edge);
            diagram->drawn++;
        }
    }
    if (!is_star(diagram) && !diagram->subgraph.filter)
        diagram->wanted =
            decision->decides ? decision->kept : analysis_edge_count(builder->analysis);
}

static int compare_strengths(gconstpointer a, gconstpointer b, gpointer diagram)
{
    const Ranking ranking = ((const NetworkDiagram *)diagram)->subgraph.ranking;
    const double x = edge_strength(a, ranking);
    const double y = edge_strength(b, ranking);
    return (x < y) - (x > y);
}

static void add_links_among_neighbours(const DiagramBuilder *builder)
{
    NetworkDiagram *diagram = builder->diagram;
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (size_t i = 1; i < diagram->vertices->len; i++)
        for (size_t j = 1; j < i; j++) {
            const Edge edge = edge_status_edge(builder->analysis, builder->tile,
                                               diagram_vertex(diagram, i)->feature,
                                               diagram_vertex(diagram, j)->feature);
            if (edge_status_keeps(builder->analysis, &edge))
                g_array_append_val(kept, edge);
        }
    g_array_sort_with_data(kept, compare_strengths, diagram);
    diagram->among_wanted = kept->len;
    diagram->among = MIN(kept->len, diagram->drawn);
    for (size_t i = 0; i < diagram->among; i++)
        add_link(builder, &g_array_index(kept, Edge, i));
}

static void add_missed_links(const DiagramBuilder *builder)
{
    NetworkDiagram *diagram = builder->diagram;
    const Score *score = builder->analysis->score;
    const size_t centre = diagram->subgraph.centre;
    for (size_t i = 0; i < score->known->len; i++) {
        const size_t a = g_array_index(score->known, uint64_t, i) >> 32;
        const size_t b = (uint32_t)g_array_index(score->known, uint64_t, i);
        const bool fits = has_room(builder, a, b) &&
                          diagram->missed < EDGES_TO_A_NODE * diagram->subgraph.capacity;
        const bool is_there =
            diagram->layout.has_all || (builder->vertex_of[a] && builder->vertex_of[b]);
        if (is_star(diagram) ? a != centre && b != centre : !fits || !is_there)
            continue;
        if (builder->touching && !builder->touching[a] && !builder->touching[b])
            continue;
        const Edge edge = edge_status_edge(builder->analysis, builder->tile, a, b);
        if (edge_status_of(builder->analysis, &edge) != STATUS_MISSED)
            continue;
        diagram->missed_wanted++;
        diagram->missed += fits;
        if (fits)
            add_link(builder, &edge);
    }
    if (!is_star(diagram) && !builder->touching)
        diagram->missed_wanted = score->missed;
}

/* The position of a neighbour that has one; else the top left, or the middle of a circle. */
static Position anchor_of(const NetworkDiagram *diagram, size_t vertex)
{
    for (size_t i = 0; i < diagram->links->len; i++) {
        const size_t *ends = diagram_link(diagram, i)->ends;
        const Position other = diagram_vertex(diagram, ends[ends[0] == vertex])->position;
        if ((ends[0] == vertex || ends[1] == vertex) && !isnan(other.x))
            return other;
    }
    return (Position){ 0, 0 };
}

static size_t nearest_free(const GArray *slots, const bool *taken, Position to)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t s = 0; s < slots->len; s++) {
        const Position position = g_array_index(slots, NodeSlot, s).position;
        const double distance = taken[s] ? INFINITY : hypot(position.x - to.x, position.y - to.y);
        best = distance < least ? s : best;
        least = fmin(least, distance);
    }
    return best;
}

/* A feature with no slot of its own borrows an empty one near a neighbour. */
static void place_vertices(const DiagramBuilder *builder)
{
    const NetworkDiagram *diagram = builder->diagram;
    const GArray *slots = diagram->layout.slots;
    g_autofree bool *taken = NEW(bool, slots->len);
    for (size_t s = 0; s < slots->len; s++) {
        const NodeSlot *slot = &g_array_index(slots, NodeSlot, s);
        taken[s] =
            builder->vertex_of[slot->feature] || (diagram->layout.has_all && !is_star(diagram));
        const size_t vertex = taken[s] ? vertex_for(builder, slot->feature) : NOT_FOUND;
        if (taken[s])
            g_array_index(diagram->vertices, Vertex, vertex).position = slot->position;
    }
    for (size_t v = 0; v < diagram->vertices->len; v++) {
        if (!isnan(diagram_vertex(diagram, v)->position.x))
            continue;
        const size_t s = nearest_free(slots, taken, anchor_of(diagram, v));
        taken[s] = true;
        g_array_index(diagram->vertices, Vertex, v).position =
            g_array_index(slots, NodeSlot, s).position;
    }
}

/* A star's edges do not cross, so all can be read. */
size_t diagram_count_legible(const NetworkDiagram *diagram, size_t cells)
{
    if (cells == 0 || is_star(diagram))
        return diagram->drawn;
    Range x = { NAN, NAN };
    Range y = { NAN, NAN };
    for (size_t s = 0; s < diagram->layout.slots->len; s++) {
        range_include(&x, g_array_index(diagram->layout.slots, NodeSlot, s).position.x);
        range_include(&y, g_array_index(diagram->layout.slots, NodeSlot, s).position.y);
    }
    InkBudget budget = ink_budget(cells);
    for (size_t i = 0; i < diagram->drawn; i++) {
        const Position a = diagram_vertex(diagram, diagram_link(diagram, i)->ends[0])->position;
        const Position b = diagram_vertex(diagram, diagram_link(diagram, i)->ends[1])->position;
        if (!ink_budget_take(&budget, hypot((a.x - b.x) / fmax(x.most - x.least, 1),
                                            (a.y - b.y) / fmax(y.most - y.least, 1))))
            return i;
    }
    return diagram->drawn;
}

static void fill(NetworkDiagram *diagram, const Analysis *analysis)
{
    g_autofree size_t *vertex_of = NEW(size_t, cohort_features(analysis->cohort));
    g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
    g_autofree bool *touching = NULL;
    listing_filter(analysis, diagram->subgraph.filter, &touching, NULL);
    const DiagramBuilder builder = { diagram, analysis, vertex_of, tile, touching };
    if (is_star(diagram))
        vertex_for(&builder, diagram->subgraph.centre);
    add_main_links(&builder);
    if (is_star(diagram))
        add_links_among_neighbours(&builder);
    if (analysis->score && analysis->score->decides)
        add_missed_links(&builder);
    place_vertices(&builder);
    diagram->legible = diagram_count_legible(diagram, diagram->inquiry.query.cells);
}

/* How many names fit a screen of so many cells, if each needs a gap and one row in four is used. */
static size_t most_named(const Cohort *cohort, size_t cells)
{
    enum { SAMPLED = 200, GAP = 6, ROWS = 4, FEWEST = 12, MOST = 120 };
    const size_t count = MIN(cohort_features(cohort), SAMPLED);
    size_t widths = 0;
    for (size_t f = 0; f < count; f++)
        widths += (size_t)text_width(cohort_feature_name(cohort, f)) + GAP;
    return CLAMP(cells * count / MAX(ROWS * widths, 1), FEWEST, MOST);
}

static size_t capacity_of(const Analysis *analysis, const ViewSettings *view, size_t cells)
{
    const AnalysisSettings *settings = &analysis->settings;
    const size_t features = cohort_features(analysis->cohort);
    if (view->nodes)
        return view->nodes;
    if (view->around)
        return USUAL_NEIGHBOURHOOD;
    if (cells && !settings->demo)
        return most_named(analysis->cohort, cells);
    return features <= (settings->demo ? MOST_NODES : ALL_NODES_UP_TO) ? MAX(features, USUAL_NODES)
                                                                       : USUAL_NODES;
}

static bool find_subgraph(const Query *query, Subgraph *subgraph, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const ViewSettings *view = &query->listing->view;
    const char *name = view->around;
    const Decision *decision = &analysis->verdict->decision;
    *subgraph =
        (Subgraph){ name ? cohort_feature_of(analysis->cohort,
                                             names_find(analysis->dataset->names, name))
                         : NOT_FOUND,
                    capacity_of(analysis, view, query->cells),
                    decision->decides && decision->cut.ranking == BY_SIZE ? BY_SIZE : BY_KEY,
                    name ? NULL : view->filter };
    return !name || subgraph->centre != NOT_FOUND ||
           fail(err, "--around: '%s' is not a feature of this analysis", name);
}

static void diagram_clear(Answer *inquiry)
{
    NetworkDiagram *diagram = (NetworkDiagram *)inquiry;
    g_free(diagram->ranked.edges);
    g_clear_pointer(&diagram->layout.slots, g_array_unref);
    g_clear_pointer(&diagram->modules, g_array_unref);
    g_array_unref(diagram->vertices);
    g_array_unref(diagram->links);
}

static const Analysis *analysis_of(const NetworkDiagram *diagram)
{
    return diagram->inquiry.query.listing->analysis;
}

static bool has_layout_of(const NetworkDiagram *diagram, const NetworkDiagram *earlier)
{
    const Subgraph *a = &diagram->subgraph;
    const Subgraph *b = &earlier->subgraph;
    return a->centre == b->centre && a->capacity == b->capacity && a->ranking == b->ranking &&
           a->filter == b->filter &&
           node_layout_is_shared(analysis_of(diagram), analysis_of(earlier));
}

/* Finds the ranked edges and the layout, or reuses the earlier ones. */
static bool prepare(NetworkDiagram *diagram, const NetworkDiagram *earlier, Progress *progress,
                    Error *err)
{
    const Analysis *analysis = analysis_of(diagram);
    const bool goes_on = earlier && has_layout_of(diagram, earlier);
    if (goes_on && analysis->network == analysis_of(earlier)->network)
        diagram->ranked =
            (EdgeList){ g_memdup2(earlier->ranked.edges, earlier->ranked.count * sizeof(Edge)),
                        earlier->ranked.count };
    else if (!subgraph_edges(analysis, &diagram->subgraph, &diagram->ranked, progress, err))
        return false;
    if (!goes_on)
        return node_layout_make(analysis, &diagram->subgraph, &diagram->ranked, &diagram->layout,
                                progress, err);
    diagram->layout = earlier->layout;
    g_array_ref(diagram->layout.slots);
    return true;
}

static bool find_modules(NetworkDiagram *diagram, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(diagram);
    g_autoptr(Modules) modules = analysis->modules ? g_atomic_rc_box_acquire(analysis->modules)
                                                   : module_search(analysis, progress, err);
    if (!modules)
        return false;
    diagram->modules = indices_new();
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++) {
        const size_t module = modules_of_feature(modules, analysis->cohort, f);
        g_array_append_val(diagram->modules, module);
    }
    return true;
}

/* A column of the samples is for scatterplots, and leaves the nodes to their modules. */
static bool check_colour(const Dataset *dataset, const char *colour, Error *err)
{
    g_autoptr(Names) titles = annotation_titles(dataset);
    size_t unused = 0;
    const bool ok = !colour || names_find(dataset->names, colour) != NOT_FOUND ||
                    names_require(titles, colour, "annotation", &unused, err);
    if (!ok)
        error_prefix(err, "--colour");
    return ok;
}

/* A direct difference has no modules, and a ring's features, which keep their order, show none. */
static bool add_modules(NetworkDiagram *diagram, const NetworkDiagram *earlier, Progress *progress,
                        Error *err)
{
    const Analysis *analysis = analysis_of(diagram);
    const char *colour = diagram->inquiry.query.listing->view.colour;
    if (annotation_exists(analysis->dataset, colour))
        return true;
    if (!check_colour(analysis->dataset, colour, err))
        return false;
    if (settings_direct_difference(&analysis->settings) ||
        (diagram->layout.is_round && !is_star(diagram)) || analysis->uncollapsed)
        return true;
    const bool is_same = earlier && analysis_of(earlier)->network == analysis->network &&
                         analysis_of(earlier)->settings.threshold.is_signed ==
                             analysis->settings.threshold.is_signed;
    if (analysis->modules || (is_same && earlier->inquiry.unfinished))
        return find_modules(diagram, progress, err);
    if (earlier && earlier->modules && analysis_of(earlier)->fit == analysis->fit)
        diagram->modules = g_array_ref(earlier->modules);
    diagram->inquiry.unfinished = !is_same || !diagram->modules;
    return true;
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    NetworkDiagram *diagram = NEW_ANSWER(NetworkDiagram, query, diagram_clear);
    g_autoptr(Answer) inquiry = &diagram->inquiry;
    diagram->vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    diagram->links = g_array_new(FALSE, FALSE, sizeof(Link));
    if (!find_subgraph(query, &diagram->subgraph, err) ||
        !prepare(diagram, (const NetworkDiagram *)earlier, progress, err))
        return NULL;
    fill(diagram, analysis);
    if (!add_modules(diagram, (const NetworkDiagram *)earlier, progress, err))
        return NULL;
    return g_steal_pointer(&inquiry);
}

const InquiryKind diagram_inquiry = { .run = run, .of_cells = true };

Answer *diagram_tighten(const NetworkDiagram *diagram)
{
    const size_t count = diagram->vertices->len;
    if (count == 0 || 2 * count >= diagram->layout.slots->len)
        return NULL;
    g_autofree NodePair *links = NEW(NodePair, diagram->links->len);
    for (size_t i = 0; i < diagram->links->len; i++)
        links[i] = (NodePair){ diagram_link(diagram, i)->ends[0], diagram_link(diagram, i)->ends[1],
                               fabs(diagram_link(diagram, i)->edge.estimate) };
    g_autofree Position *positions = NEW(Position, count);
    layout_graph(count, links, diagram->links->len, positions);
    NetworkDiagram *tight = NEW_ANSWER(NetworkDiagram, &diagram->inquiry.query, diagram_clear);
    const Answer own = tight->inquiry;
    *tight = *diagram;
    tight->inquiry = own;
    tight->ranked = (EdgeList){ 0 };
    tight->links = g_array_ref(diagram->links);
    tight->modules = diagram->modules ? g_array_ref(diagram->modules) : NULL;
    tight->vertices = g_array_copy(diagram->vertices);
    tight->layout.slots = g_array_new(FALSE, FALSE, sizeof(NodeSlot));
    tight->layout.is_round = false;
    for (size_t v = 0; v < count; v++) {
        Vertex *vertex = &g_array_index(tight->vertices, Vertex, v);
        vertex->position = positions[v];
        g_array_append_vals(tight->layout.slots, &(NodeSlot){ vertex->feature, positions[v] }, 1);
    }
    return &tight->inquiry;
}

size_t diagram_find_vertex(const NetworkDiagram *diagram, size_t feature)
{
    for (size_t v = 0; v < diagram->vertices->len; v++)
        if (diagram_vertex(diagram, v)->feature == feature)
            return v;
    return NOT_FOUND;
}

size_t diagram_find_link(const NetworkDiagram *diagram, const Edge *edge)
{
    for (size_t i = 0; i < diagram->links->len; i++)
        if (edge_pair(&diagram_link(diagram, i)->edge) == edge_pair(edge))
            return i;
    return NOT_FOUND;
}

bool diagram_could_grow(const NetworkDiagram *diagram)
{
    return diagram->drawn < diagram->wanted && !diagram->layout.has_all &&
           diagram->subgraph.capacity < MOST_NODES;
}
