#include "infer/clustered.h"

#include "base/numeric.h"
#include "data/people.h"
#include "edge/cosine.h"

#include <float.h>
#include <gsl/gsl_blas.h>

/* One group, with its samples ordered by person. */
typedef struct {
    Estimator estimator;
    Scale scale;
    size_t people;
    size_t *starts;     /* each person's first column, and then the end */
    size_t *identities; /* each person's number in the cohort */
    gsl_matrix *values; /* scaled so that a dot product is the estimate */
    gsl_matrix *gains;  /* people × features: how leaving a person out rescales the rest */
} Clustered;

typedef struct {
    Test test;
    Test *separate;
    GArray *shared; /* for each person in both groups, their place in the first and in the second */
} Paired;

/* How each estimate changes without one person. */
VECTORISED static void deviate(const Clustered *self, size_t person, const Block *block,
                               const double *estimate, double *out)
{
    const size_t first = self->starts[person];
    const int stride = (int)self->values->tda;
    cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)block->rows, (int)block->columns,
                (int)(self->starts[person + 1] - first), 1,
                matrix_row(self->values, block->row) + first, stride,
                matrix_row(self->values, block->column) + first, stride, 0, out,
                (int)block->columns);
    const double *gains = matrix_row(self->gains, person);
    for (size_t row = 0; row < block->rows;
         row++, out += block->columns, estimate += block->columns) {
        const double gain = gains[block->row + row];
#pragma omp simd
        for (size_t c = 0; c < block->columns; c++)
            out[c] = (estimate[c] - out[c]) * gain * gains[block->column + c] - estimate[c];
    }
}

/* What turns a change in an estimate into one on the test's scale. */
static inline double slope(Scale scale, double estimate)
{
    return scale == SCALE_FISHER ? 1 / at_least(1 - estimate * estimate, COSINE_PERFECT_WITHIN) : 1;
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Clustered *self = (const Clustered *)estimator;
    const size_t size = block_size(block);
    const double people = (double)self->people;
    double *changes = out->scratch;
    double *sums = out->scratch + size;
    block_products(self->values, block, out->estimate);
    vector_fill(sums, size, 0);
    vector_fill(out->spread, size, 0);
    for (size_t person = 0; person < self->people; person++) {
        deviate(self, person, block, out->estimate, changes);
#pragma omp simd
        for (size_t i = 0; i < size; i++) {
            sums[i] += changes[i];
            out->spread[i] += changes[i] * changes[i];
        }
    }
    for (size_t i = 0; i < size; i++) {
        const double r = out->estimate[i] =
            self->scale == SCALE_FISHER ? cosine_snap(out->estimate[i]) : out->estimate[i];
        const double variance =
            at_least(out->spread[i] - sums[i] * sums[i] / people, 0) * (people - 1) / people;
        out->spread[i] = variance * estimator->size * slope(self->scale, r) * slope(self->scale, r);
        const double spread = at_least(out->spread[i], estimator->least_spread);
        if (out->key)
            out->key[i] =
                spread > 0 ? fabs(r) * sqrt(slope(self->scale, r) * estimator->size / spread) : NAN;
    }
}

static void release(Estimator *estimator)
{
    Clustered *self = (Clustered *)estimator;
    gsl_matrix_free(self->values);
    gsl_matrix_free(self->gains);
    g_free(self->starts);
    g_free(self->identities);
    g_free(self);
}

static void prepare_feature(Clustered *self, const double *weighted, const GPtrArray *people,
                            size_t f)
{
    const double count = (double)self->people;
    double *x = matrix_row(self->values, f);
    for (size_t person = 0; person < self->people; person++) {
        const GArray *own = people->pdata[person];
        for (size_t r = 0; r < own->len; r++)
            x[self->starts[person] + r] = weighted[indices_at(own, r)] / sqrt(count * own->len);
    }
    if (self->scale == SCALE_FISHER)
        vector_normalise(x, self->values->size2);
    for (size_t person = 0; person < self->people; person++) {
        const double *own = x + self->starts[person];
        const double share =
            self->scale == SCALE_FISHER
                ? vector_dot(own, own, self->starts[person + 1] - self->starts[person])
                : 1 / count;
        gsl_matrix_set(self->gains, person, f, 1 / sqrt(at_least(1 - share, DBL_EPSILON)));
    }
}

static Estimator *prepare(const Residuals *residuals, Scale scale, Inference inference, Error *err)
{
    const size_t p = residuals->values->size1;
    g_autoptr(GPtrArray) people = people_group(residuals->cohort->people, residuals->members);
    const double effective = (double)people->len - (double)residuals_terms(residuals);
    Clustered *self = NEW(Clustered, 1);
    *self = (Clustered){
        .estimator = { .features = p,
                       .effective = effective,
                       .size = effective - (scale == SCALE_FISHER ? 2 : 0),
                       .reference = { KEY_IS_T, inference == INFERENCE_CALIBRATED ? effective - 1
                                                                                  : INFINITY },
                       .scratch_planes = 2,
                       .fill = fill,
                       .free = release },
        .scale = scale,
        .people = people->len,
        .starts = NEW(size_t, people->len + 1),
        .identities = NEW(size_t, people->len),
        .values = matrix_new(p, residuals->members->len, err),
        .gains = matrix_new(people->len, p, err),
    };
    g_autoptr(Estimator) estimator = &self->estimator;
    g_autoptr(gsl_matrix) weighted = residuals_weighted(residuals, inference, err);
    if (!weighted || !self->values || !self->gains)
        return NULL;
    double unevenness = 0;
    for (size_t person = 0; person < people->len; person++) {
        const GArray *own = people->pdata[person];
        self->starts[person + 1] = self->starts[person] + own->len;
        self->identities[person] =
            residuals->cohort->people[indices_at(residuals->members, indices_at(own, 0))];
        unevenness += 1.0 / own->len;
    }
    /* A correlation is no surer than if every specimen were independent and normal. */
    if (scale == SCALE_FISHER && inference == INFERENCE_CALIBRATED)
        estimator->least_spread = unevenness / people->len;
#pragma omp parallel for
    for (size_t f = 0; f < p; f++)
        prepare_feature(self, matrix_row(weighted, f), people, f);
    return g_steal_pointer(&estimator);
}

/* The two groups' estimates vary together through the people in both, and their difference so
 * much the less. The calibrated variance shrinks in the same proportion as the jackknife's. */
static void fill_paired(const EdgeSource *source, Tile *tile)
{
    const Paired *self = (const Paired *)source;
    const Test *test = self->separate;
    const size_t size = block_size(&tile->block);
    double *changes[] = { tile->scratch, tile->scratch + size };
    double *own = tile->scratch + 2 * size;
    double *together = tile->scratch + 3 * size;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        const Planes planes = test_planes(test, tile, g);
        test->groups[g]->fill(test->groups[g], &tile->block, &planes);
    }
    for (size_t i = 0; i < size; i++) {
        own[i] = tile->variance[i] / test->groups[0]->size + tile->key[i] / test->groups[1]->size;
        together[i] = 0;
    }
    for (size_t at = 0; at < self->shared->len; at += MOST_GROUPS) {
        for (size_t g = 0; g < MOST_GROUPS; g++)
            deviate((const Clustered *)test->groups[g], indices_at(self->shared, at + g),
                    &tile->block, tile->part[g], changes[g]);
#pragma omp simd
        for (size_t i = 0; i < size; i++)
            together[i] += changes[0][i] * changes[1][i];
    }
    test_combine(test, tile);
    const double people = (double)self->shared->len / MOST_GROUPS;
    for (size_t i = 0; i < size; i++) {
        const double covariance = together[i] * (people - 1) / people *
                                  slope(test->scale, tile->part[0][i]) *
                                  slope(test->scale, tile->part[1][i]);
        tile->variance[i] *= 1 - 2 * covariance / own[i];
    }
    wald_keys(size, tile->estimate, tile->variance, 1, tile->key);
}

static void release_paired(EdgeSource *source)
{
    Paired *self = (Paired *)source;
    test_free(self->separate);
    g_array_unref(self->shared);
    g_free(self);
}

static Test *pair_up(Test *separate)
{
    const Clustered *first = (const Clustered *)separate->groups[0];
    const Clustered *second = (const Clustered *)separate->groups[1];
    size_t identities = 0;
    for (size_t person = 0; person < first->people; person++)
        identities = MAX(identities, first->identities[person] + 1);
    g_autofree size_t *place = NEW(size_t, identities);
    for (size_t person = 0; person < first->people; person++)
        place[first->identities[person]] = person + 1;
    g_autoptr(GArray) shared = indices_new();
    for (size_t person = 0; person < second->people; person++)
        if (second->identities[person] < identities && place[second->identities[person]])
            g_array_append_vals(shared, (size_t[]){ place[second->identities[person]] - 1, person },
                                MOST_GROUPS);
    if (shared->len == 0 || !test_has_p(separate))
        return separate;
    const double people =
        (double)(first->people + second->people) - (double)shared->len / MOST_GROUPS;
    Paired *self = NEW(Paired, 1);
    *self = (Paired){ *separate, separate, g_steal_pointer(&shared) };
    self->test.source.scratch_planes = 4;
    self->test.source.fill = fill_paired;
    self->test.source.free = release_paired;
    if (isfinite(separate->reference.df))
        self->test.interval_df = self->test.reference.df = fmin(separate->reference.df, people - 1);
    return &self->test;
}

Test *clustered_new(const Residuals *groups, size_t count, Scale scale, Inference inference,
                    bool testable, Error *err)
{
    g_autoptr(Estimator) first = prepare(&groups[0], scale, inference, err);
    Estimator *second = first && count > 1 ? prepare(&groups[1], scale, inference, err) : NULL;
    if (!first || (count > 1 && !second))
        return NULL;
    Test *test =
        test_new((Estimator *[]){ g_steal_pointer(&first), second }, scale, inference, testable);
    return second ? pair_up(test) : test;
}
