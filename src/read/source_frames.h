/* The table and the sample sheet that the settings name, each read as far as a frame. */
#ifndef CORRLENS_READ_SOURCE_FRAMES_H
#define CORRLENS_READ_SOURCE_FRAMES_H

#include "base/progress.h"
#include "read/frame.h"

/* Both say in `notes` what they skip or assume. */
Frame *source_read_table(const ReadOptions *options, GPtrArray *notes, Progress *progress,
                         Error *err);

/* The sheet may be another worksheet of the workbook that `table` came from. Its path is then that
 * workbook's, or the name of the worksheet. */
Frame *source_read_sheet(const ReadOptions *options, const Table *table, GPtrArray *notes,
                         Progress *progress, Error *err);

#endif
