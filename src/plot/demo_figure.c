/* The figure that makes a demo's point, from the panels that its exhibit names. */
#include "plot/demo_panels.h"

static PanelBuild *const builders[EXHIBIT_KINDS] = {
    [EXHIBIT_SAMPLES] = demo_samples,   [EXHIBIT_PRODUCTS] = demo_products,
    [EXHIBIT_GROUPS] = demo_groups,     [EXHIBIT_CASES] = demo_cases,
    [EXHIBIT_MEASURES] = demo_measures, [EXHIBIT_PSEUDO] = demo_pseudo,
    [EXHIBIT_UNIVERSE] = demo_universe, [EXHIBIT_EDGES] = demo_edges,
    [EXHIBIT_ERRORS] = demo_errors,     [EXHIBIT_EIGENVALUES] = demo_eigenvalues,
    [EXHIBIT_RECOVERY] = demo_recovery, [EXHIBIT_RINGS] = demo_rings,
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

static Figure *demo_figure(const Subject *subject, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = subject->listing->analysis;
    const Demo *demo = analysis->settings.demo;
    Stand stand = { figure_new(), subject, analysis, (const Exhibition *)subject->inquiry, 0 };
    stand.figure->title = g_strdup_printf("%s: %s", demo->name, demo->means);
    stand.figure->inches = (Point){ 9, 4.8 };
    stand.figure->note = exhibition_note(stand.exhibition);
    for (; stand.panel < EXHIBIT_PANELS && demo->exhibit.panels[stand.panel]; stand.panel++)
        builders[demo->exhibit.panels[stand.panel]](&stand);
    return stand.figure;
}

const FigureKind demo_kind = {
    .name = "demo",
    .means = "the figure that makes a demo's point",
    .view = VIEW_DEMO,
    .needs = STAGE_VERDICT,
    .build = demo_figure,
    .about = ABOUT_ALL,
    .of_edge = true,
    .inquiry = &exhibition_inquiry,
};
