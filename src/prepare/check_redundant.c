/* The check for features that add nothing: constant ones, and copies of others. */
#include "prepare/checker.h"

#include "base/numeric.h"
#include "base/random.h"

#include <math.h>

enum { FEWEST_ALIKE = 6 };

/* Features with a correlation of ±1 have the same key: the size of one fixed projection. */
typedef struct {
    double key; /* -1 if the feature is constant, -2 if it varies too little to judge */
    size_t feature;
} Fingerprint;

/* In rising order of the keys, and then of the features. */
static Fingerprint *sort_keys(const double *keys, size_t p)
{
    g_autofree uint32_t *order = NEW(uint32_t, p);
    vector_order(keys, p, order);
    Fingerprint *prints = NEW(Fingerprint, p);
    for (size_t i = 0; i < p; i++)
        prints[i] = (Fingerprint){ keys[order[i]], order[i] };
    return prints;
}

/* Its length is about 1. */
static double *random_direction(size_t n)
{
    Random random;
    random_seed(&random, 1);
    double *direction = NEW(double, n);
    for (size_t i = 0; i < n; i++)
        direction[i] = (random_uniform(&random) - 0.5) * sqrt(12 / (double)n);
    return direction;
}

static Fingerprint *take_fingerprints(const Checker *checker)
{
    const size_t n = checker->n;
    g_autofree double *weights = random_direction(n);
    g_autofree double *keys = NEW(double, checker->p);
#pragma omp parallel if (threads_are_worthwhile(checker->p * n))
    {
        g_autofree double *values = NEW(double, n);
#pragma omp for
        for (size_t f = 0; f < checker->p; f++) {
            const ValueSummary summary = checker->summaries[f];
            keys[f] = summary.least == summary.most ? -1 : -2;
            /* Sparse counts agree by chance. */
            if (summary.present - summary.at_least + 1 >= FEWEST_ALIKE &&
                checker_standardise(checker_values(checker, f, values), n, values))
                keys[f] = fabs(vector_dot(values, weights, n));
        }
    }
    return sort_keys(keys, checker->p);
}

static bool are_copies(const Checker *checker, const Fingerprint *a, const Fingerprint *b)
{
    if (b->key - a->key > 1e-10)
        return false;
    const size_t n = checker->n;
    g_autofree double *x = NEW(double, n);
    g_autofree double *y = NEW(double, n);
    checker_standardise(checker_values(checker, a->feature, x), n, x);
    checker_standardise(checker_values(checker, b->feature, y), n, y);
    return fabs(vector_dot(x, y, n)) > (1 - 1e-12) * vector_length(x, n) * vector_length(y, n);
}

static void report_constant(Checker *checker, const Fingerprint *prints)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; i < checker->p; i++)
        if (prints[i].key == -1)
            strings_add(names, "%s", checker_feature_name(checker, prints[i].feature));
    if (names->len == 0)
        return;
    g_autofree char *list = text_list(names, CHECK_NAMES_SHOWN);
    Finding *finding =
        checker_add(checker, FINDING_CONSTANT, "%s feature%s constant, and can have no edges: %s.",
                    text_count(names->len).text, names->len == 1 ? " is" : "s are", list);
    if (names->len + (size_t)2 <= checker->p)
        finding->mend = checker_extend("ignore", checker->subject->ignore, names);
}

/* For each feature, the first of those that it is a copy of, or else itself. */
static size_t *find_originals(const Checker *checker, const Fingerprint *prints)
{
    size_t *originals = NEW(size_t, checker->p);
    for (size_t start = 0, end = 1; start < checker->p; start = end++) {
        size_t first = prints[start].feature;
        for (; end < checker->p && prints[start].key >= 0 &&
               are_copies(checker, &prints[start], &prints[end]);
             end++)
            first = MIN(first, prints[end].feature);
        for (size_t i = start; i < end; i++)
            originals[prints[i].feature] = first;
    }
    return originals;
}

static void report_duplicates(Checker *checker, const Fingerprint *prints)
{
    g_autofree size_t *originals = find_originals(checker, prints);
    g_autoptr(GPtrArray) copies = strings_new();
    g_autoptr(GPtrArray) pairs = strings_new();
    for (size_t f = 0; f < checker->p; f++) {
        if (originals[f] == f)
            continue;
        const char *copy = checker_feature_name(checker, f);
        strings_add(copies, "%s", copy);
        strings_add(pairs, "%s of %s", copy, checker_feature_name(checker, originals[f]));
    }
    if (copies->len == 0)
        return;
    g_autofree char *list = text_list(pairs, CHECK_NAMES_SHOWN / 2);
    checker_add(checker, FINDING_DUPLICATE, "%s feature%s of another, but for the units: %s.",
                text_count(copies->len).text, copies->len == 1 ? " is a copy" : "s are each a copy",
                list)
        ->mend = checker_extend("ignore", checker->subject->ignore, copies);
}

void check_redundant(Checker *checker)
{
    g_autofree Fingerprint *prints = take_fingerprints(checker);
    report_constant(checker, prints);
    report_duplicates(checker, prints);
}
