#include "tui/edge_line.h"

#include "topic/edge_status.h"
#include "words/wording.h"

enum { ROOM_FOR_NUMBERS = 36 };

void edge_line_draw(const Analysis *analysis, const Edge *edge, Rect *line)
{
    const EdgeReport report = analysis_report(analysis, NULL, edge);
    g_autofree char *name = wording_edge(analysis->cohort, edge);
    g_autofree char *fitted =
        text_shorten(name, MAX(line->width - ROOM_FOR_NUMBERS, line->width / 2));
    draw_text(line, STYLE_BOLD, "› %s", fitted);
    const Design design = design_of(analysis->cohort);
    if (design_compares(design))
        draw_text(line, INK_PLAIN, "  %s", design.kind->noun);
    draw_text(line, INK_PLAIN, "%s%s", design_compares(design) ? " " : "  ",
              report_number(&report, edge->estimate, true).text);
    if (!isnan(report.uncertainty.p))
        draw_text(line, INK_PLAIN, "  plain p %s", text_probability(report.uncertainty.p).text);
    if (!isnan(report.kept))
        draw_text(line, report.kept > 0 ? STYLE_BOLD : INK_PLAIN, "  %s",
                  edge_status_names[edge_status_of(analysis, edge)]);
}
