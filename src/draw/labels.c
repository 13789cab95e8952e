#include "draw/labels.h"

#include "base/memory.h"

#include <math.h>

/* So few labels are each worth more than a mark that they might hide. */
enum { FEW_LABELS = 12, HIDDEN_MARK_COST = 100, MOST_OBSTACLES = 2000 };

typedef struct {
    Range columns, rows;
} Box;

typedef struct {
    const Panel *panel;
    const Sheet *sheet;
    GArray *marks; /* Point */
    GArray *texts; /* Box */
    size_t columns, rows;
    bool *crossed; /* for each character's place, whether a curve runs through it */
} Board;

static double along(double value, Range from, Range to, bool snaps)
{
    const double place =
        to.least + (value - from.least) / (from.most - from.least) * (to.most - to.least);
    return snaps ? floor(place) + 0.5 : place;
}

static Point on_sheet(const Sheet *sheet, Point at)
{
    const Range downward = { sheet->y.most, sheet->y.least };
    return (Point){ along(at.x, sheet->x, sheet->columns, sheet->in_cells),
                    along(at.y, downward, sheet->rows, sheet->in_cells) };
}

static bool overlap(Range a, Range b)
{
    return a.least < b.most && b.least < a.most;
}

static bool is_clear(const GArray *boxes, Box box)
{
    for (size_t i = 0; i < boxes->len; i++) {
        const Box *other = &g_array_index(boxes, Box, i);
        if (overlap(box.columns, other->columns) && overlap(box.rows, other->rows))
            return false;
    }
    return true;
}

static bool *crossing_at(const Board *board, double x, double y)
{
    const size_t column = (size_t)CLAMP(x, 0, (double)board->columns - 1);
    const size_t row = (size_t)CLAMP(y, 0, (double)board->rows - 1);
    return &board->crossed[row * board->columns + column];
}

static void add_curves(const Board *board, const Layer *layer)
{
    for (size_t i = 0; i + 1 < layer->points->len; i += 2) {
        const Point a = on_sheet(board->sheet, g_array_index(layer->points, Point, i));
        const Point b = on_sheet(board->sheet, g_array_index(layer->points, Point, i + 1));
        /* Names across a graph's short upright edge would hide all of it, so one cell is kept. */
        const double rise = fabs(b.y - a.y);
        const double y = fmin(a.y, b.y) + 1;
        if (board->sheet->in_cells && board->panel->no_axes && b.x == a.x && rise >= 2 && rise <= 3)
            g_array_append_vals(board->texts,
                                &(Box){ { a.x - 0.5, a.x + 0.5 }, { y - 0.5, y + 0.5 } }, 1);
        const int steps = (int)fmin(1 + 2 * hypot(b.x - a.x, b.y - a.y), MOST_OBSTACLES);
        for (int step = 0; step <= steps; step++)
            *crossing_at(board, a.x + (b.x - a.x) * step / steps,
                         a.y + (b.y - a.y) * step / steps) = true;
    }
}

/* A ring is left out, so that no label moves with the selection. */
static void add_layer(const Board *board, const Layer *layer)
{
    if (layer->mark == MARK_CURVE)
        add_curves(board, layer);
    if (layer->is_cloud || layer->mark >= MARK_RING || layer->points->len > MOST_OBSTACLES)
        return;
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = on_sheet(board->sheet, g_array_index(layer->points, Point, i));
        g_array_append_val(board->marks, at);
    }
}

/* Text that touched another mark would seem to name it. */
static bool clears_marks(const Board *board, Point own, Box box)
{
    for (size_t i = 0; i < board->marks->len; i++) {
        const Point at = g_array_index(board->marks, Point, i);
        if ((at.x != own.x || at.y != own.y) &&
            overlap(box.columns, (Range){ at.x - 1.5, at.x + 1.5 }) &&
            overlap(box.rows, (Range){ at.y - 0.3, at.y + 0.3 }))
            return false;
    }
    return true;
}

static Box box_of(const Sheet *sheet, Placed *placed)
{
    const int width = text_width(placed->label->text);
    const Point at = on_sheet(sheet, placed->label->at);
    const double left = at.x + placed->shift.x - width * (placed->anchor + 1) / 2.0;
    placed->start = (Point){ sheet->in_cells ? floor(left + 0.25) : left, at.y - placed->shift.y };
    return (Box){ { placed->start.x, placed->start.x + width },
                  { placed->start.y - 0.45, placed->start.y + 0.45 } };
}

static bool is_inside(const Board *board, Box box)
{
    const Sheet *sheet = board->sheet;
    /* A cell that holds an axis is not free. */
    const double slack = sheet->in_cells && !board->panel->no_axes ? 0 : 0.5;
    return box.columns.least >= sheet->columns.least - slack &&
           box.columns.most <= sheet->columns.most + 1 &&
           box.rows.least >= sheet->rows.least - slack && box.rows.most <= sheet->rows.most + slack;
}

/* The characters of curve that it would hide; infinite where it cannot go. */
static double cost_of(const Board *board, Placed *placed)
{
    const Box box = box_of(board->sheet, placed);
    if (!is_inside(board, box) || !is_clear(board->texts, box))
        return INFINITY;
    double cost = 0;
    if (!clears_marks(board, on_sheet(board->sheet, placed->label->at), box))
        cost = board->panel->labels->len > FEW_LABELS ? INFINITY : HIDDEN_MARK_COST;
    for (int i = 0; i < text_width(placed->label->text); i++)
        cost += *crossing_at(board, box.columns.least + i + 0.5, placed->start.y);
    placed->is_crossed = cost > 0;
    return cost;
}

/* Tries the label's own side, the other side, and then the lines above and below. */
static bool find_place(const Board *board, const Label *label, Placed *out)
{
    const int own = label->anchor;
    const double gap = board->sheet->in_cells ? 0.5 : 1.1;
    Placed ways[] = {
        { label, own, .shift = { -own * gap, 0 } },
        { label, -own, .shift = { own * gap, 0 } },
        { label, 0, .shift = { 0, 1 } },
        { label, 0, .shift = { 0, -1 } },
        { label, own, .shift = { own * 0.5, 1 } },
        { label, own, .shift = { own * 0.5, -1 } },
        { label, -own, .shift = { -own * 0.5, 1 } },
        { label, -own, .shift = { -own * 0.5, -1 } },
    };
    double least = INFINITY;
    for (size_t w = 0; w < (own ? G_N_ELEMENTS(ways) : 1); w++) {
        const double cost = cost_of(board, &ways[w]) + (w > 0) + (w > 1);
        if (cost < least || !own)
            *out = ways[w];
        least = fmin(least, cost);
    }
    return !own || isfinite(least);
}

GArray *labels_place(const Panel *panel, const Sheet *sheet)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Box));
    const size_t columns = (size_t)fmax(sheet->columns.most, 0) + 1;
    const size_t rows = (size_t)fmax(sheet->rows.most, 0) + 1;
    g_autofree bool *crossed = NEW(bool, columns *rows);
    const Board board = { panel, sheet, marks, texts, columns, rows, crossed };
    for (size_t l = 0; panel->labels->len > 0 && l < panel->layers->len; l++)
        add_layer(&board, panel->layers->pdata[l]);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Placed));
    for (size_t i = 0; i < panel->labels->len; i++) {
        const Label *label = &g_array_index(panel->labels, Label, i);
        Placed placed;
        if (!find_place(&board, label, &placed))
            continue;
        Box box = box_of(sheet, &placed);
        box.columns = (Range){ box.columns.least - 1, box.columns.most + 1 };
        g_array_append_val(texts, box);
        g_array_append_val(all, placed);
    }
    return all;
}
