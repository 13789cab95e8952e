#include "tui/screen.h"

#include "analysis/score.h"
#include "tui/card.h"
#include "tui/columns.h"
#include "tui/keys.h"
#include "tui/tabs.h"
#include "tui/views.h"
#include "words/comparison_wording.h"
#include "words/resampled_wording.h"
#include "words/wording.h"

#include <string.h>

enum {
    SIDE_FROM_COLUMNS = 136,
    SIDE_WIDTH = 38,
    ROWS_OF_BARS = 6,
    RULE_FROM_ROWS = 28,
    MOST_MESSAGE_ROWS = 4,
    ROOM_FOR_SOURCE = 40,
    LONGEST_CHOICE = 22
};

/* The fullest way to give n and the number of features in this width. */
static char *describe_size(const Analysis *analysis, int width)
{
    g_autofree char *samples = wording_samples(analysis);
    const Numeral features = text_count(cohort_features(analysis->cohort));
    g_autoptr(GPtrArray) ways = strings_new();
    strings_add(ways, "%s, %s features", samples, features.text);
    strings_add(ways, "%s × %s", samples, features.text);
    strings_add(ways, "n = %s × %s", text_count(fit_samples(analysis->fit)).text, features.text);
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

static char *choice_label(const Analysis *analysis, SettingId id)
{
    const Cohort *cohort = analysis->cohort;
    const char *text = analysis->settings.text[id];
    if (id == SET_THRESHOLD)
        return threshold_label(analysis->verdict->threshold);
    const Penalty *penalty = analysis->network->penalty;
    if (id == SET_PENALTY && penalty && penalty->path)
        return g_strdup_printf("%s %.2g", penalty->name, network_lambda(analysis->network, 0));
    if (id == SET_PENALTY)
        return g_strdup(penalty ? penalty->name : "–");
    if (id == SET_INFERENCE && !test_has_p(analysis->network->test) && !analysis->bootstrap)
        return g_strdup("–");
    if (id == SET_GROUP && text)
        return g_strdup(names_at(analysis->dataset->names, cohort->scope->group));
    if (id == SET_BASIS && analysis->settings.true_means)
        return g_strdup("true mean");
    if (id == SET_BASIS && !analysis->settings.text[SET_ADJUST])
        return g_strdup("–");
    return text_clean(text ? text : "none");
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
            g_ptr_array_add(
                labels, choice_label(session_analysis(ui->session), setting_find(key->argument)));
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
    const Settings *settings = &session_analysis(session)->settings;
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

static void draw_briefly(Rect *area, Style style, const char *text)
{
    Rect lines = rect_take_top(area, MIN(paragraph_height(text, area->width), 2));
    draw_paragraph(&lines, style, text);
}

static void draw_header(Ui *ui, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    Rect top = rect_take_top(area, 1);
    tabs_draw(ui, &top, top.width - ROOM_FOR_SOURCE);
    draw_source(analysis, top, draw_choices(ui, rect_take_top(area, 1)));
    if (ui->session->view == VIEW_DATA || card_veils(ui))
        return;
    if (analysis->settings.demo)
        draw_knobs(ui->session, rect_take_top(area, 1));
    const ViewKind *view = views[ui->session->view];
    g_autofree char *caption = view->caption ? view->caption(ui) : NULL;
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *penalty = wording_penalty(analysis);
    g_autofree char *sentence =
        g_strconcat(estimand, penalty ? " Penalty: " : NULL, penalty, ".", NULL);
    draw_briefly(area, INK_PLAIN, caption ? caption : sentence);
    g_autofree char *pin = ui->session->view == VIEW_COMPARE ? NULL : wording_pin_line(analysis);
    if (pin) {
        Rect line = rect_take_top(area, 1);
        draw_text(&line, STYLE_KEY, "C ");
        draw_text(&line, INK_PLAIN, "%s", pin);
    }
    g_autofree char *resampling = analysis->network->permutations &&
                                          ui->session->view == VIEW_EDGES &&
                                          !view_is_replaced(ui, VIEW_EDGES)
                                      ? wording_resampling(analysis)
                                      : NULL;
    if (resampling)
        draw_briefly(area, INK_PLAIN, resampling);
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    for (size_t i = 0; i < notes->len; i++)
        if (g_str_has_prefix(notes->pdata[i], WARNING))
            draw_briefly(area, INK_ORANGE, notes->pdata[i]);
}

/* Until the user changes something, a demo says what it is about. */
static void draw_summary(const Analysis *analysis, bool untouched, Rect line)
{
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *count = g_strdup_printf(" %u note%s", notes->len, text_plural(notes->len));
    if (notes->len > 0) {
        draw_text_right(&line, INK_ORANGE, count);
        draw_text_right(&line, STYLE_KEY, " d");
    }
    draw_text(&line, STYLE_BOLD, "%s.", kept);
    g_autofree char *score =
        cohort_features(analysis->cohort) > 2 ? score_sentence(analysis) : NULL;
    g_autofree char *brief = score_brief(analysis);
    if (score && text_width(score) < line.width)
        draw_text(&line, INK_PLAIN, " %s", score);
    else if (score)
        draw_text(&line, INK_PLAIN, " %s.", brief);
    const Demo *demo = analysis->settings.demo;
    g_autofree char *point =
        demo && untouched && demo->first_knob ? g_strconcat(demo->means, ".", NULL) : NULL;
    if (point)
        *point = g_ascii_toupper(*point);
    const char *remark = point ? point : explain_caution(analysis);
    if (text_width(remark) < line.width)
        draw_text(&line, INK_FAINT, " %s", remark);
}

/* A command in lines that a shell joins again, so that it can be copied from the screen. */
static char *continue_lines(const char *command, int width)
{
    g_autoptr(GPtrArray) lines = text_wrap(command, width - 4);
    GString *text = g_string_new(NULL);
    bool quoted = false;
    for (size_t i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        g_string_append_printf(text, "%s%s", quoted ? "'" : "", line);
        for (const char *at = line; *at; at++)
            quoted ^= *at == '\'' && (quoted || at == line || at[-1] != '\\');
        command += strlen(line);
        const size_t spaces = strspn(command, " ");
        command += spaces;
        if (i + 1 < lines->len)
            g_string_append_printf(text, "%*s%s\\\n", (int)spaces, "", quoted ? "'" : "");
    }
    return g_string_free(text, FALSE);
}

static void draw_status(const Ui *ui, Rect *area)
{
    const Session *session = ui->session;
    const Progress *progress = session_progress(session);
    if (progress) {
        g_autofree char *text = progress_describe(progress);
        Rect line = rect_take_bottom(area, 1);
        draw_text(&line, INK_BLUE, "%s", text);
        draw_text(&line, INK_FAINT, "  Esc cancels");
    } else if (session->message && session->tone == MESSAGE_ASIDE) {
        Rect line = rect_take_bottom(area, 1);
        draw_text(&line, INK_PLAIN, "%s", session->message);
    } else if (session->message && session->tone == MESSAGE_COMMAND) {
        g_autofree char *text = continue_lines(session->message, area->width);
        Rect lines = rect_take_bottom(area, paragraph_height(text, area->width));
        draw_paragraph(&lines, INK_PLAIN, text);
    } else if (session->message) {
        g_autofree char *text =
            g_strconcat(session->tone == MESSAGE_ERROR ? "! " : "", session->message, NULL);
        Rect lines =
            rect_take_bottom(area, MIN(paragraph_height(text, area->width), MOST_MESSAGE_ROWS));
        draw_paragraph(&lines, session->tone == MESSAGE_ERROR ? INK_ORANGE | STYLE_BOLD : INK_PLAIN,
                       text);
    } else if (session->shown && session_has_selection(session) && !card_veils(ui) &&
               !(ui->dialog && ui->dialog->covers_view)) {
        draw_summary(session_analysis(session), session->history->len == 1 && !ui->tutor,
                     rect_take_bottom(area, 1));
    }
}

static void draw_look_for(const Ui *ui, Rect area)
{
    const char *text = wording_look_for(&session_analysis(ui->session)->settings);
    if (text && paragraph_height(text, area.width) < area.height) {
        rect_take_top(&area, 1);
        draw_paragraph(&area, INK_FAINT, text);
    }
}

static void draw_view(Ui *ui, Rect area)
{
    const bool has_side = area.width >= SIDE_FROM_COLUMNS;
    if (has_side) {
        side_panel_draw(ui, rect_take_right(&area, SIDE_WIDTH));
        rect_take_right(&area, 1);
    }
    views[ui->session->view]->draw(ui, &area);
    if (!has_side && !ui->tutor && tab_of(ui->session->view) != tab_of(VIEW_DEMO) &&
        ui->session->view != VIEW_STEPS)
        draw_look_for(ui, area);
}

static void draw_body(Ui *ui, Rect area)
{
    const Analysis *analysis = session_analysis(ui->session);
    if (ui->dialog && ui->dialog->covers_view) {
        ui->dialog->draw(ui->dialog, area);
        return;
    }
    if (analysis)
        draw_header(ui, &area);
    if (ui->dialog)
        ui->dialog->draw(ui->dialog, rect_take_bottom(&area, ui->dialog->height(ui->dialog, area)));
    card_draw(ui, &area);
    if (card_veils(ui)) {
        card_draw_veil(ui, area);
    } else if (analysis) {
        const int height = area.height;
        tabs_draw_pages(ui, &area);
        draw_rule(rect_take_top(&area, area.height == height && height > RULE_FROM_ROWS), NULL);
        draw_view(ui, area);
    } else {
        g_autofree char *source = settings_have_source(&ui->session->wanted)
                                      ? wording_source(&ui->session->wanted)
                                      : NULL;
        Rect line = rect_take_top(&area, 1);
        draw_text(&line, STYLE_BOLD, "corrlens  %s", source ? source : "");
        data_view.draw(ui, &area);
    }
}

size_t screen_view_cells(void)
{
    Rect area = draw_screen();
    rect_take_top(&area, ROWS_OF_BARS);
    rect_take_right(&area, area.width >= SIDE_FROM_COLUMNS ? SIDE_WIDTH : 0);
    return (size_t)MAX(area.width * area.height, 1);
}

void screen_draw(Ui *ui)
{
    draw_begin();
    Rect area = draw_screen();
    ui->plots_ready = true;
    ui->scatter_visible = false;
    ui->edge_rows = (Rect){ 0 };
    memset(ui->links, 0, sizeof ui->links);
    const Analysis *analysis = session_analysis(ui->session);
    g_autofree char *heading = analysis ? columns[ui->column].heading(analysis) : NULL;
    if (!heading)
        ui->column = 0;
    const Rect foot = rect_take_bottom(&area, 1);
    draw_status(ui, &area);
    draw_body(ui, area);
    g_autofree char *hints = ui->dialog ? g_strdup(ui->dialog->hints) : keys_hints(ui, foot.width);
    draw_hints(foot, hints);
}
