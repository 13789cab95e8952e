/* The table that each view writes. */
#ifndef CORRLENS_REPORT_VIEW_TABLE_H
#define CORRLENS_REPORT_VIEW_TABLE_H

#include "topic/view_table.h"

/* The view's own table; NULL if it has none, and so writes the listed edges. */
const ViewTable *view_table(View view);

#endif
