/* The pages that ? opens: the keys to start with, and then all of them. */
#include "tui/keys.h"
#include "tui/pager.h"
#include "tui/views.h"

static void describe_keys(GString *text, const Key *table)
{
    for (const Key *row = table; row && row->keys[0]; row++) {
        if (row->section)
            g_string_append_printf(text, "%s# %s\n",
                                   g_str_has_suffix(text->str, "\f\n") ? "" : "\n", row->section);
        if (row->means)
            g_string_append_printf(text, "%s\t%s\n", row->label, row->means);
    }
}

static GString *first_page(const Ui *ui)
{
    GString *text = g_string_new(
        ui->tutor ? ""
                  : "An edge is the association between two features. One that passes the "
                    "threshold is kept, and marked ▲. The usual threshold, BY 0.05, keeps the "
                    "false discovery rate within 5%. The second line of the screen has your "
                    "choices, and the first letter of each is its key.\n\n");
    g_string_append(text, "# Keys to start with\n");
    for (const Key *row = keys; row->keys[0]; row++)
        if (row->is_basic)
            g_string_append_printf(text, "%s\t%s\n", row->label, row->means);
    if (ui->tutor)
        describe_keys(text, lesson_keys);
    else
        g_string_append(text, "\nSpace shows this view's keys, and then all the others.\n");
    return g_string_append(text, "\f\n");
}

void act_help(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    GString *text = first_page(ui);
    const Key *own = view_kind(ui)->keys;
    describe_keys(text, own);
    for (size_t t = 0; keys_table(t); t++)
        if (keys_table(t) != own && keys_table(t) != lesson_keys)
            describe_keys(text, keys_table(t));
    pager_open(ui, "Help", g_string_free(text, FALSE), true);
}
