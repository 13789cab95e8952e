/* An analysis as one HTML page, with no script and nothing to fetch. */
#ifndef CORRLENS_REPORT_REPORT_H
#define CORRLENS_REPORT_REPORT_H

#include "report/snapshot.h"

bool report_is_named(const char *path);

bool report_write(const Snapshot *snapshot, const char *path, Progress *progress, Error *err);

#endif
