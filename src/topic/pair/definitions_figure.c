/* An axis has one scale: that of the row under the cursor, or else of the present definition. */
#include "topic/pair/alternatives_figure.h"
#include "topic/pair/definitions.h"
#include "words/design_wording.h"

static const RowStyle styles[] = { [GIVEN_NOTHING] = { { MARK_CIRCLE, INK_BLUE }, "marginal" },
                                   [GIVEN_COVARIATES] = { { MARK_TRIANGLE, INK_ORANGE },
                                                          "residual" },
                                   [GIVEN_ALL] = { { MARK_DIAMOND, INK_GREEN }, "partial" } };

static char *label_of(const Definitions *definitions, size_t row)
{
    g_auto(Alternative) own = definitions_alternatives.at(&definitions->inquiry, row);
    return g_strconcat(own.name, ", ", own.kind, NULL);
}

static bool is_on(const Definitions *definitions, size_t row, const char *scale)
{
    return text_equal(definitions_scale(definitions, definitions_at(definitions, row)), scale);
}

static void note_other_scales(Figure *figure, const Definitions *definitions, const char *scale)
{
    GString *note = g_string_new(NULL);
    for (size_t row = 0; row < definitions->rows->len; row++) {
        const EdgeReport *report = &definitions_at(definitions, row)->report;
        g_autofree char *label = label_of(definitions, row);
        if (!is_on(definitions, row, scale) && !isnan(report->edge.estimate))
            g_string_append_printf(note, "%s%s %s", note->len ? "; " : "On other scales: ", label,
                                   report_number(report, report->edge.estimate, true).text);
    }
    g_string_append_printf(note, "%s%s", note->len ? ". " : "", figure->note);
    g_free(figure->note);
    figure->note = g_string_free(note, FALSE);
}

/* Beside a table every row keeps its place, and says why it is empty. */
static void mark_other_scales(Panel *panel, const Definitions *definitions, RowRange rows,
                              const char *scale)
{
    const double middle = (panel->x.least + panel->x.most) / 2;
    for (size_t r = 0; r < rows.count; r++)
        if (!is_on(definitions, rows.first + r, scale) &&
            !isnan(definitions_at(definitions, rows.first + r)->report.edge.estimate))
            panel_add_label(panel, (Point){ middle, (double)r }, "another scale", INK_FAINT, 0);
}

static Figure *definitions_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Definitions *definitions = (const Definitions *)input->inquiry;
    const size_t chosen = input->has_cursor ? MIN(input->cursor, definitions->rows->len - 1)
                                            : definitions_present(definitions);
    const char *scale = definitions_scale(definitions, definitions_at(definitions, chosen));
    g_autofree char *what =
        g_strconcat(design_words(input->listing->analysis->cohort)->of_measure, scale, NULL);
    Figure *figure = alternatives_figure_new(&definitions_alternatives, input, what, styles,
                                             G_N_ELEMENTS(styles));
    Panel *panel = &figure->panels[0];
    Layer *truths = panel_add_layer(panel, MARK_CROSS, INK_PLAIN, "truth");

    const RowRange rows = alternatives_rows_shown(&definitions_alternatives, input);
    for (size_t row = rows.first; row < rows.first + rows.count; row++) {
        const Definition *own = definitions_at(definitions, row);
        const bool is_drawn = is_on(definitions, row, scale) && (!own->obstacle || row == chosen);
        if (is_drawn)
            panel_add_point(panel, truths, own->report.truth, panel->rows->len);
        if (is_drawn || input->has_cursor)
            alternatives_figure_add(figure, label_of(definitions, row),
                                    is_drawn ? &own->report : NULL, own->given);
    }
    if (input->has_cursor)
        mark_other_scales(panel, definitions, rows, scale);
    note_other_scales(figure, definitions, scale);
    return figure;
}

const FigureKind definitions_kind = {
    .name = "definitions",
    .means = "one edge under every definition, with intervals",
    .build = definitions_figure,
    .about = ABOUT_EDGE,
    .of_edge = true,
    .inquiry = &definitions_inquiry,
};
