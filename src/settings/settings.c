#include "settings/settings.h"

#include "module/collapse.h"

#include <math.h>
#include <string.h>

/* With gaps, a pair of ranks costs about 10 µs, so this many features take under a minute. */
enum { MOST_SLOW_WITH_GAPS = 3000 };

void settings_choose_measure(AnalysisSettings *settings, const Measure *measure)
{
    settings->measure = measure;
    if (!measure->is_graphical)
        settings_choose_penalty(settings, NULL);
}

void settings_choose_penalty(AnalysisSettings *settings, const Penalty *penalty)
{
    if (!penalty || penalty != settings->penalty)
        settings->tuning = (Tuning){ .rule = LAMBDA_AUTO, .and_rule = settings->tuning.and_rule };
    settings->penalty = penalty;
    if (penalty && !settings->measure->is_graphical) {
        const Measure *own = measure_graphical(settings->measure);
        settings->measure = own ? own : &partial_measure;
    }
}

void settings_reset_threshold(AnalysisSettings *settings)
{
    settings->threshold.rule = &rules[0];
    settings->threshold.value = rules[0].usual;
}

void settings_take_data_as_given(AnalysisSettings *settings)
{
    if (settings->transform == &transforms[TRANSFORM_AUTO])
        settings->transform = &transforms[TRANSFORM_NONE];
    if (settings->missing == MISSING_AUTO)
        settings->missing = MISSING_COMMON;
    if (settings->basis->is_auto)
        settings->basis = linear_basis;
}

bool settings_have_source(const AnalysisSettings *settings)
{
    return settings->read.path || settings->example || settings->demo;
}

bool settings_same_source(const AnalysisSettings *a, const AnalysisSettings *b)
{
    return a->read.path == b->read.path && a->example == b->example && a->demo == b->demo &&
           a->saved == b->saved;
}

bool adjust_names_components(const char *item)
{
    return g_ascii_strncasecmp(item, "pc:", strlen("pc:")) == 0;
}

double adjust_components(const char *adjust)
{
    g_auto(GStrv) items = g_strsplit(adjust ? adjust : "", ",", -1);
    double count = 0;
    for (char **item = items; *item; item++)
        if (adjust_names_components(*item) &&
            (!text_to_number(*item + strlen("pc:"), &count) || count == 0))
            return NAN;
    return count;
}

/* What --adjust names, less any pc:K; NULL if that leaves nothing. */
static const char *adjust_columns(const char *adjust)
{
    g_auto(GStrv) items = g_strsplit(adjust ? adjust : "", ",", -1);
    g_autoptr(GString) columns = g_string_new(NULL);
    for (char **item = items; *item; item++)
        if (!adjust_names_components(*item))
            g_string_append_printf(columns, "%s%s", columns->len ? "," : "", *item);
    return columns->len ? g_intern_string(columns->str) : NULL;
}

ReadOptions settings_read_options(const AnalysisSettings *settings)
{
    ReadOptions options = settings->read;
    if (settings->example)
        options.path = example_path(settings->example->file);
    if (settings->example && !options.sheet_path)
        options.sheet_path = example_path(settings->example->sheet);
    return options;
}

/* Under --collapse, --features has chosen what the modules are made of, and --subsample their
 * samples. */
ScopeOptions settings_scope_options(const AnalysisSettings *settings)
{
    return (ScopeOptions){ .subsample = settings->collapses ? 0 : settings->subsample,
                           .seed = settings->seed,
                           .where = settings->where,
                           .exclude = settings->exclude,
                           .features = settings->collapses ? NULL : settings->features,
                           .adjust = adjust_columns(settings->adjust),
                           .group = settings->group,
                           .along = settings->along,
                           .is_pooled = settings->population_is_pooled,
                           .cluster = settings->cluster };
}

/* How many features the edges can take with gaps, and why no more. */
static size_t most_with_gaps(const AnalysisSettings *settings, const char **why)
{
    if (settings->measure->is_graphical) {
        *why = "partial correlations need complete cases";
        return 0;
    }
    if (settings_are_clustered(settings)) {
        *why = "--cluster needs complete cases";
        return 0;
    }
    if (settings->population_is_pooled) {
        *why = "--population pooled needs complete cases";
        return 0;
    }
    *why = "pairwise deletion is slow for this measure and so many features";
    return settings->measure->by_moments ? SIZE_MAX : MOST_SLOW_WITH_GAPS;
}

CohortOptions settings_cohort_options(const AnalysisSettings *settings)
{
    CohortOptions options = { .scope = settings_scope_options(settings),
                              .ends = settings->ends,
                              .missing = settings->missing,
                              .min_present = settings->min_present,
                              .min_count = settings->min_count,
                              .transform = settings->transform,
                              .rescale = settings->rescale,
                              .top_variance = settings->top_variance,
                              .components = settings_components(settings),
                              .is_classical = settings->method == METHOD_CLASSICAL };
    options.most_with_gaps = most_with_gaps(settings, &options.why_no_gaps);
    return settings->collapses ? collapse_options(options) : options;
}

FitOptions settings_fit_options(const AnalysisSettings *settings)
{
    const bool stays_linear = settings->basis->is_auto && settings->method == METHOD_CLASSICAL;
    return (FitOptions){ .basis = stays_linear ? linear_basis : settings->basis,
                         .terms = settings->basis_terms,
                         .folds = settings->folds,
                         .seed = settings->seed };
}

Tuning settings_tuning(const AnalysisSettings *settings)
{
    Tuning tuning = settings->tuning;
    tuning.seed = settings->seed;
    tuning.has_gamma = true;
    tuning.gamma = settings->gamma;
    return tuning;
}

EstimatorOptions settings_recipe(const AnalysisSettings *settings)
{
    return (EstimatorOptions){ .inference = settings_inference(settings),
                               .for_contrast = settings_compare_groups(settings),
                               .bins = settings->bins };
}
