/* The formulas are those of edge/covariance.c and infer/two_groups.c. In one group, let a pair have
 * the cosine c, the product s of its scales, the product t of its tails over their SDs, and
 * q = m Σ x²y² at length 1. Its edge is s c, and its scaled variance is s² v, where
 *
 *     v = max(u (q − c²), f + t |c|),  u = ν/(ν − 2),  and f is the floor.
 *
 * Let c err by e and q by e q (edge/products.h). As v ≥ f, Cauchy's inequality shows that the
 * errors in the two edges move a key by at most e √((ν₀ + ν₁)/f). As u q ≤ v + u, v errs by at most
 * the share e (1 + (3u + t)/f), and the key by half of that. */
#include "infer/rough_keys.h"

#include "base/numeric.h"
#include "edge/products.h"
#include "infer/parts.h"

enum { PARTS = 2, LEAST_PAIRS_A_FEATURE = 64, MOST_SAMPLES = 512, LEAST_DIVISOR = 4 };
enum { DIAGONAL_ROWS = 48 };

typedef struct {
    Products *products;
    float unbiasing, floor;
    float share, pooled_share; /* of its scaled variance in the contrast's two variances */
} RoughPart;

typedef struct {
    RoughKeys keys;
    const Test *test;
    const double *bars;
    RoughPart parts[PARTS];
} RoughContrast;

/* One part's numbers along a row of a block. */
typedef struct {
    const float *cosines, *squared, *scales, *tails;
    float own_scale, own_tail, samples;
    RoughPart part;
} PartRow;

static PartRow part_row(const RoughPart *part, const Block *block, size_t row, const float *planes)
{
    const float *cosines = planes + row * block->columns;
    return (PartRow){ cosines,
                      cosines + block_size(block),
                      part->products->scales + block->column,
                      part->products->tails + block->column,
                      part->products->scales[block->row + row],
                      part->products->tails[block->row + row],
                      (float)part->products->samples,
                      *part };
}

static inline float larger(float a, float b)
{
    return a > b ? a : b;
}

static inline float scaled_variance(const PartRow *row, size_t c)
{
    const float cosine = row->cosines[c];
    const float scale = row->own_scale * row->scales[c];
    return scale * scale *
           larger(row->part.unbiasing * (row->samples * row->squared[c] - cosine * cosine),
                  row->part.floor + row->own_tail * row->tails[c] * fabsf(cosine));
}

VECTORISED static void rough_row(PartRow a, PartRow b, size_t count, double *restrict keys)
{
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const float first = scaled_variance(&a, c);
        const float second = scaled_variance(&b, c);
        const float variance = larger(first * a.part.share + second * b.part.share,
                                      first * a.part.pooled_share + second * b.part.pooled_share);
        keys[c] = fabsf(b.own_scale * b.scales[c] * b.cosines[c] -
                        a.own_scale * a.scales[c] * a.cosines[c]) /
                  sqrtf(variance);
    }
}

static inline bool is_in_doubt(RoughKeys errors, double key, double bar, double largest)
{
    const double error = errors.absolute + errors.relative * key;
    return (fabs(key - bar) <= error) | (key + error >= largest);
}

VECTORISED static bool any_in_doubt(RoughKeys errors, const double *keys, const double *bars,
                                    size_t count, double largest)
{
    uint64_t any = 0;
#pragma omp simd reduction(| : any)
    for (size_t c = 0; c < count; c++)
        any |= is_in_doubt(errors, keys[c], bars[c], largest);
    return any != 0;
}

/* The bars of a row of the block, from its first pair on. */
static const double *bars_of(const RoughContrast *self, const Block *block, size_t row)
{
    return self->bars + family_index(self->keys.source.family, block->row + row,
                                     block->column + block_first_column(block, row));
}

/* A tile's rows of bars lie too far apart for the processor to fetch them unasked. Unless this is
 * inlined, GCC drops it as having no effect. */
static inline __attribute__((always_inline)) void prefetch_bars(const RoughContrast *self,
                                                                const Block *block, size_t row)
{
    if (row >= block->rows || block_first_column(block, row) >= block->columns)
        return;
    const double *bars = bars_of(self, block, row);
    for (size_t c = 0; c < block->columns - block_first_column(block, row); c += LANES)
        __builtin_prefetch(bars + c);
}

/* Makes a row's doubtful keys exact, and keeps `largest` the largest of the exact ones. */
static void settle_row(const RoughContrast *self, const Tile *tile, size_t row, double *largest)
{
    const Block *block = &tile->block;
    const size_t first = block_first_column(block, row);
    if (first >= block->columns)
        return;
    const size_t start = row * block->columns + first;
    const double *keys = tile->key + start;
    const double *bars = bars_of(self, block, row);
    if (!any_in_doubt(self->keys, keys, bars, block->columns - first, *largest))
        return;
    for (size_t c = 0; c < block->columns - first; c++) {
        if (!is_in_doubt(self->keys, keys[c], bars[c], *largest))
            continue;
        Tile place = tile_place(tile, start + c);
        source_pair(&self->test->source, &place, block->row + row, block->column + first + c);
        *largest = fmax(*largest, keys[c]);
    }
}

/* `strip` is some of the tile's rows, and its columns from some point on. */
static void fill_strip(const RoughContrast *self, const Block *strip, Tile *tile, double *largest)
{
    float *planes[PARTS];
    for (size_t g = 0; g < PARTS; g++) {
        planes[g] = (float *)(void *)tile->scratch + 2 * g * block_size(strip);
        products_rough(self->parts[g].products, strip, planes[g]);
        products_rough_squared(self->parts[g].products, strip, planes[g] + block_size(strip));
    }
    const Block *block = &tile->block;
    for (size_t r = 0; r < strip->rows; r++) {
        const size_t row = strip->row - block->row + r;
        prefetch_bars(self, block, row + 1);
        rough_row(part_row(&self->parts[0], strip, r, planes[0]),
                  part_row(&self->parts[1], strip, r, planes[1]), strip->columns,
                  tile->key + (row + 1) * block->columns - strip->columns);
        settle_row(self, tile, row, largest);
    }
}

/* A tile on the diagonal goes in strips, which leave out much of its lower half. */
static void fill(const EdgeSource *source, Tile *tile)
{
    const Block *block = &tile->block;
    const size_t height = block_first_column(block, block->rows - 1) ? DIAGONAL_ROWS : block->rows;
    double largest = 0;
    for (size_t row = 0; row < block->rows; row += height) {
        const size_t first = block_first_column(block, row) / LANES * LANES;
        const Block strip = { block->row + row, block->column + first,
                              MIN(height, block->rows - row), block->columns - first };
        if (first < block->columns)
            fill_strip((const RoughContrast *)source, &strip, tile, &largest);
    }
}

static bool add_part(RoughContrast *self, size_t g, double unit)
{
    Estimator *const *groups = self->test->groups;
    const Estimator *own = groups[g];
    const VarianceShares shares = two_groups_shares(groups, self->test->inference, g);
    RoughPart *part = &self->parts[g];
    *part = (RoughPart){ products_new(own, unit, true, NULL),
                         (float)(own->divisor / (own->divisor - 2)), (float)own->dot.least_variance,
                         (float)shares.own, (float)shares.pooled };
    if (!part->products)
        return false;
    double heaviest = 0;
    for (size_t f = 0; f < own->features; f++) {
        if (isnan(part->products->scales[f]))
            return false;
        heaviest = at_least(heaviest, part->products->tails[f]);
    }
    const double error = part->products->error;
    const double floor = part->floor;
    self->keys.absolute =
        fmax(self->keys.absolute, error * sqrt((groups[0]->divisor + groups[1]->divisor) / floor));
    self->keys.relative = fmax(
        self->keys.relative, error * (1 + (3 * part->unbiasing + heaviest * heaviest) / floor) / 2);
    return true;
}

static bool applies(const Test *test)
{
    const Family family = test->source.family;
    bool suits = test_is_plain(test) && test_has_p(test) &&
                 test->design.kind == &two_groups_design &&
                 family_size(family) >= LEAST_PAIRS_A_FEATURE * family.features;
    for (size_t g = 0; suits && g < PARTS; g++) {
        const Estimator *own = test->groups[g];
        suits = own->dot.vectors && own->dot.least_variance > 0 &&
                own->dot.vectors->size2 <= MOST_SAMPLES && own->divisor >= LEAST_DIVISOR;
    }
    return suits;
}

RoughKeys *rough_keys_new(const Test *test, const double *bars)
{
    if (!applies(test))
        return NULL;
    RoughContrast *self = NEW(RoughContrast, 1);
    *self = (RoughContrast){ .keys.source = { test->source.family, test->source.parts,
                                              .scratch_planes = PARTS, .fill = fill },
                             .test = test,
                             .bars = bars };
    g_autoptr(RoughKeys) keys = &self->keys;
    const double unit = products_usual_scale(test->groups[0]);
    return add_part(self, 0, unit) && add_part(self, 1, unit) ? g_steal_pointer(&keys) : NULL;
}

void rough_keys_free(RoughKeys *keys)
{
    RoughContrast *self = (RoughContrast *)keys;
    for (size_t g = 0; g < PARTS; g++)
        products_free(self->parts[g].products);
    g_free(self);
}
