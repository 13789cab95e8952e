/* One edge: its raw values beside its residuals, each with its numbers. */
#include "topic/lioness/pseudo.h"
#include "topic/pair/pair.h"
#include "topic/pair/pair_numbers.h"
#include "topic/pair/scatter.h"
#include "tui/pair_page.h"
#include "words/wording.h"

enum { FEWEST_PLOT_ROWS = 9 };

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
    const Design design = design_of(analysis->cohort);
    for (size_t g = 0; design_compares(design) && g < design.parts && !isnan(report->edge.part[g]);
         g++) {
        g_autofree char *label = wording_group(analysis->cohort, g);
        g_autofree char *fitted = text_shorten(label, MAX(area.width / 2 - 10, 3));
        draw_text(&line, series_looks[g].ink, "%s%s: %s", g ? "   " : "", fitted,
                  report_number(report, report->edge.part[g], true).text);
    }
}

static void draw_stratum(const Strata *strata, size_t s, const EdgeReport *report, Rect line)
{
    int widest = 0;
    for (size_t other = 0; other < strata->count; other++)
        widest = MAX(widest, text_width(strata->labels[other]));
    rect_take_left(&line, 1);
    Rect name = rect_take_left(&line, 2 + MIN(widest, MAX(line.width - 27, 4)));
    draw_text(&name, series_looks[s].ink, "%s %s", mark_glyph(series_looks[s].mark),
              strata->labels[s]);
    if (isnan(report->edge.estimate))
        draw_text(&line, INK_FAINT, " no estimate");
    else
        draw_text(&line, STYLE_BOLD, " %s",
                  report_number(report, report->edge.estimate, true).text);
    if (!isnan(report->uncertainty.lower))
        draw_text(&line, INK_PLAIN, " %s to %s",
                  report_number(report, report->uncertainty.lower, false).text,
                  report_number(report, report->uncertainty.upper, false).text);
    const Numeral count = text_count(strata->samples[s]->len);
    if (text_width(count.text) + 4 < line.width)
        draw_text(&line, INK_FAINT, ", n %s", count.text);
}

/* Takes a row for each stratum from the foot of `area`; false if there is no room for them. While
 * they are awaited, it takes as many as the last edge had. */
static bool draw_strata(const Ui *ui, const PairNumbers *numbers, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    const PairNumbers *latest = (const PairNumbers *)inquirer_latest(ui->session->numbers);
    const Strata *strata = latest && strata_column(ui->session->shown) ? latest->strata : NULL;
    if (!strata || area->height < FEWEST_PLOT_ROWS + (int)strata->count)
        return false;
    Rect rows = rect_take_bottom(area, (int)strata->count);
    for (size_t s = 0; numbers && s < strata->count; s++) {
        Rect line = rect_take_top(&rows, 1);
        if (pair_has_residuals(analysis))
            draw_stratum(strata, s, &numbers->edges.residual[s],
                         rect_take_right(&line, line.width / 2));
        draw_stratum(strata, s, &numbers->edges.raw[s], line);
    }
    return true;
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
    if (analysis->settings.demo && !ui->tutor)
        demo_view_draw_model(&analysis->settings, &area);
    const bool both = pair_has_residuals(analysis);
    if (!both) {
        Rect aside = rect_take_right(&area, area.width * 2 / 5);
        rect_take_left(&aside, 2);
        rect_take_top(&aside, 2);
        draw_paragraph(
            &aside, INK_FAINT,
            "Nothing is removed yet. Choose covariates with a, and their residuals appear here.");
    }
    const PairNumbers *found = (const PairNumbers *)ui_numbers(ui, &pair_numbers_inquiry);
    const bool has_strata = draw_strata(ui, found, &area);
    const int rows = has_strata ? 1 : (int)design_of(analysis->cohort).parts;
    Rect numbers = rect_take_bottom(&area, area.height > FEWEST_PLOT_ROWS + 1 ? rows : 0);
    const FigureInput input = { .listing = session->shown,
                                .edge = session->edge,
                                .hidden_groups = pair_page_figure_input(ui).hidden_groups,
                                .is_compact = has_strata };
    ui_plot(ui, &pair_kind, false, area, &input);

    const Rect left = rect_take_left(&numbers, both ? numbers.width / 2 : 0);
    if (found && found->has_marginal)
        draw_numbers(analysis, &found->marginal, left);
    const EdgeReport report = analysis_report(analysis, NULL, &session->edge);
    draw_numbers(analysis, &report, numbers);
}

static void click(Ui *ui, int x, int y)
{
    Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    Spot spot;
    if (!session->has_edge || view_is_replaced(ui, VIEW_PAIR) ||
        !plot_pane_locate(ui_pane(ui, &pair_kind, false), x, y, &spot))
        return;
    g_autoptr(gsl_matrix) points = pair_points(analysis, &session->edge, spot.panel > 0, NULL);
    double nearest = CLICK_REACH;
    for (size_t i = 0; points && i < points->size2; i++) {
        const Point point = scatter_point(points, i);
        const double distance = pair_page_distance(&spot, point);
        if (distance < nearest)
            session_say(session, "Sample %s is at %s, %s. I shows how far each moves the edge.",
                        cohort_sample_name(analysis->cohort, i),
                        text_estimate(point.x, NAN, false).text,
                        text_estimate(point.y, NAN, false).text);
        nearest = fmin(nearest, distance);
    }
}

static char *caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    const ViewSettings *view = &ui->session->shown->view;
    if (view_is_replaced(ui, VIEW_PAIR))
        return pseudo_check(&analysis->settings, view, NULL) ? lioness_estimand(analysis, view)
                                                             : NULL;
    if (!strata_column(ui->session->shown))
        return NULL;
    g_autofree char *estimand = wording_estimand(analysis);
    return g_strdup_printf("%s Marks are strata of %s.", estimand, view->colour);
}

static const Key own_keys[] = {
    { { SIDEWAYS_KEYS }, "←→", NULL, act_knob, .needs = NEEDS_DEMO },
    { .keys = { 0 } },
};

const ViewKind pair_view = { draw,
                             view_move_selection,
                             "pair.png",
                             own_keys,
                             .urgencies = { { KEY_ARROW_UP, 8 }, { 'P', 8 }, { 'Z', 7 } },
                             .click = click,
                             .caption = caption };
