#include "edge/ordinal.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_math.h>
#include <gsl/gsl_sort.h>

enum { MOST_STEPS = 60, SIDE = MOST_ANSWERS + 1 };

static const double largest = 0.9999;
static const double tolerance = 1e-10;
static const double least_chance = 1e-15; /* a cell's chance is a difference, so less is rounding */

static size_t place_of(double value, const double *levels, size_t count)
{
    size_t place = 0;
    while (place < count && levels[place] != value)
        place++;
    return place;
}

static void find_cuts(Item *item, size_t samples)
{
    size_t counts[MOST_ANSWERS] = { 0 };
    for (size_t i = 0; i < samples; i++)
        counts[item->codes[i]]++;
    for (size_t cut = 0, sum = 0; cut <= item->levels; cut++) {
        sum += cut ? counts[cut - 1] : 0;
        item->below[cut] = (double)sum / (double)samples;
        item->cuts[cut] = gsl_cdf_ugaussian_Pinv(item->below[cut]);
    }
}

bool item_read(Item *item, const double *values, size_t samples)
{
    double levels[MOST_ANSWERS];
    size_t count = 0;
    bool has_gaps = false;
    for (size_t i = 0; i < samples; i++) {
        has_gaps |= isnan(values[i]);
        if (isnan(values[i]) || place_of(values[i], levels, count) < count)
            continue;
        if (count == MOST_ANSWERS)
            return false;
        levels[count++] = values[i];
    }
    item->levels = has_gaps ? 0 : count;
    if (item->levels < 2)
        return true;
    gsl_sort(levels, 1, count);
    for (size_t i = 0; i < samples; i++)
        item->codes[i] = (uint8_t)place_of(values[i], levels, count);
    find_cuts(item, samples);
    return true;
}

typedef struct {
    const Item *x, *y;
    double counts[SIDE][SIDE];
    double total;
} Crosstab;

/* At each pair of cuts: the bivariate normal distribution function, and its derivative in ρ. */
typedef struct {
    double chance[SIDE][SIDE], slope[SIDE][SIDE];
} Corners;

/* Adds `weight` times exp(−(h² − 2ρhk + k²) / 2(1 − ρ²)) / 2π at each pair of finite cuts. */
static void add_kernel(const Crosstab *table, double rho, double weight, double (*out)[SIDE])
{
    for (size_t a = 1; a < table->x->levels; a++) {
        for (size_t b = 1; b < table->y->levels; b++) {
            const double h = table->x->cuts[a];
            const double k = table->y->cuts[b];
            out[a][b] += weight / (2 * M_PI) *
                         exp((2 * rho * h * k - h * h - k * k) / (2 * (1 - rho * rho)));
        }
    }
}

/* The points of Gauss and Legendre's rule that give full precision. The first three are those of
 * Genz (2004, Statistics and Computing 14:251). */
static size_t nodes_for(double rho)
{
    if (fabs(rho) < 0.75)
        return fabs(rho) < 0.3 ? 6 : 12;
    return fabs(rho) < 0.925 ? 20 : 32;
}

/* Φ₂(h, k; ρ) is Φ(h) Φ(k) plus the kernel's integral at sin θ, for θ from 0 to asin ρ (Drezner and
 * Wesolowsky 1990). Its derivative is the density. */
static void find_corners(const Crosstab *table, double rho, Corners *corners)
{
    *corners = (Corners){ 0 };
    for (size_t a = 0; a <= table->x->levels; a++)
        for (size_t b = 0; b <= table->y->levels; b++)
            corners->chance[a][b] = table->x->below[a] * table->y->below[b];
    gsl_integration_glfixed_table *rule = gsl_integration_glfixed_table_alloc(nodes_for(rho));
    const double end = asin(rho);
    for (size_t i = 0; end != 0 && i < rule->n; i++) {
        double angle;
        double weight;
        gsl_integration_glfixed_point(0, end, i, &angle, &weight, rule);
        add_kernel(table, sin(angle), weight, corners->chance);
    }
    gsl_integration_glfixed_table_free(rule);
    add_kernel(table, rho, 1 / sqrt(1 - rho * rho), corners->slope);
}

static double in_cell(double (*at)[SIDE], size_t a, size_t b)
{
    return at[a + 1][b + 1] - at[a][b + 1] - at[a + 1][b] + at[a][b];
}

/* Fisher's scoring: the log likelihood's slope Σ n π′/π, over the information N Σ π′²/π. */
static double scoring_step(const Crosstab *table, double rho)
{
    Corners corners;
    find_corners(table, rho, &corners);
    double score = 0;
    double information = 0;
    for (size_t a = 0; a < table->x->levels; a++) {
        for (size_t b = 0; b < table->y->levels; b++) {
            const double slope = in_cell(corners.slope, a, b);
            const double ratio = slope / fmax(in_cell(corners.chance, a, b), least_chance);
            score += table->counts[a][b] * ratio;
            information += table->total * slope * ratio;
        }
    }
    return score / information;
}

/* A step that leaves the bracket, or does not halve the one before, gives way to bisection. */
static double maximise(const Crosstab *table)
{
    double low = -largest;
    double high = largest;
    double rho = 0;
    double last = 2;
    for (size_t i = 0; i < MOST_STEPS && fabs(last) > tolerance; i++) {
        const double step = scoring_step(table, rho);
        *(step > 0 || (isnan(step) && rho < 0) ? &low : &high) = rho;
        const bool is_safe = rho + step >= low && rho + step <= high && 2 * fabs(step) < fabs(last);
        last = is_safe ? step : (low + high) / 2 - rho;
        rho += last;
    }
    return rho;
}

/* An empty cell would put the estimate of a 2 × 2 table at ±1, so it counts as a half. Larger
 * tables are better left alone (Savalei 2011). */
static void fill_empty_cells(Crosstab *table)
{
    for (size_t a = 0; table->x->levels == 2 && table->y->levels == 2 && a < 2; a++)
        for (size_t b = 0; b < 2; b++)
            table->counts[a][b] = fmax(table->counts[a][b], 0.5);
}

double items_polychoric(const Item *x, const Item *y, size_t samples)
{
    if (x->levels < 2 || y->levels < 2)
        return NAN;
    Crosstab table = { x, y, .total = (double)samples };
    for (size_t i = 0; i < samples; i++)
        table.counts[x->codes[i]][y->codes[i]]++;
    fill_empty_cells(&table);
    return maximise(&table);
}
