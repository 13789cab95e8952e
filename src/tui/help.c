/* The page that ? opens: every key, setting and command. */
#include "state/command.h"
#include "tui/keys.h"
#include "tui/pager.h"
#include "tui/views.h"

static void describe_keys(GString *text, const Key *table)
{
    for (const Key *row = table; row && row->keys[0]; row++) {
        if (row->section)
            g_string_append_printf(text, "%s# %s\n", text->len ? "\n" : "", row->section);
        if (row->means)
            g_string_append_printf(text, "%s\t%s\n", row->label, row->means);
    }
}

void act_help(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    GString *text = g_string_new(NULL);
    const Key *own = view_kind(ui)->keys;
    const Key *first = ui->tutor ? lesson_keys : NULL;
    describe_keys(text, first);
    describe_keys(text, own);
    for (size_t t = 0; keys_table(t); t++)
        describe_keys(text, keys_table(t) == own || keys_table(t) == first ? NULL : keys_table(t));
    g_string_append(text, "\n# After : type a setting and its value, as on the command line\n");
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (id != SET_OUTPUT)
            g_string_append_printf(text, "%s\t%s\n", setting_table[id].name,
                                   setting_table[id].means);
    g_string_append(text, "\n# or a command\n");
    for (const Command *command = commands; command->name; command++)
        g_string_append_printf(text, "%s %s\t%s\n", command->name,
                               command->argument ? command->argument : "", command->means);
    pager_open(ui, "Help", g_string_free(text, FALSE), true);
}
