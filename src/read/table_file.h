/* Reading a table from a file of any format, which its first bytes tell. */
#ifndef CORRLENS_READ_TABLE_FILE_H
#define CORRLENS_READ_TABLE_FILE_H

#include "read/table_builder.h"

/* Only text can come from a pipe, or be gzipped. Refuses a file that passes the limits. */
Table *table_read(const TableOptions *options, Progress *progress, Error *err);

#endif
