/* The table of modules, and that of each feature's module. */
#ifndef CORRLENS_TOPIC_MODULES_MODULE_TABLE_H
#define CORRLENS_TOPIC_MODULES_MODULE_TABLE_H

#include "module/modules.h"
#include "topic/view_table.h"

typedef struct {
    const char *name;
    size_t module;
    double membership;
} MemberRow;

/* The row of a variable of the modules' dataset. */
MemberRow member_row(const Modules *modules, size_t variable);
Columns member_columns(Medium medium);

typedef struct {
    size_t size;
    double explained;
    const char *name, *hubs; /* for a report; the screen draws them itself */
} ModuleRow;

Columns module_columns(Medium medium);

#endif
