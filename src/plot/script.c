#include "plot/script.h"

#include "base/memory.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_LABEL = 60,
    LONGEST_STRING = 800,
    THIN_ABOVE = 2000,
    FILE_GRAIN = 400,
    FEW_POINTS = 30
};

const char *const ink_colours[INK_COUNT] = { "000000", "888888", "2F80C8", "D55E00" };

const FileFormat file_formats[] = {
    { ".svg", "svg", "", 96, "font 'sans-serif,13' background 'white'" },
    { ".png", "pngcairo", "", 192, "font 'sans,10' fontscale 2 linewidth 2 pointscale 2" },
    { ".pdf", "pdfcairo", "in", 1, "font 'sans,13' pointscale 0.7" },
    { NULL, NULL, NULL, 0, NULL },
};

const FileFormat *file_format_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    for (const FileFormat *format = file_formats; dot && format->extension; format++)
        if (text_among(dot, format->extension))
            return format;
    return NULL;
}

char *script_quote(const char *text, bool in_tics)
{
    g_autofree char *clean = text_clean(text);
    GString *quoted = g_string_new("\"");
    /* gnuplot 6 reads a line in pieces of 1,024 bytes, and loses a backslash that ends one. So each
     * string stays short, and has a line to itself. */
    for (const char *c = clean; *c && (quoted->len < LONGEST_STRING || (*c & 0xC0) == 0x80); c++) {
        /* A backtick runs a command, and @ expands a macro. */
        if (*c == '`' || *c == '@')
            g_string_append_printf(quoted, "\\%03o", (unsigned)*c);
        else if (*c == '\\' || *c == '"')
            g_string_append_printf(quoted, "\\%c", *c);
        else if (*c == '%' && in_tics)
            g_string_append(quoted, "%%");
        else
            g_string_append_c(quoted, *c);
        /* gnuplot would read \U+XXXX as a character, and ]]> would end its SVG's text. */
        if (g_str_has_prefix(c, "\\U+") || g_str_has_prefix(c, "]>"))
            g_string_append(quoted, "\u200B");
    }
    g_string_append_c(quoted, '"');
    return g_string_free(quoted, FALSE);
}

static void set_text(GString *script, const char *command, const char *text, int width,
                     const char *options)
{
    g_autofree char *fitted = text_shorten(text ? text : "", width);
    g_autofree char *quoted = script_quote(fitted, false);
    g_string_append_printf(script, "set %s %s %s\n", command, quoted, options);
}

static Range padded(Range range)
{
    if (isnan(range.least))
        return (Range){ -1, 1 };
    const double span = range.most - range.least;
    const double margin =
        span > 1e-12 * fabs(range.most) ? span / 25 : fmax(fabs(range.most), 1) / 2;
    return (Range){ range.least - margin, range.most + margin };
}

/* The distance between at most `tics` round numbers along the range. */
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

static int tick_width(Range range, double tics)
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

static void set_axis(GString *script, char axis, Range range, double tics)
{
    const double step = round_step(range, tics);
    g_string_append_printf(
        script, "set %crange [%.15e:%.15e]\nset %ctics %.1e\nset format %c '%%.%dg'\n", axis,
        range.least, range.most, axis, step, axis, tick_digits(range, step));
}

/* Ticks at 1, 2 and 5 times each power of ten, or at fewer of them where there is no room. */
static void set_log_ticks(GString *script, Range range, double tics)
{
    static const double rungs[] = { 1, 2, 5 };
    const double decades = range.most - range.least;
    const size_t used = 3 * decades <= tics ? 3 : 1;
    const int stride = (int)ceil(decades / fmax(tics, 1));
    const char *comma = "";
    g_string_append(script, "set xtics (");
    for (int power = (int)floor(range.least); power <= (int)ceil(range.most); power += stride)
        for (size_t r = 0; r < used; r++, comma = ", ")
            g_string_append_printf(script, "%s'%g' %.6f", comma, rungs[r] * pow(10, power),
                                   power + log10(rungs[r]));
    g_string_append(script, ")\n");
}

/* Less than a decade may hold no such tick, so it gets evenly valued ones. */
static void set_close_log_ticks(GString *script, Range range, double tics)
{
    const Range values = { pow(10, range.least), pow(10, range.most) };
    const double step = round_step(values, fmax(0.7 * tics, 3));
    const double first = ceil(values.least / step);
    g_string_append(script, "set xtics (");
    for (int i = 0; i == 0 || (first + i) * step <= values.most; i++)
        g_string_append_printf(script, "%s'%g' %.6f", i ? ", " : "", (first + i) * step,
                               log10((first + i) * step));
    g_string_append(script, ")\n");
}

/* `room` is in characters. */
static void set_x_axis(GString *script, const Panel *panel, double room)
{
    const Range range = padded(panel->x);
    const double tics = fmin(room / 6, 10);
    set_axis(script, 'x', range, fmin(tics, room / (tick_width(range, tics) + 2)));
    if (panel->log_x)
        (range.most - range.least < 1 ? set_close_log_ticks : set_log_ticks)(script, range, tics);
}

static void set_rows(GString *script, const GPtrArray *rows, int width)
{
    g_string_append_printf(script, "set yrange [%.1f:-0.5]\n", rows->len - 0.5);
    for (size_t row = 0; row < rows->len; row++) {
        g_autofree char *label = text_shorten(rows->pdata[row], width);
        g_autofree char *quoted = script_quote(label, true);
        g_string_append_printf(script, "set ytics scale 0 %s(%s %zu)\n", row ? "add " : "", quoted,
                               row);
    }
}

static int widest(const GPtrArray *texts)
{
    int width = 0;
    for (size_t i = 0; i < texts->len; i++)
        width = MAX(width, text_width(texts->pdata[i]));
    return width;
}

static size_t grid_place(double value, Range range, size_t grain)
{
    return (size_t)((value - range.least) / (range.most - range.least) * (double)(grain - 1));
}

/* A large cloud keeps one point in each square of a fine grid, so every outlier stays. */
static void write_points(GString *script, const Panel *panel, const Layer *layer, size_t across,
                         size_t down)
{
    const bool thin = layer->is_cloud && layer->points->len > THIN_ABOVE;
    g_autofree bool *taken = NEW(bool, thin ? across *down : 0);
    const Range x = padded(panel->x);
    const Range y = padded(panel->y);
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point point = g_array_index(layer->points, Point, i);
        if (thin) {
            bool *square =
                &taken[grid_place(point.y, y, down) * across + grid_place(point.x, x, across)];
            if (*square)
                continue;
            *square = true;
        }
        g_string_append_printf(script, "%.15g %.15g\n%s", point.x, point.y,
                               layer->mark >= MARK_SEGMENT && i % 2 ? "\n" : "");
    }
}

/* In a pane, a cloud is drawn as fine dots. Two get marks of their own shapes if there is room, or
 * if there is no colour to tell them apart. */
static bool as_dots(const Panel *panel, const Pane *pane)
{
    size_t points = 0;
    bool labelled = false;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        points += layer->points->len;
        labelled |= layer->label != NULL;
    }
    if (!labelled)
        return points > FEW_POINTS;
    return 4 * points > (size_t)pane->columns * (size_t)pane->rows && !pane->monochrome;
}

static void append_style(GString *plot, const Layer *layer, const Pane *pane, bool dots)
{
    static const int point_types[] = {
        [MARK_CIRCLE] = 7, [MARK_TRIANGLE] = 9, [MARK_CROSS] = 2, [MARK_DIAMOND] = 13
    };
    if (layer->mark >= MARK_SEGMENT)
        g_string_append_printf(plot, " with lines lw %.1f",
                               layer->mark == MARK_TREND
                                   ? TREND_WIDTH
                                   : (layer->mark == MARK_CURVE ? CURVE_WIDTH : 1.5));
    else if (layer->is_cloud && pane)
        g_string_append_printf(plot, " with points pt %d", dots ? 0 : point_types[layer->mark] - 1);
    else
        g_string_append_printf(
            plot, " with points pt %d ps %.1f", point_types[layer->mark],
            (layer->is_cloud ? 0.7 : 1.1) *
                (layer->mark == MARK_TRIANGLE || layer->mark == MARK_DIAMOND ? 1.3 : 1));
    g_string_append_printf(plot, " lc rgb '#%s%s'", layer->is_cloud && !pane ? "60" : "",
                           ink_colours[layer->ink]);
}

/* `pane` is the panel's own area, or NULL for a file. */
static void write_layers(GString *script, const Panel *panel, const Pane *pane)
{
    g_autoptr(GString) plot = g_string_new("plot NaN notitle");
    const bool dots = pane && as_dots(panel, pane);
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->points->len == 0)
            continue;
        g_string_append_printf(script, "$layer%zu << END\n", l);
        write_points(script, panel, layer, pane ? 2 * (size_t)pane->columns + 2 : FILE_GRAIN,
                     pane ? 4 * (size_t)pane->rows + 2 : FILE_GRAIN);
        g_autofree char *title = script_quote(layer->label ? layer->label : "", false);
        g_string_append_printf(script, "END\nname%zu = %s\n", l, title);
        g_string_append_printf(plot, ", $layer%zu", l);
        append_style(plot, layer, pane, dots);
        g_string_append_printf(plot, " title name%zu", l);
    }
    if (!isnan(panel->guide))
        g_string_append_printf(
            script,
            "set arrow from %.15g, graph 0 to %.15g, graph 1 nohead back dt 2 lc rgb '#%s'\n",
            panel->guide, panel->guide, ink_colours[panel->rows ? INK_FAINT : INK_PLAIN]);
    g_string_append_printf(script, "%s\nunset arrow\nunset label\n", plot->str);
}

static const char shared_style[] = "set encoding utf8\nset samples 2\n"
                                   "set tics out nomirror\n";

static const double note_line_inches = 0.2;

static void put_note(GString *script, const GPtrArray *lines, double height)
{
    for (size_t i = 0; i < lines->len; i++) {
        g_autofree char *place = g_strdup_printf(
            "at screen 0.03,%.4f", ((double)(lines->len - i) - 0.2) * note_line_inches / height);
        set_text(script, "label", lines->pdata[i], LONGEST_STRING, place);
    }
}

char *script_for_file(const Figure *figure, const FileFormat *format)
{
    const GPtrArray *rows = figure->panels[0].rows;
    const double width =
        rows ? 7 + 0.08 * MIN(widest(rows), LONGEST_LABEL) : 2 + 4.5 * (double)figure->count;
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, (int)(12 * width)) : strings_new();
    const double foot = note->len ? (note->len + 0.5) * note_line_inches : 0;
    const double height = foot + (rows ? 1.8 + 0.24 * rows->len : 5.2);
    GString *script = g_string_new(NULL);
    g_string_printf(script, "set terminal %s size %g%s,%g%s noenhanced %s\n%s", format->terminal,
                    round(width * format->per_inch * 8) / 8, format->unit,
                    round(height * format->per_inch * 8) / 8, format->unit, format->options,
                    shared_style);
    /* The first panel's legend serves all, in a row of its own at the foot. */
    g_string_append_printf(
        script,
        "set bmargin at screen %.4f\nset key at screen 0.5,%.4f center center horizontal "
        "maxrows 1 Left reverse samplen 1 width 2\n",
        (foot + 1.1) / height, (foot + 0.16) / height);
    g_autofree char *layout = g_strdup_printf("multiplot layout 1,%zu title", figure->count);
    set_text(script, layout, figure->title, (int)(13 * width), "");
    put_note(script, note, height);
    for (const Panel *panel = figure->panels; panel < figure->panels + figure->count; panel++) {
        g_string_append_printf(script, "set border %d\nset rmargin 3\n", panel->rows ? 1 : 3);
        if (panel->title)
            set_text(script, "title", panel->title, LONGEST_LABEL, "");
        set_text(script, "xlabel", panel->x_label, (int)(12 * width) / (int)figure->count, "");
        set_text(script, "ylabel", panel->y_label, LONGEST_LABEL, "");
        set_x_axis(script, panel, 50);
        if (panel->rows)
            set_rows(script, panel->rows, LONGEST_LABEL);
        else
            set_axis(script, 'y', padded(panel->y), 8);
        write_layers(script, panel, NULL);
        g_string_append(script, "unset key\n");
    }
    g_string_append(script, "unset multiplot\n");
    return g_string_free(script, FALSE);
}

int script_natural_rows(const Figure *figure)
{
    const GPtrArray *rows = figure->panels[0].rows;
    return rows ? (int)rows->len + AXIS_ROWS + 2 : 20;
}

/* Text whose first cell (or, if `right`, last) is at `column`. */
static void put_label(GString *script, const Pane *pane, const char *text, int column, int row,
                      int width, const char *options)
{
    g_autofree char *place =
        g_strdup_printf("at screen %.6f,%.6f %s", (double)column / pane->columns,
                        1 - (row + 0.5) / pane->rows, options);
    set_text(script, "label", text, width, place);
}

/* Writes the legend leftwards from `end`, and returns where it starts. */
static int put_legend(GString *script, const Pane *pane, const Panel *panel, int end, int row)
{
    static const char *const glyphs[] = {
        [MARK_CIRCLE] = "●", [MARK_TRIANGLE] = "▲", [MARK_CROSS] = "×",  [MARK_SEGMENT] = "─",
        [MARK_CURVE] = "─",  [MARK_TREND] = "═",    [MARK_DIAMOND] = "◆"
    };
    for (size_t l = panel->layers->len; l-- > 0;) {
        const Layer *layer = panel->layers->pdata[l];
        if (!layer->label || layer->points->len == 0)
            continue;
        g_autofree char *label =
            text_shorten(layer->label, MAX(pane->columns / (layer->mark == MARK_TREND ? 3 : 5), 8));
        g_autofree char *entry = g_strconcat(glyphs[layer->mark], " ", label, NULL);
        g_autofree char *colour = g_strdup_printf("tc rgb '#%s'", ink_colours[layer->ink]);
        end -= text_width(entry) + 1;
        put_label(script, pane, entry, end + 1, row, pane->columns, colour);
        end--;
    }
    return end;
}

/* Puts the axes through the middle of cells, so that each row of a forest is one row of text. */
static void write_pane_panel(GString *script, const Panel *panel, const Pane *pane, int left,
                             int right)
{
    const int top = pane->bare ? 0 : 1 + (panel->title != NULL);
    const int bottom = pane->rows - AXIS_ROWS - !pane->bare;
    /* The lowest point must clear the row that the axis is drawn in. */
    Range y = padded(panel->y);
    y.least -= (y.most - y.least) / (2 * (bottom - top));
    int axis = left + MAX(tick_width(y, (bottom - top) / 2.0), 3) + 1;
    if (panel->rows)
        axis = left + (pane->bare ? 0 : MIN(widest(panel->rows), pane->columns / 2) + 1);
    const Pane area = { right - axis, bottom - top, pane->bare, pane->monochrome };
    g_string_append_printf(script,
                           "set border %d\nset lmargin at screen %.6f\nset rmargin at screen %.6f\n"
                           "set tmargin at screen %.6f\nset bmargin at screen %.6f\n",
                           panel->rows ? 1 : 3, (axis + 0.5) / pane->columns,
                           (right - 0.5) / pane->columns, 1 - (double)top / pane->rows,
                           1 - (bottom + 0.5) / pane->rows);
    set_x_axis(script, panel, area.columns);
    if (panel->rows) {
        if (!pane->bare)
            set_rows(script, panel->rows, axis - left - 1);
        g_string_append_printf(script, "set yrange [%d:-0.5]\n%s", bottom - top,
                               pane->bare ? "unset ytics\n" : "");
    } else {
        set_axis(script, 'y', y, area.rows / 2.0);
    }
    if (!pane->bare) {
        const int width = right - left;
        const int legend = put_legend(script, pane, panel, right, top - 1);
        if (panel->title)
            put_label(script, pane, panel->title, left + 1, 0, width - 1, "font 'mono:Bold'");
        g_autofree char *upward = panel->y_label ? g_strconcat("↑ ", panel->y_label, NULL) : NULL;
        put_label(script, pane, upward, left + 1, top - 1, legend - left - 1, "");
        g_autofree char *along = g_strconcat(panel->x_label, " →", NULL);
        put_label(script, pane, along, right, pane->rows - 1, width, "right");
    }
    write_layers(script, panel, &area);
}

char *script_for_pane(const Figure *figure, const Pane *pane)
{
    GString *script = g_string_new(NULL);
    g_string_printf(script,
                    "set terminal svg size %d,%d font 'mono,10' noenhanced\n%s"
                    "unset key\nset xtics scale 0.4 offset 0,0.6\n"
                    "set ytics scale 0.4 offset 0.5,0\nset multiplot\n",
                    CELL_WIDTH * pane->columns, CELL_HEIGHT * pane->rows, shared_style);
    const int width = pane->columns / (int)figure->count;
    for (int p = 0; p < (int)figure->count; p++)
        write_pane_panel(script, &figure->panels[p], pane, p * width, (p + 1) * width - 1);
    g_string_append(script, "unset multiplot\n");
    return g_string_free(script, FALSE);
}
