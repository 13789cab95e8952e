#include "topic/pair/means.h"

#include "base/numeric.h"
#include "topic/pair/pair.h"
#include "topic/pair/refit.h"
#include "words/design_wording.h"

#include <gsl/gsl_interp.h>

enum { OTHERS_NAMED = 4 };

static void means_clear(Answer *inquiry)
{
    Means *means = (Means *)inquiry;
    for (size_t end = 0; end < 2; end++)
        for (size_t g = 0; g < MOST_GROUPS; g++)
            mean_curve_free(means->curves[end][g]);
    g_clear_pointer(&means->levels, levels_free);
    g_clear_pointer(&means->fit, fit_unref);
    g_array_unref(means->rows);
}

/* A column, or else one of the cohort's components. */
typedef struct {
    size_t variable, component;
} AxisVariable;

static bool choose_against(const Analysis *analysis, AxisVariable *against, Error *err)
{
    const Cohort *cohort = analysis->cohort;
    const GArray *fitted = analysis->fit->covariates;
    const GArray *adjusted = cohort->scope->covariates;
    *against = (AxisVariable){ adjusted->len ? indices_at(adjusted, 0) : NOT_FOUND, 0 };
    for (size_t c = MIN(fitted->len, adjusted->len); c-- > 0;)
        if (!g_array_index(fitted, Covariate, c).is_factor)
            against->variable = indices_at(adjusted, c);
    if (cohort_covariates(cohort) > 0)
        return true;
    for (size_t v = dataset_variables(cohort->dataset); v-- > 0;)
        if (!cohort->scope->is_feature[v] && pair_may_explain(cohort, v))
            against->variable = v;
    if (against->variable == NOT_FOUND)
        against->variable = cohort->scope->group;
    return against->variable != NOT_FOUND ||
           fail(err, "there is no covariate to draw against; --against can name a feature too");
}

static bool find_against(const BaseEdge *base, const char *name, AxisVariable *against, Error *err)
{
    const Analysis *analysis = base->analysis;

    if (!name)
        return choose_against(analysis, against, err);
    for (size_t k = 0; k < settings_components(&analysis->settings); k++) {
        g_autofree char *component = g_strdup_printf("PC%zu", k + 1);
        *against = (AxisVariable){ NOT_FOUND, k };
        if (text_among(name, component))
            return true;
    }
    if (!names_require(analysis->dataset->names, name, "column", &against->variable, err) ||
        !dataset_check(analysis->dataset, against->variable, err))
        return false;
    return (against->variable != base->variables[0] && against->variable != base->variables[1]) ||
           fail(err, "%s is one end of this edge; draw it --against something else", name);
}

static Cohort *cohort_having(const BaseEdge *base, const Edge *edge, size_t variable, Error *err)
{
    g_autoptr(GArray) used = pair_samples(base->analysis->fit, edge->from, edge->to);
    g_autoptr(GArray) samples = indices_new();
    for (size_t s = 0; s < used->len; s++)
        if (variable == NOT_FOUND ||
            !isnan(cohort_covariate(base->analysis->cohort, variable, indices_at(used, s))))
            g_array_append_val(samples, g_array_index(used, size_t, s));
    if (samples->len > 0)
        return refit_cohort(base, samples, err);
    fail(err, "none of this edge's samples can be drawn");
    return NULL;
}

/* Fits the two features on the covariates and on `against`, whose index among them is `place`. */
static bool fit_pair(Means *means, const BaseEdge *base, AxisVariable against, size_t *place,
                     Error *err)
{
    const AnalysisSettings *settings = &base->settings;
    g_autoptr(Cohort) cohort =
        cohort_having(base, &means->inquiry.query.edge, against.variable, err);
    if (!cohort)
        return false;
    cohort->has_gaps = false;
    const GArray *covariates = cohort->scope->covariates;
    *place = 0;
    while (*place < covariates->len && indices_at(covariates, *place) != against.variable)
        ++*place;
    means->is_adjusted = *place < covariates->len || against.variable == NOT_FOUND;
    if (against.variable == NOT_FOUND)
        *place += against.component;
    if (!means->is_adjusted)
        cohort_add_covariate(cohort, against.variable);
    const bool known = settings->true_means && cohort_covariates(cohort) == 1;
    g_autoptr(gsl_matrix) truth = known ? truth_means(settings, cohort, err) : NULL;
    const FitOptions options = settings_fit_options(settings);
    means->fit = known && !truth ? NULL : fit_new(cohort, &options, truth, err);
    return means->fit != NULL;
}

double means_half_width(const Means *means)
{
    const size_t parts = design_of(means->fit->cohort).parts;
    return parts > 1 ? 0.32 / (double)parts : 0.33;
}

double means_place(const Means *means, size_t level, size_t group)
{
    const double parts = (double)design_of(means->fit->cohort).parts;
    return (double)level + 0.84 / parts * ((double)group - (parts - 1) / 2);
}

static size_t level_of(const Levels *levels, double value)
{
    return gsl_interp_bsearch(levels->values, value, 0, levels->count);
}

/* Linear interpolation. It is exact for true means, whose curve has a point at each sample. */
static double mean_at(const MeanCurve *curve, double x)
{
    const size_t last = curve->count - 1;
    if (x >= curve->x[last])
        return curve->mean[last];
    const size_t k = gsl_interp_bsearch(curve->x, x, 0, last);
    const double along = (x - curve->x[k]) / (curve->x[k + 1] - curve->x[k]);
    return curve->mean[k] + along * (curve->mean[k + 1] - curve->mean[k]);
}

/* Steps of the golden ratio spread a level's points evenly, and the same way every time. */
static double place_of(const Means *means, const SampleResidual *row)
{
    if (!means->levels)
        return row->at;
    const double spread = 2 * fmod(0.6180339887498949 * (double)(row->sample + 1), 1) - 1;
    return means_place(means, level_of(means->levels, row->at), row->group) +
           spread * means_half_width(means);
}

/* `rows` are the group's. */
static void measure_end(const Means *means, size_t end, size_t group, SampleResidual *rows)
{
    const MeanCurve *curve = means->curves[end][group];
    const Residuals *residuals = &means->fit->groups[group];
    g_autofree double *gaps = NEW(double, curve->samples);
    for (size_t k = 0; k < curve->samples; k++)
        gaps[k] = curve->values[k] - mean_at(curve, curve->at[k]);
    const double spread = vector_length(gaps, curve->samples) /
                          sqrt((double)(curve->samples - residuals_terms(residuals)));
    const bool varies = !isnan(matrix_row(residuals->values, end)[0]) && spread > 0;
    for (size_t k = 0; k < curve->samples; k++) {
        rows[k].values[end] = curve->values[k];
        rows[k].distances[end] = varies ? gaps[k] / spread : 0;
    }
}

static void add_residuals(Means *means, size_t group)
{
    const GArray *members = means->fit->groups[group].members;
    const guint first = means->rows->len;
    for (size_t k = 0; k < members->len; k++) {
        SampleResidual row = { indices_at(members, k), group,
                               .at = means->curves[0][group]->at[k] };
        row.x = place_of(means, &row);
        g_array_append_val(means->rows, row);
    }
    for (size_t end = 0; end < 2; end++) {
        MeanCurve *curve = means->curves[end][group];
        measure_end(means, end, group, &g_array_index(means->rows, SampleResidual, first));
        for (size_t k = 0; means->levels && k < curve->count; k++)
            curve->x[k] = (double)level_of(means->levels, curve->x[k]);
    }
}

static bool find_levels(Means *means, Error *err)
{
    const Cohort *cohort = means->fit->cohort;
    means->covariate = means->curves[0][0]->covariate;
    if (!means->covariate.is_factor)
        return true;
    means->levels = levels_new(cohort->dataset, means->covariate.variable, cohort->scope->samples);
    return means->levels->count <= MOST_LEVELS_DRAWN ||
           fail(err, "%s has %zu levels, and %d can be drawn; choose another with --against",
                means->covariate.name, means->levels->count, MOST_LEVELS_DRAWN);
}

static gint compare_residuals(gconstpointer a, gconstpointer b)
{
    const double first = sample_residual_size(a);
    const double second = sample_residual_size(b);
    return (first < second) - (first > second);
}

static bool trace(Means *means, size_t place, Error *err)
{
    for (size_t g = 0; g < MIN(means->fit->cohort->group_count, MOST_GROUPS); g++) {
        for (size_t end = 0; end < 2; end++) {
            const CurveOptions options = { g, end, place, ALL_SAMPLES };
            means->curves[end][g] = mean_curve_new(means->fit, &options, err);
            if (!means->curves[end][g])
                return false;
        }
        if (g == 0 && !find_levels(means, err))
            return false;
        add_residuals(means, g);
    }
    g_array_sort(means->rows, compare_residuals);
    return true;
}

static Answer *run(const Query *query, const Answer *earlier G_GNUC_UNUSED,
                   Progress *progress G_GNUC_UNUSED, Error *err)
{
    const BaseEdge base = base_edge_of(query->listing->analysis, &query->edge);
    Means *means = NEW_ANSWER(Means, query, means_clear);
    g_autoptr(Answer) answer = &means->inquiry;
    means->rows = g_array_new(FALSE, FALSE, sizeof(SampleResidual));
    AxisVariable against;
    size_t place = 0;
    return find_against(&base, query->listing->view.against, &against, err) &&
                   fit_pair(means, &base, against, &place, err) && trace(means, place, err)
               ? g_steal_pointer(&answer)
               : NULL;
}

const InquiryKind means_inquiry = { run, .of_edge = true };

char *means_title(const Means *means)
{
    AnalysisSettings settings = means->inquiry.query.listing->analysis->settings;
    settings.basis = means->fit->basis;
    settings.basis_terms = means->fit->terms;
    const Cohort *cohort = means->fit->cohort;
    const bool is_constant = settings.basis_terms == 0;
    const char *shape =
        means->covariate.terms > 1 ? analysis_setting_text(&settings, SET_BASIS) : "linear";
    if (!means->fit->groups[0].crossfit)
        shape = "true";
    else if (is_constant || means->levels)
        shape = is_constant ? "constant" : "fitted";
    return g_strdup_printf("%s and %s against %s%s, with %s means%s.",
                           cohort_feature_name(cohort, 0), cohort_feature_name(cohort, 1),
                           means->covariate.name, means->is_adjusted ? "" : " (not adjusted for)",
                           shape, if_grouped(cohort, " by group"));
}

char *means_remark(const Means *means)
{
    const Analysis *analysis = means->inquiry.query.listing->analysis;
    g_autoptr(GPtrArray) others = strings_new();
    for (size_t c = 0; c < means->fit->covariates->len; c++) {
        const char *name = g_array_index(means->fit->covariates, Covariate, c).name;
        if (!text_equal(name, means->covariate.name))
            strings_add(others, "%s", name);
    }
    GString *text = g_string_new(NULL);
    g_autofree char *list = text_list(others, OTHERS_NAMED);
    if (others->len > 0)
        g_string_printf(text, "The fitted effect of %s is removed first. ", list);
    const size_t absent = dataset_samples(analysis->dataset) - fit_samples(means->fit);
    if (absent > 0)
        g_string_append_printf(text, "%s of the %s samples %s not drawn.", text_count(absent).text,
                               text_count(dataset_samples(analysis->dataset)).text,
                               absent == 1 ? "is" : "are");
    return g_strchomp(g_string_free(text, FALSE));
}
