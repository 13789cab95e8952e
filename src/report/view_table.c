#include "report/view_table.h"

#define TABLE(id, name, help, tab, page, screen, table, ...) [id] = (table),
static const ViewTable *const tables[VIEW_COUNT] = { VIEW_LIST(TABLE) };

const ViewTable *view_table(View view)
{
    return tables[view];
}
