/* From a user's files to a dataset. */
#ifndef CORRLENS_READ_LOAD_H
#define CORRLENS_READ_LOAD_H

#include "base/progress.h"
#include "read/dataset.h"
#include "read/read_options.h"

/* Numbers in the main table are features, with the exceptions in roles.h; its text, and all of the
 * sheet, are covariates. IDs may repeat: see dataset_check_ids. With a
 * sheet, the samples are those in both files, in the main table's order. */
Dataset *dataset_load(const ReadOptions *options, Progress *progress, Error *err);

#endif
