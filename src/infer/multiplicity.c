#include "infer/multiplicity.h"

#include "base/names.h"

#include <float.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_sf_psi.h>

enum { KEYS_AT_ONCE = 10000000, WORTH_THREADS = 2000, RUN = 16 };
static const double coarse_step = 0.99e-4;

const Procedure by_procedure = { "BY", false, true };
const Procedure bh_procedure = { "BH", false, false };
const Procedure holm_procedure = { "Holm", true, false };
const Procedure max_procedure = { "max", true, false };
const Procedure fdr_procedure = { "FDR", false, false };

double procedure_factor(const Procedure *procedure, double size)
{
    return procedure->any_dependence ? gsl_sf_psi(size + 1) + M_EULER : 1;
}

double procedure_least_key(const Procedure *procedure, NullDistribution null_distribution,
                           size_t size, double most)
{
    if (null_distribution.kind == KEY_IS_UNTESTED)
        return DBL_MAX;
    const double p = most / procedure_factor(procedure, (double)size);
    return key_bin_start(MAX(key_bin_reaching(null_distribution, p), 1) - 1);
}

/* Keys from `key` up to the next step's have this adjusted p-value. */
typedef struct {
    double key, value;
    size_t through; /* the edges from `key` up */
} Step;

/* A bin of the histogram that holds some keys. `low` and `high` bound the multiplied p-value that
 * it contributes to the running extreme: its least when stepping up, and its greatest when stepping
 * down. If it is `exact`, its keys must be fetched. */
typedef struct {
    size_t index, count;
    size_t stronger; /* edges in stronger bins */
    double low, high;
    bool exact;
} Bin;

/* Visits the edges in the procedure's order, keeping its running minimum or maximum. */
typedef struct {
    const CorrectionInput *input;
    bool steps_down;
    double size, factor;
    bool coarse;
    double value;
    Correction *correction;
} Adjuster;

/* The p-value of the edge at `rank`, times that rank's multiplier. The strongest has rank 1. */
static double multiplied(const Adjuster *adjuster, double p, size_t rank)
{
    return adjuster->steps_down ? (adjuster->size + 1 - (double)rank) * p
                                : adjuster->factor * adjuster->size / (double)rank * p;
}

static size_t extreme_rank(const Adjuster *adjuster, const Bin *bin)
{
    return bin->stronger + (adjuster->steps_down ? 1 : bin->count);
}

static GArray *list_bins(const Adjuster *adjuster)
{
    const CorrectionInput *input = adjuster->input;
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(Bin));
    const double least = procedure_least_key(input->procedure, input->null_distribution,
                                             key_histogram_total(input->histogram), 1);
    size_t stronger = 0;
    const GArray *occupied = key_histogram_occupied(input->histogram);
    for (size_t i = occupied->len; i-- > 0;) {
        const size_t index = indices_at(occupied, i);
        const double key = key_bin_start(index);
        if (key < least || !key_histogram_reaches(input->histogram, key))
            break;
        const Bin bin = {
            index, key_histogram_count(input->histogram, index), stronger, 0, 0, false
        };
        g_array_append_val(bins, bin);
        stronger += bin.count;
    }
    Bin *all = (Bin *)(void *)bins->data;
#pragma omp parallel for schedule(dynamic, 256) if (bins->len > WORTH_THREADS)
    for (size_t b = 0; b < bins->len; b++)
        all[b].high = key_probability(input->null_distribution, key_bin_start(all[b].index));
    for (size_t b = bins->len; b-- > 0;) {
        /* The next stronger bin's weakest key bounds this one's strongest. */
        all[b].low =
            multiplied(adjuster, b > 0 ? all[b - 1].high : 0, extreme_rank(adjuster, &all[b]));
        all[b].high = multiplied(adjuster, all[b].high, extreme_rank(adjuster, &all[b]));
    }
    for (size_t b = 0; !adjuster->steps_down && b < bins->len / 2; b++) {
        const Bin kept = all[b];
        all[b] = all[bins->len - 1 - b];
        all[bins->len - 1 - b] = kept;
    }
    return bins;
}

static bool is_listed(const CorrectionInput *input, const Bin *bin)
{
    return key_bin_start(bin->index + 1) > input->exact_from;
}

/* Stepping up, a bin matters only if it may go below everything weaker. */
static void mark_stepping_up(const CorrectionInput *input, Bin *bins, size_t count)
{
    double unlisted_least = isinf(input->exact_from) ? 0 : 1;
    for (size_t b = 0; b < count && !is_listed(input, &bins[b]); b++)
        unlisted_least = fmin(unlisted_least, bins[b].high);
    double least = 1;
    for (size_t b = 0; b < count; b++) {
        Bin *bin = &bins[b];
        bin->exact = bin->low < (is_listed(input, bin) ? least : unlisted_least);
        least = fmin(least, bin->high);
        bin->exact |= least > input->level && bin->low <= input->level;
    }
}

static void mark_stepping_down(const CorrectionInput *input, Bin *bins, size_t count)
{
    double most = 0;
    for (size_t b = 0; b < count; b++) {
        Bin *bin = &bins[b];
        most = fmax(most, bin->low);
        bin->exact = (is_listed(input, bin) && most < 1) ||
                     (most <= input->level && bin->high > input->level);
    }
}

static double coarsened(double value)
{
    return exp(ceil(log(value) / coarse_step) * coarse_step);
}

/* Rounding up must not take a kept edge's adjusted p-value above the level that keeps it. */
static double coarsened_on_its_side(double value, double level)
{
    return fmin(coarsened(value), value <= level ? level : 1);
}

/* `value` holds for the keys from `key` up, which are the strongest `through` edges. */
static void visit(Adjuster *adjuster, double key, double value, size_t through)
{
    Correction *correction = adjuster->correction;
    if (!adjuster->steps_down && value >= adjuster->value && correction->steps->len > 0)
        return;
    adjuster->value =
        fmin(1, adjuster->steps_down ? fmax(adjuster->value, value) : fmin(adjuster->value, value));
    if (adjuster->value <= adjuster->input->level && through > correction->kept) {
        correction->kept = through;
        correction->cut.least = key;
    }
    Step step = { key, adjuster->value, through };
    if (adjuster->coarse)
        step.value = coarsened_on_its_side(step.value, adjuster->input->level);
    GArray *steps = correction->steps;
    Step *last = steps->len ? &g_array_index(steps, Step, steps->len - 1) : NULL;
    if (!last || last->value != step.value)
        g_array_append_val(steps, step);
    else if (through > last->through)
        *last = step;
}

static void visit_keys(Adjuster *adjuster, const Bin *bin, const double *keys, const double *p)
{
    for (size_t i = 0; i < bin->count; i++) {
        const size_t at = adjuster->steps_down ? bin->count - 1 - i : i;
        const size_t rank = bin->stronger + bin->count - at;
        visit(adjuster, keys[at], multiplied(adjuster, p[at], rank), rank);
    }
}

/* The p-values of a run of rising keys, of which the first has this rank. Stepping up coarsely, the
 * run's two ends mostly show that no later key can start a step or be the cut. The first one's
 * p-value, an upper bound, then serves for all. */
static void find_p(const Adjuster *adjuster, const double *keys, size_t count, size_t rank,
                   double *p)
{
    const CorrectionInput *input = adjuster->input;
    p[0] = key_probability(input->null_distribution, keys[0]);
    bool is_flat = adjuster->coarse && !adjuster->steps_down;
    if (is_flat) {
        const double first = multiplied(adjuster, p[0], rank);
        const double least =
            multiplied(adjuster, key_probability(input->null_distribution, keys[count - 1]), rank);
        is_flat = coarsened(least) == coarsened(first) &&
                  (least <= input->level) == (first <= input->level);
    }
    for (size_t i = 1; i < count; i++)
        p[i] = is_flat ? p[0] : key_probability(input->null_distribution, keys[i]);
}

/* Visits consecutive bins, of which the exact ones hold `total` keys. */
static bool adjust_bins(Adjuster *adjuster, const Bin *bins, size_t count, size_t total,
                        Progress *progress, Error *err)
{
    const CorrectionInput *input = adjuster->input;
    g_autofree bool *wanted = NEW(bool, KEY_BINS);
    for (size_t b = 0; b < count; b++)
        wanted[bins[b].index] = bins[b].exact;
    g_autofree double *keys =
        key_histogram_gather(input->histogram, input->source, wanted, progress, err);
    g_autofree double *p = keys ? NEW_LARGE(double, total, err) : NULL;
    if (!p)
        return false;
    g_autofree size_t *starts = NEW(size_t, count); /* of each exact bin's keys */
    for (size_t b = 0, seen = 0; b < count; b++) {
        seen += bins[b].exact ? bins[b].count : 0;
        starts[b] = adjuster->steps_down ? total - seen : seen - bins[b].count;
    }
#pragma omp parallel for schedule(dynamic, 16) if (total > WORTH_THREADS)
    for (size_t b = 0; b < count; b++)
        for (size_t i = 0; bins[b].exact && i < bins[b].count; i += RUN)
            find_p(adjuster, keys + starts[b] + i, MIN(RUN, bins[b].count - i),
                   bins[b].stronger + bins[b].count - i, p + starts[b] + i);
    for (size_t b = 0; b < count; b++) {
        const Bin *bin = &bins[b];
        if (bin->exact)
            visit_keys(adjuster, bin, keys + starts[b], p + starts[b]);
        else
            visit(adjuster, key_bin_start(bin->index), bin->high, bin->stronger + bin->count);
    }
    return true;
}

static bool adjust_family(Adjuster *adjuster, Bin *bins, size_t count, Progress *progress,
                          Error *err)
{
    (adjuster->steps_down ? mark_stepping_down : mark_stepping_up)(adjuster->input, bins, count);
    size_t exact = 0;
    for (size_t b = 0; b < count; b++)
        exact += bins[b].exact ? bins[b].count : 0;
    adjuster->coarse = exact > KEYS_AT_ONCE;
    for (size_t first = 0, end = 0; first < count; first = end) {
        size_t total = 0;
        for (; end < count && total < KEYS_AT_ONCE; end++)
            total += bins[end].exact ? bins[end].count : 0;
        if (!adjust_bins(adjuster, bins + first, end - first, total, progress, err))
            return false;
    }
    return true;
}

static gint compare_steps(gconstpointer a, gconstpointer b)
{
    const double x = ((const Step *)a)->key;
    const double y = ((const Step *)b)->key;
    return (x > y) - (x < y);
}

static void correction_clear(gpointer item)
{
    g_array_unref(((Correction *)item)->steps);
}

static Correction *correction_begin(double exact_from)
{
    Correction *correction = g_atomic_rc_box_new0(Correction);
    correction->cut = cut_at(BY_KEY, INFINITY);
    correction->exact_from = exact_from;
    correction->steps = g_array_new(FALSE, FALSE, sizeof(Step));
    return correction;
}

Correction *correction_none(void)
{
    Correction *correction = correction_begin(0);
    correction->is_empty = true;
    return correction;
}

Correction *correction_of_rates(const size_t *counts, const double *rates, double level)
{
    Adjuster adjuster = { .input = &(CorrectionInput){ .level = level },
                          .value = 1,
                          .correction = correction_begin(0) };
    size_t through = 0;
    for (size_t bin = 0; bin < KEY_BINS; bin++)
        through += counts[bin];
    for (size_t bin = 0; bin < KEY_BINS; through -= counts[bin++])
        if (counts[bin] > 0)
            visit(&adjuster, key_bin_start(bin), rates[bin], through);
    return adjuster.correction;
}

Correction *correction_new(const CorrectionInput *input, Progress *progress, Error *err)
{
    if (input->null_distribution.kind == KEY_IS_UNTESTED)
        return correction_none();
    g_autoptr(Correction) correction = correction_begin(input->exact_from);
    const double size = (double)key_histogram_total(input->histogram);
    const Procedure *procedure = input->procedure;
    Adjuster adjuster = { .input = input,
                          .steps_down = procedure->steps_down,
                          .size = size,
                          .factor = procedure_factor(procedure, size),
                          .value = procedure->steps_down ? 0 : 1,
                          .correction = correction };
    g_autoptr(GArray) bins = list_bins(&adjuster);
    if (!adjust_family(&adjuster, (Bin *)(void *)bins->data, bins->len, progress, err))
        return NULL;
    if (procedure->steps_down)
        g_array_sort(correction->steps, compare_steps);
    return g_steal_pointer(&correction);
}

Correction *correction_ref(Correction *correction)
{
    return g_atomic_rc_box_acquire(correction);
}

void correction_unref(Correction *correction)
{
    g_atomic_rc_box_release_full(correction, correction_clear);
}

double correction_adjusted(const Correction *correction, double key)
{
    if (isnan(key) || correction->is_empty)
        return NAN;
    size_t low = 0;
    for (size_t high = correction->steps->len; low < high;) {
        const size_t middle = (low + high) / 2;
        if (g_array_index(correction->steps, Step, middle).key <= key)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? g_array_index(correction->steps, Step, low - 1).value : 1;
}

Cut correction_cut_at(const Correction *correction, double level, size_t *kept)
{
    for (size_t i = 0; i < correction->steps->len; i++) {
        const Step *step = &g_array_index(correction->steps, Step, i);
        *kept = step->through;
        if (step->value <= level)
            return cut_at(BY_KEY, step->key);
    }
    *kept = 0;
    return cut_at(BY_KEY, INFINITY);
}
