/* A figure laid out for paper. */
#include "plot/axis.h"
#include "plot/script_parts.h"

#include <math.h>
#include <string.h>

const FileFormat file_formats[] = {
    { ".svg", "svg", "", 96, "font 'sans-serif,13' background 'white'", false },
    { ".png", "pngcairo", "", 192, "font 'sans,10' fontscale 2 linewidth 2 pointscale 2", false },
    { ".pdf", "pdfcairo", "in", 1, "font 'sans,13' pointscale 0.7", false },
    { ".gp", "pdfcairo", "in", 1, "font 'sans,13' pointscale 0.7", true },
    { .extension = NULL },
};

const FileFormat window_formats[] = {
    { NULL, "qt", "", 96, "font 'sans,10' title 'corrlens'", false },
    { NULL, "wxt", "", 96, "font 'sans,10' title 'corrlens'", false },
    { NULL, "aqua", "", 96, "font 'Helvetica,13' title 'corrlens'", false },
    { NULL, "x11", "", 96, "title 'corrlens'", false },
    { .terminal = NULL },
};

const FileFormat *file_format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const FileFormat *format = file_formats; dot && format->extension; format++)
        if (text_among(dot, format->extension))
            return format;
    return NULL;
}

static const double note_line_inches = 0.2;

static void put_note(GString *script, const GPtrArray *lines, double height)
{
    for (size_t i = 0; i < lines->len; i++) {
        g_autofree char *place = g_strdup_printf(
            "at screen 0.03,%.4f", ((double)(lines->len - i) - 0.2) * note_line_inches / height);
        script_set_text(script, "label", lines->pdata[i], LONGEST_STRING, place);
    }
}

char *script_for_file(const Figure *figure, const FileFormat *format)
{
    const GPtrArray *rows = figure->panels[0].rows;
    const double width = rows ? 7 + 0.08 * MIN(text_widest(rows), LONGEST_LABEL)
                              : 2 + 4.5 * (double)figure_across(figure);
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, (int)(12 * width)) : strings_new();
    const double foot = note->len ? (note->len + 0.5) * note_line_inches : 0;
    const double height =
        foot + (rows ? 1.8 + 0.24 * rows->len : 1.4 + 3.8 * (double)figure_down(figure));
    GString *script = g_string_new(NULL);
    g_string_printf(script, "set terminal %s size %g%s,%g%s noenhanced %s\n%s", format->terminal,
                    round(width * format->per_inch * 8) / 8, format->unit,
                    round(height * format->per_inch * 8) / 8, format->unit, format->options,
                    script_shared_style);
    /* The first panel's legend serves all, in a row of its own at the foot. */
    g_string_append_printf(script,
                           "set key at screen 0.5,%.4f center center horizontal "
                           "maxrows 1 Left reverse samplen 1 width 2\n",
                           (foot + 0.16) / height);
    g_autofree char *layout = g_strdup_printf("multiplot layout %zu,%zu title", figure_down(figure),
                                              figure_across(figure));
    script_set_text(script, layout, figure->title, (int)(13 * width), "");
    put_note(script, note, height);
    for (const Panel *panel = figure->panels; panel < figure->panels + figure->count; panel++) {
        g_string_append_printf(script, "set border %d\nset rmargin 3\n", panel->rows ? 1 : 3);
        if ((size_t)(panel - figure->panels) / figure_across(figure) + 1 == figure_down(figure))
            g_string_append_printf(script, "set bmargin at screen %.4f\n", (foot + 1.1) / height);
        script_set_text(script, "title", panel->title, LONGEST_LABEL, "");
        script_set_text(script, "xlabel", panel->x_label,
                        (int)(12 * width) / (int)figure_across(figure), "");
        script_set_text(script, "ylabel", panel->y_label, LONGEST_LABEL, "");
        axis_set_x(script, panel, 50);
        if (panel->rows)
            script_set_rows(script, panel->rows, LONGEST_LABEL);
        else
            axis_set(script, 'y', axis_padded(panel->y), 8);
        script_write_layers(script, panel, NULL);
        g_string_append(script, "unset key\n");
    }
    g_string_append(script, "unset multiplot\n");
    return g_string_free(script, FALSE);
}
