/* A piece of a text table, which libcsv splits into cells and lines. Pieces that start at the start
 * of a row can be split at the same time, on different threads. */
#ifndef CORRLENS_READ_TEXT_PIECE_H
#define CORRLENS_READ_TEXT_PIECE_H

#include "base/tasks.h"

#include <csv.h>

typedef struct {
    char separator;
    bool strips_quotes; /* quotes are taken off the ends of a cell, and have no other meaning */
} Punctuation;

/* The cells that a piece has of one row. */
typedef struct {
    size_t bytes, count;
    int end; /* the character that ended the row, or -1 for the end of the file */
} CellRun;

typedef struct {
    QueuedTask task; /* calls text_piece_split */
    Punctuation punctuation;
    GString *text; /* the caller fills it */
    /* What splitting gives. */
    GString *cells; /* each ended by a NUL */
    GArray *rows;   /* CellRun, for each row that ends in this piece */
    CellRun rest;   /* the cells after those, of a row that goes on */
    bool ends_with_row;
    const char *failure; /* libcsv's message, or NULL */
    struct csv_parser csv;
} TextPiece;

void text_piece_init(TextPiece *piece, Punctuation punctuation);
void text_piece_clear(TextPiece *piece);

/* Splits the text, going on from where the last text of this piece stopped. */
void text_piece_split(TextPiece *piece);

/* Splits it as the continuation of `before`, which stopped inside a row. That is left at the start
 * of one. */
void text_piece_split_after(TextPiece *piece, TextPiece *before);

/* At the end of the file, gives the row that has no line break, if any. False if a quote is open.
 */
bool text_piece_finish(TextPiece *piece);

#endif
