#include "settings/changes.h"

#include <string.h>

static bool member_differs(const char *a, const char *b, SettingMember member)
{
    return memcmp(a + member.offset, b + member.offset, member.size) != 0;
}

/* `a` and `b` point to Settings. For a setting of the analysis they may point to AnalysisSettings,
 * which is the first member of that. */
static bool differs(const char *a, const char *b, SettingId id)
{
    return member_differs(a, b, setting_table[id].chosen) ||
           member_differs(a, b, setting_table[id].value);
}

bool setting_differs(const AnalysisSettings *a, const AnalysisSettings *b, SettingId id)
{
    g_assert(setting_table[id].kind <= SETTING_OF_EXTRAS);
    return differs((const char *)a, (const char *)b, id);
}

void setting_copy(AnalysisSettings *to, const AnalysisSettings *from, SettingId id)
{
    g_assert(setting_table[id].kind <= SETTING_OF_EXTRAS);
    const SettingMember members[] = { setting_table[id].chosen, setting_table[id].value };
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        memcpy((char *)to + members[i].offset, (const char *)from + members[i].offset,
               members[i].size);
}

bool settings_equal(const Settings *a, const Settings *b)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (differs((const char *)a, (const char *)b, id))
            return false;
    return true;
}

static void add_change(GArray *changes, Settings *reached, SettingId id, const char *text)
{
    const Assignment change = { id, g_intern_string(text) };
    g_array_append_val(changes, change);
    setting_read(reached, id, text, NULL);
}

static void add_turned_knobs(GArray *changes, Settings *reached, const AnalysisSettings *to)
{
    for (size_t k = 0; to->demo && to->demo->knobs[k].name; k++) {
        g_autofree char *text = knob_assignment(to, k);
        if (reached->analysis.knobs[k] != to->knobs[k])
            add_change(changes, reached, SET_KNOB, text);
    }
}

static void add_uses(GArray *changes, Settings *reached, SettingId id, const char *text)
{
    const Setting *setting = &setting_table[id];
    if (!text || (setting->repeats && setting_text(reached, id)))
        add_change(changes, reached, id, setting->initial ? setting->initial : "");
    g_auto(GStrv) uses = g_strsplit(text ? text : "", "\n", setting->repeats ? -1 : 1);
    for (size_t i = 0; uses[i]; i++)
        add_change(changes, reached, id, uses[i]);
}

/* One change may imply another, so each is made before the next is looked for. */
GArray *settings_changes(const Settings *from, const Settings *to)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Assignment));
    Settings reached = *from;
    add_turned_knobs(changes, &reached, &to->analysis);
    for (SettingId id = SET_KNOB + 1; id < SETTING_COUNT; id++)
        if (setting_text(to, id) != setting_text(&reached, id))
            add_uses(changes, &reached, id, setting_text(to, id));
    return changes;
}
