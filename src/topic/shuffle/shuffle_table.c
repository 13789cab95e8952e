#include "topic/shuffle/shuffle_table.h"

#include "table/output.h"
#include "table/record.h"

bool shuffle_table_write(const Analysis *analysis, const char *path, Error *err)
{
    static const char *const kinds[] = {
        [RUN_REAL] = "real", [RUN_SHUFFLED] = "shuffled", [RUN_RESEEDED] = "reseeded"
    };
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, record_separator(analysis->view.format, path) };
    record_words(&record, "data run kept least_p below_0.05");
    record_end(&record);
    for (size_t i = 0; i < analysis->shuffle_check->runs->len; i++) {
        const RunSummary *run = &g_array_index(analysis->shuffle_check->runs, RunSummary, i);
        record_text(&record, kinds[run->kind]);
        record_number(&record, (double)run->number);
        record_number(&record, run->kept);
        record_number(&record, run->least_p);
        record_number(&record, run->shares[0]);
        record_end(&record);
    }
    return output_save(path, &analysis->settings, text, err);
}
