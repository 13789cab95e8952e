/* A figure laid out for paper. */
#include "draw/axis.h"
#include "draw/density.h"
#include "draw/page.h"
#include "draw/script.h"
#include "draw/script_layers.h"
#include "draw/script_text.h"

#include <math.h>
#include <string.h>

/* Each terminal has units of its own; these give 9-point text, and lines and marks to match. */
#define PDF_OPTIONS "font 'sans,9' fontscale 0.75 linewidth 1.2 pointscale 0.8"

static const FileFormat file_formats[] = {
    { ".svg", "svg", "", 96, "font 'sans-serif,9' fontscale 1.333 linewidth 0.8 background 'white'",
      "</svg>", false },
    { ".png", "pngcairo", "", 300, "font 'sans,9' fontscale 3.125 linewidth 2.5 pointscale 3.2",
      "IEND", false },
    { ".pdf", "pdfcairo", "in", 1, PDF_OPTIONS, "%%EOF", false },
    { ".gp", "pdfcairo", "in", 1, PDF_OPTIONS, NULL, true },
    { .extension = NULL },
};

/* Not x11, which garbles all but Latin-1, and does not say when it finds no display. */
const FileFormat window_formats[] = {
    { NULL, "wxt", "", 120, "font 'sans,11' title 'corrlens'", NULL, false },
    { NULL, "qt", "", 120, "font 'sans,11' title 'corrlens'", NULL, false },
    { NULL, "aqua", "", 120, "font 'Helvetica,15' title 'corrlens'", NULL, false },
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

static void put_text(GString *script, const PageLayout *page, const char *text, Point at,
                     const char *options)
{
    g_autofree char *place = g_strdup_printf("at screen %.4f,%.5f %s", at.x / page->size.x,
                                             1 - at.y / page->size.y, options);
    script_set_text(script, "label", text, LONGEST_STRING, place);
}

/* `at` is on the upper edge of the first line. */
static void put_lines(GString *script, const PageLayout *page, const GPtrArray *lines, Point at,
                      const char *options)
{
    for (guint i = 0; i < lines->len; i++)
        put_text(script, page, lines->pdata[i],
                 (Point){ at.x, at.y + (i + 0.5) * PAGE_LINE_HEIGHT }, options);
}

static void set_margins(GString *script, const PageLayout *page, PageBox box)
{
    g_string_append_printf(script,
                           "set lmargin at screen %.4f\nset rmargin at screen %.4f\n"
                           "set tmargin at screen %.5f\nset bmargin at screen %.5f\n",
                           box.left / page->size.x, (box.left + box.width) / page->size.x,
                           1 - box.top / page->size.y, 1 - (box.top + box.height) / page->size.y);
}

static void put_captions(GString *script, const PageLayout *page, size_t index)
{
    const Panel *panel = &page->figure->panels[index];
    const Captions *captions = &page->captions[index];
    const PageBox box = page->plots[index];
    const double middle = box.left + box.width / 2;
    const double foot = box.top + box.height + page_tics_height(panel);
    put_lines(script, page, captions->title,
              (Point){ middle, box.top - PAGE_MARGIN / 2 - page_lines_height(captions->title) },
              "center");
    put_lines(script, page, captions->x_label, (Point){ middle, foot }, "center");
    const double left =
        box.left - page_tics_width(panel, box.height) - page_lines_height(captions->y_label);
    for (guint i = 0; i < captions->y_label->len; i++)
        put_text(script, page, captions->y_label->pdata[i],
                 (Point){ left + (i + 0.4) * PAGE_LINE_HEIGHT, box.top + box.height / 2 },
                 "center rotate by 90");
}

/* gnuplot chooses a heatmap's margins, since names stand on two sides. It leaves too little room
 * for the colour key's numbers, so the area is narrowed by a gutter. */
static void set_heat_area(GString *script, const PageLayout *page, PageBox box)
{
    g_string_append_printf(script, "set origin 0,%.5f\nset size %.4f,%.5f\n",
                           1 - (box.top + box.height) / page->size.y,
                           1 - PAGE_GUTTER / page->size.x, box.height / page->size.y);
}

static void write_panel(GString *script, const PageLayout *page, size_t index)
{
    const PageBox box = page->plots[index];
    Panel panel = density_with_room(&page->figure->panels[index]);
    panel.room = (Point){ box.width / page_character_width(&panel), box.height / 0.15 };
    g_string_append_printf(script, "\n# Panel %zu\nset border %d\nset tics scale 0.6\n", index + 1,
                           panel.rows ? 1 : 3);
    (panel.heat ? set_heat_area : set_margins)(script, page, box);
    put_captions(script, page, index);
    const double room = box.width / 0.08;
    axis_set_x(script, &panel, axis_scale_across(axis_padded(panel.x), room), room);
    /* Pale lines lead the eye from a row's name to its mark. */
    g_string_append(script,
                    panel.rows ? "set grid ytics lt 1 lw 0.6 lc rgb '#E6E6E6'\n" : "unset grid\n");
    if (panel.rows)
        axis_set_rows(script, panel.rows, LONGEST_LABEL);
    else
        axis_set(script, 'y', axis_scale(axis_padded(panel.y), page_y_tics(box.height)));
    script_write_layers(script, &panel, NULL, NULL);
}

static void add_entry(GString *script, const PageLayout *page, Panel *samples, const Layer *layer,
                      Point at)
{
    Layer *sample = panel_add_layer(samples, layer->mark, layer->ink, NULL);
    sample->dashed = layer->dashed;
    sample->weight = layer->weight;
    sample->strength = layer->strength;
    const bool is_line = layer->mark >= MARK_SEGMENT;
    panel_add_point(samples, sample, at.x + LEGEND_SAMPLE_WIDTH * (is_line ? 0 : 0.6), at.y);
    /* pngcairo bevels the start of a wide line that is exactly level. */
    if (is_line)
        panel_add_point(samples, sample, at.x + LEGEND_SAMPLE_WIDTH * 0.8, at.y + 0.001);
    g_autofree char *label = text_shorten(layer->label, LONGEST_LABEL);
    put_text(script, page, label, (Point){ at.x + LEGEND_SAMPLE_WIDTH, at.y }, "left");
}

/* gnuplot's own key knows only one panel, and cannot wrap where it is told to. So the legend is one
 * more plot, over the whole page. */
static void write_legend(GString *script, const PageLayout *page)
{
    g_autoptr(Figure) holder = figure_new();
    Panel *samples = figure_add_panel(holder);
    samples->no_axes = true;
    g_string_append_printf(script,
                           "\n# The legend\nreset\n%sunset key\nset xrange [0:%.4f]\n"
                           "set yrange [%.4f:0]\n",
                           SCRIPT_PREAMBLE, page->size.x, page->size.y);
    set_margins(script, page, (PageBox){ 0, 0, page->size.x, page->size.y });
    for (size_t i = 0; i < page->legend->len; i++) {
        const LegendEntry *entry = &g_array_index(page->legend, LegendEntry, i);
        add_entry(script, page, samples, entry->layer, entry->at);
    }
    script_write_layers(script, samples, NULL, NULL);
}

char *script_for_file(const Figure *figure, const FileFormat *format)
{
    PageLayout page = page_lay_out(figure);
    GString *script = g_string_new(NULL);
    g_string_printf(
        script,
        "set terminal %s size %g%s,%g%s noenhanced %s\n%sset minussign\nunset key\nset multiplot\n",
        format->terminal, round(page.size.x * 100) / 100 * format->per_inch, format->unit,
        round(page.size.y * 100) / 100 * format->per_inch, format->unit, format->options,
        SCRIPT_PREAMBLE);
    put_lines(script, &page, page.title, (Point){ page.size.x / 2, PAGE_MARGIN },
              "center font 'sans-serif Bold'");
    put_lines(script, &page, page.note, (Point){ PAGE_MARGIN, page.note_top }, "left");
    for (size_t index = 0; index < figure->count; index++)
        write_panel(script, &page, index);
    if (page.legend->len > 0)
        write_legend(script, &page);
    g_string_append(script, "unset multiplot\n");
    page_clear(&page);
    return g_string_free(script, FALSE);
}
