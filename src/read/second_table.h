/* A second table of features, measured on the same samples as the first. */
#ifndef CORRLENS_READ_SECOND_TABLE_H
#define CORRLENS_READ_SECOND_TABLE_H

#include "read/load.h"

/* Reads the table at `path` and joins it by ID to a dataset that was just loaded with `options`,
 * and is not yet shared. It lies whichever way has the dataset's IDs. Only the samples that are in
 * both tables stay. Its covariates are added unless their names are taken, and then its features,
 * from Dataset.second_start on. After a failure the dataset is as it was. */
bool second_table_join(Dataset *dataset, const ReadOptions *options, const char *path,
                       Progress *progress, Error *err);

#endif
