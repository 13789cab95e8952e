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

static size_t side_of(const Ui *ui, const ClusteredMatrix *matrix)
{
    return clustered_matrix_side(matrix, 2 * ui->session->visible);
}

static Square cursor_of(const Session *session, const ClusteredMatrix *matrix)
{
    return clustered_matrix_locate(matrix, &session->edge, session->cursor);
}

static void select_position(Session *session, const ClusteredMatrix *matrix, Square at)
{
    const uint32_t *features = matrix->ordering->features;
    if (at.row == at.column)
        return;
    selection_choose(session, features[at.row], features[at.column]);
    session->cursor = at.row > at.column;
}

/* Selects the largest edge of a cell. */
static void select_cell(Session *session, const ClusteredMatrix *matrix, size_t side, Square cell)
{
    const Block block = clustered_matrix_block(matrix, side, cell);
    const EdgeSum sums = clustered_matrix_sum(matrix, block);
    Square at = { block.row, block.column + block.columns - 1 };
    if (sums.count > 0) {
        const size_t a = matrix->ordering->positions[sums.from];
        const size_t b = matrix->ordering->positions[sums.to];
        const bool fits = a - block.row < block.rows && b - block.column < block.columns;
        at = fits ? (Square){ a, b } : (Square){ b, a };
    }
    select_position(session, matrix, at);
}

static size_t shifted(size_t place, long by, size_t count)
{
    return (size_t)CLAMP((long)place + by, 0, (long)count - 1);
}

/* Moves the cursor by positions, and the window as far as `pan` if the cursor would leave it. */
static void travel(Session *session, const ClusteredMatrix *matrix, long down, long across,
                   long pan)
{
    const size_t p = cohort_features(session_analysis(session)->cohort);
    const Square from = cursor_of(session, matrix);
    Square to = { shifted(from.row, down, p), shifted(from.column, across, p) };
    if (to.row == to.column)
        to = (Square){ shifted(to.row, down, p), shifted(to.column, across, p) };
    if (to.row == to.column)
        return;
    select_position(session, matrix, to);
    Block window = matrix->window;
    window.row = shifted(window.row, ((down > 0) - (down < 0)) * pan, p);
    window.column = shifted(window.column, ((across > 0) - (across < 0)) * pan, p);
    if (window.rows < p)
        session->window = window;
}

static void step(Ui *ui, const ClusteredMatrix *matrix, long down, long across)
{
    const size_t side = side_of(ui, matrix);
    Square cell = clustered_matrix_cell_at(matrix, side, cursor_of(ui->session, matrix));
    for (int tries = 0; tries < 2; tries++) {
        cell = (Square){ cell.row + (size_t)down, cell.column + (size_t)across };
        if (cell.row >= side || cell.column >= side)
            break;
        const Block block = clustered_matrix_block(matrix, side, cell);
        if (block_size(&block) > 1 || block.row != block.column) {
            select_cell(ui->session, matrix, side, cell);
            return;
        }
    }
    const long span = (long)matrix->window.rows;
    const long stride = span / (long)side;
    travel(ui->session, matrix, down * stride, across * stride, MAX(span / PAN_SHARE, 2));
}

/* Takes the same step down and across, so that a block on the diagonal leads to the next. */
static void slide(Session *session, const ClusteredMatrix *matrix, long by)
{
    const long p = (long)cohort_features(session_analysis(session)->cohort);
    const Square at = cursor_of(session, matrix);
    by = CLAMP(by, -(long)MIN(at.row, at.column), p - 1 - (long)MAX(at.row, at.column));
    travel(session, matrix, by, by, ABS(by));
}

static void move(Ui *ui, gunichar key)
{
    const ClusteredMatrix *matrix = current(ui);
    if (!matrix)
        return;
    const long across = ui_sideways(key);
    const long down = ui_movement(key, MAX((long)matrix->window.rows, 2));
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
    const size_t side = side_of(ui, matrix);
    select_cell(
        ui->session, matrix, side,
        (Square){ shifted(0, lround(spot.at.y), side), shifted(0, lround(spot.at.x), side) });
}

/* The window's sizes double from the largest that has room for the features' names, so that
 * zooming in and zooming out pass through the same sizes. */
static void act_zoom(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const ClusteredMatrix *matrix = current(ui);
    if (!matrix)
        return;
    const size_t p = cohort_features(session_analysis(session)->cohort);
    const size_t now = session->window.rows ? MIN(session->window.rows, p) : p;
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
    const bool has_groups = analysis_has_group_edges(analysis);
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
    const size_t kept =
        clustered_matrix_kept(matrix, block).count / (block.row == block.column ? 2 : 1);
    if (matrix->shows != SHOWS_KEPT)
        draw_text(line, INK_PLAIN, "mean %s", mean.text);
    else if (kept > 0)
        draw_text(line, INK_PLAIN, "%s kept, mean %s", text_count(kept).text, mean.text);
    else
        draw_text(line, INK_PLAIN, "none kept");
}

static void describe_window(const ClusteredMatrix *matrix, size_t p, Rect *line)
{
    const Block *window = &matrix->window;
    g_autofree char *text = g_strdup_printf(
        "   rows %s–%s, columns %s–%s", text_count(window->row + 1).text,
        text_count(MIN(window->row + window->rows, p)).text, text_count(window->column + 1).text,
        text_count(MIN(window->column + window->columns, p)).text);
    if (window->rows < p && text_width(text) <= line->width)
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
    const size_t p = cohort_features(session_analysis(session)->cohort);
    const size_t span = matrix->window.rows;
    session->visible = heatmap_most_named(room->width, room->height - LINES_BELOW);
    const FigureInput input = session_figure_input(session);
    const int height = span > session->visible ? room->height : MAX((int)span + 1, FULL_KEY_ROWS);
    ui_plot(ui, &heatmap_kind, false, rect_take_top(room, MIN(height, room->height - LINES_BELOW)),
            &input);
    Rect line = rect_take_top(room, 1);
    edge_line_draw(session_analysis(session), &session->edge, &line);
    line = rect_take_top(room, 1);
    const size_t side = side_of(ui, matrix);
    const Block block = clustered_matrix_block(
        matrix, side, clustered_matrix_cell_at(matrix, side, cursor_of(session, matrix)));
    if (block_size(&block) > 1)
        describe_cell(matrix, block, &line);
    else
        describe_groups(session, &line);
    describe_window(matrix, p, &line);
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
