#include "settings/lists.h"

#include "base/list_file.h"
#include "base/text.h"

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

bool list_extend(const char **list, const char *items, Error *err)
{
    g_autofree char *earlier = *list ? spell_out(*list, err) : NULL;
    if (*list && !earlier)
        return false;
    g_autofree char *longer =
        earlier ? g_strconcat(earlier, items[0] == ',' ? "" : ",", items, NULL) : g_strdup(items);
    *list = g_intern_string(longer);
    return true;
}
