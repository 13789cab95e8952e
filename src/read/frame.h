/* A table with its header found and its rows checked: a rectangle of cells under names. */
#ifndef CORRLENS_READ_FRAME_H
#define CORRLENS_READ_FRAME_H

#include "base/names.h"
#include "read/formats.h"

typedef struct {
    Table *table;
    KnownFormat format;
    bool is_sheet; /* a sample sheet, to which --header and --skip do not apply */
    size_t header_line;
    size_t item_line; /* of a survey's row of items, which gave the columns their names; or 0 */
    Names *columns;   /* "" where the header gives no name */
    size_t rows;
    const TableRow **body;
    size_t covariate_rows; /* how many of the first rows the format declares to be covariates */
    Names *na;             /* the user's spellings of missing */
    GArray *na_numbers;    /* double: those of them that are numbers */
} Frame;

/* A frame with no rows or columns yet. It takes over the table. `na` is as in ReadOptions. */
Frame *frame_new(Table *table, const char *na);
void frame_free(Frame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)

static inline size_t frame_width(const Frame *frame)
{
    return names_count(frame->columns);
}

static inline const char *frame_title(const Frame *frame, size_t column)
{
    return names_at(frame->columns, column);
}

/* The column's number in the file, from 1. */
static inline size_t frame_column_number(const Frame *frame, size_t column)
{
    return frame->table->empty_columns + column + 1;
}

void frame_drop_first_rows(Frame *frame, size_t count);

/* Keeps the first row's cells as the labels of the columns, and drops the row. */
void frame_take_label_row(Frame *frame);

/* The cell as a name, cleaned for display; the caller frees it. */
char *frame_label(const Frame *frame, size_t row, size_t column);

/* The labels of a whole column, repeats included. */
Names *frame_labels(const Frame *frame, size_t column);

/* Whether `text` is a usual spelling of missing, or one of the user's. */
bool frame_spells_missing(const Frame *frame, const char *text);

/* Whether a cell is text: neither a number, nor missing, nor a number that is badly written. */
bool frame_is_text(const Frame *frame, size_t row, size_t column);

/* What the first cells of a column that are not missing hold. */
typedef struct {
    size_t texts, numbers;
    size_t fractions; /* numbers that are not whole */
} ColumnContents;

ColumnContents frame_contents(const Frame *frame, size_t column);
bool frame_is_text_column(const Frame *frame, size_t column);
bool frame_is_empty_column(const Frame *frame, size_t column);
bool frame_is_date_column(const Frame *frame, size_t column);

/* How many different labels the column has. It stops counting once they are more than `most`. */
size_t frame_count_distinct(const Frame *frame, size_t column, size_t most);

/* Labels that mostly differ are names, even if a slip repeats one; a factor repeats them all. */
bool frame_mostly_distinct(const Frame *frame, size_t column);

/* The next column that is near either side. In a wide table only those can be anything but data. */
size_t frame_next_outer(const Frame *frame, size_t column);

/* Whether the column counts the rows, from 0 or 1. */
bool frame_counts_rows(const Frame *frame, size_t column);

/* Whether the column is as R and pandas number rows: rising whole numbers with no real title. */
bool frame_numbers_rows(const Frame *frame, size_t column);

/* "HBR_1" for the path of an alignment, "/data/HBR_1.bam"; else a copy. The caller frees it. */
char *frame_short_name(const char *name);

#endif
