#include "analysis/pair.h"
#include "analysis/wording.h"
#include "plot/figures.h"

#include <gsl/gsl_fit.h>
#include <gsl/gsl_statistics_double.h>

static Panel *add_scatter(Figure *figure, const Analysis *analysis, const EdgeReport *report,
                          const char *kind, const char *suffix)
{
    const Cohort *cohort = analysis->cohort;
    const bool fisher = text_equal(kind, "raw") ? analysis->settings.measure->scale == SCALE_FISHER
                                                : analysis_is_fisher_contrast(analysis);
    const char *contrast = fisher ? "Δz" : "contrast";
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s %s %s", kind, cohort->group_count > 1 ? contrast : "edge",
                    report_number(report, report->edge.estimate, true).text);
    if (!isnan(report->truth))
        g_string_append_printf(title, ", true %s",
                               report_number(report, report->truth, false).text);
    Panel *panel = figure_add_panel(figure);
    panel->title = g_string_free(title, FALSE);
    panel->x_label = g_strconcat(cohort_feature_name(cohort, report->edge.from), suffix, NULL);
    panel->y_label = g_strconcat(cohort_feature_name(cohort, report->edge.to), suffix, NULL);
    return panel;
}

/* Two clouds that overlap are told apart by their least-squares lines. */
static void add_trend(Panel *panel, const Layer *cloud)
{
    const size_t n = cloud->points->len;
    const double *x = &g_array_index(cloud->points, Point, 0).x;
    double intercept = 0;
    double slope = 0;
    double unused[4];
    gsl_fit_linear(x, 2, x + 1, 2, n, &intercept, &slope, unused, unused + 1, unused + 2,
                   unused + 3);
    Layer *trend = panel_add_layer(panel, MARK_TREND, cloud->ink, NULL);
    const double ends[] = { gsl_stats_min(x, 2, n), gsl_stats_max(x, 2, n) };
    for (size_t end = 0; end < 2; end++)
        panel_add_point(panel, trend, ends[end], intercept + slope * ends[end]);
}

/* `values` is 2 × samples. */
static void add_group(Panel *panel, const Subject *subject, size_t group, const gsl_matrix *values)
{
    const Cohort *cohort = subject->listing->analysis->cohort;
    g_autofree char *label = cohort->group_count > 1 ? wording_group(cohort, group) : NULL;
    Layer *layer = panel_add_layer(panel, group_marks[group], group_inks[group], label);
    layer->is_cloud = true;
    for (size_t i = 0; i < values->size2; i++)
        panel_add_point(panel, layer, matrix_row(values, 0)[i], matrix_row(values, 1)[i]);
    /* A hidden group still sets the axes, so that the other stays in place. */
    if (subject->hidden_groups >> group & 1)
        g_array_set_size(layer->points, 0);
    if (label && layer->points->len > 2)
        add_trend(panel, layer);
}

static bool add_raw(Figure *figure, const Subject *subject, const EdgeReport *own, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    EdgeReport raw = *own;
    if (pair_has_residuals(analysis) &&
        !pair_marginal(analysis, own->edge.from, own->edge.to, &raw, err))
        return false;
    Panel *panel = add_scatter(figure, analysis, &raw, "raw", "");
    for (size_t g = 0; g < MIN(analysis->cohort->group_count, MOST_GROUPS); g++) {
        const Residuals *group = &analysis->fit->groups[g];
        g_autoptr(gsl_matrix) values = matrix_new(2, group->members->len, err);
        if (!values)
            return false;
        residuals_raw(group, own->edge.from, matrix_row(values, 0));
        residuals_raw(group, own->edge.to, matrix_row(values, 1));
        add_group(panel, subject, g, values);
    }
    return true;
}

/* The points are least-squares residuals, so they need not show a penalised edge. */
static void own_up(Panel *panel, const gsl_matrix *values)
{
    g_autofree char *title = panel->title;
    panel->title =
        values ? g_strdup_printf("%s; points %+.2f", title,
                                 gsl_stats_correlation(matrix_row(values, 0), 1,
                                                       matrix_row(values, 1), 1, values->size2))
               : g_strconcat(title, "; plain points", NULL);
}

static bool add_residuals(Figure *figure, const Subject *subject, const EdgeReport *own, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    const bool graphical = analysis->settings.measure->is_graphical;
    g_autoptr(GArray) neighbours = pair_neighbours(analysis, own->edge.from, own->edge.to);
    g_autofree char *given = neighbours->len + 2 == cohort_features(analysis->cohort)
                                 ? g_strdup(" given the rest")
                                 : g_strdup_printf(" given %u neighbour%s", neighbours->len,
                                                   text_plural(neighbours->len));
    const char *kind = analysis_removal(analysis) == REMOVES_CONSTANT ? "centred" : "residual";
    g_autofree char *suffix = graphical ? g_strdup(given) : g_strconcat(" ", kind, NULL);
    const Penalty *penalty = analysis->network->penalty;
    if (graphical)
        kind = penalty->is_difference ? "direct" : penalty->path ? penalty->name : "partial";
    Panel *panel = add_scatter(figure, analysis, own, kind, suffix);
    for (size_t g = 0; g < MIN(analysis->cohort->group_count, MOST_GROUPS); g++) {
        g_autoptr(gsl_matrix) values = pair_residuals(&analysis->fit->groups[g], own->edge.from,
                                                      own->edge.to, neighbours, err);
        if (!values)
            return false;
        add_group(panel, subject, g, values);
        if (g == 0 && graphical && penalty->path)
            own_up(panel, analysis->cohort->group_count > 1 ? NULL : values);
    }
    return true;
}

static Figure *pair_figure(const Subject *subject, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    const EdgeReport own = analysis_report(analysis, analysis->verdict->correction, &subject->edge);
    g_autoptr(Figure) figure = figure_new();
    figure->title = wording_estimand(analysis);
    if (!add_raw(figure, subject, &own, err) ||
        (pair_has_residuals(analysis) && !add_residuals(figure, subject, &own, err)))
        return NULL;
    return g_steal_pointer(&figure);
}

const FigureKind pair_kind = {
    .name = "pair",
    .means = "one edge's raw values beside its residuals",
    .view = VIEW_PAIR,
    .needs = STAGE_VERDICT,
    .build = pair_figure,
    .of_edge = true,
};
