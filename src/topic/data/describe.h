/* How the files were read and what is in them, for `corrlens describe` and the explorer. */
#ifndef CORRLENS_TOPIC_DATA_DESCRIBE_H
#define CORRLENS_TOPIC_DATA_DESCRIBE_H

#include "analysis/data_review.h"

/* Lines of text, starting with the counts of samples, features and missing cells in scope. The
 * caller frees it. */
char *describe_data(const DataReview *review);

/* "factor: F (42), M (37)" or "numeric: 15 to 58; 3 missing". `samples` may be NULL, for all. */
char *describe_variable(const Dataset *dataset, size_t variable, const GArray *samples);

#endif
