/* A picture for each step of one edge's cross-fitting. */
#include "adjust/curve.h"
#include "topic/pair/scatter.h"
#include "topic/pair/steps.h"
#include "words/wording.h"

#include <gsl/gsl_interp.h>

enum {
    MOST_CURVES = 10,
    MOST_REFITTED = 20000,
    TRACE_POINTS = 150,
    MOST_NAMED_LEVELS = 12,
    MOST_BEHIND_CURVES = 60
};

typedef struct {
    Figure *figure;
    const Steps *steps;
    const Cohort *cohort;
    size_t covariate; /* from steps_covariate */
    bool in_cells;
    Error *err;
} Drawing;

static size_t group_count(const Drawing *drawing)
{
    return MIN(drawing->cohort->group_count, MOST_GROUPS);
}

static const char *feature_name(const Drawing *drawing, size_t end)
{
    return cohort_feature_name(drawing->cohort, drawing->steps->ends[end]);
}

static Layer *add_cloud(Panel *panel, Mark mark, Ink ink, const char *label)
{
    Layer *layer = panel_add_layer(panel, mark, ink, label);
    layer->is_cloud = true;
    return layer;
}

/* With no covariate to draw along, the samples stand in their own order. */
static MeanCurve *in_order(const StepsGroup *group, size_t end, bool is_level)
{
    const double mean = group->raw[end][0] - group->residuals[end][0];
    MeanCurve *curve = NEW(MeanCurve, 1);
    *curve =
        (MeanCurve){ .covariate.name = "sample",
                     .count = is_level ? 2 : 0,
                     .x = g_memdup2((double[]){ 1, (double)group->samples }, sizeof(double[2])),
                     .mean = g_memdup2((double[]){ mean, mean }, sizeof(double[2])),
                     .samples = group->samples,
                     .at = NEW(double, group->samples),
                     .values = g_memdup2(group->raw[end], group->samples * sizeof(double)) };
    for (size_t i = 0; i < group->samples; i++)
        curve->at[i] = (double)i + 1;
    return curve;
}

/* A factor's levels stand at 0, 1, ..., as they come among all the samples. */
static void place_levels(const Drawing *drawing, Panel *panel, MeanCurve *curve)
{
    const Cohort *cohort = drawing->cohort;
    g_autoptr(Levels) levels =
        levels_new(cohort->dataset, curve->covariate.variable, cohort->scope->samples);
    for (size_t k = 0; k < curve->count; k++)
        curve->x[k] = (double)gsl_interp_bsearch(levels->values, curve->x[k], 0, levels->count);
    /* Multiples of the golden ratio spread the samples evenly about their level. */
    for (size_t i = 0; i < curve->samples; i++)
        curve->at[i] = (double)gsl_interp_bsearch(levels->values, curve->at[i], 0, levels->count) +
                       0.6 * (fmod((double)i * 0.6180339887, 1) - 0.5);
    if (panel->columns || levels->count > MOST_NAMED_LEVELS)
        return;
    panel->columns = strings_new();
    for (size_t k = 0; k < levels->count; k++)
        strings_add(panel->columns, "%s", names_at(levels->labels, k));
}

/* Leaves in the curve only the samples that have both features. */
static MeanCurve *keep_shared(MeanCurve *curve, const StepsGroup *group)
{
    for (size_t i = 0; curve && i < group->samples; i++) {
        curve->at[i] = curve->at[group->places[i]];
        curve->values[i] = curve->values[group->places[i]];
    }
    if (curve)
        curve->samples = group->samples;
    return curve;
}

/* The mean fitted without `fold`, in the panel's coordinates. */
static MeanCurve *trace(const Drawing *drawing, Panel *panel, size_t group, size_t end, size_t fold)
{
    const Steps *steps = drawing->steps;
    const CurveOptions options = { group, steps->ends[end], drawing->covariate, fold };
    MeanCurve *curve =
        drawing->covariate == NOT_FOUND
            ? in_order(&steps->groups[group], end,
                       analysis_removal(steps->analysis) == REMOVES_NOTHING)
            : keep_shared(mean_curve_new(steps->analysis->fit, &options, drawing->err),
                          &steps->groups[group]);
    if (curve && curve->covariate.is_factor)
        place_levels(drawing, panel, curve);
    if (curve && !panel->x_label)
        panel->x_label = g_strdup(curve->covariate.name);
    return curve;
}

static MeanCurve *trace_followed(const Drawing *drawing, Panel *panel, size_t group, size_t end)
{
    return trace(drawing, panel, group, end, drawing->steps->groups[group].fold);
}

static void add_curve(Panel *panel, Layer *layer, const MeanCurve *curve)
{
    for (size_t k = 0; curve->covariate.is_factor && k < curve->count; k++) {
        panel_add_point(panel, layer, curve->x[k] - 0.4, curve->mean[k]);
        panel_add_point(panel, layer, curve->x[k] + 0.4, curve->mean[k]);
    }
    if (!curve->covariate.is_factor)
        panel_add_curve(panel, layer, curve->x, curve->mean, curve->count);
}

static bool draw_folds(const Drawing *drawing)
{
    for (size_t g = 0; g < group_count(drawing); g++) {
        const StepsGroup *group = &drawing->steps->groups[g];
        Panel *panel = figure_add_panel(drawing->figure);
        g_autoptr(MeanCurve) curve = trace_followed(drawing, panel, g, 0);
        if (!curve)
            return false;
        panel->title = wording_legend(drawing->cohort, g);
        panel->y_label = g_strdup(feature_name(drawing, 0));
        Layer *rest = add_cloud(panel, MARK_CIRCLE, INK_FAINT, group->folds ? "fitted on" : NULL);
        Layer *held = panel_add_layer(panel, MARK_DIAMOND, INK_GREEN, "held out");
        held->is_cloud = group->held > TRACE_POINTS;
        for (size_t i = 0; i < group->samples; i++)
            panel_add_point(panel, steps_holds_out(drawing->steps, g, i) ? held : rest,
                            curve->at[i], group->raw[0][i]);
    }
    panels_share_axes(&drawing->figure->panels[0],
                      &drawing->figure->panels[group_count(drawing) - 1]);
    return true;
}

/* Of many folds, a few stand for all. On very many samples they could not be told apart. */
static bool add_other_curves(const Drawing *drawing, Panel *panel, size_t g, size_t end)
{
    const size_t folds = drawing->steps->groups[g].folds;
    const size_t shown =
        drawing->steps->groups[g].samples > MOST_REFITTED ? 0 : MIN(folds, MOST_CURVES);
    Layer *layer = panel_add_layer(panel, MARK_CURVE, series_looks[g].ink, NULL);
    layer->weight = 1;
    for (size_t k = 0; k < shown; k++) {
        g_autoptr(MeanCurve) curve = trace(drawing, panel, g, end, k * folds / shown);
        if (!curve)
            return false;
        add_curve(panel, layer, curve);
    }
    return true;
}

/* The followed sample, with a line down to its prediction. */
static void add_example(const Drawing *drawing, Panel *panel, const MeanCurve *curve, size_t end)
{
    const size_t i = drawing->steps->example;
    const double residual = drawing->steps->groups[0].residuals[end][i];
    Layer *line = panel_add_layer(panel, MARK_SEGMENT, INK_PLAIN, NULL);
    panel_add_point(panel, line, curve->at[i], curve->values[i] - residual);
    panel_add_point(panel, line, curve->at[i], curve->values[i]);
    scatter_ring(panel, (Point){ curve->at[i], curve->values[i] }, NULL);
}

static bool add_fitted(const Drawing *drawing, Panel *panel, size_t g, size_t end)
{
    g_autoptr(MeanCurve) curve = trace_followed(drawing, panel, g, end);
    if (!curve || !add_other_curves(drawing, panel, g, end))
        return false;
    /* In a terminal's cells, a dense cloud would drown the curves. */
    const bool is_level = analysis_removal(drawing->steps->analysis) <= REMOVES_CONSTANT;
    const bool has_cloud = !drawing->in_cells || is_level || curve->count == 0 ||
                           fit_samples(drawing->steps->analysis->fit) <= MOST_BEHIND_CURVES;
    Layer *cloud = scatter_add_group(panel, drawing->cohort, g);
    for (size_t i = 0; has_cloud && i < curve->samples; i++)
        panel_add_point(panel, cloud, curve->at[i], curve->values[i]);
    const bool is_named = !has_cloud || !drawing->in_cells;
    g_autofree char *label = is_named ? wording_legend(drawing->cohort, g) : NULL;
    Layer *bold =
        panel_add_layer(panel, is_level ? MARK_TREND : MARK_CURVE, series_looks[g].ink, label);
    bold->weight = HEAVIEST;
    bold->dashed = g > 0 && is_named;
    add_curve(panel, bold, curve);
    if (g == 0)
        add_example(drawing, panel, curve, end);
    return true;
}

static bool add_residuals(const Drawing *drawing, Panel *panel, size_t g, size_t end)
{
    g_autoptr(MeanCurve) curve = trace_followed(drawing, panel, g, end);
    if (!curve)
        return false;
    const double *residuals = drawing->steps->groups[g].residuals[end];
    panel->level = 0;
    Layer *cloud = scatter_add_group(panel, drawing->cohort, g);
    for (size_t i = 0; i < curve->samples; i++)
        panel_add_point(panel, cloud, curve->at[i], residuals[i]);
    if (g == 0)
        scatter_ring(
            panel,
            (Point){ curve->at[drawing->steps->example], residuals[drawing->steps->example] },
            NULL);
    return true;
}

static bool draw_each_feature(const Drawing *drawing, const char *suffix,
                              bool (*add)(const Drawing *, Panel *, size_t group, size_t end))
{
    for (size_t end = 0; end < 2; end++) {
        Panel *panel = figure_add_panel(drawing->figure);
        panel->y_label = g_strconcat(feature_name(drawing, end), suffix, NULL);
        for (size_t g = 0; g < group_count(drawing); g++)
            if (!add(drawing, panel, g, end))
                return false;
    }
    return true;
}

static bool draw_curves(const Drawing *drawing)
{
    return draw_each_feature(drawing, "", add_fitted);
}

static bool draw_residuals(const Drawing *drawing)
{
    return draw_each_feature(drawing, " residual", add_residuals);
}

/* For a measure that takes no products, the residuals are shown with no sign told apart. */
static bool draw_products(const Drawing *drawing)
{
    for (size_t g = 0; g < group_count(drawing); g++) {
        const StepsGroup *group = &drawing->steps->groups[g];
        double *const *of = group->products ? group->scaled : group->residuals;
        Panel *panel = figure_add_panel(drawing->figure);
        panel->title = wording_legend(drawing->cohort, g);
        panel->x_label = g_strconcat(feature_name(drawing, 0), " residual", NULL);
        panel->y_label = g_strconcat(feature_name(drawing, 1), " residual", NULL);
        panel->guide = panel->level = 0;
        Layer *same = add_cloud(panel, MARK_SQUARE, INK_GREEN, group->products ? "positive" : NULL);
        Layer *opposite = add_cloud(panel, MARK_CROSS, INK_PURPLE, "negative");
        for (size_t i = 0; i < group->samples; i++)
            panel_add_point(panel, group->products && of[0][i] * of[1][i] < 0 ? opposite : same,
                            of[0][i], of[1][i]);
        if (g == 0 && group->products)
            scatter_ring(panel,
                         (Point){ of[0][drawing->steps->example], of[1][drawing->steps->example] },
                         NULL);
    }
    panels_share_axes(&drawing->figure->panels[0],
                      &drawing->figure->panels[group_count(drawing) - 1]);
    return true;
}

static void add_single_products(const Drawing *drawing, Panel *panel, size_t g, size_t before)
{
    const StepsGroup *group = &drawing->steps->groups[g];
    Layer *cloud = scatter_add_group(panel, drawing->cohort, g);
    for (size_t i = 0; i < group->products->len; i++)
        panel_add_point(panel, cloud, (double)(before + i + 1),
                        g_array_index(group->products, double, i));
    Layer *mean = panel_add_layer(panel, MARK_TREND, INK_PLAIN, NULL);
    panel_add_point(panel, mean, (double)before + 1, group->mean);
    panel_add_point(panel, mean, (double)(before + group->products->len), group->mean);
}

/* The first few means are left out: they swing so far that the rest would look flat. */
static void add_running_mean(const Drawing *drawing, Panel *panel, size_t g)
{
    const GArray *products = drawing->steps->groups[g].products;
    const size_t stride = products->len / TRACE_POINTS + 1;
    double x[TRACE_POINTS + 1];
    double y[TRACE_POINTS + 1];
    size_t count = 0;
    double sum = 0;
    for (size_t n = 1; n <= products->len; n++) {
        sum += g_array_index(products, double, n - 1);
        if ((products->len - n) % stride == 0 && n > products->len / 20) {
            x[count] = (double)n;
            y[count++] = sum / (double)n;
        }
    }
    panel_add_curve(panel, panel_add_layer(panel, MARK_CURVE, series_looks[g].ink, NULL), x, y,
                    count);
    panel_add_point(panel, panel_add_series(panel, g, NULL), products->len, sum / products->len);
}

static bool draw_means(const Drawing *drawing)
{
    if (!drawing->steps->groups[0].products)
        return draw_products(drawing);
    const bool people = drawing->cohort->people != NULL;
    Panel *single = figure_add_panel(drawing->figure);
    Panel *running = figure_add_panel(drawing->figure);
    single->y_label = g_strdup("product");
    single->x_label = g_strdup(people ? "person" : "sample");
    running->y_label = g_strdup("mean so far");
    running->x_label = g_strdup(people ? "people taken in" : "samples taken in");
    running->level = 0;
    range_include(&running->x, 0);
    range_include(&running->y, 0);
    for (size_t g = 0, before = 0; g < group_count(drawing); g++) {
        add_single_products(drawing, single, g, before);
        before += drawing->steps->groups[g].products->len;
        add_running_mean(drawing, running, g);
    }
    return true;
}

/* The last step's picture is the edge table's forest plot, with this edge alone. */
static Figure *difference_figure(const FigureInput *input, const Steps *steps, Error *err)
{
    Listing alone = { .analysis = input->listing->analysis,
                      .view = input->listing->view,
                      .list = { (Edge[]){ input->edge }, 1 } };
    const FigureInput row = { .listing = &alone, .count = 1 };
    return (analysis_has_group_edges(steps->analysis) ? groups_kind : forest_kind).build(&row, err);
}

static Figure *draw_step(const FigureInput *input, const Steps *steps, Step step, Error *err)
{
    static bool (*const draw[STEP_COUNT])(const Drawing *) = {
        [STEP_FOLDS] = draw_folds,         [STEP_CURVES] = draw_curves,
        [STEP_RESIDUALS] = draw_residuals, [STEP_PRODUCTS] = draw_products,
        [STEP_MEANS] = draw_means,
    };
    if (step == STEP_DIFFERENCE)
        return difference_figure(input, steps, err);
    g_autoptr(Figure) figure = figure_new();
    const Drawing drawing = { figure,
                              steps,
                              steps->analysis->cohort,
                              steps_covariate(steps, input->listing->view.against),
                              input->columns > 0,
                              err };
    return draw[step](&drawing) ? g_steal_pointer(&figure) : NULL;
}

static Figure *steps_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const Step step = input->listing->view.step;
    const Steps *steps = ((const StepsAnswer *)input->inquiry)->steps;
    Figure *figure = draw_step(input, steps, step, err);
    if (!figure)
        return NULL;
    g_autofree char *edge = wording_edge(analysis->cohort, &input->edge);
    g_free(figure->title);
    g_free(figure->note);
    figure->title = g_strdup_printf("%s, step %d of %d: %s", edge, step + 1, STEP_COUNT,
                                    setting_table[SET_STEP].choice(step).means);
    figure->note = steps_describe(steps, step);
    return figure;
}

static bool is_last_step(const Settings *settings)
{
    return settings->view.step == STEP_DIFFERENCE;
}

const FigureKind steps_kind = {
    .name = "steps",
    .means = "a step in one edge's cross-fitting",
    .build = steps_figure,
    .about = ABOUT_EDGE,
    .says_kept = is_last_step,
    .of_edge = true,
    .inquiry = &steps_inquiry,
};
