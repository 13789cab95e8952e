#include "topic/network/diagram.h"

#include "analysis/score.h"

/* A diagram in the making. */
typedef struct {
    Diagram *diagram;
    const Analysis *analysis;
    size_t *vertex_of; /* each feature's, from 1 */
    Tile *tile;
    const bool *touching; /* the features that the filter matches; NULL for all */
} Draft;

static size_t vertex_for(const Draft *draft, size_t feature)
{
    if (!draft->vertex_of[feature])
        draft->vertex_of[feature] =
            g_array_append_vals(draft->diagram->vertices, &(Vertex){ feature, { NAN, NAN }, 0 }, 1)
                ->len;
    return draft->vertex_of[feature] - 1;
}

static bool has_room(const Draft *draft, size_t a, size_t b)
{
    const Diagram *diagram = draft->diagram;
    return diagram->vertices->len + !draft->vertex_of[a] + !draft->vertex_of[b] <=
           diagram->skeleton.seats->len;
}

static void add_link(const Draft *draft, const Edge *edge)
{
    const size_t first = vertex_for(draft, edge->from);
    const Link link = { *edge,
                        { first, vertex_for(draft, edge->to) },
                        edge_status_of(draft->analysis, edge) };
    g_array_append_val(draft->diagram->links, link);
    for (size_t end = 0; end < 2; end++)
        g_array_index(draft->diagram->vertices, Vertex, link.ends[end]).links +=
            link.status != STATUS_MISSED;
}

static bool is_star(const Diagram *diagram)
{
    return diagram->extent.centre != NOT_FOUND;
}

/* They stop at the first that does not fit, so that what is drawn is "the strongest". */
static void add_main_links(const Draft *draft)
{
    Diagram *diagram = draft->diagram;
    const Decision *decision = &draft->analysis->verdict->decision;
    const size_t most = decision->decides ? EDGES_TO_A_NODE * diagram->extent.capacity
                                          : 2 * (size_t)diagram->skeleton.seats->len;
    for (size_t i = 0; i < diagram->ranked.count; i++) {
        const Edge *edge = &diagram->ranked.edges[i];
        if (decision->decides ? !cut_keeps(&decision->cut, edge) : edge->estimate == 0)
            continue;
        if (diagram->wanted++ == diagram->drawn && diagram->drawn < most &&
            has_room(draft, edge->from, edge->to)) {
            add_link(draft, edge);
            diagram->drawn++;
        }
    }
    if (!is_star(diagram) && !diagram->extent.filter)
        diagram->wanted =
            decision->decides ? decision->kept : analysis_family_size(draft->analysis);
}

static int compare_strengths(gconstpointer a, gconstpointer b, gpointer diagram)
{
    const Ranking ranking = ((const Diagram *)diagram)->extent.ranking;
    const double x = edge_strength(a, ranking);
    const double y = edge_strength(b, ranking);
    return (x < y) - (x > y);
}

static void add_links_among_neighbours(const Draft *draft)
{
    Diagram *diagram = draft->diagram;
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (size_t i = 1; i < diagram->vertices->len; i++)
        for (size_t j = 1; j < i; j++) {
            const Edge edge =
                edge_status_edge(draft->analysis, draft->tile, diagram_vertex(diagram, i)->feature,
                                 diagram_vertex(diagram, j)->feature);
            if (edge_status_keeps(draft->analysis, &edge))
                g_array_append_val(kept, edge);
        }
    g_array_sort_with_data(kept, compare_strengths, diagram);
    diagram->among_wanted = kept->len;
    diagram->among = MIN(kept->len, diagram->drawn);
    for (size_t i = 0; i < diagram->among; i++)
        add_link(draft, &g_array_index(kept, Edge, i));
}

static void add_missed_links(const Draft *draft)
{
    Diagram *diagram = draft->diagram;
    const Score *score = draft->analysis->score;
    const size_t centre = diagram->extent.centre;
    for (size_t i = 0; i < score->known->len; i++) {
        const size_t a = g_array_index(score->known, uint64_t, i) >> 32;
        const size_t b = (uint32_t)g_array_index(score->known, uint64_t, i);
        const bool fits =
            has_room(draft, a, b) && diagram->missed < EDGES_TO_A_NODE * diagram->extent.capacity;
        const bool is_there =
            diagram->skeleton.has_all || (draft->vertex_of[a] && draft->vertex_of[b]);
        if (is_star(diagram) ? a != centre && b != centre : !fits || !is_there)
            continue;
        if (draft->touching && !draft->touching[a] && !draft->touching[b])
            continue;
        const Edge edge = edge_status_edge(draft->analysis, draft->tile, a, b);
        if (edge_status_of(draft->analysis, &edge) != STATUS_MISSED)
            continue;
        diagram->missed_wanted++;
        diagram->missed += fits;
        if (fits)
            add_link(draft, &edge);
    }
    if (!is_star(diagram) && !draft->touching)
        diagram->missed_wanted = score->missed;
}

/* The site of a neighbour that has one; else the top left, or the middle of a circle. */
static Position anchor_of(const Diagram *diagram, size_t vertex)
{
    for (size_t i = 0; i < diagram->links->len; i++) {
        const size_t *ends = diagram_link(diagram, i)->ends;
        const Position other = diagram_vertex(diagram, ends[ends[0] == vertex])->site;
        if ((ends[0] == vertex || ends[1] == vertex) && !isnan(other.x))
            return other;
    }
    return (Position){ 0, 0 };
}

static size_t nearest_free(const GArray *seats, const bool *taken, Position to)
{
    size_t best = 0;
    double least = INFINITY;
    for (size_t s = 0; s < seats->len; s++) {
        const Position site = g_array_index(seats, Seat, s).site;
        const double distance = taken[s] ? INFINITY : hypot(site.x - to.x, site.y - to.y);
        best = distance < least ? s : best;
        least = fmin(least, distance);
    }
    return best;
}

/* A feature with no seat of its own borrows an empty one near a neighbour. */
static void seat_vertices(const Draft *draft)
{
    const Diagram *diagram = draft->diagram;
    const GArray *seats = diagram->skeleton.seats;
    g_autofree bool *taken = NEW(bool, seats->len);
    for (size_t s = 0; s < seats->len; s++) {
        const Seat *seat = &g_array_index(seats, Seat, s);
        taken[s] =
            draft->vertex_of[seat->feature] || (diagram->skeleton.has_all && !is_star(diagram));
        const size_t vertex = taken[s] ? vertex_for(draft, seat->feature) : NOT_FOUND;
        if (taken[s])
            g_array_index(diagram->vertices, Vertex, vertex).site = seat->site;
    }
    for (size_t v = 0; v < diagram->vertices->len; v++) {
        if (!isnan(diagram_vertex(diagram, v)->site.x))
            continue;
        const size_t s = nearest_free(seats, taken, anchor_of(diagram, v));
        taken[s] = true;
        g_array_index(diagram->vertices, Vertex, v).site = g_array_index(seats, Seat, s).site;
    }
}

static void fill(Diagram *diagram, const Analysis *analysis)
{
    g_autofree size_t *vertex_of = NEW(size_t, cohort_features(analysis->cohort));
    g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
    g_autofree bool *touching = NULL;
    listing_filter(analysis, diagram->extent.filter, &touching, NULL);
    const Draft draft = { diagram, analysis, vertex_of, tile, touching };
    if (is_star(diagram))
        vertex_for(&draft, diagram->extent.centre);
    add_main_links(&draft);
    if (is_star(diagram))
        add_links_among_neighbours(&draft);
    if (analysis->score && analysis->score->decides)
        add_missed_links(&draft);
    seat_vertices(&draft);
}

/* Each feature needs its name and a gap, on one row in four. */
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

static bool find_extent(const Query *query, Extent *extent, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const ViewSettings *view = &query->listing->view;
    const char *name = view->around;
    const Decision *decision = &analysis->verdict->decision;
    *extent = (Extent){ name ? cohort_feature_of(analysis->cohort,
                                                 names_find(analysis->dataset->names, name))
                             : NOT_FOUND,
                        capacity_of(analysis, view, query->cells),
                        decision->decides && decision->cut.ranking == BY_SIZE ? BY_SIZE : BY_KEY,
                        name ? NULL : view->filter };
    return !name || extent->centre != NOT_FOUND ||
           fail(err, "--around: '%s' is not a feature of this analysis", name);
}

static void diagram_clear(Inquiry *inquiry)
{
    Diagram *diagram = (Diagram *)inquiry;
    g_free(diagram->ranked.edges);
    g_clear_pointer(&diagram->skeleton.seats, g_array_unref);
    g_array_unref(diagram->vertices);
    g_array_unref(diagram->links);
}

static const Analysis *analysis_of(const Diagram *diagram)
{
    return diagram->inquiry.query.listing->analysis;
}

static bool has_skeleton_of(const Diagram *diagram, const Diagram *earlier)
{
    const Extent *a = &diagram->extent;
    const Extent *b = &earlier->extent;
    return a->centre == b->centre && a->capacity == b->capacity && a->ranking == b->ranking &&
           a->filter == b->filter && skeleton_is_shared(analysis_of(diagram), analysis_of(earlier));
}

/* Finds the ranked edges and the skeleton, or takes them over. */
static bool prepare(Diagram *diagram, const Diagram *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(diagram);
    const bool goes_on = earlier && has_skeleton_of(diagram, earlier);
    if (goes_on && analysis->network == analysis_of(earlier)->network)
        diagram->ranked =
            (EdgeList){ g_memdup2(earlier->ranked.edges, earlier->ranked.count * sizeof(Edge)),
                        earlier->ranked.count };
    else if (!extent_edges(analysis, &diagram->extent, &diagram->ranked, progress, err))
        return false;
    if (!goes_on)
        return skeleton_make(analysis, &diagram->extent, &diagram->ranked, &diagram->skeleton,
                             progress, err);
    diagram->skeleton = earlier->skeleton;
    g_array_ref(diagram->skeleton.seats);
    return true;
}

static Inquiry *run(const Query *query, const Inquiry *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    Diagram *diagram = NEW_INQUIRY(Diagram, query, diagram_clear);
    g_autoptr(Inquiry) inquiry = &diagram->inquiry;
    diagram->vertices = g_array_new(FALSE, FALSE, sizeof(Vertex));
    diagram->links = g_array_new(FALSE, FALSE, sizeof(Link));
    if (!find_extent(query, &diagram->extent, err) ||
        !prepare(diagram, (const Diagram *)earlier, progress, err))
        return NULL;
    fill(diagram, analysis);
    return g_steal_pointer(&inquiry);
}

const InquiryKind diagram_inquiry = { .run = run, .of_cells = true };

Inquiry *diagram_tighten(const Diagram *diagram)
{
    const size_t count = diagram->vertices->len;
    if (count == 0 || 2 * count >= diagram->skeleton.seats->len)
        return NULL;
    g_autofree NodePair *ties = NEW(NodePair, diagram->links->len);
    for (size_t i = 0; i < diagram->links->len; i++)
        ties[i] =
            (NodePair){ diagram_link(diagram, i)->ends[0], diagram_link(diagram, i)->ends[1] };
    g_autofree Position *sites = NEW(Position, count);
    layout_graph(count, ties, diagram->links->len, sites);
    Diagram *tight = NEW_INQUIRY(Diagram, &diagram->inquiry.query, diagram_clear);
    const Inquiry own = tight->inquiry;
    *tight = *diagram;
    tight->inquiry = own;
    tight->ranked = (EdgeList){ 0 };
    tight->links = g_array_ref(diagram->links);
    tight->vertices = g_array_copy(diagram->vertices);
    tight->skeleton.seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    tight->skeleton.is_round = false;
    for (size_t v = 0; v < count; v++) {
        Vertex *vertex = &g_array_index(tight->vertices, Vertex, v);
        vertex->site = sites[v];
        g_array_append_vals(tight->skeleton.seats, &(Seat){ vertex->feature, sites[v] }, 1);
    }
    return &tight->inquiry;
}

size_t diagram_find_vertex(const Diagram *diagram, size_t feature)
{
    for (size_t v = 0; v < diagram->vertices->len; v++)
        if (diagram_vertex(diagram, v)->feature == feature)
            return v;
    return NOT_FOUND;
}

size_t diagram_find_link(const Diagram *diagram, const Edge *edge)
{
    for (size_t i = 0; i < diagram->links->len; i++)
        if (edge_pair(&diagram_link(diagram, i)->edge) == edge_pair(edge))
            return i;
    return NOT_FOUND;
}

bool diagram_could_grow(const Diagram *diagram)
{
    return diagram->drawn < diagram->wanted && !diagram->skeleton.has_all &&
           diagram->extent.capacity < MOST_NODES;
}
