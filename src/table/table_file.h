/* A table that is being written to a file. Lines gather in `record` until they are flushed. */
#ifndef CORRLENS_TABLE_TABLE_FILE_H
#define CORRLENS_TABLE_TABLE_FILE_H

#include "table/column.h"
#include "table/output.h"

typedef struct {
    Output *output;
    Record record;
    Progress *progress;
    Columns columns; /* none in a matrix, whose writer fills `record` itself */
} TableFile;

/* Opens a zeroed file as output_open does, with the separator that the format or else the path asks
 * for. Clear it afterwards, even if this fails. */
bool table_file_open(TableFile *file, const char *path, const AnalysisSettings *settings,
                     TableFormat format, Progress *progress, Error *err);
void table_file_clear(TableFile *file);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(TableFile, table_file_clear)

/* Gives the file these columns, after any that it has, and adds its header. */
void table_file_begin(TableFile *file, const Column *list, size_t count);
void table_file_add(const TableFile *file, const void *row);

/* Appends the lines of one item: none, one or many. Any thread may call it. */
typedef void ItemFormat(const void *writer, size_t item, const Record *record);

/* Flushes, and writes `count` items of about `fields` fields each. They are formatted on all
 * threads and written in order. Each advances the progress by one. */
bool table_file_write(const TableFile *file, ItemFormat *format, const void *writer, size_t count,
                      size_t fields, Error *err);

bool table_file_flush(const TableFile *file, Error *err);

/* Flushes, and puts the file in place. Without this, a file leaves nothing behind. */
bool table_file_commit(const TableFile *file, Error *err);

/* "FOLDER/NAME.tsv", or .csv if that is the format. The caller frees it. */
char *table_file_path(const char *folder, const char *name, TableFormat format);

#endif
