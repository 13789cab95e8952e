/* The : key: a line of the command language, under a list of all that can be done. The list is made
 * from the tables of keys, settings and commands, and narrows to the words that are typed. */
#include "state/command.h"
#include "state/completion.h"
#include "tui/keys.h"
#include "tui/prompt.h"
#include "tui/views.h"
#include "tui/writing.h"

#include <string.h>

/* "press x" does what the key does. */
#define PRESS "press"

/* How well an entry of the list matches what is typed. */
typedef enum { STARTS_NAME, IS_IN_NAME, IS_IN_MEANING, NO_MATCH } Match;

/* Given no value, such a setting opens its picker. */
static bool has_picker(SettingId id)
{
    return id < SETTING_COUNT && id != SET_VIEW &&
           (setting_table[id].choice || text_equal(setting_table[id].initial, "none"));
}

static bool is_known(const char *name)
{
    return !*name || setting_find(name) < SETTING_COUNT || command_find(name) ||
           text_among(name, "q q! quit help w " PRESS);
}

static bool is_search(const char *line)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    return !is_known(name);
}

/* A key that stands for a line of the language is listed as that, and any other by its hint. */
static void add_key(GPtrArray *all, const Key *key, const char *heading)
{
    const bool is_line = key->act == act_command || key->act == act_pick;
    if (!key->means || !(is_line || key->hint) || key->act == act_type_command)
        return;
    char *line = is_line ? g_strconcat(key->argument, key->act == act_pick ? " " : "", NULL)
                         : g_strconcat(PRESS " ", key->label, NULL);
    Suggestion *entry =
        suggestions_add_lines(all, line, is_line ? key->argument : key->hint, key->means);
    entry->heading = heading;
    entry->key = key->label;
}

static void add_keys(GPtrArray *all, const Ui *ui, const Key *table)
{
    const char *heading = NULL;
    for (const Key *key = table; key && key->keys[0]; key++) {
        heading = key->section ? key->section : heading;
        if (keys_row(ui, key->keys[0]) == key)
            add_key(all, key, heading);
    }
}

/* Unless a key has brought the same line. `argument` may be NULL. */
static void add_line(GPtrArray *all, const char *heading, const char *name, const char *argument,
                     const char *means)
{
    for (size_t i = 0; i < all->len; i++) {
        const Suggestion *entry = all->pdata[i];
        if (text_equal(entry->label, name) && !g_str_has_prefix(entry->lines, PRESS " "))
            return;
    }
    g_autofree char *label = g_strjoin(" ", name, argument, NULL);
    Suggestion *entry = suggestions_add_lines(
        all, g_strconcat(name, strchr(name, ' ') ? "" : " ", NULL), label, means);
    entry->heading = heading;
    entry->leads_on = argument != NULL;
}

static void add_choices(GPtrArray *all, const char *heading, const Setting *setting)
{
    for (size_t i = 0; setting->choice && setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_autofree char *value = choice_text(&choice, true);
        g_autofree char *line = g_strconcat(setting->name, " ", value, NULL);
        add_line(all, heading, line, NULL, choice.means);
    }
}

static GPtrArray *list_all(const Ui *ui, bool with_choices)
{
    GPtrArray *all = suggestions_new();
    add_keys(all, ui, view_kind(ui)->keys);
    add_keys(all, ui, keys);
    if (session_dataset(ui->session))
        add_choices(all, "Other views", &setting_table[SET_VIEW]);
    const char *heading = NULL;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        const char *argument = setting->choice ? "NAME" : setting->argument;
        heading = setting->section ? setting->section : heading;
        if (id != SET_OUTPUT)
            add_line(all, heading, setting->name, has_picker(id) ? NULL : argument, setting->means);
    }
    for (const Command *command = commands; command->name; command++)
        add_line(all, "Commands", command->name, command->argument, command->means);
    for (SettingId id = 0; with_choices && id < SETTING_COUNT; id++)
        add_choices(all, NULL, &setting_table[id]);
    return all;
}

/* Each typed word must start a word of the entry, in any order and letter case. */
static Match match_of(const Suggestion *entry, const char *typed)
{
    g_autofree char *text = g_strconcat(entry->label, " ", entry->means, NULL);
    if (g_str_has_suffix(entry->lines, " ") || command_find(entry->lines))
        if (g_str_has_prefix(entry->lines, typed))
            return STARTS_NAME;
    if (g_str_match_string(typed, entry->label, TRUE))
        return IS_IN_NAME;
    return g_str_match_string(typed, text, TRUE) ? IS_IN_MEANING : NO_MATCH;
}

/* The best matches come first, and before them the very name that is typed. */
static GPtrArray *narrow(GPtrArray *all, const char *typed)
{
    GPtrArray *found = suggestions_new();
    for (Match match = 0; match < NO_MATCH; match++) {
        for (guint i = 0; i < all->len; i++) {
            Suggestion *entry = all->pdata[i];
            if (match_of(entry, typed) != match)
                continue;
            const bool is_exact =
                match == STARTS_NAME && strcspn(entry->lines, " ") == strlen(typed);
            entry->heading = NULL;
            g_ptr_array_insert(found, is_exact ? 0 : -1, g_ptr_array_steal_index(all, i--));
        }
    }
    return found;
}

static GPtrArray *suggest(const Ui *ui, const char *line)
{
    const char *typed = line + strspn(line, " -");
    if (strchr(typed, ' ') && !is_search(typed))
        return completion_of_line(ui->session, line);
    if (!*typed)
        return list_all(ui, false);
    g_autoptr(GPtrArray) all = list_all(ui, true);
    g_auto(GStrv) words = g_str_tokenize_and_fold(typed, NULL, NULL);
    return words[0] ? narrow(all, typed) : suggestions_new();
}

/* A key is named by its label, or if it is a character by that. */
static gunichar key_named(const Ui *ui, const char *name)
{
    const Key *tables[] = { view_kind(ui)->keys, keys };
    for (size_t t = 0; t < G_N_ELEMENTS(tables); t++)
        for (const Key *key = tables[t]; key && key->keys[0]; key++)
            if (text_equal(key->label, name))
                return key->keys[0];
    return g_utf8_strlen(name, -1) == 1 ? g_utf8_get_char(name) : KEY_NONE;
}

static void accept_line(Ui *ui, const char *line, const char *context G_GNUC_UNUSED)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    if (text_among(name, "q q! quit"))
        ui->finished = true;
    else if (text_among(name, "help"))
        ui->passed_key = '?';
    else if (text_among(name, PRESS) && key_named(ui, value) == KEY_NONE)
        session_say(ui->session, "There is no key '%s'; ? lists them.", value);
    else if (text_among(name, PRESS))
        ui->passed_key = key_named(ui, value);
    else if (text_among(name, "write w"))
        writing_start(ui, value);
    else if (has_picker(setting_find(name)) && !*value && session_dataset(ui->session))
        act_pick(ui, ':', name);
    else if (*name)
        ui_run(ui, line);
}

void act_type_command(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    static const Question question = {
        .label = ":",
        .hints = "a-z type to narrow|↑↓ choose|Tab complete|Enter run|Esc cancel",
        .accept = accept_line,
        .suggestions = suggest,
        .is_search = is_search
    };
    prompt_open(ui, &question, NULL, NULL);
}
