#include "infer/graphical.h"

#include "base/numeric.h"
#include "edge/cosine.h"

#include <gsl/gsl_blas.h>
#include <gsl/gsl_linalg.h>
#include <string.h>

enum { OWN_PLANES = 3 };

/* Spreads a plane of the varying features over the whole block. */
static void scatter(const Graphical *self, const Block *block, const Block *compact,
                    const double *from, double factor, double *to)
{
    vector_fill(to, block_size(block), NAN);
    for (size_t r = 0; r < compact->rows; r++) {
        double *row = to + (self->features[compact->row + r] - block->row) * block->columns;
        for (size_t c = 0; c < compact->columns; c++)
            row[self->features[compact->column + c] - block->column] =
                factor * from[r * compact->columns + c] + 0.0;
    }
}

static void fill(const Estimator *estimator, const Block *block, const Planes *out)
{
    const Graphical *self = (const Graphical *)estimator;
    const size_t row = self->rows[block->row];
    const size_t column = self->rows[block->column];
    const Block compact = { row, column, self->rows[block->row + block->rows] - row,
                            self->rows[block->column + block->columns] - column };
    const size_t size = block_size(block);
    const Planes own = { out->scratch, out->scratch + size, out->scratch + 2 * size, NULL,
                         out->scratch + OWN_PLANES * size };
    if (block_size(&compact) > 0 && self->cosine)
        self->cosine->fill(self->cosine, &compact, &own);
    else if (block_size(&compact) > 0)
        graph_fill(self->graph, &compact, own.estimate);
    scatter(self, block, &compact, own.estimate, self->cosine ? -1 : 1, out->estimate);
    if (self->cosine)
        scatter(self, block, &compact, own.spread, 1, out->spread);
    if (self->cosine && out->key)
        scatter(self, block, &compact, own.key, 1, out->key);
}

static void release(Estimator *estimator)
{
    Graphical *self = (Graphical *)estimator;
    g_clear_pointer(&self->graph, graph_unref);
    estimator_free(self->cosine);
    gsl_matrix_free(self->unit);
    g_free(self->features);
    g_free(self->rows);
    g_free(self);
}

static bool take_sample(Graphical *self, const Residuals *residuals, Inference inference,
                        Error *err)
{
    gsl_matrix *unit = self->unit = residuals_weighted(residuals, inference, err);
    if (!unit)
        return false;
    size_t count = 0;
    for (size_t f = 0; f < unit->size1; f++) {
        vector_normalise(matrix_row(unit, f), unit->size2);
        if (!isnan(matrix_row(unit, f)[0])) {
            memmove(matrix_row(unit, count), matrix_row(unit, f), unit->size2 * sizeof(double));
            self->features[count++] = f;
        }
        self->rows[f + 1] = count;
    }
    unit->size1 = count;
    self->sample = (Sample){ unit, residuals_terms(residuals) };
    return count >= 2 || fail(err, "fewer than two features vary");
}

/* The rows of Ω X are the features' residuals given all the others, and their cosines are minus
 * the partial correlations; so these get the same jackknife as any correlation. */
static bool add_test(Graphical *self, double effective, Inference inference, Error *err)
{
    const size_t p = self->unit->size1;
    effective -= (double)p - 2;
    if (effective < 2.5)
        return fail(err, "%zu features leave too few samples to test; use --penalty shrinkage", p);
    g_autoptr(gsl_matrix) factor = matrix_new(p, p, err);
    g_autoptr(gsl_matrix) residuals = matrix_new(p, self->unit->size2, err);
    if (!factor || !residuals)
        return false;
    gsl_matrix_set_zero(factor);
    gsl_blas_dsyrk(CblasLower, CblasNoTrans, 1, self->unit, 0, factor);
    gsl_linalg_cholesky_decomp1(factor);
    gsl_matrix_memcpy(residuals, self->unit);
    gsl_blas_dtrsm(CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, 1, factor, residuals);
    gsl_blas_dtrsm(CblasLeft, CblasLower, CblasTrans, CblasNonUnit, 1, factor, residuals);
    self->cosine = cosine_new(g_steal_pointer(&residuals), effective, inference, err);
    if (!self->cosine)
        return false;
    Estimator *estimator = &self->estimator;
    estimator->effective = effective;
    estimator->size = self->cosine->size;
    estimator->least_spread = self->cosine->least_spread;
    estimator->reference = self->cosine->reference;
    estimator->scratch_planes += self->cosine->scratch_planes;
    return true;
}

Estimator *graphical_new(const Residuals *residuals, Inference inference, const Penalty *penalty,
                         const Tuning *tuning, const Graphical *warm, Progress *progress,
                         Error *err)
{
    const size_t p = residuals->values->size1;
    Graphical *self = NEW(Graphical, 1);
    *self = (Graphical){ .estimator = { .features = p,
                                        .size = NAN,
                                        .reference = { KEY_IS_UNTESTED, NAN },
                                        .scratch_planes = OWN_PLANES,
                                        .notes = strings_new(),
                                        .fill = fill,
                                        .free = release },
                         .penalty = penalty,
                         .features = NEW(size_t, p),
                         .rows = NEW(size_t, p + 1) };
    g_autoptr(Estimator) estimator = &self->estimator;
    if (!take_sample(self, residuals, inference, err))
        return NULL;
    self->graph = penalty->fit(&self->sample, tuning, warm ? warm->graph : NULL, progress, err);
    if (!self->graph ||
        (penalty == &plain_penalty &&
         !add_test(self, estimator_effective(residuals, inference), inference, err)))
        return NULL;
    strings_add_all(estimator->notes, graph_notes(self->graph));
    return g_steal_pointer(&estimator);
}
