/* A table with its header found and its rows checked: a rectangle of cells under names. */
#ifndef CORRLENS_DATA_FRAME_H
#define CORRLENS_DATA_FRAME_H

#include "base/names.h"
#include "data/table.h"

typedef struct {
    Table *table;
    size_t header_line;
    Names *columns; /* "" where the header gives no name */
    size_t rows;
    const TableRow **body;
} Frame;

/* Skips titles and comments, and refuses a ragged row with its line. Says in `notes` what it
 * skipped. */
Frame *frame_read(const char *path, bool keep_spelling, GPtrArray *notes, Progress *progress,
                  Error *err);
void frame_free(Frame *frame);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Frame, frame_free)

static inline size_t frame_width(const Frame *frame)
{
    return names_count(frame->columns);
}

/* The cell as a name, cleaned for display; the caller frees it. */
char *frame_label(const Frame *frame, size_t row, size_t column);

/* The labels of a whole column, repeats included. */
Names *frame_labels(const Frame *frame, size_t column);

/* Whether a cell is text: neither a number, nor missing, nor a number that is badly written. */
bool frame_is_text(const Frame *frame, size_t row, size_t column);

/* Whether most of the column's cells that are not missing are text. */
bool frame_is_text_column(const Frame *frame, size_t column);

/* Whether the column is unnamed and holds rising whole numbers, as R and pandas number rows. */
bool frame_numbers_rows(const Frame *frame, size_t column);

#endif
