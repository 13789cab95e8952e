#include "analysis/sampler.h"

#include "analysis/person_samples.h"
#include "base/numeric.h"
#include "edge/noise.h"
#include "edge/ranks.h"
#include "infer/gapped.h"
#include "prepare/components.h"

#include <math.h>
#include <string.h>

enum { GROUP_SETS = 1 << MOST_GROUPS }; /* each is a number with a bit for each group */

static const double many_ties = 0.1; /* the chance that two samples tie */

struct Sampler {
    DrawKind draw_kind;
    Design design;
    const Fit *fit;
    Cohort base;                /* the fit's, with the centred values if there are any */
    gsl_matrix *centred;        /* or NULL */
    double *noise;              /* each used sample's, if a shuffle is to keep it; or NULL */
    size_t *group_of;           /* each sample's; NOT_FOUND if the fit does not use it */
    PersonSamples by_person;    /* of those that it uses */
    uint8_t *groups;            /* for each person, a bit for each group that they are in */
    GArray *strata[GROUP_SETS]; /* the people who are in just that set of groups */
    double dropped;
};

static void list_people(Sampler *sampler)
{
    const size_t n = sampler->base.values->size2;
    sampler->group_of = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        sampler->group_of[i] = NOT_FOUND;
    for (size_t g = 0; g < sampler->design.parts; g++)
        for (size_t r = 0; r < sampler->fit->groups[g].members->len; r++)
            sampler->group_of[indices_at(sampler->fit->groups[g].members, r)] = g;
    g_autoptr(GArray) used = indices_new();
    for (size_t i = 0; i < n; i++)
        if (sampler->group_of[i] != NOT_FOUND)
            g_array_append_val(used, i);
    sampler->by_person = person_samples_of(&sampler->base, used);
    sampler->groups = NEW(uint8_t, sampler->by_person.people);
    for (size_t s = 0; s < GROUP_SETS; s++)
        sampler->strata[s] = indices_new();
    for (size_t person = 0; person < sampler->by_person.people; person++) {
        for (size_t r = 0; r < person_samples_count(&sampler->by_person, person); r++)
            sampler->groups[person] |=
                (uint8_t)(1U
                          << sampler->group_of[person_samples_at(&sampler->by_person, person, r)]);
        g_array_append_val(sampler->strata[sampler->groups[person]], person);
    }
}

static GArray *draws_new(const Sampler *sampler)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(Draw), sampler->by_person.samples->len);
}

/* The people drawn from one stratum. */
static GArray *draw_from(const Sampler *sampler, GArray *stratum, Random *random)
{
    GArray *drawn = g_array_copy(stratum);
    size_t *people = (size_t *)(void *)drawn->data;
    if (sampler->draw_kind == DRAW_SUBSAMPLE) {
        random_shuffle(random, people, drawn->len);
        return g_array_set_size(drawn, (guint)nearbyint((1 - sampler->dropped) * drawn->len));
    }
    for (size_t d = 0; d < drawn->len; d++)
        people[d] = indices_at(stratum, random_index(random, stratum->len));
    return drawn;
}

static Cohort *draw_people(const Sampler *sampler, Random *random, Error *err)
{
    g_autoptr(GArray) draws = draws_new(sampler);
    for (size_t s = 0, drawn = 0; s < GROUP_SETS; s++) {
        if (sampler->strata[s]->len == 0)
            continue;
        g_autoptr(GArray) people = draw_from(sampler, sampler->strata[s], random);
        for (size_t d = 0; d < people->len; d++, drawn++) {
            const size_t original = indices_at(people, d);
            for (size_t r = 0; r < person_samples_count(&sampler->by_person, original); r++) {
                const size_t i = person_samples_at(&sampler->by_person, original, r);
                g_array_append_vals(draws, &(Draw){ i, sampler->group_of[i], drawn, original }, 1);
            }
        }
    }
    return cohort_derive(&sampler->base, draws, sampler->draw_kind == DRAW_WITH_REPLACEMENT, err);
}

/* The used samples in their own order, in the groups given. */
static Cohort *regroup(const Sampler *sampler, const size_t *group_of, Error *err)
{
    g_autoptr(GArray) draws = draws_new(sampler);
    for (size_t i = 0; i < sampler->base.values->size2; i++) {
        const size_t person = sampler->base.people ? sampler->base.people[i] : i;
        if (group_of[i] != NOT_FOUND)
            g_array_append_vals(draws, &(Draw){ i, group_of[i], person, person }, 1);
    }
    return cohort_derive(&sampler->base, draws, false, err);
}

static bool is_in_one_group(const Sampler *sampler, size_t person)
{
    return (sampler->groups[person] & (sampler->groups[person] - 1)) == 0;
}

/* Sets where each of a person's groups goes. Two are swapped on the toss of a coin. */
static void shuffle_own_groups(unsigned set, Random *random, size_t *goes_to)
{
    size_t own[MOST_GROUPS] = { 0 };
    size_t count = 0;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        if (set >> g & 1)
            own[count++] = g;
    size_t order[MOST_GROUPS];
    memcpy(order, own, sizeof own);
    if (count > 2) {
        random_shuffle(random, order, count);
    } else if (random_coin(random)) {
        order[0] = own[1];
        order[1] = own[0];
    }
    for (size_t k = 0; k < count; k++)
        goes_to[own[k]] = order[k];
}

/* People in one group exchange their labels. A person in several has their own shuffled. */
static Cohort *shuffle_labels(const Sampler *sampler, Random *random, Error *err)
{
    const PersonSamples *by_person = &sampler->by_person;
    g_autofree size_t *labels = NEW(size_t, by_person->people);
    size_t count = 0;
    for (size_t person = 0; person < by_person->people; person++)
        if (is_in_one_group(sampler, person))
            labels[count++] = sampler->group_of[person_samples_at(by_person, person, 0)];
    random_shuffle(random, labels, count);
    g_autofree size_t *group_of =
        g_memdup2(sampler->group_of, sampler->base.values->size2 * sizeof(size_t));
    for (size_t person = 0, next = 0; person < by_person->people; person++) {
        const bool is_in_one = is_in_one_group(sampler, person);
        const size_t drawn = is_in_one ? labels[next++] : 0;
        size_t goes_to[MOST_GROUPS] = { 0 };
        if (!is_in_one)
            shuffle_own_groups(sampler->groups[person], random, goes_to);
        for (size_t r = 0; r < person_samples_count(by_person, person); r++) {
            size_t *group = &group_of[person_samples_at(by_person, person, r)];
            *group = is_in_one ? drawn : goes_to[*group];
        }
    }
    return regroup(sampler, group_of, err);
}

/* Shuffles each feature on its own. Its residuals can stand for its values, because a replicate
 * fits the means again. With principal components as covariates the values are shuffled, and the
 * components are computed again. */
static bool shuffle_features(Cohort *cohort, const Residuals *residuals, const double *noise,
                             Random *random, Error *err)
{
    const size_t m = cohort->values->size2;
    g_autofree size_t *order = NEW(size_t, m);
    g_autofree double *values = NEW(double, m);
    for (size_t f = 0; f < cohort->values->size1; f++) {
        const double *own = matrix_row(residuals->values, f);
        const bool is_spent = vector_count_reaching(own, m, 0) == 0; /* nothing is left to vary */
        const bool by_residuals = residuals->adjusted && !cohort->components;
        memcpy(values, by_residuals ? own : matrix_row(cohort->values, f), m * sizeof *values);
        for (size_t i = 0; i < m; i++)
            order[i] = i;
        random_shuffle(random, order, m);
        for (size_t i = 0; i < m; i++)
            matrix_row(cohort->values, f)[i] = by_residuals && is_spent ? 0 : values[order[i]];
        for (size_t i = 0; noise && i < m; i++)
            matrix_row(cohort->values, f)[i] = own[order[i]] / noise[order[i]] * noise[i];
    }
    if (!cohort->components)
        return true;
    g_autoptr(gsl_matrix) stale = cohort->components;
    cohort->components = components_new(cohort->values, stale->size1, err);
    return cohort->components != NULL;
}

/* Writes a feature's centred values or residuals in one group, weighted to have equal variances.
 * With `scales`, that variance is 1. */
static void centre_feature(const Residuals *group, size_t feature, bool scales, double *x)
{
    const size_t m = group->members->len;
    memcpy(x, matrix_row(group->values, feature), m * sizeof *x);
    residuals_weigh(group, INFERENCE_CALIBRATED, x);
    double length = vector_length(x, m);
    double count = (double)m;
    if (isnan(length)) {
        /* It has gaps, or nothing left to vary. */
        gapped_row(group, INFERENCE_CALIBRATED, feature, x);
        double mean = count = length = 0;
        for (size_t i = 0; i < m; i++)
            mean += isnan(x[i]) ? 0 : (x[i] - mean) / ++count;
        for (size_t i = 0; i < m; i++) {
            x[i] = count > 0 || !group->adjusted ? x[i] - mean : 0;
            length = isnan(x[i]) ? length : hypot(length, x[i]);
        }
    }
    const double factor = scales && length > 0 ? sqrt(count) / length : 1;
    for (size_t i = 0; i < m; i++)
        x[i] *= factor;
}

/* Centring each group would break ties between the groups, and so change a measure based on ranks.
 * A feature with many ties is therefore left as it is. */
static bool must_stay_tied(const Analysis *analysis, size_t feature)
{
    const Measure *measure = analysis->settings.measure;
    if (measure_marginal(measure) == &polychoric_measure)
        return true;
    if (measure_marginal(measure)->by_moments || analysis->cohort->has_gaps)
        return false;
    const size_t parts = design_of(analysis->cohort).parts;
    double chances = 0;
    for (size_t g = 0; g < parts; g++)
        chances += ranks_tie_chance(&analysis->fit->groups[g], feature);
    return chances > (double)parts * many_ties;
}

/* The values with each group centred. A difference between the groups' means would otherwise
 * become a correlation within every shuffled group. */
static gsl_matrix *centre_groups(const Analysis *analysis, Error *err)
{
    const Fit *fit = analysis->fit;
    const size_t n = fit->cohort->values->size2;
    const size_t parts = design_of(fit->cohort).parts;
    gsl_matrix *values = matrix_new(cohort_features(fit->cohort), n, err);
    if (!values)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(values->size1 * n))
    for (size_t f = 0; f < values->size1; f++) {
        memcpy(matrix_row(values, f), matrix_row(fit->cohort->values, f), n * sizeof(double));
        if (must_stay_tied(analysis, f))
            continue;
        g_autofree double *x = NEW(double, n);
        for (const Residuals *group = fit->groups; group < fit->groups + parts; group++) {
            centre_feature(group, f, !analysis->settings.measure->in_units, x);
            for (size_t r = 0; r < group->members->len; r++)
                matrix_row(values, f)[indices_at(group->members, r)] = x[r];
        }
    }
    return values;
}

Cohort *sampler_draw(const Sampler *sampler, Random *random, Error *err)
{
    if (sampler->draw_kind == DRAW_SAME_COHORT)
        return cohort_ref(sampler->fit->cohort);
    if (sampler->draw_kind == DRAW_WITH_REPLACEMENT || sampler->draw_kind == DRAW_SUBSAMPLE)
        return draw_people(sampler, random, err);
    if (design_compares(sampler->design))
        return shuffle_labels(sampler, random, err);
    g_autoptr(Cohort) cohort = regroup(sampler, sampler->group_of, err);
    return cohort && shuffle_features(cohort, &sampler->fit->groups[0], sampler->noise, random, err)
               ? g_steal_pointer(&cohort)
               : NULL;
}

static bool find_noise(Sampler *sampler, Error *err)
{
    const Residuals *group = &sampler->fit->groups[0];
    const double inflation = noise_inflation(group->values, residuals_effective(group), err);
    sampler->noise = inflation > 1 ? noise_scales(group->values) : NULL;
    return !isnan(inflation);
}

Sampler *sampler_new(const Analysis *analysis, DrawKind draw_kind, double dropped, Error *err)
{
    g_autoptr(Sampler) sampler = NEW(Sampler, 1);
    *sampler = (Sampler){ draw_kind, design_of(analysis->cohort), analysis->fit,
                          .base = *analysis->cohort, .dropped = dropped };
    list_people(sampler);
    const bool is_null = draw_kind == DRAW_UNDER_NULL || draw_kind == DRAW_UNDER_NULL_WITH_NOISE;
    if (draw_kind == DRAW_UNDER_NULL_WITH_NOISE && !design_compares(sampler->design) &&
        !find_noise(sampler, err))
        return NULL;
    if (is_null && design_compares(sampler->design))
        sampler->base.values = sampler->centred = centre_groups(analysis, err);
    return sampler->base.values ? g_steal_pointer(&sampler) : NULL;
}

void sampler_free(Sampler *sampler)
{
    gsl_matrix_free(sampler->centred);
    g_free(sampler->noise);
    g_free(sampler->group_of);
    person_samples_clear(&sampler->by_person);
    g_free(sampler->groups);
    for (size_t s = 0; s < GROUP_SETS; s++)
        g_array_unref(sampler->strata[s]);
    g_free(sampler);
}
