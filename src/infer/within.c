#include "infer/within.h"

#include "base/numeric.h"
#include "infer/gapped.h"

#include <math.h>
#include <string.h>

/* A person's later samples start a new series of visits. */
enum { MOST_VISITS = 16, PATTERN = MOST_VISITS * (MOST_VISITS + 1) / 2 };

typedef struct {
    Test test;
    Test *by_sample;
    const Residuals *groups;
    gsl_matrix *unit[MOST_GROUPS]; /* weighted residuals; NULL where no people are adjusted for */
    gsl_matrix *patterns[MOST_GROUPS]; /* from visit_patterns */
    size_t most_samples;
} Within;

/* Sums of squares and products, of a person's samples or of all. */
typedef struct {
    double xx, yy, xy, samples;
} PersonSums;

/* The variance over people as a multiple of that over samples, and the df of its excess over 1. */
typedef struct {
    double factor, df;
} DesignEffect;

static void add_sample(PersonSums *sums, double x, double y)
{
    *sums = (PersonSums){ sums->xx + x * x, sums->yy + y * y, sums->xy + x * y, sums->samples + 1 };
}

/* If one part holds all of a feature's variance, nothing correlates without it. */
static double correlation_without(PersonSums all, PersonSums part)
{
    const double left = (all.xx - part.xx) * (all.yy - part.yy);
    return left > 1e-11 * all.xx * all.yy ? (all.xy - part.xy) / sqrt(left) : 0;
}

/* The jackknife variance of r (Tukey 1958). Counts the parts that have samples. */
static double jackknife_parts(PersonSums all, const PersonSums *parts, size_t count, double *used)
{
    const double r = correlation_without(all, (PersonSums){ 0 });
    double sum = 0;
    double squares = 0;
    *used = 0;
    for (size_t k = 0; k < count; k++) {
        const double change = parts[k].samples > 0 ? correlation_without(all, parts[k]) - r : 0;
        sum += change;
        squares += change * change;
        *used += parts[k].samples > 0;
    }
    return (*used - 1) / *used * (squares - sum * sum / *used);
}

/* `space` has room for twice the samples. */
static DesignEffect design_effect(const Within *self, size_t g, const Edge *edge, PersonSums *space)
{
    const size_t m = self->unit[g]->size2;
    const size_t *persons = self->groups[g].persons;
    const double *x = matrix_row(self->unit[g], edge->from);
    const double *y = matrix_row(self->unit[g], edge->to);
    memset(space, 0, 2 * m * sizeof *space);
    PersonSums all = { 0 };
    for (size_t i = 0; i < m; i++) {
        if (isunordered(x[i], y[i]))
            continue;
        add_sample(&all, x[i], y[i]);
        add_sample(&space[i], x[i], y[i]);
        add_sample(&space[m + persons[i]], x[i], y[i]);
    }
    double samples = 0;
    double people = 0;
    const double by_sample = jackknife_parts(all, space, m, &samples);
    const double by_person = jackknife_parts(all, space + m, m, &people);
    const double normal = pow(1 - pow(correlation_without(all, (PersonSums){ 0 }), 2), 2);
    const double assumed = fmax(by_sample * (samples - 3), normal) / fmax(samples - people - 2, 1);
    const gsl_matrix *patterns = self->patterns[g];
    const double expected = vector_dot(matrix_row(patterns, edge->from),
                                       matrix_row(patterns, edge->to), patterns->size2) *
                            normal / fmax(samples - people - 2, 1);
    return (DesignEffect){ fmax(by_person, expected) / assumed, fmax(people - 1, 1) };
}

/* The t on `df` that is as far out as `t` is on `own_df`, by Wallace's (1959) approximation
 * z² = df ln(1 + t²/df). */
static double equivalent_t(double t, double own_df, double df)
{
    const double z2 = own_df * log1p(t * t / own_df);
    return sqrt(isinf(df) ? z2 : df * expm1(z2 / df));
}

/* The excess is estimated from the people alone, so it costs degrees of freedom by Satterthwaite's
 * (1946) rule. */
static void widen(const Within *self, DesignEffect effect, const Tile *place)
{
    const bool is_pairwise = self->test.is_pairwise;
    const double df = is_pairwise ? *place->df : self->test.null_distribution.df;
    const double excess = 1 - 1 / effect.factor;
    const double own_df = fmin(df, 1 / (excess * excess / effect.df + (1 - excess * excess) / df));
    const double size = is_pairwise ? fabs(*place->statistic) : *place->key;
    const double t = equivalent_t(size / sqrt(effect.factor), own_df, df);
    *place->variance *= effect.factor;
    *place->statistic = copysign(t, *place->estimate);
    *place->key = fmin(*place->key, is_pairwise ? tail_t_surprisal(t, df) : t);
}

static void fill_place(const Within *self, const Tile *tile, size_t at, PersonSums *space)
{
    const Edge edge = tile_edge(tile, at);
    DesignEffect largest = { 1, INFINITY };
    for (size_t g = 0; g < self->test.design.parts; g++) {
        const DesignEffect own = self->unit[g] ? design_effect(self, g, &edge, space) : largest;
        largest = own.factor > largest.factor ? own : largest;
    }
    const Tile place = tile_place(tile, at);
    if (largest.factor > 1 && isfinite(largest.factor))
        widen(self, largest, &place);
}

static void fill(const EdgeSource *source, Tile *tile)
{
    const Within *self = (const Within *)source;
    self->by_sample->source.fill(&self->by_sample->source, tile);
    g_autofree PersonSums *space = NEW(PersonSums, 2 * self->most_samples);
    for (size_t row = 0; tile->least_key < ESTIMATES_ONLY && row < tile->block.rows; row++) {
        RowPairs pairs;
        row_pairs_find(&pairs, &tile->block, row, tile->key, tile->least_key);
        for (size_t i = 0; i < pairs.count; i++)
            fill_place(self, tile, row_pairs_place(&pairs, i), space);
    }
}

static void release(EdgeSource *source)
{
    Within *self = (Within *)source;
    test_free(self->by_sample);
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        gsl_matrix_free(self->unit[g]);
        gsl_matrix_free(self->patterns[g]);
    }
    g_free(self);
}

bool within_applies(const Test *test, const Residuals *groups)
{
    bool has_persons = false;
    for (size_t g = 0; g < test->design.parts; g++)
        has_persons |= groups[g].persons != NULL;
    return has_persons && test->inference == INFERENCE_CALIBRATED && test_has_part_intervals(test);
}

/* The values are scaled so that their fourth powers stay in range. */
static gsl_matrix *weighted_rows(const Residuals *group, Error *err)
{
    const size_t m = group->members->len;
    gsl_matrix *rows = matrix_new(group->values->size1, m, err);
    for (size_t f = 0; rows && f < rows->size1; f++) {
        double *row = matrix_row(rows, f);
        gapped_row(group, INFERENCE_CALIBRATED, f, row);
        double largest = 0;
        for (size_t i = 0; i < m; i++)
            largest = fmax(largest, fabs(row[i]));
        for (size_t i = 0; i < m; i++)
            row[i] /= largest;
    }
    return rows;
}

/* Adds up, over the people, the products of their j-th and k-th samples, for each j ≤ k. */
static void sum_visit_products(const GPtrArray *people, const double *x, double *sums)
{
    for (size_t person = 0; person < people->len; person++) {
        const GArray *own = people->pdata[person];
        for (size_t k = 0; k < own->len; k++) {
            const size_t visit = k % MOST_VISITS;
            for (size_t j = 0; j <= visit; j++) {
                const double product = x[indices_at(own, k)] * x[indices_at(own, k - j)];
                sums[visit * (visit + 1) / 2 + j] +=
                    isnan(product) ? 0 : product * (j ? M_SQRT2 : 1);
            }
        }
    }
}

/* Products of two visits are counted √2 times, as they stand for both orders. */
static void scale_pattern(const double *sums, const double *counts, double effective, double *out)
{
    double squares = 0;
    for (size_t visit = 0; visit < MOST_VISITS; visit++)
        squares += sums[visit * (visit + 1) / 2];
    for (size_t visit = 0, at = 0; visit < MOST_VISITS && counts[at] > 0; visit++)
        for (size_t j = 0; j <= visit; j++, at++)
            out[at] = sums[at] / squares * sqrt(effective / counts[at - j]);
}

/* A jackknife over a few people often misses their rare large products, so it needs a floor. If two
 * features are independent, and have the covariances S and T between visits, Σ xy has the variance
 * Σ nⱼₖ Sⱼₖ Tⱼₖ, for the nⱼₖ people with both visits (Clifford, Richardson and Hémon 1989). The dot
 * product of two rows of the result is that, over what independent visits would give. */
static gsl_matrix *visit_patterns(const gsl_matrix *rows, const size_t *persons, Error *err)
{
    const size_t m = rows->size2;
    g_autoptr(GArray) all = indices_new();
    for (size_t i = 0; i < m; i++)
        g_array_append_val(all, i);
    g_autoptr(GPtrArray) people = people_group(persons, all);
    g_autofree double *ones = NEW(double, m);
    vector_fill(ones, m, 1);
    double counts[PATTERN] = { 0 };
    sum_visit_products(people, ones, counts);
    gsl_matrix *patterns = matrix_new(rows->size1, vector_count_reaching(counts, PATTERN, 1), err);
    for (size_t f = 0; patterns && f < rows->size1; f++) {
        double sums[PATTERN] = { 0 };
        sum_visit_products(people, matrix_row(rows, f), sums);
        scale_pattern(sums, counts, (double)(m - people->len), matrix_row(patterns, f));
    }
    return patterns;
}

static bool add_people(Within *self, size_t g, Error *err)
{
    self->unit[g] = weighted_rows(&self->groups[g], err);
    if (self->unit[g])
        self->patterns[g] = visit_patterns(self->unit[g], self->groups[g].persons, err);
    return self->patterns[g] != NULL;
}

Test *within_new(Test *by_sample, const Residuals *groups, Error *err)
{
    Within *self = NEW(Within, 1);
    *self = (Within){ *by_sample, by_sample, .groups = groups };
    g_autoptr(Test) test = &self->test;
    test->source.fill = fill;
    test->source.free = release;
    if (test->design.kind->is_omnibus) {
        fail(err, "edges within people can be compared in only two groups; name two");
        return NULL;
    }
    for (size_t g = 0; g < test->design.parts; g++) {
        self->most_samples = MAX(self->most_samples, groups[g].members->len);
        if (groups[g].persons && !add_people(self, g, err))
            return NULL;
    }
    return g_steal_pointer(&test);
}
