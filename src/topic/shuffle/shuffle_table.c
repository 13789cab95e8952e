/* The table of a shuffle check: a row for the real data, and for each rerun. */
#include "topic/view_table.h"

typedef struct {
    const char *data;
    RunSummary run;
} RunRow;

static const Column columns[] = {
    { "data", .value = MEMBER(RunRow, data) },
    { "run", .value = MEMBER(RunRow, run.number) },
    { "kept", .value = MEMBER(RunRow, run.kept) },
    { "least_p", .value = MEMBER(RunRow, run.least_p) },
    { "below_0.05", .value = MEMBER(RunRow, run.shares[0]) },
};

static bool write_runs(const FigureInput *input, const char *path, Progress *progress, Error *err)
{
    static const char *const kinds[] = {
        [RUN_REAL] = "real", [RUN_SHUFFLED] = "shuffled", [RUN_RESEEDED] = "reseeded"
    };
    const GArray *runs = input->listing->analysis->shuffle_check->runs;
    g_auto(TableFile) file = { 0 };
    if (!view_table_open(&file, input->listing, path, progress, err))
        return false;
    table_file_begin(&file, columns, G_N_ELEMENTS(columns));
    for (size_t i = 0; i < runs->len; i++) {
        const RunSummary *run = &g_array_index(runs, RunSummary, i);
        table_file_add(&file, &(RunRow){ kinds[run->kind], *run });
    }
    return table_file_commit(&file, err);
}

const ViewTable shuffle_table = { "shuffle", "what each shuffle kept", write_runs, true };
