/* Checks where people give several samples: that the analysis knows it, and whether an edge has the
 * other sign within people. */
#include "base/numeric.h"
#include "base/shell_word.h"
#include "prepare/checker.h"
#include "prepare/people.h"
#include "prepare/repeats.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

enum { PRODUCTS_AFFORDED = 10000000 };

/* A smaller edge, or one within a standard error of 0, has no sign to speak of. */
static const double least_shown = 0.2;

static void check_ids(Checker *checker)
{
    const Names *ids = checker->dataset->ids;
    g_autofree size_t *people = NEW(size_t, checker->n);
    g_autofree size_t *uses = NEW(size_t, checker->n);
    dataset_number_people(checker->dataset, NOT_FOUND, checker->scope->samples, people);
    g_autoptr(GPtrArray) repeated = strings_new();
    g_autoptr(GPtrArray) later = strings_new();
    for (size_t i = 0; i < checker->n; i++) {
        const size_t sample = indices_at(checker->scope->samples, i);
        const size_t use = ++uses[people[i]];
        if (use == 2)
            strings_add(repeated, "%s", names_at(ids, sample));
        if (use >= 2)
            strings_add(later, "%s", names_at(checker->dataset->samples, sample));
    }
    if (repeated->len == 0)
        return;
    g_autofree char *list = text_list(repeated, CHECK_NAMES_SHOWN / 2);
    Finding *finding =
        checker_add(checker, FINDING_REPEATED_IDS,
                    "The %s samples have only %s ID%s, so they are not independent. Repeated: %s.",
                    text_count(checker->n).text, text_count(checker->n - later->len).text,
                    text_plural(checker->n - later->len), list);
    /* A few repeats may be mistakes. More are deliberate, and leaving them out mends nothing. */
    if (4 * (size_t)later->len <= checker->n)
        finding->mend = checker_extend("exclude", checker->subject->exclude, later);
    else
        finding_grave(finding, g_strconcat("cluster ", people_id_title(checker->dataset), NULL));
}

static void check_values(Checker *checker)
{
    const Repeats repeats = repeats_find(checker->subject->cohort);
    if (repeats.variable == NOT_FOUND)
        return;
    const char *name = names_at(checker->dataset->names, repeats.variable);
    finding_grave(checker_add(checker, FINDING_REPEATED_IDS,
                              "Samples with the same %s are alike, so the p-values are too small.",
                              name),
                  g_strconcat("cluster ", name, NULL));
}

void check_people(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    if ((cohort && cohort->people) || people_ids_are_adjusted(checker->dataset, checker->scope))
        return;
    if (checker->dataset->ids)
        check_ids(checker);
    if (cohort && !checker_has(checker, FINDING_REPEATED_IDS))
        check_values(checker);
}

typedef struct {
    const size_t *of; /* each sample's person */
    size_t count, n;
    double *weights; /* of each person's samples: one over their number */
    double *work;    /* a number for each person */
} People;

/* A correlation, and how many standard errors it is from 0 if people are the units. */
typedef struct {
    double r, z;
} Association;

/* The people weigh the same in the edge that is shown, and the samples in that within people. */
static Association associate(const People *people, const double *x, const double *y, bool weighs)
{
    double xx = 0;
    double yy = 0;
    vector_fill(people->work, people->count, 0);
    for (size_t i = 0; i < people->n; i++) {
        const double weight = weighs ? people->weights[people->of[i]] : 1;
        people->work[people->of[i]] += weight * x[i] * y[i];
        xx += weight * x[i] * x[i];
        yy += weight * y[i] * y[i];
    }
    const double xy = vector_sum(people->work, people->count);
    return (Association){ xy / sqrt(xx * yy), xy / vector_length(people->work, people->count) };
}

static void centre_within(const People *people, const double *x, double *out)
{
    vector_fill(people->work, people->count, 0);
    for (size_t i = 0; i < people->n; i++)
        people->work[people->of[i]] += people->weights[people->of[i]] * x[i];
    for (size_t i = 0; i < people->n; i++)
        out[i] = x[i] - people->work[people->of[i]];
}

typedef struct {
    size_t count;   /* of the pairs that have the other sign within people, beyond chance */
    size_t ends[2]; /* of the surest: rows of the checker's residuals */
    double sureness, within;
} Reversals;

static Reversals find_reversals(const Checker *checker, const People *people,
                                const gsl_matrix *within)
{
    const double pairs = (double)(within->size1 * (within->size1 - 1)) / 2;
    const double least = gsl_cdf_ugaussian_Qinv(0.025 / pairs);
    Reversals found = { 0 };
    for (size_t a = 0; a < within->size1; a++) {
        for (size_t b = a + 1; b < within->size1; b++) {
            const Association all = associate(people, matrix_row(checker->residuals, a),
                                              matrix_row(checker->residuals, b), true);
            if (!(fabs(all.z) > 1 && fabs(all.r) >= least_shown))
                continue;
            const Association own =
                associate(people, matrix_row(within, a), matrix_row(within, b), false);
            const double sureness = all.z > 0 ? -own.z : own.z;
            found.count += sureness > least;
            if (sureness > fmax(least, found.sureness))
                found = (Reversals){ found.count, { a, b }, sureness, own.r };
        }
    }
    return found;
}

static void report_reversals(Checker *checker, const Reversals *found)
{
    const size_t cluster = checker->scope->cluster;
    g_autofree char *column =
        shell_word(cluster == NOT_FOUND ? people_id_title(checker->dataset)
                                        : names_at(checker->dataset->names, cluster));
    g_autofree char *more = g_strdup_printf(" and %s more", text_count(found->count - 1).text);
    finding_grave(
        checker_add(checker, FINDING_REVERSAL,
                    "Within people, %s–%s (%s)%s %s the other sign. For those edges, give --adjust "
                    "%s in place of --cluster.",
                    checker_feature_name(checker, checker_sampled_feature(checker, found->ends[0])),
                    checker_feature_name(checker, checker_sampled_feature(checker, found->ends[1])),
                    text_estimate(found->within, 0, true).text, found->count > 1 ? more : "",
                    found->count > 1 ? "have" : "has", column),
        NULL);
}

void check_reversal(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    const size_t n = checker->n;
    const size_t rows = MIN(checker->sampled, (size_t)sqrt(2.0 * PRODUCTS_AFFORDED / (double)n));
    if (!cohort || !cohort->people || cohort->group_count > 1 || rows < 2)
        return;
    g_autofree double *weights = NEW(double, n);
    g_autofree double *work = NEW(double, n);
    People people = { cohort->people, 0, n, weights, work };
    for (size_t i = 0; i < n; i++) {
        weights[people.of[i]]++;
        people.count = MAX(people.count, people.of[i] + 1);
    }
    for (size_t person = 0; person < people.count; person++)
        weights[person] = 1 / weights[person];
    g_autoptr(gsl_matrix) within = matrix_new(rows, n, NULL);
    if (!within)
        return;
    for (size_t k = 0; k < rows; k++)
        centre_within(&people, matrix_row(checker->residuals, k), matrix_row(within, k));
    const Reversals found = find_reversals(checker, &people, within);
    if (found.count > 0)
        report_reversals(checker, &found);
}
