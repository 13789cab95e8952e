/* Lines of a file as the user names them: "2,5-7,40-". */
#ifndef CORRLENS_READ_LINE_RANGES_H
#define CORRLENS_READ_LINE_RANGES_H

#include <glib.h>
#include <stdbool.h>

/* From 1, and with both ends. */
typedef struct {
    size_t first, last;
} LineRange;

/* An array of LineRange, empty for NULL. Returns NULL if `text` is no such list. */
GArray *line_ranges_parse(const char *text);

/* `ranges` may be NULL. */
bool line_ranges_have(const GArray *ranges, size_t line);

#endif
