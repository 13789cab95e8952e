#include "prepare/cohort_ends.h"

#include <math.h>
#include <string.h>

enum { BOTH_ENDS = END_FROM | END_TO };

GArray *cohort_set_aside(Cohort *cohort, End mark)
{
    GArray *features = cohort->scope->features;
    GArray *aside = indices_new();
    guint kept = 0;
    for (size_t f = 0; f < features->len; f++) {
        const size_t variable = indices_at(features, f);
        if (cohort->ends && (cohort->ends[variable] & mark))
            g_array_append_val(aside, variable);
        else
            g_array_index(features, size_t, kept++) = variable;
    }
    g_array_set_size(features, kept);
    return aside;
}

size_t cohort_spare_ends(const Cohort *cohort, double *sd)
{
    size_t spared = 0;
    for (size_t f = 0; cohort->ends && f < cohort_features(cohort); f++) {
        const End end = cohort->ends[indices_at(cohort->scope->features, f)];
        spared += (end & END_ASKED_ABOUT) != 0;
        if (end & END_ASKED_ABOUT)
            sd[f] = INFINITY;
        else if (!(end & BOTH_ENDS))
            sd[f] = -1;
    }
    return spared;
}

/* A column is on a scale of its own, so the only step that it shares with the features is the one
 * that suits any scale. A correlation of normal scores then has them at both ends. */
static void copy_column(const Cohort *cohort, size_t variable, double *out)
{
    const size_t n = cohort->scope->samples->len;
    const Transform *scores = &transforms[TRANSFORM_RANK_NORMAL];
    for (size_t i = 0; i < n; i++)
        out[i] = cohort_covariate(cohort, variable, i);
    for (const Transform *step = cohort->transform; step; step = step->then)
        if (step->apply == scores->apply)
            scores->apply(out, n, NULL);
}

/* Appends the variables that are at just these ends, and returns their number. */
static size_t append_at(GArray *ordered, const GArray *variables, const End *ends, End at)
{
    const size_t before = ordered->len;
    for (size_t i = 0; i < variables->len; i++)
        if ((ends[indices_at(variables, i)] & BOTH_ENDS) == at)
            g_array_append_val(ordered, g_array_index(variables, size_t, i));
    return ordered->len - before;
}

static GArray *order_features(Cohort *cohort, const GArray *variables)
{
    GArray *ordered = indices_new();
    cohort->from_only = append_at(ordered, variables, cohort->ends, END_FROM);
    append_at(ordered, variables, cohort->ends, (End)BOTH_ENDS);
    cohort->to_only = append_at(ordered, variables, cohort->ends, END_TO);
    cohort->at_neither_end = variables->len - ordered->len;
    for (size_t i = 0; i < variables->len; i++)
        if (!(cohort->ends[indices_at(variables, i)] & BOTH_ENDS))
            cohort->why_gone[indices_at(variables, i)] = "left out by --from and --to";
    return ordered;
}

static gsl_matrix *gather_rows(const Cohort *cohort, const GArray *ordered, Error *err)
{
    const size_t n = cohort->scope->samples->len;
    g_autofree size_t *rows = NEW(size_t, dataset_variables(cohort->dataset));
    for (size_t f = 0; f < cohort_features(cohort); f++)
        rows[indices_at(cohort->scope->features, f)] = f;
    gsl_matrix *values = matrix_new(ordered->len, n, err);
    for (size_t f = 0; values && f < ordered->len; f++) {
        const size_t variable = indices_at(ordered, f);
        if (cohort->ends[variable] & END_COLUMN)
            copy_column(cohort, variable, matrix_row(values, f));
        else
            memcpy(matrix_row(values, f), matrix_row(cohort->values, rows[variable]),
                   n * sizeof(double));
    }
    return values;
}

bool cohort_arrange_ends(Cohort *cohort, const Losses *losses, const GArray *columns, Error *err)
{
    if (!cohort->ends)
        return true;
    g_autoptr(GArray) variables = g_array_copy(cohort->scope->features);
    g_array_append_vals(variables, columns->data, columns->len);
    if (!ends_check(losses, cohort->ends, variables, err))
        return false;
    g_autoptr(GArray) ordered = order_features(cohort, variables);
    gsl_matrix *values = gather_rows(cohort, ordered, err);
    gsl_matrix_free(cohort->values);
    cohort->values = values;
    g_array_set_size(cohort->scope->features, 0);
    g_array_append_vals(cohort->scope->features, ordered->data, ordered->len);
    return values != NULL;
}
