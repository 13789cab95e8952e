#include "prepare/checks.h"

#include "base/numeric.h"
#include "prepare/checker.h"

#include <math.h>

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
#pragma omp parallel if (threads_are_worthwhile(checker->p * checker->n))
    {
        g_autofree double *room = NEW(double, checker->n);
#pragma omp for
        for (size_t f = 0; f < checker->p; f++)
            summaries[f] = value_summary(checker_values(checker, f, room), checker->n);
    }
    return summaries;
}

static const double *copy_residuals(const Checker *checker, size_t feature, double *out)
{
    const CheckSubject *subject = checker->subject;
    vector_fill(out, checker->n, NAN);
    for (size_t g = 0; g < MOST_GROUPS && subject->residuals[g].values; g++) {
        const GArray *members = subject->residuals[g].members;
        for (size_t i = 0; i < members->len; i++)
            out[indices_at(members, i)] = matrix_row(subject->residuals[g].values, feature)[i];
    }
    return out;
}

static gsl_matrix *scores_new(const Checker *checker, bool of_residuals, Error *err)
{
    gsl_matrix *scores = matrix_new(checker->sampled, checker->n, err);
    if (!scores)
        return NULL;
#pragma omp parallel for if (threads_are_worthwhile(checker->sampled * checker->n))
    for (size_t k = 0; k < checker->sampled; k++) {
        double *row = matrix_row(scores, k);
        const double *values = (of_residuals ? copy_residuals : checker_values)(
            checker, checker_sampled_feature(checker, k), row);
        checker_standardise(values, checker->n, row);
    }
    return scores;
}

static void (*const checks[])(Checker *checker) = {
    check_people,      check_missing_codes, check_blanks,   check_scale,       check_closure,
    check_floors,      check_redundant,     check_outliers, check_wild_values, check_noise,
    check_confounding, check_components,    check_factors,  check_reversal,    check_losses,
};

/* With no cohort, counts and shares are as they were read. Their scale, floors and outliers will
 * change once they are normalised, so only the first three checks apply. */
static size_t count_applicable(const Checker *checker)
{
    g_autoptr(Assay) assay =
        checker->subject->cohort ? NULL : assay_new(checker->dataset, checker->scope);
    return assay && assay->kind != ASSAY_OTHER ? 3 : G_N_ELEMENTS(checks);
}

GPtrArray *checks_run(const CheckSubject *subject, Progress *progress, Error *err)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new_with_free_func(finding_free);
    const Scope *scope = subject->cohort ? subject->cohort->scope : subject->scope;
    Checker checker = { .subject = subject,
                        .dataset = subject->dataset,
                        .scope = scope,
                        .n = scope->samples->len,
                        .p = scope->features->len,
                        .transformed = subject->cohort && subject->cohort->transform->apply,
                        .findings = findings };
    if (checker.n == 0 || checker.p == 0)
        return g_steal_pointer(&findings);
    const size_t affordable = CLAMP(CELLS_SAMPLED / checker.n, FEWEST_SAMPLED, MOST_SAMPLED);
    checker.sampled = MIN(checker.p, affordable);
    g_autoptr(gsl_matrix) scores = checker.scores = scores_new(&checker, false, err);
    g_autoptr(gsl_matrix) residuals = checker.residuals =
        scores_new(&checker, subject->residuals[0].values != NULL, err);
    if (!scores || !residuals)
        return NULL;
    g_autofree ValueSummary *summaries = summaries_new(&checker);
    checker.summaries = summaries;
    const size_t count = count_applicable(&checker);
    progress_begin(progress, "checking the data", count);
    for (size_t i = 0; i < count; i++) {
        if (!progress_check(progress, err))
            return NULL;
        checks[i](&checker);
        progress_advance(progress, 1);
    }
    return g_steal_pointer(&findings);
}
