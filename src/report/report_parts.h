/* The larger sections of a report. Each adds itself to the page. */
#ifndef CORRLENS_REPORT_REPORT_PARTS_H
#define CORRLENS_REPORT_REPORT_PARTS_H

#include "report/snapshot.h"

bool report_add_figures(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_edges(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);

#endif
