/* A table is described once, as a list of columns that serves files, reports and the screen. A row
 * is a struct of the table's own, and a column names one of its members. */
#ifndef CORRLENS_TABLE_COLUMN_H
#define CORRLENS_TABLE_COLUMN_H

#include "table/record.h"

typedef enum { MEDIUM_FILE, MEDIUM_REPORT, MEDIUM_SCREEN } Medium;

typedef enum { VALUE_DOUBLE, VALUE_SIZE, VALUE_BOOL, VALUE_TEXT } ValueType;

typedef struct {
    size_t offset;
    ValueType type; /* a text that is NULL is written as NA */
} RowMember;

/* Where a column's value is in a row. A member of any other type does not compile. */
#define MEMBER(Row, member) MEMBER_AT(Row, member, 0)

/* The same for the member that lies `bytes` further on, as in an array. */
#define MEMBER_AT(Row, member, bytes)                                                                  \
    {                                                                                                  \
        offsetof(Row, member) + (bytes), _Generic(((Row *)0)->member, double: VALUE_DOUBLE,          \
      size_t: VALUE_SIZE, bool: VALUE_BOOL, char *: VALUE_TEXT, const char *: VALUE_TEXT) \
    }

/* A value, for people to read. `row` is the whole row that it comes from. */
typedef Numeral ColumnFormat(double value, const void *row);
ColumnFormat column_as_count, column_as_probability, column_as_estimate, column_as_percent,
    column_as_yes_or_no;

/* How a column appears to people. */
typedef struct {
    int place;            /* columns stand in this order, and where it ties, in the list's */
    const char *heading;  /* NULL leaves the column out */
    ColumnFormat *format; /* NULL for text */
    int width;            /* on the screen; 0 to fit the cells */
} ColumnDisplay;

typedef struct {
    const char *name; /* in files, which follow the list's order; NULL leaves the column out */
    RowMember value;
    ColumnDisplay report, screen;
    bool is_absent;        /* from every medium */
    int rank;              /* a narrow screen drops the highest first; 0 always stays */
    void (*explain)(void); /* cast from a type of function that the table defines; may be NULL */
    ColumnDisplay shown;   /* set by columns_add: the display in the medium that was asked for */
} Column;

/* The columns that one medium has, in its order. Start from { .medium = ... }. */
typedef struct {
    Medium medium;
    size_t count;
    Column *at;
} Columns;

/* Adds those of the list that the medium has. Their names and headings are copied. */
void columns_add(Columns *columns, const Column *list, size_t count);
#define COLUMNS_ADD(columns, list) columns_add(columns, list, G_N_ELEMENTS(list))

void columns_clear(Columns *columns);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Columns, columns_clear)

int columns_width(const Columns *columns); /* on the screen */

/* NaN for a column of text. */
double column_number(const Column *column, const void *row);

/* A cell for people to read. The caller frees it. */
char *column_cell(const Column *column, const void *row);

/* A line of TSV or CSV, and a <tr> of HTML with the CSS class `class`, which may be NULL. If `row`
 * is NULL they give the header. */
void columns_record(const Columns *columns, const void *row, const Record *record);
void columns_html(const Columns *columns, const void *row, const char *class, GString *page);

#endif
