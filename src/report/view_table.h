/* The table that each view writes. */
#ifndef CORRLENS_REPORT_VIEW_TABLE_H
#define CORRLENS_REPORT_VIEW_TABLE_H

#include "topic/figures.h"

typedef struct {
    const char *name;  /* of the file that is suggested, less its ending */
    const char *means; /* "the drivers of this edge" */
    bool (*write)(const FigureInput *subject, const char *path, Progress *progress, Error *err);
    bool needs_figure; /* that is, the inquiry or the stage that the view's figure is made of */
} ViewTable;

/* The view's own table; NULL if it has none, and so writes the listed edges. */
const ViewTable *view_table(View view);

#endif
