#include "prepare/checks.h"

#include "prepare/checker.h"

enum { MOST_SAMPLED = 1000, FEWEST_SAMPLED = 20, CELLS_SAMPLED = 1000000 };

static void finding_free(gpointer item)
{
    Finding *finding = item;
    g_free(finding->sentence);
    g_ptr_array_unref(finding->details);
    g_free(finding->mend);
    g_free(finding);
}

static ValueSummary *summaries_new(const Checker *checker)
{
    ValueSummary *summaries = NEW(ValueSummary, checker->p);
#pragma omp parallel
    {
        g_autofree double *values = NEW(double, checker->n);
#pragma omp for
        for (size_t f = 0; f < checker->p; f++) {
            checker_values(checker, f, values);
            summaries[f] = value_summary(values, checker->n);
        }
    }
    return summaries;
}

static void (*const checks[])(Checker *checker) = {
    check_ids,       check_missing_codes, check_scale,       check_floors,
    check_redundant, check_outliers,      check_confounding, check_components,
};

GPtrArray *checks_run(const CheckSubject *subject, Progress *progress, Error *err)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(finding_free);
    const Scope *scope = subject->cohort ? subject->cohort->scope : subject->scope;
    Checker checker = { .subject = subject,
                        .dataset = subject->dataset,
                        .scope = scope,
                        .n = scope->samples->len,
                        .p = scope->features->len,
                        .transformed = subject->cohort && subject->transformed,
                        .findings = findings };
    if (checker.n == 0 || checker.p == 0)
        return g_steal_pointer(&findings);
    const size_t affordable = CLAMP(CELLS_SAMPLED / checker.n, FEWEST_SAMPLED, MOST_SAMPLED);
    checker.sampled = MIN(checker.p, affordable);
    g_autoptr(gsl_matrix) scores = matrix_new(checker.sampled, checker.n, err);
    if (!scores)
        return NULL;
    g_autofree ValueSummary *summaries = summaries_new(&checker);
    checker.summaries = summaries;
    checker.scores = scores;
#pragma omp parallel for
    for (size_t k = 0; k < checker.sampled; k++) {
        checker_values(&checker, checker_sampled_feature(&checker, k), matrix_row(scores, k));
        checker_standardise(matrix_row(scores, k), checker.n);
    }
    progress_begin(progress, "checking the data", G_N_ELEMENTS(checks));
    for (size_t i = 0; i < G_N_ELEMENTS(checks); i++) {
        if (!progress_check(progress, err))
            return NULL;
        checks[i](&checker);
        progress_advance(progress, 1);
    }
    return g_steal_pointer(&findings);
}
