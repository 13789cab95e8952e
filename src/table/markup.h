/* Text for HTML and XML. */
#ifndef CORRLENS_TABLE_MARKUP_H
#define CORRLENS_TABLE_MARKUP_H

#include <glib.h>

/* As g_string_append_printf, but the arguments stay text, in an element or in an attribute. They
 * must be UTF-8. */
void markup_append(GString *markup, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
