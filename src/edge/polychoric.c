/* The polychoric correlation as a measure; ordinal.h has the estimate. */
#include "base/numeric.h"
#include "edge/measure.h"
#include "edge/ordinal.h"

#include <gsl/gsl_linalg.h>

enum { MOST_ITEMS = 1000 };

typedef struct {
    Estimator estimator;
    size_t samples;
    Item *items;
    uint8_t *codes; /* features × samples */
} Polychoric;

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Polychoric *self = (const Polychoric *)estimator;
    vector_fill(out->estimate, block_size(block), NAN);
    vector_fill(out->scaled_variance, block_size(block), NAN);
    for (size_t row = 0; row < block->rows; row++)
        for (size_t c = block_first_column(block, row); c < block->columns; c++)
            out->estimate[row * block->columns + c] = items_polychoric(
                &self->items[block->row + row], &self->items[block->column + c], self->samples);
    for (size_t i = 0; out->key && i < block_size(block); i++)
        out->key[i] = fabs(out->estimate[i]);
}

static void release(Estimator *estimator)
{
    Polychoric *self = (Polychoric *)estimator;
    g_free(self->items);
    g_free(self->codes);
    g_free(self);
}

static bool check(const Residuals *residuals, Error *err)
{
    if (residuals->adjusted || !residuals->crossfit)
        return fail_usage(err, "a polychoric correlation needs the answers as they were given, so "
                               "it cannot be adjusted; use --adjust none, or --edge spearman");
    return residuals->values->size1 <= MOST_ITEMS ||
           fail(err,
                "polychoric correlations take at most %s features; choose some with --features",
                text_count(MOST_ITEMS).text);
}

static bool read_items(Polychoric *self, const Residuals *residuals, Error *err)
{
    g_autofree double *answers = NEW(double, self->samples);
    for (size_t f = 0; f < self->estimator.features; f++) {
        residuals_raw(residuals, f, answers);
        self->items[f].codes = self->codes + f * self->samples;
        if (!item_read(&self->items[f], answers, self->samples))
            return fail(err,
                        "'%s' has more than %d different values, too many for a polychoric "
                        "correlation; leave it out with --ignore, or use --edge spearman",
                        residuals_name(residuals, f), MOST_ANSWERS);
    }
    return true;
}

static Estimator *prepare(const Residuals *residuals, const EstimatorOptions *options, Error *err)
{
    if (!check(residuals, err))
        return NULL;
    const size_t p = residuals->values->size1;
    const size_t m = residuals->values->size2;
    Polychoric *self = NEW(Polychoric, 1);
    *self = (Polychoric){ { .features = p,
                            .effective = estimator_effective(residuals, options->inference),
                            .divisor = NAN,
                            .null_distribution = { KEY_IS_UNTESTED, .df = NAN },
                            .is_slow = true,
                            .fill = fill,
                            .free = release },
                          m,
                          NEW(Item, p),
                          NEW(uint8_t, p * m) };
    g_autoptr(Estimator) estimator = &self->estimator;
    return read_items(self, residuals, err) ? g_steal_pointer(&estimator) : NULL;
}

/* The lower triangle of the correlations, where an unusable item has none with any other. */
static void fill_triangle(const Polychoric *self, gsl_matrix *out)
{
#pragma omp parallel for schedule(dynamic)
    for (size_t j = 0; j < out->size1; j++) {
        for (size_t k = 0; k < j; k++) {
            const double r = items_polychoric(&self->items[k], &self->items[j], self->samples);
            matrix_row(out, j)[k] = isnan(r) ? 0 : r;
        }
        matrix_row(out, j)[j] = 1;
    }
}

static bool factor(const Polychoric *self, gsl_matrix *rows)
{
    if (rows->size1 > rows->size2)
        return false;
    gsl_matrix_view square = gsl_matrix_submatrix(rows, 0, 0, rows->size1, rows->size1);
    fill_triangle(self, &square.matrix);
    const bool is_definite = gsl_linalg_cholesky_decomp1(&square.matrix) == 0;
    for (size_t j = 0; j < rows->size1; j++)
        vector_fill(matrix_row(rows, j) + j + 1, rows->size1 - j - 1, 0);
    return is_definite;
}

/* The Cholesky factor of the correlations, with zeros for the rest of the samples. */
static gsl_matrix *scores(const Residuals *residuals, Inference inference, Error *err)
{
    g_autoptr(Estimator) estimator =
        prepare(residuals, &(EstimatorOptions){ .inference = inference }, err);
    const Polychoric *self = (const Polychoric *)estimator;
    g_autoptr(gsl_matrix) rows = self ? matrix_new(estimator->features, self->samples, err) : NULL;
    if (!rows)
        return NULL;
    gsl_matrix_set_zero(rows);
    if (!factor(self, rows)) {
        fail(err, "the polychoric correlations contradict each other (their matrix is not positive "
                  "definite), as with few samples or rare answers; use --edge partial-spearman");
        return NULL;
    }
    for (size_t f = 0; f < rows->size1; f++)
        if (self->items[f].levels < 2)
            vector_fill(matrix_row(rows, f), rows->size2, NAN);
    return g_steal_pointer(&rows);
}

const Measure polychoric_measure = {
    .name = "polychoric",
    .noun = "polychoric correlation",
    .means = "for ordered answers: the correlation of normal traits behind them",
    .scale = SCALE_FISHER,
    .within_one = true,
    .untested = "polychoric correlations have no test here; --inference bootstrap gives intervals",
    .prepare = prepare,
    .scores = scores,
    .scores_are_made_up = true,
};
