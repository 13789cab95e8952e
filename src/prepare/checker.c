#include "prepare/checker.h"

#include "base/numeric.h"

#include <math.h>
#include <stdarg.h>
#include <string.h>

enum { MOST_IN_A_MEND = 20 };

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

void finding_grave(Finding *finding, char *mend)
{
    finding->is_grave = true;
    finding->mend = mend;
}

bool checker_has(const Checker *checker, FindingKind kind)
{
    for (size_t i = 0; i < checker->findings->len; i++)
        if (((const Finding *)checker->findings->pdata[i])->kind == kind)
            return true;
    return false;
}

bool checker_has_grave(const Checker *checker, FindingKind kind)
{
    for (size_t i = 0; i < checker->findings->len; i++) {
        const Finding *finding = checker->findings->pdata[i];
        if (finding->kind == kind && finding->is_grave)
            return true;
    }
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
