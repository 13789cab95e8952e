#include "topic/simulate/simulation_table.h"

#include "table/output.h"
#include "table/record.h"

#include <errno.h>

bool simulation_table_write(const Simulation *simulation, const Analysis *analysis,
                            const char *path, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, record_separator(analysis->view.format, path) };
    record_words(&record, "n variant attempted failures bias bias_mcse coverage coverage_mcse fdr "
                          "fdr_mcse power");
    record_end(&record);
    for (size_t r = 0; r < simulation->row_count; r++) {
        const Performance *row = &simulation->rows[r];
        record_number(&record, (double)row->n);
        record_text(&record, simulation->experiment.variants[row->variant].label);
        record_number(&record, (double)row->attempted);
        record_number(&record, (double)row->failures);
        for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
            record_number(&record, row->metrics[metric].mean);
            if (metric != METRIC_POWER)
                record_number(&record, row->metrics[metric].mcse);
        }
        record_end(&record);
    }
    return output_save(path, &analysis->settings, text, err);
}

/* One file of records; its lines gather in `record` between writes. */
typedef struct {
    Output *output;
    Record record;
} Log;

typedef struct {
    AttemptSink sink;
    const Experiment *experiment;
    Log attempts, edges;
    Progress *progress;
} Recorder;

static bool log_flush(const Log *log, Error *err)
{
    const bool ok = output_write(log->output, log->record.text, err);
    g_string_truncate(log->record.text, 0);
    return ok;
}

static void record_place(const Record *record, const Experiment *experiment, const Attempt *attempt)
{
    record_number(record, (double)experiment->sizes[attempt->size]);
    record_text(record, experiment->variants[attempt->variant].label);
    record_number(record, (double)attempt->replicate);
}

static void record_attempt(const Recorder *recorder, const Attempt *attempt,
                           const AnalysisSettings *settings)
{
    const Record *record = &recorder->attempts.record;
    record_place(record, recorder->experiment, attempt);
    record_number(record, settings->knobs[KNOB_SEED]);
    record_number(record, (double)settings->seed);
    record_number(record, attempt->failure != NULL);
    record_number(record, attempt->kept);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        record_number(record, attempt->values[metric]);
    record_text(record, attempt->failure ? attempt->failure : "NA");
    record_end(record);
}

static void record_edge(const Record *record, const Cohort *cohort, const EdgeReport *report)
{
    const Uncertainty *of = &report->uncertainty;
    const double numbers[] = {
        report->truth, report->edge.estimate, of->se,      of->lower, of->upper,
        of->p,         report->p_adjusted,    report->kept
    };
    record_text(record, cohort_feature_name(cohort, report->edge.from));
    record_text(record, cohort_feature_name(cohort, report->edge.to));
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        record_number(record, numbers[i]);
    record_end(record);
}

static void record_tile(const Recorder *recorder, const Attempt *attempt, const Analysis *analysis,
                        const Correction *correction, const Tile *tile)
{
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        if (edge.from >= edge.to)
            continue;
        const EdgeReport report = analysis_report(analysis, correction, &edge);
        record_place(&recorder->edges.record, recorder->experiment, attempt);
        record_edge(&recorder->edges.record, analysis->cohort, &report);
    }
}

static bool record_edges(const Recorder *recorder, const Attempt *attempt, const Analysis *analysis,
                         Error *err)
{
    Progress own = { .parent = recorder->progress };
    g_autoptr(Correction) correction =
        verdict_correction(analysis->verdict, analysis->network, analysis->scan, 0, &own, err);
    const EdgeSource *source = analysis_source(analysis);
    const size_t side = source_tile_side(source);
    g_autoptr(Tile) tile = tile_new(source);
    bool ok = correction != NULL;
    for (size_t from = 0; ok && from < source->features; from += side) {
        for (size_t to = from; ok && to < source->features; to += side) {
            tile_fill(tile, source, from, to);
            record_tile(recorder, attempt, analysis, correction, tile);
            ok = log_flush(&recorder->edges, err) && progress_check(&own, err);
        }
    }
    return ok;
}

static bool see(AttemptSink *sink, const Attempt *attempt, const Analysis *analysis, Error *err)
{
    const Recorder *recorder = (const Recorder *)sink;
    record_attempt(recorder, attempt, &analysis->settings);
    return log_flush(&recorder->attempts, err) &&
           (attempt->failure || record_edges(recorder, attempt, analysis, err));
}

static bool log_open(Log *log, const Analysis *analysis, const char *path, const char *columns,
                     Error *err)
{
    log->record = (Record){ g_string_new(NULL), record_separator(analysis->view.format, path) };
    log->output = output_open(path, &analysis->settings, err);
    record_words(&log->record, "n variant replicate");
    record_words(&log->record, columns);
    record_end(&log->record);
    return log->output && log_flush(log, err);
}

static void log_clear(Log *log)
{
    g_clear_pointer(&log->output, output_free);
    if (log->record.text)
        g_string_free(log->record.text, TRUE);
}

bool simulation_record(Simulation *simulation, const Analysis *analysis, const char *folder,
                       GPtrArray *written, Progress *progress, Error *err)
{
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return fail(err, "cannot make the folder %s: %s", folder, g_strerror(errno));
    const char *ending = record_separator(analysis->view.format, NULL) == ',' ? "csv" : "tsv";
    g_autofree char *attempts = g_strdup_printf("%s/attempts.%s", folder, ending);
    g_autofree char *edges = g_strdup_printf("%s/edges.%s", folder, ending);
    Recorder recorder = { { see }, &simulation->experiment, .progress = progress };
    bool ok = log_open(&recorder.attempts, analysis, attempts,
                       "data_seed fold_seed failed kept deviation coverage fdp power error", err) &&
              log_open(&recorder.edges, analysis, edges,
                       "from to truth estimate se lower upper p p_adjusted kept", err);
    while (ok && !simulation_finished(simulation))
        ok = simulation_step(simulation, &recorder.sink, progress, err);
    ok = ok && output_commit(recorder.attempts.output, err) &&
         output_commit(recorder.edges.output, err);
    if (ok) {
        g_ptr_array_add(written, g_steal_pointer(&attempts));
        g_ptr_array_add(written, g_steal_pointer(&edges));
    }
    log_clear(&recorder.attempts);
    log_clear(&recorder.edges);
    return ok;
}
