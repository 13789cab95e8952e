#include "topic/pair/slope_panel.h"

#include "words/wording.h"

enum { LINE_POINTS = 25 };

/* The line passes through the means of the bands' places and edges, weighted by their sizes. */
static void add_line(Panel *panel, const Analysis *analysis, const Edge *edge)
{
    const Design design = design_of(analysis->cohort);
    const bool fisher = analysis_is_fisher_contrast(analysis);
    const double n = analysis->cohort->scope->samples->len;
    Point centre = { 0, 0 };
    for (size_t g = 0; g < design.parts; g++) {
        const double share = design.groups[g].members->len / n;
        centre.x += share * design.groups[g].level;
        centre.y += share * (fisher ? atanh(edge->part[g]) : edge->part[g]);
    }
    const double first = design.groups[0].level;
    const double step = (design.groups[design.parts - 1].level - first) / (LINE_POINTS - 1);
    double x[LINE_POINTS];
    double y[LINE_POINTS];
    for (size_t i = 0; i < LINE_POINTS; i++) {
        x[i] = first + (double)i * step;
        y[i] = centre.y + edge->estimate * (x[i] - centre.x);
        y[i] = fisher ? tanh(y[i]) : y[i];
    }
    panel_add_curve(panel, panel_add_layer(panel, MARK_CURVE, INK_PLAIN, NULL), x, y, LINE_POINTS);
}

void slope_draw(Panel *panel, const Analysis *analysis, const Edge *edge, const EdgeReport *bands)
{
    const Cohort *cohort = analysis->cohort;
    panel->x_label = g_strdup(names_at(cohort->dataset->names, cohort->scope->group));
    panel->y_label = g_strdup(analysis->settings.measure->noun);
    panel->level = 0;
    range_include(&panel->y, 0);
    add_line(panel, analysis, edge);
    for (size_t g = 0; g < cohort->group_count; g++) {
        const double x = cohort->groups[g].level;
        if (bands)
            panel_add_line(panel, panel_add_layer(panel, MARK_SEGMENT, series_looks[g].ink, NULL),
                           (Point){ x, bands[g].uncertainty.lower },
                           (Point){ x, bands[g].uncertainty.upper });
        g_autofree char *label = bands ? wording_group(cohort, g) : NULL;
        panel_add_point(panel, panel_add_series(panel, g, label), x, edge->part[g]);
    }
}
