#include "draw/density.h"

#include "base/memory.h"
#include "draw/axis.h"

#include <math.h>
#include <stdlib.h>

/* Values tie if they share one of TIE_SQUARES² squares. A cloud with over MOST_HEAPS different
 * values is binned in the finest grid that leaves no more, from FINEST_GRID to COARSEST_GRID. */
enum { TIE_SQUARES = 1 << 15, FINEST_GRID = 256, COARSEST_GRID = 45 };
enum { MOST_HEAPS = 3000, MOST_IN_LATTICE = 400 };
enum { DOTS_ACROSS = 2, DOTS_DOWN = 4, CELL_DOTS = DOTS_ACROSS * DOTS_DOWN, WIDEST_DISC = 16 };

static guint square_of(double value, Range range, guint squares)
{
    return (guint)CLAMP((value - range.least) / (range.most - range.least) * squares, 0,
                        squares - 1);
}

/* Every other layer's grid is shifted by half a square, so that its marks fall between the last
 * one's. */
static Range grid_range(Range data, size_t layer, guint squares)
{
    const Range range = axis_padded(data);
    const double shift = (double)(layer % 2) * (range.most - range.least) / (2 * squares);
    return (Range){ range.least - shift, range.most - shift };
}

/* Stops once there are too many heaps. */
static GArray *gather(const Panel *panel, size_t index, guint squares)
{
    const Layer *layer = panel->layers->pdata[index];
    const Range x = grid_range(panel->x, index, squares);
    const Range y = grid_range(panel->y, index, squares);
    GArray *heaps = g_array_new(FALSE, TRUE, sizeof(Heap));
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (size_t i = 0; layer->is_cloud && i < layer->points->len && heaps->len <= MOST_HEAPS; i++) {
        const Point at = g_array_index(layer->points, Point, i);
        const guint square = square_of(at.y, y, squares) * squares + square_of(at.x, x, squares);
        guint place = GPOINTER_TO_UINT(g_hash_table_lookup(places, GUINT_TO_POINTER(square)));
        if (!place) {
            place = g_array_set_size(heaps, heaps->len + 1)->len;
            g_hash_table_insert(places, GUINT_TO_POINTER(square), GUINT_TO_POINTER(place));
        }
        Heap *heap = &g_array_index(heaps, Heap, place - 1);
        heap->count++;
        heap->at.x += (at.x - heap->at.x) / (double)heap->count;
        heap->at.y += (at.y - heap->at.y) / (double)heap->count;
    }
    return heaps;
}

static Density gather_all(const Panel *panel, guint squares)
{
    Density density = { .layers = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                        .grid = squares == TIE_SQUARES ? 0 : squares };
    for (size_t l = 0; l < panel->layers->len; l++) {
        GArray *heaps = gather(panel, l, squares);
        g_ptr_array_add(density.layers, heaps);
        density.clouds += heaps->len > 0;
        density.heaps += heaps->len;
        for (size_t h = 0; h < heaps->len; h++) {
            density.points += g_array_index(heaps, Heap, h).count;
            density.largest = MAX(density.largest, g_array_index(heaps, Heap, h).count);
        }
    }
    return density;
}

Density density_of(const Panel *panel)
{
    Density density = gather_all(panel, TIE_SQUARES);
    for (guint grid = FINEST_GRID; density.heaps > MOST_HEAPS && grid >= COARSEST_GRID;
         grid = (guint)lround(grid / G_SQRT2)) {
        density_clear(&density);
        density = gather_all(panel, grid);
    }
    return density;
}

void density_clear(Density *density)
{
    g_clear_pointer(&density->layers, g_ptr_array_unref);
}

bool density_is_lattice(const Density *density)
{
    return !density->grid && density->heaps > 0 && 3 * density->heaps <= 2 * density->points &&
           density->heaps <= MOST_IN_LATTICE * density->clouds;
}

/* The share of the panel's side that the largest heap may take: most of a lattice's spacing. The
 * fullest squares of a grid overlap, so that a cloud's core is solid; but less where one cloud
 * would hide another. */
static double widest_heap(const Density *density)
{
    if (density->grid)
        return (density->clouds > 1 ? 1.6 : 3) / density->grid;
    return CLAMP(0.8 / sqrt((double)density->heaps / (double)density->clouds), 0.06, 0.14);
}

double density_mark_size(const Density *density, size_t count, double usual, double marks_across)
{
    const double uncrowded = usual * fmin(pow(400 / (double)density->heaps, 0.3), 1);
    const double fitting = marks_across * widest_heap(density) / sqrt((double)density->largest);
    const double smallest = fmax(marks_across / 160, 0.22);
    return fmax(fmin(uncrowded, fitting) * sqrt((double)count), smallest);
}

Panel density_with_room(const Panel *panel)
{
    g_auto(Density) ties = gather_all(panel, TIE_SQUARES);
    Panel roomy = *panel;
    if (density_is_lattice(&ties)) {
        roomy.x = range_widened(panel->x, 0.42 * widest_heap(&ties));
        roomy.y = range_widened(panel->y, 0.42 * widest_heap(&ties));
    }
    return roomy;
}

/* Positions are in dots from the pane's top left; dots are about square. */
static Point to_dots(const PlotArea *area, Point at)
{
    const Point cell = plot_area_place(area, at);
    return (Point){ floor(DOTS_ACROSS * cell.x), floor(DOTS_DOWN * cell.y) };
}

static void add_dot(GArray *dots, const PlotArea *area, double across, double down)
{
    const Point at =
        plot_area_value(area, (Point){ (across + 0.5) / DOTS_ACROSS, (down + 0.5) / DOTS_DOWN });
    g_array_append_val(dots, at);
}

static int compare_distances(const void *first, const void *second)
{
    const Point *a = first;
    const Point *b = second;
    /* A centre a little off the grid breaks ties, so that a disc grows a dot at a time. */
    const double gap = hypot(a->x - 0.13, a->y - 0.07) - hypot(b->x - 0.13, b->y - 0.07);
    return (gap > 0) - (gap < 0);
}

/* Offsets from a disc's middle, nearest first. Each of several clouds has a sector of its own. */
static GArray *disc_offsets(size_t cloud, size_t clouds)
{
    GArray *offsets = g_array_new(FALSE, FALSE, sizeof(Point));
    for (int y = -WIDEST_DISC; y <= WIDEST_DISC; y++)
        for (int x = -WIDEST_DISC; x <= WIDEST_DISC; x++)
            if ((size_t)((atan2(x + 0.5, y + 0.5) / (2 * G_PI) + 0.5) * (double)clouds) == cloud)
                g_array_append_vals(offsets, &(Point){ x, y }, 1);
    g_array_sort(offsets, compare_distances);
    return offsets;
}

/* Off a lattice, only a heap that is a large part of the cloud is a disc. */
static bool is_disc(const Density *density, const Heap *heap)
{
    return density_is_lattice(density) ||
           (!density->grid && heap->count >= MAX(density->points / 20, 4));
}

static void add_discs(const Density *density, size_t layer, const PlotArea *area, GArray *dots,
                      GArray *faint)
{
    size_t cloud = 0;
    for (size_t l = 0; l < layer; l++)
        cloud += ((const GArray *)density->layers->pdata[l])->len > 0;
    g_autoptr(GArray) offsets = disc_offsets(cloud, density->clouds);
    const double side = fmin(DOTS_ACROSS * (area->columns.most - area->columns.least),
                             DOTS_DOWN * (area->rows.most - area->rows.least));
    const double width = CLAMP(side * widest_heap(density), 4, WIDEST_DISC);
    const double most = G_PI / 4 * width * width / (double)density->clouds;
    const double dots_to_a_point = fmin(most / (double)density->largest, 2);
    const GArray *heaps = density->layers->pdata[layer];
    for (size_t h = 0; h < heaps->len; h++) {
        const Heap *heap = &g_array_index(heaps, Heap, h);
        const double wanted = (double)heap->count * dots_to_a_point;
        Point middle = to_dots(area, heap->at);
        /* A cell has one colour, so sectors meet at its corner. */
        if (density->clouds > 1)
            middle.x = DOTS_ACROSS * round(middle.x / DOTS_ACROSS);
        const size_t count = is_disc(density, heap) ? (size_t)fmax(round(wanted), 1) : 0;
        for (size_t d = 0; d < MIN(count, offsets->len); d++)
            add_dot(wanted < 0.5 ? faint : dots, area,
                    middle.x + g_array_index(offsets, Point, d).x,
                    middle.y + g_array_index(offsets, Point, d).y);
    }
}

/* How many points fall on each of a cell's dots: of one layer, and of all clouds together. */
typedef struct {
    guint own[CELL_DOTS], own_total, total;
} Tally;

static void tally_points(Tally *cells, const PlotArea *area, Point at, size_t count, bool is_own)
{
    const Point dot = to_dots(area, at);
    const size_t x = (size_t)CLAMP(dot.x, 0, DOTS_ACROSS * area->columns.most);
    const size_t y = (size_t)CLAMP(dot.y, 0, DOTS_DOWN * area->rows.most);
    Tally *cell = &cells[y / DOTS_DOWN * ((size_t)area->columns.most + 1) + x / DOTS_ACROSS];
    cell->total += (guint)count;
    cell->own_total += is_own ? (guint)count : 0;
    cell->own[y % DOTS_DOWN * DOTS_ACROSS + x % DOTS_ACROSS] += is_own ? (guint)count : 0;
}

/* Bins are coarser than dots, so a binned cloud is counted from its points. */
static void tally_layer(Tally *cells, const Density *density, const Panel *panel, size_t index,
                        const PlotArea *area, bool is_own)
{
    const Layer *layer = panel->layers->pdata[index];
    const GArray *heaps = density->layers->pdata[index];
    for (size_t i = 0; density->grid && layer->is_cloud && i < layer->points->len; i++)
        tally_points(cells, area, g_array_index(layer->points, Point, i), 1, is_own);
    for (size_t h = 0; !density->grid && h < heaps->len; h++) {
        const Heap *heap = &g_array_index(heaps, Heap, h);
        if (!is_disc(density, heap))
            tally_points(cells, area, heap->at, heap->count, is_own);
    }
}

static int compare_counts(const void *first, const void *second)
{
    const guint a = *(const guint *)first;
    const guint b = *(const guint *)second;
    return (a > b) - (a < b);
}

/* The densest twentieth of the occupied cells are full; one crowded cell does not set the scale. */
static double points_to_a_dot(const Tally *cells, size_t count)
{
    g_autofree guint *totals = NEW(guint, count);
    size_t occupied = 0;
    for (size_t c = 0; c < count; c++)
        if (cells[c].total)
            totals[occupied++] = cells[c].total;
    qsort(totals, occupied, sizeof *totals, compare_counts);
    const guint full = totals[occupied * 19 / 20];
    return fmax((double)full / CELL_DOTS, 1);
}

/* Lights dots in proportion to the cell's points, where most of them are. */
static void light_cell(Tally *cell, Point corner, double scale, const PlotArea *area, GArray *dots,
                       GArray *faint)
{
    const double wanted = cell->own_total / scale;
    for (int lit = 0; lit < fmax(round(wanted), 1); lit++) {
        int best = 0;
        for (int d = 1; d < CELL_DOTS; d++)
            best = cell->own[d] > cell->own[best] ? d : best;
        if (cell->own[best] == 0)
            return;
        cell->own[best] = 0;
        const div_t place = div(best, DOTS_ACROSS);
        add_dot(wanted < 0.5 ? faint : dots, area, corner.x + place.rem, corner.y + place.quot);
    }
}

void density_dots(const Density *density, const Panel *panel, size_t layer, const PlotArea *area,
                  GArray *dots, GArray *faint)
{
    const size_t across = (size_t)area->columns.most + 1;
    const size_t down = (size_t)area->rows.most + 1;
    g_autofree Tally *cells = NEW(Tally, across * down);
    for (size_t l = 0; l < panel->layers->len; l++)
        tally_layer(cells, density, panel, l, area, l == layer);
    const double scale = points_to_a_dot(cells, across * down);
    for (size_t y = 0; y < down; y++)
        for (size_t x = 0; x < across; x++)
            light_cell(&cells[y * across + x],
                       (Point){ DOTS_ACROSS * (double)x, DOTS_DOWN * (double)y }, scale, area, dots,
                       faint);
    if (density->largest > 1 && !density->grid)
        add_discs(density, layer, area, dots, faint);
}

char *density_describe(const Figure *figure)
{
    size_t largest = 0;
    bool is_binned = false;
    for (size_t p = 0; p < figure->count; p++) {
        g_auto(Density) density = density_of(&figure->panels[p]);
        largest = MAX(largest, density.largest);
        is_binned |= density.grid > 0;
    }
    if (largest <= 1)
        return NULL;
    return g_strdup_printf("%s points share a mark, sized by their number (up to %s).",
                           is_binned ? "Neighbouring" : "Tied", text_count(largest).text);
}
