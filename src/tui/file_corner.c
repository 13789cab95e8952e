#include "tui/file_corner.h"

#include "base/text.h"
#include "read/line_ranges.h"

#include <string.h>

enum { MOST_COLUMNS = 16, WIDEST_CELL = 14, GAP = 2 };

/* A cell's place in the corner, in which column 0 has the line numbers. */
typedef struct {
    size_t row, column, line;
} CornerPlace;

static bool names_line(const char *lines, size_t line)
{
    g_autoptr(GArray) ranges = line_ranges_parse(lines);
    return line_ranges_have(ranges, line);
}

static bool names_cell(const char *list, const char *cell)
{
    g_auto(GStrv) names = g_strsplit_set(list, ",+", -1);
    return *cell && g_strv_contains((const char *const *)names, cell);
}

static bool points_to(const char *answer, CornerPlace at, const char *cell)
{
    const char *value = strchr(answer, ' ') ? strchr(answer, ' ') + 1 : "";
    if (g_str_has_prefix(answer, "header ") || g_str_has_prefix(answer, "skip "))
        return names_line(value, at.line);
    if (g_str_has_prefix(answer, "samples-in "))
        return text_equal(value, "rows") ? at.row > 0 && at.column == 1
                                         : at.row == 0 && at.column > 1;
    return at.column > 0 && names_cell(value, cell);
}

static void widen_columns(const char *row, int widths[MOST_COLUMNS])
{
    g_auto(GStrv) cells = g_strsplit(row, "\t", -1);
    for (size_t c = 0; c < MOST_COLUMNS && cells[c]; c++)
        widths[c] = CLAMP(text_width(cells[c]), widths[c], WIDEST_CELL);
}

static void draw_row(Rect line, const char *row, size_t index, const int widths[MOST_COLUMNS],
                     const char *answer)
{
    g_auto(GStrv) cells = g_strsplit(row, "\t", -1);
    const size_t number = (size_t)g_ascii_strtoull(row, NULL, 10);
    for (size_t c = 0; c < MOST_COLUMNS && cells[c]; c++) {
        const bool is_marked = points_to(answer, (CornerPlace){ index, c, number }, cells[c]);
        const Style style = (c == 0 ? INK_FAINT : INK_PLAIN) | (is_marked ? STYLE_REVERSE : 0U);
        g_autofree char *shown = text_shorten(cells[c], widths[c]);
        Rect cell = rect_take_left(&line, widths[c]);
        draw_fill(cell, style, " ");
        draw_text(&cell, style, "%s", shown);
        rect_take_left(&line, GAP);
    }
}

void file_corner_draw(Rect area, const char *corner, const char *answer)
{
    g_auto(GStrv) rows = g_strsplit(corner, "\n", -1);
    int widths[MOST_COLUMNS] = { 0 };
    for (size_t r = 0; rows[r]; r++)
        widen_columns(rows[r], widths);
    for (size_t r = 0; rows[r]; r++)
        draw_row(rect_take_top(&area, 1), rows[r], r, widths, answer);
}

int file_corner_height(const char *corner)
{
    int rows = 1;
    for (; *corner; corner++)
        rows += *corner == '\n';
    return rows;
}
