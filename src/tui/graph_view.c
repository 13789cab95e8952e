/* The graph. session->cursor is 0 while the selected edge has the cursor, and otherwise 1 more than
 * the feature that has it. */
#include "state/selection.h"
#include "topic/network/diagram.h"
#include "tui/edge_line.h"
#include "tui/views.h"

enum { PAGE = 10, FEWEST_NODES = 4, MOST_TEXT_ROWS = 2 };

static const NetworkDiagram *current(const Ui *ui)
{
    return (const NetworkDiagram *)inquirer_answer(ui->session->inquirer);
}

static size_t vertex_selected(const Session *session, const NetworkDiagram *diagram)
{
    return session->cursor ? diagram_find_vertex(diagram, session->cursor - 1) : NOT_FOUND;
}

static void select_link(Session *session, const NetworkDiagram *diagram, size_t index)
{
    const Edge *edge = &diagram_link(diagram, index)->edge;
    selection_choose(session, edge->from, edge->to);
    session->cursor = 0;
}

static size_t moved(size_t from, long by, size_t count)
{
    return from == NOT_FOUND ? 0 : (size_t)CLAMP((long)from + by, 0, (long)count - 1);
}

/* From a feature, the first step goes to its strongest edge. */
static void move(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    const NetworkDiagram *diagram = current(ui);
    if (!diagram || diagram->links->len == 0)
        return;
    const size_t vertex = vertex_selected(session, diagram);
    size_t link = moved(diagram_find_link(diagram, &session->edge), ui_movement(key, PAGE),
                        diagram->links->len);
    for (size_t i = diagram->links->len; vertex != NOT_FOUND && i-- > 0;)
        if (diagram_link(diagram, i)->ends[0] == vertex ||
            diagram_link(diagram, i)->ends[1] == vertex)
            link = i;
    select_link(session, diagram, link);
}

/* From an edge, the first step goes to one of its ends. */
static void act_feature(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const NetworkDiagram *diagram = current(ui);
    if (!diagram || diagram->vertices->len == 0)
        return;
    const bool goes_back = ui_sideways(key) < 0;
    const size_t link = session->cursor ? NOT_FOUND : diagram_find_link(diagram, &session->edge);
    const size_t vertex = link != NOT_FOUND ? diagram_link(diagram, link)->ends[!goes_back]
                                            : moved(vertex_selected(session, diagram),
                                                    goes_back ? -1 : 1, diagram->vertices->len);
    session->cursor = 1 + diagram_vertex(diagram, vertex)->feature;
}

static Point offset_of(const NetworkDiagram *diagram, size_t vertex, const Spot *spot)
{
    const Position position = diagram_vertex(diagram, vertex)->position;
    return spot_offset(spot, (Point){ position.x, position.y });
}

static double distance_to(Point a, Point b)
{
    const Point along = { b.x - a.x, b.y - a.y };
    const double length = along.x * along.x + along.y * along.y;
    const double share = length > 0 ? CLAMP(-(a.x * along.x + a.y * along.y) / length, 0, 1) : 0;
    return hypot(a.x + share * along.x, a.y + share * along.y);
}

/* A feature counts as nearer to the click than it is, or one of its edges would always win. */
static void click(Ui *ui, int x, int y)
{
    static const double head_start = 1.5;
    const NetworkDiagram *diagram = current(ui);
    Spot spot;
    if (!diagram || !plot_pane_locate(ui_pane(ui, &network_kind, false), x, y, &spot))
        return;
    double least = INFINITY;
    for (size_t v = 0; v < diagram->vertices->len; v++) {
        const Point offset = offset_of(diagram, v, &spot);
        if (hypot(offset.x, offset.y) - head_start < least)
            ui->session->cursor = 1 + diagram_vertex(diagram, v)->feature;
        least = fmin(least, hypot(offset.x, offset.y) - head_start);
    }
    size_t best = NOT_FOUND;
    for (size_t i = 0; i < diagram->links->len; i++) {
        const size_t *ends = diagram_link(diagram, i)->ends;
        const double distance =
            distance_to(offset_of(diagram, ends[0], &spot), offset_of(diagram, ends[1], &spot));
        if (!spot.in_pixels && i >= diagram->legible && i < diagram->drawn)
            continue;
        best = distance < least ? i : best;
        least = fmin(least, distance);
    }
    if (best != NOT_FOUND)
        select_link(ui->session, diagram, best);
}

static void act_enter(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Session *session = ui->session;
    const NetworkDiagram *diagram = current(ui);
    const size_t vertex = diagram ? vertex_selected(session, diagram) : NOT_FOUND;
    if (vertex == NOT_FOUND)
        ui_run(ui, "view pair");
    else if (session->cursor - 1 == diagram->subgraph.centre)
        ui_run(ui, "around");
    else
        ui_run_with(ui, cohort_feature_name(session_analysis(session)->cohort, session->cursor - 1),
                    "around");
}

static bool step_back(Ui *ui)
{
    const bool is_around = ui->session->wanted.view.around != NULL;
    if (is_around)
        ui_run(ui, "around");
    return is_around;
}

/* The feature with just that name, or else the first that matches; or NOT_FOUND. */
static size_t find_feature(const Session *session, const Search *search, bool *is_exact)
{
    const Analysis *analysis = session_analysis(session);
    const Cohort *cohort = analysis->cohort;
    const size_t named =
        cohort_feature_of(cohort, names_find(analysis->dataset->names, session->search));
    *is_exact = named != NOT_FOUND;
    for (size_t f = 0; !*is_exact && f < cohort_features(cohort); f++)
        if (search_matches(search, cohort_feature_name(cohort, f), NULL))
            return f;
    return named;
}

/* A feature that is not drawn is shown with its neighbourhood. */
static bool find(Ui *ui, Search *search)
{
    Session *session = ui->session;
    const Cohort *cohort = session_analysis(session)->cohort;
    const NetworkDiagram *diagram = current(ui);
    bool is_exact = false;
    const size_t feature = find_feature(session, search, &is_exact);
    if (feature == NOT_FOUND)
        return false;
    while (diagram && !is_exact &&
           search_next(search, vertex_selected(session, diagram), diagram->vertices->len)) {
        const size_t drawn = diagram_vertex(diagram, search->row)->feature;
        if (search_matches(search, cohort_feature_name(cohort, drawn), NULL)) {
            session->cursor = 1 + drawn;
            return true;
        }
    }
    if (!diagram || diagram_find_vertex(diagram, feature) == NOT_FOUND)
        ui_run_with(ui, cohort_feature_name(cohort, feature), "around");
    session->cursor = 1 + feature;
    return true;
}

static void act_zoom(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    const NetworkDiagram *diagram = current(ui);
    if (!diagram)
        return;
    const size_t now = diagram->subgraph.capacity;
    const size_t p = cohort_features(session_analysis(ui->session)->cohort);
    const size_t next =
        CLAMP(key == 'z' ? MIN(now, 2 * p - 1) / 2 : 2 * now, FEWEST_NODES, MOST_NODES);
    if (key == 'Z' && now >= MIN(p, MOST_NODES))
        session_say(ui->session,
                    "The graph has no room for more; the Matrix view shows every edge.");
    else
        ui_run_with(ui, text_exact((double)next).text, "nodes");
}

static void describe_selection(const Session *session, const NetworkDiagram *diagram, Rect line)
{
    const Analysis *analysis = session_analysis(session);
    const size_t vertex = vertex_selected(session, diagram);
    if (vertex != NOT_FOUND) {
        const Vertex *selected = diagram_vertex(diagram, vertex);
        draw_text(&line, STYLE_BOLD, "› %s",
                  cohort_feature_name(analysis->cohort, selected->feature));
        draw_text(&line, INK_PLAIN, "  %zu edge%s drawn", selected->links,
                  text_plural(selected->links));
        draw_text(&line, INK_FAINT, "  Enter shows %s",
                  selected->feature == diagram->subgraph.centre ? "the whole graph"
                                                                : "its neighbourhood");
    } else if (session->has_edge) {
        edge_line_draw(analysis, &session->edge, &line);
        if (diagram_find_link(diagram, &session->edge) == NOT_FOUND)
            draw_text(&line, INK_FAINT, "  not drawn");
    }
}

static const char *advice_for(const NetworkDiagram *diagram)
{
    if (diagram->wanted == 0)
        return " t chooses another threshold: top:20 draws the largest, with no control of errors.";
    return diagram_could_grow(diagram) ? " Z draws more." : "";
}

static void draw(Ui *ui, Rect *room)
{
    Rect area = rect_take_top(room, room->height);
    const NetworkDiagram *diagram = (const NetworkDiagram *)ui_answer(ui, area);
    if (!diagram)
        return;
    g_autofree char *drawn = diagram_describe(diagram);
    g_autofree char *text = g_strconcat(drawn, advice_for(diagram), NULL);
    /* The text has a fixed height, or the picture would shift as it changed. */
    const bool needs_two = diagram->subgraph.centre != NOT_FOUND || diagram->subgraph.filter ||
                           diagram->vertices->len == 0;
    Rect lines = rect_take_bottom(&area, needs_two ? MOST_TEXT_ROWS : 1);
    describe_selection(ui->session, diagram, rect_take_bottom(&area, 1));
    const FigureInput input = session_figure_input(ui->session);
    if (diagram->vertices->len > 0)
        ui_plot(ui, &network_kind, false, area, &input);
    draw_paragraph(diagram->vertices->len > 0 ? &lines : &area, INK_PLAIN, text);
}

static const Key own_keys[] = {
    { { SIDEWAYS_KEYS },
      "←→",
      "select a feature; ↑↓ select an edge, strongest first",
      act_feature,
      NULL,
      "feature",
      .urgency = 7,
      .section = "In the Graph view" },
    { { KEY_RETURN },
      "Enter",
      "open the pair, or the feature's neighbourhood",
      act_enter,
      NULL,
      "open",
      .urgency = 8 },
    { { 'z', 'Z' }, "z/Z", "draw fewer features, or more", act_zoom, NULL, "zoom", .urgency = 7 },
    { { 'H' },
      "H",
      "colour the features by an annotation, or with none by module",
      act_pick,
      "colour",
      "colour",
      .urgency = 5 },
    { .keys = { 0 } },
};

const ViewKind graph_view = { draw,
                              move,
                              "network.png",
                              own_keys,
                              .urgencies = { { '/', 7 } },
                              .click = click,
                              .step_back = step_back,
                              .finds = "a feature",
                              .find = find };
