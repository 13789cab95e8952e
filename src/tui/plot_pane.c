#include "tui/plot_pane.h"

#include "plot/svg.h"
#include "state/worker.h"
#include "tui/terminal.h"

enum { FEWEST_BARE_COLUMNS = 12, FEWEST_COLUMNS = 36, FEWEST_ROWS = 8 };

typedef struct {
    Listing *listing; /* a reference, so that its address stays its own */
    Subject subject;
    Pane pane;
} Order;

typedef struct {
    Job job;
    Figure *(*build)(const Subject *subject, Error *err);
    Order order;
    Canvas *canvas;
} PlotJob;

struct PlotPane {
    Figure *(*build)(const Subject *subject, Error *err);
    bool bare;
    Worker *worker;
    Order order; /* the latest */
    Job *done;   /* its result, once there is one */
};

static bool run_plot(Job *job)
{
    PlotJob *self = (PlotJob *)job;
    g_autoptr(Figure) figure = self->build(&self->order.subject, &job->err);
    g_autofree char *script = figure ? script_for_pane(figure, &self->order.pane) : NULL;
    if (script)
        self->canvas = svg_render(script, &self->order.pane, &job->progress, &job->err);
    return self->canvas != NULL;
}

static void free_plot_job(Job *job)
{
    PlotJob *self = (PlotJob *)job;
    listing_unref(self->order.listing);
    canvas_free(self->canvas);
    g_free(self);
}

PlotPane *plot_pane_new(Figure *(*build)(const Subject *subject, Error *err), bool bare)
{
    PlotPane *pane = NEW(PlotPane, 1);
    pane->build = build;
    pane->bare = bare;
    pane->worker = worker_new(terminal_wake_fd());
    return pane;
}

void plot_pane_free(PlotPane *pane)
{
    worker_free(pane->worker);
    job_free(pane->done);
    g_free(pane);
}

static bool same_order(const Order *a, const Order *b)
{
    return a->listing == b->listing && a->subject.first == b->subject.first &&
           a->subject.count == b->subject.count &&
           a->subject.hidden_groups == b->subject.hidden_groups &&
           edge_pair(&a->subject.edge) == edge_pair(&b->subject.edge) &&
           a->pane.columns == b->pane.columns && a->pane.rows == b->pane.rows;
}

static void place_order(PlotPane *pane, const Order *order)
{
    PlotJob *job = NEW(PlotJob, 1);
    job->job.run = run_plot;
    job->job.free = free_plot_job;
    job->build = pane->build;
    job->order = pane->order = *order;
    listing_ref(order->listing);
    g_clear_pointer(&pane->done, job_free);
    worker_submit(pane->worker, &job->job);
}

bool plot_pane_draw(PlotPane *pane, Rect area, Listing *listing, const Subject *subject)
{
    if (pane->bare ? area.width < FEWEST_BARE_COLUMNS || area.height <= AXIS_ROWS
                   : area.width < FEWEST_COLUMNS || area.height < FEWEST_ROWS) {
        draw_paragraph(&area, INK_FAINT, pane->bare ? "" : "No room for the plots.");
        return true;
    }
    const Order order = { listing,
                          *subject,
                          { area.width, area.height, pane->bare, draw_is_monochrome() } };
    if (!same_order(&order, &pane->order))
        place_order(pane, &order);
    if (!pane->done)
        pane->done = worker_collect(pane->worker);
    if (pane->done && pane->done->ok) {
        draw_canvas(area, ((const PlotJob *)pane->done)->canvas);
    } else {
        rect_take_left(&area, 2);
        draw_paragraph(&area, INK_FAINT, pane->done ? pane->done->err.message : "drawing…");
    }
    return pane->done != NULL;
}
