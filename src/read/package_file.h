/* The parser of the files of statistics packages: SPSS, Stata and SAS, through ReadStat. */
#ifndef CORRLENS_READ_PACKAGE_FILE_H
#define CORRLENS_READ_PACKAGE_FILE_H

#include "read/table_builder.h"

/* Each is a TableParser. The table's first row has the names, and its columns are declared. Values
 * that the file defines as missing are NA, dates are text, and labelled values keep their codes.
 * In a build without ReadStat they fail, and say so. */
bool package_parse_spss(TableBuilder *builder);
bool package_parse_spss_portable(TableBuilder *builder);
bool package_parse_stata(TableBuilder *builder);
bool package_parse_sas(TableBuilder *builder);
bool package_parse_sas_transport(TableBuilder *builder);

#endif
