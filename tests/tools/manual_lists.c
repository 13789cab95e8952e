/* Prints a manual page with each of its lists made afresh from the program's tables. A list stands
 * between the comments "BEGIN name" and "END". */
#include "cli/verbs.h"
#include "lesson/quantity.h"
#include "report/figures.h"
#include "state/command.h"
#include "tui/keys.h"

#include <stdio.h>
#include <string.h>

static void print_escaped(const char *text)
{
    fputs(*text == '.' || *text == '\'' ? "\\&" : "", stdout);
    for (; *text; text = g_utf8_next_char(text)) {
        const gunichar c = g_utf8_get_char(text);
        if (c > 127)
            printf("\\[u%04X]", c);
        else if (c == '\\' || c == '-')
            fputs(c == '-' ? "\\-" : "\\e", stdout);
        else
            putchar((int)c);
    }
}

static void print_entry(const char *name, const char *argument, const char *means)
{
    fputs(".TP 15\n\\fB", stdout);
    print_escaped(name);
    fputs(argument ? "\\fR \\fI" : "", stdout);
    print_escaped(argument ? argument : "");
    fputs("\\fR\n", stdout);
    print_escaped(means);
    putchar('\n');
}

static void list_verbs(void)
{
    for (const Verb *verb = verbs; verb->name; verb++)
        print_entry(verb->name, verb->usage, verb->means);
}

static void list_figures(void)
{
    for (size_t i = 0; figure_kinds[i]; i++)
        print_entry(figure_kinds[i]->name, NULL, figure_kinds[i]->means);
}

static void list_settings(void)
{
    for (const Setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->section)
            printf(".SS %s\n", setting->section);
        g_autofree char *option = g_strconcat("--", setting->name, NULL);
        g_autofree char *means =
            g_strconcat(setting->means, setting->repeats ? "; may be repeated" : "",
                        setting->initial ? " (default " : NULL, setting->initial, ")", NULL);
        print_entry(option, setting->choice ? "CHOICE" : setting->argument, means);
        if (!setting->choice)
            continue;
        puts(".RS\n.PD 0");
        for (size_t i = 0; setting->choice(i).name; i++) {
            const Choice choice = setting->choice(i);
            g_autofree char *name = choice_text(&choice, false);
            print_entry(name, NULL, choice.means);
        }
        puts(".PD\n.RE");
    }
}

static void list_knobs(void)
{
    for (size_t d = 0; demos[d]; d++) {
        printf(".SS %s\n", demos[d]->name);
        for (const Knob *knob = demos[d]->knobs; knob->name; knob++) {
            g_autofree char *means = g_strdup_printf("%s (default %s)", knob->means,
                                                     knob_text(knob, knob->initial).text);
            print_entry(knob->name, NULL, means);
        }
    }
}

static void list_keys(void)
{
    for (size_t t = 0; keys_table(t); t++) {
        for (const Key *key = keys_table(t); key->keys[0]; key++) {
            if (key->section)
                printf(".PD\n.SS %s\n.PD 0\n", key->section);
            if (key->means)
                print_entry(key->label, NULL, key->means);
        }
    }
    puts(".PD");
}

static void list_commands(void)
{
    for (const Command *command = commands; command->name; command++)
        print_entry(command->name, command->argument, command->means);
}

static void list_quantities(void)
{
    for (const Quantity *quantity = quantities; quantity->name; quantity++)
        print_entry(quantity->name, NULL, quantity->means);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } lists[] = { { "verbs", list_verbs },
                  { "figures", list_figures },
                  { "settings", list_settings },
                  { "knobs", list_knobs },
                  { "keys", list_keys },
                  { "commands", list_commands },
                  { "quantities", list_quantities } };
    static const char begin[] = ".\\\" BEGIN ";
    g_autofree char *page = NULL;
    if (argc != 2 || !g_file_get_contents(argv[1], &page, NULL, NULL))
        return 1;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(page), "\n", -1);
    bool in_list = false;
    for (char **line = lines; *line; line++) {
        in_list &= !text_equal(*line, ".\\\" END");
        if (!in_list)
            puts(*line);
        for (size_t l = 0; g_str_has_prefix(*line, begin) && l < G_N_ELEMENTS(lists); l++) {
            in_list = true;
            if (text_equal(*line + strlen(begin), lists[l].name))
                lists[l].print();
        }
    }
    return 0;
}
