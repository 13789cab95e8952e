/* The Pair view under --pair-plot lioness: the selected edge's pseudo-value in each sample. */
#include "topic/lioness/pseudo.h"
#include "topic/pair/pair_numbers.h"
#include "tui/views.h"
#include "words/wording.h"

enum { WORDS_FROM_ROWS = 16 };

static void draw_summary(const Cohort *cohort, const PseudoNumbers *numbers, size_t group,
                         Rect line)
{
    if (!numbers || isnan(numbers->groups[group].mean))
        return;
    const PseudoSummary summary = numbers->groups[group];
    g_autofree char *label =
        design_compares(design_of(cohort)) ? wording_group(cohort, group) : g_strdup("All samples");
    draw_text(&line, series_looks[group].ink, "%s: mean %s; the farthest out is %s, at %s", label,
              text_estimate(summary.mean, NAN, true).text,
              cohort_sample_name(cohort, summary.sample),
              text_estimate(summary.farthest, NAN, true).text);
}

/* As the view's own figure, and not under another's. */
static bool is_open(const Ui *ui)
{
    return session_figure(ui->session) == &lioness_kind;
}

void lioness_view_draw(Ui *ui, Rect area)
{
    Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    const Cohort *cohort = analysis->cohort;
    const PseudoNumbers *numbers = (const PseudoNumbers *)ui_numbers(ui, &pseudo_numbers_inquiry);
    const Error *failure = inquirer_failure(session->numbers);
    if (failure) {
        g_autofree char *text =
            g_strdup_printf("\n%s. P goes back to the scatterplots.", failure->message);
        draw_paragraph(&area, INK_ORANGE, text);
        return;
    }
    g_autofree char *estimand = lioness_estimand(analysis, &session->shown->view);
    g_autofree char *caution = lioness_caution(analysis, &session->shown->view);
    if (!is_open(ui))
        draw_paragraph(&area, INK_PLAIN, estimand);
    if (area.height >= WORDS_FROM_ROWS) {
        Rect words = rect_take_bottom(&area, paragraph_height(caution, area.width));
        draw_paragraph(&words, INK_FAINT, caution);
        for (size_t g = design_of(cohort).parts; g-- > 0;)
            draw_summary(cohort, numbers, g, rect_take_bottom(&area, 1));
    }
    const FigureInput input = { .listing = session->shown, .edge = session->edge };
    ui_plot(ui, &lioness_kind, false, area, &input);
}

void act_lioness(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const char *turn = is_open(ui) ? "pair-plot scatter" : "pair-plot lioness";
    ui_run(ui, "view pair");
    ui_run(ui, turn);
}

const char *hint_lioness(const Ui *ui)
{
    return is_open(ui) ? "scatter" : NULL;
}
