/* An analysis as one HTML page, with no script and nothing to fetch. */
#ifndef CORRLENS_REPORT_REPORT_H
#define CORRLENS_REPORT_REPORT_H

#include "topic/figures.h"

typedef struct {
    Settings settings;   /* that reopen it, with its view and its selection */
    FigureInput subject; /* of the view's figure; its inquiry may be NULL, and is then run */
    bool has_edge;
    const FigureKind *shown; /* the view's figure; may be NULL */
} Snapshot;

bool report_is_named(const char *path);

bool report_write(const Snapshot *snapshot, const char *path, Progress *progress, Error *err);

#endif
