#include "tui/cells.h"

#include "words/wording.h"

void column_draw(const Column *column, const void *row, Style style, Rect *line)
{
    g_autofree char *cell = row ? column_cell(column, row) : g_strdup(column->shown.heading);
    if (column->shown.width > 0)
        draw_cell(line, column->shown.width, style, cell);
}

void column_draw_names(const char *from, const char *to, Style style, Rect cell)
{
    g_autofree char *names = wording_pair_within(from, to, MAX(cell.width, 1));
    draw_text(&cell, style, "%s", names);
}
