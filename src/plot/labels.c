#include "plot/labels.h"

#include <math.h>

/* So few labels are each worth more than a mark that they might hide. */
enum { FEW_LABELS = 12, MOST_OBSTACLES = 2000 };

typedef struct {
    Range columns, rows;
} Box;

typedef struct {
    const Sheet *sheet;
    GArray *marks, *texts; /* Box */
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

static void add_marks(Board *board, const Layer *layer)
{
    /* A ring is left out, so that no label moves with the selection. */
    if (layer->is_cloud || layer->mark >= MARK_RING || layer->points->len > MOST_OBSTACLES)
        return;
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = on_sheet(board->sheet, g_array_index(layer->points, Point, i));
        const Box box = { { at.x - 0.5, at.x + 0.5 }, { at.y - 0.3, at.y + 0.3 } };
        g_array_append_val(board->marks, box);
    }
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

static bool is_inside(const Sheet *sheet, Box box)
{
    /* A cell that holds an axis is not free. */
    const double slack = sheet->in_cells ? 0 : 0.5;
    return box.columns.least >= sheet->columns.least - slack &&
           box.columns.most <= sheet->columns.most + 1 &&
           box.rows.least >= sheet->rows.least - slack && box.rows.most <= sheet->rows.most + slack;
}

/* Tries the label's own side, the other side, and then the lines above and below. */
static bool find_place(const Board *board, const Label *label, bool minds_marks, Placed *out)
{
    const int own = label->anchor;
    const double gap = board->sheet->in_cells ? 0.5 : 1.1;
    const Placed ways[] = {
        { label, own, .shift = { -own * gap, 0 } },
        { label, -own, .shift = { own * gap, 0 } },
        { label, 0, .shift = { 0, 1 } },
        { label, 0, .shift = { 0, -1 } },
        { label, own, .shift = { own * 0.5, 1 } },
        { label, own, .shift = { own * 0.5, -1 } },
        { label, -own, .shift = { -own * 0.5, 1 } },
        { label, -own, .shift = { -own * 0.5, -1 } },
    };
    for (size_t w = 0; w < G_N_ELEMENTS(ways); w++) {
        *out = ways[w];
        const Box box = box_of(board->sheet, out);
        if (!own || (is_inside(board->sheet, box) && is_clear(board->texts, box) &&
                     (!minds_marks || is_clear(board->marks, box))))
            return true;
    }
    return false;
}

GArray *labels_place(const Panel *panel, const Sheet *sheet)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Box));
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Box));
    Board board = { sheet, marks, texts };
    for (size_t l = 0; panel->labels->len > 0 && l < panel->layers->len; l++)
        add_marks(&board, panel->layers->pdata[l]);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Placed));
    for (size_t i = 0; i < panel->labels->len; i++) {
        const Label *label = &g_array_index(panel->labels, Label, i);
        Placed placed;
        if (!find_place(&board, label, true, &placed) &&
            (panel->labels->len > FEW_LABELS || !find_place(&board, label, false, &placed)))
            continue;
        Box box = box_of(sheet, &placed);
        box.columns = (Range){ box.columns.least - 1, box.columns.most + 1 };
        g_array_append_val(texts, box);
        g_array_append_val(all, placed);
    }
    return all;
}
