/* The larger sections of a report. Each adds itself to the page. */
#ifndef CORRLENS_EXPORT_REPORT_PARTS_H
#define CORRLENS_EXPORT_REPORT_PARTS_H

#include "export/report.h"

bool report_add_figures(GString *page, const Sight *sight, Progress *progress, Error *err);
bool report_add_edges(GString *page, const Sight *sight, Progress *progress, Error *err);

#endif
