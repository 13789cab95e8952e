#include "draw/canvas.h"

#include "base/memory.h"

#include <math.h>

enum { LEFT = 1, RIGHT = 2, UP = 4, DOWN = 8, BRAILLE = 0x2800, DASH_LENGTH = 5, DASH_PERIOD = 8 };
static const double straight_within = 0.01;

const short ink_palette[INK_COUNT] = { -1, 244, 32, 166, 35, 133, 178, 74 };

Canvas *canvas_new(int columns, int rows)
{
    Canvas *canvas = NEW(Canvas, 1);
    *canvas = (Canvas){ columns, rows, NEW(Cell, (size_t)columns * (size_t)rows) };
    return canvas;
}

void canvas_free(Canvas *canvas)
{
    if (canvas)
        g_free(canvas->cells);
    g_free(canvas);
}

Cell *canvas_cell_at(Canvas *canvas, Point at)
{
    if (!(at.x >= 0 && at.x < canvas->columns && at.y >= 0 && at.y < canvas->rows))
        return NULL;
    return &canvas->cells[(size_t)at.y * (size_t)canvas->columns + (size_t)at.x];
}

/* Counts a point, and says whether its ink takes the cell. The ink with most points there does, and
 * ties alternate between cells, so that the group drawn last does not seem the larger. */
static bool ink_prevails(Cell *cell, Point at, Ink ink)
{
    cell->points_by_ink[ink] = (uint16_t)MIN(cell->points_by_ink[ink] + 1, UINT16_MAX);
    const int lead = cell->points_by_ink[ink] - cell->points_by_ink[cell->ink];
    return ink == cell->ink || lead > 0 || (lead == 0 && ((int)at.x + (int)at.y) % 2);
}

void canvas_dot(Canvas *canvas, Point at, Ink ink)
{
    static const uint8_t bits[4][2] = { { 1, 8 }, { 2, 16 }, { 4, 32 }, { 64, 128 } };
    Cell *cell = canvas_cell_at(canvas, at);
    if (!cell || cell->glyph)
        return;
    cell->dots |= bits[(int)(4 * at.y) % 4][(int)(2 * at.x) % 2];
    cell->is_faint = false;
    if (ink_prevails(cell, at, ink) && !cell->is_trend)
        cell->ink = ink;
}

void canvas_faint_dot(Canvas *canvas, Point at, Ink ink)
{
    Cell *cell = canvas_cell_at(canvas, at);
    if (!cell || cell->glyph)
        return;
    const Cell before = *cell;
    canvas_dot(canvas, at, ink);
    cell->is_faint = !before.dots || before.is_faint;
    cell->ink = cell->is_faint ? cell->ink : before.ink;
}

void canvas_node(Canvas *canvas, Point at, Ink ink)
{
    Cell *cell = canvas_cell_at(canvas, at);
    if (cell && !cell->is_text)
        *cell = (Cell){ .glyph = g_utf8_get_char("●"), .ink = ink };
}

void canvas_mark(Canvas *canvas, Point at, gunichar glyph, Ink ink)
{
    Cell *cell = canvas_cell_at(canvas, at);
    if (cell && glyph == g_utf8_get_char("◎"))
        *cell = (Cell){ .glyph = glyph, .ink = ink, .bold = true, .is_text = true };
    /* Any mark hides dots, however many, and a plain circle hides any mark. */
    const bool prevails = ink == INK_PLAIN && glyph == g_utf8_get_char("●");
    if (cell && !cell->is_text && (prevails || (!cell->glyph && cell->dots)))
        *cell = (Cell){ 0 };
    /* Other marks in plain ink, such as the true value, never hide the data's marks. */
    if (!cell || cell->is_text || (cell->glyph && ink == INK_PLAIN) || !ink_prevails(cell, at, ink))
        return;
    cell->glyph = glyph;
    cell->ink = ink;
}

static void add_arms(Canvas *canvas, Point at, unsigned arms, Ink ink, bool dashed)
{
    Cell *cell = canvas_cell_at(canvas, at);
    if (!cell || cell->glyph || cell->dots)
        return;
    /* A dashed guide line never covers a solid line. */
    if (dashed && cell->arms && !cell->dashed)
        return;
    cell->arms = (uint8_t)(cell->dashed == dashed ? cell->arms | arms : arms);
    cell->dashed = dashed;
    cell->ink = ink;
}

static void straight_line(Canvas *canvas, Point from, Point to, bool upright, Ink ink, bool dashed)
{
    const double start = upright ? fmin(from.y, to.y) : fmin(from.x, to.x);
    const double end = upright ? fmax(from.y, to.y) : fmax(from.x, to.x);
    const int limit = upright ? canvas->rows : canvas->columns;
    const int last = (int)fmin(end - straight_within, limit);
    for (int at = (int)fmax(start + straight_within, 0); at <= last; at++) {
        unsigned arms = 0;
        if (start < at + 0.45)
            arms |= upright ? UP : LEFT;
        if (end > at + 0.55)
            arms |= upright ? DOWN : RIGHT;
        /* A tick is shorter than a cell, and lies along its own direction. */
        if (end - start < 0.6 && at != (int)(upright ? from.y : from.x))
            continue;
        if (end - start < 0.6)
            arms = upright ? (to.y > from.y ? DOWN : UP) : (to.x > from.x ? RIGHT : LEFT);
        add_arms(canvas, upright ? (Point){ from.x, at } : (Point){ at, from.y }, arms, ink,
                 dashed);
    }
}

void canvas_line(Canvas *canvas, Point from, Point to, Ink ink, bool dashed)
{
    const double across = fabs(to.x - from.x);
    const double down = fabs(to.y - from.y);
    if (across < straight_within || down < straight_within)
        straight_line(canvas, from, to, down > across, ink, dashed);
    else
        canvas_curve(canvas, from, to, (Stroke){ .ink = ink, .dashed = dashed });
}

static void stroke_dot(Canvas *canvas, Point at, Stroke stroke)
{
    canvas_dot(canvas, at, stroke.ink);
    Cell *cell = canvas_cell_at(canvas, at);
    if (cell && !cell->glyph && stroke.is_trend) {
        cell->ink = stroke.ink;
        cell->is_trend = true;
    }
}

/* The finest curve has every other dot, and the heaviest is two dots thick. */
void canvas_curve(Canvas *canvas, Point from, Point to, Stroke stroke)
{
    const double across = to.x - from.x;
    const double down = to.y - from.y;
    const bool is_steep = 4 * fabs(down) > 2 * fabs(across);
    const int steps = (int)fmin(1 + fmax(2 * fabs(across), 4 * fabs(down)), 1e4);
    const bool has_gaps = stroke.dashed && steps > DASH_PERIOD;
    for (int step = 0; step <= steps; step++) {
        const Point at = { from.x + across * step / steps, from.y + down * step / steps };
        if ((has_gaps && step % DASH_PERIOD >= DASH_LENGTH) || (stroke.weight == 1 && step % 2))
            continue;
        stroke_dot(canvas, at, stroke);
        if (stroke.weight == HEAVIEST)
            stroke_dot(canvas, (Point){ at.x + 0.5 * is_steep, at.y + 0.25 * !is_steep }, stroke);
    }
}

void canvas_text(Canvas *canvas, int column, int row, const char *text, Ink ink, bool bold)
{
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        const int width = g_unichar_iscntrl(c) ? 0 : text_char_width(c);
        for (int half = 0; half < width && column >= 0 && column + width <= canvas->columns;
             half++) {
            Cell *cell = canvas_cell_at(canvas, (Point){ column + half, row });
            if (cell)
                *cell = (Cell){
                    .glyph = half ? CELL_COVERED : c, .ink = ink, .bold = bold, .is_text = true
                };
        }
        column += width;
    }
}

gunichar cell_character(const Cell *cell)
{
    static const char boxes[] = " ───│┘└┴│┐┌┬│┤├┼";
    if (cell->glyph)
        return cell->glyph == CELL_COVERED ? 0 : cell->glyph;
    if (cell->dots)
        return BRAILLE + (gunichar)cell->dots;
    if (cell->dashed && cell->arms & (UP | DOWN))
        return g_utf8_get_char("┊");
    if (cell->dashed && cell->arms)
        return g_utf8_get_char("┈");
    return g_utf8_get_char(g_utf8_offset_to_pointer(boxes, cell->arms));
}

const char *layer_glyph(const Layer *layer)
{
    static const char *const curves[HEAVIEST + 1] = { "─", "···", "─", "━" };
    if (layer->dashed)
        return "- -";
    return layer->mark == MARK_CURVE ? curves[layer->weight] : mark_glyph(layer->mark);
}

static bool is_painted(const Cell *cell)
{
    return cell->paint.glyph && g_get_charset(NULL);
}

bool paint_is_true_colour(void)
{
    const char *said = g_getenv("COLORTERM");
    return said && text_among(said, "truecolor 24bit");
}

Numeral paint_code(Paint paint)
{
    const uint32_t fore = paint.fore.rgb;
    const uint32_t back = paint.back.rgb;
    Numeral code;
    if (paint_is_true_colour())
        g_snprintf(code.text, sizeof code.text, "\033[0;38;2;%u;%u;%u;48;2;%u;%u;%um", fore >> 16,
                   fore >> 8 & 255, fore & 255, back >> 16, back >> 8 & 255, back & 255);
    else
        g_snprintf(code.text, sizeof code.text, "\033[0;38;5;%d;48;5;%dm", paint.fore.number,
                   paint.back.number);
    return code;
}

static Numeral colour_code(const Cell *cell)
{
    Numeral code = { "\033[0m" };
    if (is_painted(cell))
        return paint_code(cell->paint);
    if (ink_palette[cell->ink] >= 0)
        g_snprintf(code.text, sizeof code.text, "\033[0%s;38;5;%dm", cell->is_faint ? ";2" : "",
                   ink_palette[cell->ink]);
    return code;
}

static gunichar printed(const Cell *cell, bool monochrome)
{
    return is_painted(cell) && !monochrome ? cell->paint.glyph : cell_character(cell);
}

static void append_row(GString *text, const Cell *cells, int count, bool monochrome)
{
    while (count > 0 && cell_character(&cells[count - 1]) == ' ' &&
           (monochrome || !is_painted(&cells[count - 1])))
        count--;
    const Cell end = { .glyph = '\n' };
    Numeral current = colour_code(&end);
    for (int column = 0; column <= count; column++) {
        const Cell *cell = column < count ? &cells[column] : &end;
        const Numeral code = colour_code(cell);
        if (!monochrome && !text_equal(code.text, current.text))
            g_string_append(text, code.text);
        current = code;
        if (printed(cell, monochrome))
            g_string_append_unichar(text, printed(cell, monochrome));
    }
}

char *canvas_as_text(const Canvas *canvas, bool monochrome)
{
    GString *text = g_string_new(NULL);
    for (int row = 0; row < canvas->rows; row++)
        append_row(text, canvas_cell(canvas, 0, row), canvas->columns, monochrome);
    return g_string_free(text, FALSE);
}
