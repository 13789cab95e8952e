/* What is on screen at one moment, for a report or another file to be made from. */
#ifndef CORRLENS_REPORT_SNAPSHOT_H
#define CORRLENS_REPORT_SNAPSHOT_H

#include "report/figures.h"

typedef struct {
    Settings settings; /* that reopen it, with its view and its selection */
    FigureInput input; /* of the view's figure; its inquiry may be NULL, and is then run */
    bool has_edge;
    const FigureKind *shown; /* the view's figure; may be NULL */
} Snapshot;

#endif
