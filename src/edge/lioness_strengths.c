/* Every sample's node strengths in one pass: each tile of R serves all samples while in cache. */
#include "base/numeric.h"
#include "edge/lioness.h"
#include "edge/sweep.h"

#include <math.h>

typedef struct {
    Consumer consumer;
    const Lioness *lioness;
    size_t side;
    gsl_matrix *partial; /* for each thread and sample: a tile's row sums, then its column sums */
    gsl_matrix *totals;
} StrengthSums;

static double *partial_sums(const StrengthSums *self, size_t thread, size_t sample)
{
    return matrix_row(self->partial, thread * self->lioness->samples + sample);
}

static inline double size_or_zero(double value)
{
    return fabs(value) > 0 ? fabs(value) : 0;
}

/* lioness_value, rearranged to vectorise. It passes over outliers, where it gives NaN. */
VECTORISED static void add_updates(const Lioness *lioness, const Tile *tile, size_t sample,
                                   double *row_sums, double *column_sums)
{
    const Block block = tile->block;
    const double n = (double)lioness->samples;
    const double *stretch = matrix_row(lioness->stretch, sample);
    const double *pull = matrix_row(lioness->pull, sample);
    for (size_t row = 0; row < block.rows; row++) {
        const double *whole = tile->estimate + row * block.columns;
        const double own_stretch = (n - 1) * stretch[block.row + row];
        const double own_pull = (n - 1) * pull[block.row + row];
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t c = 0; c < block.columns; c++) {
            const double size =
                size_or_zero(whole[c] * (n - own_stretch * stretch[block.column + c]) +
                             own_pull * pull[block.column + c]);
            sum += size;
            column_sums[c] += size;
        }
        row_sums[row] = sum;
    }
}

static void add_directly(const StrengthSums *self, const Tile *tile, size_t thread, size_t sample,
                         size_t row, size_t column)
{
    const Block *block = &tile->block;
    const double size =
        size_or_zero(lioness_value(self->lioness, sample, block->row + row, block->column + column,
                                   tile->estimate[row * block->columns + column]));
    double *sums = partial_sums(self, thread, sample);
    sums[row] += size;
    sums[self->side + column] += size;
}

static void add_outliers(const StrengthSums *self, const Tile *tile, size_t thread)
{
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows; row++) {
        const Outlier *first = &self->lioness->outliers[block->row + row];
        for (size_t column = 0; column < block->columns; column++) {
            const Outlier *second = &self->lioness->outliers[block->column + column];
            if (first->rest)
                add_directly(self, tile, thread, first->sample, row, column);
            if (second->rest && !(first->rest && first->sample == second->sample))
                add_directly(self, tile, thread, second->sample, row, column);
        }
    }
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const StrengthSums *self = (const StrengthSums *)consumer;
    for (size_t i = 0; i < self->lioness->samples; i++) {
        double *sums = partial_sums(self, thread, i);
        vector_fill(sums + self->side, self->side, 0);
        add_updates(self->lioness, tile, i, sums, sums + self->side);
    }
    add_outliers(self, tile, thread);
}

static void merge(Consumer *consumer, const Tile *tile, size_t thread)
{
    const StrengthSums *self = (const StrengthSums *)consumer;
    for (size_t i = 0; i < self->lioness->samples; i++) {
        const double *sums = partial_sums(self, thread, i);
        double *totals = matrix_row(self->totals, i);
        for (size_t row = 0; row < tile->block.rows; row++)
            totals[tile->block.row + row] += sums[row];
        for (size_t column = 0; column < tile->block.columns; column++)
            totals[tile->block.column + column] += sums[self->side + column];
    }
}

static bool varies(const Lioness *lioness, size_t sample, size_t feature)
{
    return !isnan(
        lioness_without(lioness, sample, feature, feature, matrix_row(lioness->rows, feature)[0]));
}

static void mark_undefined(const Lioness *lioness, size_t sample, double *strengths)
{
    size_t varying = 0;
    for (size_t f = 0; f < lioness->source.family.features && varying < 2; f++)
        varying += varies(lioness, sample, f);
    for (size_t f = 0; f < lioness->source.family.features; f++)
        if (strengths[f] == 0 && (varying < 2 || !varies(lioness, sample, f)))
            strengths[f] = NAN;
}

gsl_matrix *lioness_strengths(const Lioness *lioness, Progress *progress, Error *err)
{
    const size_t n = lioness->samples;
    const size_t side = MIN(source_tile_side(&lioness->source), lioness->source.family.features);
    g_autoptr(gsl_matrix) partial = matrix_new(threads_count() * n, 2 * side, err);
    g_autoptr(gsl_matrix) totals = matrix_new(n, lioness->source.family.features, err);
    if (!partial || !totals)
        return NULL;
    gsl_matrix_set_zero(totals);
    StrengthSums sums = { { .digest = digest, .merge = merge }, lioness, side, partial, totals };
    if (!sweep(&lioness->source, &sums.consumer, NULL, "summing strengths", progress, err))
        return NULL;
    for (size_t i = 0; i < n; i++)
        mark_undefined(lioness, i, matrix_row(totals, i));
    return g_steal_pointer(&totals);
}
