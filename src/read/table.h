/* A file as rows of cells, before any of them is taken as a header, a sample or a variable. */
#ifndef CORRLENS_READ_TABLE_H
#define CORRLENS_READ_TABLE_H

#include "read/dialect.h"

enum { TABLE_HEAD_ROWS = 128 };

/* A number costs 8 bytes: its spelling is kept only where it may be a name, which is in the first
 * rows and the first two columns, or where the number would lose digits. */
typedef struct {
    size_t line;     /* in the file or the worksheet, from 1 */
    size_t width;    /* cells */
    double *numbers; /* NaN where a cell is not a number */
    size_t spelled;  /* length of `texts` */
    char **texts;    /* NULL where the spelling was not kept */
} TableRow;

/* What a file's format says about a column. All zero if it says nothing. */
typedef struct {
    const char *label;         /* a description, or the question that was asked */
    const char *why_covariate; /* set if the column is no measurement */
    bool is_feature;           /* whatever it is called */
    bool is_text;              /* even if it is all digits */
    bool is_ordinal;
    GHashTable *value_labels; /* a cell's spelling -> its label; the column holds a reference */
} DeclaredColumn;

typedef struct {
    char *name;            /* for messages */
    const char *package;   /* "an SPSS file" and the like; NULL for text and workbooks */
    const char *worksheet; /* NULL unless it is from a workbook */
    char separator;        /* '\0' unless it is from text */
    DecimalMark decimal;
    const char *encoding; /* NULL for ASCII */
    size_t count;
    TableRow *rows;       /* without the empty ones */
    size_t empty_columns; /* how many were taken off its left side */
    GArray *declared;     /* DeclaredColumn, for the first columns */
    /* What the rows and the declarations point into. */
    GPtrArray *batches, *blocks;
    GStringChunk *strings;
} Table;

/* A table with no rows. */
Table *table_new(const char *name);
void table_free(Table *table);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

/* A copy of `text`, safe to print, that lasts as long as the table. */
const char *table_keep_text(Table *table, const char *text);

/* A row of `width` cells that starts with the `count` texts, of which NULL is blank. The table owns
 * it, but does not list it. */
TableRow *table_make_row(Table *table, size_t line, char *const *texts, size_t count, size_t width);

/* Takes off the columns at the left that are empty in every row. */
void table_drop_empty_columns(Table *table);

/* Cells that a workbook shows as one, down a column. Lines and columns count from 1. */
typedef struct {
    size_t column, first_line, last_line;
} MergedCells;

/* A workbook stores such a cell only in its first row, so this copies it to the blank ones below.
 * It leaves alone those that start in a row with no numbers, as in a header. */
void table_fill_merged(Table *table, MergedCells merged);

/* The first is for changing a declaration, and is valid until it is next called. */
DeclaredColumn *table_declare(Table *table, size_t column);
const DeclaredColumn *table_declared(const Table *table, size_t column);

/* Gives a question the table's first cells to show, unless it has another table's. */
void table_show_corner(const Table *table, Error *err);

/* The cell's spelling; "" if it was empty or not kept. */
static inline const char *row_text(const TableRow *row, size_t column)
{
    return column < row->spelled && row->texts[column] ? row->texts[column] : "";
}

/* The cell as a name, cleaned for display; the caller frees it. */
char *row_label(const TableRow *row, size_t column);

/* The same with no copy of a cell that is clean already. Otherwise the caller frees `*made`. */
const char *row_label_in(const TableRow *row, size_t column, char **made);

bool row_is_blank(const TableRow *row, size_t column);
size_t row_filled(const TableRow *row);     /* cells that are not blank */
size_t row_numbers(const TableRow *row);    /* cells that are numbers */
size_t row_used_width(const TableRow *row); /* without the blank cells at the end */
bool row_repeats_a_cell(const TableRow *row);

#endif
