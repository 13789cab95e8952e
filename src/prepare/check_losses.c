/* The check for a large loss of samples or features to missing values. */
#include "prepare/checker.h"
#include "prepare/groups.h"

#include <math.h>

static const double large_loss = 0.2;

static double value_at(const Checker *checker, size_t variable, size_t sample)
{
    return matrix_row(checker->dataset->values, variable)[sample];
}

static GArray *list_lost_samples(const Checker *checker)
{
    const GArray *asked = checker->subject->scope->samples;
    const GArray *left = checker->scope->samples;
    GArray *lost = indices_new();
    for (size_t i = 0, next = 0; i < asked->len; i++) {
        const size_t sample = indices_at(asked, i);
        if (next < left->len && indices_at(left, next) == sample)
            next++;
        else if (!groups_leave_out(checker->subject->cohort, sample))
            g_array_append_val(lost, sample);
    }
    return lost;
}

static size_t count_lacking(const Checker *checker, size_t variable, const GArray *samples)
{
    size_t count = 0;
    for (size_t i = 0; variable != NOT_FOUND && i < samples->len; i++)
        count += isnan(value_at(checker, variable, indices_at(samples, i))) &&
                 !dataset_is_below_limit(checker->dataset, variable, indices_at(samples, i));
    return count;
}

/* The group, covariate or feature that most of the samples lack, or NOT_FOUND. */
static size_t main_cause(const Checker *checker, const GArray *lost)
{
    const Scope *scope = checker->scope;
    for (size_t c = 0; c <= scope->covariates->len; c++) {
        const size_t v =
            c < scope->covariates->len ? indices_at(scope->covariates, c) : scope->group;
        if (2 * count_lacking(checker, v, lost) > lost->len)
            return v;
    }
    for (size_t f = 0; f < scope->features->len; f++)
        if (2 * count_lacking(checker, indices_at(scope->features, f), lost) > lost->len)
            return indices_at(scope->features, f);
    return NOT_FOUND;
}

/* None if "auto" has found that these edges cannot take gaps. */
static char *mend_by_keeping_gaps(const Cohort *cohort)
{
    return cohort->choices.missing == MISSING_PAIRWISE || cohort->choices.missing_reason
               ? NULL
               : g_strdup("missing pairwise");
}

static char *mend_lost_samples(const Checker *checker, size_t cause)
{
    if (cause != NOT_FOUND && !checker->scope->is_feature[cause])
        return NULL;
    char *mend = mend_by_keeping_gaps(checker->subject->cohort);
    if (mend || cause == NOT_FOUND || checker->p < 3)
        return mend;
    g_autoptr(GPtrArray) names = strings_new();
    strings_add(names, "%s", names_at(checker->dataset->names, cause));
    return checker_extend("ignore", checker->subject->ignore, names);
}

static void check_lost_samples(Checker *checker)
{
    g_autoptr(GArray) lost = list_lost_samples(checker);
    const size_t asked = checker->n + lost->len;
    if (lost->len < large_loss * (double)asked)
        return;
    const size_t variable = main_cause(checker, lost);
    const char *cause = variable == NOT_FOUND ? NULL : names_at(checker->dataset->names, variable);
    finding_grave(checker_add(checker, FINDING_LOSS,
                              "%s of %s samples were dropped for %s%s, and the rest may not be "
                              "like them.",
                              text_count(lost->len).text, text_count(asked).text,
                              cause ? "lacking " : "missing values", cause ? cause : ""),
                  mend_lost_samples(checker, variable));
}

static void check_lost_features(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    const Scope *asked = checker->subject->scope;
    const size_t lost = cohort->features_lost;
    if (lost > 1 && (double)lost >= large_loss * asked->features->len)
        finding_grave(
            checker_add(
                checker, FINDING_LOSS, "%s of %s features were dropped for missing values%s.",
                text_count(lost).text, text_count(asked->features->len).text,
                cohort->choices.min_present_reason ? "; a lower --min-present keeps more" : ""),
            mend_by_keeping_gaps(cohort));
}

void check_losses(Checker *checker)
{
    if (!checker->subject->cohort)
        return;
    check_lost_samples(checker);
    check_lost_features(checker);
}
