/* The parser of xlsx workbooks: a zip archive of XML parts, as in ECMA-376. */
#ifndef CORRLENS_READ_XLSX_H
#define CORRLENS_READ_XLSX_H

#include "read/table_builder.h"

/* A TableParser. A formula gives the value that was stored with it, and fails if there is none. */
bool xlsx_parse(TableBuilder *builder);

#endif
