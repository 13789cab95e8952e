#include "prepare/bands.h"

#include "base/numeric.h"

#include <math.h>

/* Of the places where the sorted values step up, the nearest to `wanted` that leaves whole bands
 * since `last` and to the end; 0 if there is none. */
static size_t nearest_step(const double *sorted, size_t n, size_t last, double wanted)
{
    size_t best = 0;
    for (size_t at = last + SMALLEST_BAND; at + SMALLEST_BAND <= n; at++)
        if (sorted[at] > sorted[at - 1] &&
            (best == 0 || fabs((double)at - wanted) < fabs((double)best - wanted)))
            best = at;
    return best;
}

static size_t count_distinct(const double *sorted, size_t n)
{
    size_t count = 1;
    for (size_t i = 1; i < n; i++)
        count += sorted[i] > sorted[i - 1];
    return count;
}

/* Sets where each band starts among the sorted values, and then the end. Returns their number. A
 * covariate with few values, such as a dose, gets a band for each that has enough samples. */
static size_t find_starts(const double *sorted, size_t n, size_t *starts)
{
    const bool by_value = count_distinct(sorted, n) <= MOST_GROUPS;
    const size_t wanted = by_value ? MOST_GROUPS : CLAMP(n / USUAL_BAND, 2, MOST_GROUPS);
    size_t count = 1;
    for (starts[0] = 0; count < wanted; count++) {
        const size_t last = starts[count - 1];
        const double even = (double)last + (double)(n - last) / (double)(wanted - count + 1);
        starts[count] = nearest_step(sorted, n, last, by_value ? 0 : even);
        if (starts[count] == 0)
            break;
    }
    starts[count] = n;
    return count;
}

/* With the fewest digits, from three, that tell the value from those of the neighbouring bands. */
static Numeral bound_text(double value, double neighbour)
{
    Numeral own = { "" };
    Numeral other = { "" };
    for (int digits = (int)fmax(3, log10(fabs(value)) + 1); digits <= 17; digits++) {
        g_snprintf(own.text, sizeof own.text, "%.*g", digits, value);
        g_snprintf(other.text, sizeof other.text, "%.*g", digits, neighbour);
        if (!text_equal(own.text, other.text))
            break;
    }
    return own;
}

static char *band_label(const double *sorted, size_t n, size_t start, size_t end)
{
    const Numeral low = bound_text(sorted[start], start > 0 ? sorted[start - 1] : sorted[n - 1]);
    const Numeral high = bound_text(sorted[end - 1], end < n ? sorted[end] : sorted[0]);
    return sorted[start] == sorted[end - 1]
               ? g_strdup(low.text)
               : g_strconcat(low.text, sorted[start] < 0 ? " to " : "–", high.text, NULL);
}

static void fill_band(Cohort *cohort, Group *band, const double *sorted, size_t start, size_t end)
{
    const size_t n = cohort->scope->samples->len;
    band->label = band_label(sorted, n, start, end);
    band->level = vector_sum(sorted + start, end - start) / (double)(end - start);
    for (size_t i = 0; i < n; i++) {
        const double value = cohort_covariate(cohort, cohort->scope->group, i);
        if (sorted[start] <= value && value <= sorted[end - 1])
            g_array_append_val(band->members, i);
    }
}

bool bands_form(Cohort *cohort, Error *err)
{
    Scope *scope = cohort->scope;
    const size_t n = scope->samples->len;
    g_autofree double *sorted = NEW(double, n);
    for (size_t i = 0; i < n; i++)
        sorted[i] = cohort_covariate(cohort, scope->group, i);
    vector_sort(sorted, n);
    size_t starts[MOST_GROUPS + 1];
    cohort->group_count = find_starts(sorted, n, starts);
    if (cohort->group_count < 2)
        return fail(err,
                    "a slope needs at least %d samples below some value of %s and %d above it, "
                    "and these %zu samples have no such value",
                    SMALLEST_BAND, names_at(cohort->dataset->names, scope->group), SMALLEST_BAND,
                    n);
    for (size_t g = 0; g < cohort->group_count; g++)
        fill_band(cohort, &cohort->groups[g], sorted, starts[g], starts[g + 1]);
    if (count_distinct(sorted, n) > cohort->group_count)
        g_array_append_val(scope->covariates, scope->group);
    return true;
}
