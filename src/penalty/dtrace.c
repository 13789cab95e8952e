/* This is an ordinary lasso with a coefficient for each j ≤ k: Δⱼⱼ, or 2Δⱼₖ off the diagonal. Its
 * target is S₀ − S₁, and its Gram matrix takes Δ to (S₀ Δ S₁ + S₁ Δ S₀)/2. */
#include "penalty/dtrace.h"

#include "base/numeric.h"
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/lasso.h"
#include "penalty/method.h"

#include <gsl/gsl_blas.h>

enum { MOST_TERMS = 2000, BAND = 48 };

static const double tolerance = 1e-9;
static const double runaway = 1e6; /* a coefficient that shows that there is no minimum */

struct Dtrace {
    Gram gram;
    const Progress *progress;
    const GroupData *both;
    size_t features;
    gsl_matrix *correlation[2];
    gsl_matrix *left, *right; /* workspace of `multiply` */
    double *target;
    Regression solution;
};

typedef struct {
    size_t j, k;
} Entry;

/* Coefficients are numbered along the rows of the lower triangle. */
static Entry entry_of(const Term *term)
{
    const size_t k = (size_t)((sqrt(8 * (double)term->feature + 1) - 1) / 2);
    return (Entry){ term->feature - dense_triangle(k + 1), k };
}

static double gram_entry(const Dtrace *self, Entry a, Entry b)
{
    double sum = 0;
    for (size_t g = 0; g < 2; g++) {
        const double *first = matrix_row(self->correlation[g], a.j);
        const double *second = matrix_row(self->correlation[1 - g], a.k);
        sum += first[b.j] * second[b.k] + first[b.k] * second[b.j];
    }
    return sum / 4;
}

static bool gather(const Gram *gram, const Term *terms, size_t count, Descent *descent)
{
    const Dtrace *self = (const Dtrace *)gram;
    if (progress_cancelled(self->progress))
        return false;
    descent_resize(descent, count);
    g_autofree Entry *entries = NEW(Entry, count);
    for (size_t a = 0; a < count; a++) {
        entries[a] = entry_of(&terms[a]);
        for (size_t b = 0; b <= a; b++)
            descent->gram[a * descent->stride + b] = descent->gram[b * descent->stride + a] =
                gram_entry(self, entries[a], entries[b]);
    }
    return true;
}

/* Copies the rows of Δ S₁ that are not zero to the top of `right`, and the same rows of S₀ to the
 * top of `left`. Returns how many they are. */
static size_t pack_rows(const Dtrace *self, const Term *terms, size_t count)
{
    const size_t p = self->features;
    g_autofree size_t *rank = NEW(size_t, p); /* a row's place, from 1 */
    size_t rows = 0;
    for (size_t t = 0; t < 2 * count; t++) {
        const Entry entry = entry_of(&terms[t / 2]);
        const size_t row = t % 2 ? entry.j : entry.k;
        if (rank[row] == 0) {
            memcpy(matrix_row(self->left, rows), matrix_row(self->correlation[0], row),
                   p * sizeof(double));
            memset(matrix_row(self->right, rows), 0, p * sizeof(double));
            rank[row] = ++rows;
        }
        cblas_daxpy((int)p, terms[t / 2].coefficient / 2,
                    matrix_row(self->correlation[1], entry.j + entry.k - row), 1,
                    matrix_row(self->right, rank[row] - 1), 1);
    }
    return rows;
}

/* Some rows of (leftᵀ right + rightᵀ left)/2, up to the diagonal. */
static void multiply_band(const Dtrace *self, size_t rows, size_t first, double *out)
{
    const size_t p = self->features;
    const size_t end = MIN(first + BAND, p);
    g_autofree double *band = NEW(double, BAND *end);
    const gsl_matrix *sides[] = { self->left, self->right };
    for (size_t s = 0; s < 2; s++)
        cblas_dgemm(CblasRowMajor, CblasTrans, CblasNoTrans, (int)(end - first), (int)end,
                    (int)rows, 0.5, sides[s]->data + first, (int)p, sides[1 - s]->data, (int)p, 1,
                    band, (int)end);
    for (size_t k = first; k < end; k++)
        memcpy(out + dense_triangle(k + 1), band + (k - first) * end, (k + 1) * sizeof *out);
}

static void multiply(const Gram *gram, const Term *terms, size_t count, double *out)
{
    const Dtrace *self = (const Dtrace *)gram;
    const size_t rows = pack_rows(self, terms, count);
#pragma omp parallel for schedule(dynamic) if (threads_are_worthwhile(gram->size))
    for (size_t first = 0; first < self->features; first += BAND)
        multiply_band(self, rows, first, out);
}

Dtrace *dtrace_new(const GroupData *both, const Progress *progress, Error *err)
{
    const size_t p = both[0].unit->size1;
    g_autoptr(Dtrace) self = NEW(Dtrace, 1);
    *self = (Dtrace){
        .gram = { dense_triangle(p + 1), MOST_TERMS, runaway, gather, multiply },
        .progress = progress,
        .both = both,
        .features = p,
        .correlation = { dense_correlation(both[0].unit, err),
                         dense_correlation(both[1].unit, err) },
        .left = matrix_new(p, p, err),
        .right = matrix_new(p, p, err),
        .target = NEW_LARGE(double, dense_triangle(p + 1), err),
    };
    if (!self->correlation[0] || !self->correlation[1] || !self->left || !self->right ||
        !self->target)
        return NULL;
    double *target = self->target;
    for (size_t k = 0; k < p; k++)
        for (size_t j = 0; j <= k; j++)
            *target++ =
                matrix_row(self->correlation[0], k)[j] - matrix_row(self->correlation[1], k)[j];
    return g_steal_pointer(&self);
}

void dtrace_free(Dtrace *dtrace)
{
    gsl_matrix_free(dtrace->correlation[0]);
    gsl_matrix_free(dtrace->correlation[1]);
    gsl_matrix_free(dtrace->left);
    gsl_matrix_free(dtrace->right);
    g_free(dtrace->target);
    g_free(dtrace->solution.terms);
    g_free(dtrace);
}

double dtrace_first_lambda(const Dtrace *dtrace)
{
    return fabs(dtrace->target[cblas_idamax((int)dtrace->gram.size, dtrace->target, 1)]);
}

void dtrace_note_copies(const Dtrace *dtrace, Graph *graph)
{
    method_note_copies(graph, &dtrace->both[0], dtrace->correlation, 2);
}

static const char *name_dependent(const Dtrace *self)
{
    for (size_t g = 0; g < 2; g++) {
        gsl_matrix_memcpy(self->left, self->correlation[g]);
        const size_t dependent = dense_factor(self->left);
        if (dependent < self->features)
            return group_data_name(&self->both[g], dependent);
    }
    return "a feature";
}

static void explain_failure(const Dtrace *self, const Lasso *lasso, double lambda, Error *err)
{
    static const char remedy[] = "give a larger --lambda, or fewer features with --top-variance";
    const bool is_wide =
        self->features > MIN(group_data_df(&self->both[0]), group_data_df(&self->both[1]));
    if (lasso_diverged(lasso))
        fail(err,
             "the difference has no estimate at lambda %.3g: %s %s, so the loss falls without end; "
             "%s",
             lambda, is_wide ? "a group" : name_dependent(self),
             is_wide ? "has too few samples for its features"
                     : "is a copy or a combination of other features in one group",
             remedy);
    else if (lasso_overflowed(lasso))
        fail(err, "the difference is not sparse at lambda %.3g: over %s entries compete%s; %s",
             lambda, text_count(MOST_TERMS).text,
             is_wide ? ", and with so few samples the loss may fall without end" : "", remedy);
    else
        method_fail(lambda, self->progress, err);
}

static Graph *solution_graph(const Dtrace *self, double lambda, Error *err)
{
    const size_t p = self->features;
    g_autoptr(Graph) graph = graph_new(p, lambda, LAMBDA_GIVEN);
    graph->precision = matrix_new(p, p, err);
    if (!graph->precision)
        return NULL;
    gsl_matrix_set_zero(graph->precision);
    graph->edges = 0;
    for (size_t t = 0; t < self->solution.count; t++) {
        const Term *term = &self->solution.terms[t];
        const Entry entry = entry_of(term);
        matrix_row(graph->precision, entry.j)[entry.k] -= term->coefficient / 2;
        matrix_row(graph->precision, entry.k)[entry.j] -= term->coefficient / 2;
        graph->edges += entry.j != entry.k;
    }
    return g_steal_pointer(&graph);
}

Graph *dtrace_solve(Dtrace *dtrace, double lambda, Error *err)
{
    g_autoptr(Lasso) lasso = lasso_new_implicit(&dtrace->gram, lambda);
    if (lasso_solve(lasso, dtrace->gram.size, dtrace->target, tolerance, &dtrace->solution))
        return solution_graph(dtrace, lambda, err);
    explain_failure(dtrace, lasso, lambda, err);
    return NULL;
}

/* Four matrices here, two graphs, and seven numbers for each coefficient. */
double dtrace_bytes(size_t features)
{
    return 9.5 * dense_bytes(features, features);
}
