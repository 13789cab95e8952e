/* The figure that makes a demo's point, from the panels that its figure plan names. */
#include "topic/demo/demo_panels.h"

static PanelBuild *const builders[PANEL_KINDS] = {
    [PANEL_SAMPLES] = demo_samples,
    [PANEL_PRODUCTS] = demo_products,
    [PANEL_GROUPS] = demo_groups,
    [PANEL_CASES] = demo_cases,
    [PANEL_PSEUDO_VALUES] = demo_pseudo_values,
    [PANEL_UNIVERSE] = demo_universe,
    [PANEL_EDGES] = demo_edges,
    [PANEL_ERRORS] = demo_errors,
    [PANEL_EIGENVALUES] = demo_eigenvalues,
    [PANEL_RECOVERY] = demo_recovery,
    [PANEL_GROUP_GRAPHS] = demo_group_graphs,
};

bool demo_is_significant(const PanelInput *input, const EdgeReport *report)
{
    return report->uncertainty.p < 1 - input->analysis->settings.level;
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
    PanelInput input = { figure_new(), subject, analysis, (const DemoResults *)subject->inquiry,
                         0 };
    input.figure->title = g_strdup_printf("%s: %s", demo->name, demo->means);
    input.figure->inches = (Point){ 9, 4.8 };
    g_autofree char *model = demo_formulas(demo, analysis->settings.knobs);
    g_autofree char *note = demo_results_note(input.results);
    input.figure->note = g_strconcat(model, ".\n", note, NULL);
    for (; input.panel < DEMO_PANELS && demo->figure_plan.panels[input.panel]; input.panel++)
        builders[demo->figure_plan.panels[input.panel]](&input);
    return input.figure;
}

const FigureKind demo_kind = {
    .name = "demo",
    .means = "the figure that makes a demo's point",
    .build = demo_figure,
    .about = ABOUT_ALL,
    .of_edge = true,
    .inquiry = &demo_results_inquiry,
};
