#include "topic/pair/pair.h"
#include "topic/pair/scatter.h"
#include "topic/pair/slope_panel.h"
#include "topic/pair/strata_edges.h"
#include "words/wording.h"

#include <gsl/gsl_statistics_double.h>

static Panel *add_titled(Figure *figure, const Analysis *analysis, const EdgeReport *report,
                         const char *kind)
{
    const bool fisher = text_equal(kind, "raw") ? analysis->settings.measure->scale == SCALE_FISHER
                                                : analysis_is_fisher_contrast(analysis);
    const Design design = design_of(analysis->cohort);
    const char *noun =
        fisher && design_compares(design) ? design.kind->symbols[SCALE_FISHER] : design.kind->noun;
    GString *title = g_string_new(NULL);
    g_string_printf(title, "%s %s %s", kind, noun,
                    report_number(report, report->edge.estimate, true).text);
    if (!isnan(report->truth))
        g_string_append_printf(title, ", true %s",
                               report_number(report, report->truth, false).text);
    Panel *panel = figure_add_panel(figure);
    panel->title = g_string_free(title, FALSE);
    return panel;
}

static bool add_raw(Figure *figure, const FigureInput *input, const EdgeReport *own, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    EdgeReport raw = *own;
    if (pair_has_residuals(analysis) &&
        !pair_marginal(analysis, own->edge.from, own->edge.to, &raw, err))
        return false;
    Panel *panel = add_titled(figure, analysis, &raw, "raw");
    scatter_label(panel, input, "");
    g_autoptr(gsl_matrix) points = pair_points(analysis, &own->edge, false, err);
    return points && scatter_add(panel, input, points, err);
}

static double correlation_of(const gsl_matrix *points, const GArray *samples)
{
    g_autofree double *pairs = NEW(double, 2 * (size_t)samples->len);
    for (size_t k = 0; k < 2 * (size_t)samples->len; k++)
        pairs[k] = matrix_row(points, k % 2)[indices_at(samples, k / 2)];
    return gsl_stats_correlation(pairs, 2, pairs + 1, 2, samples->len);
}

/* The points are least-squares residuals, so they need not show a penalised edge. */
static void note_unpenalised_points(Panel *panel, const Fit *fit, const gsl_matrix *points)
{
    g_autofree char *title = panel->title;
    panel->title =
        design_of(fit->cohort).parts > 1
            ? g_strconcat(title, "; plain points", NULL)
            : g_strdup_printf(
                  "%s; points %s", title,
                  text_estimate(correlation_of(points, fit->groups[0].members), 1, true).text);
}

static bool add_residuals(Figure *figure, const FigureInput *input, const EdgeReport *own,
                          Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const char *kind = analysis_removal(analysis) == REMOVES_CONSTANT ? "centred" : "residual";
    const Penalty *penalty = analysis->network->penalty;
    if (penalty)
        kind = penalty->is_difference        ? "direct"
               : penalty_has_lambda(penalty) ? penalty->name
                                             : "partial";
    Panel *panel = add_titled(figure, analysis, own, kind);
    g_autoptr(GArray) neighbours = pair_neighbours(analysis, &own->edge);
    g_autofree char *suffix = pair_suffix(analysis, neighbours->len);
    scatter_label(panel, input, suffix);
    g_autoptr(gsl_matrix) points = pair_points_given(analysis, &own->edge, neighbours, err);
    if (points && penalty_has_lambda(penalty))
        note_unpenalised_points(panel, analysis->fit, points);
    return points && scatter_add(panel, input, points, err);
}

static Figure *pair_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const EdgeReport own = pair_present(analysis, &input->edge);
    g_autoptr(Figure) figure = figure_new();
    figure->title = wording_estimand(analysis);
    /* A slope's picture takes the place of the residuals. */
    const bool has_slope = analysis->cohort->scope->is_along && analysis_has_group_edges(analysis);
    if (!add_raw(figure, input, &own, err) ||
        (!has_slope && pair_has_residuals(analysis) && !add_residuals(figure, input, &own, err)))
        return NULL;
    if (has_slope) {
        slope_draw(add_titled(figure, analysis, &own, "each band:"), analysis, &own.edge, NULL);
    }
    if (strata_column(input->listing) && !input->has_cursor)
        figure->note = strata_paragraph(input->listing, &input->edge, err);
    else if (input->columns == 0) /* a saved figure has no screen around it to give n */
        figure->note = g_strdup_printf(
            "n = %s.", text_count((size_t)pair_present(analysis, &input->edge).samples).text);
    return g_steal_pointer(&figure);
}

const FigureKind pair_kind = {
    .name = "pair",
    .means = "one edge's raw values beside its residuals",
    .build = pair_figure,
    .about = ABOUT_EDGE,
    .in_reports = true,
    .caption = "The samples behind the selected edge",
    .of_edge = true,
};
