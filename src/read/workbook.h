/* What the parsers of xlsx and xls share: the choice of a worksheet, and the cells' number formats,
 * which alone tell a date from a number. */
#ifndef CORRLENS_READ_WORKBOOK_H
#define CORRLENS_READ_WORKBOOK_H

#include "base/names.h"
#include "read/table_builder.h"

typedef struct {
    TableBuilder *builder;
    Names *worksheets;
    GArray *is_shown;    /* bool for each worksheet: it is not hidden, and has a row of two cells */
    Names *strings;      /* the texts that cells refer to by number */
    GHashTable *formats; /* what each number format that the file defines does to a number */
    GArray *styles;      /* size_t: the number format of each cell style */
    bool counts_from_1904;
    size_t line; /* of the last cell that was added; 0 before the first */
} Workbook;

/* Both count from 1, as a spreadsheet shows them. */
typedef struct {
    size_t line, column;
} CellAddress;

Workbook *workbook_new(TableBuilder *builder);
void workbook_free(Workbook *book);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workbook, workbook_free)

/* A worksheet with no row of two cells, such as an empty one or a page of notes, is not shown. */
void workbook_add_worksheet(Workbook *book, const char *name, bool is_shown);

/* `code` is as in Excel's dialog: "dd/mm/yyyy", "0.00". */
void workbook_add_format(Workbook *book, size_t id, const char *code);

/* The worksheet that the options name, or else the only one that is shown. If there are several, it
 * fails and asks for "sheet". */
bool workbook_choose(Workbook *book, size_t *worksheet);

/* Cells must come row by row, from the left. A number is written with a decimal point. */
bool workbook_add_text(Workbook *book, CellAddress at, const char *text);
bool workbook_add_shared_text(Workbook *book, CellAddress at, size_t index);
bool workbook_add_number(Workbook *book, CellAddress at, const char *number, size_t style);
bool workbook_end(Workbook *book);

/* Cells from `first` to `last` that are shown as one. */
void workbook_merge(Workbook *book, CellAddress first, CellAddress last);

/* Says that the file is damaged, and is false. */
bool workbook_fail(const Workbook *book);

#endif
