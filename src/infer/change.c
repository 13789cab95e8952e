/* Let a row of Z hold one feature's scores in both groups, scaled so that their dot products within
 * a group are its edges, and let S be diagonal, with −1 for the baseline's samples and 1 for the
 * others. The differences between the groups' edges are then D = Z S Zᵀ. So the feature with row z
 * has Σ D² = z (S ZᵀZ S) zᵀ, and the Gram matrix ZᵀZ is only samples × samples. */
#include "infer/change.h"

#include "base/numeric.h"
#include "edge/sweep.h"
#include "infer/stacked.h"
#include "penalty/dense.h"

#include <gsl/gsl_blas.h>
#include <string.h>

enum { ROWS_AT_ONCE = 256 };

typedef struct {
    double squares, count;
} SquareSum;

typedef struct {
    Consumer consumer;
    bool studentised, has_parts;
    SquareSum *totals;  /* for each feature */
    SquareSum *margins; /* for each thread, those of its tile's rows and then of its columns */
} ChangeSums;

static SquareSum *margins_of(const ChangeSums *self, size_t thread)
{
    return self->margins + thread * 2 * LONGEST_SIDE;
}

static inline double squared_change(const ChangeSums *self, const Tile *tile, size_t place)
{
    const double estimate = tile->estimate[place];
    if (self->studentised)
        return estimate * estimate / tile->variance[place];
    const double change = self->has_parts ? tile->part[1][place] - tile->part[0][place] : estimate;
    return change * change;
}

static void sum_tile(Consumer *consumer, const Tile *tile, size_t thread)
{
    const ChangeSums *self = (const ChangeSums *)consumer;
    const Block *block = &tile->block;
    SquareSum *rows = margins_of(self, thread);
    SquareSum *columns = rows + LONGEST_SIDE;
    memset(rows, 0, sizeof *rows * 2 * LONGEST_SIDE);
    for (size_t r = 0; r < block->rows; r++) {
        for (size_t c = block_first_column(block, r); c < block->columns; c++) {
            const double square = squared_change(self, tile, r * block->columns + c);
            if (!isfinite(square))
                continue;
            rows[r] = (SquareSum){ rows[r].squares + square, rows[r].count + 1 };
            columns[c] = (SquareSum){ columns[c].squares + square, columns[c].count + 1 };
        }
    }
}

static void add_sums(SquareSum *to, const SquareSum *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = (SquareSum){ to[i].squares + from[i].squares, to[i].count + from[i].count };
}

static void merge_tile(Consumer *consumer, const Tile *tile, size_t thread)
{
    const ChangeSums *self = (const ChangeSums *)consumer;
    const SquareSum *rows = margins_of(self, thread);
    add_sums(self->totals + tile->block.row, rows, tile->block.rows);
    add_sums(self->totals + tile->block.column, rows + LONGEST_SIDE, tile->block.columns);
}

bool change_by_pass(const Test *test, bool studentised, double *out, Progress *progress, Error *err)
{
    const size_t p = test->source.family.features;
    g_autofree SquareSum *totals = NEW(SquareSum, p);
    g_autofree SquareSum *margins = NEW(SquareSum, threads_count() * 2 * LONGEST_SIDE);
    ChangeSums sums = {
        { .digest = sum_tile, .least_key = studentised ? 0 : ESTIMATES_ONLY, .merge = merge_tile },
        studentised,
        test->scale == SCALE_FISHER && test->source.parts > 0,
        totals,
        margins
    };
    if (!sweep(&test->source, &sums.consumer, NULL, "comparing edges", progress, err))
        return false;
    for (size_t f = 0; f < p; f++)
        out[f] = totals[f].count > 0 ? totals[f].squares / totals[f].count : NAN;
    return true;
}

bool change_has_shortcut(const Measure *measure, const Fit *fit)
{
    const Cohort *cohort = fit->cohort;
    const bool is_dot_product = (measure->by_moments && !measure->is_graphical) ||
                                (measure == &spearman_measure && !fit->groups[0].adjusted);
    return is_dot_product && !cohort->has_gaps && !cohort->people &&
           3 * family_size(family_of(cohort)) > cohort_features(cohort) * fit_samples(fit);
}

/* The lower half of ZᵀZ for the partners' rows. */
static void partners_gram(gsl_matrix *z, FeatureSpan partners, gsl_matrix *gram)
{
    gsl_matrix_view rows =
        gsl_matrix_submatrix(z, partners.first, 0, partners.end - partners.first, z->size2);
    gsl_blas_dsyrk(CblasLower, CblasTrans, 1, &rows.matrix, 0, gram);
}

/* The root of the size of a sample's group, which turns its scores into standard ones. */
static double root_of_group(size_t sample, size_t baseline, size_t n)
{
    return sqrt((double)(sample < baseline ? baseline : n - baseline));
}

/* For a feature's differences d, Hotelling's statistic with a ridge is dᵀ(R + λI)⁻¹d (Chen, Paul,
 * Prentice and Wang 2011). R is the pooled correlation matrix of its p partners, and λ = p/n is the
 * mean of R's n largest eigenvalues. With W the diagonal of root_of_group, that is proportional
 * to the plain sum of squares with ZᵀZ = G replaced by W⁻¹(I − (W G W/p + I)⁻¹)W⁻¹, whose lower
 * half this writes. */
static void whiten_gram(const gsl_matrix *gram, size_t baseline, double partners, gsl_matrix *out)
{
    const size_t n = gram->size1;
    g_autofree double *w = NEW(double, n);
    for (size_t i = 0; i < n; i++) {
        w[i] = root_of_group(i, baseline, n);
        for (size_t j = 0; j <= i; j++)
            matrix_row(out, i)[j] =
                matrix_row(gram, i)[j] * w[i] * w[j] / fmax(partners, 1) + (i == j);
    }
    dense_invert(out, NULL); /* no eigenvalue is below 1 */
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++)
            matrix_row(out, i)[j] = ((i == j) - matrix_row(out, i)[j]) / (w[i] * w[j]);
}

/* Turns the lower half of G into that of S G S, with the diagonal halved. Returns a copy of the
 * whole diagonal, which the caller frees. */
static double *sign_gram(gsl_matrix *gram, size_t baseline)
{
    gsl_matrix_view across =
        gsl_matrix_submatrix(gram, baseline, 0, gram->size1 - baseline, baseline);
    gsl_matrix_scale(&across.matrix, -1);
    double *diagonal = NEW(double, gram->size1);
    for (size_t i = 0; i < gram->size1; i++) {
        diagonal[i] = matrix_row(gram, i)[i];
        matrix_row(gram, i)[i] /= 2;
    }
    return diagonal;
}

/* Adds z G zᵀ = 2 z L zᵀ for each feature of the span, where L is that lower half. */
static void add_quadratic_forms(gsl_matrix *z, FeatureSpan span, const gsl_matrix *lower,
                                double *out)
{
    const size_t n = z->size2;
    const size_t cells = ROWS_AT_ONCE * n;
    g_autofree double *space = NEW(double, cells);
    for (size_t first = span.first; first < span.end; first += ROWS_AT_ONCE) {
        const size_t count = MIN(ROWS_AT_ONCE, span.end - first);
        gsl_matrix_view product = gsl_matrix_view_array(space, count, n);
        memcpy(space, matrix_row(z, first), count * n * sizeof *space);
        gsl_blas_dtrmm(CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, 2, lower,
                       &product.matrix);
        for (size_t r = 0; r < count; r++)
            out[first + r] += vector_dot(space + r * n, matrix_row(z, first + r), n);
    }
}

/* What the samples add to a feature's sum one at a time, Σᵢ zᵢ² Σ yᵢ² over its partners y. That is
 * the sum of the differences' sandwich variances, were the features uncorrelated. `diagonal` has
 * each sample's Σ yᵢ². */
VECTORISED static double summed_variances(const double *x, const double *diagonal, size_t n,
                                          bool meets_itself)
{
    const double own = meets_itself;
    Lanes sums = { 0 };
    size_t i = 0;
    for (; i + LANES <= n; i += LANES)
        EACH_LANE (l)
            sums[l] += x[i + l] * x[i + l] * (diagonal[i + l] - own * x[i + l] * x[i + l]);
    for (; i < n; i++)
        sums[0] += x[i] * x[i] * (diagonal[i] - own * x[i] * x[i]);
    return vector_sum(sums, LANES);
}

/* Turns the span's sums into means. A feature that is among its own partners is taken out. */
static void take_means(const gsl_matrix *z, size_t baseline, FeatureSpan span, FeatureSpan partners,
                       double defined, const double *diagonal, double *out)
{
    for (size_t f = span.first; f < span.end; f++) {
        const double *x = matrix_row(z, f);
        const bool meets_itself = f >= partners.first && f < partners.end;
        const double own =
            meets_itself ? vector_dot(x, x, z->size2) - 2 * vector_dot(x, x, baseline) : 0;
        const double count = defined - meets_itself;
        const double divisor =
            diagonal ? summed_variances(x, diagonal, z->size2, meets_itself) : count;
        out[f] = count > 0 && !isnan(out[f]) ? fmax(out[f] - own * own, 0) / divisor : NAN;
    }
}

/* A correlation with itself never changes, so a feature among its own partners adds nothing. */
static void find_whitened(gsl_matrix *z, size_t baseline, FeatureSpan span, gsl_matrix *whitened,
                          double *out)
{
    g_autofree double *diagonal = sign_gram(whitened, baseline);
    add_quadratic_forms(z, span, whitened, out);
    for (size_t f = span.first; f < span.end; f++)
        out[f] /= summed_variances(matrix_row(z, f), diagonal, z->size2, false);
}

bool change_by_gram(const Measure *measure, const Fit *fit, Inference inference, bool studentised,
                    double *out, double *whitened, Error *err)
{
    const Family family = family_of(fit->cohort);
    const size_t baseline = fit->groups[0].members->len;
    g_autoptr(gsl_matrix) z = stacked_scores(measure, fit, inference, out, err);
    g_autoptr(gsl_matrix) gram = z ? matrix_new(z->size2, z->size2, err) : NULL;
    g_autoptr(gsl_matrix) white = gram && whitened ? matrix_new(z->size2, z->size2, err) : NULL;
    if (!gram || (whitened && !white))
        return false;
    if (whitened)
        memcpy(whitened, out, family.features * sizeof *out);
    double defined[SPANS];
    for (size_t s = 0; s < SPANS; s++) {
        const FeatureSpan partners = span_partners(family, s);
        defined[s] =
            (double)vector_count_reaching(out + partners.first, partners.end - partners.first, 0);
    }
    for (size_t s = 0; s < SPANS; s++) {
        const FeatureSpan span = span_of(family, s);
        if (span.first == span.end)
            continue;
        partners_gram(z, span_partners(family, s), gram);
        if (whitened) {
            whiten_gram(gram, baseline, defined[s], white);
            find_whitened(z, baseline, span, white, whitened);
        }
        g_autofree double *diagonal = sign_gram(gram, baseline);
        add_quadratic_forms(z, span, gram, out);
        take_means(z, baseline, span, span_partners(family, s), defined[s],
                   studentised ? diagonal : NULL, out);
    }
    return true;
}
