/* Which way a table lies, and where its names are. */
#ifndef CORRLENS_READ_LAYOUT_H
#define CORRLENS_READ_LAYOUT_H

#include "read/frame.h"

typedef struct {
    Orientation orientation;
    const char *evidence;  /* for the orientation, as a clause after "because" */
    bool is_inferred;      /* from the table alone */
    bool follows_mentions; /* ReadOptions.mentioned changed the outcome */
    size_t name_column;    /* holds the names of the rows, or NOT_FOUND */
    size_t key_column;     /* the sheet's column of sample IDs */
} Layout;

/* Settles the layout from the sheet's IDs, the settings, a known format or evidence in the table.
 * Without evidence it fails, asking for "samples-in". It refuses a correlation matrix. `sheet` may
 * be NULL. */
bool layout_find(const Frame *frame, const Frame *sheet, const ReadOptions *options, Layout *layout,
                 Error *err);

#endif
