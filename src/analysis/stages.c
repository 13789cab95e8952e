#include "analysis/stages.h"

#include "analysis/bootstrap.h"
#include "analysis/chosen.h"
#include "analysis/comparison.h"
#include "analysis/cost.h"
#include "analysis/findings.h"
#include "analysis/module_search.h"
#include "analysis/permutation.h"
#include "analysis/pooled_null.h"
#include "analysis/score.h"
#include "analysis/shuffle_check.h"
#include "analysis/stability.h"
#include "analysis/tuning_path.h"
#include "infer/screen.h"
#include "module/collapse.h"
#include "read/second_table.h"
#include "settings/inputs.h"
#include "settings/pin.h"

/* The lists of variables in the settings, which can show which way a table lies. */
static const char *mentioned_columns(const AnalysisSettings *settings)
{
    g_autoptr(GString) lists = g_string_new(NULL);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].names_columns && analysis_setting_text(settings, id))
            g_string_append_printf(lists, "%s,", analysis_setting_text(settings, id));
    return g_intern_string(lists->str);
}

static Dataset *read_files(const AnalysisSettings *settings, Progress *progress, Error *err)
{
    ReadOptions options = settings_read_options(settings);
    options.mentioned = mentioned_columns(settings);
    const char *stamps = inputs_stamps(settings);
    g_autoptr(Dataset) dataset = dataset_load(&options, progress, err);
    if (!dataset)
        return NULL;
    if (settings->with && !second_table_join(dataset, &options, settings->with, progress, err)) {
        error_prefix(err, "--with");
        return NULL;
    }
    dataset->stamps = stamps;
    inputs_note_changes(settings, dataset->notes);
    return g_steal_pointer(&dataset);
}

static bool compute_uncollapsed(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (analysis->settings.collapses)
        analysis->uncollapsed = uncollapsed_run(analysis, input->earlier, input->progress, err);
    return !analysis->settings.collapses || analysis->uncollapsed;
}

static bool compute_dataset(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    const AnalysisSettings *settings = &analysis->settings;
    if (analysis->uncollapsed)
        analysis->dataset = collapse_dataset(analysis->uncollapsed->modules, err);
    else if (settings->demo)
        analysis->dataset = demo_generate(settings->demo, settings->knobs, err);
    else
        analysis->dataset = read_files(settings, input->progress, err);
    return analysis->dataset != NULL;
}

/* Where mentioned columns decided which way the table lies, it lies so for the same mentions, and
 * for settings that state that orientation. */
static bool dataset_serves(const Analysis *earlier, const Analysis *analysis)
{
    const Orientation asked = analysis->settings.read.orientation;
    if (earlier->uncollapsed)
        return true;
    if (!earlier->dataset->orientation_follows_mentions)
        return asked == earlier->settings.read.orientation;
    if (asked != SAMPLES_AUTO)
        return earlier->dataset->samples_in_columns == (asked == SAMPLES_IN_COLUMNS);
    return earlier->settings.read.orientation == SAMPLES_AUTO &&
           mentioned_columns(&earlier->settings) == mentioned_columns(&analysis->settings);
}

static bool compute_cohort(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    const CohortOptions options = settings_cohort_options(&analysis->settings);
    progress_begin(input->progress, "adjusting", 0);
    analysis->cohort = cohort_new(analysis->dataset, &options, err);
    return analysis->cohort != NULL;
}

static bool cohort_stage_serves(const Analysis *earlier, const Analysis *analysis)
{
    const CohortOptions own = settings_cohort_options(&earlier->settings);
    const CohortOptions other = settings_cohort_options(&analysis->settings);
    return (!own.scope.subsample || own.scope.seed == other.scope.seed) &&
           cohort_serves(earlier->cohort, &own, &other);
}

static bool compute_fit(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    const AnalysisSettings *settings = &analysis->settings;
    progress_begin(input->progress, "adjusting", 0);
    if (!progress_check(input->progress, err))
        return false;
    g_autoptr(gsl_matrix) known =
        settings->true_means ? truth_means(settings, analysis->cohort, err) : NULL;
    FitOptions options = settings_fit_options(settings);
    options.like = analysis->factors_like;
    if (known || !settings->true_means)
        analysis->fit = fit_new(analysis->cohort, &options, known, err);
    return analysis->fit != NULL;
}

/* The inference matters only to "auto", which is linear under the classical one. */
static bool fit_serves(const Analysis *earlier, const Analysis *analysis)
{
    const Basis *before = settings_fit_options(&earlier->settings).basis;
    if (before == settings_fit_options(&analysis->settings).basis)
        return true;
    return before->is_auto ? !earlier->fit->basis_reason : cohort_covariates(earlier->cohort) == 0;
}

static bool compute_findings(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (!analysis->settings.demo)
        analysis->findings = findings_new(analysis, input->progress, err);
    return analysis->settings.demo || analysis->findings;
}

static bool compute_truth(const StageInput *input, Error *err G_GNUC_UNUSED)
{
    Analysis *analysis = input->analysis;
    analysis->truth =
        truth_new(&analysis->settings, analysis->cohort, analysis->settings.measure, true);
    return true;
}

static bool compute_modules(const StageInput *input, Error *err)
{
    input->analysis->modules = module_search(input->analysis, input->progress, err);
    return input->analysis->modules != NULL;
}

/* An earlier analysis of the same fit that ran to its verdict, or NULL. */
static const Analysis *warm_start(const StageInput *input)
{
    for (size_t i = 0; i < input->earlier->len; i++) {
        const Analysis *earlier = input->earlier->pdata[i];
        if (earlier->fit == input->analysis->fit && earlier->verdict)
            return earlier;
    }
    return NULL;
}

/* The network's stage calls this for the bootstrap too, so that a refusal need not wait for the
 * passes that come first. */
static bool check_resampling_size(const StageInput *input, Error *err)
{
    const AnalysisSettings *settings = &input->analysis->settings;
    const bool permutes = settings->method == METHOD_PERMUTATION;
    const bool bootstraps = settings->method == METHOD_BOOTSTRAP &&
                            (input->wanted & (STAGE_BOOTSTRAP | STAGE_STABILITY));
    const size_t most = permutes ? MOST_PERMUTED_FEATURES : MOST_BOOTSTRAP_FEATURES;
    return !(permutes || bootstraps) || cost_fits_in(input->analysis, most) ||
           fail(err,
                "--inference %s keeps numbers for every edge, and takes at most the pairs of %s "
                "features; choose "
                "some with --top-variance or --from",
                analysis_setting_text(settings, SET_INFERENCE), text_count(most).text);
}

static bool compute_network(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    const Analysis *warm = warm_start(input);
    if (!check_resampling_size(input, err))
        return false;
    analysis->network = analysis->settings.method == METHOD_PERMUTATION
                            ? permutation_network(analysis, input->progress, err)
                            : network_new(analysis->fit, &analysis->settings,
                                          demand_skips_tests(analysis->demand, &analysis->settings),
                                          warm ? warm->network : NULL, input->progress, err);
    return analysis->network &&
           (analysis->demand.is_resample || screen_if_it_pays(&analysis->network->test, err));
}

static bool network_serves(const Analysis *earlier, const Analysis *analysis)
{
    return earlier->network->skips_tests ==
           demand_skips_tests(analysis->demand, &analysis->settings);
}

static bool compute_scan(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    ScanRequest request = { analysis->network, analysis->settings.threshold, analysis->demand };
    /* A path counts the edges kept at other levels, which is exact only among those listed. */
    if (input->wanted & STAGE_PATH)
        request.demand.listed = MAX(request.demand.listed, MOST_EDGES_LISTED);
    const Analysis *warm = warm_start(input);
    analysis->scan = warm && warm->network == analysis->network && !warm->scan->is_glimpse
                         ? scan_extend(warm->scan, &request, input->progress, err)
                         : scan_new(&request, NULL, input->progress, err);
    return analysis->scan != NULL;
}

static bool scan_serves(const Analysis *earlier, const Analysis *analysis)
{
    return scan_suffices(
        earlier->scan,
        &(ScanRequest){ earlier->network, analysis->settings.threshold, analysis->demand });
}

static bool compute_pooled_null(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (!analysis->settings.threshold.rule->pools)
        return true;
    analysis->pooled_null = pooled_null_new(analysis, input->progress, err);
    return analysis->pooled_null != NULL;
}

/* The same permutations serve every level. */
static bool pooled_null_serves(const Analysis *earlier, const Analysis *analysis)
{
    return earlier->settings.threshold.rule->pools == analysis->settings.threshold.rule->pools;
}

static bool compute_verdict(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    analysis->verdict = verdict_new(analysis->network, analysis->scan, analysis->pooled_null,
                                    &analysis->settings, input->progress, err);
    return analysis->verdict != NULL;
}

static bool compute_path(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    analysis->tuning_path = tuning_path_new(analysis, warm_start(input), input->progress, err);
    return analysis->tuning_path != NULL;
}

static bool compute_reference(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    const char *path = analysis->settings.reference;
    if (!path)
        return true;
    if (text_equal(path, "-"))
        return fail_usage(err, "--reference needs a file, not standard input");
    analysis->reference = pair_list_read(path, analysis->dataset->names, input->progress, err);
    if (!analysis->reference)
        error_prefix(err, "--reference");
    return analysis->reference != NULL;
}

static bool compute_score(const StageInput *input, Error *err)
{
    return score_find(input->analysis, &input->analysis->score, input->progress, err);
}

static bool compute_bootstrap(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (analysis->settings.method != METHOD_BOOTSTRAP)
        return true;
    if (check_resampling_size(input, err))
        analysis->bootstrap = bootstrap_new(analysis, input->progress, err);
    return analysis->bootstrap != NULL;
}

static bool compute_stability(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (analysis->settings.method != METHOD_BOOTSTRAP)
        return true;
    if (check_resampling_size(input, err))
        analysis->stability = stability_new(analysis, input->progress, err);
    return analysis->stability != NULL;
}

static bool compute_shuffle(const StageInput *input, Error *err)
{
    input->analysis->shuffle_check = shuffle_check_new(input->analysis, input->progress, err);
    return input->analysis->shuffle_check != NULL;
}

/* It is not bootstrapped, as intervals have no say in which edges are kept. */
static bool run_pinned(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    AnalysisSettings settings;
    /* The table lies the same way in both, whichever columns the pin names. */
    const AnalysisSettings own = analysis_settled(analysis);
    if (!pin_settings(&own, &settings, err))
        return false;
    g_autoptr(Analysis) pinned = analysis_derive(analysis, &settings, analysis->demand);

    for (size_t i = 0; i < input->earlier->len; i++) {
        const Analysis *before = input->earlier->pdata[i];
        analysis_reuse(pinned, before->pinned);
        analysis_reuse(pinned, before);
    }
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    g_ptr_array_add(earlier, analysis);
    if (analysis_run_after(pinned, earlier, STAGE_SCORE, input->progress, err))
        analysis->pinned = g_steal_pointer(&pinned);
    return analysis->pinned != NULL;
}

static bool compute_pinned(const StageInput *input, Error *err)
{
    Error cause;
    if (!input->analysis->settings.pin || run_pinned(input, &cause))
        return true;
    error_set(err, cause.kind, NULL, "%s%s",
              cause.kind == ERROR_CANCELLED ? "" : "the pinned analysis: ", cause.message);
    return false;
}

static bool compute_comparison(const StageInput *input, Error *err)
{
    Analysis *analysis = input->analysis;
    if (analysis->pinned && !uncollapsed_check_pin(analysis, err))
        return false;
    if (analysis->pinned)
        analysis->comparison = comparison_new(analysis->pinned, analysis, input->progress, err);
    return !analysis->pinned || analysis->comparison;
}

static bool comparison_serves(const Analysis *earlier, const Analysis *analysis)
{
    return earlier->demand.filter == analysis->demand.filter;
}

#define SETTINGS(...) ((const SettingId[]){ __VA_ARGS__, SETTING_COUNT })
#define RESULT(member, unref)                                                                      \
    .result = offsetof(Analysis, member), .release = (GDestroyNotify)(unref)

static const Stage stages[] = {
    { STAGE_UNCOLLAPSED, 0, .reads = SETTINGS(SET_COLLAPSE), RESULT(uncollapsed, analysis_unref),
      compute_uncollapsed, uncollapsed_serves, .sees_all = true },
    { STAGE_DATASET, STAGE_UNCOLLAPSED,
      .reads = SETTINGS(SET_FILE, SET_EXAMPLE, SET_DEMO, SET_KNOB, SET_META, SET_WITH, SET_SHEET,
                        SET_HEADER, SET_SKIP, SET_LONG, SET_CODES, SET_ID, SET_SAMPLE_COLUMNS,
                        SET_LABELS, SET_NA, SET_ENCODING, SET_SEPARATOR, SET_DECIMAL,
                        SET_AS_FEATURES, SET_COVARIATES, SET_IGNORE, SET_FACTOR, SET_NUMERIC),
      /* The orientation, the columns that can show it, and the files that have checksums. */
      .hints =
          SETTINGS(SET_SAMPLES_IN, SET_CHECKSUM, SET_WHERE, SET_EXCLUDE, SET_FEATURES, SET_FROM,
                   SET_TO, SET_ADJUST, SET_GROUP, SET_ALONG, SET_CLUSTER, SET_REFERENCE, SET_PIN),
      RESULT(dataset, dataset_unref), compute_dataset, dataset_serves },
    { STAGE_COHORT, STAGE_DATASET,
      .reads =
          SETTINGS(SET_SUBSAMPLE, SET_WHERE, SET_EXCLUDE, SET_FEATURES, SET_FROM, SET_TO,
                   SET_TOP_VARIANCE, SET_TRANSFORM, SET_RESCALE, SET_MISSING, SET_MIN_PRESENT,
                   SET_MIN_COUNT, SET_ADJUST, SET_GROUP, SET_ALONG, SET_POPULATION, SET_CLUSTER),
      /* For what "auto" may choose; and the seed, for a subsample. */
      .hints = SETTINGS(SET_EDGE, SET_INFERENCE, SET_SEED), RESULT(cohort, cohort_unref),
      compute_cohort, cohort_stage_serves },
    { STAGE_FIT, STAGE_COHORT, .reads = SETTINGS(SET_BASIS, SET_FOLDS, SET_SEED, SET_MEAN),
      .hints = SETTINGS(SET_INFERENCE), RESULT(fit, fit_unref), compute_fit, fit_serves },
    { STAGE_FINDINGS, STAGE_FIT, .reads = SETTINGS(SET_INFERENCE), RESULT(findings, findings_unref),
      compute_findings },
    { STAGE_TRUTH, STAGE_COHORT, .reads = SETTINGS(SET_EDGE, SET_BINS, SET_PENALTY),
      RESULT(truth, truth_free), compute_truth },
    { STAGE_MODULES, STAGE_FIT,
      .reads = SETTINGS(SET_EDGE, SET_BINS, SET_PENALTY, SET_LAMBDA, SET_GAMMA, SET_RULE,
                        SET_INFERENCE, SET_SIGNED),
      RESULT(modules, modules_unref), compute_modules },
    { STAGE_NETWORK, STAGE_FIT,
      .reads = SETTINGS(SET_EDGE, SET_BINS, SET_PENALTY, SET_LAMBDA, SET_GAMMA, SET_RULE,
                        SET_INFERENCE, SET_RESAMPLES),
      .hints = SETTINGS(SET_THRESHOLD, SET_MARGIN), RESULT(network, network_unref), compute_network,
      network_serves },
    { STAGE_SCAN, STAGE_NETWORK, .hints = SETTINGS(SET_THRESHOLD), RESULT(scan, scan_unref),
      compute_scan, scan_serves },
    { STAGE_POOLED_NULL, STAGE_NETWORK, .hints = SETTINGS(SET_THRESHOLD),
      RESULT(pooled_null, pooled_null_unref), compute_pooled_null, pooled_null_serves },
    { STAGE_VERDICT, STAGE_SCAN | STAGE_POOLED_NULL,
      .reads = SETTINGS(SET_LEVEL, SET_THRESHOLD, SET_AT_LEAST, SET_SIGNED),
      RESULT(verdict, verdict_unref), compute_verdict },
    { STAGE_PATH, STAGE_VERDICT | STAGE_TRUTH, RESULT(tuning_path, tuning_path_unref),
      compute_path },
    { STAGE_REFERENCE, STAGE_DATASET, .reads = SETTINGS(SET_REFERENCE),
      RESULT(reference, pair_list_unref), compute_reference },
    { STAGE_SCORE, STAGE_VERDICT | STAGE_TRUTH | STAGE_REFERENCE, RESULT(score, score_unref),
      compute_score },
    { STAGE_BOOTSTRAP, STAGE_VERDICT, RESULT(bootstrap, bootstrap_unref), compute_bootstrap },
    { STAGE_STABILITY, STAGE_VERDICT, RESULT(stability, stability_unref), compute_stability },
    { STAGE_SHUFFLE, STAGE_VERDICT, RESULT(shuffle_check, shuffle_check_unref), compute_shuffle },
    { STAGE_PINNED, STAGE_SCORE, .reads = SETTINGS(SET_PIN, SET_SAMPLES_IN),
      RESULT(pinned, analysis_unref), compute_pinned },
    { STAGE_COMPARISON, STAGE_PINNED, RESULT(comparison, comparison_unref), compute_comparison,
      comparison_serves },
    { 0 },
};

Analysis *analysis_new(const AnalysisSettings *settings, Demand demand)
{
    return analysis_derive(&(Analysis){ .stages = stages }, settings, demand);
}

Stages stages_stale(const AnalysisSettings *a, const AnalysisSettings *b)
{
    return analysis_stale_under(&(Analysis){ .settings = *a, .stages = stages }, b);
}
