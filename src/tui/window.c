#include "tui/window.h"

#include "draw/picture.h"

typedef struct {
    Job job;
    const FigureKind *kind;
    FigureInput input;
} WindowJob;

static Worker *worker; /* made when first needed */

static bool open_window(Job *job)
{
    const WindowJob *self = (WindowJob *)job;
    g_autoptr(Figure) figure = self->kind->build(&self->input, &job->err);
    return figure && picture_open_window(figure, &job->progress, &job->err);
}

static void free_window_job(Job *job)
{
    figure_input_release(&((WindowJob *)job)->input);
    g_free(job);
}

void act_window(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const FigureKind *kind = NULL;
    FigureInput input;
    Error err;
    if (!session_find_figure(ui->session, &kind, &input, &err)) {
        session_say_error(ui->session, &err);
        return;
    }
    WindowJob *job = NEW(WindowJob, 1);
    job->job.run = open_window;
    job->job.free = free_window_job;
    job->kind = kind;
    job->input = input;
    figure_input_hold(&input);
    worker = worker ? worker : worker_new(terminal_wake_fd());
    worker_submit(worker, &job->job);
    session_say(ui->session, "Opening a gnuplot window…");
}

void window_poll(Session *session)
{
    g_autoptr(Job) job = worker ? worker_collect(worker) : NULL;
    if (job && job->ok)
        session_say(session, "The figure is open in a gnuplot window.");
    else if (job)
        session_say_error(session, &job->err);
}

void window_finish(void)
{
    g_clear_pointer(&worker, worker_free);
}
