#include "report/view_table.h"

static const ViewTable *const tables[VIEW_COUNT] = {
    [VIEW_NODES] = &nodes_table,
    [VIEW_MATRIX] = &matrix_table,
    [VIEW_SHUFFLE] = &shuffle_table,
    [VIEW_COMPARE] = &comparison_table,
    [VIEW_DEFINITIONS] = &definitions_table,
    [VIEW_DRIVERS] = &drivers_table,
    [VIEW_INFLUENCE] = &influence_table,
    [VIEW_LAB] = &simulation_table,
};

const ViewTable *view_table(View view)
{
    return tables[view];
}
