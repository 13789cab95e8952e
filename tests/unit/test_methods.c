/* The methods paragraph says what was done, and nothing else. Counts of samples are those of the
 * bundled sheets. */
#include "analysis/stages.h"
#include "report/methods.h"
#include "support.h"

#include <string.h>

#define CRABS "--example crabs "
#define LEUKAEMIA "--example leukaemia --top-variance 12 "

/* Phrases are separated by bars. */
static const struct {
    const char *line, *says, *never;
} cases[] = {
    { CRABS "--adjust none",
      "200 samples from the crabs example|No covariate|Pearson correlation of two features.|"
      "calibrated test|Benjamini–Yekutieli|10 tests|false discovery rate of 0.05|10 were kept",
      "residual|cross-fitted|dropped|left out|Fisher|λ" },
    { CRABS "--basis spline:3 --folds 5 --seed 9 --edge kendall --level 0.9",
      "length (natural spline, 3 df)|5 random folds (seed 9)|Kendall|90% confidence",
      "leaving out" },
    { CRABS "--basis quadratic --folds none --inference classical --threshold bh:0.1",
      "length (quadratic)|in-sample|classical test|Hochberg|rate of 0.1|positively dependent",
      "cross-fitted|calibrated|Yekutieli" },
    { CRABS "--basis intercept", "No covariate", "regressed|’ residuals" },
    { CRABS "--threshold holm:0.01 --margin 0.2", "Holm|family-wise error rate of 0.01|±0.2",
      "false discovery" },
    { CRABS "--threshold abs:0.3", "at least 0.3|controls no error rate", "discovery|family-wise" },
    { CRABS "--threshold top:2", "rank 2|2 were kept|controls no error rate", "discovery" },
    { CRABS "--threshold soft:6 --signed", "(1 + w)/2 to the power 6", "kept" },
    { CRABS "--threshold none", "No threshold", "kept" },
    { CRABS "--adjust none --edge mi --bins 3", "mutual information|3 equally full bins",
      "interval" },
    { CRABS "--edge partial", "partial correlation|all the other features|no penalty|P-values came",
      "λ" },
    { CRABS "--penalty glasso --lambda 0.1",
      "graphical lasso|λ was 0.1, set by the analyst|No p-values|controls no error rate",
      "EBIC|interval|discovery|tests assume" },
    { CRABS "--penalty nodewise --rule and", "EBIC|both features’ regressions", "either" },
    { CRABS "--penalty glasso --lambda 0.1 --inference bootstrap --resamples 40",
      "40 bootstrap resamples|need not cover the truth", "confidence" },
    { CRABS "--threshold max --resamples 99", "99 permutations|max-statistic|family-wise",
      "calibrated test" },
    { CRABS "--adjust pc:1", "No p-values were computed, because removing principal", "discovery" },
    { CRABS "--where sex=female --where species=blue",
      "Only the 50 with sex=female and species=blue", "dropped" },
    { "--example leukaemia --group none --edge partial",
      "shrunk toward the identity|from a formula", "P-values came" },
    { LEUKAEMIA,
      "79 samples|dropped 3 samples with missing values|12 most variable|40 in NEG, 36 in BCR/ABL|"
      "within each group|BCR/ABL minus that in NEG, after Fisher|the same in both groups",
      "left out" },
    { LEUKAEMIA "--edge covariance --exclude 01005,25006",
      "left out 2 samples (01005, 25006)|dropped 2 samples|75 samples|error rates do not hold",
      "Fisher" },
    { LEUKAEMIA "--penalty debiased", "debiased|P-values came", "No p-values" },
    { LEUKAEMIA "--penalty difference", "precision entry|D-trace|No p-values", "Fisher" },
    { LEUKAEMIA "--edge dcor", "No p-values|No threshold", "interval" },
    { "--example bladder --top-variance 5 --adjust none --group diagnosis=normal,cancer",
      "dropped 9 samples in neither group|48 samples", "missing" },
    { "--example pbcseq",
      "312 people|transformed by log2|one person at a time|same weight|independent people",
      "independent samples" },
    { "--example pbcseq --cluster none --adjust none --missing pairwise",
      "samples that had both|independent samples", "people" },
    { "--demo case-study --mean true", "simulated|n = 600|true mean given z",
      "regressed|cross-fitted" },
};

static void check_phrases(const char *text, const char *phrases, bool present)
{
    g_auto(GStrv) each = g_strsplit(phrases, "|", -1);
    for (char **phrase = each; *phrase; phrase++)
        if ((strstr(text, *phrase) != NULL) != present)
            fail_msg("%s '%s': %s", present ? "no" : "a false", *phrase, text);
}

TEST(it_follows_the_settings)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const Settings settings = settings_from(cases[i].line);
        g_autoptr(Analysis) analysis = test_analysis_new(&settings);
        Error err;
        if (!analysis_run(analysis, STAGES_OF_EDGES, NULL, &err))
            fail_msg("%s: %s", cases[i].line, err.message);
        g_autofree char *methods = methods_paragraph(analysis);
        g_autofree char *limits = methods_limits(analysis);
        g_autofree char *text = g_strconcat(methods, " ", limits, NULL);
        check_phrases(text, cases[i].says, true);
        check_phrases(text, cases[i].never, false);
        check_phrases(text, "(null)|nan|significant", false);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = { cmocka_unit_test(it_follows_the_settings) };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
