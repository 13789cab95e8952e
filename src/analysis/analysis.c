#include "analysis/analysis.h"

#include "analysis/comparison.h"
#include "analysis/score.h"
#include "analysis/tuning_path.h"
#include "base/numeric.h"
#include "edge/nodes.h"
#include "infer/equivalence.h"
#include "read/load.h"
#include "settings/inputs.h"

static void analysis_clear(gpointer item)
{
    Analysis *analysis = item;
    g_clear_pointer(&analysis->comparison, comparison_unref);
    g_clear_pointer(&analysis->pinned, analysis_unref);
    truth_free(analysis->truth);
    g_clear_pointer(&analysis->score, score_unref);
    g_clear_pointer(&analysis->reference, pair_list_unref);
    g_clear_pointer(&analysis->bootstrap, bootstrap_unref);
    g_clear_pointer(&analysis->shuffle_check, shuffle_check_unref);
    g_clear_pointer(&analysis->earlier, analysis_unref);
    g_clear_pointer(&analysis->tuning_path, tuning_path_unref);
    g_clear_pointer(&analysis->verdict, verdict_unref);
    g_clear_pointer(&analysis->network, network_unref);
    g_clear_pointer(&analysis->fit, fit_unref);
    g_clear_pointer(&analysis->cohort, cohort_unref);
    g_clear_pointer(&analysis->dataset, dataset_unref);
}

Analysis *analysis_new(const Settings *settings)
{
    Analysis *analysis = g_atomic_rc_box_new0(Analysis);
    analysis->settings = *settings;
    return analysis;
}

Analysis *analysis_ref(Analysis *analysis)
{
    return g_atomic_rc_box_acquire(analysis);
}

void analysis_unref(Analysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, analysis_clear);
}

static Dataset *read_dataset(const Settings *settings, Progress *progress, Error *err)
{
    if (settings->demo)
        return demo_generate(settings->demo, settings->knobs, err);
    g_autoptr(GString) mentioned = g_string_new(NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].names_columns && settings->text[id])
            g_string_append_printf(mentioned, "%s,", settings->text[id]);
    ReadOptions options = inputs_read_options(settings);
    options.mentioned = mentioned->str;
    const char *stamps = inputs_stamps(settings);
    Dataset *dataset = dataset_load(&options, progress, err);
    if (!dataset)
        return NULL;
    dataset->stamps = stamps;
    inputs_note_changes(settings, dataset->notes);
    return dataset;
}

ScopeOptions analysis_scope_options(const Settings *settings)
{
    const char *const *text = settings->text;
    return (ScopeOptions){ .where = text[SET_WHERE],
                           .exclude = text[SET_EXCLUDE],
                           .features = text[SET_FEATURES],
                           .adjust = settings->covariates,
                           .group = text[SET_GROUP],
                           .cluster = text[SET_CLUSTER] };
}

static Cohort *choose_cohort(Dataset *dataset, const Settings *settings, Error *err)
{
    const CohortOptions options = {
        analysis_scope_options(settings), settings->missing,      settings->transform,
        settings->text[SET_RESCALE],      settings->top_variance, settings->components
    };
    return cohort_new(dataset, &options, err);
}

static Fit *fit_means(Cohort *cohort, const Settings *settings, Error *err)
{
    g_autoptr(gsl_matrix) known = settings->true_means ? truth_means(settings, cohort, err) : NULL;
    return settings->true_means && !known ? NULL : fit_new(cohort, &settings->fit, known, err);
}

static bool find_network(Analysis *analysis, size_t hold, Progress *progress, Error *err)
{
    const Settings *settings = &analysis->settings;
    g_autoptr(Network) network = g_steal_pointer(&analysis->network);
    if (!network || !network->histogram) {
        const Network *earlier = analysis->earlier ? analysis->earlier->network : NULL;
        g_clear_pointer(&network, network_unref);
        network = network_new(analysis->fit, settings, earlier, hold, progress, err);
    }
    analysis->network = network ? network_for(network, settings, progress, err) : NULL;
    return analysis->network != NULL;
}

static bool run_stages(Analysis *analysis, Stage last, size_t hold, Progress *progress, Error *err)
{
    const Settings *settings = &analysis->settings;
    if (!analysis->dataset)
        analysis->dataset = read_dataset(settings, progress, err);
    if (!analysis->dataset || last == STAGE_READ)
        return analysis->dataset != NULL;

    progress_begin(progress, "adjusting", 0);
    if (!analysis->cohort)
        analysis->cohort = choose_cohort(analysis->dataset, settings, err);
    if (!analysis->cohort || last == STAGE_COHORT)
        return analysis->cohort != NULL;

    if (!analysis->fit && progress_check(progress, err))
        analysis->fit = fit_means(analysis->cohort, settings, err);
    if (!analysis->fit || last == STAGE_FIT)
        return analysis->fit != NULL;

    const bool has_network = find_network(analysis, hold, progress, err);
    if (!has_network || last == STAGE_NETWORK)
        return has_network;

    if (!analysis->truth)
        analysis->truth = truth_new(settings, analysis->cohort, settings->measure, true);
    if (!analysis->verdict)
        analysis->verdict = verdict_new(analysis->network, settings, progress, err);
    if (!analysis->verdict || last == STAGE_VERDICT)
        return analysis->verdict != NULL;

    if (!analysis->tuning_path)
        analysis->tuning_path = tuning_path_new(analysis, progress, err);
    return analysis->tuning_path != NULL;
}

bool analysis_prepare(Analysis *analysis, Progress *progress, Error *err)
{
    const Settings *settings = &analysis->settings;
    analysis->truth = truth_new(settings, analysis->cohort, settings->measure, true);
    analysis->network = network_prepare(analysis->fit, settings, NULL, progress, err);
    return analysis->network != NULL;
}

bool analysis_run(Analysis *analysis, Stage last, size_t hold, Progress *progress, Error *err)
{
    threads_use(analysis->settings.threads);
    const bool ok =
        settings_check(&analysis->settings, err) && run_stages(analysis, last, hold, progress, err);
    if (last > STAGE_FIT || !ok)
        g_clear_pointer(&analysis->earlier, analysis_unref);
    return ok;
}

Removal analysis_removal(const Analysis *analysis)
{
    const Fit *fit = analysis->fit;
    if (!fit->groups[0].adjusted)
        return REMOVES_NOTHING;
    if (analysis->settings.true_means)
        return REMOVES_TRUE_MEAN;
    for (size_t g = 0; g < fit->cohort->group_count; g++)
        if (residuals_terms(&fit->groups[g]) > 1)
            return REMOVES_FITTED_MEAN;
    return REMOVES_CONSTANT;
}

bool analysis_find_pair(const Analysis *analysis, const char *text, size_t *from, size_t *to,
                        Error *err)
{
    const Names *names = analysis->dataset->names;
    g_autoptr(GArray) named = names_select(names, text, "feature", err);
    if (!named)
        return false;
    if (named->len != 2)
        return fail_usage(err, "--pair needs two features, as in A,B");
    size_t ends[2];
    for (size_t i = 0; i < 2; i++) {
        ends[i] = cohort_feature_of(analysis->cohort, indices_at(named, i));
        if (ends[i] == NOT_FOUND)
            return fail(err, "%s is not among the features of this analysis",
                        names_at(names, indices_at(named, i)));
    }
    *from = MIN(ends[0], ends[1]);
    *to = MAX(ends[0], ends[1]);
    return true;
}

/* A permutation changes the p-value, and leaves the interval to the test that it permutes. */
static Uncertainty uncertainty_of(const Analysis *analysis, const Edge *edge)
{
    const Test *test = analysis->network->test;
    Uncertainty result = test_uncertainty(test->underlying ? test->underlying : test, edge,
                                          analysis->verdict->coverage);
    if (test->underlying) {
        result.statistic = edge->statistic;
        result.p = key_probability(test->null_distribution, edge->key);
    }
    const size_t pair = pair_index(test->source.features, edge->from, edge->to);
    if (analysis->bootstrap && !isnan(edge->estimate)) {
        result.se = analysis->bootstrap->se[pair];
        result.lower = analysis->bootstrap->lower[pair];
        result.upper = analysis->bootstrap->upper[pair];
    }
    return result;
}

bool analysis_has_intervals(const Analysis *analysis)
{
    return analysis->bootstrap || test_has_intervals(analysis->network->test);
}

EdgeReport analysis_report(const Analysis *analysis, const Correction *correction, const Edge *edge)
{
    const Decision *decision = &analysis->verdict->decision;
    const bool decided = decision->decides && !isnan(edge_strength(edge, decision->cut.ranking));
    return (EdgeReport){
        .edge = *edge,
        .uncertainty = uncertainty_of(analysis, edge),
        .p_adjusted = analysis->verdict->threshold.rule->permutes
                          ? permutations_max_p(analysis->network->permutations, edge->statistic)
                          : correction_adjusted(correction, edge->key),
        .frequency = analysis->bootstrap
                         ? analysis->bootstrap->frequency[pair_index(
                               cohort_features(analysis->cohort), edge->from, edge->to)]
                         : NAN,
        .p_equivalent = equivalence_p(analysis->network->test, edge, analysis->settings.margin),
        .kept = decided ? (double)cut_keeps(&decision->cut, edge) : NAN,
        .weight = isnan(decision->power)
                      ? NAN
                      : pow(base_weight(edge->estimate, analysis->settings.threshold.is_signed),
                            decision->power),
        .samples = analysis->network->test->is_pairwise ? edge->samples
                                                        : (double)fit_samples(analysis->fit),
        .truth = truth_edge(analysis->truth, edge->from, edge->to),
        .is_known = score_knows(analysis->score, edge->from, edge->to),
    };
}

Numeral report_number(const EdgeReport *report, double number, bool plus)
{
    return text_estimate(number, report->uncertainty.se, plus);
}

bool analysis_has_group_edges(const Analysis *analysis)
{
    return analysis->cohort->group_count > 1 && !settings_direct_difference(&analysis->settings);
}

bool analysis_is_fisher_contrast(const Analysis *analysis)
{
    return analysis_has_group_edges(analysis) && analysis->settings.measure->scale == SCALE_FISHER;
}
