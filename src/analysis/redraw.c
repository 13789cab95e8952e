#include "analysis/redraw.h"

#include "analysis/roster.h"
#include "base/numeric.h"
#include "edge/ranks.h"
#include "prepare/components.h"

#include <math.h>
#include <string.h>

enum { GROUP_SETS = 1 << MOST_GROUPS }; /* each is a number with a bit for each group */

static const double many_ties = 0.1; /* the chance that two samples tie */

struct Urn {
    Redraw redraw;
    Design design;
    const Fit *fit;
    Cohort base;                /* the fit's, with the centred values if there are any */
    gsl_matrix *levelled;       /* or NULL */
    size_t *group_of;           /* each sample's; NOT_FOUND if the fit does not use it */
    Roster roster;              /* of those that it uses */
    uint8_t *groups;            /* for each person, a bit for each group that they are in */
    GArray *strata[GROUP_SETS]; /* the people who are in just that set of groups */
};

static void list_people(Urn *urn)
{
    const size_t n = urn->base.values->size2;
    urn->group_of = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        urn->group_of[i] = NOT_FOUND;
    for (size_t g = 0; g < urn->design.parts; g++)
        for (size_t r = 0; r < urn->fit->groups[g].members->len; r++)
            urn->group_of[indices_at(urn->fit->groups[g].members, r)] = g;
    g_autoptr(GArray) used = indices_new();
    for (size_t i = 0; i < n; i++)
        if (urn->group_of[i] != NOT_FOUND)
            g_array_append_val(used, i);
    urn->roster = roster_of(&urn->base, used);
    urn->groups = NEW(uint8_t, urn->roster.people);
    for (size_t s = 0; s < GROUP_SETS; s++)
        urn->strata[s] = indices_new();
    for (size_t person = 0; person < urn->roster.people; person++) {
        for (size_t r = 0; r < roster_count(&urn->roster, person); r++)
            urn->groups[person] |=
                (uint8_t)(1U << urn->group_of[roster_sample(&urn->roster, person, r)]);
        g_array_append_val(urn->strata[urn->groups[person]], person);
    }
}

static GArray *draws_new(const Urn *urn)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(Draw), urn->roster.samples->len);
}

static Cohort *draw_people(const Urn *urn, Random *random, Error *err)
{
    g_autoptr(GArray) draws = draws_new(urn);
    for (size_t s = 0, drawn = 0; s < GROUP_SETS; s++) {
        const GArray *stratum = urn->strata[s];
        for (size_t d = 0; d < stratum->len; d++, drawn++) {
            const size_t original = indices_at(stratum, random_index(random, stratum->len));
            for (size_t r = 0; r < roster_count(&urn->roster, original); r++) {
                const size_t i = roster_sample(&urn->roster, original, r);
                g_array_append_vals(draws, &(Draw){ i, urn->group_of[i], drawn, original }, 1);
            }
        }
    }
    return cohort_derive(&urn->base, draws, true, err);
}

/* The used samples in their own order, in the groups given. */
static Cohort *regroup(const Urn *urn, const size_t *group_of, Error *err)
{
    g_autoptr(GArray) draws = draws_new(urn);
    for (size_t i = 0; i < urn->base.values->size2; i++) {
        const size_t person = urn->base.people ? urn->base.people[i] : i;
        if (group_of[i] != NOT_FOUND)
            g_array_append_vals(draws, &(Draw){ i, group_of[i], person, person }, 1);
    }
    return cohort_derive(&urn->base, draws, false, err);
}

static bool is_in_one_group(const Urn *urn, size_t person)
{
    return (urn->groups[person] & (urn->groups[person] - 1)) == 0;
}

/* People in one group exchange their labels. A person in both of two has them swapped or not. */
static Cohort *shuffle_labels(const Urn *urn, Random *random, Error *err)
{
    const Roster *roster = &urn->roster;
    g_autofree size_t *labels = NEW(size_t, roster->people);
    size_t count = 0;
    for (size_t person = 0; person < roster->people; person++)
        if (is_in_one_group(urn, person))
            labels[count++] = urn->group_of[roster_sample(roster, person, 0)];
    random_shuffle(random, labels, count);
    g_autofree size_t *group_of =
        g_memdup2(urn->group_of, urn->base.values->size2 * sizeof(size_t));
    for (size_t person = 0, next = 0; person < roster->people; person++) {
        const bool is_in_one = is_in_one_group(urn, person);
        const size_t drawn = is_in_one ? labels[next++] : random_coin(random);
        for (size_t r = 0; r < roster_count(roster, person); r++) {
            size_t *group = &group_of[roster_sample(roster, person, r)];
            *group = is_in_one ? drawn : *group ^ drawn;
        }
    }
    return regroup(urn, group_of, err);
}

/* The means are fitted afresh, so residuals can stand for the values. Components are made of the
 * values themselves, and are found again. */
static bool shuffle_features(Cohort *cohort, const Residuals *residuals, Random *random, Error *err)
{
    const size_t m = cohort->values->size2;
    g_autofree size_t *order = NEW(size_t, m);
    g_autofree double *values = NEW(double, m);
    for (size_t f = 0; f < cohort->values->size1; f++) {
        const double *own = matrix_row(residuals->values, f);
        const bool by_residuals = residuals->adjusted && !cohort->components;
        memcpy(values, by_residuals ? own : matrix_row(cohort->values, f), m * sizeof *values);
        for (size_t i = 0; i < m; i++)
            order[i] = i;
        random_shuffle(random, order, m);
        for (size_t i = 0; i < m; i++)
            matrix_row(cohort->values, f)[i] = by_residuals && isnan(own[0]) ? 0 : values[order[i]];
    }
    if (!cohort->components)
        return true;
    g_autoptr(gsl_matrix) stale = cohort->components;
    cohort->components = components_new(cohort->values, stale->size1, err);
    return cohort->components != NULL;
}

/* Sets a feature to its centred values or residuals in one group, each with the noise's variance;
 * and where the measure takes no notice of that variance, with a variance of 1. */
static void level_feature(const Residuals *group, size_t feature, bool scales, double *x)
{
    const size_t m = group->members->len;
    memcpy(x, matrix_row(group->values, feature), m * sizeof *x);
    residuals_weigh(group, INFERENCE_CALIBRATED, x);
    double length = vector_length(x, m);
    double count = (double)m;
    if (isnan(length)) {
        /* It has gaps, or nothing left to vary. */
        residuals_raw(group, feature, x);
        double mean = count = length = 0;
        for (size_t i = 0; i < m; i++)
            mean += isnan(x[i]) ? 0 : (x[i] - mean) / ++count;
        for (size_t i = 0; i < m; i++) {
            x[i] = group->adjusted ? 0 : x[i] - mean;
            length = isnan(x[i]) ? length : hypot(length, x[i]);
        }
    }
    const double factor = scales && length > 0 ? sqrt(count) / length : 1;
    for (size_t i = 0; i < m; i++)
        x[i] *= factor;
}

/* Centring would part values that tie across the groups, which ranks would show. */
static bool must_stay_tied(const Analysis *analysis, size_t feature)
{
    const Measure *measure = analysis->settings.measure;
    if (measure->by_moments || measure->is_graphical || analysis->cohort->has_gaps)
        return false;
    const size_t parts = design_of(analysis->cohort).parts;
    double chances = 0;
    for (size_t g = 0; g < parts; g++)
        chances += ranks_tie_chance(&analysis->fit->groups[g], feature);
    return chances > (double)parts * many_ties;
}

/* The values with each group centred. A difference between the groups' means would otherwise
 * become a correlation within every shuffled group. */
static gsl_matrix *level_groups(const Analysis *analysis, Error *err)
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
            level_feature(group, f, !analysis->settings.measure->in_units, x);
            for (size_t r = 0; r < group->members->len; r++)
                matrix_row(values, f)[indices_at(group->members, r)] = x[r];
        }
    }
    return values;
}

Cohort *urn_draw(const Urn *urn, Random *random, Error *err)
{
    if (urn->redraw == DRAW_SAME_COHORT)
        return cohort_ref(urn->fit->cohort);
    if (urn->redraw == DRAW_WITH_REPLACEMENT)
        return draw_people(urn, random, err);
    if (design_compares(urn->design))
        return shuffle_labels(urn, random, err);
    g_autoptr(Cohort) cohort = regroup(urn, urn->group_of, err);
    return cohort && shuffle_features(cohort, &urn->fit->groups[0], random, err)
               ? g_steal_pointer(&cohort)
               : NULL;
}

Urn *urn_new(const Analysis *analysis, Redraw redraw, Error *err)
{
    g_autoptr(Urn) urn = NEW(Urn, 1);
    *urn = (Urn){ redraw, design_of(analysis->cohort), analysis->fit, .base = *analysis->cohort };
    list_people(urn);
    if (redraw == DRAW_UNDER_NULL && design_compares(urn->design))
        urn->base.values = urn->levelled = level_groups(analysis, err);
    return urn->base.values ? g_steal_pointer(&urn) : NULL;
}

void urn_free(Urn *urn)
{
    gsl_matrix_free(urn->levelled);
    g_free(urn->group_of);
    roster_clear(&urn->roster);
    g_free(urn->groups);
    for (size_t s = 0; s < GROUP_SETS; s++)
        g_array_unref(urn->strata[s]);
    g_free(urn);
}
