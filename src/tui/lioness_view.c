/* The Pair view's other face: the selected edge's pseudo-value in each sample. */
#include "inquire/pseudo.h"
#include "tui/views.h"
#include "words/wording.h"

enum { WORDS_FROM_ROWS = 16 };

typedef struct {
    double mean;
    double farthest; /* from the edge of all samples */
    size_t sample;   /* that has it */
} Summary;

static Summary summarise(const Pseudo *pseudo, size_t group)
{
    const double whole = lioness_whole(pseudo->lioness, 0, 1);
    Summary summary = { 0, whole, 0 };
    size_t count = 0;
    for (size_t i = 0; i < pseudo->lioness->samples; i++) {
        const double value = lioness_value(pseudo->lioness, i, 0, 1, whole);
        if (pseudo->members[i].group != group || isnan(value))
            continue;
        summary.mean += (value - summary.mean) / (double)++count;
        if (fabs(value - whole) >= fabs(summary.farthest - whole))
            summary = (Summary){ summary.mean, value, pseudo->members[i].sample };
    }
    return summary;
}

static void draw_summary(const Cohort *cohort, const Pseudo *pseudo, size_t group, Rect line)
{
    const Summary summary = summarise(pseudo, group);
    if (isnan(summary.farthest))
        return;
    g_autofree char *label =
        cohort->group_count > 1 ? wording_group(cohort, group) : g_strdup("All samples");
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
    Error err;
    g_autoptr(Pseudo) pseudo = pseudo_of_pair(analysis, session->edge.from, session->edge.to, &err);
    if (!pseudo) {
        g_autofree char *text =
            g_strdup_printf("\n%s. P goes back to the scatterplots.", err.message);
        draw_paragraph(&area, INK_ORANGE, text);
        return;
    }
    g_autofree char *estimand = pseudo_estimand(analysis);
    g_autofree char *caution = pseudo_caution(analysis);
    if (!is_open(ui))
        draw_paragraph(&area, INK_PLAIN, estimand);
    if (area.height >= WORDS_FROM_ROWS) {
        Rect words = rect_take_bottom(&area, paragraph_height(caution, area.width));
        draw_paragraph(&words, INK_FAINT, caution);
        for (size_t g = MIN(cohort->group_count, MOST_GROUPS); g-- > 0;)
            draw_summary(cohort, pseudo, g, rect_take_bottom(&area, 1));
    }
    const Subject subject = { .listing = session->shown, .edge = session->edge };
    ui_plot(ui, &lioness_kind, false, area, &subject);
}

void act_lioness(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const char *turn = is_open(ui) ? "pair-plot scatter" : "pair-plot lioness";
    ui_run(ui, "view pair");
    ui_run(ui, turn);
}

const char *hint_lioness(const Ui *ui)
{
    return is_open(ui) ? "scatter" : "LIONESS";
}
