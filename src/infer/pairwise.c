#include "infer/pairwise.h"

#include "base/numeric.h"
#include "edge/ties.h"
#include "infer/gapped.h"
#include "infer/parts.h"

#include <math.h>

typedef struct {
    Test test;
    Test *complete;
    const Measure *measure;
    EstimatorOptions options[MOST_GROUPS]; /* with the noise of the whole table */
    const Residuals *groups;
    Gapped *gapped[MOST_GROUPS]; /* NULL unless the measure has `pair` */
    double *gaps;                /* how many each feature has */
    size_t samples;              /* in all groups */
} Pairwise;

/* The pairs of a row whose |t| is yet to be turned into −ln p. That is quicker for many at once. */
typedef struct {
    size_t count;
    double *keys[LONGEST_SIDE]; /* in the tile */
    double t[LONGEST_SIDE], df[LONGEST_SIDE];
} PendingKeys;

/* The filling of one tile, a row at a time. */
typedef struct {
    const Pairwise *self;
    Tile *tile;
    double least_key; /* the caller's */
    double least_own; /* a pair whose own |t| or Q is below this cannot reach least_key */
    double below;     /* the key that such a pair gets */
    double *x, *y;    /* room for a pair's values */
    /* The pair at hand: its place in the tile, its parts' estimators, and the test of those. */
    Tile place;
    Estimator numbers[MOST_GROUPS];
    Test test;
    /* The row at hand: each part's numbers from the matrix products, and the design's estimates
     * from those. They are NaN where the products give none, and for pairs with no gap. */
    GappedRow parts[MOST_GROUPS];
    double estimates[LONGEST_SIDE];
    PendingKeys pending;
} Filling;

/* Prepares the two features as a network of their own. */
static Shared estimate_afresh(const Pairwise *self, size_t group, const size_t *pair,
                              Estimator *numbers, const EstimatorPlanes *out)
{
    g_auto(Residuals) residuals = { 0 };
    size_t features[2];
    if (!residuals_shared(&self->groups[group], pair, features, &residuals))
        return (Shared){ residuals_count_shared(&self->groups[group], pair), 0 };
    g_autoptr(Estimator) estimator =
        self->measure->prepare(&residuals, &self->options[group], NULL);
    if (!estimator)
        return (Shared){ residuals.members->len, 0 };
    enum { PLACES = 4, PAIR = 1, PLANES = 4 };
    g_autofree double *planes = NEW(double, PLACES *(PLANES + estimator->scratch_planes));
    const EstimatorPlanes all = { planes,
                                  planes + PLACES,
                                  out->key ? planes + (size_t)2 * PLACES : NULL,
                                  planes + (size_t)3 * PLACES,
                                  planes + (size_t)PLANES * PLACES,
                                  out->least_key };
    estimator_fill(estimator, &(Block){ 0, 0, 2, 2 }, &all);
    *out->estimate = all.estimate[PAIR];
    *out->scaled_variance = all.scaled_variance[PAIR];
    *out->statistic = all.statistic[PAIR];
    if (out->key && all.key)
        *out->key = all.key[PAIR];
    *numbers = *estimator;
    return (Shared){ residuals.members->len, isnan(*out->estimate) ? 0 : estimator->effective };
}

/* What cosine_pair gives for a correlation to which no ties matter. */
static Shared test_correlation(Filling *filling, size_t group, size_t column,
                               const EstimatorPlanes *out)
{
    const Gapped *gapped = filling->self->gapped[group];
    const GappedRow *row = &filling->parts[group];
    const Shared shared = gapped_shared(gapped, row, column);
    Estimator *numbers = &filling->numbers[group];
    *numbers = *filling->self->complete->groups[group];
    numbers->effective = shared.effective;
    numbers->divisor = shared.effective - 2;
    numbers->null_distribution.df = estimator_df(numbers);
    const double r = *out->estimate = row->estimate[column];
    *out->scaled_variance = filling->test.inference == INFERENCE_CALIBRATED
                                ? at_least(row->jackknife[column], numbers->noise)
                                : 1;
    if (out->key)
        *out->key = fabs(r) * sqrt((shared.effective - 1) / ((1 - r * r) * *out->scaled_variance));
    return shared;
}

/* Adjusting hides ties from Measure.pair, so a fit of the pair alone has its say too. */
static void allow_for_raw_ties(const Pairwise *self, size_t group, const size_t *pair,
                               const EstimatorPlanes *out)
{
    double own[4] = { NAN, NAN, NAN, NAN };
    const EstimatorPlanes afresh = { own, own + 1, out->key ? own + 2 : NULL, own + 3,
                                     .least_key = 0 };
    Estimator unused;
    if (estimate_afresh(self, group, pair, &unused, &afresh).effective == 0)
        own[1] = own[2] = NAN;
    *out->scaled_variance = at_least(own[1], *out->scaled_variance);
    if (out->key)
        *out->key = own[2] > *out->key ? *out->key : own[2];
}

static Shared estimate_part(Filling *filling, size_t group, const size_t *pair)
{
    const Pairwise *self = filling->self;
    const Gapped *gapped = self->gapped[group];
    const bool is_tested = filling->least_key < ESTIMATES_ONLY && test_has_p(&self->test);
    Estimator *numbers = &filling->numbers[group];
    EstimatorPlanes out = test_planes(self->complete, &filling->place, group);
    if (is_tested && !out.key)
        out.least_key = 0; /* the variances are wanted at once, and not bounds on them */
    if (!gapped)
        return estimate_afresh(self, group, pair, numbers, &out);
    const bool is_cosine = self->test.scale == SCALE_FISHER;
    const GappedRow *row = &filling->parts[group];
    const size_t c = pair[1] - row->first;
    if (is_cosine && !isnan(row->estimate[c]) &&
        !gapped_ties_matter(gapped, pair[0], pair[1], row->estimate[c], row->samples[c]))
        return test_correlation(filling, group, c, &out);
    const Shared shared = gapped_pair(gapped, pair[0], pair[1], filling->x, filling->y);
    if (shared.effective == 0)
        return shared;
    self->measure->pair(filling->x, filling->y, shared.samples, shared.effective,
                        &self->options[group], numbers, &out);
    if (is_cosine && is_tested && self->groups[group].adjusted &&
        self->test.inference == INFERENCE_CALIBRATED &&
        1 - *out.estimate * *out.estimate < near_ties_reach(shared.samples, shared.effective - 1))
        allow_for_raw_ties(self, group, pair, &out);
    return shared;
}

/* Turns the key that `test` gave the pair at hand into −ln p, and records its statistic and df. */
static void standardise(Filling *filling, const Test *test)
{
    const Tile *place = &filling->place;
    const NullDistribution own = test->null_distribution;
    *place->df =
        test->inference == INFERENCE_CALIBRATED && own.kind == KEY_IS_T ? own.df : INFINITY;
    if (!test_has_own_statistic(test))
        *place->statistic = copysign(*place->key, *place->estimate);
    if (!test_has_p(test)) {
        *place->key = test_has_p(&filling->self->test) ? NAN : *place->key;
    } else if (*place->key < filling->least_own) {
        *place->key = filling->below;
    } else if (own.kind == KEY_IS_T) {
        PendingKeys *pending = &filling->pending;
        pending->keys[pending->count] = place->key;
        pending->t[pending->count] = *place->key;
        pending->df[pending->count++] = own.df;
    } else if (own.kind == KEY_IS_Q) {
        *place->key = key_surprisal(own, *place->key);
    }
}

static void finish_keys(PendingKeys *pending)
{
    double surprisals[LONGEST_SIDE];
    tail_t_surprisals(pending->count, pending->t, pending->df, surprisals);
    for (size_t i = 0; i < pending->count; i++)
        *pending->keys[i] = surprisals[i];
    pending->count = 0;
}

static void fill_pair(Filling *filling, const size_t *pair)
{
    Test *test = &filling->test;
    Tile *place = &filling->place;
    bool defined = true;
    *place->samples = 0;
    for (size_t g = 0; g < test->design.parts; g++) {
        const Shared shared = estimate_part(filling, g, pair);
        defined &= shared.effective > 0;
        *place->samples += (double)shared.samples;
    }
    if (!defined) {
        *place->estimate = *place->key = *place->statistic = NAN;
        for (size_t g = 0; g < test->source.parts; g++)
            *place->part[g] = NAN;
        return;
    }
    if (test_has_p(&filling->self->test))
        test->null_distribution =
            test->design.kind->null_distribution(test->design, test->groups, test->inference);
    test_combine(test, place);
    if (filling->least_key < ESTIMATES_ONLY)
        standardise(filling, test);
}

/* Shifts the view of one place, which is far quicker than making another with tile_place. */
static void move_place(Filling *filling, const RowPairs *pairs, size_t i)
{
    Tile *place = &filling->place;
    const ptrdiff_t by = filling->tile->estimate + row_pairs_place(pairs, i) - place->estimate;
    place->estimate += by;
    place->variance += by;
    place->key += by;
    place->statistic += by;
    place->samples += by;
    place->df += by;
    for (size_t g = 0; g < filling->test.design.parts; g++) {
        place->part[g] += by;
        place->part_variance[g] += by;
    }
}

/* Finishes the listed pairs that have no gap, and takes them off the list. */
static void finish_complete(Filling *filling, RowPairs *pairs)
{
    const Pairwise *self = filling->self;
    const Block *block = pairs->block;
    if (self->gaps[block->row + pairs->row] > 0)
        return;
    size_t left = 0;
    for (size_t i = 0; i < pairs->count; i++) {
        if (self->gaps[block->column + pairs->columns[i]] > 0) {
            pairs->columns[left++] = pairs->columns[i];
            continue;
        }
        move_place(filling, pairs, i);
        *filling->place.samples = (double)self->samples;
        if (filling->least_key < ESTIMATES_ONLY)
            standardise(filling, self->complete);
    }
    pairs->count = left;
}

static void fill_pairs(Filling *filling, const RowPairs *pairs)
{
    const Pairwise *self = filling->self;
    const Block *block = pairs->block;
    const bool jackknifes =
        self->test.scale == SCALE_FISHER && self->test.inference == INFERENCE_CALIBRATED;
    for (size_t g = 0; jackknifes && g < self->test.design.parts && self->gapped[g]; g++)
        gapped_jackknife(self->gapped[g], pairs, &filling->parts[g]);
    for (size_t i = 0; i < pairs->count; i++) {
        move_place(filling, pairs, i);
        fill_pair(filling,
                  (const size_t[]){ block->row + pairs->row, block->column + pairs->columns[i] });
    }
}

/* The scratch has GAPPED_PLANES for each part, and then one that flags the pairs to fill. */
static double *planes_of(const Tile *tile, size_t part)
{
    return tile->scratch + part * GAPPED_PLANES * block_size(&tile->block);
}

VECTORISED static void estimate_gapped_row(Filling *filling, size_t row)
{
    const Pairwise *self = filling->self;
    const Design design = self->test.design;
    const Block *block = &filling->tile->block;
    const size_t count = block->columns;
    Tile combined = { .block = { .rows = 1, .columns = count }, .estimate = filling->estimates };
    for (size_t g = 0; g < design.parts; g++) {
        gapped_estimate(self->gapped[g], self->test.scale, &self->options[g], block,
                        planes_of(filling->tile, g), row, &filling->parts[g]);
        combined.part[g] = filling->parts[g].estimate;
    }
    if (design_compares(design))
        design.kind->combine_tile(design, self->test.scale, &combined);
    const double *estimates =
        design_compares(design) ? combined.estimate : filling->parts[0].estimate;
    const double own_gaps = self->gaps[block->row + row];
    const double *gaps = self->gaps + block->column;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const double estimate = estimates[c];
        filling->estimates[c] = own_gaps + gaps[c] > 0 ? estimate : NAN;
    }
}

/* Sets `wanted` to 1 for the pairs that must be filled one by one, and to 0 for the rest. Those are
 * the pairs with no estimate yet, and those whose own key may reach `least_own` given their parts'
 * least variances. No part is more than half the range from its middle, so Q is at most
 * (range/2)² Σ 1/variance. */
VECTORISED static void screen_gapped_row(const Filling *filling, size_t count, double *wanted)
{
    const Design design = filling->test.design;
    const bool is_omnibus = design.kind->is_omnibus;
    double sums[LONGEST_SIDE] = { 0 };
    for (size_t g = 0; g < design.parts; g++) {
        const double weight = design.kind->weight ? design.kind->weight(design, g) : 1;
        const double *variances = filling->parts[g].least_variance;
        for (size_t c = 0; is_omnibus && c < count; c++)
            sums[c] += 1 / variances[c];
        if (!is_omnibus)
            add_multiple(count, weight * weight, variances, sums);
    }
    const double least = test_has_p(&filling->self->test) ? filling->least_own : NAN;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const double square = filling->estimates[c] * filling->estimates[c];
        const double has = is_omnibus ? square / 4 * sums[c] : square;
        const double needs = is_omnibus ? least : least * least * sums[c];
        wanted[c] = isnan(square) || has >= needs ? 1 : 0;
    }
}

/* The matrix products' estimate stands even for a pair that was tested exactly, so that it has the
 * same bits in every pass. */
VECTORISED static void store_gapped_row(const Filling *filling, size_t row, const double *wanted)
{
    const Tile *tile = filling->tile;
    const size_t count = tile->block.columns;
    const double *estimates = filling->estimates;
    const double below = test_has_p(&filling->self->test) ? filling->below : NAN;
    double shared[LONGEST_SIDE] = { 0 };
    for (size_t g = 0; g < filling->test.design.parts; g++)
        add_multiple(count, 1, filling->parts[g].samples, shared);
    for (size_t g = 0; g < tile->parts; g++) {
        double *part = tile->part[g] + row * count;
        const double *own = filling->parts[g].estimate;
#pragma omp simd
        for (size_t c = 0; c < count; c++)
            part[c] = isnan(estimates[c]) ? part[c] : own[c];
    }
    double *estimate = tile->estimate + row * count;
    double *key = tile->key + row * count;
    double *variance = tile->variance + row * count;
    double *samples = tile->samples + row * count;
#pragma omp simd
    for (size_t c = 0; c < count; c++) {
        const double untested = isnan(below) ? fabs(estimates[c]) : below;
        estimate[c] = isnan(estimates[c]) ? estimate[c] : estimates[c];
        key[c] = wanted[c] > 0 ? key[c] : untested;
        variance[c] = wanted[c] > 0 ? variance[c] : 0;
        samples[c] = wanted[c] > 0 ? samples[c] : shared[c];
    }
}

static void fill_row(Filling *filling, size_t row)
{
    const Block *block = &filling->tile->block;
    const bool by_products = filling->self->gapped[0] != NULL;
    double *wanted = planes_of(filling->tile, filling->test.design.parts);
    if (by_products) {
        estimate_gapped_row(filling, row);
        screen_gapped_row(filling, block->columns, wanted + row * block->columns);
    }
    RowPairs pairs;
    row_pairs_find(&pairs, block, row, by_products ? wanted : NULL, 1);
    finish_complete(filling, &pairs);
    fill_pairs(filling, &pairs);
    finish_keys(&filling->pending);
    if (by_products)
        store_gapped_row(filling, row, wanted + row * block->columns);
}

/* A |t| or Q that is just too small to reach a surprisal, even if no sample were missing. Only in
 * the tail of Q do fewer samples always give a larger p. */
static double least_own_key(const Pairwise *self, double surprisal)
{
    NullDistribution own = self->complete->null_distribution;
    if ((own.kind != KEY_IS_T && own.kind != KEY_IS_Q) || surprisal == ESTIMATES_ONLY ||
        surprisal == 0)
        return surprisal;
    if (own.kind == KEY_IS_Q && surprisal < 2)
        return 0;
    own.df = fmax(own.df, (double)self->samples);
    double key = 0;
    for (int bit = 10; bit >= -10; bit--)
        if (key_surprisal(own, key + ldexp(1, bit)) < surprisal)
            key += ldexp(1, bit);
    return key * (1 - 1e-9);
}

static bool any_is_complete(const double *gaps, size_t count)
{
    return vector_count_reaching(gaps, count, 1) < count;
}

/* Fills the tile by the test that is right for the pairs with no gap, if it has any. */
static void fill_complete(const Filling *filling)
{
    const Pairwise *self = filling->self;
    Tile *tile = filling->tile;
    tile->least_key = filling->least_own;
    if (any_is_complete(self->gaps + tile->block.row, tile->block.rows) &&
        any_is_complete(self->gaps + tile->block.column, tile->block.columns))
        self->complete->source.fill(&self->complete->source, tile);
    tile->least_key = filling->least_key;
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Pairwise *self = (const Pairwise *)source;
    g_autofree double *values = NEW(double, 2 * self->samples);
    Filling filling = { self,
                        tile,
                        tile->least_key,
                        least_own_key(self, tile->least_key),
                        nextafter(tile->least_key, 0),
                        values,
                        values + self->samples,
                        tile_place(tile, 0),
                        .test = *self->complete };
    filling.place.least_key = filling.least_own;
    fill_complete(&filling);
    for (size_t g = 0; g < self->test.design.parts; g++) {
        filling.test.groups[g] = &filling.numbers[g];
        if (self->gapped[g])
            gapped_multiply(self->gapped[g], &tile->block, planes_of(tile, g));
    }
    for (size_t row = 0; row < tile->block.rows; row++)
        fill_row(&filling, row);
}

static void release(EdgeSource *source)
{
    Pairwise *self = (Pairwise *)source;
    test_free(self->complete);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        gapped_free(self->gapped[g]);
    g_free(self->gaps);
    g_free(self);
}

static bool add_group(Pairwise *self, size_t g, const EstimatorOptions *options, Error *err)
{
    const Residuals *group = &self->groups[g];
    const size_t m = group->members->len;
    g_autofree double *raw = NEW(double, m);
    for (size_t f = 0; f < group->values->size1; f++) {
        residuals_raw(group, f, raw);
        self->gaps[f] += (double)(m - vector_count_reaching(raw, m, 0));
    }
    self->samples += m;
    self->options[g] = *options;
    self->options[g].noise = self->complete->groups[g]->noise;
    if (self->measure->pair)
        self->gapped[g] = gapped_new(group, self->test.inference, err);
    return self->gapped[g] || !self->measure->pair;
}

Test *pairwise_new(Test *complete, const Measure *measure, const EstimatorOptions *options,
                   const Residuals *groups, Error *err)
{
    Pairwise *self = NEW(Pairwise, 1);
    *self = (Pairwise){ *complete, complete, measure, .groups = groups,
                        .gaps = NEW(double, groups->values->size1) };
    g_autoptr(Test) test = &self->test;
    test->source.is_slow |= !measure->pair;
    test->source.scratch_planes =
        MAX(test->source.scratch_planes, GAPPED_PLANES * test->design.parts + 1);
    test->source.fill = fill;
    test->source.free = release;
    test->is_pairwise = true;
    if (test_has_p(complete))
        test->null_distribution = (NullDistribution){ KEY_IS_SURPRISAL, .df = NAN };
    for (size_t g = 0; g < test->design.parts; g++)
        if (!add_group(self, g, options, err))
            return NULL;
    return g_steal_pointer(&test);
}
