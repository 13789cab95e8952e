#include "tui/plot_pane.h"

#include "draw/gnuplot.h"
#include "draw/script.h"
#include "state/worker.h"
#include "tui/overlay.h"
#include "tui/terminal.h"

enum { FEWEST_BARE_COLUMNS = 12, FEWEST_COLUMNS = 36, FEWEST_ROWS = 8 };

typedef struct {
    FigureInput input; /* holds references, as its listing and answer are compared by address */
    Pane pane;
    Raster raster;
} PlotRequest;

typedef struct {
    Job job;
    const FigureKind *kind;
    PlotRequest request;
    Rendering *rendering;
    size_t panels;
    PlotArea frames[MOST_PANELS];
} PlotJob;

struct PlotPane {
    const FigureKind *kind;
    bool bare;
    Worker *worker;
    PlotRequest request; /* the latest */
    Job *done;           /* the last result */
    bool is_current;     /* `done` is of `request` */
    Rect area;
};

static bool render(Job *job)
{
    PlotJob *self = (PlotJob *)job;
    const PlotRequest *request = &self->request;
    gnuplot_prestart(request->input.in_pixels);
    g_autoptr(Figure) figure = self->kind->build(&request->input, &job->err);
    self->rendering =
        figure ? rendering_new(figure, &request->pane, &request->raster, &job->progress, &job->err)
               : NULL;
    for (; self->rendering && self->panels < figure->count; self->panels++)
        self->frames[self->panels] = script_plot_area(figure, &self->rendering->pane, self->panels);
    gnuplot_prestart(request->input.in_pixels);
    return self->rendering != NULL;
}

static void free_plot_job(Job *job)
{
    PlotJob *self = (PlotJob *)job;
    figure_input_release(&self->request.input);
    rendering_free(self->rendering);
    g_free(self);
}

PlotPane *plot_pane_new(const FigureKind *kind, bool bare)
{
    PlotPane *pane = NEW(PlotPane, 1);
    pane->kind = kind;
    pane->bare = bare;
    pane->worker = worker_new(terminal_wake_fd());
    return pane;
}

void plot_pane_free(PlotPane *pane)
{
    worker_free(pane->worker);
    gnuplot_end_prestarted();
    job_free(pane->done);
    g_free(pane);
}

bool plot_pane_is_for(const PlotPane *pane, const FigureKind *kind, bool bare)
{
    return pane->kind == kind && pane->bare == bare;
}

/* While an unfinished answer is being added to, its last picture stays until the next is ready. */
static bool goes_on(const FigureInput *drawn, const FigureInput *next)
{
    return drawn->inquiry && drawn->inquiry->unfinished && drawn->listing == next->listing &&
           drawn->columns == next->columns && drawn->rows == next->rows;
}

static void submit(PlotPane *pane, const PlotRequest *request)
{
    PlotJob *job = NEW(PlotJob, 1);
    job->job.run = render;
    job->job.free = free_plot_job;
    job->kind = pane->kind;
    job->request = pane->request = *request;
    figure_input_hold(&request->input);
    pane->is_current = false;
    if (pane->done && !goes_on(&((const PlotJob *)pane->done)->request.input, &request->input))
        g_clear_pointer(&pane->done, job_free);
    worker_submit(pane->worker, &job->job);
}

static PlotRequest request_for(const PlotPane *pane, const FigureInput *input)
{
    PlotRequest request = { .input = *input,
                            .pane = { .columns = pane->area.width,
                                      .rows = pane->area.height,
                                      .bare = pane->bare,
                                      .monochrome = draw_is_monochrome() } };
    request.input.has_cursor = true;
    request.input.columns = pane->area.width;
    request.input.rows = pane->area.height;
    request.raster =
        terminal_info_raster(terminal_info(), input->listing->view.graphics, &request.pane);
    request.input.in_pixels = request.raster.protocol != NULL;
    return request;
}

static void draw_result(const PlotJob *done, Rect area)
{
    if (done && done->rendering) {
        const GArray *pieces = done->rendering->pieces;
        draw_canvas(area, done->rendering->canvas);
        for (guint i = 0; i < pieces->len; i++)
            overlay_place(area, &g_array_index(pieces, Piece, i));
    } else {
        rect_take_left(&area, 2);
        draw_paragraph(&area, INK_FAINT, done ? done->job.err.message : "drawing…");
    }
}

bool plot_pane_draw(PlotPane *pane, Rect area, const FigureInput *input)
{
    pane->area = area;
    if (pane->bare ? area.width < FEWEST_BARE_COLUMNS || area.height <= AXIS_ROWS
                   : area.width < FEWEST_COLUMNS || area.height < FEWEST_ROWS) {
        draw_paragraph(&area, INK_FAINT, pane->bare ? "" : "No room for the plots.");
        return true;
    }
    Job *done = worker_collect(pane->worker);
    if (done) {
        job_free(pane->done);
        pane->done = done;
        pane->is_current = true;
    }
    const PlotRequest request = request_for(pane, input);
    if (!figure_input_equal(&request.input, &pane->request.input) ||
        !raster_equal(&request.raster, &pane->request.raster))
        submit(pane, &request);
    draw_result((const PlotJob *)pane->done, area);
    return pane->is_current;
}

Point spot_offset(const Spot *spot, Point point)
{
    return (Point){ (point.x - spot->at.x) / spot->cell.x,
                    2 * (point.y - spot->at.y) / spot->cell.y };
}

bool plot_pane_locate(const PlotPane *pane, int x, int y, Spot *spot)
{
    const PlotJob *drawn = (const PlotJob *)pane->done;
    for (spot->panel = 0; drawn && spot->panel < drawn->panels; spot->panel++) {
        const PlotArea *frame = &drawn->frames[spot->panel];
        Point next;
        plot_area_locate(frame, x - pane->area.x + 1, y - pane->area.y + 1, &next);
        if (plot_area_locate(frame, x - pane->area.x, y - pane->area.y, &spot->at)) {
            spot->cell = (Point){ fabs(next.x - spot->at.x), fabs(next.y - spot->at.y) };
            spot->in_pixels = drawn->rendering->pane.pixels;
            return true;
        }
    }
    return false;
}
