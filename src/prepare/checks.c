#include "prepare/check.h"

#include "base/numeric.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MOST_SAMPLED = 1000, FEWEST_SAMPLED = 20, CELLS_SAMPLED = 1000000, MOST_IN_A_MEND = 20 };

void checker_values(const Checker *checker, size_t feature, double *values)
{
    if (checker->subject->cohort) {
        memcpy(values, matrix_row(checker->subject->cohort->values, feature),
               checker->n * sizeof *values);
        return;
    }
    const double *row =
        matrix_row(checker->dataset->values, indices_at(checker->scope->features, feature));
    for (size_t i = 0; i < checker->n; i++)
        values[i] = row[indices_at(checker->scope->samples, i)];
}

const char *checker_feature_name(const Checker *checker, size_t feature)
{
    return names_at(checker->dataset->names, indices_at(checker->scope->features, feature));
}

VECTORISED static bool standardise(double *values, size_t n)
{
    /* Measuring from one of the values makes those of a constant feature exactly 0. */
    double origin = NAN;
    for (size_t i = 0; i < n && isnan(origin); i++)
        origin = values[i];
    double sum = 0;
    double present = 0;
#pragma omp simd reduction(+ : sum, present)
    for (size_t i = 0; i < n; i++) {
        sum += isnan(values[i]) ? 0 : values[i] - origin;
        present += isnan(values[i]) ? 0 : 1;
    }
    const double mean = sum / fmax(present, 1);
    double squares = 0;
#pragma omp simd reduction(+ : squares)
    for (size_t i = 0; i < n; i++) {
        values[i] = isnan(values[i]) ? 0 : values[i] - origin - mean;
        squares += values[i] * values[i];
    }
    const bool varies = squares > 0;
    const double scale = varies && isfinite(squares) ? sqrt(present / squares) : 0;
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        values[i] = scale > 0 ? values[i] * scale : 0;
    return varies;
}

bool checker_standardise(double *values, size_t n)
{
    return standardise(values, n);
}

static void finding_free(gpointer item)
{
    Finding *finding = item;
    g_free(finding->sentence);
    g_ptr_array_unref(finding->details);
    g_free(finding->mend);
    g_free(finding);
}

Finding *checker_add(Checker *checker, FindingKind kind, const char *format, ...)
{
    Finding *finding = NEW(Finding, 1);
    finding->kind = kind;
    finding->details = strings_new();
    va_list args;
    va_start(args, format);
    finding->sentence = g_strdup_vprintf(format, args);
    va_end(args);
    g_ptr_array_add(checker->findings, finding);
    return finding;
}

bool checker_has(const Checker *checker, FindingKind kind)
{
    for (size_t i = 0; i < checker->findings->len; i++)
        if (((const Finding *)checker->findings->pdata[i])->kind == kind)
            return true;
    return false;
}

char *checker_extend(const char *setting, const char *present, const GPtrArray *names)
{
    if (names->len > MOST_IN_A_MEND || (present && *present == '@'))
        return NULL;
    GString *line = g_string_new(setting);
    if (present)
        g_string_append_printf(line, " %s", present);
    for (size_t i = 0; i < names->len; i++)
        g_string_append_printf(line, "%c%s", present || i ? ',' : ' ',
                               (const char *)names->pdata[i]);
    return g_string_free(line, FALSE);
}

static ValueSummary *ranges_new(const Checker *checker)
{
    ValueSummary *ranges = NEW(ValueSummary, checker->p);
#pragma omp parallel
    {
        g_autofree double *values = NEW(double, checker->n);
#pragma omp for
        for (size_t f = 0; f < checker->p; f++) {
            checker_values(checker, f, values);
            ranges[f] = value_summary(values, checker->n);
        }
    }
    return ranges;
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
    g_autofree ValueSummary *ranges = ranges_new(&checker);
    checker.ranges = ranges;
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
