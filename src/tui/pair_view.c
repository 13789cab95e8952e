/* One edge: its raw values beside its residuals, each with its numbers. */
#include "analysis/pair.h"
#include "analysis/pseudo.h"
#include "analysis/wording.h"
#include "tui/views.h"

static void draw_numbers(const Analysis *analysis, const EdgeReport *report, Rect area)
{
    rect_take_left(&area, 1);
    const Uncertainty *uncertainty = &report->uncertainty;
    Rect line = rect_take_top(&area, 1);
    if (isnan(report->edge.estimate))
        draw_text(&line, INK_ORANGE, "undefined here; d says why");
    if (!isnan(uncertainty->lower)) {
        draw_text(&line, INK_FAINT, "%.10g%% ", 100 * analysis->settings.level);
        draw_text(&line, INK_PLAIN, "%s to %s, ",
                  report_number(report, uncertainty->lower, false).text,
                  report_number(report, uncertainty->upper, false).text);
    }
    if (!isnan(report->p_adjusted))
        draw_text(&line, INK_PLAIN, "%s p %s", analysis->verdict->procedure->label,
                  text_probability(report->p_adjusted).text);
    else if (!isnan(uncertainty->p))
        draw_text(&line, INK_PLAIN, "p %s", text_probability(uncertainty->p).text);
    if (report->kept > 0)
        draw_text(&line, INK_ORANGE, line.width < 7 ? " ▲" : " ▲ kept");
    line = rect_take_top(&area, 1);
    for (size_t g = 0;
         analysis->cohort->group_count > 1 && g < MOST_GROUPS && !isnan(report->edge.part[g]);
         g++) {
        g_autofree char *label = wording_group(analysis->cohort, g);
        g_autofree char *fitted = text_shorten(label, MAX(area.width / 2 - 10, 3));
        draw_text(&line, group_inks[g], "%s%s: %s", g ? "   " : "", fitted,
                  report_number(report, report->edge.part[g], true).text);
    }
}

static void draw(Ui *ui, Rect *room)
{
    Rect area = rect_take_top(room, TALLEST_PLOT);
    Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    if (!session->has_edge) {
        draw_paragraph(&area, INK_PLAIN, "\nNo edge is listed.");
        return;
    }
    if (view_is_replaced(ui, VIEW_PAIR)) {
        lioness_view_draw(ui, area);
        return;
    }
    ui->scatter_visible = true;
    const bool both = pair_has_residuals(analysis);
    if (!both) {
        Rect aside = rect_take_right(&area, area.width * 2 / 5);
        rect_take_left(&aside, 2);
        rect_take_top(&aside, 2);
        draw_paragraph(
            &aside, INK_FAINT,
            "Nothing is removed yet. Choose covariates with a, and their residuals appear here.");
    }
    Rect numbers =
        rect_take_bottom(&area, area.height > 10 ? (int)analysis->cohort->group_count : 0);
    const Subject subject = { .listing = session->shown,
                              .edge = session->edge,
                              .hidden_groups =
                                  analysis->cohort->group_count > 1 ? ui->hidden_groups : 0 };
    ui_plot(ui, &pair_kind, false, area, &subject);

    const Rect left = rect_take_left(&numbers, both ? numbers.width / 2 : 0);
    EdgeReport report;
    Error err;
    if (both && pair_marginal(analysis, session->edge.from, session->edge.to, &report, &err))
        draw_numbers(analysis, &report, left);
    report = analysis_report(analysis, analysis->verdict->correction, &session->edge);
    draw_numbers(analysis, &report, numbers);
}

static char *caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    Error unused;
    return view_is_replaced(ui, VIEW_PAIR) && pseudo_check(&analysis->settings, &unused)
               ? pseudo_estimand(analysis)
               : NULL;
}

const ViewKind pair_view = { draw, view_move_selection, "pair.png", .caption = caption };
