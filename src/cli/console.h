/* The terminal as the batch verbs use it: messages, progress and Ctrl-C. */
#ifndef CORRLENS_CLI_CONSOLE_H
#define CORRLENS_CLI_CONSOLE_H

#include "base/progress.h"

#include <stdio.h>

/* UTF-8 as it is, or as ASCII where the locale knows no better. The caller frees it. */
char *console_fit(const char *text);

/* Prints text, fitted so. */
void console_print(FILE *stream, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Fails if anything printed to standard output was lost; a closed pipe counts as a cancel. */
bool console_flush(Error *err);

/* Progress that shows on standard error if that is a terminal, and that a signal cancels. */
Progress *console_begin_work(void);

/* Wipes the progress line. After a signal it ends the program as that signal would have. */
void console_end_work(void);

/* Of standard output; 80 by 24 if that is no terminal. */
int console_columns(void);
int console_rows(void);

#endif
