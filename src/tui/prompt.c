#include "tui/prompt.h"

#include "tui/menu.h"

enum { MOST_COMPLETIONS_SHOWN = 14 };

typedef struct {
    Dialog dialog;
    const Question *question;
    const Ui *ui;
    char *context;
    GString *text;
    size_t at;         /* the cursor, in bytes */
    bool untouched;    /* typing replaces the suggested text */
    Menu *completions; /* for the text as it was typed; all zeros until they are listed */
} Prompt;

/* Listing them can take a pass over all features, so it is done when they are needed, and not for
 * each of many keys that arrive together. */
static Menu *completions(const Prompt *prompt)
{
    const Question *question = prompt->question;
    Menu *menu = prompt->completions;
    if (menu->suggestions)
        return menu;
    menu_init(menu, question->suggestions ? question->suggestions(prompt->ui, prompt->text->str)
                                          : suggestions_new());
    menu->cursor = NOT_FOUND;
    return menu;
}

static void forget_completions(Prompt *prompt)
{
    if (prompt->completions->suggestions)
        menu_clear(prompt->completions);
    *prompt->completions = (Menu){ 0 };
}

/* Puts the next completion in the line; true if it was the only one. */
static bool complete(Prompt *prompt, int direction)
{
    Menu *menu = completions(prompt);
    const size_t count = menu->matches->len;
    if (count == 0)
        return false;
    const size_t from = menu->cursor == NOT_FOUND && direction < 0 ? 0 : menu->cursor;
    menu->cursor = (from + count + (size_t)direction) % count;
    g_string_assign(prompt->text, menu_selected(menu)->lines);
    prompt->at = prompt->text->len;
    return count == 1;
}

static bool takes_first(const Prompt *prompt)
{
    return prompt->question->is_search && prompt->question->is_search(prompt->text->str) &&
           completions(prompt)->cursor == NOT_FOUND;
}

/* What Enter does first. False if the chosen suggestion only begins a line, so typing goes on. */
static bool settle(Prompt *prompt)
{
    if (takes_first(prompt))
        complete(prompt, +1);
    const Menu *menu = prompt->completions;
    return !menu->suggestions || !menu_selected(menu) || !menu_selected(menu)->leads_on;
}

/* A click puts a completion in the line, and another accepts it. */
static void click(Prompt *prompt)
{
    Menu *menu = completions(prompt);
    if (menu_key(menu, KEY_CLICK))
        complete(prompt, 0);
}

static size_t neighbour(const Prompt *prompt, int direction)
{
    const char *at = prompt->text->str + prompt->at;
    if (direction < 0 ? prompt->at == 0 : !*at)
        return prompt->at;
    return (size_t)(g_utf8_offset_to_pointer(at, direction) - prompt->text->str);
}

static void erase_between(Prompt *prompt, size_t from, size_t to)
{
    g_string_erase(prompt->text, (gssize)from, (gssize)(to - from));
    prompt->at = from;
}

/* The cells of a spreadsheet's column or row become a list. */
static void insert_pasted(Prompt *prompt, const char *text)
{
    g_auto(GStrv) cells = g_strsplit_set(text, "\r\n\t", -1);
    g_autoptr(GString) list = g_string_new(NULL);
    for (char **cell = cells; *cell; cell++) {
        g_autofree char *clean = text_clean(cells[1] ? g_strstrip(*cell) : *cell);
        if (*clean && list->len > 0 && list->str[list->len - 1] != ',')
            g_string_append_c(list, ',');
        g_string_append(list, clean);
    }
    g_string_insert(prompt->text, (gssize)prompt->at, list->str);
    prompt->at += list->len;
}

static void edit(Prompt *prompt, gunichar key)
{
    if (key == KEY_PASTE) {
        insert_pasted(prompt, terminal_pasted());
    } else if (key == KEY_ARROW_LEFT || key == KEY_ARROW_RIGHT) {
        prompt->at = neighbour(prompt, key == KEY_ARROW_LEFT ? -1 : +1);
    } else if (key == KEY_FIRST || key == CONTROL('a')) {
        prompt->at = 0;
    } else if (key == KEY_LAST || key == CONTROL('e')) {
        prompt->at = prompt->text->len;
    } else if (key == KEY_RUBOUT || key == CONTROL('u')) {
        erase_between(prompt, key == KEY_RUBOUT ? neighbour(prompt, -1) : 0, prompt->at);
    } else if (key == KEY_DELETE) {
        erase_between(prompt, prompt->at, neighbour(prompt, +1));
    } else if (key < KEY_ARROW_UP && g_unichar_isprint(key)) {
        g_string_insert_unichar(prompt->text, (gssize)prompt->at, key);
        prompt->at = neighbour(prompt, +1);
    }
}

static void key(Dialog *dialog, Ui *ui, gunichar pressed)
{
    Prompt *prompt = (Prompt *)dialog;
    const bool forward = pressed == KEY_TAB || pressed == KEY_ARROW_DOWN;
    if (pressed == KEY_CLICK) {
        click(prompt);
        return;
    }
    if (pressed == KEY_PASTE && prompt->question->one_key)
        return;
    if (forward || pressed == KEY_BACK_TAB || pressed == KEY_ARROW_UP) {
        if (!complete(prompt, forward ? +1 : -1))
            return;
    } else {
        if (prompt->untouched &&
            (pressed == KEY_PASTE || (pressed < KEY_ARROW_UP && g_unichar_isprint(pressed))))
            erase_between(prompt, 0, prompt->text->len);
        prompt->untouched = false;
        edit(prompt, pressed);
    }
    if (pressed == KEY_ESCAPE || (pressed == KEY_RETURN && settle(prompt)) ||
        prompt->question->one_key) {
        /* Accepting may open other dialogs, which frees this one. */
        const Question *question = prompt->question;
        g_autofree char *text = g_strstrip(g_strdup(prompt->text->str));
        g_autofree char *context = g_strdup(prompt->context);
        ui_set_dialog(ui, NULL);
        if (pressed != KEY_ESCAPE)
            question->accept(ui, text, context);
        return;
    }
    forget_completions(prompt);
}

static int height(const Dialog *dialog, Rect room)
{
    const Prompt *prompt = (const Prompt *)dialog;
    const int most = prompt->question->shows_all ? MAX(room.height - 4, 0)
                                                 : MIN(MOST_COMPLETIONS_SHOWN, room.height / 2);
    return 2 + MIN(menu_lines(completions(prompt)), most);
}

static void draw(Dialog *dialog, Rect area)
{
    Prompt *prompt = (Prompt *)dialog;
    Rect line = rect_take_bottom(&area, 1);
    Rect rule = rect_take_top(&area, 1);
    Menu *menu = completions(prompt);
    const size_t cursor = menu->cursor;
    menu->cursor = takes_first(prompt) ? 0 : cursor;
    draw_text_right(&rule, INK_FAINT, menu_draw(menu, area) ? " more ↓ " : "");
    draw_rule(rule, NULL);
    menu->cursor = cursor;
    if (prompt->question->shows_context)
        draw_text(&line, STYLE_BOLD, "%s ", prompt->context);
    draw_text(&line, STYLE_BOLD, "%s", prompt->question->label);
    g_autofree char *before = g_strndup(prompt->text->str, prompt->at);
    const glong hidden = g_utf8_strlen(before, -1) - 2L * MAX(line.width, 0);
    const char *visible = g_utf8_offset_to_pointer(before, MAX(hidden, 0));
    while (*visible && text_width(visible) >= line.width)
        visible = g_utf8_next_char(visible);
    draw_text(&line, prompt->untouched ? STYLE_REVERSE : INK_PLAIN, "%s", visible);
    draw_cursor(line.x, line.y);
    draw_text(&line, INK_PLAIN, "%s", prompt->text->str + prompt->at);
}

static void release(Dialog *dialog)
{
    Prompt *prompt = (Prompt *)dialog;
    forget_completions(prompt);
    g_free(prompt->completions);
    g_string_free(prompt->text, TRUE);
    g_free(prompt->context);
    g_free(prompt);
}

void prompt_open(Ui *ui, const Question *question, const char *start, const char *context)
{
    Prompt *prompt = NEW(Prompt, 1);
    prompt->dialog = (Dialog){ height, draw, key, release, question->hints, false };
    prompt->question = question;
    prompt->context = g_strdup(context);
    prompt->text = g_string_new(start);
    prompt->at = prompt->text->len;
    prompt->untouched = start != NULL;
    prompt->ui = ui;
    prompt->completions = NEW(Menu, 1);
    ui_set_dialog(ui, &prompt->dialog);
}

const char *prompt_text(const Dialog *dialog)
{
    return dialog && dialog->key == key ? ((const Prompt *)dialog)->text->str : NULL;
}

static void accept_value(Ui *ui, const char *text, const char *name)
{
    g_autofree char *line = g_strconcat(name, " ", text, NULL);
    ui_change(ui, &ui->asked, line, REQUEST_COMMIT);
}

void prompt_ask(Ui *ui, SettingId id, const Settings *base)
{
    static const Question question = { .label = "",
                                       .hints = "Enter use it|Esc cancel",
                                       .shows_context = true,
                                       .accept = accept_value };
    ui->asked = *base;
    prompt_open(ui, &question, setting_text(base, id), setting_table[id].name);
}
