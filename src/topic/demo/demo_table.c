/* One edge under every measure, as a table: an estimate and a truth for each of two cases. */
#include "topic/demo/demo_panels.h"
#include "words/design_wording.h"

/* Where the columns end, across a panel that runs from 0 to 1. */
static const double estimate_end[MEASURED_CASES] = { 0.49, 0.88 }, truth_width = 0.16;

enum { HEADINGS = 2, ROOMY_ROWS = 22 };

/* With room to spare, a blank row comes before each measure. */
static double row_of(const PanelInput *input, size_t measure)
{
    return (double)(HEADINGS + (input->subject->rows >= ROOMY_ROWS ? 2 * measure + 1 : measure));
}

/* Text that ends at a point. In cells such a label moves if it is crowded, which would put a number
 * in the wrong column; a centred one stays, so it gets as much space after it as it is wide. */
static void add_cell(Panel *panel, const PanelInput *input, Point end, const char *text, Ink ink)
{
    const bool in_cells = input->subject->columns > 0;
    g_autofree char *padded = g_strdup_printf("%s%*s", text, in_cells ? text_width(text) : 0, "");
    panel_add_label(panel, end, padded, ink, in_cells ? 0 : 1);
}

static void add_case(Panel *panel, const PanelInput *input, const CaseResults *rerun, double x)
{
    add_cell(panel, input, (Point){ x + truth_width, 0 }, rerun->label, INK_PLAIN);
    add_cell(panel, input, (Point){ x, 1 }, "found ", INK_FAINT);
    add_cell(panel, input, (Point){ x + truth_width, 1 }, "true", INK_FAINT);
    for (size_t m = 0; m < rerun->reports[input->panel]->len; m++) {
        const EdgeReport *report = case_report(rerun, input->panel, m);
        const bool significant = demo_is_significant(input, report);
        const double row = row_of(input, m);
        g_autofree char *found = g_strconcat(demo_number(report->edge.estimate, false).text,
                                             significant ? "*" : " ", NULL);
        add_cell(panel, input, (Point){ x, row }, found, significant ? INK_ORANGE : INK_BLUE);
        add_cell(panel, input, (Point){ x + truth_width, row },
                 demo_number(report->truth, false).text, INK_PLAIN);
    }
}

void demo_measures(const PanelInput *input)
{
    Panel *panel = figure_add_panel(input->figure);
    panel->no_axes = true;
    panel->x = (Range){ 0, 1 };
    size_t count = 0;
    for (size_t m = 0; measures[m]; m++)
        if (!measures[m]->is_graphical)
            panel_add_label(panel, (Point){ -0.045, row_of(input, count++) }, measures[m]->name,
                            INK_PLAIN, -1);
    panel->y = (Range){ 0, row_of(input, count) };
    panel->rows = strings_new();
    while (panel->rows->len <= panel->y.most)
        g_ptr_array_add(panel->rows, g_strdup(""));
    for (size_t c = 0; c < MIN(input->results->count, MEASURED_CASES); c++)
        add_case(panel, input, &input->results->reruns[c], estimate_end[c]);
    g_autofree char *key =
        g_strdup_printf("* p < %.10g%s", 1 - input->analysis->settings.level,
                        if_grouped(input->analysis->cohort, "; all are contrasts"));
    add_cell(panel, input, (Point){ 1.04, panel->y.most }, key, INK_FAINT);
}
