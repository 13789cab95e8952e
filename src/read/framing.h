/* From a table to a frame: finding the header and the rows of data among what surrounds them. */
#ifndef CORRLENS_READ_FRAMING_H
#define CORRLENS_READ_FRAMING_H

#include "read/frame.h"
#include "read/line_ranges.h"

typedef struct {
    LineRange header; /* all zero unless the user has named it; the table then starts with it */
    bool has_no_header;
    bool is_sheet;
    const char *na;   /* as in ReadOptions */
    const char *skip; /* likewise; it has been applied, and is here to be added to in an offer */
    bool has_skip;    /* the user has said which lines to skip, even if none */
} FrameOptions;

/* Skips titles, comments, units and totals, and says so in `notes`. A row of the wrong length is an
 * error, which asks for "header". Takes over the table, and leaves its corner in any question. */
Frame *frame_find(Table *table, const FrameOptions *options, GPtrArray *notes, Error *err);

#endif
