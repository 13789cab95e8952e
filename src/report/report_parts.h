/* The larger sections of a report. Each adds itself to the page. */
#ifndef CORRLENS_REPORT_REPORT_PARTS_H
#define CORRLENS_REPORT_REPORT_PARTS_H

#include "report/snapshot.h"
#include "topic/network/node_table.h"

bool report_add_figures(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_edges(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_centralities(GString *page, const Snapshot *snapshot, Progress *progress,
                             Error *err);
bool report_add_modules(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
bool report_add_rewiring(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);

/* A table of nodes in any columns of node_table.h. Those that are rewired are shaded. */
void report_add_nodes(GString *page, const Cohort *cohort, const Columns *columns,
                      const Node *nodes, size_t count);

/* Whether the report has the last three of those sections. */
bool report_has_centralities(const Snapshot *snapshot);
bool report_has_modules(const Snapshot *snapshot);
bool report_has_rewiring(const Snapshot *snapshot);

#endif
