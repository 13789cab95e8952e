#include "state/completion.h"

#include "settings/saved.h"
#include "state/command.h"

#include <glib/gstdio.h>
#include <string.h>

enum { MOST_COMPLETIONS = 200 };

static gint compare_labels(gconstpointer a, gconstpointer b)
{
    return strcmp((*(Suggestion *const *)a)->label, (*(Suggestion *const *)b)->label);
}

static bool may_open(const char *setting, const char *file)
{
    const char *dot = strrchr(file, '.');
    return (dot && text_among(dot, ".csv .tsv .txt .tab .gct .gz .xlsx .xlsm .xls .sav .zsav .por "
                                   ".dta .sas7bdat .xpt")) ||
           (text_equal(setting, "file") && saved_is_named(file));
}

GPtrArray *completion_of_path(const char *name, const char *start, bool with_folders)
{
    const char *slash = strrchr(start, '/');
    g_autofree char *folder = g_strndup(start, slash ? (size_t)(slash + 1 - start) : 0);
    g_autofree char *place = command_expand_home(*folder ? folder : ".");
    g_autoptr(GDir) listing = g_dir_open(place, 0, NULL);
    GPtrArray *suggestions = suggestions_new();
    for (const char *entry = NULL; listing && (entry = g_dir_read_name(listing)) != NULL;) {
        g_autofree char *path = g_strconcat(folder, entry, NULL);
        g_autofree char *full = g_build_filename(place, entry, NULL);
        GStatBuf status;
        if (entry[0] == '.' || !g_str_has_prefix(path, start) || g_stat(full, &status) != 0)
            continue;
        g_autofree char *size = g_format_size((guint64)status.st_size);
        g_autofree char *inside = g_strconcat(path, "/", NULL);
        if (S_ISDIR(status.st_mode) && with_folders)
            suggestions_add(suggestions, name, inside, "");
        else if (S_ISREG(status.st_mode) && may_open(name, entry))
            suggestions_add(suggestions, name, path, size)->heading = "Files in this folder";
    }
    g_ptr_array_sort(suggestions, compare_labels);
    return suggestions;
}

GPtrArray *completion_of_line(const Session *session, const char *line)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    if (text_among(name, "file meta with reference"))
        return completion_of_path(name, value, true);
    const SettingId id = setting_find(name);
    GPtrArray *suggestions = suggestions_new();
    if (id == SETTING_COUNT)
        return suggestions;
    Settings begun = session->wanted;
    const char *step = strrchr(value, ',') ? strrchr(value, ',') : strchr(value, '=');
    g_autofree char *chosen = step ? g_strndup(value, (size_t)(step - value)) : NULL;
    if (id == SET_GROUP && chosen)
        begun.analysis.group = chosen;
    g_autoptr(GPtrArray) all =
        suggestions_for(id, &begun, session_dataset(session), session_analysis(session));
    const char *comma = id == SET_GROUP ? NULL : strrchr(value, ',');
    const char *last = comma ? comma + 1 : value;
    for (size_t i = 0; i < all->len && suggestions->len < MOST_COMPLETIONS; i++) {
        const Suggestion *candidate = all->pdata[i];
        /* The list of groups offers slopes too, which are another setting's. */
        if (!g_str_has_prefix(candidate->lines, setting_table[id].name) ||
            g_ascii_strncasecmp(candidate->label, last, strlen(last)) != 0)
            continue;
        char *whole = g_strdup_printf("%.*s%s", (int)(last - line), line, candidate->label);
        suggestions_add_lines(suggestions, whole, candidate->label,
                              candidate->obstacle ? candidate->obstacle : candidate->means);
    }
    return suggestions;
}
