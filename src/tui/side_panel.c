#include "tui/side_panel.h"

#include "analysis/chosen.h"
#include "tui/choice_label.h"
#include "tui/explanation.h"
#include "words/wording.h"

static void draw_section(Rect *area, const char *title, const char *text)
{
    if (!text || !*text || area->height < 2)
        return;
    Rect line = rect_take_top(area, 1);
    draw_text(&line, STYLE_BOLD, "%s", title);
    draw_paragraph(area, INK_PLAIN, text);
    rect_take_top(area, 1);
}

/* The choices that define the edge are always listed; the rest, once the user or the program has
 * made them. How the table was read is left to the Data view. */
static bool is_listed(const Analysis *analysis, SettingId id)
{
    const Setting *setting = &setting_table[id];
    if (!setting_changes_edges(id) ||
        (text_among(setting->name, "basis folds") && !choice_applies(analysis, id)))
        return false;
    const char *asked = analysis_setting_text(&analysis->settings, id);
    return text_among(setting->name, "adjust basis folds edge group inference threshold") ||
           (asked && !text_equal(asked, setting->initial)) ||
           (id != SET_SAMPLES_IN && id != SET_COVARIATES && analysis_chosen(analysis, id).reason);
}

static void draw_settings(const Analysis *analysis, Rect *area)
{
    Rect line = rect_take_top(area, 1);
    draw_text(&line, STYLE_BOLD, "Settings");
    for (SettingId id = SET_META; id < SETTING_COUNT; id++) {
        if (!is_listed(analysis, id))
            continue;
        const Chosen chosen = analysis_chosen(analysis, id);
        /* There is room here for a contrast's levels. */
        g_autofree char *label = id == SET_GROUP && chosen.value ? text_clean(chosen.value)
                                                                 : choice_in_force(analysis, id);
        line = rect_take_top(area, 1);
        draw_text(&line, INK_FAINT, "%-13s", setting_table[id].name);
        draw_text(&line, INK_PLAIN, "%s", label);
        draw_text(&line, INK_FAINT, "%s",
                  chosen.reason && choice_applies(analysis, id) ? " (auto)" : "");
    }
    rect_take_top(area, 1);
}

void side_panel_draw(const Ui *ui, Rect area)
{
    const Analysis *analysis = session_analysis(ui->session);
    draw_fill(rect_take_left(&area, 1), INK_FAINT, "│");
    rect_take_left(&area, 1);
    draw_settings(analysis, &area);
    g_auto(Explanation) explanation = explanation_in_brief(ui);
    draw_section(&area, explanation.title, explanation.text);
    if (!view_kind(ui)->omits_advice && !ui->tutor)
        draw_section(&area, "Look for", wording_look_for(&analysis->settings));
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    g_ptr_array_add(notes, NULL);
    g_autofree char *all = g_strjoinv("\n", (char **)notes->pdata);
    draw_section(&area, "Notes", all);
}
