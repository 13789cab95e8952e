#include "topic/network/bins.h"

#include "base/numeric.h"
#include "topic/edge_status.h"

#include <string.h>

typedef struct {
    const Cut *cut;         /* NULL for all edges */
    const uint32_t *bin_of; /* each feature */
    Bins *bins;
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

static Bins *bins_new(size_t row, size_t column, size_t width, size_t side)
{
    /* Fresh pages that are read before they are written would each fault twice. */
    Bins *bins = g_atomic_rc_box_alloc(sizeof(Bins) + side * side * sizeof(EdgeSum));
    memset(bins->sums, 0, side * side * sizeof(EdgeSum));
    *bins = (Bins){ row, column, width, side };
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

static EdgeSum *sum_of(const Binner *binner, size_t row_bin, size_t feature)
{
    return &binner->bins->sums[row_bin * binner->bins->side + binner->bin_of[feature]];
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
        strip_add_row(&strips[binner->bin_of[tile->block.row + row]], tile, row, parts);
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
    for (size_t bin = 0; bin < binner->bins->side; bin++)
        for (size_t c = 0; c < block->columns; c++) {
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
    progress_begin(progress, "binning edges", family_block_count(source->family, side));
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(source);
        g_autofree Strip *strips = g_new(Strip, binner->bins->side);
        tile->least_key = cut_least_key(binner->cut);
#pragma omp for schedule(dynamic) ordered
        for (size_t column = 0; column < source->family.features; column += side) {
            memset(strips, 0, binner->bins->side * sizeof *strips);
            for (size_t row = 0; row <= column && !progress_cancelled(progress); row += side) {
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

static void mirror(Bins *bins)
{
    for (size_t row = 0; row < bins->side; row++)
        for (size_t column = row; column < bins->side; column++) {
            EdgeSum *above = &bins->sums[row * bins->side + column];
            const EdgeSum below = bins->sums[column * bins->side + row];
            edge_sum_add(above, &below);
            bins->sums[column * bins->side + row] = *above;
        }
}

Bins *bins_of_all(const Analysis *analysis, const Ordering *ordering, bool only_kept,
                  Progress *progress, Error *err)
{
    const size_t p = cohort_features(analysis->cohort);
    const size_t width = bins_width(p);
    g_autofree uint32_t *bin_of = NEW(uint32_t, p);
    for (size_t f = 0; f < p; f++)
        bin_of[f] = ordering->positions[f] / (uint32_t)width;
    const Decision *decision = only_kept ? &analysis->verdict->decision : NULL;
    const Binner binner = { decision ? &decision->cut : NULL, bin_of,
                            bins_new(0, 0, width, (p + width - 1) / width) };
    const EdgeList *list = analysis_edges_at_hand(analysis, decision);
    for (size_t i = 0; list && i < list->count; i++) {
        const Edge *edge = &list->edges[i];
        if (!decision || cut_keeps(&decision->cut, edge))
            edge_sum_edge(sum_of(&binner, bin_of[edge->from], edge->to), edge);
    }
    if (!list && !bin_all(&binner, analysis_source(analysis), progress, err)) {
        g_atomic_rc_box_release(binner.bins);
        return NULL;
    }
    mirror(binner.bins);
    return binner.bins;
}

static void fill_row(const Analysis *analysis, const Ordering *ordering, size_t row, Tile *tile,
                     Bins *all, Bins *kept)
{
    const size_t a = ordering->features[all->row + row];
    for (size_t c = 0; c < all->side; c++) {
        const size_t b = ordering->features[all->column + c];
        if (!family_has(analysis_source(analysis)->family, MIN(a, b), MAX(a, b)))
            continue;
        const Edge edge = edge_status_edge(analysis, tile, a, b);
        edge_sum_edge(&all->sums[row * all->side + c], &edge);
        if (edge_status_keeps(analysis, &edge))
            edge_sum_edge(&kept->sums[row * all->side + c], &edge);
    }
}

bool bins_of_window(const Analysis *analysis, const Ordering *ordering, Block window, Bins **all,
                    Bins **kept, Progress *progress, Error *err)
{
    *all = bins_new(window.row, window.column, 1, window.rows);
    *kept = bins_new(window.row, window.column, 1, window.rows);
    progress_begin(progress, "zooming in", window.rows);
#pragma omp parallel
    {
        g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
#pragma omp for schedule(dynamic)
        for (size_t row = 0; row < window.rows; row++) {
            if (!progress_cancelled(progress))
                fill_row(analysis, ordering, row, tile, *all, *kept);
            progress_advance(progress, 1);
        }
    }
    return progress_check(progress, err);
}

EdgeSum bins_sum(const Bins *bins, Block block)
{
    const size_t top = (block.row - bins->row) / bins->width;
    const size_t left = (block.column - bins->column) / bins->width;
    EdgeSum sum = { 0 };
    for (size_t r = 0; r * bins->width < block.rows; r++)
        for (size_t c = 0; c * bins->width < block.columns; c++)
            edge_sum_add(&sum, &bins->sums[(top + r) * bins->side + left + c]);
    return sum;
}
