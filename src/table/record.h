/* Lines of a delimited table. Each field is written with its separator, and record_end turns the
 * last one into a newline. */
#ifndef CORRLENS_TABLE_RECORD_H
#define CORRLENS_TABLE_RECORD_H

#include "settings/settings.h"

typedef struct {
    GString *text;
    char separator; /* a tab or a comma */
} Record;

/* What --format, or else the file's name, asks for; never "auto". `path` may be NULL. */
TableFormat record_format(TableFormat format, const char *path);
char record_separator(TableFormat format, const char *path);

/* Quoted where need be. In CSV, text that a spreadsheet would run as a formula gets a ' first. */
void record_text(const Record *record, const char *text);

void record_digits(const Record *record, double number, int digits);
void record_number(const Record *record, double number); /* as decimal_write has it */
void record_exact(const Record *record, double number);  /* reads back as the same number */
void record_end(const Record *record);

#endif
