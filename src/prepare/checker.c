#include "prepare/checker.h"

#include "base/numeric.h"

#include <math.h>
#include <stdarg.h>

enum { MOST_IN_A_MEND = 20 };

const double *checker_values(const Checker *checker, size_t feature, double *room)
{
    const Cohort *cohort = checker->subject->cohort;
    return cohort ? matrix_row(cohort->values, feature)
                  : dataset_values(checker->dataset, indices_at(checker->scope->features, feature),
                                   checker->scope->samples, room);
}

const double *checker_as_read(const Checker *checker, size_t feature)
{
    return matrix_row(checker->dataset->values, indices_at(checker->scope->features, feature));
}

const char *checker_feature_name(const Checker *checker, size_t feature)
{
    return names_at(checker->dataset->names, indices_at(checker->scope->features, feature));
}

VECTORISED static bool standardise(const double *values, size_t n, double *out)
{
    const double present = (double)centre_present(values, n, out);
    const double squares = vector_dot(out, out, n);
    const bool varies = squares > 0;
    const double scale = varies && isfinite(squares) ? sqrt(present / squares) : 0;
#pragma omp simd
    for (size_t i = 0; i < n; i++)
        out[i] = scale > 0 ? out[i] * scale : 0;
    return varies;
}

bool checker_standardise(const double *values, size_t n, double *out)
{
    return standardise(values, n, out);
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

static bool has_finding(const Checker *checker, FindingKind kind, bool only_grave)
{
    for (size_t i = 0; i < checker->findings->len; i++) {
        const Finding *finding = checker->findings->pdata[i];
        if (finding->kind == kind && (finding->is_grave || !only_grave))
            return true;
    }
    return false;
}

bool checker_has(const Checker *checker, FindingKind kind)
{
    return has_finding(checker, kind, false);
}

bool checker_has_grave(const Checker *checker, FindingKind kind)
{
    return has_finding(checker, kind, true);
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
