/* Panels of the samples themselves. */
#include "base/numeric.h"
#include "topic/demo/demo_panels.h"
#include "topic/pair/pair.h"
#include "topic/pair/scatter.h"
#include "topic/pair/strata_edges.h"

enum { HELD_PART = 5 /* a variable is nearly fixed in the middle fifth of its values */ };
enum { PRODUCT_BINS = 5, CURVE_STEPS = 20 };

static Range middle_of(const Cohort *cohort, size_t variable)
{
    const size_t n = cohort->values->size2;
    g_autofree double *values = NEW(double, n);
    for (size_t i = 0; i < n; i++)
        values[i] = cohort_covariate(cohort, variable, i);
    vector_sort(values, n);
    const size_t outside = (n - MAX(n / HELD_PART, 1)) / 2;
    return (Range){ values[outside], values[n - 1 - outside] };
}

static void add_slice(Panel *panel, const PanelInput *input, const gsl_matrix *points,
                      const char *held)
{
    const Cohort *cohort = input->analysis->cohort;
    const size_t variable = names_exact(cohort->dataset->names, held);
    const Range middle = middle_of(cohort, variable);
    Layer *rest = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, "the rest");
    Layer *slice = panel_add_layer(panel, MARK_TRIANGLE, INK_ORANGE, "middle fifth");
    rest->is_cloud = true;
    slice->is_cloud = points->size2 > MOST_MARKED;
    for (size_t i = 0; i < points->size2; i++) {
        const double value = cohort_covariate(cohort, variable, i);
        const Point at = scatter_point(points, i);
        panel_add_point(panel, value >= middle.least && value <= middle.most ? slice : rest, at.x,
                        at.y);
    }
    panel->title = g_strdup_printf("the samples, and a slice of %s", held);
    scatter_add_trend(panel, slice);
}

static bool add_points(Panel *panel, const PanelInput *input, Error *err)
{
    const Analysis *analysis = input->analysis;
    const FigurePlan *figure_plan = &analysis->settings.demo->figure_plan;
    g_autoptr(gsl_matrix) points = pair_points(analysis, &input->subject->edge, false, err);
    if (!points)
        return false;
    if (figure_plan->held && !strata_column(input->subject->listing))
        add_slice(panel, input, points, figure_plan->held);
    else if (!scatter_add(panel, input->subject, points, err))
        return false;
    /* On a projector, marks are easier to see than a cloud's dots. */
    for (size_t l = 0; !figure_plan->held && input->subject->columns && l < panel->layers->len; l++)
        ((Layer *)panel->layers->pdata[l])->is_cloud &= points->size2 > MOST_MARKED;
    if (figure_plan->marks_first_sample && indices_at(analysis->cohort->scope->samples, 0) == 0)
        scatter_ring(panel, scatter_point(points, 0), cohort_sample_name(analysis->cohort, 0));
    return true;
}

void demo_samples(const PanelInput *input)
{
    Panel *panel = figure_add_panel(input->figure);
    scatter_label(panel, input->subject, "");
    Error err;
    if (!add_points(panel, input, &err))
        panel->title = g_strdup(err.message);
    else if (strata_column(input->subject->listing))
        panel->title = g_strconcat("the samples, by ", input->subject->listing->view.colour, NULL);
    else if (!panel->title)
        panel->title = g_strdup("the samples");
}

/* The mean product of a group's residuals in equal shares of its samples, along a covariate. */
static void add_products(Panel *panel, const PanelInput *input, size_t uniform_variable,
                         size_t group)
{
    const Cohort *cohort = input->analysis->cohort;
    const Residuals *residuals = &input->analysis->fit->groups[group];
    const double *x = matrix_row(residuals->values, input->subject->edge.from);
    const double *y = matrix_row(residuals->values, input->subject->edge.to);
    const size_t m = residuals->members->len;
    g_autofree double *z = NEW(double, m);
    g_autofree uint32_t *order = NEW(uint32_t, m);
    for (size_t i = 0; i < m; i++)
        z[i] = cohort_covariate(cohort, uniform_variable, indices_at(residuals->members, i));
    vector_order(z, m, order);
    Layer *means = scatter_add_group(panel, cohort, group);
    means->is_cloud = false;
    for (size_t bin = 0; bin < PRODUCT_BINS; bin++) {
        Point sum = { 0, 0 };
        const size_t first = bin * m / PRODUCT_BINS;
        const size_t end = (bin + 1) * m / PRODUCT_BINS;
        for (size_t i = first; i < end; i++)
            sum = (Point){ sum.x + z[order[i]], sum.y + x[order[i]] * y[order[i]] };
        panel_add_point(panel, means, sum.x / (double)(end - first), sum.y / (double)(end - first));
    }
}

/* The true covariance at each value of the covariate, in one level of the model. */
static void add_true_covariance(Panel *panel, Layer *curve, const PanelInput *input,
                                const Model *model, size_t level)
{
    const Cohort *cohort = input->analysis->cohort;
    const Edge *edge = &input->subject->edge;
    for (size_t end = 1; end <= (size_t)2 * CURVE_STEPS; end++) {
        const size_t step = end / 2;
        const double z =
            model->centres[level] + model->reach * (2 * (double)step / CURVE_STEPS - 1);
        g_autoptr(Normal) normal = normal_new(model, level, z);
        panel_add_point(panel, curve, z,
                        gsl_matrix_get(normal->covariance,
                                       indices_at(cohort->scope->features, edge->from),
                                       indices_at(cohort->scope->features, edge->to)) *
                            cohort_factor(cohort, edge->from) * cohort_factor(cohort, edge->to));
    }
}

void demo_products(const PanelInput *input)
{
    const AnalysisSettings *settings = &input->analysis->settings;
    g_autoptr(Model) model = demo_model(settings->demo, settings->knobs);
    Panel *panel = figure_add_panel(input->figure);
    panel->x_label = g_strdup(names_at(model->names, model->uniform_variable));
    panel->title = g_strdup_printf("mean residual product along %s", panel->x_label);
    Layer *curve = panel_add_layer(panel, MARK_CURVE, INK_PLAIN, "true covariance");
    for (size_t level = 0; !settings->transform->apply && level < model->levels; level++)
        add_true_covariance(panel, curve, input, model, level);
    for (size_t g = 0; g < MIN(input->analysis->cohort->group_count, MOST_GROUPS); g++)
        add_products(panel, input, model->uniform_variable, g);
}
