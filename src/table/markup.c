#include "table/markup.h"

#include <stdarg.h>
#include <string.h>

void markup_append(GString *markup, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, args);
    va_end(args);
    /* XML has no way to write U+FFFE and U+FFFF, so they become U+FFFD. */
    for (char *at = text; (at = strstr(at, "\xEF\xBF")) != NULL; at += 2)
        if (at[2] == '\xBE' || at[2] == '\xBF')
            at[2] = '\xBD';
    g_string_append(markup, text);
}
