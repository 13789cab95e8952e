/* Which way a table lies, where its names are, and how a sample sheet joins it. */
#ifndef CORRLENS_DATA_LAYOUT_H
#define CORRLENS_DATA_LAYOUT_H

#include "data/frame.h"
#include "data/read_options.h"

typedef struct {
    Orientation orientation;
    const char *evidence; /* for the orientation, as a clause after "because" */
    size_t name_column;   /* holds the names of the rows, or NOT_FOUND */
    size_t key_column;    /* the sheet's column of sample IDs */
} Layout;

/* Settles the layout from the sheet's IDs, or else from evidence in the table, never from its
 * shape. Without evidence it fails, asking for "samples-in". `sheet` may be NULL. */
bool layout_find(const Frame *frame, const Frame *sheet, const ReadOptions *options, Layout *layout,
                 Error *err);

#endif
