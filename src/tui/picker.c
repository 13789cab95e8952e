#include "tui/picker.h"

#include "settings/command_line.h"
#include "state/end_suggestions.h"
#include "tui/file_corner.h"
#include "tui/menu.h"
#include "tui/prompt.h"

#include <string.h>

enum { MOST_LINES = 12 };

typedef struct {
    Dialog dialog;
    SettingId id;
    Settings base;
    Menu menu;
    const char
        *corner; /* of the file that a question is about, or NULL; it takes the view's place */
} Picker;

/* The change that Enter would make, or NULL. In a list of ticks the first suggestion is "none". */
static char *proposal(const Picker *picker)
{
    const Suggestion *selected = menu_selected(&picker->menu);
    const GPtrArray *suggestions = picker->menu.suggestions;
    if (!selected || selected->obstacle || selected->leads_on)
        return NULL;
    if (!picker->menu.ticks || (selected == suggestions->pdata[0] && picker->menu.trying))
        return g_strdup(selected->lines);
    GString *lines = g_string_new(setting_table[picker->id].name);
    char separator = ' ';
    for (size_t i = 1; i < suggestions->len; i++) {
        const Suggestion *suggestion = suggestions->pdata[i];
        if (suggestion->current || (suggestion == selected && picker->menu.trying)) {
            g_string_append_printf(lines, "%c%s", separator, suggestion->label);
            separator = ',';
        }
    }
    return g_string_free(lines, FALSE);
}

static void propose(const Picker *picker, Ui *ui, RequestKind intent)
{
    g_autofree char *lines = proposal(picker);
    if (lines)
        ui_change(ui, &picker->base, lines, intent);
    else
        session_drop_preview(ui->session);
}

static void toggle(Picker *picker)
{
    Suggestion *selected = menu_selected(&picker->menu);
    const GPtrArray *suggestions = picker->menu.suggestions;
    if (!selected || selected->obstacle)
        return;
    selected->current = !selected->current;
    bool any = false;
    for (size_t i = 1; i < suggestions->len; i++) {
        Suggestion *suggestion = suggestions->pdata[i];
        suggestion->current &= selected != suggestions->pdata[0];
        any |= suggestion->current;
    }
    ((Suggestion *)suggestions->pdata[0])->current = !any;
}

static void lead_on(const Picker *picker, Ui *ui, const Suggestion *suggestion)
{
    const Session *session = ui->session;
    const Dataset *dataset = session->failed && session->failed->dataset ? session->failed->dataset
                                                                         : session_dataset(session);
    Settings begun = picker->base;
    Error err;
    if (settings_set(&begun, picker->id, suggestion->label, &err))
        picker_open(ui, picker->id, &begun, dataset);
    else
        session_say_error(ui->session, &err);
}

static void key(Dialog *dialog, Ui *ui, gunichar pressed)
{
    Picker *picker = (Picker *)dialog;
    const Suggestion *selected = menu_selected(&picker->menu);
    if (menu_key(&picker->menu, pressed)) {
        if (!picker->corner)
            propose(picker, ui, REQUEST_PREVIEW);
    } else if (pressed == ':' && picker->corner) {
        prompt_ask(ui, picker->id, &picker->base);
    } else if (pressed == ' ' && picker->menu.ticks) {
        picker->menu.trying = false;
        dialog->hints = "↑↓ move|Space tick or untick|Enter keep the ticked|/ search|Esc cancel";
        toggle(picker);
        propose(picker, ui, REQUEST_PREVIEW);
    } else if (pressed == KEY_RETURN && selected && selected->obstacle) {
        session_say(ui->session, "%s: %s", selected->label, selected->obstacle);
    } else if (pressed == KEY_RETURN && selected && selected->leads_on) {
        lead_on(picker, ui, selected);
    } else if (pressed == KEY_RETURN && selected) {
        propose(picker, ui, REQUEST_COMMIT);
        ui_set_dialog(ui, NULL);
    } else if (pressed == KEY_ESCAPE || pressed == 'q') {
        session_drop_preview(ui->session);
        ui_set_dialog(ui, NULL);
    }
}

static int height(const Dialog *dialog, Rect room)
{
    const int lines = menu_lines(&((const Picker *)dialog)->menu);
    return 1 + MIN(MIN(lines + 1, MOST_LINES), MAX(room.height * 2 / 5 - 1, 2));
}

static void draw(Dialog *dialog, Rect area)
{
    Picker *picker = (Picker *)dialog;
    const Setting *setting = &setting_table[picker->id];
    /* What the setting means goes on to say how to type it, which a list has no need of. */
    g_autofree char *title = g_strdup_printf("%s: %.*s", setting->name,
                                             (int)strcspn(setting->means, ";"), setting->means);
    Rect rule = rect_take_top(&area, 1);
    draw_text_right(&rule, INK_FAINT, menu_draw(&picker->menu, area) ? " more ↓ " : "");
    draw_rule(rule, title);
}

/* The file's corner, with the selected answer marked in it, above the answers. */
static void draw_with_corner(Dialog *dialog, Rect area)
{
    const Picker *picker = (const Picker *)dialog;
    const Suggestion *selected = menu_selected(&picker->menu);
    const int rows = MIN(area.height - height(dialog, area), file_corner_height(picker->corner));
    file_corner_draw(rect_take_top(&area, rows), picker->corner, selected ? selected->lines : "");
    draw(dialog, area);
}

static void show_corner(Picker *picker, const char *corner)
{
    picker->corner = corner;
    picker->dialog.draw = draw_with_corner;
    picker->dialog.covers_view = true;
    picker->dialog.hints = "↑↓ point|Enter keep|: type an answer|/ search|Esc cancel";
}

static void release(Dialog *dialog)
{
    menu_clear(&((Picker *)dialog)->menu);
    g_free(dialog);
}

static void tick_named(GPtrArray *suggestions, const Settings *settings, const Dataset *dataset)
{
    const char *list = settings_scope_options(&settings->analysis).adjust;
    g_autofree char *components =
        g_strdup_printf("pc:%zu", settings_components(&settings->analysis));
    g_autofree bool *named = names_mask(dataset->names, list, "column", NULL);
    for (size_t i = 1; named && i < suggestions->len; i++) {
        Suggestion *suggestion = suggestions->pdata[i];
        const size_t variable = names_exact(dataset->names, suggestion->label);
        suggestion->current =
            variable == NOT_FOUND ? text_equal(suggestion->label, components) : named[variable];
    }
}

bool picker_open(Ui *ui, SettingId id, const Settings *base, const Dataset *dataset)
{
    g_autoptr(GPtrArray) suggestions = NULL;
    const Error *failure = &ui->session->failure;
    const bool is_asked =
        ui->session->failed && failure->answers && setting_find(failure->ask) == id;
    if (is_asked)
        suggestions = suggestions_of_answers(failure);
    else if (ui->session->shown && id == SET_FROM)
        suggestions = suggestions_of_ends(ui->session);
    else if (ui->session->shown && (id == SET_EDGE || id == SET_PENALTY))
        suggestions =
            (id == SET_EDGE ? suggestions_of_edges : suggestions_of_penalties)(ui->session);
    else
        suggestions = suggestions_for(id, base, dataset, session_analysis(ui->session));
    if (suggestions->len == 0)
        return false;
    /* The means view draws a fitted mean even if nothing is adjusted for, so any basis applies. */
    for (size_t i = 0; id == SET_BASIS && ui->session->view == VIEW_MEANS && i < suggestions->len;
         i++)
        g_clear_pointer(&((Suggestion *)suggestions->pdata[i])->obstacle, g_free);
    const bool ticks = (id == SET_ADJUST || id == SET_FROM) && dataset;
    if (ticks && id == SET_ADJUST)
        tick_named(suggestions, base, dataset);
    Picker *picker = NEW(Picker, 1);
    picker->dialog =
        (Dialog){ height,
                  draw,
                  key,
                  release,
                  ticks ? "↑↓ try adding|Space tick or untick|Enter keep|/ search|Esc cancel"
                        : "↑↓ preview|Enter keep|/ search|Esc cancel",
                  false };
    if (is_asked && failure->corner)
        show_corner(picker, failure->corner);
    picker->id = id;
    picker->base = *base;
    menu_init(&picker->menu, g_steal_pointer(&suggestions));
    picker->menu.ticks = picker->menu.trying = ticks;
    /* A value that is only begun, such as a group with no levels, leads to its completions. */
    const GPtrArray *all = picker->menu.suggestions;
    const bool has_current = menu_selected(&picker->menu)->current;
    for (size_t i = all->len; !has_current && setting_text(base, id) && i-- > 0;)
        if (g_str_has_prefix(((const Suggestion *)all->pdata[i])->label, setting_text(base, id)))
            picker->menu.cursor = i;
    if (id == SET_FROM && all->len > 1)
        picker->menu.cursor = 1;
    ui_set_dialog(ui, &picker->dialog);
    return true;
}
