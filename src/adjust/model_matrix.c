#include "adjust/model_matrix.h"

#include "base/numeric.h"
#include "prepare/people.h"
#include "read/vocabulary.h"

#include <gsl/gsl_blas.h>
#include <math.h>

enum { MOST_BATCH_NUMBERS = 8, FEWEST_IN_A_BATCH = 3 };
enum { FEW_KINDS = 3 };                   /* so few levels are kinds of sample, and not people */
static const double aliased_below = 1e-7; /* as in R's lm */

static size_t count_in_group(const Cohort *cohort, const Group *group, size_t variable,
                             double value)
{
    size_t count = 0;
    for (size_t i = 0; i < group->members->len; i++)
        count += cohort_covariate(cohort, variable, indices_at(group->members, i)) == value;
    return count;
}

/* Puts the distinct values first in `values`, which has room for every sample's. It stops at one
 * more than batch numbers can have. */
static size_t distinct_values(const Cohort *cohort, size_t variable, double *values)
{
    for (size_t i = 0; i < cohort->scope->samples->len; i++)
        values[i] = cohort_covariate(cohort, variable, i);
    return vector_few_distinct(values, cohort->scope->samples->len, MOST_BATCH_NUMBERS);
}

bool covariate_is_batch_number(const Cohort *cohort, size_t variable)
{
    g_autofree double *values = NEW(double, cohort->scope->samples->len);
    const size_t distinct = distinct_values(cohort, variable, values);
    if (distinct > MOST_BATCH_NUMBERS || cohort->dataset->variables[variable].type != TYPE_NUMBER)
        return false;
    for (size_t v = 0; v < distinct; v++) {
        for (size_t g = 0; g < cohort->group_count; g++) {
            const size_t count = count_in_group(cohort, &cohort->groups[g], variable, values[v]);
            if (values[v] != floor(values[v]) || (count > 0 && count < FEWEST_IN_A_BATCH))
                return false;
        }
    }
    return true;
}

double covariate_value(const Covariate *covariate, const Cohort *cohort, size_t sample)
{
    return covariate->scores ? covariate->scores[sample]
                             : cohort_covariate(cohort, covariate->variable, sample);
}

GArray *covariates_new(const Cohort *cohort, const Basis *basis, size_t terms, const GArray *like)
{
    GArray *covariates = g_array_new(FALSE, FALSE, sizeof(Covariate));
    const size_t n = cohort->scope->samples->len;
    g_autofree double *values = NEW(double, n);
    for (size_t c = 0; terms > 0 && c < cohort->scope->covariates->len; c++) {
        const size_t variable = indices_at(cohort->scope->covariates, c);
        const size_t distinct = distinct_values(cohort, variable, values);
        Covariate covariate = {
            .name = names_at(cohort->dataset->names, variable),
            .variable = variable,
            .is_factor = like ? g_array_index(like, Covariate, c).is_factor
                              : cohort->dataset->variables[variable].type == TYPE_FACTOR ||
                                    covariate_is_batch_number(cohort, variable),
            .terms = distinct <= 2 ? 1 : terms,
            .basis = basis,
        };
        covariate.scores = covariate.is_factor ? NULL : cohort->transformed->pdata[c];
        g_array_append_val(covariates, covariate);
    }
    for (size_t k = 0; terms > 0 && cohort->components && k < cohort->components->size1; k++) {
        g_autofree char *name = g_strdup_printf("PC%zu", k + 1);
        const Covariate component = {
            g_intern_string(name), NOT_FOUND, matrix_row(cohort->components, k), false, terms, basis
        };
        g_array_append_val(covariates, component);
    }
    return covariates;
}

/* Takes over `name`. The term is in the first spare row of q, and stays there, orthonormalised,
 * if it brings something new. Terms keep their order, which a pivoted QR would not promise. */
static void admit_term(ModelMatrix *model, char *name)
{
    const size_t width = model->q->size2;
    const size_t m = width - model->probes;
    double *term = matrix_row(model->q, model->terms->len);
    for (size_t i = 0; model->roots && i < m; i++)
        term[i] *= model->roots[i];
    const double length = vector_length(term, m);
    for (int round = 0; round < 2; round++) {
        for (size_t t = 0; t < model->terms->len; t++) {
            const double *earlier = matrix_row(model->q, t);
            cblas_daxpy((int)width, -vector_dot(earlier, term, m), earlier, 1, term, 1);
        }
    }
    const double left = vector_length(term, m);
    const bool is_new = left > aliased_below * length;
    if (is_new)
        cblas_dscal((int)width, 1 / left, term, 1);
    g_ptr_array_add(is_new ? model->terms : model->dropped, name);
}

/* Each person weighs the same, however many specimens they gave. NULL without people. */
static double *root_weights(const Cohort *cohort, const GArray *members)
{
    if (!cohort->people)
        return NULL;
    double *roots = NEW(double, members->len);
    g_autoptr(GPtrArray) people = people_group(cohort->people, members);
    for (size_t p = 0; p < people->len; p++) {
        const GArray *own = people->pdata[p];
        for (size_t r = 0; r < own->len; r++)
            roots[indices_at(own, r)] = 1 / sqrt(own->len);
    }
    return roots;
}

/* Takes over `roots`. */
static ModelMatrix *model_matrix_begin(size_t most_terms, size_t samples, size_t probes,
                                       double *roots, Error *err)
{
    g_autoptr(ModelMatrix) model = NEW(ModelMatrix, 1);
    model->roots = roots;
    model->terms = strings_new();
    model->dropped = strings_new();
    model->probes = probes;
    model->q = matrix_new(most_terms, samples + probes, err);
    if (!model->q)
        return NULL;
    vector_fill(matrix_row(model->q, 0), samples + probes, 1);
    admit_term(model, g_strdup("the intercept"));
    return g_steal_pointer(&model);
}

ModelMatrix *model_matrix_intercept(const Cohort *cohort, const GArray *members, Error *err)
{
    return model_matrix_begin(1, members->len, 0, root_weights(cohort, members), err);
}

ModelMatrix *model_matrix_of_rows(const gsl_matrix *values, const GArray *rows, Error *err)
{
    ModelMatrix *model = model_matrix_begin(rows->len + 1, values->size2, 0, NULL, err);
    for (size_t r = 0; model && r < rows->len; r++) {
        cblas_dcopy((int)values->size2, matrix_row(values, indices_at(rows, r)), 1,
                    matrix_row(model->q, model->terms->len), 1);
        admit_term(model, g_strdup_printf("row %zu", r + 1));
    }
    if (model)
        model->q->size1 = model->terms->len;
    return model;
}

ModelMatrix *model_matrix_among(const ModelMatrix *model, const GArray *places, Error *err)
{
    ModelMatrix *part = model_matrix_begin(model->q->size1, places->len, 0, NULL, err);
    for (size_t t = 1; part && t < model->q->size1; t++) {
        const double *term =
            indices_gather(places, matrix_row(model->q, t), matrix_row(part->q, part->terms->len));
        /* A term that lay wholly in the other samples leaves only its rounding errors here. */
        if (vector_length(term, places->len) > aliased_below)
            admit_term(part, g_strdup(model->terms->pdata[t]));
    }
    if (part)
        part->q->size1 = part->terms->len;
    return part;
}

/* What Gram-Schmidt makes of a factor's indicators straight after the intercept: each level's
 * contrast with the first and the later ones, as in Helmert's coding. O(samples × levels). */
static void add_contrasts(ModelMatrix *model, const char *name, const double *x,
                          const Levels *levels)
{
    const size_t m = model->q->size2;
    g_autofree bool *is_done = NEW(bool, m);
    double left = (double)m;
    for (size_t level = 1; level < levels->count; level++) {
        double *term = matrix_row(model->q, level);
        for (size_t i = 0; i < m; i++)
            term[i] = x[i] == levels->values[level];
        const double own = vector_sum(term, m);
        for (size_t i = 0; i < m; i++) {
            term[i] = is_done[i] ? 0 : (term[i] - own / left) / sqrt(own * (1 - own / left));
            is_done[i] |= x[i] == levels->values[level];
        }
        left -= own;
        strings_add(model->terms, "%s=%s", name, names_at(levels->labels, level));
    }
}

static void add_indicators(ModelMatrix *model, const char *name, const double *x,
                           const Levels *levels)
{
    for (size_t level = 1; level < levels->count; level++) {
        double *term = matrix_row(model->q, model->terms->len);
        for (size_t i = 0; i < model->q->size2; i++)
            term[i] = x[i] == levels->values[level];
        admit_term(model, g_strdup_printf("%s=%s", name, names_at(levels->labels, level)));
    }
}

static void add_curve(ModelMatrix *model, const char *name, const double *x,
                      const Covariate *covariate)
{
    const size_t first = model->terms->len;
    gsl_matrix_view rows =
        gsl_matrix_submatrix(model->q, first, 0, covariate->terms, model->q->size2);
    covariate->basis->expand(x, model->q->size2 - model->probes, &rows.matrix);
    for (size_t t = 0; t < covariate->terms; t++) {
        gsl_matrix_swap_rows(model->q, first + t, model->terms->len);
        admit_term(model, t == 0 ? g_strdup(name) : g_strdup_printf("%s (term %zu)", name, t + 1));
    }
}

static Levels *levels_among(const Cohort *cohort, size_t variable, const GArray *members)
{
    g_autoptr(GArray) samples = indices_new();
    for (size_t i = 0; i < members->len; i++)
        g_array_append_val(samples,
                           g_array_index(cohort->scope->samples, size_t, indices_at(members, i)));
    return levels_new(cohort->dataset, variable, samples);
}

/* `probed` holds the covariate's value for each probe, or is NULL. */
static void add_covariate(ModelMatrix *model, const Cohort *cohort, const Covariate *covariate,
                          const GArray *members, const double *probed)
{
    const char *name = covariate->name;
    g_autofree double *x = NEW(double, model->q->size2);
    bool varies = false;
    for (size_t i = 0; i < members->len; i++) {
        x[i] = covariate_value(covariate, cohort, indices_at(members, i));
        varies |= x[i] != x[0];
    }
    for (size_t k = 0; k < model->probes; k++)
        x[members->len + k] = probed ? probed[k] : x[0];
    if (!varies) {
        strings_add(model->dropped, "%s", name);
    } else if (covariate->is_factor) {
        g_autoptr(Levels) levels = levels_among(cohort, covariate->variable, members);
        const bool is_plain = model->terms->len == 1 && !model->roots && !model->probes;
        (is_plain ? add_contrasts : add_indicators)(model, name, x, levels);
    } else {
        add_curve(model, name, x, covariate);
    }
}

size_t covariate_terms(const Covariate *covariate, const Cohort *cohort, const GArray *members)
{
    if (!covariate->is_factor)
        return covariate->terms;
    g_autoptr(Levels) levels = levels_among(cohort, covariate->variable, members);
    return levels->count - 1;
}

const Covariate *covariates_person(const GArray *covariates, const Cohort *cohort,
                                   const GArray *members)
{
    const Covariate *person = NULL;
    size_t most = 0;
    for (size_t c = 0; c < covariates->len; c++) {
        const Covariate *each = &g_array_index(covariates, Covariate, c);
        const size_t levels = each->is_factor ? covariate_terms(each, cohort, members) + 1 : 0;
        const bool is_named = levels > FEW_KINDS && vocabulary_has(WORDS_SAMPLE_TITLE, each->name);
        if (levels > most && (is_named || levels * levels > members->len)) {
            person = each;
            most = levels;
        }
    }
    return person;
}

ModelMatrix *model_matrix_probed(const Cohort *cohort, const GArray *covariates,
                                 const GArray *members, const Probes *probes, Error *err)
{
    size_t terms = 1;
    for (size_t c = 0; c < covariates->len; c++)
        terms += covariate_terms(&g_array_index(covariates, Covariate, c), cohort, members);
    if (terms > MOST_TERMS) {
        fail(err, "the covariates make %zu terms, and the limit is %d; is one of them an ID?",
             terms, MOST_TERMS);
        return NULL;
    }
    ModelMatrix *model =
        model_matrix_begin(terms, members->len, probes->count, root_weights(cohort, members), err);
    if (!model)
        return NULL;
    /* People go first: that is quick, and what is constant within them is then what is dropped. */
    const Covariate *person = covariates_person(covariates, cohort, members);
    for (int is_first = 1; is_first >= 0; is_first--) {
        for (size_t c = 0; c < covariates->len; c++) {
            const Covariate *each = &g_array_index(covariates, Covariate, c);
            if ((each == person) == is_first)
                add_covariate(model, cohort, each, members,
                              c == probes->covariate ? probes->values : NULL);
        }
    }
    model->q->size1 = model->terms->len;
    return model;
}

ModelMatrix *model_matrix_new(const Cohort *cohort, const GArray *covariates, const GArray *members,
                              Error *err)
{
    return model_matrix_probed(cohort, covariates, members, &(Probes){ NOT_FOUND, NULL, 0 }, err);
}

void model_matrix_free(ModelMatrix *model)
{
    if (!model)
        return;
    gsl_matrix_free(model->q);
    g_free(model->roots);
    g_ptr_array_unref(model->terms);
    g_ptr_array_unref(model->dropped);
    g_free(model);
}

void model_matrix_remove(const ModelMatrix *model, double *y)
{
    const gsl_matrix *q = model->q;
    if (!model->roots)
        vector_centre(y, q->size2);
    for (size_t t = !model->roots; t < q->size1; t++)
        cblas_daxpy((int)q->size2, -vector_dot(matrix_row(q, t), y, q->size2), matrix_row(q, t), 1,
                    y, 1);
}

double model_matrix_leverage(const ModelMatrix *model, size_t sample)
{
    double sum = 0;
    for (size_t t = 0; t < model->q->size1; t++)
        sum += matrix_row(model->q, t)[sample] * matrix_row(model->q, t)[sample];
    return sum;
}
