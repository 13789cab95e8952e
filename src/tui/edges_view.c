#include "tui/edges_view.h"

#include "base/numeric.h"
#include "draw/script.h"
#include "state/selection.h"
#include "topic/edges/edge_columns.h"
#include "tui/cells.h"
#include "words/resampled_wording.h"
#include "words/rewiring_wording.h"
#include "words/wording.h"

enum {
    MARKER_WIDTH = 3,
    GAP = 2,
    NARROWEST_NUMBER = 6,
    NARROWEST_FOREST = 26,
    STRETCH = 50,
    BOTH_FROM_ROWS = 28
};

/* The rows that are in sight. A column that has no room has a width of 0. */
typedef struct {
    size_t first, count;
    EdgeRow *rows;
    int name_width;
    Columns columns;
} Sheet;

static void sheet_clear(Sheet *sheet)
{
    g_free(sheet->rows);
    columns_clear(&sheet->columns);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Sheet, sheet_clear)

static int sheet_width(const Sheet *sheet)
{
    return MARKER_WIDTH + sheet->name_width + columns_width(&sheet->columns);
}

static int width_of_row(const Listing *listing, size_t row)
{
    const Cohort *cohort = listing->analysis->cohort;
    const Edge *edge = &listing->list.edges[row];
    return text_width(cohort_feature_name(cohort, edge->from)) + 1 +
           text_width(cohort_feature_name(cohort, edge->to));
}

/* Wide enough for the rows in sight, and for nine in ten of a long stretch around them. So the
 * table seldom shifts as it scrolls, and a long name that is out of sight costs no column. */
static int name_width(const Listing *listing, const Sheet *sheet)
{
    double widths[2 * STRETCH];
    const size_t start = sheet->first - sheet->first % STRETCH;
    const size_t count = MIN(G_N_ELEMENTS(widths), listing->list.count - start);
    for (size_t i = 0; i < count; i++)
        widths[i] = width_of_row(listing, start + i);
    vector_sort(widths, count);
    int width = MAX((int)widths[count * 9 / 10], 4);
    for (size_t r = 0; r < sheet->count; r++)
        width = MAX(width, width_of_row(listing, sheet->first + r));
    return width;
}

static int column_width(const Sheet *sheet, const Column *column)
{
    int width = MAX(text_width(column->shown.heading), NARROWEST_NUMBER);
    for (size_t r = 0; r < sheet->count; r++) {
        g_autofree char *cell = column_cell(column, &sheet->rows[r]);
        width = MAX(width, text_width(cell));
    }
    return width + GAP;
}

static void measure_sheet(Sheet *sheet, const Ui *ui, int room)
{
    Column *at = sheet->columns.at;
    int highest = 0;
    sheet->name_width = MIN(name_width(ui->session->shown, sheet), MAX(room * 3 / 8, 9));
    for (size_t c = 0; c < sheet->columns.count; c++) {
        at[c].shown.width = column_width(sheet, &at[c]);
        highest = MAX(highest, at[c].rank);
    }
    /* The column under the cursor stays, so moving along the row brings every number into view. */
    const int stays = edge_screen_column(session_analysis(ui->session), ui->column).rank;
    const int forest = MAX(NARROWEST_FOREST, room / 3);
    for (int rank = highest; rank > 0 && sheet_width(sheet) + forest > room; rank--)
        for (size_t c = 0; c < sheet->columns.count; c++)
            if (at[c].rank == rank && rank != stays)
                at[c].shown.width = 0;
}

void edges_view_draw_legend(const Cohort *cohort, Rect line)
{
    int width = 0;
    for (size_t g = 0; g < cohort->group_count; g++)
        width += text_width(cohort->groups[g].label) + 3;
    const bool has_names = width <= line.width;
    for (size_t g = cohort->group_count; g-- > 0;) {
        g_autofree char *key = g_strconcat(" ", mark_glyph(series_looks[g].mark),
                                           has_names ? " " : NULL, cohort->groups[g].label, NULL);
        draw_text_right(&line, series_looks[g].ink, key);
    }
}

static void draw_heading(const Sheet *sheet, const Analysis *analysis, Rect line)
{
    rect_take_left(&line, MARKER_WIDTH);
    Rect name = rect_take_left(&line, sheet->name_width);
    draw_text(&name, STYLE_BOLD, "edge");
    for (size_t c = 0; c < sheet->columns.count; c++)
        column_draw(&sheet->columns.at[c], NULL, STYLE_BOLD, &line);
    if (line.width < NARROWEST_FOREST)
        return;
    if (analysis->truth)
        draw_text_right(&line, INK_PLAIN, "  × truth");
    if (design_of(analysis->cohort).kind->is_omnibus) {
        edges_view_draw_legend(analysis->cohort, line);
        return;
    }
    if (analysis->verdict->decision.decides) {
        const bool has_room = text_width("▲ kept  ● not kept") < line.width;
        draw_text_right(&line, INK_BLUE, has_room ? "  ● not kept" : "  ● not");
        draw_text_right(&line, INK_ORANGE, "▲ kept");
    }
    g_autofree char *level =
        g_strdup_printf("%.10g%% intervals   ", 100 * analysis->settings.level);
    if (text_width(level) < line.width && analysis_has_intervals(analysis))
        draw_text_right(&line, INK_FAINT, level);
}

static void draw_row(const Sheet *sheet, const Ui *ui, size_t r, Rect line)
{
    const EdgeRow *row = &sheet->rows[r];
    const bool selected = sheet->first + r == ui->session->row;
    const Style style = selected ? STYLE_REVERSE : INK_PLAIN;
    draw_text(&line, STYLE_BOLD, selected ? "›" : " ");
    draw_text(&line, INK_ORANGE, row->report.kept > 0 ? "▲ " : "  ");
    if (selected)
        draw_fill(line, style, " ");
    column_draw_names(row->from, row->to, style, rect_take_left(&line, sheet->name_width));
    for (size_t c = 0; c < sheet->columns.count; c++) {
        const Column *column = &sheet->columns.at[c];
        const bool has_cursor = selected && column->shown.place == (int)ui->column;
        column_draw(column, row, style | (has_cursor ? STYLE_BOLD | STYLE_UNDERLINE : 0), &line);
    }
}

void edges_view_draw_position(const Listing *listing, size_t first, size_t count, Rect area)
{
    const ViewSettings *view = &listing->view;
    rect_take_left(&area, MARKER_WIDTH);
    g_autoptr(GString) text = g_string_new(NULL);
    if (count < listing->list.count)
        g_string_printf(text, "%s–%s of %s%s, ", text_count(first + 1).text,
                        text_count(first + count).text, listing->cut_short ? "the top " : "",
                        text_count(listing->list.count).text);
    g_string_append_printf(text, "sorted by %s", wording_order(listing->analysis, view->sort));
    if (view->show != SHOW_ALL)
        g_string_append_printf(text, ", showing %s", view_setting_text(view, SET_SHOW));
    if (view->filter)
        g_string_append_printf(text, ", filter “%s”", view->filter);
    draw_paragraph(&area, INK_FAINT, text->str);
}

static int table_height(const Ui *ui)
{
    if (view_is_replaced(ui, VIEW_EDGES))
        return groups_view_height(ui);
    return 1 + (int)MAX(ui->session->shown->list.count, 1) + AXIS_ROWS;
}

static void draw_table(Ui *ui, Rect area)
{
    Session *session = ui->session;
    Listing *listing = session->shown;
    if (listing->list.count == 0) {
        rect_take_top(&area, 1);
        draw_paragraph(&area, INK_PLAIN,
                       listing->view.show == SHOW_KEPT
                           ? "No edge is kept. :show all lists the rest."
                           : "No edge can be tested. d says why.");
        return;
    }
    if (view_is_replaced(ui, VIEW_EDGES)) {
        groups_view_draw(ui, area);
        return;
    }
    g_auto(Sheet) sheet = { .columns = edge_columns(listing->analysis, MEDIUM_SCREEN) };
    session->visible_rows = (size_t)MAX(area.height - 1 - AXIS_ROWS, 1);
    sheet.count = MIN(session->visible_rows, listing->list.count);
    sheet.first = session->first_row =
        ui_scroll(session->first_row, session->row, listing->list.count, sheet.count);
    sheet.rows = NEW(EdgeRow, sheet.count);
    for (size_t r = 0; r < sheet.count; r++)
        sheet.rows[r] = edge_row(listing->analysis, NULL, &listing->list.edges[sheet.first + r]);
    measure_sheet(&sheet, ui, area.width);

    draw_heading(&sheet, listing->analysis, rect_take_top(&area, 1));
    ui->list_rows = (Rect){ area.x, area.y, area.width, (int)sheet.count };
    ui->rows_of_edge = 1;
    Rect table = rect_take_left(&area, sheet_width(&sheet));
    for (size_t r = 0; r < sheet.count; r++)
        draw_row(&sheet, ui, r, rect_take_top(&table, 1));
    edges_view_draw_position(listing, sheet.first, sheet.count, rect_take_top(&table, AXIS_ROWS));
    rect_take_left(&area, 1);
    const FigureInput input = { .listing = listing, .first = sheet.first, .count = sheet.count };
    ui_plot(ui, &forest_kind, true, rect_take_top(&area, (int)sheet.count + AXIS_ROWS), &input);
}

void edges_view_draw_above(Ui *ui, Rect *area)
{
    if (area->height < BOTH_FROM_ROWS)
        return;
    draw_table(ui, rect_take_top(area, MIN(table_height(ui), area->height / 2 - 1)));
    draw_rule(rect_take_top(area, 1), NULL);
}

/* It takes two rows before the answer and after, so that the table does not move. */
static void draw_other_questions(const Session *session, Rect *area)
{
    const Analysis *analysis = session_analysis(session);
    const Rewiring *rewiring = rewiring_known(analysis);
    g_autofree char *answer = rewiring ? wording_wholes(analysis, rewiring) : NULL;
    Rect line = rect_take_top(area, 1);
    if (answer)
        draw_text(&line, INK_PLAIN, "%s", answer);
    else
        draw_text(&line, INK_FAINT, "Few edges are kept, but the networks may differ%s",
                  inquirer_progress(session->whole) ? "; testing that…" : ".");
    line = rect_take_top(area, 1);
    draw_text(&line, STYLE_KEY, ":sort-nodes rewiring");
    draw_text(&line, INK_FAINT, " lists the features; ");
    draw_text(&line, STYLE_KEY, ":threshold fdr");
    draw_text(&line, INK_FAINT, " may keep more edges");
}

static void draw(Ui *ui, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    const bool is_permuted = analysis->network->permutations && !view_is_replaced(ui, VIEW_EDGES);
    g_autofree char *resampling = is_permuted ? wording_resampling(analysis) : NULL;
    if (resampling)
        draw_briefly(area, INK_PLAIN, resampling);
    if (wording_keeps_few(analysis) && !view_is_replaced(ui, VIEW_EDGES))
        draw_other_questions(ui->session, area);
    if (area->height < BOTH_FROM_ROWS || !ui->session->has_edge) {
        draw_table(ui, rect_take_top(area, table_height(ui)));
        return;
    }
    edges_view_draw_above(ui, area);
    pair_view.draw(ui, area);
}

void edges_view_click(Ui *ui, int x, int y)
{
    Session *session = ui->session;
    if (!rect_holds(ui->list_rows, x, y))
        return;
    const size_t row = session->first_row + (size_t)((y - ui->list_rows.y) / ui->rows_of_edge);
    if (row == session->row)
        ui_run(ui, "view pair");
    selection_move(session, -INT32_MAX);
    selection_move(session, (long)row);
}

void act_column(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    g_auto(Columns) columns = edge_columns(session_analysis(ui->session), MEDIUM_SCREEN);
    size_t c = columns.count - 1;
    while (c > 0 && columns.at[c].shown.place != (int)ui->column)
        c--;
    c += (size_t)ui_sideways(key);
    if (c < columns.count)
        ui->column = (size_t)columns.at[c].shown.place;
}

const ViewKind edges_view = { draw, view_move_selection, "edges.tsv",
                              .urgencies = { { KEY_RETURN, 8 }, { 'v', 5 }, { 'D', 3 } },
                              .click = edges_view_click };
