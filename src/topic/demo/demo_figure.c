/* The figure that makes a demo's point, from the panels that its exhibit names. */
#include "topic/demo/demo_panels.h"

static PanelBuild *const builders[PANEL_KINDS] = {
    [PANEL_SAMPLES] = demo_samples,   [PANEL_PRODUCTS] = demo_products,
    [PANEL_GROUPS] = demo_groups,     [PANEL_CASES] = demo_cases,
    [PANEL_MEASURES] = demo_measures, [PANEL_PSEUDO_VALUES] = demo_pseudo,
    [PANEL_UNIVERSE] = demo_universe, [PANEL_EDGES] = demo_edges,
    [PANEL_ERRORS] = demo_errors,     [PANEL_EIGENVALUES] = demo_eigenvalues,
    [PANEL_RECOVERY] = demo_recovery, [PANEL_GROUP_GRAPHS] = demo_rings,
};

bool demo_is_significant(const Stand *stand, const EdgeReport *report)
{
    return report->uncertainty.p < 1 - stand->analysis->settings.level;
}

Numeral demo_number(double number, bool plus)
{
    Numeral numeral = { "–" };
    const double size = fabs(number);
    const char *sign = size < 0.005 ? "" : number < 0 ? "−" : plus ? "+" : "";
    if (!isnan(number))
        g_snprintf(numeral.text, sizeof numeral.text, "%s%.*f", sign,
                   size == 0 || size >= 100 ? 0 : 1 + (size < 10), size);
    return numeral;
}

static Figure *demo_figure(const FigureInput *subject, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = subject->listing->analysis;
    const Demo *demo = analysis->settings.demo;
    Stand stand = { figure_new(), subject, analysis, (const DemoResults *)subject->inquiry, 0 };
    stand.figure->title = g_strdup_printf("%s: %s", demo->name, demo->means);
    stand.figure->inches = (Point){ 9, 4.8 };
    stand.figure->note = demo_results_note(stand.results);
    for (; stand.panel < DEMO_PANELS && demo->figure_plan.panels[stand.panel]; stand.panel++)
        builders[demo->figure_plan.panels[stand.panel]](&stand);
    return stand.figure;
}

const FigureKind demo_kind = {
    .name = "demo",
    .means = "the figure that makes a demo's point",
    .view = VIEW_DEMO,
    .build = demo_figure,
    .about = ABOUT_ALL,
    .of_edge = true,
    .inquiry = &demo_results_inquiry,
};
