#include "cli/help.h"

#include "cli/console.h"
#include "report/figures.h"

#include <string.h>

enum { NAME_COLUMN = 28, VERB_COLUMN = 39, LINE = 80 };

/* Those that a first analysis needs. */
static const SettingId usual_settings[] = { SET_META,  SET_WHERE,     SET_EDGE,   SET_ADJUST,
                                            SET_GROUP, SET_THRESHOLD, SET_OUTPUT, SETTING_COUNT };

static void print_columns(const char *name, int column, const char *text)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, LINE - column);
    const bool is_long = text_width(name) > column - 3;
    if (is_long)
        console_print(stdout, "  %s\n", name);
    for (size_t i = 0; i < lines->len; i++)
        console_print(stdout, "  %-*s%s\n", column - 2, i || is_long ? "" : name,
                      (const char *)lines->pdata[i]);
}

static void print_entry(const char *name, const char *text)
{
    print_columns(name, NAME_COLUMN, text);
}

static void print_setting(const Setting *setting, bool with_choices)
{
    g_autoptr(GString) text = g_string_new(setting->means);
    for (size_t i = 0; with_choices && setting->choice && setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_autofree char *name = choice_text(&choice, false);
        g_string_append_printf(text, "%s%s", i ? " | " : ":\n", name);
    }
    if (with_choices && !setting->choice && setting->initial)
        g_string_append_printf(text, " (default %s)", setting->initial);
    g_autofree char *name =
        g_strdup_printf("--%s %s", setting->name, setting->choice ? "CHOICE" : setting->argument);
    print_entry(name, text->str);
}

static void print_settings(const char *heading, const SettingId *ids, bool with_choices)
{
    if (ids)
        console_print(stdout, "\n%s\n", heading);
    for (; ids && *ids != SETTING_COUNT; ids++)
        print_setting(&setting_table[*ids], with_choices);
}

static void print_usage(const char *verb, const char *usage, const char *means)
{
    g_autofree char *line = g_strconcat("corrlens ", verb, *verb ? " " : "", usage, NULL);
    print_columns(line, VERB_COLUMN, means);
}

static void print_verbs(void)
{
    console_print(stdout, "corrlens explores association networks in a terminal.\n\n"
                          "Try:  corrlens lesson tour\n"
                          "      corrlens --example bfi\n"
                          "      corrlens edges --example crabs --show kept\n\n");
    print_usage("", "[SOURCE] [SETTINGS]", "the explorer");
    for (const Verb *verb = verbs; verb->name; verb++)
        print_usage(verb->name, verb->usage, verb->means);
}

static void print_figures(void)
{
    console_print(stdout, "\nKinds of figure\n");
    for (size_t i = 0; figure_kinds[i]; i++)
        print_entry(figure_kinds[i]->name, figure_kinds[i]->means);
}

static void print_lesson_options(void)
{
    console_print(stdout, "\nTaking a lesson\n");
    print_entry("--student NAME", "your name or number, which also gives you a seed");
    print_entry("--seed N", "samples of your own");
    print_entry("--restart", "start again from the first step");
    print_entry("--transcript", "write the file to hand in, as the key T does");
    console_print(stdout, "\nSetting one; see 'man corrlens-marking'\n");
    print_entry("--check", "play every step, and print the answers");
    print_entry("--student-copy", "write a copy with no answers, to hand out");
    print_entry("--worksheet, --key", "write the questions to print, or with their answers");
    print_entry("--seeds N", "check or print for each seed from 1 to N");
    print_entry("-o FILE", "where to write; a worksheet or key may be .html");
}

static void print_mark_options(void)
{
    console_print(stdout,
                  "\nLESSON is your own copy, with the answers; see 'man corrlens-marking'.\n");
    print_entry("-o FILE", "where to write the table; .csv makes it CSV");
    print_entry("--format csv", "CSV, whatever the name");
}

static void print_usual(void)
{
    print_settings("A SOURCE is a file, --example NAME or --demo NAME. The usual settings:",
                   usual_settings, false);
    console_print(stdout,
                  "\nFor more: 'corrlens --help WORD', where WORD is a command, a setting or "
                  "'all';\nand 'man corrlens'.\n");
}

static void print_all(void)
{
    print_verbs();
    print_lesson_options();
    print_figures();
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->section)
            console_print(stdout, "\n%s\n", setting->section);
        print_setting(setting, true);
    }
    console_print(stdout,
                  "\nA setting's first choice is its default; examples and demos bring their "
                  "own.\nSee 'man corrlens' and 'man corrlens-methods'.\n");
}

static void print_verb(const Verb *verb)
{
    print_usage(verb->name, verb->usage, verb->means);
    if (verb->takes_figure)
        print_figures();
    if (verb->run_alone == verb_lesson)
        print_lesson_options();
    if (verb->run_alone == verb_mark)
        print_mark_options();
    print_settings("Its own settings", verb->takes, true);
    if (!verb->run_alone)
        print_usual();
}

static void print_choices(const Setting *setting)
{
    print_setting(setting, !setting->choice);
    if (setting->choice)
        console_print(stdout, "\nChoices%s%s\n", setting->initial ? "; the default is " : "",
                      setting->initial ? setting->initial : "");
    for (size_t i = 0; setting->choice && setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_autofree char *name = choice_text(&choice, false);
        print_entry(name, choice.means);
    }
}

/* "pair" and "compare" are both verbs and settings. */
void help_print(const Verb *verb, const char *topic)
{
    const SettingId id = topic ? setting_find(topic + strspn(topic, "-")) : SETTING_COUNT;
    if (text_equal(topic, "all")) {
        print_all();
    } else if (id < SETTING_COUNT && !(verb && text_equal(verb->name, topic))) {
        print_choices(&setting_table[id]);
    } else if (verb) {
        print_verb(verb);
    } else {
        print_verbs();
        print_usual();
    }
}
