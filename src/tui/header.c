#include "tui/header.h"

#include "analysis/chosen.h"
#include "topic/compare/comparison_wording.h"
#include "tui/card.h"
#include "tui/choice_label.h"
#include "tui/keys.h"
#include "tui/tab_bar.h"
#include "tui/views.h"
#include "words/data_wording.h"
#include "words/ends_wording.h"
#include "words/wording.h"

#include <string.h>

enum { ROOM_FOR_SOURCE = 40, LEAST_FOR_SOURCE = 14, LONGEST_CHOICE = 28, GAP = 2 };

/* The fullest way to give n and the number of features in this width. */
static char *describe_size(const Analysis *analysis, int width)
{
    g_autofree char *samples = wording_samples(analysis);
    g_autofree char *ends = wording_ends(analysis);
    const Numeral n = text_count(fit_samples(analysis->fit));
    const Family family = family_of(analysis->cohort);
    g_autofree char *features =
        ends ? g_strdup_printf("%s × %s", text_count(family.from_end).text,
                               text_count(family_to_count(family)).text)
             : g_strdup_printf("%s features", text_count(cohort_features(analysis->cohort)).text);
    g_autoptr(GPtrArray) ways = strings_new();
    strings_add(ways, "%s, %s", samples, ends ? ends : features);
    if (design_compares(design_of(analysis->cohort)))
        strings_add(ways, "%s", samples);
    strings_add(ways, "n = %s, %s", n.text, features);
    strings_add(ways, "n=%s, %s", n.text, features);
    strings_add(ways, "n = %s", n.text);
    size_t way = 0;
    /* All but the last two keep a column clear, so as not to run on from the tabs. */
    while (way + 1 < ways->len && text_width(ways->pdata[way]) + (way + 2 < ways->len) > width)
        way++;
    return g_ptr_array_steal_index(ways, (guint)way);
}

/* The size takes the larger of two spaces, and the source's name goes before it or in the other. A
 * demo's name is placed first, since its knobs give the size too. */
static void draw_source(const Ui *ui, Rect upper, Rect lower)
{
    const Analysis *analysis = session_analysis(ui->session);
    g_autofree char *source =
        card_hides_source(ui) ? g_strdup("") : wording_source(&analysis->settings);
    g_autofree char *fullest = describe_size(analysis, INT_MAX);
    const bool has_room = text_width(source) + GAP + text_width(fullest) <= upper.width;
    if (analysis->settings.demo && !has_room) {
        g_autofree char *size = describe_size(analysis, lower.width);
        draw_text_right(&upper, STYLE_BOLD, source);
        draw_text_right(&lower, INK_PLAIN, text_width(size) <= lower.width ? size : "");
        return;
    }
    Rect *larger = has_room || upper.width >= lower.width ? &upper : &lower;
    g_autofree char *size = describe_size(analysis, larger->width);
    draw_text_right(larger, INK_PLAIN, size);
    rect_take_right(larger, GAP);
    draw_text_right(MIN(text_width(source), lower.width) <= upper.width ? &upper : &lower,
                    STYLE_BOLD, source);
}

/* Each choice's key is the first letter of its name. */
static void draw_choice(const Key *key, const char *value, Rect *line)
{
    draw_text(line, STYLE_KEY | STYLE_UNDERLINE, "%s", key->label);
    draw_text(line, INK_PLAIN, "%s: ", key->hint + strlen(key->label));
    draw_text(line, STYLE_BOLD, "%s", value);
    rect_take_left(line, GAP);
}

/* The choices that play a part, in as many rows as they need; gives the rest of the last. A way of
 * inference is named only if it is not the usual one, and "none" only where there is room. */
static Rect draw_choices(const Analysis *analysis, Rect *area)
{
    Rect line = rect_take_top(area, 1);
    for (const Key *key = keys; key->keys[0]; key++) {
        const SettingId id = key->shows_setting ? setting_find(key->argument) : SETTING_COUNT;
        if (id == SETTING_COUNT || !choice_applies(analysis, id))
            continue;
        g_autofree char *whole = choice_in_force(analysis, id);
        g_autofree char *value = text_shorten(whole, LONGEST_CHOICE);
        const int width = text_width(key->hint) + 2 + text_width(value);
        const bool has_room = id != SET_INFERENCE && width + GAP + LEAST_FOR_SOURCE <= line.width;
        if (text_equal(whole, setting_table[id].initial) && !has_room)
            continue;
        if (width > line.width)
            line = rect_take_top(area, 1);
        draw_choice(key, value, &line);
    }
    return line;
}

static char *knob_label(const AnalysisSettings *settings, size_t k)
{
    const Knob *knob = &settings->demo->knobs[k];
    return g_strconcat(knob->name, " ", knob_text(knob, settings->knobs[k]).text, NULL);
}

#define KNOB_KEYS "[/]"
#define KNOBS " knobs:"

static int knobs_width(const AnalysisSettings *settings)
{
    int width = text_width(KNOB_KEYS KNOBS);
    for (size_t k = 0; settings->demo->knobs[k].name; k++) {
        g_autofree char *label = knob_label(settings, k);
        width += text_width(label) + 2;
    }
    return width;
}

static void draw_knobs(const Session *session, Rect *line)
{
    const AnalysisSettings *settings = &session_analysis(session)->settings;
    draw_text(line, STYLE_KEY, KNOB_KEYS);
    draw_text(line, INK_PLAIN, KNOBS);
    for (size_t k = 0; settings->demo->knobs[k].name; k++) {
        g_autofree char *label = knob_label(settings, k);
        const bool held = session->slider == SET_KNOB && session->knob == k;
        draw_text(line, held ? STYLE_REVERSE : INK_PLAIN, held ? "‹%s›" : " %s ", label);
    }
    const char *means = settings->demo->knobs[session->knob].means;
    if (session->slider == SET_KNOB && text_width(means) < line->width)
        draw_text(line, INK_FAINT, " %s", means);
    rect_take_left(line, 1);
}

/* The tabs, the choices and a demo's knobs, with the source in the spaces that they leave. */
static void draw_bars(Ui *ui, bool with_knobs, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    Rect top = rect_take_top(area, 1);
    tab_bar_draw(ui, &top, top.width - ROOM_FOR_SOURCE);
    Rect rest = draw_choices(analysis, area);
    if (with_knobs) {
        const bool shares_row = rest.y > top.y + 1 && knobs_width(&analysis->settings) < rest.width;
        Rect own = rect_take_top(area, !shares_row);
        draw_knobs(ui->session, shares_row ? &rest : &own);
    }
    draw_source(ui, top, rest);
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
    const bool is_bare = view->is_about_data || card_hides_view(ui);
    draw_bars(ui, analysis->settings.demo && !is_bare, area);
    if (is_bare)
        return;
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
