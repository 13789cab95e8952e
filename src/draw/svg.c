#include "draw/svg.h"

#include "draw/gnuplot.h"
#include "draw/heat_cells.h"
#include "draw/style.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEEPEST = 32 };
static const double baseline_drop = 3.25; /* of gnuplot's text, below its middle */

/* What an element inherits. */
typedef struct {
    Ink ink;
    Point origin;
    double anchor; /* the share of a text that lies before its origin */
    double width;  /* of lines */
    bool bold, hidden, in_text;
} Style;

typedef struct {
    Canvas *canvas;
    size_t depth;
    Style styles[DEEPEST];
    GString *text;
    bool text_is_bold;
} Parser;

static const char *attribute(const char **attributes, const char *name)
{
    for (; *attributes; attributes += 2)
        if (text_equal(attributes[0], name))
            return attributes[1];
    return "";
}

/* Reads the next number, past any punctuation; false if a letter or the end comes first. */
static bool next_number(const char **at, double *number)
{
    *at += strspn(*at, " ,(\t\r\n");
    char *end = NULL;
    *number = strtod(*at, &end);
    const bool found = end != *at && isfinite(*number);
    *at = end;
    return found;
}

static bool next_point(const char **at, Point *point)
{
    if (!next_number(at, &point->x) || !next_number(at, &point->y))
        return false;
    *point = (Point){ point->x / CELL_WIDTH, point->y / CELL_HEIGHT };
    return true;
}

static void read_ink(const char *colour, Ink *ink)
{
    if (text_equal(colour, "black"))
        *ink = INK_PLAIN;
    if (!g_str_has_prefix(colour, "rgb("))
        return;
    colour += strlen("rgb");
    double code = 0;
    for (double part = 0; next_number(&colour, &part);)
        code = 256 * code + part;
    for (Ink candidate = 0; candidate < INK_COUNT; candidate++)
        if ((double)strtol(ink_colours[candidate], NULL, 16) == code)
            *ink = candidate;
}

static void read_style(const char **attributes, Style *style)
{
    read_ink(attribute(attributes, "color"), &style->ink);
    read_ink(attribute(attributes, "fill"), &style->ink);
    read_ink(attribute(attributes, "stroke"), &style->ink);
    const char *transform = attribute(attributes, "transform");
    if (g_str_has_prefix(transform, "translate")) {
        transform += strlen("translate");
        next_point(&transform, &style->origin);
    }
    const char *anchor = attribute(attributes, "text-anchor");
    if (*anchor)
        style->anchor = text_equal(anchor, "end") + 0.5 * text_equal(anchor, "middle");
    const char *width = attribute(attributes, "stroke-width");
    if (*width)
        style->width = strtod(width, NULL);
    style->bold |= text_equal(attribute(attributes, "font-weight"), "bold");
}

static void draw_path(Canvas *canvas, const char **attributes, const Style *style)
{
    const bool dashed = *attribute(attributes, "stroke-dasharray") != '\0';
    int weight = HEAVIEST;
    while (weight >= 0 && curve_widths[weight] != style->width)
        weight--;
    Point pen = { 0, 0 };
    for (const char *at = attribute(attributes, "d"); (at = strpbrk(at, "ML")) != NULL;) {
        const bool draws = *at++ == 'L';
        Point next;
        if (!next_point(&at, &next))
            return;
        if (draws && (style->width == TREND_WIDTH || style->width == FINE_TREND_WIDTH))
            canvas_curve(canvas, pen, next,
                         (Stroke){ style->ink, style->width == TREND_WIDTH ? HEAVIEST : 0, dashed,
                                   .is_trend = true });
        else if (draws && weight >= 0)
            canvas_curve(canvas, pen, next, (Stroke){ style->ink, weight, .dashed = dashed });
        else if (draws)
            canvas_line(canvas, pen, next, style->ink, dashed);
        pen = next;
    }
}

static void draw_point(Canvas *canvas, const char **attributes, const Style *style)
{
    /* The symbols count from 0, and the point types from 1. */
    static const char prefix[] = "#gpPt";
    const char *symbol = attribute(attributes, "xlink:href");
    const guint64 type = g_str_has_prefix(symbol, prefix)
                             ? 1 + g_ascii_strtoull(symbol + strlen(prefix), NULL, 10)
                             : DOT_TYPE;
    if (type < NODE_TYPE && point_glyphs[type])
        canvas_mark(canvas, style->origin, g_utf8_get_char(point_glyphs[type]), style->ink);
    if (type == NODE_TYPE)
        canvas_node(canvas, style->origin, style->ink);
    if (type == FAINT_DOT_TYPE)
        canvas_faint_dot(canvas, style->origin, style->ink);
    const char *x = attribute(attributes, "x");
    const char *y = attribute(attributes, "y");
    if (text_equal(symbol, "#gpDot"))
        canvas_dot(canvas, (Point){ strtod(x, NULL) / CELL_WIDTH, strtod(y, NULL) / CELL_HEIGHT },
                   style->ink);
}

static void draw_text(Parser *parser, const Style *style)
{
    Canvas *canvas = parser->canvas;
    const char *text = g_strstrip(parser->text->str);
    const int width = text_width(text);
    /* Centred text belongs to a tick, and so to the middle of the tick's cell. */
    const double x = style->anchor == 0.5 ? floor(style->origin.x) + 0.25 : style->origin.x;
    const double start = floor(x - style->anchor * width + 0.5);
    const double row = floor(style->origin.y - baseline_drop / CELL_HEIGHT);
    if (row >= 0 && row < canvas->rows)
        canvas_text(canvas, (int)fmax(fmin(start, canvas->columns - width), 0), (int)row, text,
                    style->ink, parser->text_is_bold);
    parser->text_is_bold = false;
    g_string_truncate(parser->text, 0);
}

static Style *current_style(Parser *parser)
{
    return &parser->styles[MIN(parser->depth, DEEPEST - 1)];
}

static void on_start(void *context, const char *name, const char **attributes)
{
    Parser *parser = context;
    Style style = *current_style(parser);
    read_style(attributes, &style);
    style.hidden |= text_equal(name, "defs");
    style.in_text |= text_equal(name, "text");
    parser->depth++;
    *current_style(parser) = style;
    if (!style.hidden && text_equal(name, "path"))
        draw_path(parser->canvas, attributes, &style);
    if (!style.hidden && text_equal(name, "use"))
        draw_point(parser->canvas, attributes, &style);
}

static void on_end(void *context, const char *name)
{
    Parser *parser = context;
    if (text_equal(name, "text"))
        draw_text(parser, current_style(parser));
    parser->depth--;
}

static void on_text(void *context, const char *text, int length)
{
    Parser *parser = context;
    if (!current_style(parser)->in_text)
        return;
    g_string_append_len(parser->text, text, length);
    parser->text_is_bold |= current_style(parser)->bold;
}

Canvas *svg_parse(const char *svg, size_t length, const Pane *pane, Error *err)
{
    g_autoptr(Canvas) canvas = canvas_new(pane->columns, pane->rows);
    g_autoptr(GString) text = g_string_new(NULL);
    Parser parser = { .canvas = canvas, .text = text };
    XML_Parser xml = XML_ParserCreate(NULL);
    XML_SetUserData(xml, &parser);
    XML_SetElementHandler(xml, on_start, on_end);
    XML_SetCharacterDataHandler(xml, on_text);
    const bool ok =
        XML_Parse(xml, svg, (int)length, XML_TRUE) == XML_STATUS_OK ||
        fail(err, "gnuplot's picture is unreadable: %s", XML_ErrorString(XML_GetErrorCode(xml)));
    XML_ParserFree(xml);
    return ok ? g_steal_pointer(&canvas) : NULL;
}

Canvas *figure_render(const Figure *figure, const Pane *pane, Progress *progress, Error *err)
{
    if (figure->panels[0].heat)
        return heatmap_paint(&figure->panels[0], pane);
    g_autofree char *script = script_for_pane(figure, pane);
    g_autoptr(GString) svg = gnuplot_run(script, progress, err);
    return svg ? svg_parse(svg->str, svg->len, pane, err) : NULL;
}
