/* Collects the cells that the parser of a file format finds, one after another, into a Table. It
 * converts numbers on the other threads, and holds every format to the same limits. */
#ifndef CORRLENS_READ_TABLE_BUILDER_H
#define CORRLENS_READ_TABLE_BUILDER_H

#include "base/progress.h"
#include "read/line_ranges.h"
#include "read/row_batch.h"

enum { TABLE_LONGEST_CELL = 1 << 20, TABLE_LONGEST_LINE = 1 << 26, TABLE_MOST_COLUMNS = 1000000 };

/* What is left at 0 is found from the file. */
typedef struct {
    const char *path;
    const char *encoding;
    char separator;
    DecimalMark decimal;
    const char *worksheet;      /* its name or number */
    const char *used_worksheet; /* the name of one that is not to be chosen unasked */
    size_t first_line;          /* those before it are left out */
    const GArray *skipped;      /* LineRange: more to leave out */
    bool keep_spelling;         /* of every cell, for a table whose IDs may be anywhere */
} TableOptions;

typedef struct {
    /* For the parser. */
    const TableOptions *options;
    Table *table;
    Progress *progress;
    Error *err;
    size_t width;      /* of the row that is being added, so far */
    size_t last_width; /* of the row before */
    GArray *merged;    /* MergedCells, which the parser may add to */
    TaskQueue *tasks;  /* the other threads, which the parser may give work too */
    /* The builder's own. */
    RowBatch *batch;
    size_t row_start; /* in batch->cells */
    double *room;     /* for the numbers of the next batches */
    size_t room_left;
    atomic_size_t held; /* bytes of memory */
    size_t rows, cells; /* so far */
} TableBuilder;

/* Adds the rows of the file at builder->options->path. False, with builder->err, if it cannot. */
typedef bool TableParser(TableBuilder *builder);

/* Messages start with the table's name. Unless the parser sets a separator, short rows are filled
 * with blank cells, since a workbook does not store those. */
Table *table_build(TableParser *parse, const TableOptions *options, Progress *progress, Error *err);

/* Adds `count` cells, each ended by a NUL. It only copies, so the parser calls builder_check often
 * enough to keep a row from growing unchecked. */
void builder_add_cells(TableBuilder *builder, const char *cells, size_t bytes, size_t count);

/* The cells of the row that is being added, each ended by a NUL. */
const char *builder_row(const TableBuilder *builder, size_t *bytes);

/* Adds a cell to the row on `line`, and checks the limits. */
bool builder_add_text(TableBuilder *builder, size_t line, const char *text);

/* The same for a number that is written with a decimal point, whatever the table's mark. */
bool builder_add_number(TableBuilder *builder, size_t line, Numeral number);

/* Keeps the row, unless it is empty or the options leave its line out. */
bool builder_end_row(TableBuilder *builder, size_t line);

/* Each fails if a limit is passed. */
bool builder_check(const TableBuilder *builder, size_t line);
bool builder_check_line(const TableBuilder *builder, size_t line, size_t length);
bool builder_check_cell(const TableBuilder *builder, size_t line, size_t length);
bool table_check_size(size_t cells, size_t bytes, Error *err);

#endif
