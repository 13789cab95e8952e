#include "settings/lists.h"

#include "base/list_file.h"

#include <string.h>

char *list_start(const char *name)
{
    const bool misread = strspn(name, "@=") > 0 || text_among(name, "none");
    return g_strconcat(misread ? "," : "", name, NULL);
}

static char *spell_out(const char *list, Error *err)
{
    if (list[0] != '@')
        return g_strdup(list);
    g_auto(GStrv) lines = list_file_read(list + 1, err);
    return lines ? g_strjoinv(",", lines) : NULL;
}

bool list_extend(Settings *settings, SettingId id, const char *items, Error *err)
{
    if (!settings->text[id])
        return settings_set(settings, id, items, err);
    g_autofree char *earlier = spell_out(settings->text[id], err);
    if (!earlier)
        return false;
    g_autofree char *list = g_strconcat(earlier, items[0] == ',' ? "" : ",", items, NULL);
    return settings_set(settings, id, list, err);
}
