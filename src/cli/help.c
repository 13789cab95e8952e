#include "cli/help.h"

#include "cli/console.h"
#include "cli/verbs.h"
#include "report/figures.h"

#include <string.h>

enum { NAME_COLUMN = 28, LINE = 80 };

static void print_entry(const char *name, const char *text)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, LINE - NAME_COLUMN);
    for (size_t i = 0; i < lines->len; i++)
        console_print(stdout, "  %-*s%s\n", NAME_COLUMN - 2, i ? "" : name,
                      (const char *)lines->pdata[i]);
}

static void print_setting(const Setting *setting)
{
    g_autoptr(GString) text = g_string_new(setting->means);
    for (size_t i = 0; setting->choice && setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_autofree char *name = choice_text(&choice, false);
        g_string_append_printf(text, "%s%s", i ? " | " : ":\n", name);
    }
    if (!setting->choice && setting->initial)
        g_string_append_printf(text, " (default %s)", setting->initial);
    g_autofree char *name =
        g_strdup_printf("--%s %s", setting->name, setting->choice ? "CHOICE" : setting->argument);
    if (setting->section)
        console_print(stdout, "\n%s\n", setting->section);
    print_entry(name, text->str);
}

void help_print(void)
{
    console_print(stdout,
                  "corrlens explores association networks in a terminal.\n\n"
                  "  corrlens %-26s  %s\n",
                  "[SOURCE] [SETTINGS]", "the explorer");
    for (const Verb *verb = verbs; verb->name; verb++)
        console_print(stdout, "  corrlens %s %-*s  %s\n", verb->name, 25 - (int)strlen(verb->name),
                      verb->usage, verb->means);
    console_print(stdout,
                  "\nA lesson takes --seed N, --restart, --transcript [-o FILE] and --check.\n"
                  "\nTry:  corrlens lesson tour\n"
                  "      corrlens --demo shared-driver\n"
                  "      corrlens edges --example crabs --show kept\n\nKinds of figure\n");
    for (size_t i = 0; figure_kinds[i]; i++)
        print_entry(figure_kinds[i]->name, figure_kinds[i]->means);
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        print_setting(&setting_table[id]);
    console_print(stdout,
                  "\nA setting's first choice is its default; examples and demos bring their "
                  "own.\nSee 'man corrlens' and 'man corrlens-methods'.\n");
}
