#include "tui/header.h"

#include "analysis/chosen.h"
#include "topic/compare/comparison_wording.h"
#include "tui/card.h"
#include "tui/choice_label.h"
#include "tui/keys.h"
#include "tui/side_panel.h"
#include "tui/tab_bar.h"
#include "tui/views.h"
#include "words/data_wording.h"
#include "words/ends_wording.h"
#include "words/wording.h"

enum { ROOM_FOR_SOURCE = 40, LONGEST_CHOICE = 22 };

/* The fullest way to give n and the number of features in this width. */
static char *describe_size(const Analysis *analysis, int width)
{
    g_autofree char *samples = wording_samples(analysis);
    const Numeral features = text_count(cohort_features(analysis->cohort));
    g_autoptr(GPtrArray) ways = strings_new();
    g_autofree char *ends = wording_ends(analysis);
    const Numeral n = text_count(fit_samples(analysis->fit));
    const Family family = family_of(analysis->cohort);
    if (ends) {
        strings_add(ways, "%s, %s", samples, ends);
        strings_add(ways, "n = %s, %s × %s", n.text, text_count(family.from_end).text,
                    text_count(family_to_count(family)).text);
    } else {
        strings_add(ways, "%s, %s features", samples, features.text);
        strings_add(ways, "%s × %s", samples, features.text);
        strings_add(ways, "n = %s, p = %s", n.text, features.text);
    }
    size_t way = 0;
    while (way + 1 < ways->len && text_width(ways->pdata[way]) > width)
        way++;
    return g_ptr_array_steal_index(ways, (guint)way);
}

/* The source's name goes before the size, or under it where that has more room. */
static void draw_source(const Analysis *analysis, Rect upper, Rect lower)
{
    g_autofree char *source = wording_source(&analysis->settings);
    const bool fits_below = text_width(source) <= lower.width;
    g_autofree char *size =
        describe_size(analysis, upper.width - (fits_below ? 0 : text_width(source) + 2));
    draw_text_right(&upper, INK_PLAIN, size);
    rect_take_right(&upper, text_width(source) + 1 < upper.width ? 2 : 1);
    const bool above = text_width(source) <= upper.width || upper.width >= lower.width;
    draw_text_right(above ? &upper : &lower, STYLE_BOLD, source);
}

/* The longest that any label may be for all of them to fit. */
static int fitting_width(const GPtrArray *labels, int room)
{
    for (int most = LONGEST_CHOICE;; most--) {
        int total = 0;
        for (size_t i = 0; i < labels->len; i++)
            total += MIN(text_width(labels->pdata[i]), most) + 4;
        if (total <= room + 2 || most <= 4)
            return most;
    }
}

/* Gives what is left of the line. */
static Rect draw_choices(const Ui *ui, Rect line)
{
    g_autoptr(GPtrArray) labels = strings_new();
    for (const Key *key = keys; key->keys[0]; key++)
        if (key->shows_setting)
            g_ptr_array_add(labels, choice_in_force(session_analysis(ui->session),
                                                    setting_find(key->argument)));
    const bool named = line.width >= SIDE_FROM_COLUMNS;
    const int most = fitting_width(labels, line.width);
    const SettingId slider = ui->session->slider == SET_LAMBDA ? SET_PENALTY : ui->session->slider;
    size_t shown = 0;
    for (const Key *key = keys; key->keys[0]; key++) {
        if (!key->shows_setting)
            continue;
        g_autofree char *label = text_shorten(labels->pdata[shown++], most);
        draw_text(&line, STYLE_KEY, "%s ", key->label);
        if (named)
            draw_text(&line, INK_FAINT, "%s ", key->hint);
        draw_text(&line, setting_find(key->argument) == slider ? STYLE_UNDERLINE : INK_PLAIN, "%s",
                  label);
        rect_take_left(&line, named ? 3 : 2);
    }
    return line;
}

static void draw_knobs(const Session *session, Rect line)
{
    const AnalysisSettings *settings = &session_analysis(session)->settings;
    draw_text(&line, STYLE_KEY, "[ ]");
    draw_text(&line, INK_FAINT, " knobs ");
    for (size_t k = 0; settings->demo->knobs[k].name; k++) {
        const bool held = session->slider == SET_KNOB && session->knob == k;
        draw_text(&line, held ? STYLE_REVERSE : INK_PLAIN, "%s%s %s%s", held ? "‹" : " ",
                  settings->demo->knobs[k].name,
                  knob_text(&settings->demo->knobs[k], settings->knobs[k]).text, held ? "›" : " ");
        rect_take_left(&line, 1);
    }
    const char *means = settings->demo->knobs[session->knob].means;
    if (session->slider == SET_KNOB && text_width(means) < line.width)
        draw_text(&line, INK_FAINT, " %s", means);
}

/* What "auto" chose. If two lines cannot hold every reason, they give the transform's. */
static void draw_automatic(const Ui *ui, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    g_autofree char *brief = wording_choices_briefly(analysis);
    if (!brief)
        return;
    g_autoptr(GPtrArray) choices = wording_choices(analysis);
    g_ptr_array_add(choices, NULL);
    g_autofree char *full = g_strjoinv(" ", (char **)choices->pdata);
    const char *reason = analysis_chosen(analysis, SET_TRANSFORM).reason;
    g_autofree char *shorter =
        g_strconcat("Auto chose ", brief, ".", reason ? " Why: " : NULL, reason, ".", NULL);
    draw_briefly(area, INK_FAINT, paragraph_height(full, area->width) <= 2 ? full : shorter);
}

/* The first, and how many more the Data view has. A lesson leaves the student to find them. */
static void draw_findings(const Ui *ui, Rect *area)
{
    g_autoptr(GPtrArray) first = findings_first(session_analysis(ui->session));
    if (first->len == 0 || ui->tutor)
        return;
    const Finding *finding = first->pdata[0];
    g_autofree char *more = g_strdup_printf(" d shows %u more.", first->len - 1);
    g_autofree char *text = g_strconcat(WARNING, finding->sentence,
                                        first->len > 1  ? more
                                        : finding->mend ? " d offers a mend."
                                                        : NULL,
                                        NULL);
    draw_briefly(area, INK_ORANGE, text);
}

void header_draw(Ui *ui, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    const ViewKind *view = view_kind(ui);
    Rect top = rect_take_top(area, 1);
    tab_bar_draw(ui, &top, top.width - ROOM_FOR_SOURCE);
    draw_source(analysis, top, draw_choices(ui, rect_take_top(area, 1)));
    if (view->is_about_data || card_hides_view(ui))
        return;
    if (analysis->settings.demo)
        draw_knobs(ui->session, rect_take_top(area, 1));
    g_autofree char *caption = view->caption ? view->caption(ui) : NULL;
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *penalty = wording_penalty(analysis);
    g_autofree char *sentence =
        g_strconcat(estimand, penalty ? " Penalty: " : NULL, penalty, ".", NULL);
    draw_briefly(area, INK_PLAIN, caption ? caption : sentence);
    draw_automatic(ui, area);
    draw_findings(ui, area);
    g_autofree char *pin = view->omits_pin ? NULL : wording_pin_line(analysis);
    if (pin) {
        Rect line = rect_take_top(area, 1);
        draw_text(&line, STYLE_KEY, "C ");
        draw_text(&line, INK_PLAIN, "%s", pin);
    }
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    for (size_t i = 0; i < notes->len; i++)
        if (g_str_has_prefix(notes->pdata[i], WARNING))
            draw_briefly(area, INK_ORANGE, notes->pdata[i]);
}
