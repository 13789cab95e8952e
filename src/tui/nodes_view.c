/* The features, with their degree, strength and component. */
#include "draw/script.h"
#include "topic/network/node_table.h"
#include "topic/network/node_wording.h"
#include "tui/cells.h"
#include "tui/edges_view.h"
#include "tui/explanation.h"
#include "tui/list.h"
#include "words/rewiring_wording.h"
#include "words/stability_wording.h"
#include "words/wording.h"

enum { LONGEST_NAME = 22, SHORTEST_NAME = 8, NODE_ORDERS = NODES_BY_NAME + 1 };

static const Degrees *current(const Ui *ui)
{
    return (const Degrees *)inquirer_answer(ui->session->inquirer);
}

static Style heading_style(const Listing *listing, const char *sort)
{
    const bool is_sorted = text_equal(view_setting_text(&listing->view, SET_SORT_NODES), sort);
    return STYLE_BOLD | (is_sorted ? STYLE_UNDERLINE : 0);
}

static void draw_heading(const Listing *listing, const Columns *columns, Rect line, int name_width)
{
    rect_take_left(&line, 2);
    Rect name = rect_take_left(&line, name_width);
    draw_text(&name, heading_style(listing, "name"), "feature");
    for (size_t c = 0; c < columns->count; c++)
        column_draw(&columns->at[c], NULL, heading_style(listing, columns->at[c].shown.heading),
                    &line);
    if (nodes_are_sorted_by(listing, NODES_BY_GROUPS)) {
        if (line.width >= 2 * MOST_GROUPS)
            edges_view_draw_legend(listing->analysis->cohort, line);
        return;
    }
    if (rewired_sorts(listing)) {
        const bool is_tested = rewiring_known(listing->analysis) != NULL;
        draw_text(&line, INK_ORANGE, "%s", is_tested ? "  ▲ kept" : "");
        draw_text(&line, INK_BLUE, "  ● %s", is_tested ? "not" : "rewiring");
        return;
    }
    if (node_order_means(listing->view.sort_nodes)) {
        draw_text(&line, INK_ORANGE, "  ▲ %s", view_setting_text(&listing->view, SET_SORT_NODES));
        return;
    }
    /* Over the plot's two panels. */
    if (listing->analysis->verdict->decision.decides) {
        Rect half = rect_take_left(&line, (line.width + 1) / 2);
        draw_text(&half, INK_BLUE, "  ● degree");
    }
    draw_text(&line, INK_ORANGE, "  ▲ strength");
}

static void draw_node(const Columns *columns, const NodeRow *row, bool is_selected, Rect line,
                      int name_width)
{
    const Style style = is_selected ? STYLE_REVERSE : INK_PLAIN;
    draw_fill(line, style, " ");
    draw_text(&line, style, "%s ", is_selected ? "›" : " ");
    Rect name = rect_take_left(&line, name_width);
    draw_text(&name, style, "%s", row->name);
    for (size_t c = 0; c < columns->count; c++)
        column_draw(&columns->at[c], row, style, &line);
}

static const char *order_in_force(const Listing *listing)
{
    const NodeOrder order = listing->view.sort_nodes;
    if (rewired_sorts(listing) && rewiring_known(listing->analysis))
        return "p of rewiring";
    if (nodes_are_sorted_by(listing, NODES_BY_GROUPS))
        return "mean strength";
    if (order == NODES_BY_DEGREE || !node_order_applies(listing->analysis, order))
        return wording_centrality(node_order_kind(listing->analysis, NODES_BY_DEGREE));
    return view_setting_text(&listing->view, SET_SORT_NODES);
}

static void draw_totals(const Session *session, const Degrees *degrees, Rect area)
{
    const ViewSettings *view = &session->shown->view;
    Rect line = rect_take_top(&area, 1);
    rect_take_left(&line, 2);
    list_draw_position(session, degrees->count, &line);
    draw_text(&line, INK_FAINT, ", by %s", order_in_force(session->shown));
    if (view->filter)
        draw_text(&line, INK_FAINT, ", filter “%s”", view->filter);
    line = rect_take_top(&area, 1);
    if (session_analysis(session)->verdict->decision.decides && !rewired_sorts(session->shown) &&
        !nodes_are_sorted_by(session->shown, NODES_BY_GROUPS))
        draw_text(&line, INK_FAINT, "  %s component%s; %s alone",
                  text_count(degrees->components).text, text_plural(degrees->components),
                  text_count(degrees->alone).text);
}

static int width_of_names(const Cohort *cohort)
{
    int widest = SHORTEST_NAME;
    for (size_t f = 0; f < cohort_features(cohort) && widest < LONGEST_NAME; f++)
        widest = MAX(widest, text_width(cohort_feature_name(cohort, f)));
    return MIN(widest, LONGEST_NAME);
}

static char *names_shown(const Listing *listing)
{
    const NodeOrder order = listing->view.sort_nodes;
    if (rewired_sorts(listing))
        return g_strdup("degree rewiring p p_adjusted kept");
    const char *name = node_column_name(node_order_kind(listing->analysis, order));
    if (listing->analysis->stability && order != NODES_BY_COMPONENT)
        return g_strdup_printf("%s %s_lower %s_upper", name, name, name);
    return g_strdup(node_order_means(order)
                        ? "positive_degree negative_degree expected_influence closeness betweenness"
                        : "degree strength component rewiring p_adjusted");
}

/* Whether the column would be NA in every row. */
static bool is_undefined(const Analysis *analysis, const char *name)
{
    if (text_among(name, "degree positive_degree negative_degree component"))
        return !analysis->verdict->decision.decides;
    return text_among(name, "p p_adjusted kept") && !rewiring_known(analysis);
}

/* To leave room for the plot, only the numbers that go with the order are shown. */
static Columns columns_shown(const Listing *listing)
{
    if (nodes_are_sorted_by(listing, NODES_BY_GROUPS))
        return node_group_columns(listing->analysis, MEDIUM_SCREEN);
    Columns columns = node_columns(listing->analysis, MEDIUM_SCREEN);
    g_autofree char *names = names_shown(listing);
    for (size_t c = 0; c < columns.count; c++)
        if (!text_among(columns.at[c].name, names) ||
            is_undefined(listing->analysis, columns.at[c].name))
            columns.at[c].shown.width = 0;
    return columns;
}

static void draw(Ui *ui, Rect *room)
{
    Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    const Degrees *degrees = (const Degrees *)ui_answer(ui, *room);
    Rect area = rect_take_top(room, degrees ? (int)degrees->count + 1 + AXIS_ROWS : room->height);
    if (!degrees)
        return;
    const int name_width = width_of_names(analysis->cohort);
    g_auto(Columns) columns = columns_shown(session->shown);
    draw_heading(session->shown, &columns, rect_take_top(&area, 1), name_width);
    list_scroll(ui, degrees->count, area.height - AXIS_ROWS);
    Rect table = rect_take_left(&area, 2 + name_width + columns_width(&columns) + 1);
    ui->list_rows = (Rect){ table.x, table.y, table.width + area.width, (int)session->visible };
    for (size_t row = session->first; row < session->first + session->visible; row++) {
        const Node *node = &degrees->listed[row];
        draw_node(&columns,
                  &(NodeRow){ *node, cohort_feature_name(analysis->cohort, node->feature) },
                  row == session->cursor, rect_take_top(&table, 1), name_width);
    }
    draw_totals(session, degrees, table);
    FigureInput input = session_figure_input(session);
    input.cursor = 0;
    ui_plot(ui, &nodes_kind, true, area, &input);
}

static void move(Ui *ui, gunichar key)
{
    if (current(ui))
        list_move(ui, key, current(ui)->count);
}

static bool find(Ui *ui, Search *search)
{
    const Cohort *cohort = session_analysis(ui->session)->cohort;
    const Degrees *degrees = current(ui);
    while (degrees && search_next(search, ui->session->cursor, degrees->count)) {
        const size_t feature = degrees->listed[search->row].feature;
        if (search_matches(search, cohort_feature_name(cohort, feature), NULL)) {
            ui->session->cursor = search->row;
            return true;
        }
    }
    return false;
}

/* The feature at the cursor, or NOT_FOUND. */
static size_t selected(const Ui *ui)
{
    const Degrees *degrees = current(ui);
    const size_t cursor = ui->session->cursor;
    return degrees && cursor < degrees->count ? degrees->listed[cursor].feature : NOT_FOUND;
}

/* Rewiring comes from all of a feature's edges, and few of them may be kept. */
static bool enter_lists_edges(const Ui *ui)
{
    return rewired_sorts(ui->session->shown) ||
           (selected(ui) != NOT_FOUND &&
            current(ui)->listed[ui->session->cursor].centrality.degree == 0);
}

static const char *hint_enter(const Ui *ui)
{
    return enter_lists_edges(ui) ? "its edges" : "neighbourhood";
}

static void act_enter(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const size_t feature = selected(ui);
    if (feature == NOT_FOUND)
        return;
    const char *name = cohort_feature_name(session_analysis(session)->cohort, feature);
    const bool lists = enter_lists_edges(ui);
    ui_run_with(ui, name, lists ? "filter" : "around");
    ui_run(ui, lists ? "view edges" : "view graph");
    session->cursor = lists ? 0 : 1 + feature;
}

static Explanation explain(const Ui *ui, bool in_full)
{
    if (selected(ui) == NOT_FOUND)
        return (Explanation){ 0 };
    const Cohort *cohort = session_analysis(ui->session)->cohort;
    return (Explanation){ g_strdup(cohort_feature_name(cohort, selected(ui))),
                          node_explain(current(ui), &current(ui)->listed[ui->session->cursor],
                                       in_full) };
}

static void act_against(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    if (selected(ui) != NOT_FOUND)
        ui_set_against(ui,
                       cohort_feature_name(session_analysis(ui->session)->cohort, selected(ui)));
}

static void act_sort_nodes(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    const size_t step = key == '>' ? 1 : NODE_ORDERS - 1;
    NodeOrder next = ui->session->wanted.view.sort_nodes;
    do
        next = (NodeOrder)((next + step) % NODE_ORDERS);
    while (!node_order_applies(session_analysis(ui->session), next));
    ui_run_with(ui, sort_nodes_choice(next).name, "sort-nodes");
    ui->session->cursor = 0;
}

static char *rewiring_caption(const Listing *listing)
{
    /* The reason and the way to a test take all the room. */
    if (rewiring_untested(listing->analysis))
        return wording_rewiring(listing->analysis);
    g_autofree char *answer = rewired_awaits_test(listing, WAITS_AS_NEEDED)
                                  ? g_strdup("Its tests are to come.")
                                  : wording_rewiring(listing->analysis);
    return g_strconcat(REWIRING_MEANS " ", answer, NULL);
}

/* NULL if strength says it all. */
static char *centrality_caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    const NodeOrder order = ui->session->shown->view.sort_nodes;
    const CentralityKind kind = node_order_kind(analysis, order);
    if (kind >= CENTRALITY_CLOSENESS && current(ui) && current(ui)->why_no_paths)
        return g_strdup(current(ui)->why_no_paths);
    return analysis->stability ? wording_stability_of(analysis, kind)
                               : g_strdup(node_order_means(order));
}

static char *caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    if (rewired_sorts(ui->session->shown))
        return rewiring_caption(ui->session->shown);
    if (nodes_are_sorted_by(ui->session->shown, NODES_BY_GROUPS))
        return g_strconcat(GROUP_STRENGTH_MEANS " ", wording_group_strength_caution(analysis),
                           NULL);
    g_autofree char *own = centrality_caption(ui);
    g_autofree char *compared = wording_compared_centralities(analysis);
    const char *offer =
        analysis_has_group_edges(analysis) ? " :sort-nodes groups shows each group." : "";
    if (own)
        return g_strconcat(compared, own, offer, NULL);
    g_autofree char *axis = wording_axis(analysis);
    return g_strdup_printf("%c%s. Strength is %s.%s", g_ascii_toupper(axis[0]), axis + 1,
                           degrees_strength_means(analysis), offer);
}

static const Key own_keys[] = {
    { { KEY_RETURN },
      "Enter",
      "draw the feature's neighbourhood, or else list its edges",
      act_enter,
      NULL,
      "neighbourhood",
      .urgency = 8,
      .hint_now = hint_enter,
      .section = "In the Graph view's nodes" },
    { { '<', '>' },
      "</>",
      "sort by a centrality, component, groups, rewiring or name",
      act_sort_nodes,
      NULL,
      "sort",
      .urgency = 7 },
    { { 'x' }, "x", "explain the feature's numbers", act_explain, NULL, "explain", .urgency = 6 },
    { { '@' },
      "@",
      "test it alone against all features",
      act_against,
      NULL,
      "against",
      .urgency = 5 },
    { .keys = { 0 } },
};

const ViewKind nodes_view = { draw,
                              move,
                              "nodes.png",
                              own_keys,
                              .urgencies = { { '/', 6 }, { 'i', 4 } },
                              .click = list_click,
                              .caption = caption,
                              .finds = "a feature",
                              .find = find,
                              .explain = explain };
