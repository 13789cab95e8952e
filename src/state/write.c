#include "state/write.h"

#include "base/path.h"
#include "draw/picture.h"
#include "report/report.h"
#include "report/view_table.h"
#include "settings/inputs.h"
#include "settings/saved.h"
#include "table/output.h"
#include "table/record.h"
#include "topic/edges/edge_table.h"
#include "topic/edges/table_cost.h"

#include <string.h>

typedef struct {
    Job job;
    Snapshot snapshot;
    char *path;
} WriteJob;

/* Something that can be written. */
typedef struct {
    /* Its usual file name, less the ending; or NULL and the reason, if there is none to write. */
    const char *(*name)(const Session *session, Error *err);
    char *(*describe)(const Session *session);
    bool (*run)(Job *job);
} Writable;

static const char *name_figure(const Session *session, Error *err)
{
    const FigureKind *kind = NULL;
    FigureInput input;
    return session_find_figure(session, &kind, &input, err) ? kind->name : NULL;
}

static char *describe_figure(const Session *session G_GNUC_UNUSED)
{
    return g_strdup("the figure");
}

static bool write_figure(Job *job)
{
    const WriteJob *self = (WriteJob *)job;
    const FigureInput *input = &self->snapshot.input;
    g_autoptr(Figure) figure = self->snapshot.shown->build(input, &job->err);
    return figure && picture_save(figure, self->path, &input->listing->analysis->settings,
                                  &job->progress, &job->err);
}

static const char *name_table(const Session *session, Error *err)
{
    const ViewTable *table = view_table(session->view);
    if (!table)
        return "edges";
    const bool is_ready = !table->needs_figure || name_figure(session, err);
    return is_ready || fail(err, "there is no table here yet") ? table->name : NULL;
}

static char *describe_table(const Session *session)
{
    const ViewTable *table = view_table(session->view);
    const size_t count = session->shown->list.count;
    if (!table && session->shown->view.format > FORMAT_CSV)
        return g_strdup_printf("the edges, as %s",
                               view_setting_text(&session->shown->view, SET_FORMAT));
    return table ? g_strdup(table->means)
                 : g_strdup_printf("the %s listed edge%s%s", text_count(count).text,
                                   text_plural(count), session->shown->cut_short ? " only" : "");
}

static bool write_graph(Job *job)
{
    const WriteJob *self = (WriteJob *)job;
    return edge_table_write_all(self->snapshot.input.listing, self->path, &job->progress,
                                &job->err);
}

static bool write_table(Job *job)
{
    const WriteJob *self = (WriteJob *)job;
    const FigureInput *input = &self->snapshot.input;
    const ViewTable *table = view_table(self->snapshot.settings.view.view);
    if (table)
        return table->write(input, self->path, &job->progress, &job->err);
    return self->snapshot.settings.view.format > FORMAT_CSV
               ? write_graph(job)
               : edge_table_write_listing(input->listing, self->path, &job->progress, &job->err);
}

static const char *name_graph(const Session *session, Error *err)
{
    const ViewSettings *settings = &session->shown->view;
    return record_format(settings->format, ".graphml") == FORMAT_GRAPHML ||
                   fail(err, "the format is %s; type :format auto first",
                        view_setting_text(settings, SET_FORMAT))
               ? "network"
               : NULL;
}

static char *describe_graph(const Session *session)
{
    const Analysis *analysis = session_analysis(session);
    const bool only_kept = analysis->verdict->decision.decides;
    return g_strdup_printf("a graph of %s edges", session->shown->view.show == SHOW_TOP
                                                      ? "the listed"
                                                      : (only_kept ? "the kept" : "all"));
}

static const char *name_report(const Session *session G_GNUC_UNUSED, Error *err G_GNUC_UNUSED)
{
    return "report";
}

static char *describe_report(const Session *session G_GNUC_UNUSED)
{
    return g_strdup("a report");
}

static bool write_report(Job *job)
{
    const WriteJob *self = (WriteJob *)job;
    return report_write(&self->snapshot, self->path, &job->progress, &job->err);
}

static const char *name_analysis(const Session *session, Error *err)
{
    const Settings settings = listing_settings(session->shown);
    const char *opened = settings.analysis.saved;
    g_autofree char *stem =
        opened ? g_strndup(opened, (size_t)(strrchr(opened, '.') - opened)) : g_strdup("analysis");
    return saved_check(&settings, err) ? g_intern_string(stem) : NULL;
}

static char *describe_analysis(const Session *session G_GNUC_UNUSED)
{
    return g_strdup("the analysis");
}

static bool write_analysis(Job *job)
{
    WriteJob *self = (WriteJob *)job;
    const Analysis *analysis = self->snapshot.input.listing->analysis;
    inputs_record_sums(&self->snapshot.settings.analysis, analysis->dataset, analysis->list_stamps);
    if (inputs_were_changed(&self->snapshot.settings.analysis)) {
        g_autofree char *plain = job->remark;
        job->remark = g_strconcat(
            plain,
            ". An input has changed since it was read, so it may not reopen with these numbers.",
            NULL);
    }
    return output_save_analysis(self->path, &self->snapshot.settings, &job->err);
}

static const Writable table = { name_table, describe_table, write_table };
static const Writable graph = { name_graph, describe_graph, write_graph };
static const Writable figure = { name_figure, describe_figure, write_figure };
static const Writable report = { name_report, describe_report, write_report };
static const Writable analysis = { name_analysis, describe_analysis, write_analysis };

typedef struct {
    const char *ending;
    const Writable *writable;
    const char *how; /* follows its description; NULL if it is not offered */
} Ending;

static const Ending endings[] = {
    { ".tsv", &table, ", as a table" },
    { ".csv", &table, ", for a spreadsheet" },
    { ".txt", &table, NULL },
    { ".graphml", &graph, ", for igraph or Cytoscape" },
    { ".png", &figure, ", in pixels" },
    { ".pdf", &figure, ", for a paper" },
    { ".svg", &figure, ", for the web or to edit" },
    { ".gp", &figure, ", as a gnuplot script with its data" },
    { ".html", &report, " with methods, figures, edges and checks" },
    { ".htm", &report, NULL },
    { ".corrlens", &analysis, ", to open this screen again" },
    { NULL, NULL, NULL },
};

static const Ending *ending_of(const char *path)
{
    const Ending *each = endings;
    while (each->ending && !path_ends(path, each->ending))
        each++;
    return each->ending ? each : NULL;
}

/* Less any ending that is known, or begun. */
static char *stem_of(const char *typed)
{
    const char *dot = strrchr(typed, '.');
    for (const Ending *each = endings; dot && each->ending; each++)
        if (g_ascii_strncasecmp(each->ending, dot, strlen(dot)) == 0)
            return g_strndup(typed, (size_t)(dot - typed));
    return g_strdup(typed);
}

GPtrArray *write_suggestions(const Session *session, const char *typed)
{
    GPtrArray *suggestions = suggestions_new();
    g_autofree char *stem = stem_of(typed);
    const bool is_named = *stem && !g_str_has_suffix(stem, "/");
    for (const Ending *each = endings; each->ending; each++) {
        const char *usual = each->how ? each->writable->name(session, NULL) : NULL;
        if (!usual)
            continue;
        g_autofree char *name = g_strconcat(stem, is_named ? "" : usual, each->ending, NULL);
        if (strlen(typed) > strlen(stem) && g_ascii_strncasecmp(name, typed, strlen(typed)) != 0)
            continue;
        g_autofree char *what = each->writable->describe(session);
        g_autofree char *means = g_strconcat(what, each->how, NULL);
        suggestions_add_lines(suggestions, g_strdup(name), name, means);
    }
    return suggestions;
}

static void free_write_job(Job *job)
{
    WriteJob *self = (WriteJob *)job;
    figure_input_release(&self->snapshot.input);
    g_free(self->path);
    g_free(self);
}

static Snapshot snapshot_of(const Session *session)
{
    Snapshot snapshot = { .settings = session_settings(session), .has_edge = session->has_edge };
    const bool is_ready = session_find_figure(session, &snapshot.shown, &snapshot.input, NULL);
    if (!is_ready && snapshot.shown && snapshot.shown->needs)
        snapshot.shown = NULL;
    figure_input_hold(&snapshot.input);
    return snapshot;
}

static bool check_path(const Session *session, const char *path, Error *err)
{
    const Analysis *shown = session_analysis(session);
    return (saved_is_named(path) ? output_check_analysis(path, &shown->settings, err)
                                 : output_check(path, &shown->settings, err)) &&
           output_check_place(path, err);
}

/* Only a graph and a matrix go beyond the listed edges. */
static Cost cost_of(const Session *session, const Writable *writable, const char *path)
{
    const ViewTable *own = view_table(session->view);
    if (writable == &table && own == &matrix_table)
        return matrix_table_cost(session->shown);
    const bool has_all = writable == &graph ||
                         (writable == &table && !own && session->shown->view.format > FORMAT_CSV);
    return has_all ? edge_table_cost(session->shown, path) : (Cost){ 0 };
}

static bool check_consent(const Session *session, const Writable *writable, const char *path,
                          Error *err)
{
    const Cost cost = cost_of(session, writable, path);
    if (cost.bytes > WORTH_ASKING_BYTES)
        return fail_asking(err, "write!", "%s", cost.text);
    return !g_file_test(path, G_FILE_TEST_EXISTS) || fail_asking(err, "write!", "%s exists", path);
}

bool write_start(Session *session, const char *path, bool replace, Error *err)
{
    const Ending *ending = ending_of(path);
    if (!ending)
        return fail(err, "end the name in .tsv, .csv, .graphml, .png, .pdf, .svg, .gp, .html or "
                         ".corrlens");
    if (worker_progress(session->writer))
        return fail(err, "another file is still being written");
    if (!ending->writable->name(session, err) || !check_path(session, path, err) ||
        (!replace && !check_consent(session, ending->writable, path, err)))
        return false;
    g_autofree char *what = ending->writable->describe(session);
    WriteJob *job = NEW(WriteJob, 1);
    job->job.run = ending->writable->run;
    job->job.free = free_write_job;
    job->snapshot = snapshot_of(session);
    job->path = g_strdup(path);
    job->job.remark = g_strconcat(path, ": ", what, NULL);
    session->written = g_intern_string(path);
    worker_submit(session->writer, &job->job);
    return true;
}
