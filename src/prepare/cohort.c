#include "prepare/cohort.h"

static void cohort_clear(gpointer item)
{
    Cohort *cohort = item;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        g_free(cohort->groups[g].label);
        g_array_unref(cohort->groups[g].members);
    }
    gsl_matrix_free(cohort->values);
    gsl_matrix_free(cohort->components);
    g_free(cohort->sizes.of_sample);
    g_free(cohort->in_assay);
    g_free(cohort->why_gone);
    g_free(cohort->ends);
    g_ptr_array_unref(cohort->transformed);
    g_free(cohort->group_of);
    g_free(cohort->people);
    g_free(cohort->units);
    scope_free(cohort->scope);
    g_ptr_array_unref(cohort->notes);
    dataset_unref(cohort->dataset);
}

Cohort *cohort_begin(Dataset *dataset, const Transform *transform)
{
    Cohort *cohort = g_atomic_rc_box_new0(Cohort);
    cohort->dataset = dataset_ref(dataset);
    cohort->transform = transform;
    cohort->transformed = g_ptr_array_new_with_free_func(g_free);
    cohort->notes = strings_new();
    cohort->group_count = 1;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        cohort->groups[g].members = indices_new();
    return cohort;
}

static gsl_matrix *draw_columns(const gsl_matrix *from, const GArray *draws, Error *err)
{
    gsl_matrix *to = matrix_new(from->size1, draws->len, err);
    for (size_t row = 0; to && row < from->size1; row++)
        for (size_t i = 0; i < draws->len; i++)
            matrix_row(to, row)[i] = matrix_row(from, row)[g_array_index(draws, Draw, i).sample];
    return to;
}

/* NULL gives NULL. */
static double *draw_values(const double *from, const GArray *draws)
{
    double *to = from ? NEW(double, draws->len) : NULL;
    for (size_t i = 0; to && i < draws->len; i++)
        to[i] = from[g_array_index(draws, Draw, i).sample];
    return to;
}

Cohort *cohort_derive(const Cohort *base, const GArray *draws, bool has_copies, Error *err)
{
    g_autoptr(Cohort) cohort = cohort_begin(base->dataset, base->transform);
    cohort->scope = scope_copy(base->scope, base->dataset);
    cohort->has_gaps = base->has_gaps;
    cohort->choices = base->choices;
    cohort->closure = base->closure;
    cohort->component_bias = base->component_bias;
    cohort->rescaled = base->rescaled;
    cohort->factor = base->factor;
    /* Two features that were cut from a larger cohort are one pair, whichever ends they were at. */
    cohort->from_only = cohort_features(base) > 2 ? base->from_only : 0;
    cohort->to_only = cohort_features(base) > 2 ? base->to_only : 0;
    cohort->group_count = base->group_count;
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        cohort->groups[g].label = g_strdup(base->groups[g].label);
        cohort->groups[g].level = base->groups[g].level;
    }
    cohort->people = base->people ? NEW(size_t, draws->len) : NULL;
    cohort->units = base->units || has_copies ? NEW(size_t, draws->len) : NULL;
    g_array_set_size(cohort->scope->samples, draws->len);
    for (size_t i = 0; i < draws->len; i++) {
        const Draw *draw = &g_array_index(draws, Draw, i);
        g_array_index(cohort->scope->samples, size_t, i) =
            indices_at(base->scope->samples, draw->sample);
        g_array_append_val(cohort->groups[draw->group].members, i);
        if (cohort->people)
            cohort->people[i] = draw->person;
        if (cohort->units)
            cohort->units[i] = draw->unit;
    }
    cohort->sizes = base->sizes;
    cohort->sizes.of_sample = draw_values(base->sizes.of_sample, draws);
    cohort->in_assay = g_memdup2(base->in_assay, dataset_variables(base->dataset) * sizeof(bool));
    for (size_t c = 0; c < base->scope->covariates->len; c++)
        g_ptr_array_add(cohort->transformed, draw_values(base->transformed->pdata[c], draws));
    cohort->values = draw_columns(base->values, draws, err);
    cohort->components = base->components ? draw_columns(base->components, draws, err) : NULL;
    return cohort->values && (cohort->components || !base->components) ? g_steal_pointer(&cohort)
                                                                       : NULL;
}

double cohort_factor(const Cohort *cohort, size_t feature)
{
    return cohort->factor != 0 && indices_at(cohort->scope->features, feature) == cohort->rescaled
               ? cohort->factor
               : 1;
}

Cohort *cohort_ref(Cohort *cohort)
{
    return g_atomic_rc_box_acquire(cohort);
}

void cohort_unref(Cohort *cohort)
{
    g_atomic_rc_box_release_full(cohort, cohort_clear);
}

const char *cohort_feature_name(const Cohort *cohort, size_t feature)
{
    return names_at(cohort->dataset->names, indices_at(cohort->scope->features, feature));
}

const char *cohort_sample_name(const Cohort *cohort, size_t sample)
{
    return names_at(cohort->dataset->samples, indices_at(cohort->scope->samples, sample));
}

size_t cohort_feature_of(const Cohort *cohort, size_t variable)
{
    for (size_t f = 0; f < cohort_features(cohort); f++)
        if (indices_at(cohort->scope->features, f) == variable)
            return f;
    return NOT_FOUND;
}

double cohort_covariate(const Cohort *cohort, size_t variable, size_t sample)
{
    return matrix_row(cohort->dataset->values,
                      variable)[indices_at(cohort->scope->samples, sample)];
}

const char *cohort_why_gone(const Cohort *cohort, size_t variable)
{
    return cohort->why_gone ? cohort->why_gone[variable] : NULL;
}
