#include "topic/estimates.h"

Panel *estimates_panel(Figure *figure, char *axis)
{
    Panel *panel = figure_add_panel(figure);
    panel->x_label = axis;
    panel->rows = strings_new();
    panel->guide = 0;
    range_include(&panel->x, 0);
    return panel;
}

Estimates estimates_new(Panel *panel, Look look, const char *label)
{
    Layer *intervals = panel_add_layer(panel, MARK_SEGMENT, look.ink, NULL);
    return (Estimates){ intervals, panel_add_layer(panel, look.mark, look.ink, label) };
}

void estimates_add(Panel *panel, Estimates estimates, const EdgeReport *report, double row)
{
    panel_add_point(panel, estimates.marks, report->edge.estimate, row);
    panel_add_line(panel, estimates.intervals, (Point){ report->uncertainty.lower, row },
                   (Point){ report->uncertainty.upper, row });
}

void estimates_add_margin(Panel *panel, Layer *bars, double margin, Range rows)
{
    panel_add_line(panel, bars, (Point){ -margin, rows.least }, (Point){ -margin, rows.most });
    panel_add_line(panel, bars, (Point){ margin, rows.least }, (Point){ margin, rows.most });
}

EdgeReport estimates_to_fisher(EdgeReport report)
{
    report.edge.estimate = atanh(report.edge.estimate);
    report.uncertainty.lower = atanh(report.uncertainty.lower);
    report.uncertainty.upper = atanh(report.uncertainty.upper);
    report.truth = atanh(report.truth);
    return report;
}
