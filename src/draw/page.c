#include "draw/page.h"

#include "draw/axis.h"
#include "draw/density.h"
#include "draw/script_text.h"

#include <math.h>
#include <string.h>

static const double full_width = 7.2; /* of a journal's page */
static const double single_width = 5;
static const double row_height = 0.19;
static const double narrowest_plot = 1.5;
static const double tick_height = 0.27;

enum { MOST_CAPTION_LINES = 3, MOST_PARAGRAPH_LINES = 40 };

void page_clear(PageLayout *page)
{
    g_ptr_array_unref(page->title);
    g_ptr_array_unref(page->note);
    g_array_unref(page->legend);
    for (size_t i = 0; i < page->figure->count; i++) {
        g_ptr_array_unref(page->captions[i].title);
        g_ptr_array_unref(page->captions[i].x_label);
        g_ptr_array_unref(page->captions[i].y_label);
    }
}

/* An estimate of the text's width at 9 points in DejaVu Sans, the widest of the usual fonts. */
static double text_inches(const char *text)
{
    double ems = 0;
    for (const char *c = text; *c; c = g_utf8_next_char(c)) {
        if (strchr(" .,:;'|!ijlftr()[]-/I", *c))
            ems += 0.35;
        else if (strchr("mwMW%@=+<>", *c))
            ems += 0.92;
        else
            ems += g_ascii_isupper(*c) ? 0.72 : 0.63 * text_char_width(g_utf8_get_char(c));
    }
    return ems * 9 / 72;
}

static double widest(const GPtrArray *texts, int most_columns)
{
    double width = 0;
    for (size_t i = 0; i < texts->len; i++) {
        g_autofree char *shown = text_shorten(texts->pdata[i], most_columns);
        width = fmax(width, text_inches(shown));
    }
    return width;
}

double page_character_width(const Panel *panel)
{
    double inches = 0;
    double characters = 0;
    for (guint i = 0; i < panel->labels->len; i++) {
        inches += text_inches(g_array_index(panel->labels, Label, i).text);
        characters += text_width(g_array_index(panel->labels, Label, i).text);
    }
    return fmax(inches / fmax(characters, 1), 0.075);
}

/* Wraps text to `width` inches. It is cut after `most` lines, with an ellipsis. */
static GPtrArray *wrap(const char *text, double width, guint most)
{
    g_autofree char *clean = text_clean(text ? text : "");
    int columns = (int)(width * 18) + 1;
    GPtrArray *lines = text_wrap(clean, columns);
    while (columns > 8 && widest(lines, columns) > width) {
        g_ptr_array_unref(lines);
        lines = text_wrap(clean, --columns);
    }
    if (lines->len > most) {
        g_autofree char *last = g_strconcat(lines->pdata[most - 1], " …", NULL);
        g_ptr_array_set_size(lines, (int)most - 1);
        strings_add(lines, "%s", last);
    }
    return lines;
}

double page_lines_height(const GPtrArray *lines)
{
    return lines ? PAGE_LINE_HEIGHT * lines->len : 0;
}

double page_y_tics(double height)
{
    return fmin(height / 0.3, 8);
}

double page_tics_height(const Panel *panel)
{
    return panel->no_axes || panel->heat ? 0 : tick_height;
}

double page_tics_width(const Panel *panel, double height)
{
    if (panel->no_axes || panel->heat)
        return 0;
    if (panel->rows)
        return widest(panel->rows, LONGEST_LABEL) + 0.12;
    return 0.08 * axis_tick_width(axis_padded(panel->y), page_y_tics(height)) + 0.17;
}

static double natural_height(const Figure *figure, const Panel *panel)
{
    if (panel->rows)
        return row_height * fmax(panel->rows->len, 2);
    return figure_down(figure) > 1 ? 1.9 : (figure_across(figure) > 2 ? 2.2 : 2.8);
}

static double natural_width(const Figure *figure)
{
    if (figure->inches.x > 0)
        return figure->inches.x;
    return figure->count > 1 || figure->panels[0].rows ? full_width : single_width;
}

/* Gives the plots of each row one height. */
static void set_heights(PageLayout *page)
{
    const Figure *figure = page->figure;
    const size_t across = figure_across(figure);
    const double given = figure->inches.y / (double)figure_down(figure) - 4 * PAGE_LINE_HEIGHT;
    for (size_t i = 0; i < figure->count; i++) {
        double height = given;
        for (size_t j = i - i % across;
             given <= 0 && j < MIN(i - i % across + across, figure->count); j++)
            height = fmax(height, natural_height(figure, &figure->panels[j]));
        page->plots[i].height = height;
        page->captions[i].y_label =
            wrap(figure->panels[i].y_label, fmax(height, 1), MOST_CAPTION_LINES);
    }
}

/* Gives all plots one width, and widens the page if long names leave them too little. */
static void set_widths(PageLayout *page)
{
    const Figure *figure = page->figure;
    const size_t across = figure_across(figure);
    double margins[MOST_PANELS] = { 0 };
    for (size_t i = 0; i < figure->count; i++)
        margins[i % across] = fmax(margins[i % across],
                                   page_lines_height(page->captions[i].y_label) +
                                       page_tics_width(&figure->panels[i], page->plots[i].height));
    double taken = PAGE_MARGIN;
    for (size_t column = 0; column < across; column++)
        taken += margins[column] + PAGE_GUTTER;
    const double width = fmax((natural_width(figure) - taken) / (double)across, narrowest_plot);
    page->size.x = taken + width * (double)across;
    double left = PAGE_MARGIN;
    for (size_t i = 0; i < figure->count; i++) {
        left = (i % across ? left + width + PAGE_GUTTER : PAGE_MARGIN) + margins[i % across];
        page->plots[i].left = left;
        page->plots[i].width = width;
        page->captions[i].title =
            wrap(figure->panels[i].title, width + PAGE_GUTTER, MOST_CAPTION_LINES);
        page->captions[i].x_label =
            wrap(figure->panels[i].x_label, width + PAGE_GUTTER, MOST_CAPTION_LINES);
    }
}

/* Places the row of panels that starts with `first`, and returns where it ends. */
static double place_row(PageLayout *page, size_t first, double top)
{
    const size_t end = MIN(first + figure_across(page->figure), page->figure->count);
    double above = 0;
    double below = 0;
    for (size_t i = first; i < end; i++) {
        const Panel *panel = &page->figure->panels[i];
        above = fmax(above, page_lines_height(page->captions[i].title));
        below = fmax(below, page_lines_height(page->captions[i].x_label) + page_tics_height(panel));
    }
    for (size_t i = first; i < end; i++)
        page->plots[i].top = top + above + PAGE_MARGIN / 2;
    return page->plots[first].top + page->plots[first].height + below + PAGE_MARGIN;
}

static bool look_alike(const Layer *a, const Layer *b)
{
    return a->mark == b->mark && a->ink == b->ink && a->dashed == b->dashed &&
           a->weight == b->weight && a->strength == b->strength;
}

static gboolean is_same_entry(gconstpointer first, gconstpointer second)
{
    const Layer *a = first;
    const Layer *b = second;
    return look_alike(a, b) && text_equal(a->label, b->label);
}

static GPtrArray *named_layers(const Panel *panels, size_t count)
{
    GPtrArray *named = g_ptr_array_new();
    for (const Panel *panel = panels; panel < panels + count; panel++) {
        for (size_t l = 0; l < panel->layers->len; l++) {
            Layer *layer = panel->layers->pdata[l];
            if (layer->label && layer->points->len > 0 &&
                !g_ptr_array_find_with_equal_func(named, layer, is_same_entry, NULL))
                g_ptr_array_add(named, layer);
        }
    }
    return named;
}

/* One legend cannot serve panels that give the same mark different meanings. */
static bool is_ambiguous(const GPtrArray *layers)
{
    for (size_t i = 0; i < layers->len; i++)
        for (size_t j = 0; j < i; j++)
            if (look_alike(layers->pdata[i], layers->pdata[j]))
                return true;
    return false;
}

static double entry_width(const Layer *layer)
{
    g_autofree char *label = text_shorten(layer->label, LONGEST_LABEL);
    return LEGEND_SAMPLE_WIDTH + text_inches(label) + PAGE_GUTTER;
}

/* Places the entries in centred lines from the top of `box`, and returns the y below them. */
static double place_legend(PageLayout *page, const GPtrArray *layers, PageBox box)
{
    for (size_t first = 0, end = 0; first < layers->len; first = end) {
        double width = entry_width(layers->pdata[end++]) - PAGE_GUTTER;
        while (end < layers->len && width + entry_width(layers->pdata[end]) < box.width)
            width += entry_width(layers->pdata[end++]);
        const double left = fmin(box.left + (box.width - width) / 2, page->size.x - width);
        Point at = { fmax(left, 0), box.top + row_height / 2 };
        for (size_t i = first; i < end; i++) {
            g_array_append_vals(page->legend, &(LegendEntry){ layers->pdata[i], at }, 1);
            at.x += entry_width(layers->pdata[i]);
        }
        box.top += row_height;
    }
    return box.top + (layers->len ? PAGE_MARGIN / 2 : 0);
}

/* Gives each panel in the row that starts with `first` its own legend, and returns the y below
 * them. */
static double place_own_legends(PageLayout *page, size_t first, double top)
{
    const Figure *figure = page->figure;
    double bottom = top;
    for (size_t i = first; i < MIN(first + figure_across(figure), figure->count); i++) {
        g_autoptr(GPtrArray) layers = named_layers(&figure->panels[i], 1);
        const PageBox box = { page->plots[i].left, top, page->plots[i].width, 0 };
        bottom = fmax(bottom, place_legend(page, layers, box));
    }
    return bottom;
}

/* Places the panels with their legends, and returns where they end. */
static double place_panels(PageLayout *page, double top)
{
    const Figure *figure = page->figure;
    g_autoptr(GPtrArray) layers = named_layers(figure->panels, figure->count);
    const bool shared = !is_ambiguous(layers);
    for (size_t first = 0; first < figure->count; first += figure_across(figure)) {
        top = place_row(page, first, top);
        top = shared ? top : place_own_legends(page, first, top);
    }
    return shared ? place_legend(page, layers,
                                 (PageBox){ PAGE_MARGIN, top, page->size.x - 2 * PAGE_MARGIN, 0 })
                  : top;
}

static char *full_note(const Figure *figure)
{
    g_autofree char *heaps = density_describe(figure);
    if (!heaps || !figure->note)
        return g_strdup(heaps ? heaps : figure->note);
    return g_strconcat(figure->note, " ", heaps, NULL);
}

PageLayout page_lay_out(const Figure *figure)
{
    PageLayout page = { .figure = figure,
                        .legend = g_array_new(FALSE, FALSE, sizeof(LegendEntry)) };
    set_heights(&page);
    set_widths(&page);
    const double width = page.size.x - 2 * PAGE_MARGIN;
    /* Bold letters are wider. */
    page.title = wrap(figure->title, width / 1.15, MOST_PARAGRAPH_LINES);
    g_autofree char *note = full_note(figure);
    page.note = wrap(note, width, MOST_PARAGRAPH_LINES);
    page.note_top = place_panels(&page, PAGE_MARGIN + page_lines_height(page.title) +
                                            (page.title->len ? PAGE_MARGIN / 2 : 0));
    page.size.y = page.note_top + page_lines_height(page.note) + (page.note->len ? PAGE_MARGIN : 0);
    return page;
}
