/* Writing straight into a GString, for loops in which a call to GLib for each piece is too slow. */
#ifndef CORRLENS_BASE_BUFFER_H
#define CORRLENS_BASE_BUFFER_H

#include <glib.h>

/* Returns the end of the text, with room for `bytes` and a NUL. The caller adds what it writes to
 * `len`. */
static inline char *buffer_room(GString *text, size_t bytes)
{
    const size_t length = text->len;
    if (G_UNLIKELY(length + bytes >= text->allocated_len))
        g_string_truncate(g_string_set_size(text, length + bytes), length);
    return text->str + length;
}

#endif
