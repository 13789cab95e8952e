#include "infer/screen.h"

#include "base/numeric.h"
#include "edge/products.h"
#include "infer/parts.h"

#include <float.h>

enum { LEAST_PAIRS_A_FEATURE = 256, MOST_SAMPLES = 512, MOST_PARTS = 2 };

typedef struct {
    Test test;
    Test *plain;
    Products *products[MOST_PARTS];
    VarianceShares shares[MOST_PARTS]; /* one group has only the last */
} Screen;

/* An edge may matter if it reaches one of these. INFINITY rules one out. */
typedef struct {
    float size;        /* of the estimate, in the square of the products' unit */
    float correlation; /* of tanh Δz, in place of the size, for a contrast of correlations */
    float key;         /* estimate²/variance, on the linear scale */
} Limits;

/* The least estimate that can have this key, on Fisher's scale. No scaled variance is below the
 * estimator's noise. One group has t = |r| √(df / (1 − r²)), and two have a Wald test. */
static double least_fisher_size(const Test *test, double key)
{
    Estimator *const *parts = test->groups;
    if (!design_compares(test->design))
        return 1 / sqrt(1 + (parts[0]->effective - 1) / (parts[0]->noise * key * key));
    return key * sqrt(parts[0]->noise / parts[0]->divisor + parts[1]->noise / parts[1]->divisor);
}

/* A finite limit stays finite, and small enough to multiply. To lower a limit is always safe. */
static float in_single(double limit)
{
    return limit < INFINITY ? (float)fmin(limit, 1e12) : INFINITY;
}

static Limits limits_of(const Screen *self, const Tile *tile)
{
    const Test *test = &self->test;
    double size = tile->least_size > 0 ? tile->least_size : INFINITY;
    double key = tile->least_key;
    if (!test_has_p(test) || test->scale == SCALE_FISHER) {
        if (key < ESTIMATES_ONLY)
            size = fmin(size, test_has_p(test) ? least_fisher_size(test, key) : key);
        key = INFINITY;
    }
    if (test->scale == SCALE_FISHER && design_compares(test->design))
        return (Limits){ INFINITY, (float)tanh(size), INFINITY };
    const double unit = self->products[0]->unit;
    return (Limits){ in_single(size / unit / unit), INFINITY, in_single(key * key) };
}

/* One part's rough products along a row of a tile. */
typedef struct {
    const float *cosines, *squared; /* the second is NULL if the variance has a floor */
    const float *scales, *tails;    /* of the columns */
    float own_scale, own_tail, error, samples;
    float least_variance, own_share, pooled_share;
} RoughRow;

/* The two functions that follow set `doubt` to 1 where the pair may reach a limit, and otherwise to
 * 0. Each asks whether it surely falls short, so that a NaN leaves it in doubt. */

/* tanh(atanh b − atanh a) = (b − a)/(1 − ab). */
VECTORISED static void doubt_correlations(const RoughRow *parts, size_t count, float limit,
                                          uint32_t *doubt)
{
    const float *a = parts[0].cosines;
    const float *b = parts[1].cosines;
    const float slack = 3 * (parts[0].error + parts[1].error);
    const float own = parts[0].own_scale * parts[1].own_scale;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const float one = own * parts[0].scales[c] * parts[1].scales[c]; /* or NaN */
        doubt[c] = fabsf(b[c] - a[c]) + slack < limit * (one - a[c] * b[c]) ? 0U : 1U;
    }
}

/* Lower bounds on one part's scaled variances. */
static inline void least_variances(RoughRow part, size_t count, float *out)
{
    const float own = part.own_scale * part.own_scale;
    if (!part.squared) {
#pragma omp simd
        for (size_t c = 0; c < count; c++)
            out[c] = own * part.scales[c] * part.scales[c] *
                     (part.least_variance +
                      part.own_tail * part.tails[c] * (fabsf(part.cosines[c]) - part.error));
        return;
    }
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const float cosine = fabsf(part.cosines[c]) + part.error;
        out[c] = own * part.scales[c] * part.scales[c] *
                 (part.samples * (1 - part.error) * part.squared[c] - cosine * cosine);
    }
}

/* One group's edge is its difference from nothing; it is then in both of `parts`. */
VECTORISED static void doubt_differences(const RoughRow *parts, size_t part_count, size_t count,
                                         Limits limits, uint32_t *doubt)
{
    const RoughRow a = parts[0];
    const RoughRow b = parts[1];
    const float own_a = part_count > 1 ? a.own_scale : 0;
    float most[LONGEST_SIDE];
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const float scale_a = own_a * a.scales[c];
        const float scale_b = b.own_scale * b.scales[c];
        most[c] = fabsf(scale_b * b.cosines[c] - scale_a * a.cosines[c]) + scale_a * a.error +
                  scale_b * b.error;
        doubt[c] = most[c] < limits.size ? 0U : 1U;
    }
    if (limits.key == INFINITY)
        return;
    float first[LONGEST_SIDE];
    float second[LONGEST_SIDE];
    least_variances(a, count, first);
    least_variances(b, count, second);
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const float own = first[c] * a.own_share + second[c] * b.own_share;
        const float pooled = first[c] * a.pooled_share + second[c] * b.pooled_share;
        doubt[c] |= most[c] * most[c] < limits.key * (own < pooled ? pooled : own) ? 0U : 1U;
    }
}

/* Lists the pairs of `from` with the features from `to` on whose doubt is 1. */
VECTORISED static void list_doubted(const uint32_t *doubt, size_t count, size_t from, size_t to,
                                    ListedPairs *pairs)
{
    enum { BITS = 32 };
    size_t listed = pairs->count;
    for (size_t first = 0; first < count; first += BITS) {
        const uint32_t size = (uint32_t)MIN(BITS, count - first);
        const uint32_t *some = doubt + first;
        uint32_t bits = 0;
#pragma omp simd reduction(| : bits)
        for (uint32_t i = 0; i < size; i++)
            bits |= some[i] << i;
        for (; bits; bits &= bits - 1, listed++) {
            pairs->from[listed] = (uint32_t)from;
            pairs->to[listed] = (uint32_t)(to + first) + (uint32_t)__builtin_ctz(bits);
        }
    }
    pairs->count = listed;
}

/* The rough planes take the place of the tile's scratch planes, two to one. */
static float *rough_plane(const Tile *tile, size_t part, bool squared)
{
    return (float *)(void *)tile->scratch + (2 * part + squared) * block_size(&tile->block);
}

static inline RoughRow rough_row(const Screen *self, const Tile *tile, size_t side, size_t row)
{
    const size_t part = MIN(side, self->test.design.parts - 1);
    const Block *block = &tile->block;
    const Products *products = self->products[part];
    const Estimator *estimator = self->test.groups[part];
    const size_t start = row * block->columns;
    return (RoughRow){ rough_plane(tile, part, false) + start,
                       products->squares ? rough_plane(tile, part, true) + start : NULL,
                       products->scales + block->column,
                       products->tails + block->column,
                       products->scales[block->row + row],
                       products->tails[block->row + row],
                       products->error,
                       (float)products->samples,
                       (float)estimator->dot.least_variance,
                       (float)self->shares[side].own,
                       (float)self->shares[side].pooled };
}

static void doubt_row(const Screen *self, const Tile *tile, size_t row, Limits limits,
                      uint32_t *doubt)
{
    const size_t count = self->test.design.parts;
    const RoughRow parts[MOST_PARTS] = { rough_row(self, tile, 0, row),
                                         rough_row(self, tile, 1, row) };
    if (limits.correlation < INFINITY)
        doubt_correlations(parts, tile->block.columns, limits.correlation, doubt);
    else
        doubt_differences(parts, count, tile->block.columns, limits, doubt);
}

/* Repeats the last pair. A loop's last few values would otherwise get the scalar logarithm and not
 * the vector one, and a pair's bits would depend on its place in the list. */
static void pad_to_lanes(ListedPairs *pairs)
{
    for (; pairs->count % LANES != 0; pairs->count++) {
        pairs->from[pairs->count] = pairs->from[pairs->count - 1];
        pairs->to[pairs->count] = pairs->to[pairs->count - 1];
    }
}

/* Computes the listed pairs in double precision, puts them in the tile, and empties the list. */
static void settle(const Screen *self, ListedPairs *pairs, Tile *tile)
{
    const Test *test = self->plain;
    pad_to_lanes(pairs);
    double estimates[MOST_PAIRS_LISTED];
    double edges[MOST_PARTS][MOST_PAIRS_LISTED];
    double variances[MOST_PARTS][MOST_PAIRS_LISTED];
    Tile packed = { .block = { .rows = 1, .columns = pairs->count },
                    .least_key = tile->least_key,
                    .estimate = estimates,
                    .variance = variances[0],
                    .key = variances[1],
                    .part = { edges[0], edges[1] },
                    .part_variance = { variances[0], variances[1] } };
    const bool is_tested = test_has_p(test) && tile->least_key < ESTIMATES_ONLY;
    for (size_t g = 0; g < test->design.parts; g++) {
        EstimatorPlanes planes = test_planes(test, &packed, g);
        planes.least_key = is_tested ? 0 : ESTIMATES_ONLY;
        const bool squares = is_tested && test->scale == SCALE_LINEAR;
        if (!squares)
            vector_fill(planes.scaled_variance, pairs->count, 0);
        products_exact(self->products[g], pairs, planes.estimate,
                       squares ? planes.scaled_variance : NULL);
        estimator_finish(test->groups[g], pairs, &planes);
    }
    test_combine(test, &packed);
    const Block block = tile->block;
    for (size_t k = 0; k < pairs->count; k++) {
        const size_t place =
            (pairs->from[k] - block.row) * block.columns + pairs->to[k] - block.column;
        tile->estimate[place] = estimates[k];
        tile->variance[place] = variances[0][k];
        if (tile->least_key < ESTIMATES_ONLY)
            tile->key[place] = variances[1][k];
        for (size_t g = 0; g < test->source.parts; g++)
            tile->part[g][place] = edges[g][k];
    }
    pairs->count = 0;
}

/* Gives every edge what the caller may read of a weak one. */
static void fill_weak(const Screen *self, Tile *tile)
{
    const size_t size = block_size(&tile->block);
    const double least_key = tile->least_key;
    if (tile->least_size == 0 && least_key > 0) {
        tile->least_key = ESTIMATES_ONLY;
        self->plain->source.fill(&self->plain->source, tile);
        tile->least_key = least_key;
    } else if (tile->least_size < INFINITY) {
        vector_fill(tile->estimate, size, 0);
    }
    if (least_key < ESTIMATES_ONLY)
        vector_fill(tile->key, size, 0);
}

static void multiply_roughly(const Screen *self, const Tile *tile, Limits limits)
{
    for (size_t g = 0; g < self->test.design.parts; g++) {
        products_rough(self->products[g], &tile->block, rough_plane(tile, g, false));
        if (self->products[g]->squares && limits.key < INFINITY)
            products_rough_squared(self->products[g], &tile->block, rough_plane(tile, g, true));
    }
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Screen *self = (const Screen *)source;
    const Block *block = &tile->block;
    const bool wants_all = tile->least_key == 0 || tile->least_size == EVERY_SIZE;
    if (!wants_all)
        fill_weak(self, tile);
    if (tile->least_key == ESTIMATES_ONLY && tile->least_size == 0)
        return;
    const Limits limits = limits_of(self, tile);
    if (!wants_all)
        multiply_roughly(self, tile, limits);
    uint32_t doubt[LONGEST_SIDE];
    for (size_t c = 0; c < LONGEST_SIDE; c++)
        doubt[c] = 1;
    ListedPairs pairs = { 0 };
    for (size_t row = 0; row < block->rows; row++) {
        if (!wants_all)
            doubt_row(self, tile, row, limits, doubt);
        if (pairs.count + block->columns > MOST_PAIRS_LISTED)
            settle(self, &pairs, tile);
        const size_t first = MIN(block_first_column(block, row), block->columns);
        list_doubted(doubt + first, block->columns - first, block->row + row, block->column + first,
                     &pairs);
    }
    settle(self, &pairs, tile);
}

static void release(EdgeSource *source)
{
    Screen *self = (Screen *)source;
    for (size_t g = 0; g < MOST_PARTS; g++)
        products_free(self->products[g]);
    test_free(self->plain);
    g_free(self);
}

bool test_is_screened(const Test *test)
{
    return test->source.fill == fill;
}

static bool screen_applies(const Test *test)
{
    bool applies = test_is_plain(test) && test->design.parts <= MOST_PARTS &&
                   (!design_compares(test->design) || test->design.kind == &two_groups_design);
    for (size_t g = 0; applies && g < test->design.parts; g++) {
        const Estimator *estimator = test->groups[g];
        /* A contrast on Fisher's scale is bounded as one of cosines, which have a test. */
        const bool needs_divisor = test_has_p(test) || design_compares(test->design);
        applies = estimator->dot.vectors && (estimator->divisor > 0 || !needs_divisor);
    }
    return applies;
}

static bool screen_pays(const Test *test)
{
    const Family family = test->source.family;
    bool pays = family_size(family) >= LEAST_PAIRS_A_FEATURE * family.features;
    for (size_t g = 0; g < test->design.parts; g++)
        pays &= test->groups[g]->dot.vectors->size2 <= MOST_SAMPLES;
    return pays;
}

bool screen_if_it_pays(Test **test, Error *err)
{
    const Test *plain = *test;
    if (!screen_applies(plain) || !screen_pays(plain))
        return true;
    Screen *self = NEW(Screen, 1);
    self->test = *plain;
    g_autoptr(Test) screened = &self->test;
    screened->source.scratch_planes = MAX(plain->source.scratch_planes, MOST_PARTS);
    screened->source.fill = fill;
    screened->source.free = release;
    const double unit = plain->scale == SCALE_FISHER ? 1 : products_usual_scale(plain->groups[0]);
    for (size_t g = 0; g < plain->design.parts; g++) {
        const Estimator *estimator = plain->groups[g];
        const bool needs_squares =
            test_has_p(plain) && plain->scale == SCALE_LINEAR && estimator->dot.least_variance == 0;
        self->products[g] = products_new(estimator, unit, needs_squares, err);
        if (!self->products[g])
            return false;
    }
    self->shares[1].own = 1 / plain->groups[0]->divisor;
    for (size_t g = 0; design_compares(plain->design) && g < MOST_PARTS; g++)
        self->shares[g] = two_groups_shares(plain->groups, plain->inference, g);
    self->plain = *test;
    *test = g_steal_pointer(&screened);
    return true;
}
