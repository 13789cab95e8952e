/* The check for numbers such as -999 that stand for a missing value. */
#include "prepare/checker.h"

#include "base/numeric.h"

#include <math.h>

enum { FEWEST_OTHERS = 5, MANY_FEATURES = 100, RANGES_AWAY = 2 };

static const double codes[] = { -9, -99, -999, -9999, -99999, 99, 999, 9999, 99999 };

/* Whether the feature has `code`, far outside the range of its other values. It looks at
 * the values as read, which a transform would disguise. */
static bool has_code(const Checker *checker, size_t feature, double code)
{
    const double *row = checker_as_read(checker, feature);
    double least = INFINITY;
    double most = -INFINITY;
    size_t others = 0;
    bool found = false;
    for (size_t i = 0; i < checker->n; i++) {
        const double value = row[indices_at(checker->scope->samples, i)];
        found |= value == code;
        if (value != code && !isnan(value)) {
            others++;
            least = MIN(least, value);
            most = MAX(most, value);
        }
    }
    return found && others >= FEWEST_OTHERS && least < most &&
           fmax(least - code, code - most) > RANGES_AWAY * (most - least);
}

/* A bit for each of the codes that are among the values, which is seldom any. */
VECTORISED static unsigned find_codes(const double *values, size_t n)
{
    size_t candidates = 0;
#pragma omp simd reduction(+ : candidates)
    for (size_t i = 0; i < n; i++)
        candidates += (values[i] <= -9) | (values[i] >= 99);
    unsigned present = 0;
    for (size_t k = 0; candidates > 0 && k < G_N_ELEMENTS(codes); k++) {
        size_t count = 0;
#pragma omp simd reduction(+ : count)
        for (size_t i = 0; i < n; i++)
            count += values[i] == codes[k];
        present |= (unsigned)(count > 0) << k;
    }
    return present;
}

void check_missing_codes(Checker *checker)
{
    g_autoptr(GPtrArray) names = strings_new();
    g_autoptr(GPtrArray) found = strings_new();
    bool is_listed[G_N_ELEMENTS(codes)] = { false };
    for (size_t f = 0; f < checker->p; f++) {
        const unsigned present =
            find_codes(checker_as_read(checker, f), dataset_samples(checker->dataset));
        for (size_t k = 0; k < G_N_ELEMENTS(codes); k++) {
            /* Among many features, some count is 999 by chance. */
            if (!(present >> k & 1) || (codes[k] > 0 && checker->p >= MANY_FEATURES) ||
                !has_code(checker, f, codes[k]))
                continue;
            strings_add(names, "%s", checker_feature_name(checker, f));
            if (!is_listed[k])
                strings_add(found, "%.0f", codes[k]);
            is_listed[k] = true;
        }
    }
    if (names->len == 0)
        return;
    g_autofree char *numbers = text_list(found, G_N_ELEMENTS(codes));
    g_autofree char *list = text_list(names, CHECK_NAMES_SHOWN);
    finding_grave(checker_add(checker, FINDING_MISSING_CODE,
                              "%s may mean missing: it lies far from the other values of %s.",
                              numbers, list),
                  checker_extend("na", checker->subject->na, found));
}
