#include "state/write.h"

#include "export/edge_table.h"
#include "export/picture.h"
#include "export/view_table.h"

#include <string.h>

typedef struct {
    Job job;
    Subject subject;
    const FigureKind *kind;
    const ViewTable *table;
    char *path;
    char *outcome;
} WriteJob;

static bool write_table(Job *job)
{
    WriteJob *self = (WriteJob *)job;
    if (self->table) {
        self->outcome = g_strdup_printf("%s: %s", self->path, self->table->means);
        return self->table->write(&self->subject, self->path, &job->progress, &job->err);
    }
    const size_t count = self->subject.listing->list.count;
    self->outcome = g_strdup_printf("%s: the %s listed edge%s", self->path, text_count(count).text,
                                    text_plural(count));
    return edge_table_write_listing(self->subject.listing, self->path, &job->progress, &job->err);
}

static bool write_figure(Job *job)
{
    WriteJob *self = (WriteJob *)job;
    self->outcome = g_strdup(self->path);
    g_autoptr(Figure) figure = self->kind->build(&self->subject, &job->err);
    return figure && picture_save(figure, self->path, self->subject.listing->analysis,
                                  &job->progress, &job->err);
}

static void free_write_job(Job *job)
{
    WriteJob *self = (WriteJob *)job;
    subject_release(&self->subject);
    g_free(self->path);
    g_free(self->outcome);
    g_free(self);
}

bool write_start(Session *session, const char *path, bool replace, Error *err)
{
    const char *dot = strrchr(path, '.');
    const bool is_figure = file_format_of(path) != NULL;
    if (!is_figure && !(dot && text_among(dot, ".tsv .csv .txt")))
        return fail(err,
                    "end the name in .tsv or .csv for the table, or .svg, .png or .pdf for the "
                    "figure");
    const FigureKind *kind = NULL;
    Subject subject = session_subject(session);
    const ViewTable *table = view_table(session->view);
    if ((is_figure || table) && !session_find_figure(session, &kind, &subject, err))
        return false;
    if (worker_progress(session->writer))
        return fail(err, "another file is still being written");
    if (!replace && g_file_test(path, G_FILE_TEST_EXISTS) &&
        output_check(path, session->shown->analysis, err))
        return fail_asking(err, "write!", "%s exists", path);
    WriteJob *job = NEW(WriteJob, 1);
    job->job.run = is_figure ? write_figure : write_table;
    job->job.free = free_write_job;
    job->subject = subject;
    subject_hold(&subject);
    job->kind = kind;
    job->table = table;
    job->path = g_strdup(path);
    worker_submit(session->writer, &job->job);
    return true;
}

const char *write_outcome(const Job *job)
{
    return ((const WriteJob *)job)->outcome;
}
