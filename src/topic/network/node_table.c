#include "topic/network/node_table.h"

#include "table/output.h"
#include "table/record.h"

bool node_table_write_rows(const Analysis *analysis, const Node *nodes, size_t count,
                           const char *path, Error *err)
{
    g_autofree bool *listed = NULL;
    if (!listing_filter(analysis, analysis->view.filter, &listed, err))
        return false;
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, record_separator(analysis->view.format, path) };
    record_words(&record, "feature degree strength component");
    record_end(&record);
    for (const Node *node = nodes; node < nodes + count; node++) {
        if (listed && !listed[node->feature])
            continue;
        record_text(&record, cohort_feature_name(analysis->cohort, node->feature));
        record_number(&record, node->degree);
        record_number(&record, node->strength);
        record_number(&record, node->component);
        record_end(&record);
    }
    return output_save(path, &analysis->settings, text, err);
}

bool node_table_write(const Analysis *analysis, const char *path, Progress *progress, Error *err)
{
    g_autofree Node *nodes = degrees_find(analysis, progress, err);
    return nodes &&
           node_table_write_rows(analysis, nodes, cohort_features(analysis->cohort), path, err);
}
