/* The parser of xls workbooks from Excel 97 on: the BIFF8 records of the specification MS-XLS.
 * FreeXL, the only library for them in Debian 12, gives a blank for every cell with a formula. */
#ifndef CORRLENS_READ_XLS_H
#define CORRLENS_READ_XLS_H

#include "read/table_builder.h"

/* A TableParser. A formula gives the value that was stored with it. */
bool xls_parse(TableBuilder *builder);

#endif
