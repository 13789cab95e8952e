#include "infer/pairwise.h"

#include "base/numeric.h"
#include "edge/ties.h"
#include "infer/gapped.h"
#include "infer/surprisal.h"

#include <math.h>

enum { PLANES_OF_PART = 3 }; /* as in GappedPlanes, less the scratch */

typedef struct {
    Test test;
    Test *complete;
    const Measure *measure;
    EstimatorOptions options[MOST_GROUPS]; /* with the noise of the whole table */
    const Residuals *groups;
    Gapped *gapped[MOST_GROUPS]; /* NULL unless the measure has `pair` */
    bool *has_gaps;              /* for each feature */
    size_t samples;              /* in all groups */
} Pairwise;

/* The filling of one tile. */
typedef struct {
    const Pairwise *self;
    Tile *tile;
    double least_key; /* the caller's */
    double least_own; /* no key of a pair's own test that is below this can reach that */
    double below;     /* the key of the pairs that cannot */
    double *x, *y;    /* room for a pair's values */
    GappedPlanes parts[MOST_GROUPS];
    double *estimates;                   /* the design's, from those */
    double squared_weights[MOST_GROUPS]; /* of the parts, in those estimates */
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

/* What cosine_pair gives for a correlation `r` to which no ties matter. */
static Shared test_correlation(const Pairwise *self, size_t group, const size_t *pair, double r,
                               Estimator *numbers, const EstimatorPlanes *out)
{
    Shared shared;
    const double jackknife = gapped_jackknife(self->gapped[group], pair[0], pair[1], r, &shared);
    *numbers = *self->complete->groups[group];
    numbers->effective = shared.effective;
    numbers->divisor = shared.effective - 2;
    numbers->null_distribution.df = estimator_df(numbers);
    *out->estimate = r;
    *out->scaled_variance =
        self->test.inference == INFERENCE_CALIBRATED ? at_least(jackknife, numbers->noise) : 1;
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

static Shared estimate_part(const Filling *filling, size_t group, const size_t *pair, size_t at,
                            Estimator *numbers, const Tile *place)
{
    const Pairwise *self = filling->self;
    const Gapped *gapped = self->gapped[group];
    const bool is_tested = place->least_key < ESTIMATES_ONLY && test_has_p(&self->test);
    EstimatorPlanes out = test_planes(self->complete, place, group);
    if (is_tested && !out.key)
        out.least_key = 0; /* the variances are wanted at once, and not bounds on them */
    if (!filling->estimates)
        return estimate_afresh(self, group, pair, numbers, &out);
    const bool is_cosine = self->test.scale == SCALE_FISHER;
    const double r = filling->parts[group].estimate[at];
    if (is_cosine && !isnan(r) &&
        !gapped_ties_matter(gapped, pair[0], pair[1], r, filling->parts[group].samples[at]))
        return test_correlation(self, group, pair, r, numbers, &out);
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

/* Turns the key that `test` gave a 1 × 1 tile into −ln p, and records its statistic and df. */
static void standardise(const Filling *filling, const Test *test, const Tile *place)
{
    *place->df = test->interval_df;
    if (!test_has_own_statistic(test))
        *place->statistic = copysign(*place->key, *place->estimate);
    if (!test_has_p(test))
        *place->key = test_has_p(&filling->self->test) ? NAN : *place->key;
    else if (*place->key < filling->least_own)
        *place->key = filling->below;
    else if (test->null_distribution.kind == KEY_IS_T)
        *place->key = quick_t_surprisal(*place->key, test->null_distribution.df);
    else if (test->null_distribution.kind == KEY_IS_Q)
        *place->key = key_surprisal(test->null_distribution, *place->key);
}

static void fill_pair(const Filling *filling, const size_t *pair, size_t at)
{
    const Pairwise *self = filling->self;
    Tile place = tile_place(filling->tile, at);
    place.least_key = filling->least_own;
    Estimator numbers[MOST_GROUPS];
    Estimator *groups[MOST_GROUPS] = { NULL };
    bool defined = true;
    *place.samples = 0;
    for (size_t g = 0; g < self->test.design.parts; g++) {
        groups[g] = &numbers[g];
        const Shared shared = estimate_part(filling, g, pair, at, groups[g], &place);
        defined &= shared.effective > 0;
        *place.samples += (double)shared.samples;
    }
    if (!defined) {
        *place.estimate = *place.key = *place.statistic = NAN;
        for (size_t g = 0; g < self->test.source.parts; g++)
            *place.part[g] = NAN;
        return;
    }
    const Test test = test_like(&self->test, groups);
    test_combine(&test, &place);
    if (place.least_key < ESTIMATES_ONLY)
        standardise(filling, &test, &place);
}

/* Whether a pair's own key can reach `least_own`, given its parts' least variances. No part is
 * more than half the range from its middle, so Q is at most (range/2)² Σ 1/variance. */
static bool may_reach(const Filling *filling, size_t at)
{
    const Design design = filling->self->test.design;
    const double square = filling->estimates[at] * filling->estimates[at];
    const double least = filling->least_own;
    double sum = 0;
    for (size_t g = 0; g < design.parts; g++) {
        const double variance = filling->parts[g].least_variance[at];
        sum += design.kind->is_omnibus ? 1 / variance : filling->squared_weights[g] * variance;
    }
    return design.kind->is_omnibus ? !(square / 4 * sum < least) : square >= least * least * sum;
}

/* The matrix products' estimate stands even for a pair that is tested exactly, so that it has the
 * same bits in every pass. */
static void fill_from_products(const Filling *filling, const size_t *pair, size_t at)
{
    const Test *test = &filling->self->test;
    Tile *tile = filling->tile;
    const double estimate = filling->estimates[at];
    double samples = 0;
    double parts[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < test->design.parts; g++) {
        samples += filling->parts[g].samples[at];
        parts[g] = filling->parts[g].estimate[at];
    }
    if (test_has_p(test) && may_reach(filling, at)) {
        fill_pair(filling, pair, at);
    } else {
        tile->key[at] = test_has_p(test) ? filling->below : fabs(estimate);
        tile->variance[at] = 0;
        tile->samples[at] = samples;
    }
    tile->estimate[at] = estimate;
    for (size_t g = 0; g < test->source.parts; g++)
        tile->part[g][at] = parts[g];
}

static void take_products(Filling *filling)
{
    const Pairwise *self = filling->self;
    const Design design = self->test.design;
    const Block *block = &filling->tile->block;
    const size_t size = block_size(block);
    double *scratch = filling->tile->scratch;
    Tile combined = { .block = *block, .estimate = scratch };
    for (size_t g = 0; g < design.parts; g++) {
        double *own = scratch + (GAPPED_SCRATCH_PLANES + g * PLANES_OF_PART) * size;
        filling->parts[g] = (GappedPlanes){ own, own + size, own + 2 * size, scratch };
        gapped_fill(self->gapped[g], self->test.scale, &self->options[g], block,
                    &filling->parts[g]);
        combined.part[g] = own;
        filling->squared_weights[g] =
            design.kind->weight ? pow(design.kind->weight(design, g), 2) : 1;
    }
    if (design_compares(design))
        design.kind->combine_tile(design, self->test.scale, &combined);
    filling->estimates = design_compares(design) ? scratch : filling->parts[0].estimate;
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

static bool any_are(const bool *flags, size_t count, bool wanted)
{
    for (size_t i = 0; i < count; i++)
        if (flags[i] == wanted)
            return true;
    return false;
}

static void fill_place(const Filling *filling, const size_t *pair, size_t at)
{
    const Pairwise *self = filling->self;
    if (!self->has_gaps[pair[0]] && !self->has_gaps[pair[1]]) {
        const Tile place = tile_place(filling->tile, at);
        *place.samples = (double)self->samples;
        if (filling->least_key < ESTIMATES_ONLY)
            standardise(filling, self->complete, &place);
    } else if (filling->estimates && !isnan(filling->estimates[at])) {
        fill_from_products(filling, pair, at);
    } else {
        fill_pair(filling, pair, at);
    }
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Pairwise *self = (const Pairwise *)source;
    const Block *block = &tile->block;
    g_autofree double *values = NEW(double, 2 * self->samples);
    Filling filling = { self,
                        tile,
                        tile->least_key,
                        least_own_key(self, tile->least_key),
                        nextafter(tile->least_key, 0),
                        values,
                        .y = values + self->samples };
    const bool *rows = self->has_gaps + block->row;
    const bool *columns = self->has_gaps + block->column;
    tile->least_key = filling.least_own;
    if (any_are(rows, block->rows, false) && any_are(columns, block->columns, false))
        self->complete->source.fill(&self->complete->source, tile);
    tile->least_key = filling.least_key;
    if (self->gapped[0])
        take_products(&filling);
    for (size_t row = 0; row < block->rows; row++)
        for (size_t c = block_first_column(block, row); c < block->columns; c++)
            fill_place(&filling, (const size_t[]){ block->row + row, block->column + c },
                       row * block->columns + c);
}

static void release(EdgeSource *source)
{
    Pairwise *self = (Pairwise *)source;
    test_free(self->complete);
    for (size_t g = 0; g < MOST_GROUPS; g++)
        gapped_free(self->gapped[g]);
    g_free(self->has_gaps);
    g_free(self);
}

static bool add_group(Pairwise *self, size_t g, const EstimatorOptions *options, Error *err)
{
    const Residuals *group = &self->groups[g];
    const size_t m = group->members->len;
    g_autofree double *raw = NEW(double, m);
    for (size_t f = 0; f < group->values->size1; f++) {
        residuals_raw(group, f, raw);
        self->has_gaps[f] |= vector_count_reaching(raw, m, 0) < m;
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
                        .has_gaps = NEW(bool, groups->values->size1) };
    g_autoptr(Test) test = &self->test;
    test->source.is_slow |= !measure->pair;
    test->source.scratch_planes = MAX(test->source.scratch_planes,
                                      GAPPED_SCRATCH_PLANES + PLANES_OF_PART * test->design.parts);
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
