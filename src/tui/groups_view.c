/* The Edges view under --forest groups: each group's edge and their difference, beside one forest
 * plot. */
#include "draw/script.h"
#include "topic/edges/group_edges.h"
#include "tui/edges_view.h"
#include "words/wording.h"

enum { MARKER_WIDTH = 3, WIDEST_GROUP = 12, NUMBER_WIDTH = 9, FLAG_WIDTH = 2, NOTE_ROWS = 3 };

typedef struct {
    int name, group;
} Widths;

/* One for each part of the design, and one for their contrast. */
static int rows_of_edge(const Session *session)
{
    return (int)design_of(session_analysis(session)->cohort).parts + 1;
}

static Widths measure_names(const Session *session, size_t count, int room)
{
    const Analysis *analysis = session_analysis(session);
    Widths widths = { 4, text_width("difference") };
    int stacked = widths.name;
    for (size_t e = 0; e < count; e++) {
        const Edge *edge = &session->shown->list.edges[session->first_row + e];
        const int from = text_width(cohort_feature_name(analysis->cohort, edge->from)) + 1;
        const int to = text_width(cohort_feature_name(analysis->cohort, edge->to));
        widths.name = MAX(widths.name, from + to);
        stacked = MAX(stacked, MAX(from, to));
    }
    if (widths.name > room / 6)
        widths.name = MIN(stacked, room / 4);
    for (size_t g = 0; g < design_of(analysis->cohort).parts; g++) {
        g_autofree char *name = wording_group(analysis->cohort, g);
        widths.group = MAX(widths.group, text_width(name));
    }
    return (Widths){ widths.name + 1, MIN(widths.group, WIDEST_GROUP) };
}

static void draw_cells(Rect *line, Widths widths, Style style, const char *group,
                       const char *estimate, const char *p)
{
    Rect cell = rect_take_left(line, widths.group);
    draw_text(&cell, style, "%s", group);
    draw_cell(line, NUMBER_WIDTH, style, estimate);
    draw_cell(line, NUMBER_WIDTH, style, p);
}

static void draw_report(Rect *line, Widths widths, Style style, const char *group,
                        const EdgeReport *report)
{
    draw_cells(line, widths, style, group, report_number(report, report->edge.estimate, true).text,
               text_probability(report->uncertainty.p).text);
}

static void draw_heading(const Analysis *analysis, Widths widths, Rect line)
{
    rect_take_left(&line, MARKER_WIDTH);
    Rect name = rect_take_left(&line, widths.name);
    draw_text(&name, STYLE_BOLD, "edge");
    draw_cells(&line, widths, STYLE_BOLD, "group", "estimate", "plain p");
    const bool fisher = analysis->settings.measure->scale == SCALE_FISHER;
    g_autofree char *level = g_strdup_printf("%.10g%% intervals%s", 100 * analysis->settings.level,
                                             fisher ? " on Fisher’s z" : "");
    if (test_has_part_intervals(analysis->network->test) && text_width(level) < line.width)
        draw_text_right(&line, INK_FAINT, level);
}

/* A name that is too long for one row goes on two. */
static void draw_name(const Cohort *cohort, const Edge *edge, Style style, Rect area)
{
    const char *to = cohort_feature_name(cohort, edge->to);
    rect_take_right(&area, 1);
    Rect line = rect_take_top(&area, 1);
    draw_text(&line, style, "%s–", cohort_feature_name(cohort, edge->from));
    if (text_width(to) > line.width)
        line = rect_take_top(&area, 1);
    draw_text(&line, style, "%s", to);
}

static void draw_edge(const Analysis *analysis, const GroupEdges *edges, Widths widths,
                      bool selected, Rect area)
{
    Rect marker = rect_take_left(&area, MARKER_WIDTH);
    draw_text(&marker, STYLE_BOLD, selected ? "›" : " ");
    draw_text(&marker, INK_ORANGE, edges->contrast.kept > 0 ? "▲" : " ");
    draw_name(analysis->cohort, &edges->contrast.edge, selected ? STYLE_REVERSE : INK_PLAIN,
              rect_take_left(&area, widths.name));
    for (size_t g = 0; g < edges->parts; g++) {
        Rect line = rect_take_top(&area, 1);
        g_autofree char *group = wording_group(analysis->cohort, g);
        draw_report(&line, widths, series_looks[g].ink, group, &edges->groups[g]);
    }
    Rect line = rect_take_top(&area, 1);
    draw_report(&line, widths, selected ? STYLE_BOLD : INK_PLAIN, wording_difference(analysis),
                &edges->contrast);
    if (group_edges_lone(analysis, edges) != NOT_FOUND)
        draw_text(&line, INK_ORANGE | STYLE_BOLD, " " LONE_MARK);
}

/* Returns the note for these edges, the selected one's first; NULL if they need none. */
static char *draw_edges(const Session *session, size_t count, Widths widths, Rect *table)
{
    const Analysis *analysis = session_analysis(session);
    char *note = NULL;
    for (size_t row = session->first_row; row < session->first_row + count; row++) {
        const GroupEdges edges = group_edges(analysis, &session->shown->list.edges[row]);
        const bool selected = row == session->row;
        draw_edge(analysis, &edges, widths, selected, rect_take_top(table, rows_of_edge(session)));
        if (group_edges_lone(analysis, &edges) == NOT_FOUND || (note && !selected))
            continue;
        g_free(note);
        note = selected ? group_edges_caution(analysis, &edges)
                        : group_edges_general_caution(analysis);
    }
    return note;
}

int groups_view_height(const Ui *ui)
{
    return 1 + rows_of_edge(ui->session) * (int)ui->session->shown->list.count + AXIS_ROWS +
           NOTE_ROWS;
}

void groups_view_draw(Ui *ui, Rect area)
{
    Session *session = ui->session;
    Listing *listing = session->shown;
    const int rows = rows_of_edge(session);
    session->visible_rows = (size_t)MAX((area.height - 1 - AXIS_ROWS - NOTE_ROWS) / rows, 1);
    const size_t count = MIN(session->visible_rows, listing->list.count);
    session->first_row = ui_scroll(session->first_row, session->row, listing->list.count, count);
    const Widths widths = measure_names(session, count, area.width);

    draw_heading(listing->analysis, widths, rect_take_top(&area, 1));
    ui->list_rows = (Rect){ area.x, area.y, area.width, rows * (int)count };
    ui->rows_of_edge = rows;
    Rect forest = rect_take_top(&area, rows * (int)count + AXIS_ROWS);
    Rect table = rect_take_left(&forest, MARKER_WIDTH + widths.name + widths.group +
                                             2 * NUMBER_WIDTH + FLAG_WIDTH);
    g_autofree char *note = draw_edges(session, count, widths, &table);
    edges_view_draw_position(listing, session->first_row, count, table);
    if (note)
        draw_paragraph(&area, INK_ORANGE, note);
    rect_take_left(&forest, 1);
    const FigureInput input = {
        .listing = listing, .first = session->first_row, .count = count, .is_compact = true
    };
    ui_plot(ui, &groups_kind, true, forest, &input);
}

void act_groups(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Analysis *analysis = session_analysis(ui->session);
    if (!analysis_has_group_edges(analysis)) {
        session_say(ui->session, "A direct difference gives neither group edges of its own.");
        return;
    }
    const bool shown = session_figure(ui->session) == &groups_kind;
    ui_run(ui, "view edges");
    ui_run(ui, shown ? "forest difference" : "forest groups");
}
