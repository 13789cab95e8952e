#include "resample/redraw.h"

#include "base/numeric.h"
#include "data/components.h"
#include "data/people.h"
#include "edge/ranks.h"

#include <math.h>
#include <string.h>

/* A person, with the samples that the fit uses. */
typedef struct {
    GArray *samples;
    unsigned groups; /* a bit for each that they are in */
} Person;

enum { IN_BOTH = 3 };

static const double many_ties = 0.1; /* the chance that two samples tie */

static void person_clear(gpointer person)
{
    g_array_unref(((Person *)person)->samples);
}

/* Sets each used sample's group. Without clusters, each sample is a person. */
static GArray *list_people(const Fit *fit, size_t *group_of)
{
    const Cohort *cohort = fit->cohort;
    const size_t n = cohort->values->size2;
    for (size_t i = 0; i < n; i++)
        group_of[i] = NOT_FOUND;
    for (size_t g = 0; g < cohort->group_count; g++)
        for (size_t r = 0; r < fit->groups[g].members->len; r++)
            group_of[indices_at(fit->groups[g].members, r)] = g;
    GArray *people = g_array_new(FALSE, FALSE, sizeof(Person));
    g_array_set_clear_func(people, person_clear);
    g_autofree size_t *place = NEW(size_t, n);
    for (size_t i = 0; i < n; i++) {
        size_t *own = &place[cohort->people ? cohort->people[i] : i];
        if (group_of[i] == NOT_FOUND)
            continue;
        if (!*own)
            *own = g_array_append_vals(people, &(Person){ indices_new(), 0 }, 1)->len;
        Person *person = &g_array_index(people, Person, *own - 1);
        g_array_append_val(person->samples, i);
        person->groups |= 1U << group_of[i];
    }
    return people;
}

/* The people who are in just these groups, as indices. */
static GArray *stratum_of(const GArray *people, unsigned groups)
{
    GArray *stratum = indices_new();
    for (size_t p = 0; p < people->len; p++)
        if (g_array_index(people, Person, p).groups == groups)
            g_array_append_val(stratum, p);
    return stratum;
}

static Cohort *draw_people(const Fit *fit, const Cohort *base, Random *random, Error *err)
{
    g_autofree size_t *group_of = NEW(size_t, fit->cohort->values->size2);
    g_autoptr(GArray) people = list_people(fit, group_of);
    g_autoptr(GArray) draws = g_array_new(FALSE, FALSE, sizeof(Draw));
    size_t drawn = 0;
    for (unsigned groups = 1; groups <= IN_BOTH; groups++) {
        g_autoptr(GArray) stratum = stratum_of(people, groups);
        for (size_t d = 0; d < stratum->len; d++, drawn++) {
            const size_t original = indices_at(stratum, random_index(random, stratum->len));
            const GArray *samples = g_array_index(people, Person, original).samples;
            for (size_t r = 0; r < samples->len; r++) {
                const Draw draw = { indices_at(samples, r), group_of[indices_at(samples, r)], drawn,
                                    original };
                g_array_append_val(draws, draw);
            }
        }
    }
    return cohort_derive(base, draws, true, err);
}

/* The used samples in their own order, in the groups given. */
static Cohort *regroup(const Cohort *cohort, const size_t *group_of, Error *err)
{
    g_autoptr(GArray) draws = g_array_new(FALSE, FALSE, sizeof(Draw));
    for (size_t i = 0; i < cohort->values->size2; i++) {
        const size_t person = cohort->people ? cohort->people[i] : i;
        if (group_of[i] != NOT_FOUND)
            g_array_append_vals(draws, &(Draw){ i, group_of[i], person, person }, 1);
    }
    return cohort_derive(cohort, draws, false, err);
}

static void shuffle_labels(const GArray *people, size_t *group_of, Random *random)
{
    g_autofree size_t *labels = NEW(size_t, people->len);
    size_t count = 0;
    for (size_t p = 0; p < people->len; p++)
        if (g_array_index(people, Person, p).groups != IN_BOTH)
            labels[count++] = g_array_index(people, Person, p).groups >> 1;
    random_shuffle(random, labels, count);
    for (size_t p = 0, next = 0; p < people->len; p++) {
        const Person *person = &g_array_index(people, Person, p);
        const bool swaps =
            person->groups == IN_BOTH ? random_coin(random) : labels[next++] != person->groups >> 1;
        for (size_t r = 0; swaps && r < person->samples->len; r++)
            group_of[indices_at(person->samples, r)] ^= 1;
    }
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
    return !measure->by_moments && !measure->is_graphical && !analysis->cohort->has_gaps &&
           ranks_tie_chance(&analysis->fit->groups[0], feature) +
                   ranks_tie_chance(&analysis->fit->groups[1], feature) >
               2 * many_ties;
}

/* A difference in means would become a correlation in both shuffled groups, so it is taken out. */
static void level_groups(const Analysis *analysis, gsl_matrix *values)
{
    const Fit *fit = analysis->fit;
    g_autofree double *x = NEW(double, values->size2);
    for (size_t f = 0; fit->cohort->group_count > 1 && f < values->size1; f++) {
        if (must_stay_tied(analysis, f))
            continue;
        for (const Residuals *group = fit->groups; group < fit->groups + MOST_GROUPS; group++) {
            level_feature(group, f, !analysis->settings.measure->in_units, x);
            for (size_t r = 0; r < group->members->len; r++)
                matrix_row(values, f)[indices_at(group->members, r)] = x[r];
        }
    }
}

static Cohort *draw_under_null(const Fit *fit, const Cohort *base, Random *random, Error *err)
{
    g_autofree size_t *group_of = NEW(size_t, base->values->size2);
    g_autoptr(GArray) people = list_people(fit, group_of);
    const bool contrast = base->group_count > 1;
    if (contrast)
        shuffle_labels(people, group_of, random);
    g_autoptr(Cohort) cohort = regroup(base, group_of, err);
    return cohort && (contrast || shuffle_features(cohort, &fit->groups[0], random, err))
               ? g_steal_pointer(&cohort)
               : NULL;
}

static Cohort *draw_same(const Fit *fit, const Cohort *base G_GNUC_UNUSED,
                         Random *random G_GNUC_UNUSED, Error *err G_GNUC_UNUSED)
{
    return cohort_ref(fit->cohort);
}

const Redraw redraw_people = { .draw = draw_people };
const Redraw redraw_under_null = { .prepare = level_groups, .draw = draw_under_null };
const Redraw redraw_same = { .draw = draw_same };
