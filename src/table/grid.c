#include "table/grid.h"

enum { GAP = 2, SHORTEST_TEXT = 8 };

typedef struct {
    const GridColumn *columns;
    size_t count;
    int widths[MOST_GRID_COLUMNS]; /* 0 for a column that is left out */
} Layout;

static int total_width(const Layout *layout)
{
    int total = -GAP;
    for (size_t c = 0; c < layout->count; c++)
        total += layout->widths[c] ? layout->widths[c] + GAP : 0;
    return total;
}

/* Drops the column of the highest rank, or else shortens the widest text; false if it cannot. */
static bool narrow(Layout *layout)
{
    int *dropped = NULL;
    int *widest = NULL;
    int rank = 0;
    for (size_t c = 0; c < layout->count; c++) {
        const GridColumn *column = &layout->columns[c];
        if (layout->widths[c] && column->rank > rank) {
            rank = column->rank;
            dropped = &layout->widths[c];
        }
        if (column->is_text && layout->widths[c] > (widest ? *widest : SHORTEST_TEXT))
            widest = &layout->widths[c];
    }
    if (dropped)
        *dropped = 0;
    else if (widest)
        --*widest;
    return dropped || widest;
}

static char *join(const Layout *layout, const char *const *cells)
{
    GString *line = g_string_new(NULL);
    for (size_t c = 0; c < layout->count; c++) {
        if (!layout->widths[c])
            continue;
        g_autofree char *text = text_shorten(cells[c], layout->widths[c]);
        const int spare = layout->widths[c] - text_width(text);
        const int before = layout->columns[c].is_text ? 0 : spare;
        g_string_append_printf(line, "%*s%s%*s", before + (line->len ? GAP : 0), "", text,
                               spare - before, "");
    }
    return g_string_free(line, FALSE);
}

GPtrArray *grid_lines(const GridColumn *columns, size_t count, const GPtrArray *cells, int room)
{
    Layout layout = { columns, count, { 0 } };
    const char *headings[MOST_GRID_COLUMNS] = { 0 };
    for (size_t c = 0; c < count; c++) {
        headings[c] = columns[c].heading;
        for (size_t i = c; headings[c] && i < cells->len; i += count)
            layout.widths[c] = MAX(layout.widths[c], text_width(cells->pdata[i]));
        if (layout.widths[c])
            layout.widths[c] = MAX(layout.widths[c], text_width(headings[c]));
    }
    while (total_width(&layout) > room && narrow(&layout))
        continue;
    GPtrArray *lines = strings_new();
    g_ptr_array_add(lines, join(&layout, headings));
    for (size_t i = 0; i < cells->len; i += count)
        g_ptr_array_add(lines, join(&layout, (const char *const *)cells->pdata + i));
    return lines;
}
