/* A panel for each metric of a simulation, against the sample size. */
#include "base/numeric.h"
#include "topic/figures.h"
#include "topic/simulate/lab.h"
#include "topic/simulate/simulation_wording.h"
#include "words/wording.h"

enum { GRID_FROM_ROWS = 22, DODGE_STEPS = 10, FILE_PANEL_WIDTH = 45, TICK_WIDTH = 7 };

_Static_assert((int)MOST_VARIANTS <= (int)MOST_SERIES, "each variant has a look");

/* Where the sizes stand: each at a labelled place, or on a log scale if the labels would not fit.
 */
typedef struct {
    double at[MOST_SIZES];
    uint32_t order[MOST_SIZES];
    double dodge; /* between variants, so that none hides another */
} Sizes;

static Sizes lay_sizes(Panel *panel, const Experiment *experiment, int width)
{
    const size_t count = experiment->size_count;
    Sizes sizes = { .dodge = 0 };
    g_autoptr(GPtrArray) labels = strings_new();
    for (size_t s = 0; s < count; s++)
        sizes.at[s] = log10((double)experiment->sizes[s]);
    vector_order(sizes.at, count, sizes.order);
    for (size_t i = 0; i < count; i++)
        strings_add(labels, "%zu", experiment->sizes[sizes.order[i]]);
    panel->log_x = count > 1 && (text_widest(labels) + 1) * (int)count > width;
    for (size_t i = 0; !panel->log_x && i < count; i++)
        sizes.at[sizes.order[i]] = (double)i;
    if (!panel->log_x)
        panel->columns = g_steal_pointer(&labels);
    const Range ends = { sizes.at[sizes.order[0]], sizes.at[sizes.order[count - 1]] };
    const double gap = count > 1 ? (ends.most - ends.least) / (double)(count - 1) : 1;
    panel->x = (Range){ ends.least - gap / 4, ends.most + gap / 4 };
    sizes.dodge = gap / DODGE_STEPS;
    return sizes;
}

static void add_variant(Panel *panel, const Simulation *simulation, const Sizes *sizes,
                        Metric metric, size_t v, const char *label)
{
    const Experiment *experiment = &simulation->experiment;
    const Look look = series_looks[v];
    Layer *lines = panel_add_layer(panel, MARK_CURVE, look.ink, NULL);
    Layer *bars = panel_add_layer(panel, MARK_CURVE, look.ink, NULL);
    Layer *marks = panel_add_layer(panel, look.mark, look.ink, label);
    const double shift = sizes->dodge * ((double)v - (double)(experiment->variant_count - 1) / 2);
    const Range bounds = metric == METRIC_BIAS ? (Range){ -INFINITY, INFINITY } : (Range){ 0, 1 };
    Point last = { NAN, NAN };
    for (size_t i = 0; i < experiment->size_count; i++) {
        const size_t s = sizes->order[i];
        const MonteCarloMean *average =
            &simulation->rows[s * experiment->variant_count + v].metrics[metric];
        const Point at = { sizes->at[s] + shift, average->mean };
        panel_add_line(panel, lines, last, at);
        panel_add_line(panel, bars,
                       (Point){ at.x, at_least(at.y - 2 * average->mcse, bounds.least) },
                       (Point){ at.x, -at_least(-at.y - 2 * average->mcse, -bounds.most) });
        panel_add_point(panel, marks, at.x, at.y);
        last = at;
    }
}

/* Variants of the level or the threshold promise different things; each then has its own line. */
static void add_nominal(Panel *panel, const Simulation *simulation, Metric metric)
{
    for (size_t r = 0; r < simulation->row_count; r++) {
        const SimulationRow *row = &simulation->rows[r];
        const double nominal = row->nominal[metric];
        if (isnan(panel->level)) {
            panel->level = nominal;
            range_include(&panel->y, nominal);
        } else if (nominal != panel->level && r < simulation->experiment.variant_count) {
            Layer *line = panel_add_layer(panel, MARK_CURVE, series_looks[row->variant].ink, NULL);
            line->dashed = true;
            panel_add_line(panel, line, (Point){ panel->x.least, nominal },
                           (Point){ panel->x.most, nominal });
        }
    }
}

static char *name_axis(const Experiment *experiment, Metric metric, double nominal)
{
    if (metric == METRIC_BIAS)
        return g_strconcat("bias of ", experiment->sentinel, NULL);
    return isnan(nominal) ? g_strdup(metric_labels[metric])
                          : g_strdup_printf("%s (%.10g)", metric_labels[metric], nominal);
}

static void add_metric(Figure *figure, const FigureInput *input, Metric metric, bool has_legend)
{
    const Simulation *simulation = lab_simulation(input->inquiry);
    const Experiment *experiment = &simulation->experiment;
    Panel *panel = figure_add_panel(figure);
    const int width =
        input->columns ? input->columns / (int)figure->across - TICK_WIDTH : FILE_PANEL_WIDTH;
    const Sizes sizes = lay_sizes(panel, experiment, width);
    panel->x_label = g_strdup(input->columns ? "n" : "sample size");
    if (metric == METRIC_FDR || metric == METRIC_POWER)
        panel->y = (Range){ 0, metric == METRIC_POWER ? 1 : 0 };
    add_nominal(panel, simulation, metric);
    panel->y_label = name_axis(experiment, metric, panel->layers->len ? NAN : panel->level);
    for (size_t v = 0; v < experiment->variant_count; v++)
        add_variant(panel, simulation, &sizes, metric, v,
                    has_legend ? experiment->variants[v].label : NULL);
}

/* In the explorer the table is the legend. In cells it needs a panel with a short name. */
static bool wants_legend(const FigureInput *input, size_t panel, size_t panels)
{
    return lab_simulation(input->inquiry)->experiment.compared && !input->has_cursor &&
           panel == (input->columns ? panels - 1 : 0);
}

static char *join_notes(const Simulation *simulation, const char *opening)
{
    g_autoptr(GPtrArray) notes = simulation_notes(simulation);
    g_ptr_array_insert(notes, 0, g_strdup(opening));
    g_ptr_array_add(notes, NULL);
    return g_strjoinv(" ", (char **)notes->pdata);
}

static Figure *lab_figure(const FigureInput *input, Error *err)
{
    const Simulation *simulation = lab_simulation(input->inquiry);
    g_autoptr(Figure) figure = figure_new();
    figure->across = input->has_cursor && input->rows < GRID_FROM_ROWS ? METRIC_COUNT : 2;
    const size_t panels = simulation_known_metrics(simulation);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (simulation_knows(simulation, metric))
            add_metric(figure, input, metric, wants_legend(input, figure->count, panels));
    if (figure->count == 0) {
        g_autofree char *why = join_notes(simulation, "There is nothing to plot.");
        fail(err, "%s", why);
        return NULL;
    }
    g_autofree char *source = wording_source(&simulation->experiment.settings.analysis);
    g_autofree char *plan = simulation_describe(simulation);
    figure->title = g_strconcat(source, ": ", plan, NULL);
    figure->note = join_notes(simulation, "Bars reach two Monte Carlo SEs each way, and a dashed "
                                          "line is what the method promises.");
    return g_steal_pointer(&figure);
}

const FigureKind lab_kind = {
    .name = "lab",
    .means = "bias, coverage, FDR and power in a simulation",
    .build = lab_figure,
    .inquiry = &lab_inquiry,
};
