#include "draw/script_text.h"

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

void script_set_text(GString *script, const char *command, const char *text, int width,
                     const char *options)
{
    g_autofree char *fitted = text_shorten(text ? text : "", width);
    g_autofree char *quoted = script_quote(fitted, false);
    g_string_append_printf(script, "set %s %s %s\n", command, quoted, options);
}
