#include "export/view_table.h"

#include "export/node_table.h"
#include "export/shuffle_table.h"

static bool write_nodes(const Subject *subject, const char *path, Progress *progress, Error *err)
{
    return node_table_write(subject->listing->analysis, path, progress, err);
}

static bool write_shuffles(const Subject *subject, const char *path,
                           Progress *progress G_GNUC_UNUSED, Error *err)
{
    return shuffle_table_write(subject->listing->analysis, path, err);
}

static const ViewTable tables[VIEW_COUNT] = {
    [VIEW_NODES] = { "nodes", "each feature's degree and strength", write_nodes },
    [VIEW_SHUFFLE] = { "shuffle", "what each shuffle kept", write_shuffles },
};

const ViewTable *view_table(View view)
{
    return tables[view].write ? &tables[view] : NULL;
}
