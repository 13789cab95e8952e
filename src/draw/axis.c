#include "draw/axis.h"

#include "draw/script_text.h"

#include <math.h>

enum { MOST_TICS = 14 };

Range axis_padded(Range range)
{
    if (isnan(range.least))
        return (Range){ -1, 1 };
    const double span = range.most - range.least;
    const double margin =
        span > 1e-12 * fabs(range.most) ? span / 25 : fmax(fabs(range.most), 1) / 2;
    return (Range){ range.least - margin, range.most + margin };
}

/* The least step of 2, 5 or 10 times a power of ten that gives at most about `tics` ticks. */
static double round_step(Range range, double tics)
{
    const double rough = (range.most - range.least) / fmax(tics, 2);
    const double power = pow(10, floor(log10(rough)));
    double step = 10 * power;
    if (rough <= 5 * power)
        step = rough <= 2 * power ? 2 * power : 5 * power;
    return step;
}

/* All the labels of an axis have one unit, and the decimals that their step needs. */
Numeral axis_number(double value, double step)
{
    static const char *const units[] = { "", "M", "G", "T" };
    Numeral number = { "0" };
    if (fabs(value) < step / 2)
        return number;
    const char *sign = value < 0 ? "−" : "";
    const int power = (int)floor(log10(step) + 1e-9);
    const int unit = power < 6 ? 0 : power / 3 - 1;
    const double size = fabs(value) / (unit ? pow(1000, unit + 1) : 1);
    const int digits = CLAMP((int)floor(log10(fabs(value)) + 1e-9) - power + 1, 1, 15);
    if (unit >= (int)G_N_ELEMENTS(units) || size >= 1e15 || (size < 1e-3 && power < -5))
        g_snprintf(number.text, sizeof number.text, "%s%.*g", sign, digits, fabs(value));
    else if (power >= 0)
        g_snprintf(number.text, sizeof number.text, "%s%s%s", sign,
                   size < 9999.5 ? text_exact(round(size)).text
                                 : text_count((size_t)round(size)).text,
                   units[unit]);
    else
        g_snprintf(number.text, sizeof number.text, "%s%.*f", sign, MIN(-power, 18), size);
    return number;
}

static int widest_number(Range range, double step)
{
    return MAX(text_width(axis_number(ceil(range.least / step) * step, step).text),
               text_width(axis_number(floor(range.most / step) * step, step).text));
}

int axis_tick_width(Range range, double tics)
{
    return widest_number(range, round_step(range, tics));
}

int axis_scale_width(AxisScale scale)
{
    return widest_number(scale.range, scale.step);
}

AxisScale axis_scale(Range range, double tics)
{
    return (AxisScale){ range, round_step(range, tics) };
}

/* The widest whole number of cells between ticks that leaves the data between the axis's own cell
 * and the far end. The axis runs through the middle of its cell, and so does each tick. */
static AxisScale snap(Range data, double cells, double step)
{
    for (int apart = (int)(cells * step / (data.most - data.least)); apart > 0; apart--) {
        const double cell = step / apart;
        const double lowest = ceil(data.most / cell - cells + 0.05);
        const double highest = floor(data.least / cell - 0.55);
        const double start = round((lowest + highest) / 2);
        if (lowest <= highest)
            return (AxisScale){ { cell * start, cell * (start + cells) }, step };
    }
    return (AxisScale){ { NAN, NAN }, step };
}

/* The share of the axis that is wasted, and a price on having other than five ticks. */
static double cost_of(AxisScale scale, Range data, double cells, bool is_upright)
{
    const double span = scale.range.most - scale.range.least;
    const double apart = cells * scale.step / span;
    const double count =
        floor(scale.range.most / scale.step) - ceil(scale.range.least / scale.step) + 1;
    if (!(count >= 2) || apart + 0.5 < (is_upright ? 2 : MAX(axis_scale_width(scale) + 2, 5)))
        return INFINITY;
    return 1 - (data.most - data.least) / span + 0.15 * fabs(log(count / 5));
}

AxisScale axis_scale_in_cells(Range range, double cells, bool is_upright)
{
    /* Snapping widens the range, so most of the padding is given back. */
    const double spare = (range.most - range.least) / 36;
    const Range data = { range.least + spare, range.most - spare };
    const Range clear = { range.least - (range.most - range.least) / (2 * cells - 1), range.most };
    AxisScale best = is_upright ? axis_scale(clear, cells / 2) : axis_scale_across(range, cells);
    double least = INFINITY;
    for (int tics = 2; tics <= MOST_TICS; tics++) {
        const AxisScale scale = snap(data, cells, round_step(range, tics));
        const double cost = cost_of(scale, data, cells, is_upright);
        best = cost < least ? scale : best;
        least = fmin(least, cost);
    }
    return best;
}

void axis_set(GString *script, char axis, AxisScale scale)
{
    g_string_append_printf(script, "set %crange [%.15e:%.15e]\nset %ctics (", axis,
                           scale.range.least, scale.range.most, axis);
    const double first = ceil(scale.range.least / scale.step);
    for (int i = 0; i == 0 || (i < 2 * MOST_TICS && (first + i) * scale.step <= scale.range.most);
         i++) {
        const double value = (first + i) * scale.step;
        g_string_append_printf(script, "%s'%s' %.15e", i ? ", " : "",
                               axis_number(value, scale.step).text, value);
    }
    g_string_append(script, ")\n");
}

/* Ticks at 1, 2 and 5 times each power of ten; where there is no room, at 1 and 3, or at 1. */
static void set_log_ticks(GString *script, Range range, double tics)
{
    static const double multiples[][3] = { { 1 }, { 1, 3 }, { 1, 2, 5 } };
    const double decades = range.most - range.least;
    const size_t used = 3 * decades <= tics ? 3 : (decades < 2 ? 2 : 1);
    const double *chosen = multiples[used - 1];
    const int stride = (int)ceil(decades / fmax(tics, 1));
    const char *comma = "";
    g_string_append(script, "set xtics (");
    for (int power = (int)floor(range.least); power <= (int)ceil(range.most); power += stride)
        for (size_t r = 0; r < used; r++, comma = ", ")
            g_string_append_printf(script, "%s'%s' %.6f", comma,
                                   axis_number(chosen[r] * pow(10, power), pow(10, power)).text,
                                   power + log10(chosen[r]));
    g_string_append(script, ")\n");
}

/* A range of less than a decade may contain none of those, so its ticks are evenly spaced
 * values. */
static void set_close_log_ticks(GString *script, Range range, double tics)
{
    const Range values = { pow(10, range.least), pow(10, range.most) };
    double step = round_step(values, fmax(0.7 * tics, 3));
    /* One tick shows no scale. A step chosen for five ticks always gives at least two. */
    if (floor(values.most / step) <= ceil(values.least / step))
        step = round_step(values, 5);
    const double first = ceil(values.least / step);
    g_string_append(script, "set xtics (");
    for (int i = 0; i == 0 || (first + i) * step <= values.most; i++)
        g_string_append_printf(script, "%s'%s' %.6f", i ? ", " : "",
                               axis_number((first + i) * step, step).text,
                               log10((first + i) * step));
    g_string_append(script, ")\n");
}

AxisScale axis_scale_across(Range range, double room)
{
    const double tics = fmin(room / 6, 10);
    return axis_scale(range, fmin(tics, room / (axis_tick_width(range, tics) + 2)));
}

void axis_set_x(GString *script, const Panel *panel, AxisScale scale, double room)
{
    const Range range = scale.range;
    const double tics = fmin(room / 6, 10);
    if (panel->log_x || panel->columns)
        g_string_append_printf(script, "set xrange [%.15e:%.15e]\n", range.least, range.most);
    else
        axis_set(script, 'x', scale);
    if (panel->log_x)
        (range.most - range.least < 1 ? set_close_log_ticks : set_log_ticks)(script, range, tics);
    for (size_t i = 0; panel->columns && i < panel->columns->len; i++) {
        g_autofree char *label =
            text_shorten(panel->columns->pdata[i], MAX((int)(room / panel->columns->len) - 1, 2));
        g_autofree char *quoted = script_quote(label, true);
        g_string_append_printf(script, "set xtics %s(%s %zu)\n", i ? "add " : "", quoted, i);
    }
}

void axis_set_rows(GString *script, const GPtrArray *rows, int width)
{
    g_string_append_printf(script, "set yrange [%.1f:-0.5]\n", rows->len - 0.5);
    for (size_t row = 0; row < rows->len; row++) {
        g_autofree char *label = text_shorten(rows->pdata[row], width);
        g_autofree char *quoted = script_quote(label, true);
        g_string_append_printf(script, "set ytics scale 0 %s(%s %zu)\n", row ? "add " : "", quoted,
                               row);
    }
}
