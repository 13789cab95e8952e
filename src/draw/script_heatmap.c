#include "draw/script_heatmap.h"

#include "draw/heat_cells.h"
#include "draw/script_text.h"

#include <math.h>

enum { LONGEST_NAME = 24, FULL_SIZE_NAMES = 30, KEY_HATCHES = 9 };

static void set_names(GString *script, const char *axis, const GPtrArray *names,
                      const char *options)
{
    for (size_t i = 0, named = 0; names && i < names->len; i++) {
        g_autofree char *name = text_shorten(names->pdata[i], LONGEST_NAME);
        if (!*name)
            continue;
        g_autofree char *quoted = script_quote(name, true);
        g_string_append_printf(script, "set %stics nomirror %s %s %s(%s %zu)\n", axis, options,
                               names->len > FULL_SIZE_NAMES ? "font ',7'" : "",
                               named++ ? "add " : "", quoted, i);
    }
}

static void set_key(GString *script, const Heatmap *heat)
{
    const int first = heat->has_negatives ? -HEAT_STOPS : 0;
    for (int stop = first; stop <= HEAT_STOPS; stop++)
        g_string_append_printf(script, "%s%d '#%06X'",
                               stop == first ? "set palette defined (" : ", ", stop,
                               heat_stops[HEAT_STOPS + stop]);
    g_string_append_printf(script, ")\nset cbrange [%.15g:%.15g]\nset cbtics scale 0.5 (",
                           heat->has_negatives ? -heat->limit : 0, heat->limit);
    for (int half = 2; half >= (heat->has_negatives ? -2 : 0); half--)
        g_string_append_printf(script, "%s'%s' %.15g", half < 2 ? ", " : "",
                               heatmap_key_number(heat->limit * half / 2).text,
                               heat->limit * half / 2);
    g_string_append(
        script, ")\nset colorbox back vertical user origin graph 1.07,0.25 size graph 0.03,0.5\n"
                "set rmargin at screen 0.84\n");
    if (!heat->below)
        return;
    g_autofree char *below = g_strconcat("below the diagonal: ", heat->below, NULL);
    g_autofree char *above = g_strconcat("above the diagonal: ", heat->above, NULL);
    script_set_text(script, "label", below, LONGEST_LABEL, "at graph 0.5,0 center offset 0,-0.9");
    script_set_text(script, "label", above, LONGEST_LABEL,
                    "at graph 1,0.5 center rotate by -90 offset 1.8,0");
}

static void write_number(GString *script, const Heatmap *heat, size_t row, size_t column)
{
    const double value = heat->values[row * heat->across + column];
    if (isnan(value))
        return;
    g_autofree char *options =
        g_strdup_printf("at %zu,%zu center front tc rgb '%s' font ',%d'", column, row,
                        fabs(value) > 0.6 * heat->limit ? "white" : "black",
                        heat->across <= MOST_NUMBERED / 2 && heat->down <= FULL_SIZE_NAMES ? 9 : 7);
    script_set_text(script, "label", heatmap_number(heat, value).text, LONGEST_LABEL, options);
}

/* Both signs have the same greys in print, so negative cells are crossed by white diagonals, which
 * show as strongly as the colour does. Over small cells they would look like a pattern in the data.
 */
static void write_hatching(GString *script, GString *plot, const Heatmap *heat)
{
    const size_t start = script->len;
    for (size_t row = 0; row < heat->down; row++)
        for (size_t column = 0; column < heat->across; column++)
            if (heat->values[row * heat->across + column] < 0)
                g_string_append_printf(script, "%zu %zu\n", column, row);
    if (script->len == start)
        return;
    g_string_append(g_string_insert(script, (gssize)start, "$negative << END\n"), "END\n");
    g_string_append(plot, ", $negative using ($1-0.5):($2+0.5):(1):(-1) with vectors nohead lw 1 "
                          "lc rgb 'white' notitle");
    for (int i = 0; i < KEY_HATCHES; i++)
        g_string_append_printf(
            script,
            "set arrow from graph 1.07,%.3f rto graph 0.03,0.03 nohead front lw 1 lc rgb 'white'\n",
            0.25 + 0.25 * i / (KEY_HATCHES + 1));
}

void script_write_heatmap(GString *script, GString *plot, const Heatmap *heat)
{
    const double end = (double)heat->across - 0.5;
    /* Named cells are drawn as rectangles, which stay sharp in any viewer. Without names there are
     * many, and one image keeps the file small; but gnuplot has no image of one row or column. */
    const bool is_image = !(heat->rows && heat->columns) && MIN(heat->down, heat->across) > 1;
    g_string_append_printf(
        script,
        "unset xtics\nunset ytics\nset size ratio %.3f\nset border 15 front lw 0.5\n"
        "set xrange [-0.5:%.1f]\nset x2range [-0.5:%.1f]\nset yrange [%.1f:-0.5]\n"
        "set object 1 rectangle from graph 0,0 to graph 1,1 behind "
        "fc rgb '#BBBBBB' fs solid noborder\n",
        heatmap_ratio(heat), end, end, (double)heat->down - 0.5);
    set_names(script, "y", heat->rows, "scale 0");
    set_names(script, "y", heat->some_rows, "scale 0.4");
    set_names(script, "x2", heat->columns,
              heat->columns && text_widest(heat->columns) * (int)heat->across > 50
                  ? "scale 0 rotate by 90 left"
                  : "scale 0");
    set_key(script, heat);
    for (size_t at = 0; heatmap_is_numbered(heat) && at < heat->down * heat->across; at++)
        write_number(script, heat, at / heat->across, at % heat->across);
    g_string_append(script, "$heat << END\n");
    for (size_t at = 0; at < heat->down * heat->across; at++) {
        const double value = heat->values[at];
        if (is_image)
            g_string_append_printf(script, "%.3g%c", value, (at + 1) % heat->across ? ' ' : '\n');
        else if (!isnan(value))
            g_string_append_printf(script, "%zu %zu %.6g\n", at % heat->across, at / heat->across,
                                   value);
    }
    g_string_append(script, "END\n");
    g_string_append(plot, is_image ? ", $heat matrix with image notitle"
                                   : ", $heat using 1:2:(0.5):(0.5):3 with boxxyerror fs solid "
                                     "noborder lc palette notitle");
    if (heat->rows && heat->columns && !heatmap_is_numbered(heat))
        write_hatching(script, plot, heat);
}
