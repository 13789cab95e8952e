/* How the files were read and what is in them, for `corrlens describe` and the explorer. */
#ifndef CORRLENS_ANALYSIS_DESCRIBE_H
#define CORRLENS_ANALYSIS_DESCRIBE_H

#include "analysis/analysis.h"
#include "data/checks.h"

/* Lines of text, starting with the counts of samples, features and missing cells in scope. It needs
 * the dataset, and adds what later stages know. The caller frees it. */
char *describe_analysis(const Analysis *analysis, Error *err);

/* "factor: F (42), M (37)" or "numeric, 15 to 58; 3 missing". `samples` may be NULL, for all. */
char *describe_variable(const Dataset *dataset, size_t variable, const GArray *samples);

/* checks_run on an analysis that has its dataset, and perhaps its cohort. */
GPtrArray *describe_findings(const Analysis *analysis, Progress *progress, Error *err);

/* "79,689,000 edges: ..." with the memory and the text that they will take. The caller frees it. */
char *describe_size(size_t features, size_t samples);

#endif
