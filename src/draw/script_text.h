/* Users' text in a gnuplot script, where it must never be run or expanded. */
#ifndef CORRLENS_DRAW_SCRIPT_TEXT_H
#define CORRLENS_DRAW_SCRIPT_TEXT_H

#include "base/text.h"

enum { LONGEST_LABEL = 60 /* columns */, LONGEST_STRING = 800 /* bytes */ };

/* `text` as a quoted gnuplot string. A tick's label is a format, so with `in_tics` % is escaped
 * too. The caller frees it. */
char *script_quote(const char *text, bool in_tics);

/* Appends "set COMMAND TEXT OPTIONS", with the text cut to `width` columns and quoted. */
void script_set_text(GString *script, const char *command, const char *text, int width,
                     const char *options);

#endif
