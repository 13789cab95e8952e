/* What is said at each step of one edge's cross-fitting. */
#include "topic/pair/steps.h"

#include "words/wording.h"

#include <gsl/gsl_statistics_double.h>

static const char *feature_name(const Steps *steps, size_t end)
{
    return cohort_feature_name(steps->analysis->cohort, steps->ends[end]);
}

static bool has_groups(const Steps *steps)
{
    return design_of(steps->analysis->cohort).parts > 1;
}

static Numeral plain(double number)
{
    return text_estimate(number, NAN, false);
}

static Numeral with_sign(double number)
{
    return text_estimate(number, NAN, true);
}

/* " in a=0", or nothing if there is one group. */
static char *in_group(const Steps *steps, size_t group)
{
    if (!has_groups(steps))
        return g_strdup("");
    g_autofree char *label = wording_group(steps->analysis->cohort, group);
    return g_strconcat(" in ", label, NULL);
}

static void say_held_out(GString *text, const Steps *steps)
{
    const StepsGroup *group = &steps->groups[0];
    const bool people = steps->analysis->cohort->people != NULL;
    g_autofree char *where = in_group(steps, 0);
    const Numeral rest = text_count(group->samples - group->held);
    if (steps->analysis->settings.folds.scheme == FOLDS_RANDOM)
        g_string_append_printf(
            text,
            "%s %s are dealt at random into %zu folds%s, from seed %zu. Fold %zu holds out %s "
            "sample%s%s, and the other %s predict them.",
            has_groups(steps) ? "Each group’s" : "The", people ? "people" : "samples", group->folds,
            people ? ", each with all their samples" : "", steps->analysis->settings.seed,
            group->fold + 1, text_count(group->held).text, text_plural(group->held), where,
            rest.text);
    else if (people)
        g_string_append_printf(
            text,
            "Each person is a fold, which makes %s%s. The one with %s is held out whole (%s "
            "sample%s), and the other %s samples predict them.",
            text_count(group->folds).text, where, steps_example_name(steps),
            text_count(group->held).text, text_plural(group->held), rest.text);
    else
        g_string_append_printf(
            text,
            "Each sample is a fold of its own, so no seed matters. Here %s is held out, and the "
            "other %s%s predict it.",
            steps_example_name(steps), rest.text, where);
    g_string_append_printf(text, " Every fold has its turn, so no sample helps to predict itself.");
}

static void say_folds(GString *text, const Steps *steps)
{
    const Removal removal = analysis_removal(steps->analysis);
    if (removal == REMOVES_NOTHING)
        g_string_append_printf(
            text, "Nothing is adjusted for, so there are no folds: each feature is only centred. "
                  "Choose covariates with --adjust to see cross-fitting.");
    else if (removal == REMOVES_TRUE_MEAN)
        g_string_append_printf(
            text, "The true means come from the generator, so nothing is fitted and there are no "
                  "folds. Choose --mean fitted to see cross-fitting.");
    else if (steps->groups[0].folds == 0)
        g_string_append_printf(
            text, "With --folds none, nothing is held out. Every sample helps to fit its own mean, "
                  "which draws its residual toward 0. Choose --folds loo or 5 to cross-fit.");
    else
        say_held_out(text, steps);
}

static void say_fitted(GString *text, const Steps *steps)
{
    const Analysis *analysis = steps->analysis;
    const size_t terms = residuals_terms(&analysis->fit->groups[0]);
    g_autofree char *covariates = wording_covariates(analysis->cohort);
    const char *within = if_grouped(steps->analysis->cohort, " in each group");
    const char *how = steps->groups[0].folds ? "once without each fold" : "once, on all samples";
    if (terms > 1)
        g_string_append_printf(text, "Each feature’s mean is fitted on %s%s, with %zu terms, %s.",
                               covariates, within, terms, how);
    else
        g_string_append_printf(text, "Only a constant is fitted%s, %s, so the effect of %s stays.",
                               within, how, covariates);
    if (terms > 1 && cohort_covariates(analysis->cohort) > 1)
        g_string_append_printf(text, " The picture holds the other covariates at their average.");
}

static void say_curves(GString *text, const Steps *steps)
{
    const StepsGroup *group = &steps->groups[0];
    const Removal removal = analysis_removal(steps->analysis);
    const size_t i = steps->example;
    if (removal == REMOVES_NOTHING)
        g_string_append_printf(text,
                               "With no covariate, the fitted mean is the feature’s average%s.",
                               if_grouped(steps->analysis->cohort, " in each group"));
    else if (removal == REMOVES_TRUE_MEAN)
        g_string_append_printf(text,
                               "The means are the generator’s own, which real data never give.");
    else
        say_fitted(text, steps);
    g_string_append_printf(text,
                           group->folds ? " The bold fit never saw %s (ringed), and predicts"
                                        : " For %s (ringed), that gives",
                           steps_example_name(steps));
    for (size_t end = 0; end < 2; end++)
        g_string_append_printf(text, " %s for %s%s",
                               plain(group->raw[end][i] - group->residuals[end][i]).text,
                               feature_name(steps, end), end ? "." : " and");
}

static void say_residuals(GString *text, const Steps *steps)
{
    const StepsGroup *group = &steps->groups[0];
    const size_t i = steps->example;
    g_string_append_printf(text, "A residual is a value less its %s. For %s,",
                           group->folds ? "prediction from the other folds" : "mean",
                           steps_example_name(steps));
    for (size_t end = 0; end < 2; end++) {
        const double prediction = group->raw[end][i] - group->residuals[end][i];
        g_string_append_printf(text, " %s gives %s %s %s = %s%s", feature_name(steps, end),
                               plain(group->raw[end][i]).text, prediction < 0 ? "+" : "−",
                               plain(fabs(prediction)).text,
                               with_sign(group->residuals[end][i]).text, end ? "." : " and");
    }
    if (steps_covariate(steps, NULL) != NOT_FOUND)
        g_string_append_printf(text, " A pattern left in both goes into the edge.");
    if (steps->analysis->cohort->has_gaps)
        g_string_append_printf(text, " Only the samples that have both features count.");
}

static void say_scaling(GString *text, const Steps *steps)
{
    const bool correlation = steps->analysis->settings.measure->scale == SCALE_FISHER;
    const bool adjusted = analysis_removal(steps->analysis) != REMOVES_NOTHING;
    if (steps->analysis->fit->groups[0].balance.roots)
        g_string_append(text, "Each product is weighted to the pooled population. ");
    const char *weight = adjusted ? "rescaled to undo the fit’s effect on its variance"
                                  : "stretched a little, as dividing by n − 1 would";
    if (correlation && steps->groups[0].is_weighted && adjusted)
        g_string_append_printf(text, "Each residual is %s, and divided by its feature’s spread. ",
                               weight);
    else if (correlation)
        g_string_append_printf(text, "Each residual is divided by its feature’s spread. ");
    else if (steps->groups[0].is_weighted)
        g_string_append_printf(text, "Each residual is first %s. ", weight);
}

static void say_products(GString *text, const Steps *steps)
{
    const StepsGroup *group = &steps->groups[0];
    const double x = group->scaled[0][steps->example];
    const double y = group->scaled[1][steps->example];
    say_scaling(text, steps);
    g_string_append_printf(text, "A sample’s two residuals are multiplied: for %s, %s × %s = %s.",
                           steps_example_name(steps), with_sign(x).text, with_sign(y).text,
                           with_sign(x * y).text);
    g_string_append_printf(text, " The product is positive where both stray the same way.");
}

static void say_means(GString *text, const Steps *steps)
{
    const Analysis *analysis = steps->analysis;
    const bool people = analysis->cohort->people != NULL;
    if (people)
        g_string_append_printf(
            text, "Each person’s products are averaged first, so that people weigh alike. ");
    g_string_append_printf(text,
                           "The mean of the products is the %s:", analysis->settings.measure->noun);
    for (size_t g = 0; g < analysis->cohort->group_count; g++) {
        g_autofree char *where = in_group(steps, g);
        g_string_append_printf(text, "%s %s%s (%s %s)", g ? " and" : "",
                               report_number(&steps->report, steps->groups[g].mean, true).text,
                               where, text_count(steps->groups[g].products->len).text,
                               people ? "people" : "samples");
    }
    g_string_append_printf(text, ". They scatter with an SD of");
    for (size_t g = 0; g < analysis->cohort->group_count; g++) {
        const GArray *products = steps->groups[g].products;
        g_string_append_printf(
            text, "%s %s", g ? " and" : "",
            plain(gsl_stats_sd(&g_array_index(products, double, 0), 1, products->len)).text);
    }
    g_string_append_printf(text, ", but their mean settles as more are taken in.");
}

static void say_estimate(GString *text, const Steps *steps)
{
    const EdgeReport *report = &steps->report;
    const Numeral estimate = report_number(report, report->edge.estimate, true);
    if (!analysis_has_group_edges(steps->analysis)) {
        g_string_append_printf(text, "%s %s",
                               steps->groups[0].products ? "With one group, that mean is the edge:"
                                                         : "The edge is",
                               estimate.text);
        return;
    }
    const bool fisher = analysis_is_fisher_contrast(steps->analysis);
    g_autoptr(GPtrArray) edges = strings_new();
    for (size_t g = 0; g < design_of(steps->analysis->cohort).parts; g++)
        strings_add(edges, fisher ? "atanh(%s)" : "%s",
                    report_number(report, report->edge.part[g], false).text);
    g_autofree char *comparison = wording_comparison_of(steps->analysis->cohort, edges, "less");
    g_string_append_printf(
        text, fisher ? "On Fisher’s scale, the edge is %s: %s" : "The edge is %s, which is %s",
        comparison, estimate.text);
}

/* Where the standard error comes from, as a clause. */
static const char *source_of_se(const Steps *steps)
{
    const Analysis *analysis = steps->analysis;
    const AnalysisSettings *settings = &analysis->settings;
    const bool classical = settings_inference(settings) == INFERENCE_CLASSICAL;
    if (analysis->bootstrap)
        return "is the spread of the edge over bootstrap resamples";
    if (!settings->measure->by_moments)
        return NULL;
    if (analysis->cohort->people)
        return "comes from leaving out each person in turn";
    if (settings->measure->scale == SCALE_FISHER)
        return classical ? "assumes normal data, and takes no notice of the products’ spread"
                         : "is that of normal data, or more if the products have heavier tails";
    if (!classical)
        return "comes from the products’ variance and the effective sample size, with a floor";
    return has_groups(steps) ? "is the root of the products’ variance over n, summed for the groups"
                             : "is the products’ SD over the root of n";
}

static void say_rescaling(GString *text, const Steps *steps)
{
    const Analysis *analysis = steps->analysis;
    const size_t end = cohort_factor(analysis->cohort, steps->ends[0]) == 1;
    const double factor = cohort_factor(analysis->cohort, steps->ends[end]);
    const EdgeReport *report = &steps->report;
    if (factor == 1)
        return;
    g_string_append_printf(text, " %s is multiplied by %.10g", feature_name(steps, end), factor);
    if (analysis->settings.measure->in_units)
        g_string_append_printf(
            text, ": the edge has followed from %s and its SE from %s, so p is unchanged.",
            text_estimate(report->edge.estimate / factor, report->uncertainty.se / fabs(factor),
                          true)
                .text,
            plain(report->uncertainty.se / fabs(factor)).text);
    else if (!settings_direct_difference(&analysis->settings))
        g_string_append_printf(text, ", but this edge has no units, so its size and its SE stay.");
    else
        g_string_append_printf(text, ".");
}

static void say_difference(GString *text, const Steps *steps)
{
    const EdgeReport *report = &steps->report;
    const char *source = source_of_se(steps);
    say_estimate(text, steps);
    if (isnan(report->uncertainty.se))
        g_string_append_printf(text, ". It has no standard error under these settings.");
    else
        g_string_append_printf(text, ", with SE %s and a %.10g%% interval from %s to %s.",
                               report_number(report, report->uncertainty.se, false).text,
                               100 * steps->analysis->settings.level,
                               report_number(report, report->uncertainty.lower, false).text,
                               report_number(report, report->uncertainty.upper, false).text);
    if (source && !isnan(report->uncertainty.se))
        g_string_append_printf(text, " The SE %s.", source);
    say_rescaling(text, steps);
}

static void say_no_products(GString *text, const Steps *steps)
{
    const Measure *measure = steps->analysis->settings.measure;
    g_string_append_printf(
        text,
        "This edge (%s) is %s, and is no mean of their products. Choose --edge covariance or "
        "pearson to follow this step.",
        measure->noun,
        measure->is_graphical ? "found from the residuals of all the features together"
                              : "found from these residuals in another way");
}

char *steps_describe(const Steps *steps, Step step)
{
    static void (*const sayings[STEP_COUNT])(GString *, const Steps *) = {
        [STEP_FOLDS] = say_folds,         [STEP_CURVES] = say_curves,
        [STEP_RESIDUALS] = say_residuals, [STEP_PRODUCTS] = say_products,
        [STEP_MEANS] = say_means,         [STEP_DIFFERENCE] = say_difference,
    };
    const bool needs_products = step == STEP_PRODUCTS || step == STEP_MEANS;
    GString *text = g_string_new(NULL);
    (needs_products && !steps->groups[0].products ? say_no_products : sayings[step])(text, steps);
    return g_string_free(text, FALSE);
}

char *steps_describe_contribution(const Steps *steps, size_t group, size_t sample)
{
    const double contribution = steps_contribution(steps, group, sample);
    if (isnan(contribution))
        return NULL;
    const Design design = design_of(steps->analysis->cohort);
    const StepsGroup *own = &steps->groups[group];
    const bool is_covariance = steps->analysis->settings.measure->scale == SCALE_LINEAR;
    g_autofree char *centred =
        g_strdup_printf("%s %s %s", plain(g_array_index(own->products, double, sample)).text,
                        own->mean < 0 ? "+" : "−", plain(fabs(own->mean)).text);
    GString *text = g_string_new(NULL);
    text_append_formula(text, "D = ");
    if (is_covariance && design.kind == &two_groups_design)
        text_append_formula(text, group ? "(R − ψ₁)/π₁ = (%s)/%s = " : "−(R − ψ₀)/π₀ = −(%s)/%s = ",
                            centred, plain(steps_share(steps, group)).text);
    else if (is_covariance && !design_compares(design))
        text_append_formula(text, "R − ψ = %s = ", centred);
    else if (!design_compares(design))
        text_append_formula(text, "xy − r (x² + y²)/2 = ");
    g_string_append(text, with_sign(contribution).text);
    return g_string_free(text, FALSE);
}
