/* The larger sections of a report. Each adds itself to the page. */
#ifndef CORRLENS_REPORT_REPORT_PARTS_H
#define CORRLENS_REPORT_REPORT_PARTS_H

#include "report/snapshot.h"

bool report_add_figures(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_edges(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_centralities(GString *page, const Snapshot *snapshot, Progress *progress,
                             Error *err);
bool report_add_modules(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_rewiring(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);

/* Whether the report has those last three sections. */
bool report_has_centralities(const Snapshot *snapshot);
bool report_has_modules(const Snapshot *snapshot);
bool report_has_rewiring(const Snapshot *snapshot);

#endif
