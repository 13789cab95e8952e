#include "analysis/redraw.h"

#include "analysis/roster.h"
#include "base/numeric.h"
#include "edge/ranks.h"
#include "prepare/components.h"

#include <math.h>
#include <string.h>

enum { IN_BOTH = 3 };

static const double many_ties = 0.1; /* the chance that two samples tie */

struct Redraw {
    bool levels_groups;
    Cohort *(*draw)(const Urn *urn, Random *random, Error *err);
};

struct Urn {
    const Redraw *redraw;
    const Fit *fit;
    Cohort base;             /* the fit's, with the levelled values if there are any */
    gsl_matrix *levelled;    /* or NULL */
    size_t *group_of;        /* each sample's; NOT_FOUND if the fit does not use it */
    Roster roster;           /* of those that it uses */
    uint8_t *groups;         /* for each person, a bit for each group that they are in */
    GArray *strata[IN_BOTH]; /* the people whose bits make 1, 2 and 3 */
};

static void list_people(Urn *urn)
{
    const size_t n = urn->base.values->size2;
    urn->group_of = NEW(size_t, n);
    for (size_t i = 0; i < n; i++)
        urn->group_of[i] = NOT_FOUND;
    for (size_t g = 0; g < urn->base.group_count; g++)
        for (size_t r = 0; r < urn->fit->groups[g].members->len; r++)
            urn->group_of[indices_at(urn->fit->groups[g].members, r)] = g;
    g_autoptr(GArray) used = indices_new();
    for (size_t i = 0; i < n; i++)
        if (urn->group_of[i] != NOT_FOUND)
            g_array_append_val(used, i);
    urn->roster = roster_of(&urn->base, used);
    urn->groups = NEW(uint8_t, urn->roster.people);
    for (size_t s = 0; s < IN_BOTH; s++)
        urn->strata[s] = indices_new();
    for (size_t person = 0; person < urn->roster.people; person++) {
        for (size_t r = 0; r < roster_count(&urn->roster, person); r++)
            urn->groups[person] |= urn->group_of[roster_sample(&urn->roster, person, r)] ? 2 : 1;
        g_array_append_val(urn->strata[urn->groups[person] - 1], person);
    }
}

static GArray *draws_new(const Urn *urn)
{
    return g_array_sized_new(FALSE, FALSE, sizeof(Draw), urn->roster.samples->len);
}

static Cohort *draw_people(const Urn *urn, Random *random, Error *err)
{
    g_autoptr(GArray) draws = draws_new(urn);
    for (size_t s = 0, drawn = 0; s < IN_BOTH; s++) {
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

static Cohort *shuffle_labels(const Urn *urn, Random *random, Error *err)
{
    const Roster *roster = &urn->roster;
    g_autofree size_t *labels = NEW(size_t, roster->people);
    size_t count = 0;
    for (size_t person = 0; person < roster->people; person++)
        if (urn->groups[person] != IN_BOTH)
            labels[count++] = urn->groups[person] >> 1;
    random_shuffle(random, labels, count);
    g_autofree size_t *group_of =
        g_memdup2(urn->group_of, urn->base.values->size2 * sizeof(size_t));
    for (size_t person = 0, next = 0; person < roster->people; person++) {
        const size_t groups = urn->groups[person];
        const bool swaps = groups == IN_BOTH ? random_coin(random) : labels[next++] != groups >> 1;
        for (size_t r = 0; r < roster_count(roster, person); r++)
            group_of[roster_sample(roster, person, r)] ^= swaps;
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
    return !measure->by_moments && !measure->is_graphical && !analysis->cohort->has_gaps &&
           ranks_tie_chance(&analysis->fit->groups[0], feature) +
                   ranks_tie_chance(&analysis->fit->groups[1], feature) >
               2 * many_ties;
}

/* A difference in means would become a correlation in both shuffled groups, so it is taken out. */
static gsl_matrix *level_groups(const Analysis *analysis, Error *err)
{
    const Fit *fit = analysis->fit;
    const size_t n = fit->cohort->values->size2;
    gsl_matrix *values = matrix_new(cohort_features(fit->cohort), n, err);
    if (!values)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(values->size1 * n))
    for (size_t f = 0; f < values->size1; f++) {
        memcpy(matrix_row(values, f), matrix_row(fit->cohort->values, f), n * sizeof(double));
        if (must_stay_tied(analysis, f))
            continue;
        g_autofree double *x = NEW(double, n);
        for (const Residuals *group = fit->groups; group < fit->groups + MOST_GROUPS; group++) {
            level_feature(group, f, !analysis->settings.measure->in_units, x);
            for (size_t r = 0; r < group->members->len; r++)
                matrix_row(values, f)[indices_at(group->members, r)] = x[r];
        }
    }
    return values;
}

static Cohort *draw_under_null(const Urn *urn, Random *random, Error *err)
{
    if (urn->base.group_count > 1)
        return shuffle_labels(urn, random, err);
    g_autoptr(Cohort) cohort = regroup(urn, urn->group_of, err);
    return cohort && shuffle_features(cohort, &urn->fit->groups[0], random, err)
               ? g_steal_pointer(&cohort)
               : NULL;
}

static Cohort *draw_same(const Urn *urn, Random *random G_GNUC_UNUSED, Error *err G_GNUC_UNUSED)
{
    return cohort_ref(urn->fit->cohort);
}

const Redraw redraw_people = { .draw = draw_people };
const Redraw redraw_under_null = { .levels_groups = true, .draw = draw_under_null };
const Redraw redraw_same = { .draw = draw_same };

Urn *urn_new(const Analysis *analysis, const Redraw *redraw, Error *err)
{
    g_autoptr(Urn) urn = NEW(Urn, 1);
    *urn = (Urn){ .redraw = redraw, .fit = analysis->fit, .base = *analysis->fit->cohort };
    list_people(urn);
    if (redraw->levels_groups && urn->base.group_count > 1)
        urn->base.values = urn->levelled = level_groups(analysis, err);
    return urn->base.values ? g_steal_pointer(&urn) : NULL;
}

void urn_free(Urn *urn)
{
    gsl_matrix_free(urn->levelled);
    g_free(urn->group_of);
    roster_clear(&urn->roster);
    g_free(urn->groups);
    for (size_t s = 0; s < IN_BOTH; s++)
        g_array_unref(urn->strata[s]);
    g_free(urn);
}

Cohort *urn_draw(const Urn *urn, Random *random, Error *err)
{
    return urn->redraw->draw(urn, random, err);
}
