#include "words/balance.h"

#include "words/design_wording.h"

#include <gsl/gsl_statistics_double.h>

enum { COVARIATES_NAMED = 4 };
static const double notable_shift = 0.25; /* in pooled SDs */
static const double notable_ratio = 1.5;  /* of SDs */

typedef struct {
    double mean[2], sd[2]; /* in the baseline, and in the group that is compared with it */
    double shift; /* the standardised difference, |m₁ − m₀| / √((s₀² + s₁²)/2) (Austin 2009) */
} Imbalance;

/* Of the covariate's values; or, unless `level` is NaN, of whether they are that level. */
static Imbalance compare(const Fit *fit, size_t group, const Covariate *covariate, double level)
{
    Imbalance result = { 0 };
    for (size_t g = 0; g < 2; g++) {
        const GArray *members = fit->groups[g ? group : 0].members;
        g_autofree double *values = NEW(double, members->len);
        for (size_t i = 0; i < members->len; i++) {
            const double value = covariate_value(covariate, fit->cohort, indices_at(members, i));
            values[i] = isnan(level) ? value : (double)(value == level);
        }
        result.mean[g] = gsl_stats_mean(values, 1, members->len);
        result.sd[g] = gsl_stats_sd_m(values, 1, members->len, result.mean[g]);
    }
    result.shift =
        fabs(result.mean[1] - result.mean[0]) * G_SQRT2 / hypot(result.sd[0], result.sd[1]);
    return result;
}

static void check_number(GPtrArray *found, const Fit *fit, size_t group, const Covariate *covariate)
{
    const Imbalance both = compare(fit, group, covariate, NAN);
    /* Enough digits to tell the means apart, as of two years. */
    const double size = fmax(fabs(both.mean[0]), fabs(both.mean[1]));
    const int digits = (int)fmin(fmax(log10(size / fabs(both.mean[1] - both.mean[0])) + 2, 3), 10);
    if (both.shift >= notable_shift)
        strings_add(found, "%s (mean %s against %s)", covariate->name,
                    text_rounded(both.mean[1], digits).text,
                    text_rounded(both.mean[0], digits).text);
    else if (fmax(both.sd[0], both.sd[1]) > notable_ratio * fmin(both.sd[0], both.sd[1]))
        strings_add(found, "%s (SD %s against %s)", covariate->name,
                    text_rounded(both.sd[1], 3).text, text_rounded(both.sd[0], 3).text);
}

static void check_factor(GPtrArray *found, const Fit *fit, size_t group, const Covariate *covariate)
{
    const Cohort *cohort = fit->cohort;
    g_autoptr(Levels) levels =
        levels_new(cohort->dataset, covariate->variable, cohort->scope->samples);
    Imbalance widest = { 0 };
    size_t which = 0;
    /* Of two levels, either says it all. */
    for (size_t l = levels->count == 2; l < levels->count; l++) {
        const Imbalance both = compare(fit, group, covariate, levels->values[l]);
        if (both.shift > widest.shift) {
            widest = both;
            which = l;
        }
    }
    if (widest.shift >= notable_shift)
        strings_add(found, "%s=%s (%.0f%% against %.0f%%)", covariate->name,
                    names_at(levels->labels, which), 100 * widest.mean[1], 100 * widest.mean[0]);
}

static void check_group(GPtrArray *notes, const Fit *fit, size_t group)
{
    g_autoptr(GPtrArray) found = strings_new();
    for (size_t c = 0; c < fit->covariates->len; c++) {
        const Covariate *covariate = &g_array_index(fit->covariates, Covariate, c);
        (covariate->is_factor ? check_factor : check_number)(found, fit, group, covariate);
    }
    if (found->len == 0)
        return;
    g_autofree char *reference = wording_group(fit->cohort, 0);
    g_autofree char *other = wording_group(fit->cohort, group);
    g_autofree char *list = text_list(found, COVARIATES_NAMED);
    strings_add(notes,
                "%s differs from %s in %s. Each edge averages over its own group, so an edge that "
                "changes with %s can differ for that reason alone.",
                other, reference, list, found->len > 1 ? "these covariates" : "this covariate");
}

void balance_add_note(GPtrArray *notes, const Fit *fit)
{
    /* Bands differ by design, and weights have evened the groups out. */
    if (fit->cohort->scope->is_along || fit->groups[0].balance.roots)
        return;
    for (size_t g = 1; g < design_of(fit->cohort).parts; g++)
        check_group(notes, fit, g);
}
