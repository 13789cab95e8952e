/* The clustered matrix. Its cursor is the selected edge; session->cursor is 1 while that is taken
 * from below the diagonal, and session->visible is the most features whose names would fit. */
#include "draw/heat_cells.h"
#include "state/selection.h"
#include "topic/network/clustered_matrix.h"
#include "tui/edge_line.h"
#include "tui/navigation.h"
#include "tui/views.h"
#include "words/wording.h"

#include <string.h>

enum { LINES_BELOW = 2, PAN_SHARE = 3 };
static const char zoom_hint[] = "  z zooms in to names and kept marks";

/* A key that comes before the new matrix is ready acts on the previous one. */
static const ClusteredMatrix *current(const Ui *ui)
{
    const Session *session = ui->session;
    const Answer *latest = inquirer_latest(session->inquirer);
    const bool holds =
        latest && session->has_edge && session->visible > 0 &&
        latest->query.listing->analysis->network == session_analysis(session)->network;
    return holds ? (const ClusteredMatrix *)latest : NULL;
}

static Square grid_of(const Ui *ui, const ClusteredMatrix *matrix)
{
    return clustered_matrix_grid(matrix, 2 * ui->session->visible);
}

static Square cursor_of(const Session *session, const ClusteredMatrix *matrix)
{
    return clustered_matrix_locate(matrix, &session->edge, session->cursor);
}

static bool is_diagonal(const ClusteredMatrix *matrix, Square at)
{
    return matrix->axes.rows->features[at.row] == matrix->axes.columns->features[at.column];
}

static void select_position(Session *session, const ClusteredMatrix *matrix, Square at)
{
    if (is_diagonal(matrix, at))
        return;
    selection_choose(session, matrix->axes.rows->features[at.row],
                     matrix->axes.columns->features[at.column]);
    session->cursor = clustered_matrix_is_below(matrix, at);
}

/* Selects the largest edge of a cell. */
static void select_cell(Session *session, const ClusteredMatrix *matrix, Square grid, Square cell)
{
    const Block block = clustered_matrix_block(matrix, grid, cell);
    const EdgeSum sums = clustered_matrix_sum(matrix, block);
    Square at = { block.row, block.column + block.columns - 1 };
    if (sums.count > 0) {
        const uint32_t *rows = matrix->axes.rows->positions;
        const uint32_t *columns = matrix->axes.columns->positions;
        at = (Square){ rows[sums.from], columns[sums.to] };
        if (at.row - block.row >= block.rows || at.column - block.column >= block.columns)
            at = (Square){ rows[sums.to], columns[sums.from] };
    }
    select_position(session, matrix, at);
}

static size_t shifted(size_t place, long by, size_t count)
{
    return (size_t)CLAMP((long)place + by, 0, (long)count - 1);
}

static Square moved(const ClusteredMatrix *matrix, Square at, long down, long across)
{
    return (Square){ shifted(at.row, down, matrix->axes.size.row),
                     shifted(at.column, across, matrix->axes.size.column) };
}

/* Moves the cursor by positions, and the window as far as `pan` if the cursor would leave it. */
static void travel(Session *session, const ClusteredMatrix *matrix, long down, long across,
                   long pan)
{
    Square to = moved(matrix, cursor_of(session, matrix), down, across);
    if (is_diagonal(matrix, to))
        to = moved(matrix, to, down, across);
    if (is_diagonal(matrix, to))
        return;
    select_position(session, matrix, to);
    const Block window = matrix->window;
    const Square corner =
        moved(matrix, (Square){ window.row, window.column }, ((down > 0) - (down < 0)) * pan,
              ((across > 0) - (across < 0)) * pan);
    if (window_span(window) < clustered_matrix_span(matrix))
        session->window = (Block){ corner.row, corner.column, window.rows, window.columns };
}

static void step(Ui *ui, const ClusteredMatrix *matrix, long down, long across)
{
    const Square grid = grid_of(ui, matrix);
    Square cell = clustered_matrix_cell_at(matrix, grid, cursor_of(ui->session, matrix));
    for (int tries = 0; tries < 2; tries++) {
        cell = (Square){ cell.row + (size_t)down, cell.column + (size_t)across };
        if (cell.row >= grid.row || cell.column >= grid.column)
            break;
        const Block block = clustered_matrix_block(matrix, grid, cell);
        if (block_size(&block) > 1 || !is_diagonal(matrix, (Square){ block.row, block.column })) {
            select_cell(ui->session, matrix, grid, cell);
            return;
        }
    }
    const Block *window = &matrix->window;
    travel(ui->session, matrix, down * (long)(window->rows / grid.row),
           across * (long)(window->columns / grid.column),
           MAX((long)window_span(*window) / PAN_SHARE, 2));
}

/* Takes the same step down and across, so that a block on the diagonal leads to the next. With no
 * diagonal it goes along the longer side. */
static void slide(Session *session, const ClusteredMatrix *matrix, long by)
{
    const long p = (long)clustered_matrix_span(matrix);
    const Square at = cursor_of(session, matrix);
    if (clustered_matrix_is_symmetric(matrix)) {
        by = CLAMP(by, -(long)MIN(at.row, at.column), p - 1 - (long)MAX(at.row, at.column));
        travel(session, matrix, by, by, ABS(by));
        return;
    }
    const bool is_tall = matrix->axes.size.row > matrix->axes.size.column;
    by = CLAMP(by, -p, p);
    travel(session, matrix, is_tall ? by : 0, is_tall ? 0 : by, ABS(by));
}

static void move(Ui *ui, gunichar key)
{
    const ClusteredMatrix *matrix = current(ui);
    if (!matrix)
        return;
    const long across = ui_sideways(key);
    const long down = ui_movement(key, MAX((long)window_span(matrix->window), 2));
    if (ABS(down) > 1)
        slide(ui->session, matrix, down);
    else
        step(ui, matrix, down, across);
}

static void click(Ui *ui, int x, int y)
{
    const ClusteredMatrix *matrix = current(ui);
    Spot spot;
    if (!matrix || !plot_pane_locate(ui_pane(ui, &heatmap_kind, false), x, y, &spot))
        return;
    const Square grid = grid_of(ui, matrix);
    select_cell(ui->session, matrix, grid,
                (Square){ shifted(0, lround(spot.at.y), grid.row),
                          shifted(0, lround(spot.at.x), grid.column) });
}

/* The window's sizes double from the largest that has room for the features' names, so that
 * zooming in and zooming out pass through the same sizes. */
static void act_zoom(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const ClusteredMatrix *matrix = current(ui);
    if (!matrix)
        return;
    const size_t p = clustered_matrix_span(matrix);
    const size_t now = session->window.rows ? MIN(window_span(session->window), p) : p;
    size_t span = session->visible;
    if (key == 'z' ? now <= span : now == p) {
        session_say(session,
                    key == 'z' ? "Each cell is one edge already." : "All features are in sight.");
        return;
    }
    while (key == 'z' ? 3 * span < now : 2 * span < 3 * now)
        span *= 2;
    const bool is_whole = span >= p && !session->wanted.view.zoom;
    session->window =
        is_whole ? (Block){ 0 }
                 : clustered_matrix_window_around(matrix, cursor_of(session, matrix), span);
}

static void act_cells(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Analysis *analysis = session_analysis(ui->session);
    const MatrixShows asked = ui->session->wanted.view.matrix;
    const bool has_groups = analysis_has_group_edges(analysis) &&
                            analysis->cohort->group_count == 2 &&
                            family_is_all(family_of(analysis->cohort));
    if (has_groups && asked == SHOWS_GROUPS)
        ui_run(ui, "matrix edges");
    else if (analysis->verdict->decision.decides && asked != SHOWS_KEPT)
        ui_run(ui, "matrix kept");
    else if (has_groups || asked == SHOWS_KEPT)
        ui_run(ui, "matrix groups");
    else
        session_say(ui->session,
                    "This threshold keeps no set of edges to show; t chooses another.");
}

static void describe_groups(const Session *session, Rect *line)
{
    const Analysis *analysis = session_analysis(session);
    for (size_t g = design_of(analysis->cohort).parts;
         analysis_has_group_edges(analysis) && g-- > 0;) {
        g_autofree char *group = wording_group(analysis->cohort, g);
        draw_text(line, INK_PLAIN, "  %s %s", group,
                  text_estimate(session->edge.part[g],
                                fmax(fabs(session->edge.estimate), sqrt(session->edge.variance)),
                                true)
                      .text);
    }
}

static void describe_cell(const ClusteredMatrix *matrix, Block block, Rect *line)
{
    const Numeral mean = text_estimate(clustered_matrix_value(matrix, block), NAN, true);
    draw_text(line, INK_PLAIN, "  in a cell of %s × %s; ", text_count(block.rows).text,
              text_count(block.columns).text);
    const bool is_mirrored = clustered_matrix_is_symmetric(matrix) && block.row == block.column;
    const size_t kept = clustered_matrix_kept(matrix, block).count / (is_mirrored ? 2 : 1);
    if (matrix->shows != SHOWS_KEPT)
        draw_text(line, INK_PLAIN, "mean %s", mean.text);
    else if (kept > 0)
        draw_text(line, INK_PLAIN, "%s kept, mean %s", text_count(kept).text, mean.text);
    else
        draw_text(line, INK_PLAIN, "none kept");
}

static void describe_window(const ClusteredMatrix *matrix, Rect *line)
{
    const Block *window = &matrix->window;
    g_autofree char *text = g_strdup_printf(
        "   rows %s–%s, columns %s–%s", text_count(window->row + 1).text,
        text_count(MIN(window->row + window->rows, matrix->axes.size.row)).text,
        text_count(window->column + 1).text,
        text_count(MIN(window->column + window->columns, matrix->axes.size.column)).text);
    if (window_span(*window) < clustered_matrix_span(matrix) && text_width(text) <= line->width)
        draw_text_right(line, INK_FAINT, text);
}

static void draw(Ui *ui, Rect *room)
{
    Session *session = ui->session;
    const ClusteredMatrix *matrix = (const ClusteredMatrix *)ui_answer(ui, *room);
    if (!matrix) {
        rect_take_top(room, room->height);
        return;
    }
    const size_t p = clustered_matrix_span(matrix);
    const size_t span = window_span(matrix->window);
    session->visible = heatmap_most_named(room->width, room->height - LINES_BELOW);
    const FigureInput input = session_figure_input(session);
    const int height = span > session->visible ? room->height : MAX((int)span + 1, FULL_KEY_ROWS);
    ui_plot(ui, &heatmap_kind, false, rect_take_top(room, MIN(height, room->height - LINES_BELOW)),
            &input);
    Rect line = rect_take_top(room, 1);
    edge_line_draw(session_analysis(session), &session->edge, &line);
    line = rect_take_top(room, 1);
    const Square grid = grid_of(ui, matrix);
    const Block block = clustered_matrix_block(
        matrix, grid, clustered_matrix_cell_at(matrix, grid, cursor_of(session, matrix)));
    if (block_size(&block) > 1)
        describe_cell(matrix, block, &line);
    else
        describe_groups(session, &line);
    describe_window(matrix, &line);
    if (span > session->visible && text_width(zoom_hint) <= line.width)
        draw_text_right(&line, INK_FAINT, zoom_hint);
    /* The window may have come from --zoom, or have followed the selection. */
    if (span < p || session->window.rows)
        session->window = matrix->window;
}

static char *caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    const ClusteredMatrix *matrix = (const ClusteredMatrix *)inquirer_answer(ui->session->inquirer);
    if (!matrix || matrix->shows == SHOWS_EDGES)
        return NULL;
    g_autofree char *axis = wording_axis(analysis);
    if (matrix->shows == SHOWS_KEPT)
        return g_strdup_printf("Only the kept edges: %s.", axis);
    axis[strcspn(axis, ":")] = '\0';
    return g_strdup_printf("Each group’s own %s; v shows their contrast.", axis);
}

static const Key own_keys[] = {
    { { SIDEWAYS_KEYS },
      "←→↑↓",
      "move the cursor, and past an edge the window; PgUp PgDn go along the diagonal",
      act_move,
      .section = "In the Matrix view" },
    { { 'z', 'Z' },
      "z/Z",
      "zoom in around the cursor, zoom out",
      act_zoom,
      NULL,
      "zoom",
      .urgency = 8 },
    { { 'v' },
      "v",
      "show each group, the edges or the contrast, or only the kept ones",
      act_cells,
      NULL,
      "cells",
      .urgency = 7 },
    { .keys = { 0 } },
};

const ViewKind matrix_view = { draw,
                               move,
                               "heatmap.png",
                               own_keys,
                               .urgencies = { { KEY_RETURN, 7 } },
                               .click = click,
                               .caption = caption };
