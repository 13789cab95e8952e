/* Everything behind an analysis, as files that another program can check. */
#ifndef CORRLENS_REPORT_BUNDLE_H
#define CORRLENS_REPORT_BUNDLE_H

#include "analysis/listing.h"

/* Writes assay, metadata, folds, residuals, truth and edges into `folder`, each where the analysis
 * has it, and adds their paths to `written`. The first two read back as the same dataset.
 * The folds or truth of an earlier export do not stay beside them: their paths go in `removed`. */
bool bundle_write(Listing *listing, const char *folder, GPtrArray *written, GPtrArray *removed,
                  Progress *progress, Error *err);

#endif
