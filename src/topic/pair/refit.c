#include "topic/pair/refit.h"

#include "analysis/chosen.h"
#include "analysis/stages.h"
#include "topic/pair/pair.h"

#include <string.h>

static bool features_are_complete(const Cohort *cohort)
{
    const Dataset *dataset = cohort->dataset;
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if ((dataset->variables[v].is_feature || cohort->scope->is_feature[v]) &&
            dataset_has_gaps(dataset, v))
            return false;
    return true;
}

BaseEdge base_edge_of(const Analysis *analysis, const Edge *edge)
{
    const GArray *features = analysis->cohort->scope->features;
    BaseEdge base = { analysis,
                      settings_without_resampling(&analysis->settings),
                      { indices_at(features, edge->from), indices_at(features, edge->to) },
                      features_are_complete(analysis->cohort) };
    settings_reset_threshold(&base.settings);
    base.settings.basis = analysis->fit->basis; /* two features are too few to choose one */
    base.settings.basis_terms = analysis->fit->terms;
    return base;
}

/* Whether the pair's values and samples are the same with no other feature in scope. */
static bool stands_alone(const BaseEdge *base, const AnalysisSettings *settings)
{
    const End *ends = base->analysis->cohort->ends;
    if (settings->with ||
        (ends && ((ends[base->variables[0]] | ends[base->variables[1]]) & END_COLUMN)))
        return false;
    return base->is_complete && !settings->measure->is_graphical &&
           settings_components(settings) == 0 && !settings->rescale;
}

/* A calibrated test asks the whole table whether its samples differ in noise. A small table is
 * asked again in each refit, and a large one's present answer is kept. */
static bool refits_table(const BaseEdge *base, const AnalysisSettings *settings)
{
    enum { FEW_CELLS = 20000, FEW_TO_CHOOSE_FROM = 10 * FEW_CELLS };
    const gsl_matrix *values = base->analysis->cohort->values;
    const gsl_matrix *all = base->analysis->dataset->values;
    return settings_inference(settings) == INFERENCE_CALIBRATED && values->size1 > 2 &&
           values->size1 * values->size2 < FEW_CELLS &&
           (!settings->top_variance || all->size1 * all->size2 < FEW_TO_CHOOSE_FROM);
}

bool refit_is_cheap(const BaseEdge *base)
{
    return stands_alone(base, &base->settings) && !base->analysis->cohort->transform->find_sizes;
}

Analysis *refit_prepare(const BaseEdge *base, const AnalysisSettings *settings, Progress *progress,
                        Error *err)
{
    g_autoptr(Analysis) prepared = analysis_derive(base->analysis, settings, (Demand){ 0 });
    prepared->dataset = dataset_ref(base->analysis->dataset);
    analysis_reuse(prepared, base->analysis);
    analysis_keep_choices(base->analysis, &prepared->settings);
    CohortOptions options = settings_cohort_options(&prepared->settings);
    options.is_never_checked = true;
    if (!prepared->cohort)
        prepared->cohort = cohort_new(prepared->dataset, &options, err);
    if (!prepared->cohort)
        return NULL;
    const Stages wanted = settings->measure->is_graphical ? STAGE_NETWORK : STAGE_COHORT;
    return analysis_run(prepared, wanted, progress, err) ? g_steal_pointer(&prepared) : NULL;
}

static bool find_ends(const Cohort *cohort, const BaseEdge *base, size_t *ends, Error *err)
{
    for (size_t end = 0; end < 2; end++) {
        ends[end] = cohort_feature_of(cohort, base->variables[end]);
        if (ends[end] == NOT_FOUND)
            return fail(err, "%s would not be among the features",
                        names_at(cohort->dataset->names, base->variables[end]));
    }
    return true;
}

static GArray *draws_of(const Cohort *cohort, const GArray *samples)
{
    const size_t n = cohort->values->size2;
    g_autofree size_t *groups = NEW(size_t, n);
    for (size_t g = 1; g < cohort->group_count; g++)
        for (size_t i = 0; i < cohort->groups[g].members->len; i++)
            groups[indices_at(cohort->groups[g].members, i)] = g;
    GArray *draws = g_array_new(FALSE, FALSE, sizeof(Draw));
    g_array_set_size(draws, samples ? samples->len : (guint)n);
    for (size_t s = 0; s < draws->len; s++) {
        const size_t i = samples ? indices_at(samples, s) : s;
        g_array_index(draws, Draw, s) =
            (Draw){ i, groups[i], cohort->people ? cohort->people[i] : 0,
                    cohort->units ? cohort->units[i] : 0 };
    }
    return draws;
}

/* A cohort of two features, and of all samples if `samples` is NULL. */
static Cohort *narrow(const Cohort *cohort, const size_t *ends, const GArray *samples, Error *err)
{
    g_autoptr(gsl_matrix) values = matrix_new(2, cohort->values->size2, err);
    if (!values)
        return NULL;
    g_autoptr(GArray) features = indices_new();
    for (size_t end = 0; end < 2; end++) {
        memcpy(matrix_row(values, end), matrix_row(cohort->values, ends[end]),
               values->size2 * sizeof(double));
        g_array_append_val(features, g_array_index(cohort->scope->features, size_t, ends[end]));
    }
    Scope scope = *cohort->scope;
    scope.features = features;
    Cohort pair = *cohort;
    pair.scope = &scope;
    pair.values = values;
    g_autoptr(GArray) draws = draws_of(cohort, samples);
    return cohort_derive(&pair, draws, false, err);
}

/* Gives the estimator's own note as the reason: with two features it can only be about this edge.
 */
static bool fail_undefined(const Analysis *tested, Error *err)
{
    for (size_t g = 0; cohort_features(tested->cohort) == 2 && !tested->network->penalty &&
                       g < tested->cohort->group_count;
         g++) {
        const Estimator *estimator = tested->network->test->groups[g];
        if (estimator && estimator->notes && estimator->notes->len > 0) {
            const char *note = estimator->notes->pdata[0];
            return fail(err, "%.*s", (int)strlen(note) - g_str_has_suffix(note, "."), note);
        }
    }
    return fail(err, "the edge is undefined, as a feature has nothing of its own left to vary");
}

static bool report_of(const Analysis *tested, size_t from, size_t to, bool with_truth,
                      EdgeReport *out, Error *err)
{
    const AnalysisSettings *settings = &tested->settings;
    *out = pair_report(tested->network->test, from, to, settings->level, fit_samples(tested->fit));
    g_autoptr(Truth) truth =
        with_truth ? truth_new(settings, tested->cohort, settings->measure, true) : NULL;
    out->truth = truth_edge(truth, from, to);
    return !isnan(out->edge.estimate) || fail_undefined(tested, err);
}

/* Takes over `pair`, which may be NULL after a failure. */
static bool report_alone(Cohort *pair, const BaseEdge *base, const AnalysisSettings *settings,
                         const GArray *factors_like, bool with_truth, EdgeReport *out, Error *err)
{
    if (!pair)
        return false;
    g_autoptr(Analysis) alone = analysis_new(settings, (Demand){ 0 });
    alone->factors_like = factors_like;
    alone->dataset = dataset_ref(pair->dataset);
    alone->cohort = pair;
    if (analysis_run(alone, STAGE_FIT, NULL, err))
        alone->network = network_of_pair(alone->fit, settings, base->analysis->network, err);
    return alone->network && report_of(alone, 0, 1, with_truth, out, err);
}

static bool report_in(const Analysis *prepared, const BaseEdge *base,
                      const AnalysisSettings *settings, bool with_truth, EdgeReport *out,
                      Error *err)
{
    Cohort *cohort = prepared->cohort;
    size_t ends[2];
    if (!find_ends(cohort, base, ends, err))
        return false;
    if (settings->measure->is_graphical)
        return report_of(prepared, ends[0], ends[1], with_truth, out, err);
    if (refits_table(base, settings) && cohort_features(cohort) > 2) {
        g_autoptr(Analysis) whole = analysis_derive(prepared, settings, (Demand){ 0 });
        whole->dataset = dataset_ref(prepared->dataset);
        analysis_reuse(whole, prepared);
        return analysis_run(whole, STAGE_NETWORK, NULL, err) &&
               report_of(whole, ends[0], ends[1], with_truth, out, err);
    }
    return report_alone(cohort_features(cohort) == 2 ? cohort_ref(cohort)
                                                     : narrow(cohort, ends, NULL, err),
                        base, settings, NULL, with_truth, out, err);
}

bool refit_report(const Analysis *prepared, const BaseEdge *base, const AnalysisSettings *settings,
                  EdgeReport *out, Error *err)
{
    return report_in(prepared, base, settings, true, out, err);
}

bool refit_edge(const BaseEdge *base, const AnalysisSettings *settings, EdgeReport *out,
                Progress *progress, Error *err)
{
    const Names *names = base->analysis->dataset->names;
    /* The first comma keeps a name that starts with @ from being read as a file's. */
    g_autofree char *pair = g_strconcat(",", names_at(names, base->variables[0]), ",",
                                        names_at(names, base->variables[1]), NULL);
    AnalysisSettings fewer = *settings;
    g_autoptr(Analysis) whole =
        refits_table(base, settings) ? refit_prepare(base, settings, progress, NULL) : NULL;
    size_t ends[2];
    if (whole && find_ends(whole->cohort, base, ends, NULL)) /* --top-variance may lose them */
        return report_in(whole, base, settings, false, out, err);
    if (stands_alone(base, settings))
        fewer.features = g_intern_string(pair);
    g_autoptr(Analysis) prepared = refit_prepare(base, &fewer, progress, err);
    return prepared && report_in(prepared, base, &fewer, false, out, err);
}

Cohort *refit_cohort(const BaseEdge *base, const GArray *samples, Error *err)
{
    const Cohort *cohort = base->analysis->cohort;
    size_t ends[2];
    return find_ends(cohort, base, ends, err) ? narrow(cohort, ends, samples, err) : NULL;
}

bool refit_in_cohort(const BaseEdge *base, Cohort *cohort, bool adjusted, EdgeReport *out,
                     Error *err)
{
    AnalysisSettings settings = base->settings;
    if (settings.measure->is_graphical)
        settings_choose_measure(&settings, settings.measure->marginal);

    settings.true_means &= adjusted;
    if (cohort && !adjusted) {
        g_array_set_size(cohort->scope->covariates, 0);
        g_clear_pointer(&cohort->components, gsl_matrix_free);
    }
    return report_alone(cohort, base, &settings, base->analysis->fit->covariates, false, out, err);
}

bool refit_each(const RefitLoop *loop, Progress *progress, Error *err)
{
    progress_begin(progress, loop->phase, loop->count);
#pragma omp parallel for schedule(dynamic) if (loop->parallel)
    for (size_t i = 0; i < loop->count; i++) {
        Progress own = { .parent = progress };
        if (!progress_cancelled(progress))
            loop->each(loop, i, &own);
        progress_advance(progress, 1);
    }
    return progress_check(progress, err);
}
