#include "draw/labels.h"

#include "base/memory.h"

#include <math.h>

/* With FEW_LABELS or fewer, a label that has no other place may hide a mark, at a cost. */
enum { FEW_LABELS = 12, HIDDEN_MARK_COST = 100, MOST_OBSTACLES = 2000 };

typedef struct {
    Range columns, rows;
} Extent;

typedef struct {
    const Panel *panel;
    const PlotArea *area;
    bool in_cells;
    GArray *marks; /* Point */
    GArray *texts; /* Extent */
    size_t columns, rows;
    bool *crossed; /* for each character's place, whether a curve runs through it */
} Placer;

static Point to_characters(const Placer *placer, Point at)
{
    const Point place = plot_area_place(placer->area, at);
    return placer->in_cells ? (Point){ floor(place.x) + 0.5, floor(place.y) + 0.5 } : place;
}

static bool overlap(Range a, Range b)
{
    return a.least < b.most && b.least < a.most;
}

static bool is_clear(const GArray *extents, Extent extent)
{
    for (size_t i = 0; i < extents->len; i++) {
        const Extent *other = &g_array_index(extents, Extent, i);
        if (overlap(extent.columns, other->columns) && overlap(extent.rows, other->rows))
            return false;
    }
    return true;
}

static bool *crossing_at(const Placer *placer, double x, double y)
{
    const size_t column = (size_t)CLAMP(x, 0, (double)placer->columns - 1);
    const size_t row = (size_t)CLAMP(y, 0, (double)placer->rows - 1);
    return &placer->crossed[row * placer->columns + column];
}

static void add_curves(const Placer *placer, const Layer *layer)
{
    for (size_t i = 0; i + 1 < layer->points->len; i += 2) {
        const Point a = to_characters(placer, g_array_index(layer->points, Point, i));
        const Point b = to_characters(placer, g_array_index(layer->points, Point, i + 1));
        /* Labels could hide the whole of a graph's short vertical edge, so one cell of it is
         * reserved. */
        const double rise = fabs(b.y - a.y);
        const double y = fmin(a.y, b.y) + 1;
        if (placer->in_cells && placer->panel->no_axes && b.x == a.x && rise >= 2 && rise <= 3)
            g_array_append_vals(placer->texts,
                                &(Extent){ { a.x - 0.5, a.x + 0.5 }, { y - 0.5, y + 0.5 } }, 1);
        const int steps = (int)fmin(1 + 2 * hypot(b.x - a.x, b.y - a.y), MOST_OBSTACLES);
        for (int step = 0; step <= steps; step++)
            *crossing_at(placer, a.x + (b.x - a.x) * step / steps,
                         a.y + (b.y - a.y) * step / steps) = true;
    }
}

/* Records what labels should avoid. No label moves with the selection: so they ignore its ring, and
 * the curves of a panel that leaves out some but not the selection's. */
static void add_layer(const Placer *placer, const Layer *layer)
{
    if (layer->mark == MARK_CURVE && !placer->panel->left_out)
        add_curves(placer, layer);
    if (layer->is_cloud || layer->mark >= MARK_RING || layer->points->len > MOST_OBSTACLES)
        return;
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = to_characters(placer, g_array_index(layer->points, Point, i));
        g_array_append_val(placer->marks, at);
    }
}

/* Whether the text keeps clear of all marks but its own; it would seem to name any that it
 * touched. */
static bool clears_marks(const Placer *placer, Point own, Extent extent)
{
    for (size_t i = 0; i < placer->marks->len; i++) {
        const Point at = g_array_index(placer->marks, Point, i);
        if ((at.x != own.x || at.y != own.y) &&
            overlap(extent.columns, (Range){ at.x - 1.5, at.x + 1.5 }) &&
            overlap(extent.rows, (Range){ at.y - 0.3, at.y + 0.3 }))
            return false;
    }
    return true;
}

static Extent extent_of(const Placer *placer, PlacedLabel *placed)
{
    const int width = text_width(placed->label->text);
    const Point at = to_characters(placer, placed->label->at);
    const double left = at.x + placed->shift.x - width * (placed->anchor + 1) / 2.0;
    placed->start = (Point){ placer->in_cells ? floor(left + 0.25) : left, at.y - placed->shift.y };
    return (Extent){ { placed->start.x, placed->start.x + width },
                     { placed->start.y - 0.45, placed->start.y + 0.45 } };
}

static bool is_inside(const Placer *placer, Extent extent)
{
    const PlotArea *area = placer->area;
    /* A cell that holds an axis is not free. */
    const double slack = placer->in_cells && !placer->panel->no_axes ? 0 : 0.5;
    return extent.columns.least >= area->columns.least - slack &&
           extent.columns.most <= area->columns.most + 1 &&
           extent.rows.least >= area->rows.least - slack &&
           extent.rows.most <= area->rows.most + slack;
}

/* How many characters of curves the label would hide there; infinite where it cannot go. */
static double cost_of(const Placer *placer, PlacedLabel *placed)
{
    const Extent extent = extent_of(placer, placed);
    if (!is_inside(placer, extent) || !is_clear(placer->texts, extent))
        return INFINITY;
    double cost = 0;
    if (!clears_marks(placer, to_characters(placer, placed->label->at), extent))
        cost = placer->panel->labels->len > FEW_LABELS ? INFINITY : HIDDEN_MARK_COST;
    for (int i = 0; i < text_width(placed->label->text); i++)
        cost += *crossing_at(placer, extent.columns.least + i + 0.5, placed->start.y);
    placed->is_crossed = cost > 0;
    return cost;
}

/* Tries the label's own side, the other side, and then the lines above and below. */
static bool find_place(const Placer *placer, const Label *label, PlacedLabel *out)
{
    const int own = label->anchor;
    const double gap = placer->in_cells ? 0.5 : 1.1;
    PlacedLabel candidates[] = {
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
    for (size_t w = 0; w < (own ? G_N_ELEMENTS(candidates) : 1); w++) {
        const double cost = cost_of(placer, &candidates[w]) + (w > 0) + (w > 1);
        if (cost < least || !own)
            *out = candidates[w];
        least = fmin(least, cost);
    }
    return !own || isfinite(least);
}

GArray *labels_place(const Panel *panel, const PlotArea *area, bool in_cells)
{
    g_autoptr(GArray) marks = g_array_new(FALSE, FALSE, sizeof(Point));
    g_autoptr(GArray) texts = g_array_new(FALSE, FALSE, sizeof(Extent));
    const size_t columns = (size_t)fmax(area->columns.most, 0) + 1;
    const size_t rows = (size_t)fmax(area->rows.most, 0) + 1;
    g_autofree bool *crossed = NEW(bool, columns *rows);
    const Placer placer = { panel, area, in_cells, marks, texts, columns, rows, crossed };
    for (size_t l = 0; panel->labels->len > 0 && l < panel->layers->len; l++)
        add_layer(&placer, panel->layers->pdata[l]);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(PlacedLabel));
    for (size_t i = 0; i < panel->labels->len; i++) {
        const Label *label = &g_array_index(panel->labels, Label, i);
        PlacedLabel placed;
        if (!find_place(&placer, label, &placed))
            continue;
        Extent extent = extent_of(&placer, &placed);
        extent.columns = (Range){ extent.columns.least - 1, extent.columns.most + 1 };
        g_array_append_val(texts, extent);
        g_array_append_val(all, placed);
    }
    return all;
}
