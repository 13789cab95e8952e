#include "prepare/cohort_ends.h"

#include "base/numeric.h"

#include <math.h>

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

Cohort *cohort_split_second(Cohort *cohort)
{
    const size_t variables = dataset_variables(cohort->dataset);
    if (!cohort->dataset->second_start)
        return NULL;
    Cohort *second = cohort_begin(cohort->dataset, cohort->transform);
    second->scope = scope_copy(cohort->scope, cohort->dataset);
    g_array_unref(second->scope->features);
    second->scope->features = cohort_set_aside(cohort, END_SECOND);
    g_array_set_size(second->scope->covariates, 0);
    second->ends = g_memdup2(cohort->ends, variables * sizeof(End));
    second->why_gone = NEW(const char *, variables);
    second->group_count = cohort->group_count;
    second->group_of =
        g_memdup2(cohort->group_of, dataset_samples(cohort->dataset) * sizeof(size_t));
    return second;
}

void cohort_follow_second(Cohort *cohort, const Cohort *second)
{
    const GArray *samples = second->scope->samples;
    g_array_set_size(cohort->scope->samples, 0);
    g_array_append_vals(cohort->scope->samples, samples->data, samples->len);
    for (size_t v = cohort->dataset->second_start; v < dataset_variables(cohort->dataset); v++)
        cohort->why_gone[v] = second->why_gone[v] ? second->why_gone[v] : cohort->why_gone[v];
    if (second->choices.transform_reason)
        strings_add(cohort->notes, "For the second table auto chose --transform %s, because %s.",
                    second->transform->name, second->choices.transform_reason);
    strings_add_all(cohort->notes, second->notes);
    cohort->second_transform = second->transform;
    cohort->choices.follow_inference |= second->choices.follow_inference;
}

/* To each table's assay, the other's features are as traits. */
Assay *cohort_assay(const Cohort *cohort, const Dataset *source)
{
    if (!source->second_start)
        return assay_new(source, cohort->scope);
    const bool is_second = cohort_features(cohort) > 0 &&
                           dataset_in_second(source, indices_at(cohort->scope->features, 0));
    Dataset table = *source;
    g_autofree Variable *variables = table.variables =
        g_memdup2(source->variables, dataset_variables(source) * sizeof(Variable));
    for (size_t v = 0; v < dataset_variables(source); v++)
        variables[v].is_trait |= dataset_in_second(source, v) != is_second;
    table.samples_in_columns = is_second ? source->second_in_columns : source->samples_in_columns;
    Assay *assay = assay_new(&table, cohort->scope);
    assay->dataset = source;
    return assay;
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

/* Copies the rows that a table has. Its samples include the cohort's, in the same order. */
static void copy_table(const Cohort *cohort, const Cohort *table, const size_t *row_of,
                       gsl_matrix *values)
{
    const GArray *samples = cohort->scope->samples;
#pragma omp parallel for if (threads_are_worthwhile(cohort_features(table) * samples->len))
    for (size_t f = 0; f < cohort_features(table); f++) {
        const size_t row = row_of[indices_at(table->scope->features, f)];
        for (size_t i = 0, j = 0; row != NOT_FOUND && i < samples->len; j++)
            if (indices_at(table->scope->samples, j) == indices_at(samples, i))
                matrix_row(values, row)[i++] = matrix_row(table->values, f)[j];
    }
}

static gsl_matrix *gather_rows(const Cohort *cohort, const Cohort *second, const GArray *ordered,
                               Error *err)
{
    gsl_matrix *values = matrix_new(ordered->len, cohort->scope->samples->len, err);
    if (!values)
        return NULL;
    g_autofree size_t *row_of = NEW(size_t, dataset_variables(cohort->dataset));
    for (size_t v = 0; v < dataset_variables(cohort->dataset); v++)
        row_of[v] = NOT_FOUND;
    for (size_t f = 0; f < ordered->len; f++) {
        row_of[indices_at(ordered, f)] = f;
        if (cohort->ends[indices_at(ordered, f)] & END_COLUMN)
            copy_column(cohort, indices_at(ordered, f), matrix_row(values, f));
    }
    copy_table(cohort, cohort, row_of, values);
    if (second)
        copy_table(cohort, second, row_of, values);
    return values;
}

/* Normalising makes a table's parts correlate with each other, and with nothing else. */
static double closure_in_family(const Cohort *table)
{
    End ends = 0;
    for (size_t f = 0; f < cohort_features(table); f++) {
        const size_t variable = indices_at(table->scope->features, f);
        ends |= table->in_assay[variable] ? table->ends[variable] : 0;
    }
    return (ends & BOTH_ENDS) == BOTH_ENDS ? table->closure : 0;
}

bool cohort_arrange_ends(Cohort *cohort, const Losses *losses, const GArray *columns,
                         const Cohort *second, Error *err)
{
    if (!cohort->ends)
        return true;
    g_autoptr(GArray) variables = g_array_copy(cohort->scope->features);
    if (second)
        g_array_append_vals(variables, second->scope->features->data, second->scope->features->len);
    g_array_append_vals(variables, columns->data, columns->len);
    if (!ends_check(losses, cohort->ends, variables, err))
        return false;
    cohort->closure = fmax(closure_in_family(cohort), second ? closure_in_family(second) : 0);
    g_autoptr(GArray) ordered = order_features(cohort, variables);
    gsl_matrix *values = gather_rows(cohort, second, ordered, err);
    gsl_matrix_free(cohort->values);
    cohort->values = values;
    g_array_set_size(cohort->scope->features, 0);
    g_array_append_vals(cohort->scope->features, ordered->data, ordered->len);
    return values != NULL;
}
