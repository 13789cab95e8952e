/* A panel for each metric of a simulation, against the sample size. */
#include "plot/lab_figure.h"

#include "analysis/wording.h"
#include "base/numeric.h"
#include "plot/figures.h"
#include "resample/lab.h"
#include "resample/simulation_wording.h"

enum { GRID_FROM_ROWS = 22, DODGE_STEPS = 14 /* across a panel, from one variant to the next */ };

const Look variant_looks[MOST_VARIANTS] = {
    { MARK_CIRCLE, INK_BLUE, "●" },  { MARK_TRIANGLE, INK_ORANGE, "▲" },
    { MARK_SQUARE, INK_GREEN, "■" }, { MARK_DIAMOND, INK_PURPLE, "◆" },
    { MARK_CROSS, INK_YELLOW, "×" },
};

/* The sizes' logarithms, and how far apart variants stand so that none hides another. */
typedef struct {
    double at[MOST_SIZES];
    uint32_t order[MOST_SIZES];
    double dodge;
    Range range;
} Sizes;

static Sizes lay_sizes(const Experiment *experiment)
{
    Sizes sizes = { .range = { NAN, NAN } };
    for (size_t s = 0; s < experiment->size_count; s++) {
        sizes.at[s] = log10((double)experiment->sizes[s]);
        range_include(&sizes.range, sizes.at[s]);
    }
    vector_order(sizes.at, experiment->size_count, sizes.order);
    const double span = experiment->size_count > 1 ? sizes.range.most - sizes.range.least : 0.2;
    sizes.dodge = span / DODGE_STEPS / fmax((double)experiment->size_count / 2, 1);
    const double margin = experiment->size_count > 1 ? span / 10 : span / 2;
    sizes.range = (Range){ sizes.range.least - margin, sizes.range.most + margin };
    return sizes;
}

static void add_segment(Panel *panel, Layer *layer, Point from, Point to)
{
    if (!isfinite(from.y + to.y))
        return;
    panel_add_point(panel, layer, from.x, from.y);
    panel_add_point(panel, layer, to.x, to.y);
}

static void add_variant(Panel *panel, const Simulation *simulation, const Sizes *sizes,
                        Metric metric, size_t v, const char *label)
{
    const Experiment *experiment = &simulation->experiment;
    const Look look = variant_looks[v];
    Layer *lines = panel_add_layer(panel, MARK_CURVE, look.ink, NULL);
    Layer *bars = panel_add_layer(panel, MARK_SEGMENT, look.ink, NULL);
    Layer *marks = panel_add_layer(panel, look.mark, look.ink, label);
    const double shift = sizes->dodge * ((double)v - (double)(experiment->variant_count - 1) / 2);
    const Range bounds = metric == METRIC_BIAS ? (Range){ -INFINITY, INFINITY } : (Range){ 0, 1 };
    Point last = { NAN, NAN };
    for (size_t i = 0; i < experiment->size_count; i++) {
        const size_t s = sizes->order[i];
        const Average *average =
            &simulation->rows[s * experiment->variant_count + v].metrics[metric];
        const Point at = { sizes->at[s] + shift, average->mean };
        add_segment(panel, lines, last, at);
        add_segment(panel, bars, (Point){ at.x, at_least(at.y - 2 * average->mcse, bounds.least) },
                    (Point){ at.x, -at_least(-at.y - 2 * average->mcse, -bounds.most) });
        panel_add_point(panel, marks, at.x, at.y);
        last = at;
    }
}

/* Variants of the level or the threshold promise different things; each then has its own line. */
static void add_nominal(Panel *panel, const Simulation *simulation, Metric metric)
{
    for (size_t r = 0; r < simulation->row_count; r++) {
        const Performance *row = &simulation->rows[r];
        const double nominal = row->nominal[metric];
        if (isnan(panel->level)) {
            panel->level = nominal;
            range_include(&panel->y, nominal);
        } else if (nominal != panel->level && r < simulation->experiment.variant_count) {
            Layer *line =
                panel_add_layer(panel, MARK_SEGMENT, variant_looks[row->variant].ink, NULL);
            line->dashed = true;
            add_segment(panel, line, (Point){ panel->x.least, nominal },
                        (Point){ panel->x.most, nominal });
        }
    }
}

static void add_metric(Figure *figure, const Subject *subject, Metric metric)
{
    const Simulation *simulation = lab_simulation(subject->inquiry);
    const Experiment *experiment = &simulation->experiment;
    const Sizes sizes = lay_sizes(experiment);
    Panel *panel = figure_add_panel(figure);
    panel->y_label = metric == METRIC_BIAS ? g_strconcat("bias of ", experiment->sentinel, NULL)
                                           : g_strdup(metric_labels[metric]);
    panel->x_label = g_strdup(subject->columns ? "n" : "sample size");
    panel->log_x = true;
    panel->x = sizes.range;
    if (metric != METRIC_BIAS)
        range_include(&panel->y, metric == METRIC_FDR ? 0 : 1);
    if (metric == METRIC_POWER)
        range_include(&panel->y, 0);
    add_nominal(panel, simulation, metric);
    /* In the explorer, the table is the legend. */
    const bool has_legend = experiment->compared && !subject->has_cursor;
    for (size_t v = 0; v < experiment->variant_count; v++)
        add_variant(panel, simulation, &sizes, metric, v,
                    has_legend && figure->count == 1 ? experiment->variants[v].label : NULL);
}

static char *join_notes(const Simulation *simulation, const char *opening)
{
    g_autoptr(GPtrArray) notes = simulation_notes(simulation);
    g_ptr_array_insert(notes, 0, g_strdup(opening));
    g_ptr_array_add(notes, NULL);
    return g_strjoinv(" ", (char **)notes->pdata);
}

static Figure *lab_figure(const Subject *subject, Error *err)
{
    const Simulation *simulation = lab_simulation(subject->inquiry);
    g_autoptr(Figure) figure = figure_new();
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (simulation_knows(simulation, metric))
            add_metric(figure, subject, metric);
    if (figure->count == 0) {
        g_autofree char *why = join_notes(simulation, "There is nothing to plot.");
        fail(err, "%s", why);
        return NULL;
    }
    g_autofree char *source = wording_source(&simulation->experiment.settings);
    g_autofree char *plan = simulation_describe(simulation);
    figure->title = g_strconcat(source, ": ", plan, NULL);
    figure->note = join_notes(simulation, "Bars reach two Monte Carlo SEs each way, and a dashed "
                                          "line is what the method promises.");
    const bool is_low = subject->has_cursor && subject->rows < GRID_FROM_ROWS;
    figure->across = is_low ? 0 : 2;
    return g_steal_pointer(&figure);
}

const FigureKind lab_kind = {
    .name = "lab",
    .means = "bias, coverage, FDR and power in a simulation",
    .view = VIEW_LAB,
    .needs = STAGE_VERDICT,
    .build = lab_figure,
    .inquiry = &lab_inquiry,
};
