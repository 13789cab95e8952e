#include "prepare/strata.h"

#include "base/numeric.h"

#include <math.h>

enum { NUMERIC_STRATA = 3 };

/* The samples that share a value, as a stretch of those in order. */
typedef struct {
    double value;
    size_t first, count;
} EqualValues;

static GArray *find_runs(const double *values, const uint32_t *order, size_t count)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(EqualValues));
    for (size_t k = 0; k < count; k++) {
        if (k == 0 || values[order[k]] != values[order[k - 1]])
            g_array_append_vals(runs, &(EqualValues){ values[order[k]], k, 0 }, 1);
        g_array_index(runs, EqualValues, runs->len - 1).count++;
    }
    return runs;
}

/* Takes over the label, and returns the stratum's number. */
static size_t add_stratum(Strata *strata, char *label)
{
    strata->labels[strata->count] = label;
    strata->samples[strata->count] = indices_new();
    return strata->count++;
}

/* Each of these two gives every run a stratum, in `of`. */
static void cut_by_level(Strata *strata, const Dataset *dataset, const GArray *runs, size_t room,
                         size_t *of)
{
    g_autofree double *rarity = NEW(double, runs->len);
    g_autofree uint32_t *order = NEW(uint32_t, runs->len);
    for (size_t r = 0; r < runs->len; r++)
        rarity[r] = -(double)g_array_index(runs, EqualValues, r).count;
    vector_order(rarity, runs->len, order);
    const size_t named = runs->len <= room ? runs->len : room - 1;
    for (size_t k = named; k < runs->len; k++)
        of[order[k]] = named;
    for (size_t r = 0; r < runs->len; r++)
        if (of[r] != named)
            of[r] = add_stratum(strata, dataset_label(dataset, strata->variable,
                                                      g_array_index(runs, EqualValues, r).value));
    if (named < runs->len)
        add_stratum(strata, g_strdup_printf("%s others", text_count(runs->len - named).text));
}

static void cut_by_size(Strata *strata, const GArray *runs, size_t total, size_t *of)
{
    size_t start = 0;
    for (size_t r = 0; r < runs->len; r++) {
        const EqualValues *run = &g_array_index(runs, EqualValues, r);
        const EqualValues *first = &g_array_index(runs, EqualValues, start);
        const size_t taken = run->first + run->count - first->first;
        of[r] = strata->count;
        if (taken * (NUMERIC_STRATA - strata->count) < total - first->first)
            continue;
        add_stratum(strata, r == start
                                ? g_strdup(text_rounded(run->value, 4).text)
                                : g_strdup_printf("%s to %s", text_rounded(first->value, 4).text,
                                                  text_rounded(run->value, 4).text));
        start = r + 1;
    }
}

/* Each value's stratum. */
static size_t *cut(Strata *strata, const Dataset *dataset, const double *values, size_t count,
                   size_t room)
{
    g_autofree uint32_t *order = NEW(uint32_t, count);
    vector_order(values, count, order);
    g_autoptr(GArray) runs = find_runs(values, order, count);
    g_autofree size_t *of_run = NEW(size_t, runs->len);
    if (runs->len <= room || dataset->variables[strata->variable].type == TYPE_FACTOR)
        cut_by_level(strata, dataset, runs, room, of_run);
    else
        cut_by_size(strata, runs, count, of_run);
    size_t *of = NEW(size_t, count);
    for (size_t r = 0; r < runs->len; r++) {
        const EqualValues *run = &g_array_index(runs, EqualValues, r);
        for (size_t k = run->first; k < run->first + run->count; k++)
            of[order[k]] = of_run[r];
    }
    return of;
}

Strata *strata_new(const Cohort *cohort, const char *column, const GArray *samples, Error *err)
{
    size_t variable = 0;
    if (!names_require(cohort->dataset->names, column, "column", &variable, err) ||
        !dataset_check(cohort->dataset, variable, err))
        return NULL;
    Strata *strata = NEW(Strata, 1);
    strata->variable = variable;
    g_autofree double *values = NEW(double, samples->len);
    size_t present = 0;
    for (size_t s = 0; s < samples->len; s++) {
        values[present] = cohort_covariate(cohort, variable, indices_at(samples, s));
        present += isnan(values[present]) ? 0U : 1U;
    }
    const bool has_gaps = present < samples->len;
    g_autofree size_t *of =
        cut(strata, cohort->dataset, values, present, MOST_STRATA - (size_t)has_gaps);
    const size_t lacking = has_gaps ? add_stratum(strata, g_strdup("missing")) : 0;
    for (size_t s = 0, k = 0; s < samples->len; s++) {
        const size_t sample = indices_at(samples, s);
        const bool lacks = isnan(cohort_covariate(cohort, variable, sample));
        g_array_append_val(strata->samples[lacks ? lacking : of[k++]], sample);
    }
    return strata;
}

void strata_free(Strata *strata)
{
    for (size_t s = 0; strata && s < strata->count; s++) {
        g_free(strata->labels[s]);
        g_array_unref(strata->samples[s]);
    }
    g_free(strata);
}
