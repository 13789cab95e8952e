#include "adjust/fit.h"

#include "adjust/bend.h"
#include "base/numeric.h"

#include <float.h>
#include <math.h>

static const double explained_within = 1e-10; /* of the length of the centred feature */

void residuals_clear(Residuals *residuals)
{
    for (size_t f = 0; residuals->own_fits && f < residuals->values->size1; f++)
        g_free(residuals->own_fits[f].weights);
    g_clear_pointer(&residuals->own_fits, g_free);
    g_clear_pointer(&residuals->balance.roots, g_free);
    g_clear_pointer(&residuals->persons, g_free);
    g_clear_pointer(&residuals->members, g_array_unref);
    g_clear_pointer(&residuals->values, gsl_matrix_free);
    g_clear_pointer(&residuals->crossfit, crossfit_free);
}

size_t residuals_terms(const Residuals *residuals)
{
    return residuals->crossfit ? residuals->crossfit->model->q->size1 : 0;
}

double residuals_effective(const Residuals *residuals)
{
    return residuals->crossfit ? residuals->crossfit->effective : residuals->members->len;
}

const char *residuals_name(const Residuals *residuals, size_t feature)
{
    return cohort_feature_name(residuals->cohort, residuals_feature(residuals, feature));
}

void residuals_raw(const Residuals *residuals, size_t feature, double *out)
{
    const size_t row = residuals_feature(residuals, feature);
    indices_gather(residuals->members, matrix_row(residuals->cohort->values, row), out);
}

/* Under pairwise deletion a feature keeps its gaps, and is centred on the values that it has. */
static void centre_around_gaps(double *y, size_t m)
{
    double sum = 0;
    size_t present = 0;
    for (size_t i = 0; i < m; i++) {
        if (!isnan(y[i])) {
            sum += y[i];
            present++;
        }
    }
    for (size_t i = 0; i < m; i++)
        y[i] -= sum / (double)present;
}

static bool is_constant(const double *all, const GArray *members)
{
    for (size_t i = 1; i < members->len; i++)
        if (all[indices_at(members, i)] != all[indices_at(members, 0)])
            return false;
    return true;
}

/* `y` holds the values of the crossfit's samples. */
static void take_residuals(const Crossfit *crossfit, double *y)
{
    const size_t m = crossfit->model->q->size2;
    bool varies = false;
    for (size_t i = 1; i < m && !varies; i++)
        varies = y[i] != y[0];
    const double rounding = DBL_EPSILON * vector_length(y, m);
    vector_centre(y, m);
    const double noise = fmax(rounding, explained_within * vector_length(y, m));
    crossfit_apply(crossfit, y);
    if (!(vector_length(y, m) > noise) || !varies)
        vector_fill(y, m, NAN);
}

/* The places where neither is NaN. */
static GArray *places_with(const double *x, const double *y, size_t m)
{
    GArray *places = g_array_sized_new(FALSE, FALSE, sizeof(size_t), (guint)m);
    for (size_t i = 0; i < m; i++)
        if (!isnan(x[i]) && !isnan(y[i]))
            g_array_append_val(places, i);
    return places;
}

/* A sample that the feature's other samples cannot predict becomes one more gap. */
static OwnFit fit_around_gaps(const Crossfit *whole, double *y, size_t m)
{
    g_autoptr(GArray) places = places_with(y, y, m);
    g_autoptr(Crossfit) crossfit = crossfit_among(whole, places);
    g_autofree double *present = NEW(double, m);
    indices_gather(places, y, present);
    vector_fill(y, m, NAN);
    if (!crossfit)
        return (OwnFit){ 0 };
    take_residuals(crossfit, present);
    const OwnFit own = { NEW(double, m), crossfit->model->q->size1, crossfit->effective };
    for (size_t i = 0; i < places->len; i++) {
        y[indices_at(places, i)] = present[i];
        own.weights[indices_at(places, i)] = crossfit->weights[i];
    }
    return own;
}

static void fit_feature(const Residuals *residuals, size_t row)
{
    const size_t m = residuals->members->len;
    double *y = matrix_row(residuals->values, row);
    residuals_raw(residuals, row, y);
    if (!residuals->cohort->has_gaps || !isnan(vector_sum(y, m)))
        take_residuals(residuals->crossfit, y);
    else if (residuals->own_fits)
        residuals->own_fits[row] = fit_around_gaps(residuals->crossfit, y, m);
    else
        centre_around_gaps(y, m);
}

/* The samples that are held out together; NULL if each stands alone. */
static GPtrArray *units_of(const Cohort *cohort, const GArray *members)
{
    return cohort->units ? people_group(cohort->units, members) : NULL;
}

static bool centre_only(Residuals *residuals, Error *err)
{
    const Cohort *cohort = residuals->cohort;
    g_autoptr(GPtrArray) people =
        cohort->people ? people_group(cohort->people, residuals->members) : NULL;
    ModelMatrix *model = model_matrix_intercept(cohort, residuals->members, err);
    if (model)
        residuals->crossfit = crossfit_new(model, (Folds){ FOLDS_NONE, 0 }, people, NULL, err);
    return residuals->crossfit != NULL;
}

bool residuals_centred(const Cohort *cohort, const size_t *features, size_t count, GArray *members,
                       Residuals *out, Error *err)
{
    *out = (Residuals){ .cohort = cohort,
                        .features = features,
                        .members = g_array_ref(members),
                        .values = matrix_new(count, members->len, err) };
    if (!out->values || !centre_only(out, err))
        return false;
    for (size_t f = 0; f < count; f++)
        fit_feature(out, f);
    return true;
}

static GArray *places_shared(const Residuals *whole, const size_t *rows)
{
    return places_with(matrix_row(whole->values, rows[0]), matrix_row(whole->values, rows[1]),
                       whole->members->len);
}

size_t residuals_count_shared(const Residuals *whole, const size_t *rows)
{
    g_autoptr(GArray) places = places_shared(whole, rows);
    return places->len;
}

bool residuals_shared(const Residuals *whole, const size_t *rows, size_t *features, Residuals *out)
{
    g_autoptr(GArray) places = places_shared(whole, rows);
    *out =
        (Residuals){ .cohort = whole->cohort,
                     .features = features,
                     .crossfit = whole->crossfit ? crossfit_among(whole->crossfit, places) : NULL,
                     .adjusted = whole->adjusted };
    if (whole->crossfit ? !out->crossfit : places->len <= FEWEST_SPARE_SAMPLES)
        return false;
    out->members = g_array_copy(places);
    for (size_t i = 0; i < places->len; i++)
        g_array_index(out->members, size_t, i) = indices_at(whole->members, indices_at(places, i));
    out->values = matrix_new(2, places->len, NULL);
    for (size_t end = 0; out->values && end < 2; end++) {
        features[end] = residuals_feature(whole, rows[end]);
        if (out->crossfit)
            fit_feature(out, end);
        else
            indices_gather(places, matrix_row(whole->values, rows[end]),
                           matrix_row(out->values, end));
    }
    return out->values != NULL;
}

static bool check_size(const Cohort *cohort, const GArray *members, size_t terms, Error *err)
{
    g_autoptr(GPtrArray) people = cohort->people ? people_group(cohort->people, members) : NULL;
    const size_t count = people ? people->len : members->len;
    const char *noun = people ? "people" : "samples";
    if (count >= terms + FEWEST_SPARE_SAMPLES)
        return true;
    if (terms <= 1)
        return fail(err, "an edge needs at least %d %s, not %zu", FEWEST_SPARE_SAMPLES + 1, noun,
                    count);
    return fail(err, "%zu %s are too few for %zu terms; choose a smaller basis or fewer covariates",
                count, noun, terms);
}

/* Drops the samples, or whole units, that no others can predict; returns whether there were any. */
static bool drop_unpredictable(const Fit *fit, const ModelMatrix *model, GArray *members)
{
    g_autoptr(GPtrArray) units = units_of(fit->cohort, members);
    g_autofree bool *alone = crossfit_unpredictable(model, units);
    g_autoptr(GPtrArray) dropped = strings_new();
    guint kept = 0;
    for (size_t i = 0; i < members->len; i++) {
        const size_t member = indices_at(members, i);
        if (alone[i])
            strings_add(dropped, "%s", cohort_sample_name(fit->cohort, member));
        else
            g_array_index(members, size_t, kept++) = member;
    }
    g_array_set_size(members, kept);
    notes_add_names(fit->notes, dropped, "sample",
                    "dropped, with no other like it in the covariates");
    return dropped->len > 0;
}

static ModelMatrix *model_group(const Fit *fit, GArray *members, Error *err)
{
    while (check_size(fit->cohort, members, 1, err)) {
        g_autoptr(ModelMatrix) model = model_matrix_new(fit->cohort, fit->covariates, members, err);
        if (!model || !check_size(fit->cohort, members, model->q->size1, err))
            return NULL;
        if (!drop_unpredictable(fit, model, members))
            return g_steal_pointer(&model);
    }
    return NULL;
}

static size_t *number_persons(const Fit *fit, const GArray *members)
{
    const Covariate *person = covariates_person(fit->covariates, fit->cohort, members);
    if (!person)
        return NULL;
    g_autofree double *levels = NEW(double, members->len);
    for (size_t i = 0; i < members->len; i++)
        levels[i] = covariate_value(person, fit->cohort, indices_at(members, i));
    g_autofree uint32_t *order = NEW(uint32_t, members->len);
    vector_order(levels, members->len, order);
    size_t *persons = NEW(size_t, members->len);
    for (size_t k = 1; k < members->len; k++)
        persons[order[k]] = persons[order[k - 1]] + (levels[order[k]] != levels[order[k - 1]]);
    return persons;
}

static bool cross_fit(Fit *fit, Residuals *residuals, const char *where, Folds folds,
                      Random *random, Error *err)
{
    ModelMatrix *model = model_group(fit, residuals->members, err);
    if (!model)
        return false;
    residuals->persons = number_persons(fit, residuals->members);
    g_autofree char *why = g_strdup_printf("dropped%s as constant or redundant", where);
    notes_add_names(fit->notes, model->dropped, "term", why);
    g_autoptr(GPtrArray) units = units_of(fit->cohort, residuals->members);
    residuals->crossfit = crossfit_new(model, folds, units, random, err);
    if (!residuals->crossfit)
        return false;
    return residuals->crossfit->effective > LEAST_EFFECTIVE ||
           fail(err,
                "the residuals are worth only %.1f independent samples; choose a smaller "
                "basis, or --folds loo",
                residuals->crossfit->effective);
}

static void note_undefined(const Fit *fit, const Residuals *residuals, const char *where)
{
    g_autoptr(GPtrArray) constant = strings_new();
    g_autoptr(GPtrArray) explained = strings_new();
    for (size_t f = 0; f < residuals->values->size1; f++) {
        const double *y = matrix_row(residuals->values, f);
        if (isnan(y[0]) && vector_count_reaching(y, residuals->values->size2, 0) == 0) {
            const bool flat = is_constant(matrix_row(fit->cohort->values, f), residuals->members);
            strings_add(flat ? constant : explained, "%s", cohort_feature_name(fit->cohort, f));
        }
    }
    g_autofree char *flat = g_strdup_printf("constant%s, with NA edges", where);
    g_autofree char *spent = g_strdup_printf("with no variance left%s, and NA edges", where);
    notes_add_names(fit->notes, constant, "feature", flat);
    notes_add_names(fit->notes, explained, "feature", spent);
}

static void subtract_known(const Residuals *residuals, const double *all, const double *means,
                           double *y)
{
    for (size_t i = 0; i < residuals->members->len; i++)
        y[i] = all[indices_at(residuals->members, i)] - means[indices_at(residuals->members, i)];
}

static bool fit_group(Fit *fit, size_t g, const FitOptions *options, const gsl_matrix *known_means,
                      Random *random, Error *err)
{
    const Cohort *cohort = fit->cohort;
    const Group *group = &cohort->groups[g];
    Residuals *residuals = &fit->groups[g];
    residuals->cohort = cohort;
    residuals->members = g_array_copy(group->members);
    residuals->adjusted = cohort_covariates(cohort) > 0;
    g_autofree char *where =
        group->label ? g_strdup_printf(" in group %s", group->label) : g_strdup("");
    if (!check_size(cohort, residuals->members, 1, err))
        return false;
    if (!known_means &&
        !(residuals->adjusted ? cross_fit(fit, residuals, where, options->folds, random, err)
                              : centre_only(residuals, err)))
        return false;
    residuals->values = matrix_new(cohort_features(cohort), residuals->members->len, err);
    if (!residuals->values)
        return false;
    if (cohort->has_gaps && residuals->adjusted && !known_means)
        residuals->own_fits = NEW(OwnFit, cohort_features(cohort));
    const size_t p = cohort_features(cohort);
#pragma omp parallel for if (threads_are_worthwhile(p * residuals->members->len))
    for (size_t f = 0; f < p; f++) {
        if (known_means)
            subtract_known(residuals, matrix_row(cohort->values, f), matrix_row(known_means, f),
                           matrix_row(residuals->values, f));
        else
            fit_feature(residuals, f);
    }
    note_undefined(fit, residuals, where);
    return true;
}

static void fit_clear(gpointer item)
{
    Fit *fit = item;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        residuals_clear(&fit->groups[g]);
    g_array_unref(fit->covariates);
    g_ptr_array_unref(fit->notes);
    cohort_unref(fit->cohort);
}

static size_t most_terms(const GArray *covariates)
{
    size_t most = 1;
    for (size_t c = 0; c < covariates->len; c++)
        most = MAX(most, g_array_index(covariates, Covariate, c).terms);
    return most;
}

static void choose_basis(Fit *fit, const FitOptions *options, bool is_fitted)
{
    fit->basis = options->basis->is_auto ? linear_basis : options->basis;
    fit->terms = options->terms;
    if (!options->basis->is_auto || !is_fitted || cohort_covariates(fit->cohort) == 0)
        return;
    fit->terms = options->like ? most_terms(options->like) : bend_terms(fit->cohort);
    if (fit->terms > 1) {
        fit->basis = spline_basis;
        fit->basis_reason =
            "the features curve along a covariate, and a line would leave false edges";
    }
}

static bool pool_groups(Fit *fit, Error *err)
{
    const Cohort *cohort = fit->cohort;
    if (!cohort->scope->is_pooled || cohort->group_count < 2 || fit->covariates->len == 0)
        return true;
    GArray *members[MOST_GROUPS] = { NULL };
    Balance balances[MOST_GROUPS] = { 0 };
    for (size_t g = 0; g < cohort->group_count; g++)
        members[g] = fit->groups[g].members;
    const bool ok = balance_groups(cohort, fit->covariates, members, balances, fit->notes, err);
    for (size_t g = 0; g < cohort->group_count; g++)
        fit->groups[g].balance = balances[g];
    return ok;
}

Fit *fit_new(Cohort *cohort, const FitOptions *options, const gsl_matrix *known_means, Error *err)
{
    g_autoptr(Fit) fit = g_atomic_rc_box_new0(Fit);
    fit->cohort = cohort_ref(cohort);
    fit->notes = strings_new();
    choose_basis(fit, options, !known_means);
    fit->covariates = covariates_new(cohort, fit->basis, fit->terms, options->like);
    Random random;
    random_seed(&random, (uint32_t)options->seed);
    for (size_t g = 0; g < cohort->group_count; g++) {
        if (fit_group(fit, g, options, known_means, &random, err))
            continue;
        if (cohort->groups[g].label) {
            g_autofree char *context = g_strdup_printf("group %s", cohort->groups[g].label);
            error_prefix(err, context);
        }
        return NULL;
    }
    return pool_groups(fit, err) ? g_steal_pointer(&fit) : NULL;
}

Fit *fit_ref(Fit *fit)
{
    return g_atomic_rc_box_acquire(fit);
}

void fit_unref(Fit *fit)
{
    g_atomic_rc_box_release_full(fit, fit_clear);
}

size_t fit_samples(const Fit *fit)
{
    size_t n = 0;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        n += fit->groups[g].members->len;
    return n;
}

size_t fit_people(const Fit *fit)
{
    if (!fit->cohort->people)
        return 0;
    g_autoptr(GArray) used = indices_new();
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        g_array_append_vals(used, fit->groups[g].members->data, fit->groups[g].members->len);
    g_autoptr(GPtrArray) people = people_group(fit->cohort->people, used);
    return people->len;
}

bool fit_varies(const Fit *fit, size_t feature)
{
    for (size_t g = 0; g < fit->cohort->group_count && !fit->cohort->has_gaps; g++) {
        const gsl_matrix *values = fit->groups[g].values;
        if (!(vector_length(matrix_row(values, feature), values->size2) > 0))
            return false;
    }
    return true;
}

size_t fit_varying(const Fit *fit)
{
    size_t count = 0;
    for (size_t f = 0; f < cohort_features(fit->cohort); f++)
        count += fit_varies(fit, f);
    return count;
}
