#include "state/roles.h"

#include "settings/command_line.h"

#include <string.h>

static const SettingId lists[] = { SET_AS_FEATURES, SET_COVARIATES, SET_FACTOR, SET_NUMERIC,
                                   SET_IGNORE };

/* Each role names the lists that a column with it is in. */
static const struct {
    const char *name, *lists;
} roles[] = {
    { "feature", "as-features" },        { "covariate", "covariates" }, { "factor", "factor" },
    { "numeric", "covariates numeric" }, { "ignored", "ignore" },       { "auto", "" },
};

static bool edit_list(Settings *settings, SettingId id, const char *name, bool wanted, Error *err)
{
    const char *list = setting_text(settings, id) ? setting_text(settings, id) : "";
    if (*list == '@')
        return !wanted ||
               fail(err, "--%s comes from a file; add '%s' to it", setting_table[id].name, name);
    g_autofree char *fenced = g_strconcat(",", name, ",", NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, *list ? ",%s," : ",%s", list);
    for (size_t at = 0; at < text->len; at++)
        if (g_ascii_strncasecmp(text->str + at, fenced, strlen(fenced)) == 0)
            g_string_erase(text, (gssize)at, (gssize)strlen(fenced) - 1);
    if (wanted)
        g_string_append(text, fenced + 1);
    g_string_truncate(text, MAX(text->len - 1, 1));
    return settings_set(settings, id, text->str + 1, err);
}

bool roles_change(Settings *settings, const char *text, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, " ", 2);
    for (size_t r = 0; g_strv_length(parts) == 2 && r < G_N_ELEMENTS(roles); r++) {
        if (!text_among(parts[0], roles[r].name))
            continue;
        for (size_t l = 0; l < G_N_ELEMENTS(lists); l++)
            if (!edit_list(settings, lists[l], parts[1],
                           text_among(setting_table[lists[l]].name, roles[r].lists), err))
                return false;
        /* What an analysis uses as a covariate cannot also be a feature, or be gone. */
        if (text_among(parts[0], "feature ignored") && settings->analysis.adjust)
            return edit_list(settings, SET_ADJUST, parts[1], false, err);
        return true;
    }
    return fail(
        err, "give a role (feature, covariate, factor, numeric, ignored or auto), then a column");
}
