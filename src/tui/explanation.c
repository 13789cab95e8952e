#include "tui/explanation.h"

#include "topic/edges/edge_columns.h"
#include "topic/pair/worked.h"
#include "tui/pager.h"
#include "words/wording.h"

static Explanation explain_edge(const Ui *ui)
{
    const Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    const EdgeReport report = analysis_report(analysis, NULL, &session->edge);
    const Column column = edge_screen_column(analysis, ui->column);
    return (Explanation){ wording_edge(analysis->cohort, &session->edge),
                          edge_column_explain(&column, analysis, &report) };
}

Explanation explanation_in_brief(const Ui *ui)
{
    if (view_kind(ui)->explain)
        return view_kind(ui)->explain(ui, false);
    return ui->session->has_edge && session_has_selection(ui->session) ? explain_edge(ui)
                                                                       : (Explanation){ 0 };
}

/* In full, an edge's number also has its formulas, worked out. */
static void open_edge(Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    const EdgeReport report = analysis_report(analysis, NULL, &ui->session->edge);
    const Column column = edge_screen_column(analysis, ui->column);
    g_auto(Explanation) brief = explain_edge(ui);
    g_autofree char *title = g_strconcat(brief.title, ", ", column.shown.heading, NULL);
    const char *look_for = wording_look_for(&analysis->settings);
    g_autofree char *worked = worked_formulas(analysis, &report, column.name);
    const bool advises = look_for && column.shown.place == 0;
    pager_open(
        ui, title,
        g_strconcat(brief.text, "\n", worked, advises ? "# Look for\n" : NULL, look_for, NULL),
        *worked != '\0');
}

void act_explain(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    if (view_kind(ui)->explain) {
        g_auto(Explanation) full = view_kind(ui)->explain(ui, true);
        if (full.text)
            pager_open(ui, full.title, g_steal_pointer(&full.text), false);
    } else if (ui->session->has_edge) {
        open_edge(ui);
    }
}
