#include "infer/clustered.h"

#include "base/numeric.h"
#include "edge/cosine.h"
#include "prepare/people.h"

#include <float.h>
#include <gsl/gsl_blas.h>

/* One group, with its samples ordered by person. */
typedef struct {
    Estimator estimator;
    Scale scale;
    bool has_floor;
    size_t people;
    size_t *starts;         /* each person's first column, and then the end */
    size_t *identities;     /* each person's number in the cohort */
    gsl_matrix *values;     /* scaled so that a dot product is the estimate */
    double mean_reciprocal; /* the mean over people of 1 / specimens */
    double *intraclass;     /* for each feature, its correlation within people, from 0 to 1 */
    gsl_matrix *gains;      /* people × features: how leaving a person out rescales the rest */
} Clustered;

enum { PAIRED_PARTS = 2 }; /* with more, people in several parts leave the edges untested */

typedef struct {
    Test test;
    Test *separate;
    GArray
        *places; /* for each person, PAIRED_PARTS entries: their place in each part, or NOT_FOUND */
    size_t shared;                /* the people who are in more than one part */
    double weights[PAIRED_PARTS]; /* the design's */
} Paired;

/* Sets `out` to the change in each of a block's estimates when one person is left out. */
VECTORISED static void leave_one_out_changes(const Clustered *self, size_t person,
                                             const Block *block, const double *estimate,
                                             double *out)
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

/* The derivative of the test's scale with respect to the estimate. */
static inline double slope(Scale scale, double estimate)
{
    return scale == SCALE_FISHER ? 1 / at_least(1 - estimate * estimate, COSINE_PERFECT_WITHIN) : 1;
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Clustered *self = (const Clustered *)estimator;
    const size_t size = block_size(block);
    const double people = (double)self->people;
    double *changes = out->scratch;
    double *sums = out->scratch + size;
    block_products(self->values, block, out->estimate);
    vector_fill(sums, size, 0);
    vector_fill(out->scaled_variance, size, 0);
    for (size_t person = 0; out->least_key < ESTIMATES_ONLY && person < self->people; person++) {
        leave_one_out_changes(self, person, block, out->estimate, changes);
#pragma omp simd
        for (size_t i = 0; i < size; i++) {
            sums[i] += changes[i];
            out->scaled_variance[i] += changes[i] * changes[i];
        }
    }
    for (size_t i = 0; i < size; i++) {
        const double r = out->estimate[i] =
            self->scale == SCALE_FISHER ? cosine_snap(out->estimate[i]) : out->estimate[i];
        const double variance = at_least(out->scaled_variance[i] - sums[i] * sums[i] / people, 0) *
                                (people - 1) / people;
        out->scaled_variance[i] =
            variance * estimator->divisor * slope(self->scale, r) * slope(self->scale, r);
        /* A correlation is no surer than if the features were normal and independent. */
        if (self->has_floor)
            out->scaled_variance[i] = at_least(
                out->scaled_variance[i],
                self->mean_reciprocal + (1 - self->mean_reciprocal) *
                                            self->intraclass[block->row + i / block->columns] *
                                            self->intraclass[block->column + i % block->columns]);
        const double scaled_variance = out->scaled_variance[i];
        if (out->key)
            out->key[i] =
                scaled_variance > 0
                    ? fabs(r) * sqrt(slope(self->scale, r) * estimator->divisor / scaled_variance)
                    : NAN;
    }
}

static void release(Estimator *estimator)
{
    Clustered *self = (Clustered *)estimator;
    gsl_matrix_free(self->values);
    gsl_matrix_free(self->gains);
    g_free(self->intraclass);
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
    double between = 0;
    for (size_t person = 0; person < self->people; person++) {
        const double *own = x + self->starts[person];
        const double share =
            self->scale == SCALE_FISHER
                ? vector_dot(own, own, self->starts[person + 1] - self->starts[person])
                : 1 / count;
        gsl_matrix_set(self->gains, person, f, 1 / sqrt(at_least(1 - share, DBL_EPSILON)));
        const size_t specimens = self->starts[person + 1] - self->starts[person];
        between += pow(vector_sum(own, specimens), 2) / (double)specimens;
    }
    self->intraclass[f] =
        self->mean_reciprocal < 1 - 1e-9
            ? fmax(between - self->mean_reciprocal, 0) / (1 - self->mean_reciprocal)
            : 0;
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
                       .divisor = effective - (scale == SCALE_FISHER ? 2 : 0),
                       .null_distribution = { KEY_IS_T, .df = inference == INFERENCE_CALIBRATED
                                                                  ? effective - 1
                                                                  : INFINITY },
                       .scratch_planes = 2,
                       .fill = fill,
                       .free = release },
        .scale = scale,
        .has_floor = scale == SCALE_FISHER && inference == INFERENCE_CALIBRATED,
        .people = people->len,
        .starts = NEW(size_t, people->len + 1),
        .identities = NEW(size_t, people->len),
        .intraclass = NEW(double, p),
        .values = matrix_new(p, residuals->members->len, err),
        .gains = matrix_new(people->len, p, err),
    };
    g_autoptr(Estimator) estimator = &self->estimator;
    g_autoptr(gsl_matrix) weighted = residuals_weighted(residuals, inference, err);
    if (!weighted || !self->values || !self->gains)
        return NULL;
    for (size_t person = 0; person < people->len; person++) {
        const GArray *own = people->pdata[person];
        self->starts[person + 1] = self->starts[person] + own->len;
        self->identities[person] =
            residuals->cohort->people[indices_at(residuals->members, indices_at(own, 0))];
        self->mean_reciprocal += 1.0 / own->len / people->len;
    }
#pragma omp parallel for
    for (size_t f = 0; f < p; f++)
        prepare_feature(self, matrix_row(weighted, f), people, f);
    return g_steal_pointer(&estimator);
}

/* Puts changes on the test's scale, by tanh(atanh s − atanh r) = (s − r)/(1 − r s). */
static void rescale(Scale scale, size_t size, const double *estimate, double *changes)
{
    for (size_t i = 0; scale == SCALE_FISHER && i < size; i++)
        changes[i] /= at_least(1 - estimate[i] * (estimate[i] + changes[i]), COSINE_PERFECT_WITHIN);
}

/* Sets each part's plane of `changes` to how its edges change, on the test's scale, when one person
 * is left out. `places` has the person's place in each part. */
static void leave_out(const Test *test, const size_t *places, const Tile *tile, double *changes)
{
    const size_t size = block_size(&tile->block);
    for (size_t g = 0; g < PAIRED_PARTS; g++, changes += size) {
        if (places[g] == NOT_FOUND) {
            vector_fill(changes, size, 0);
            continue;
        }
        leave_one_out_changes((const Clustered *)test->groups[g], places[g], &tile->block,
                              tile->part[g], changes);
        rescale(test->scale, size, tile->part[g], changes);
    }
}

/* With d the parts' weighted changes, adds Σ d² to `own`, and Σ d² − (Σ d)² to `common`. */
static void add_changes(size_t size, const double *weights, const double *changes, double *own,
                        double *common)
{
#pragma omp simd
    for (size_t i = 0; i < size; i++) {
        double sum = weights[0] * changes[i];
        double squares = sum * sum;
        double products = 0;
#pragma GCC unroll 8
        for (size_t g = 1; g < PAIRED_PARTS; g++) {
            const double change = weights[g] * changes[g * size + i];
            squares += change * change;
            products += sum * change;
            sum += change;
        }
        own[i] += squares;
        common[i] -= 2 * products;
    }
}

/* People who are in several groups make the groups' estimates vary together, so a difference varies
 * less. The variance is reduced by the share of the jackknife's sum of squares that the groups have
 * in common. With k such people, a calibrated test takes only 1 − 1/k of a reduction. */
static void fill_paired(const EdgeSource *source, Tile *tile)
{
    const Paired *self = (const Paired *)source;
    const Test *test = self->separate;
    const size_t size = block_size(&tile->block);
    double *own = tile->scratch;
    double *common = own + size;
    double *changes = common + size;
    test->source.fill(&test->source, tile);
    if (tile->least_key == ESTIMATES_ONLY)
        return;
    vector_fill(own, 2 * size, 0);
    for (size_t at = 0; at < self->places->len; at += PAIRED_PARTS) {
        leave_out(test, &g_array_index(self->places, size_t, at), tile, changes);
        add_changes(size, self->weights, changes, own, common);
    }
    const double trust = test->inference == INFERENCE_CALIBRATED ? 1 - 1 / (double)self->shared : 1;
    for (size_t i = 0; i < size; i++)
        tile->variance[i] *= 1 - (common[i] > 0 ? trust : 1) * common[i] / own[i];
    wald_keys(size, tile->estimate, tile->variance, 1, tile->key);
}

static void release_paired(EdgeSource *source)
{
    Paired *self = (Paired *)source;
    test_free(self->separate);
    g_array_unref(self->places);
    g_free(self);
}

static size_t count_identities(const Test *test)
{
    size_t count = 0;
    for (size_t g = 0; g < test->design.parts; g++) {
        const Clustered *part = (const Clustered *)test->groups[g];
        for (size_t person = 0; person < part->people; person++)
            count = MAX(count, part->identities[person] + 1);
    }
    return count;
}

/* Fills Paired.places, with people in the order in which the parts first have them. Returns the
 * number of times that a person turned up again. */
static size_t place_people(const Test *test, GArray *places)
{
    /* Where each person's entries end, or 0 before they have any. */
    g_autofree size_t *ends = NEW(size_t, count_identities(test));
    size_t shared = 0;
    for (size_t g = 0; g < test->design.parts; g++) {
        const Clustered *part = (const Clustered *)test->groups[g];
        for (size_t person = 0; person < part->people; person++) {
            size_t *end = &ends[part->identities[person]];
            shared += *end > 0;
            for (size_t k = 0; *end == 0 && k < PAIRED_PARTS; k++)
                g_array_append_vals(places, &(size_t){ NOT_FOUND }, 1);
            *end = *end ? *end : places->len;
            g_array_index(places, size_t, *end - PAIRED_PARTS + g) = person;
        }
    }
    return shared;
}

static bool shares_people(const Test *test)
{
    g_autofree bool *seen = NEW(bool, count_identities(test));
    for (size_t g = 0; g < test->design.parts; g++) {
        const Clustered *part = (const Clustered *)test->groups[g];
        for (size_t person = 0; person < part->people; person++) {
            if (seen[part->identities[person]])
                return true;
            seen[part->identities[person]] = true;
        }
    }
    return false;
}

/* Takes over a test that treats its parts as independent, and allows for any people they share. */
static Test *pair_up(Test *separate, Error *err)
{
    const Design design = separate->design;
    if (design.parts != PAIRED_PARTS) {
        if (!test_has_p(separate) || !shares_people(separate))
            return separate;
        test_free(separate);
        fail(err, "the test of several groups needs different people in each; name two groups");
        return NULL;
    }
    g_autoptr(GArray) places = indices_new();
    const size_t shared = place_people(separate, places);
    if (shared == 0 || !test_has_p(separate))
        return separate;
    const double people = (double)places->len / PAIRED_PARTS;
    Paired *self = NEW(Paired, 1);
    *self = (Paired){ *separate, separate, g_steal_pointer(&places), shared, { 0 } };
    for (size_t g = 0; g < design.parts; g++)
        self->weights[g] = design.kind->weight(design, g);
    self->test.source.scratch_planes = 2 + PAIRED_PARTS;
    self->test.source.fill = fill_paired;
    self->test.source.free = release_paired;
    if (isfinite(separate->null_distribution.df))
        self->test.interval_df = self->test.null_distribution.df =
            fmin(separate->null_distribution.df, people - 1);
    return &self->test;
}

Test *clustered_test(Design design, const Residuals *groups, Scale scale, Inference inference,
                     bool testable, Error *err)
{
    Estimator *estimators[MOST_GROUPS] = { NULL };
    for (size_t g = 0; g < design.parts && (g == 0 || estimators[g - 1]); g++)
        estimators[g] = prepare(&groups[g], scale, inference, err);
    Test *test = test_new(design, test_family(groups), estimators, scale, inference, testable);
    return test ? pair_up(test, err) : NULL;
}
