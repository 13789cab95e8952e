/* The parser of text tables: CSV, TSV and their relatives. */
#ifndef CORRLENS_READ_DELIMITED_H
#define CORRLENS_READ_DELIMITED_H

#include "read/table_builder.h"

/* A TableParser. It reads the file once, so that a pipe will do. */
bool delimited_parse(TableBuilder *builder);

#endif
