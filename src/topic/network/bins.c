#include "topic/network/bins.h"

#include "base/numeric.h"
#include "topic/edge_status.h"

#include <string.h>

/* Bins each edge among the features from `first` to before `end`, once: in the row of its `from`
 * and the column of its `to`, or the other way round. */
typedef struct {
    const Cut *cut; /* NULL for all edges */
    Bins *bins;
    size_t first, end;
    const uint32_t *from_bin, *to_bin; /* of each feature */
    bool is_turned;
} Binner;

/* A tile's edges lie all over the bins, and adding each to its own would miss the cache. So a
 * column of tiles is first summed into a strip for each bin, which has a place for each column. */
typedef struct {
    double estimate[LONGEST_SIDE], part[MOST_GROUPS][LONGEST_SIDE];
    float peak[LONGEST_SIDE];
    uint32_t count[LONGEST_SIDE], from[LONGEST_SIDE];
} Strip;

size_t bins_width(size_t features)
{
    return MAX((features + MOST_BINS_ACROSS - 1) / MOST_BINS_ACROSS, 1);
}

static Bins *bins_new(Square start, Square width, Square count)
{
    const size_t bytes = count.row * count.column * sizeof(EdgeSum);
    /* Fresh pages that are read before they are written would each fault twice. */
    Bins *bins = g_atomic_rc_box_alloc(sizeof(Bins) + bytes);
    memset(bins->sums, 0, bytes);
    *bins = (Bins){ start, width, count };
    return bins;
}

static inline void edge_sum_add(EdgeSum *sum, const EdgeSum *more)
{
    if (more->peak > sum->peak || (!sum->count && more->count)) {
        sum->peak = more->peak;
        sum->from = more->from;
        sum->to = more->to;
    }
    sum->estimate += more->estimate;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        sum->part[g] += more->part[g];
    sum->count += more->count;
}

static inline void edge_sum_edge(EdgeSum *sum, const Edge *edge)
{
    EdgeSum one = { edge->estimate, { 0 }, (float)fabs(edge->estimate), 1, edge->from, edge->to };
    memcpy(one.part, edge->part, sizeof one.part);
    if (isfinite(edge->estimate))
        edge_sum_add(sum, &one);
}

static EdgeSum *sum_of(const Binner *binner, size_t from_bin, size_t to)
{
    const size_t across = binner->bins->count.column;
    return &binner->bins->sums[binner->is_turned ? binner->to_bin[to] * across + from_bin
                                                 : from_bin * across + binner->to_bin[to]];
}

static size_t strip_count(const Binner *binner)
{
    return binner->is_turned ? binner->bins->count.column : binner->bins->count.row;
}

static void drop_unkept(const Cut *cut, Tile *tile)
{
    const double *strengths = tile_strengths(tile, cut->ranking);
    for (size_t at = 0; at < block_size(&tile->block); at++) {
        const Edge edge = fabs(strengths[at]) >= cut->least ? tile_edge(tile, at) : (Edge){ 0 };
        if (edge.from == edge.to || !cut_keeps(cut, &edge))
            tile->estimate[at] = NAN;
    }
}

VECTORISED static void strip_add_row(Strip *strip, const Tile *tile, size_t row, size_t parts)
{
    const size_t columns = tile->block.columns;
    const double *estimates = tile->estimate + row * columns;
    const uint32_t from = (uint32_t)(tile->block.row + row);
#pragma omp simd
    for (size_t c = 0; c < columns; c++) {
        const bool counts = isfinite(estimates[c]);
        const float size = (float)fabs(estimates[c]);
        const bool leads = counts & ((size > strip->peak[c]) | (strip->count[c] == 0));
        strip->estimate[c] += counts ? estimates[c] : 0;
        strip->peak[c] = leads ? size : strip->peak[c];
        strip->from[c] = leads ? from : strip->from[c];
        strip->count[c] += counts;
    }
    for (size_t g = 0; g < parts; g++) {
        const double *own = tile->part[g] + row * columns;
#pragma omp simd
        for (size_t c = 0; c < columns; c++) {
            const double part = own[c];
            strip->part[g][c] += isfinite(estimates[c]) ? part : 0;
        }
    }
}

static void add_tile(const Binner *binner, Tile *tile, size_t parts, Strip *strips)
{
    if (binner->cut)
        drop_unkept(binner->cut, tile);
    for (size_t row = 0; row < tile->block.rows; row++)
        if (tile->block.row + row >= binner->first)
            strip_add_row(&strips[binner->from_bin[tile->block.row + row]], tile, row, parts);
}

static inline EdgeSum strip_column(const Strip *strip, size_t c, uint32_t to)
{
    EdgeSum sum = {
        strip->estimate[c], { 0 }, strip->peak[c], strip->count[c], strip->from[c], to
    };
    for (size_t g = 0; g < MOST_GROUPS; g++)
        sum.part[g] = strip->part[g][c];
    return sum;
}

static void add_strips(const Binner *binner, const Block *block, const Strip *strips)
{
    for (size_t bin = 0; bin < strip_count(binner); bin++)
        for (size_t c = 0; c < block->columns && block->column + c < binner->end; c++) {
            if (strips[bin].count[c] == 0)
                continue;
            const EdgeSum sum = strip_column(&strips[bin], c, (uint32_t)(block->column + c));
            edge_sum_add(sum_of(binner, bin, sum.to), &sum);
        }
}

/* The strips are added in turn, so the sums do not depend on the threads. */
static bool bin_all(const Binner *binner, const EdgeSource *source, Progress *progress, Error *err)
{
    const size_t side = source_tile_side(source);
    const size_t first = binner->first - binner->first % side;
    progress_begin(progress, "binning edges", family_block_count(source->family, side));
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
        g_autofree Strip *strips = g_new(Strip, strip_count(binner));
        tile->least_key = cut_least_key(binner->cut);
        tile->least_size = cut_least_size(binner->cut);
#pragma omp for schedule(dynamic) ordered
        for (size_t column = first; column < binner->end; column += side) {
            const size_t end = MIN(column + 1, source->family.from_end);
            memset(strips, 0, strip_count(binner) * sizeof *strips);
            for (size_t row = first; row < end && !progress_cancelled(progress); row += side) {
                tile_fill(tile, source, row, column);
                add_tile(binner, tile, source->parts, strips);
                progress_advance(progress, block_has_pairs(&tile->block));
            }
#pragma omp ordered
            if (!progress_cancelled(progress))
                add_strips(binner, &tile->block, strips);
        }
    }
    return progress_check(progress, err);
}

static bool bin_edges(const Binner *binner, const Analysis *analysis, const Decision *decision,
                      Progress *progress, Error *err)
{
    const EdgeList *list = analysis_edges_at_hand(analysis, decision);
    for (size_t i = 0; list && i < list->count; i++) {
        const Edge *edge = &list->edges[i];
        if (edge->from >= binner->first && edge->to < binner->end &&
            (!decision || cut_keeps(&decision->cut, edge)))
            edge_sum_edge(sum_of(binner, binner->from_bin[edge->from], edge->to), edge);
    }
    return list || binner->first + 1 >= binner->end ||
           bin_all(binner, analysis_source(analysis), progress, err);
}

static void mirror(Bins *bins)
{
    const size_t side = bins->count.row;
    for (size_t row = 0; row < side; row++)
        for (size_t column = row; column < side; column++) {
            EdgeSum *above = &bins->sums[row * side + column];
            const EdgeSum below = bins->sums[column * side + row];
            edge_sum_add(above, &below);
            bins->sums[column * side + row] = *above;
        }
}

static uint32_t *bin_of_each(const Ordering *ordering, size_t features, size_t width)
{
    uint32_t *bins = NEW(uint32_t, features);
    for (size_t f = 0; f < features; f++)
        bins[f] = ordering->positions[f] / (uint32_t)width;
    return bins;
}

Bins *bins_of_all(const Analysis *analysis, const MatrixAxes *axes, bool only_kept,
                  Progress *progress, Error *err)
{
    const Family family = analysis_source(analysis)->family;
    const Square width = { bins_width(axes->size.row), bins_width(axes->size.column) };
    const Square count = { (axes->size.row + width.row - 1) / width.row,
                           (axes->size.column + width.column - 1) / width.column };
    g_autofree uint32_t *rows = bin_of_each(axes->rows, family.features, width.row);
    g_autofree uint32_t *columns = bin_of_each(axes->columns, family.features, width.column);
    const Decision *decision = only_kept ? &analysis->verdict->decision : NULL;
    const Cut *cut = decision ? &decision->cut : NULL;
    Bins *bins = bins_new((Square){ 0 }, width, count);
    const Binner upright = { cut, bins, 0, family.features, rows, columns, false };
    const Binner turned = { cut, bins, family.to_start, family.from_end, columns, rows, true };
    if (!bin_edges(&upright, analysis, decision, progress, err) ||
        (!family_is_all(family) && !bin_edges(&turned, analysis, decision, progress, err)))
        g_clear_pointer(&bins, g_atomic_rc_box_release);
    else if (family_is_all(family))
        mirror(bins);
    return bins;
}

static void fill_row(const Analysis *analysis, const MatrixAxes *axes, size_t row, Tile *tile,
                     Bins *all, Bins *kept)
{
    const size_t a = axes->rows->features[all->start.row + row];
    for (size_t c = 0; c < all->count.column; c++) {
        const size_t b = axes->columns->features[all->start.column + c];
        if (a == b)
            continue;
        const Edge edge = edge_status_edge(analysis, tile, a, b);
        edge_sum_edge(&all->sums[row * all->count.column + c], &edge);
        if (edge_status_keeps(analysis, &edge))
            edge_sum_edge(&kept->sums[row * all->count.column + c], &edge);
    }
}

bool bins_of_window(const Analysis *analysis, const MatrixAxes *axes, Block window, Bins **all,
                    Bins **kept, Progress *progress, Error *err)
{
    const Square start = { window.row, window.column };
    const Square count = { window.rows, window.columns };
    *all = bins_new(start, (Square){ 1, 1 }, count);
    *kept = bins_new(start, (Square){ 1, 1 }, count);
    progress_begin(progress, "zooming in", window.rows);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
#pragma omp for schedule(dynamic)
        for (size_t row = 0; row < window.rows; row++) {
            if (!progress_cancelled(progress))
                fill_row(analysis, axes, row, tile, *all, *kept);
            progress_advance(progress, 1);
        }
    }
    return progress_check(progress, err);
}

EdgeSum bins_sum(const Bins *bins, Block block)
{
    const size_t top = (block.row - bins->start.row) / bins->width.row;
    const size_t left = (block.column - bins->start.column) / bins->width.column;
    EdgeSum sum = { 0 };
    for (size_t r = 0; r * bins->width.row < block.rows; r++)
        for (size_t c = 0; c * bins->width.column < block.columns; c++)
            edge_sum_add(&sum, &bins->sums[(top + r) * bins->count.column + left + c]);
    return sum;
}
