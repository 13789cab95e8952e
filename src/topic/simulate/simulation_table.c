#include "topic/simulate/simulation_table.h"

#include "topic/edges/edge_columns.h"
#include "topic/simulate/lab.h"
#include "topic/view_table.h"

#include <errno.h>

#define OF(member) MEMBER(SummaryRow, performance.member)

Columns summary_columns(const Simulation *simulation, Medium medium)
{
    const Experiment *experiment = &simulation->experiment;
    g_autofree char *bias = g_strconcat(" bias of ", experiment->sentinel, " ", NULL);
    const bool has_remainder = simulation_knows_remainder(simulation);
    int n_width = 0;
    for (size_t r = 0; r < simulation->row_count; r++)
        n_width = MAX(n_width, text_width(text_count(simulation->rows[r].n).text) + 1);
    const Column list[] = {
        { "n", OF(n), .screen = { 0, "n", column_as_count, n_width } },
        { "variant", .value = MEMBER(SummaryRow, variant) },
        { "attempted", .value = OF(attempted) },
        { "failures", OF(failures), .screen = { 1, "failed", column_as_count, 7 } },
        { "bias", OF(metrics[METRIC_BIAS].mean), .screen = { METRICS_PLACE, bias, .width = 15 } },
        { "bias_mcse", .value = OF(metrics[METRIC_BIAS].mcse) },
        { "coverage", OF(metrics[METRIC_COVERAGE].mean),
          .screen = { METRICS_PLACE + 2 * METRIC_COVERAGE, "coverage ", .width = 14 } },
        { "coverage_mcse", .value = OF(metrics[METRIC_COVERAGE].mcse) },
        { "fdr", OF(metrics[METRIC_FDR].mean),
          .screen = { METRICS_PLACE + 2 * METRIC_FDR, "FDR ", .width = 14 } },
        { "fdr_mcse", .value = OF(metrics[METRIC_FDR].mcse) },
        { "power", OF(metrics[METRIC_POWER].mean),
          .screen = { METRICS_PLACE + 2 * METRIC_POWER, "power ", .width = 7 } },
        { NULL, OF(remainder.mean),
          .screen = { REMAINDER_PLACE, has_remainder ? "E[eⱼeₖ]" : NULL, .width = 8 } },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, list);
    return columns;
}

bool simulation_table_write(const Simulation *simulation, const Listing *listing, const char *path,
                            Error *err)
{
    const Experiment *experiment = &simulation->experiment;
    g_auto(TableFile) file = { .columns = summary_columns(simulation, MEDIUM_FILE) };
    if (!view_table_open(&file, listing, path, NULL, err))
        return false;
    table_file_add(&file, NULL);
    for (size_t r = 0; r < simulation->row_count; r++) {
        const SimulationRow *row = &simulation->rows[r];
        table_file_add(&file, &(SummaryRow){ *row, experiment->variants[row->variant].label });
    }
    return table_file_commit(&file, err);
}

static bool write_lab(const FigureInput *input, const char *path, Progress *progress G_GNUC_UNUSED,
                      Error *err)
{
    return simulation_table_write(lab_simulation(input->inquiry), input->listing, path, err);
}

const ViewTable simulation_table = { "simulation", "the simulation’s summary", write_lab, true };

/* A row of either file of records. */
typedef struct {
    Attempt attempt;
    size_t n;
    const char *variant;
    double data_seed, fold_seed;
    bool failed;
    EdgeRow edge;
} RecordRow;

static const Column shared_columns[] = {
    { "n", .value = MEMBER(RecordRow, n) },
    { "variant", .value = MEMBER(RecordRow, variant) },
    { "replicate", .value = MEMBER(RecordRow, attempt.replicate) },
};

static const Column attempt_columns[] = {
    { "data_seed", .value = MEMBER(RecordRow, data_seed) },
    { "fold_seed", .value = MEMBER(RecordRow, fold_seed) },
    { "failed", .value = MEMBER(RecordRow, failed) },
    { "kept", .value = MEMBER(RecordRow, attempt.kept) },
    { "deviation", .value = MEMBER(RecordRow, attempt.values[METRIC_BIAS]) },
    { "coverage", .value = MEMBER(RecordRow, attempt.values[METRIC_COVERAGE]) },
    { "fdp", .value = MEMBER(RecordRow, attempt.values[METRIC_FDR]) },
    { "power", .value = MEMBER(RecordRow, attempt.values[METRIC_POWER]) },
    { "error", .value = MEMBER(RecordRow, attempt.failure) },
};

static const Column attempt_edge_columns[] = {
    { "from", .value = MEMBER(RecordRow, edge.from) },
    { "to", .value = MEMBER(RecordRow, edge.to) },
    { "truth", .value = MEMBER(RecordRow, edge.report.truth) },
    { "estimate", .value = MEMBER(RecordRow, edge.report.edge.estimate) },
    { "se", .value = MEMBER(RecordRow, edge.report.uncertainty.se) },
    { "lower", .value = MEMBER(RecordRow, edge.report.uncertainty.lower) },
    { "upper", .value = MEMBER(RecordRow, edge.report.uncertainty.upper) },
    { "p", .value = MEMBER(RecordRow, edge.report.uncertainty.p) },
    { "p_adjusted", .value = MEMBER(RecordRow, edge.report.p_adjusted) },
    { "kept", .value = MEMBER(RecordRow, edge.report.kept) },
};

typedef struct {
    AttemptSink sink;
    const Experiment *experiment;
    const TableFile *attempts, *edges;
} Recorder;

static void record_tile(const TableFile *file, RecordRow row, const Analysis *analysis,
                        const Correction *correction, const Tile *tile)
{
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        if (!family_has(analysis_source(analysis)->family, edge.from, edge.to))
            continue;
        row.edge = edge_row(analysis, correction, &edge);
        table_file_add(file, &row);
    }
}

static bool record_edges(const TableFile *file, const RecordRow *row, const Analysis *analysis,
                         Error *err)
{
    Progress own = { .parent = file->progress };
    g_autoptr(Correction) correction = analysis_correction(analysis, 0, &own, err);
    const EdgeSource *source = analysis_source(analysis);
    const size_t side = source_tile_side(source);
    g_autoptr(Tile) tile = tile_new(source);
    bool ok = correction != NULL;
    for (size_t from = 0; ok && from < source->family.from_end; from += side) {
        for (size_t to = from; ok && to < source->family.features; to += side) {
            tile_fill(tile, source, from, to);
            record_tile(file, *row, analysis, correction, tile);
            ok = table_file_flush(file, err) && progress_check(&own, err);
        }
    }
    return ok;
}

static bool see(AttemptSink *sink, const Attempt *attempt, const Analysis *analysis, Error *err)
{
    const Recorder *recorder = (const Recorder *)sink;
    const RecordRow row = { *attempt,
                            recorder->experiment->sizes[attempt->size],
                            recorder->experiment->variants[attempt->variant].label,
                            analysis->settings.knobs[KNOB_SEED],
                            (double)analysis->settings.seed,
                            .failed = attempt->failure != NULL };
    table_file_add(recorder->attempts, &row);
    return table_file_flush(recorder->attempts, err) &&
           (row.failed || record_edges(recorder->edges, &row, analysis, err));
}

static bool check_apart(const Listing *listing, const char *records, Error *err)
{
    return !output_would_replace(listing->view.output, records) ||
           fail_usage(err, "--records writes %s; send the summary to another file", records);
}

bool simulation_record(Simulation *simulation, const Listing *listing, const char *folder,
                       GPtrArray *written, Progress *progress, Error *err)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    g_autofree char *attempts_path = table_file_path(folder, "attempts", listing->view.format);
    g_autofree char *edges_path = table_file_path(folder, "edges", listing->view.format);
    if (!check_apart(listing, attempts_path, err) || !check_apart(listing, edges_path, err))
        return false;
    g_auto(TableFile) attempts = { 0 };
    g_auto(TableFile) edges = { 0 };
    if (!view_table_open(&attempts, listing, attempts_path, progress, err) ||
        !view_table_open(&edges, listing, edges_path, progress, err))
        return false;
    COLUMNS_ADD(&attempts.columns, shared_columns);
    COLUMNS_ADD(&edges.columns, shared_columns);
    table_file_begin(&attempts, attempt_columns, G_N_ELEMENTS(attempt_columns));
    table_file_begin(&edges, attempt_edge_columns, G_N_ELEMENTS(attempt_edge_columns));
    Recorder recorder = { { see }, &simulation->experiment, &attempts, &edges };
    while (!simulation_finished(simulation))
        if (!simulation_step(simulation, &recorder.sink, progress, err))
            return false;
    if (!table_file_commit(&attempts, err) || !table_file_commit(&edges, err))
        return false;
    g_ptr_array_add(written, g_steal_pointer(&attempts_path));
    g_ptr_array_add(written, g_steal_pointer(&edges_path));
    return true;
}
