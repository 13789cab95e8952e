#include "read/line_ranges.h"

#include <stdint.h>

static bool parse_line(char *text, size_t *line)
{
    guint64 number = 0;
    const bool ok = g_ascii_string_to_unsigned(g_strstrip(text), 10, 1, G_MAXUINT32, &number, NULL);
    *line = (size_t)number;
    return ok;
}

static bool parse_range(const char *text, LineRange *range)
{
    g_auto(GStrv) ends = g_strsplit(text, "-", 2);
    if (!ends[0] || !parse_line(ends[0], &range->first))
        return false;
    range->last = ends[1] ? SIZE_MAX : range->first;
    return !ends[1] || !*ends[1] ||
           (parse_line(ends[1], &range->last) && range->last >= range->first);
}

GArray *line_ranges_parse(const char *text)
{
    g_autoptr(GArray) ranges = g_array_new(FALSE, FALSE, sizeof(LineRange));
    g_auto(GStrv) pieces = g_strsplit(text ? text : "", ",", -1);
    for (size_t i = 0; pieces[i]; i++) {
        LineRange range;
        if (!parse_range(pieces[i], &range))
            return NULL;
        g_array_append_val(ranges, range);
    }
    return g_steal_pointer(&ranges);
}

bool line_ranges_have(const GArray *ranges, size_t line)
{
    for (size_t i = 0; ranges && i < ranges->len; i++) {
        const LineRange *range = &g_array_index(ranges, LineRange, i);
        if (line >= range->first && line <= range->last)
            return true;
    }
    return false;
}
