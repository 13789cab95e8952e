#include "plot/figures.h"

#include "analysis/pair.h"
#include "analysis/wording.h"

const FigureKind figure_kinds[] = {
    { "forest", "the listed edges, each with its interval", false, forest_figure },
    { "pair", "one edge's raw values beside its residuals", true, pair_figure },
    { NULL, NULL, false, NULL },
};

const Mark group_marks[MOST_GROUPS] = { MARK_CIRCLE, MARK_TRIANGLE };
const Ink group_inks[MOST_GROUPS] = { INK_BLUE, INK_ORANGE };

Figure *forest_figure(const Subject *subject, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    if (subject->count == 0) {
        fail(err, "there are no edges to plot");
        return NULL;
    }
    Figure *figure = figure_new();
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *kept = wording_kept(analysis);
    figure->title = g_strdup_printf("%s: %s; %s", source, samples, kept);

    Panel *panel = figure_add_panel(figure);
    g_autofree char *axis = wording_axis(analysis);
    panel->x_label =
        g_strdup_printf("%s, with %.10g%% intervals", axis, 100 * analysis->settings.level);
    panel->rows = strings_new();
    panel->zero_line = true;
    range_include(&panel->x, 0);
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept_label = g_strconcat("kept by ", rule, NULL);
    const bool decides = analysis->verdict->decision.decides;
    Layer *intervals[] = { panel_add_layer(panel, MARK_SEGMENT, INK_BLUE, NULL),
                           panel_add_layer(panel, MARK_SEGMENT, INK_ORANGE, NULL) };
    Layer *estimates[2];
    estimates[1] = panel_add_layer(panel, MARK_TRIANGLE, INK_ORANGE, kept_label);
    estimates[0] = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, decides ? "not kept" : NULL);
    Layer *truths = panel_add_layer(panel, MARK_CROSS, INK_PLAIN, "truth");
    for (size_t row = 0; row < subject->count; row++) {
        const EdgeReport report = listing_report(subject->listing, subject->first + row);
        const bool is_kept = report.kept > 0;
        g_ptr_array_add(panel->rows, wording_edge(analysis->cohort, &report.edge));
        panel_add_point(panel, estimates[is_kept], report.edge.estimate, (double)row);
        panel_add_point(panel, truths, report.truth, (double)row);
        if (isfinite(report.uncertainty.upper - report.uncertainty.lower)) {
            panel_add_point(panel, intervals[is_kept], report.uncertainty.lower, (double)row);
            panel_add_point(panel, intervals[is_kept], report.uncertainty.upper, (double)row);
        }
    }
    return figure;
}

static char *scatter_title(const Analysis *analysis, const char *kind, const EdgeReport *report)
{
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s%s %s", kind,
                    analysis->cohort->group_count > 1 ? " contrast" : " edge",
                    report_number(report, report->edge.estimate, true).text);
    if (!isnan(report->truth))
        g_string_append_printf(title, ", true %s",
                               report_number(report, report->truth, false).text);
    return g_string_free(title, FALSE);
}

static void add_scatter(Figure *figure, const Analysis *analysis, const EdgeReport *report,
                        bool residual, unsigned hidden_groups)
{
    const Cohort *cohort = analysis->cohort;
    const Edge *edge = &report->edge;
    const char *suffix = residual ? " residual" : "";
    if (residual && !analysis->fit->groups[0].adjusted)
        suffix = " centred";
    Panel *panel = figure_add_panel(figure);
    panel->title = scatter_title(analysis, residual ? suffix + 1 : "raw", report);
    panel->x_label = g_strconcat(cohort_feature_name(cohort, edge->from), suffix, NULL);
    panel->y_label = g_strconcat(cohort_feature_name(cohort, edge->to), suffix, NULL);
    for (size_t g = 0; g < MIN(cohort->group_count, MOST_GROUPS); g++) {
        const Residuals *group = &analysis->fit->groups[g];
        const gsl_matrix *values = residual ? group->values : cohort->values;
        g_autofree char *label = cohort->group_count > 1 ? wording_group(cohort, g) : NULL;
        Layer *layer = panel_add_layer(panel, group_marks[g], group_inks[g], label);
        layer->is_cloud = true;
        for (size_t m = 0; m < group->members->len; m++) {
            const size_t i = residual ? m : indices_at(group->members, m);
            panel_add_point(panel, layer, matrix_row(values, edge->from)[i],
                            matrix_row(values, edge->to)[i]);
        }
        /* A hidden group still sets the axes, so that the other stays in place. */
        if (hidden_groups >> g & 1)
            g_array_set_size(layer->points, 0);
    }
}

Figure *pair_figure(const Subject *subject, Error *err)
{
    const Analysis *analysis = subject->listing->analysis;
    EdgeReport raw;
    if (!pair_marginal(analysis, subject->edge.from, subject->edge.to, &raw, err))
        return NULL;
    const EdgeReport adjusted =
        analysis_report(analysis, analysis->verdict->correction, &subject->edge);
    Figure *figure = figure_new();
    figure->title = wording_estimand(analysis);
    add_scatter(figure, analysis, &raw, false, subject->hidden_groups);
    add_scatter(figure, analysis, &adjusted, true, subject->hidden_groups);
    return figure;
}
