#include "report/methods.h"

#include "analysis/chosen.h"
#include "prepare/groups.h"
#include "topic/compare/comparison_wording.h"
#include "words/ends_wording.h"
#include "words/resampled_wording.h"
#include "words/score_wording.h"
#include "words/wording.h"

#include <stdarg.h>
#include <string.h>

enum { NAMED = 12 };

G_GNUC_PRINTF(2, 3) static void say(GString *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *sentence = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *clean = text_clean(sentence);
    g_string_append_printf(text, "%s%s", text->len ? " " : "", clean);
}

static const char *was(size_t count)
{
    return count == 1 ? "was" : "were";
}

static void say_source(GString *text, const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    const Demo *demo = settings->demo;
    g_autofree char *source = wording_source(settings);
    g_autoptr(GPtrArray) knobs = strings_new();
    for (size_t k = 0; demo && demo->knobs[k].name; k++)
        strings_add(knobs, "%s = %s", demo->knobs[k].name,
                    knob_text(&demo->knobs[k], settings->knobs[k]).text);
    g_autofree char *list = text_list(knobs, knobs->len);
    const Numeral samples = text_count(dataset_samples(analysis->dataset));
    if (demo)
        say(text, "The data were %s samples simulated by the %s demo (%s).", samples.text, source,
            list);
    else
        say(text, "The data were %s samples from %s%s%s.", samples.text,
            settings->example ? "the " : "", source, settings->example ? " example" : "");
    g_autofree char *sheet =
        settings->read.sheet_path ? g_path_get_basename(settings->read.sheet_path) : NULL;
    if (sheet)
        say(text, "Their covariates were joined by ID from %s.",
            text_equal(sheet, "-") ? "standard input" : sheet);
}

/* The samples that --where admits and --exclude names. */
static GPtrArray *list_excluded(const Names *samples, const Scope *admitted, const Scope *left)
{
    GPtrArray *names = strings_new();
    for (size_t i = 0, next = 0; i < admitted->samples->len; i++) {
        const size_t sample = indices_at(admitted->samples, i);
        if (next < left->samples->len && indices_at(left->samples, next) == sample)
            next++;
        else
            strings_add(names, "%s", names_at(samples, sample));
    }
    return names;
}

static size_t count_in_no_group(const Cohort *cohort, const Scope *left)
{
    size_t count = 0;
    for (size_t i = 0; i < left->samples->len; i++)
        count += groups_leave_out(cohort, indices_at(left->samples, i));
    return count;
}

static void say_dropped(GString *text, size_t count, const char *why)
{
    if (count > 0)
        say(text, "The program dropped %s sample%s %s.", text_count(count).text, text_plural(count),
            why);
}

static void say_samples(GString *text, const Analysis *analysis, const Scope *admitted,
                        const Scope *left)
{
    const char *where = analysis->settings.where;
    g_autoptr(GString) conditions = g_string_new(where);
    g_string_replace(conditions, "\n", " and ", 0);
    if (where)
        say(text, "Only the %s with %s were considered.", text_count(admitted->samples->len).text,
            conditions->str);
    g_autoptr(GPtrArray) excluded = list_excluded(analysis->dataset->samples, admitted, left);
    g_autofree char *list = text_list(excluded, NAMED);
    if (excluded->len > 0)
        say(text, "The analyst left out %s sample%s (%s).", text_count(excluded->len).text,
            text_plural(excluded->len), list);
    const size_t in_cohort = analysis->cohort->scope->samples->len;
    const size_t in_no_group = count_in_no_group(analysis->cohort, left);
    say_dropped(text, in_no_group,
                analysis->cohort->group_count > 2 ? "in none of the groups" : "in neither group");
    say_dropped(text, left->samples->len - in_no_group - in_cohort, "with missing values");
    say_dropped(text, in_cohort - fit_samples(analysis->fit), "that the others could not predict");
}

static void say_features(GString *text, const Analysis *analysis, const Scope *admitted)
{
    const AnalysisSettings *settings = &analysis->settings;
    const size_t used = cohort_features(analysis->cohort);
    const size_t chosen = admitted->features->len;
    if (settings->features)
        say(text, "The analyst chose %s features by name.", text_count(chosen).text);
    if (analysis->cohort->transform->apply)
        say(text, "Values were transformed by %s.", analysis->cohort->transform->name);
    for (size_t c = 0; c < analysis->fit->covariates->len; c++) {
        const Covariate *covariate = &g_array_index(analysis->fit->covariates, Covariate, c);
        if (covariate->scores && covariate->variable != NOT_FOUND)
            say(text, "So was the covariate %s.", covariate->name);
    }
    if (analysis->cohort->factor != 0)
        say(text, "%s was multiplied by %.10g.",
            names_at(analysis->dataset->names, analysis->cohort->rescaled),
            analysis->cohort->factor);
    g_autofree char *ends = wording_ends_method(analysis);
    if (ends)
        say(text, "%s", ends);
    else if (used < chosen && used == settings->top_variance)
        say(text, "Of %s features, the %s most variable usable ones were taken%s.",
            text_count(chosen).text, text_count(used).text,
            if_grouped(analysis->cohort, ", without regard to group"));
    else if (used < chosen)
        say(text, "Of %s features, %s %s dropped as incomplete, rare or unusable.",
            text_count(chosen).text, text_count(chosen - used).text, was(chosen - used));
}

/* "The program chose WHAT because ...", if it did. */
static void say_choice(GString *text, const Analysis *analysis, SettingId id, const char *what)
{
    const Chosen chosen = analysis_chosen(analysis, id);
    if (chosen.reason)
        say(text, "The program chose %s (%s) because %s.", what, chosen.value, chosen.reason);
}

static void say_scope(GString *text, const Analysis *analysis)
{
    ScopeOptions options = settings_scope_options(&analysis->settings);
    g_autoptr(Scope) left = scope_new(analysis->dataset, &options, NULL);
    options.exclude = NULL;
    g_autoptr(Scope) admitted = scope_new(analysis->dataset, &options, NULL);
    if (admitted && left) {
        g_autofree char *drawn = scope_describe_subsample(left, analysis->dataset, &options);
        if (drawn)
            say(text, "%s", drawn);
        say_samples(text, analysis, admitted, left);
        say_features(text, analysis, admitted);
    }
    say_choice(text, analysis, SET_TRANSFORM, "the transform");
    say_choice(text, analysis, SET_MISSING, "the rule for missing values");
    say_choice(text, analysis, SET_MIN_PRESENT, "the share of samples that must have a feature");
}

static void say_collapse(GString *text, const Analysis *analysis)
{
    if (!analysis->uncollapsed)
        return;
    const Modules *modules = analysis->uncollapsed->modules;
    const size_t features = cohort_features(modules->fit->cohort);
    say(text,
        "Of %s features, %s fell into %s%s module%s, by the method of corrlens-modules(7). Each "
        "module was replaced by its eigengene, its first principal component.",
        text_count(features).text, text_count(features - modules_left_over(modules)).text,
        text_count(modules->count).text, analysis->settings.threshold.is_signed ? " signed" : "",
        text_plural(modules->count));
    g_autofree char *family = wording_family(analysis);
    if (family)
        say(text, "%s", family);
}

static void say_grouping(GString *text, const Cohort *cohort)
{
    const size_t parts = design_of(cohort).parts;
    if (parts < 2)
        return;
    const char *column = names_at(cohort->dataset->names, cohort->scope->group);
    if (cohort->scope->is_along)
        say(text, "The samples were cut into %zu bands of %s, which served as groups.", parts,
            column);
    else
        say(text, "The samples were grouped by %s.", column);
}

static void say_size(GString *text, const Analysis *analysis)
{
    const Cohort *cohort = analysis->cohort;
    const Fit *fit = analysis->fit;
    g_autoptr(GString) samples = g_string_new(NULL);
    g_string_printf(samples, "%s samples", text_count(fit_samples(fit)).text);
    const size_t parts = design_of(cohort).parts;
    for (size_t g = 0; parts > 1 && g < parts; g++) {
        g_autofree char *group = wording_group(cohort, g);
        g_string_append_printf(samples, "%s%s in %s%s", g ? ", " : " (",
                               text_count(fit->groups[g].members->len).text, group,
                               g + 1 < parts ? "" : ")");
    }
    if (cohort->people)
        g_string_append_printf(samples, " from %s people", text_count(fit_people(fit)).text);
    const size_t traits = wording_count_traits(cohort), features = cohort_features(cohort) - traits;
    g_autofree char *also =
        g_strdup_printf(", %s trait%s", text_count(traits).text, text_plural(traits));
    say(text, "The analysis, in %s, had %s %s%s%s and %s.", PACKAGE_STRING,
        text_count(features).text, analysis->settings.collapses ? "module" : "feature",
        text_plural(features), traits ? also : "", samples->str);
    if (cohort->has_gaps)
        say(text, "Each edge used only the samples that had both its features.");
    if (cohort->people)
        say(text, "Each person had the same weight, and was taken whole in any fold, resample or "
                  "estimate of variance.");
}

static char *list_terms(const Analysis *analysis)
{
    const GArray *covariates = analysis->fit->covariates;
    g_autoptr(GPtrArray) terms = strings_new();
    for (size_t c = 0; c < covariates->len; c++) {
        const Covariate *each = &g_array_index(covariates, Covariate, c);
        if (each->is_factor || each->terms < 2)
            strings_add(terms, "%s (%s)", each->name, each->is_factor ? "factor" : "linear");
        else if (each->basis->argument)
            strings_add(terms, "%s (natural %s, %zu df)", each->name, each->basis->name,
                        each->terms);
        else
            strings_add(terms, "%s (%s)", each->name, each->basis->name);
    }
    return text_list(terms, terms->len);
}

static void say_folds(GString *text, const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    if (settings->folds.scheme == FOLDS_RANDOM)
        say(text, "Residuals were cross-fitted in %zu random folds (seed %zu).",
            settings->folds.count, settings->seed);
    else if (settings->folds.scheme == FOLDS_NONE)
        say(text, "Residuals were taken in-sample.");
    else
        say(text, "Residuals were cross-fitted, leaving out one %s at a time.",
            analysis->cohort->people ? "person" : "sample");
}

static void say_adjustment(GString *text, const Analysis *analysis)
{
    const Removal removal = analysis_removal(analysis);
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    if (removal == REMOVES_TRUE_MEAN) {
        say(text, "Each feature’s true mean given %s, known from the generator, was subtracted.",
            covariates);
        return;
    }
    g_autofree char *terms = list_terms(analysis);
    if (removal == REMOVES_FITTED_MEAN)
        say(text, "Each feature was regressed by least squares on %s%s.", terms,
            if_grouped(analysis->cohort, ", within each group"));
    else
        say(text, "No covariate was adjusted for.");
    say_choice(text, analysis, SET_BASIS, "the basis");
    if (removal != REMOVES_NOTHING)
        say_folds(text, analysis);
}

static void say_lambda(GString *text, const Analysis *analysis)
{
    static const char *const ways[] = { [LAMBDA_AUTO] = "from a formula",
                                        [LAMBDA_EBIC] = "chosen by EBIC",
                                        [LAMBDA_STARS] = "chosen by StARS",
                                        [LAMBDA_GIVEN] = "set by the analyst" };
    const Network *network = analysis->network;
    const LambdaRule rule = graph_rule(network_graphical(network, 0)->graph);
    g_autofree char *way = rule == LAMBDA_EBIC ? g_strdup_printf("%s with γ = %g", ways[rule],
                                                                 analysis->settings.gamma)
                                               : g_strdup(ways[rule]);
    g_autofree char *lambda = wording_lambda(analysis, 4);
    say(text, "Its λ was %s%s, %s.", lambda,
        strchr(lambda, ' ') ? " in the groups, in the order above" : "", way);
}

static void say_penalty(GString *text, const Analysis *analysis)
{
    const Penalty *penalty = analysis->network->penalty;
    say(text, "The estimator was %s.", penalty->noun);
    if (penalty_has_lambda(penalty))
        say_lambda(text, analysis);
    if (penalty->takes_rule)
        say(text, "An edge was selected if %s selected it.",
            analysis->settings.tuning.and_rule ? "both features’ regressions"
                                               : "either feature’s regression");
}

static void say_edge(GString *text, const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    say(text, "An edge was the %s of two features%s%s.", wording_noun(settings),
        analysis_removal(analysis) > REMOVES_CONSTANT ? "’ residuals" : "",
        settings->measure->is_graphical ? ", given all the other features" : "");
    if (settings->measure->takes_bins && settings->bins)
        say(text, "Each feature was cut into %zu equally full bins.", settings->bins);
    else if (settings->measure->takes_bins)
        say(text, "Each feature was cut into equally full bins, as many as the cube root of n.");
    if (analysis->network->penalty)
        say_penalty(text, analysis);
}

static void say_design(GString *text, const Analysis *analysis)
{
    g_autoptr(GPtrArray) edges = strings_new();
    const Design design = design_of(analysis->cohort);
    const size_t named_first = design.kind == &two_groups_design;
    for (size_t g = 0; g < design.parts; g++)
        strings_add(edges, "%s", g == named_first ? "the edge" : "that");
    g_autofree char *comparison = wording_comparison_of(analysis->cohort, edges, "minus");
    if (comparison)
        say(text, "Each estimate is %s%s.", comparison,
            analysis_is_fisher_contrast(analysis) ? ", after Fisher’s z transformation" : "");
    if (design.kind->is_omnibus && test_has_p(analysis->network->test))
        say(text, "The test is of Cochran’s Q, that the edge is the same in all groups.");
    if (analysis->fit->groups[0].balance.roots)
        say(text, "Each group was weighted to the pooled covariates by entropy balancing.");
}

/* A covariance's classical variance is that of its influence function, the residual product. */
static bool is_influence_based(const AnalysisSettings *settings)
{
    return settings->measure == &covariance_measure &&
           settings_inference(settings) == INFERENCE_CLASSICAL;
}

static void say_test(GString *text, const Analysis *analysis)
{
    const Network *network = analysis->network;
    const char *reason = wording_untested(analysis);
    if (!test_has_p(network->test))
        say(text, "No p-values were computed%s%s.", reason ? ", because " : "",
            reason ? reason : "");
    else if (network->permutations)
        say(text,
            "P-values came from %s permutations (seed %zu), under the null hypothesis that %s.",
            text_count(replicates_succeeded(&network->permutations->replicates)).text,
            analysis->settings.seed, wording_null(analysis));
    else if (is_influence_based(&analysis->settings))
        say(text,
            "P-values are asymptotic, and came from the influence-based variance: that of the "
            "products whose mean is the edge.");
    else if (settings_inference(&analysis->settings) == INFERENCE_CLASSICAL)
        say(text, "P-values came from the classical test, which assumes normal data or large "
                  "samples.");
    else
        say(text, "P-values came from the program’s calibrated test, which is approximate and is "
                  "described in corrlens-methods(7).");
}

static void say_intervals(GString *text, const Analysis *analysis)
{
    const AnalysisSettings *settings = &analysis->settings;
    if (analysis->bootstrap)
        say(text,
            "Intervals are the middle %.10g%% of %s bootstrap resamples (seed %zu), each analysed "
            "afresh%s.",
            100 * settings->level,
            text_count(replicates_succeeded(&analysis->bootstrap->replicates)).text, settings->seed,
            test_has_intervals(analysis->network->test)
                ? ", and widened to hold the calibrated intervals"
                : "");
    else if (analysis_has_intervals(analysis) && is_influence_based(settings))
        say(text, "Intervals are influence-based, pointwise %.10g%% confidence intervals.",
            100 * settings->level);
    else if (analysis_has_intervals(analysis))
        say(text, "Intervals are %.10g%% confidence intervals from the %s variance.",
            100 * settings->level,
            setting_table[SET_INFERENCE].choice(settings_inference(settings)).name);
    if (!isnan(settings->margin))
        say(text,
            "Each edge was also tested for lying within ±%.10g on the estimate’s scale, by two "
            "one-sided tests with no correction for their number.",
            settings->margin);
}

static void say_procedure(GString *text, const Analysis *analysis)
{
    const Threshold *threshold = &analysis->verdict->threshold;
    const Procedure *procedure = threshold->rule->procedure;
    const char *stepping_down =
        threshold->rule->permutes ? "permutation max-statistic" : procedure->label;
    const char *stepping_up =
        procedure->any_dependence ? "Benjamini–Yekutieli" : "Benjamini–Hochberg";
    const size_t family = analysis_family_size(analysis);
    say(text, "The %s procedure was applied to the family of %s test%s, for a %s rate of %.10g%s.",
        procedure->steps_down ? stepping_down : stepping_up, text_count(family).text,
        text_plural(family), procedure->steps_down ? "family-wise error" : "false discovery",
        threshold->value,
        procedure->steps_down || procedure->any_dependence
            ? ""
            : ", which assumes that the tests are independent or positively dependent");
}

static void say_pooled_null(GString *text, const Analysis *analysis)
{
    say(text,
        "The false discovery rate among the %s tests was held to %.10g. It was estimated from the "
        "statistics of all edges in %s permutations of the group labels (seed %zu), under the null "
        "hypothesis that %s.",
        text_count(analysis_family_size(analysis)).text, analysis->verdict->threshold.value,
        text_count(replicates_succeeded(&analysis->pooled_null->replicates)).text,
        analysis->settings.seed, wording_null(analysis));
}

static void say_power(GString *text, const Analysis *analysis)
{
    const Threshold *threshold = &analysis->verdict->threshold;
    const double power = analysis->verdict->decision.power;
    if (isnan(power))
        say(text, "No soft power gave a scale-free fit, so the edges have no weights.");
    else
        say(text, "Each edge w was weighted by %s to the power %g, %s.",
            threshold->is_signed ? "(1 + w)/2" : "|w|", power,
            analysis_chosen(analysis, SET_THRESHOLD).reason ? "the least that gave a scale-free fit"
                                                            : "set by the analyst");
}

static void say_threshold(GString *text, const Analysis *analysis)
{
    const Threshold *threshold = &analysis->verdict->threshold;
    const ThresholdRule *rule = threshold->rule;
    const Decision *decision = &analysis->verdict->decision;
    if (rule->pools)
        say_pooled_null(text, analysis);
    else if (rule->procedure)
        say_procedure(text, analysis);
    else if (rule->takes == TAKES_POWER)
        say_power(text, analysis);
    else if (rule->takes == TAKES_SIZE)
        say(text, "An edge was kept if its estimate had a size of at least %.10g.",
            threshold->value);
    else if (rule->takes == TAKES_COUNT)
        say(text, "Edges were ranked by the size of their estimates, and cut off at rank %s.",
            text_count((size_t)threshold->value).text);
    else if (rule->needs_zeros)
        say(text, "An edge was kept if its estimate was not zero.");
    else
        say(text, "No threshold was applied.");
    if (threshold->at_least > 0)
        say(text, "An edge also needed an estimate with a size of at least %.10g%s.",
            threshold->at_least, rule->procedure ? ", which was required after the tests" : "");
    const size_t count = analysis_candidate_count(analysis);
    if (decision->decides)
        say(text, "Of %s edge%s, %s %s kept%s.", text_count(count).text, text_plural(count),
            decision->kept ? text_count(decision->kept).text : "none", was(MAX(decision->kept, 1)),
            rule->procedure ? "" : "; this rule controls no error rate");
}

char *methods_paragraph(const Analysis *analysis)
{
    GString *text = g_string_new(NULL);
    say_source(text, analysis);
    say_scope(text, analysis_of_files(analysis));
    say_collapse(text, analysis);
    say_grouping(text, analysis->cohort);
    say_size(text, analysis);
    say_adjustment(text, analysis);
    say_edge(text, analysis);
    say_design(text, analysis);
    say_test(text, analysis);
    say_intervals(text, analysis);
    say_threshold(text, analysis);
    return g_string_free(text, FALSE);
}

static void say_uncertainty_limits(GString *text, const Analysis *analysis)
{
    const bool tested = test_has_p(analysis->network->test);
    if (analysis->bootstrap && analysis->network->penalty && !tested)
        say(text, "A penalised edge’s interval shows how it varies, and need not cover the truth.");
    else if (analysis_has_intervals(analysis))
        say(text, "Each interval is for one edge alone, and the strongest of many edges tend to be "
                  "overestimated.");
    if (!tested)
        return;
    say(text,
        "The tests assume independent %s, and take no account of other settings that were "
        "tried.",
        analysis->cohort->people ? "people" : "samples");
    if (analysis->settings.exclude)
        say(text, "If samples were left out after seeing their effect on an edge, the p-values and "
                  "error rates do not hold.");
}

char *methods_limits(const Analysis *analysis)
{
    GString *text = g_string_new(NULL);
    say(text, "An edge is an association, and shows no cause or direct link.");
    if (analysis->verdict->decision.decides)
        say(text, "One that was not kept has not been shown to be %s.",
            design_words(analysis->cohort)->null_value);
    if (design_compares(design_of(analysis->cohort)) &&
        analysis_removal(analysis) > REMOVES_CONSTANT && !analysis->fit->groups[0].balance.roots)
        say(text, "Each group’s edge averages over that group’s own covariates.");
    say_uncertainty_limits(text, analysis);
    return g_string_free(text, FALSE);
}

GPtrArray *methods_other_results(const Analysis *analysis)
{
    char *const each[] = { analysis->shuffle_check ? wording_shuffle_check(analysis) : NULL,
                           score_sentence(analysis), wording_pin_summary(analysis) };
    GPtrArray *results = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(each); i++)
        if (each[i])
            g_ptr_array_add(results, each[i]);
    return results;
}
