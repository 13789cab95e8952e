#include "draw/script_heatmap.h"

#include "draw/heat_cells.h"
#include "draw/script_text.h"
#include "draw/style.h"

#include <math.h>

enum { LONGEST_NAME = 24, FULL_SIZE_NAMES = 30, MOST_PATCHES = 50 };

static void set_names(GString *script, const char *axis, const GPtrArray *names,
                      const char *options)
{
    for (size_t i = 0; names && i < names->len; i++) {
        g_autofree char *name = text_shorten(names->pdata[i], LONGEST_NAME);
        g_autofree char *quoted = script_quote(name, true);
        g_string_append_printf(script, "set %stics scale 0 nomirror %s %s %s(%s %zu)\n", axis,
                               options, names->len > FULL_SIZE_NAMES ? "font ',6'" : "",
                               i ? "add " : "", quoted, i);
    }
}

static void set_key(GString *script, const Heatmap *heat)
{
    g_string_append_printf(
        script,
        "set palette defined (%s0 '#F7F7F7', 1 '#F5B78A', 2 '#%s', 3 '#8C2D04')\n"
        "set cbrange [%.15g:%.15g]\nset cbtics %.15g scale 0.5\nset format cb '%%g'\n"
        "set colorbox vertical user origin graph 1.07,0.25 size graph 0.03,0.5\nset rmargin at "
        "screen 0.84\n",
        heat->has_negatives ? "-3 '#0B3D70', -2 '#2F80C8', -1 '#A3CBEC', " : "",
        ink_colours[INK_ORANGE], heat->has_negatives ? -heat->limit : 0, heat->limit,
        heat->limit / 2);
    if (!heat->below)
        return;
    g_autofree char *below = g_strconcat("below the diagonal: ", heat->below, NULL);
    g_autofree char *above = g_strconcat("above the diagonal: ", heat->above, NULL);
    script_set_text(script, "label", below, LONGEST_LABEL, "at graph 0.5,0 center offset 0,-0.9");
    script_set_text(script, "label", above, LONGEST_LABEL,
                    "at graph 1,0.5 center rotate by -90 offset 1.8,0");
}

/* The mean over a square of `span` cells each way, leaving out undefined and absent edges. */
static double patch_mean(const Heatmap *heat, size_t top, size_t left, size_t span)
{
    double sum = 0;
    double count = 0;
    for (size_t row = top; row < MIN(top + span, heat->side); row++)
        for (size_t column = left; column < MIN(left + span, heat->side); column++) {
            const double value = heat->values[row * heat->side + column];
            const bool is_absent = isnan(value) || (value == 0 && heat->is_sparse && span > 1);
            sum += is_absent ? 0 : value;
            count += !is_absent;
        }
    return sum / count;
}

static double patch_middle(const Heatmap *heat, size_t first, size_t span)
{
    return (double)(first + MIN(first + span, heat->side) - 1) / 2;
}

/* Writes the value, or with less room only a minus sign, so that the sign shows without colour. */
static void write_sign(GString *script, const Heatmap *heat, size_t top, size_t left, size_t span)
{
    const double value = patch_mean(heat, top, left, span);
    const double share = value / heat->limit;
    const bool is_numbered = heat->side <= MOST_NUMBERED;
    if (isnan(share) || (!is_numbered && share > -0.1))
        return;
    const double lift = heat->rows && !is_numbered ? 0.3 : 0; /* to clear a kept edge's mark */
    g_autofree char *options = g_strdup_printf(
        "at %g,%.2f center front tc rgb '%s' font ',%d'", patch_middle(heat, left, span),
        patch_middle(heat, top, span) - lift, fabs(share) > 0.6 ? "white" : "black",
        heat->side <= MOST_NUMBERED / 2 ? 9 : 7);
    const Numeral number = is_numbered ? heatmap_number(heat, value) : (Numeral){ "-" };
    const bool is_negative = number.text[0] == '-';
    g_autofree char *text = g_strconcat(is_negative ? "−" : "", number.text + is_negative, NULL);
    script_set_text(script, "label", text, LONGEST_LABEL, options);
}

/* Where cells are too small to have names, a square of them shares one sign. */
static void write_signs(GString *script, const Heatmap *heat)
{
    const size_t span = heat->rows ? 1 : (heat->side + MOST_PATCHES - 1) / MOST_PATCHES;
    for (size_t top = 0; top < heat->side; top += span)
        for (size_t left = 0; left < heat->side; left += span)
            write_sign(script, heat, top, left, span);
}

const char *script_write_heatmap(GString *script, const Heatmap *heat)
{
    const double end = (double)heat->side - 0.5;
    g_string_append_printf(
        script,
        "unset xtics\nunset ytics\nset size square\nset border 15 front lw 0.5\n"
        "set xrange [-0.5:%.1f]\nset x2range [-0.5:%.1f]\nset yrange [%.1f:-0.5]\n"
        "set object 1 rectangle from graph 0,0 to graph 1,1 behind "
        "fc rgb '#BBBBBB' fs solid noborder\n",
        end, end, end);
    set_names(script, "y", heat->rows, "");
    set_names(script, "x2", heat->columns,
              heat->columns && text_widest(heat->columns) * (int)heat->side > 50
                  ? "rotate by 90 left"
                  : "");
    set_key(script, heat);
    write_signs(script, heat);
    g_string_append(script, "$heat << END\n");
    for (size_t at = 0; at < heat->side * heat->side; at++) {
        const double value = heat->values[at];
        if (!heat->rows)
            g_string_append_printf(script, "%.3g%c", value, (at + 1) % heat->side ? ' ' : '\n');
        else if (!isnan(value))
            g_string_append_printf(script, "%zu %zu %.6g\n", at % heat->side, at / heat->side,
                                   value);
    }
    g_string_append(script, "END\n");
    /* Named cells are drawn as rectangles, which stay sharp in any viewer. Without names there are
     * many, and one image keeps the file small. */
    return heat->rows ? ", $heat using 1:2:(0.5):(0.5):3 with boxxyerror fs solid noborder "
                        "lc palette notitle"
                      : ", $heat matrix with image notitle";
}
