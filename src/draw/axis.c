#include "draw/axis.h"

#include "draw/script_text.h"

#include <math.h>
#include <stdio.h>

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

/* As many digits as it takes to tell the ticks apart. */
static int tick_digits(Range range, double step)
{
    const double largest = fmax(fabs(range.least), fabs(range.most));
    return (int)CLAMP(floor(log10(largest)) - floor(log10(step)) + 1, 5, 15);
}

int axis_tick_width(Range range, double tics)
{
    const double step = round_step(range, tics);
    int width = 0;
    for (int i = 0; i <= (int)fmax(tics, 2); i++) {
        const double tick = (ceil(range.least / step) + i) * step;
        if (tick <= range.most)
            width = MAX(width, snprintf(NULL, 0, "%.*g", tick_digits(range, step), tick));
    }
    return width;
}

void axis_set(GString *script, char axis, Range range, double tics)
{
    const double step = round_step(range, tics);
    g_string_append_printf(
        script, "set %crange [%.15e:%.15e]\nset %ctics %.1e\nset format %c '%%.%dg'\n", axis,
        range.least, range.most, axis, step, axis, tick_digits(range, step));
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
            g_string_append_printf(script, "%s'%g' %.6f", comma, chosen[r] * pow(10, power),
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
        g_string_append_printf(script, "%s'%g' %.6f", i ? ", " : "", (first + i) * step,
                               log10((first + i) * step));
    g_string_append(script, ")\n");
}

void axis_set_x(GString *script, const Panel *panel, double room)
{
    const Range range = axis_padded(panel->x);
    const double tics = fmin(room / 6, 10);
    axis_set(script, 'x', range, fmin(tics, room / (axis_tick_width(range, tics) + 2)));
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
