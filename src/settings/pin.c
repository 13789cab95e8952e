#include "settings/pin.h"

#include <string.h>

enum { LONGEST_VALUE = 40 };

static bool can_differ(SettingId id)
{
    return id >= SET_KNOB && id != SET_REFERENCE && setting_table[id].stage <= STAGE_VERDICT;
}

static bool read_line(const char *line, Assignment *out, Error *err)
{
    const char *equals = strchr(line, '=');
    if (!equals)
        return fail_usage(err, "say how the other analysis differs, as in --pin edge=spearman");
    line += strspn(line, "-");
    g_autofree char *name = g_strndup(line, (size_t)(equals - line));
    *out = (Assignment){ setting_find(g_strstrip(name)), equals + 1 };
    if (out->id == SETTING_COUNT)
        return fail_usage(err, "there is no setting '%s'", name);
    if (out->id < SET_KNOB)
        return fail_usage(err, "both analyses must be of one source; to compare with another's "
                               "edges, save them and give them as --reference");
    return can_differ(out->id) || fail_usage(err, "--%s does not change the edges", name);
}

/* In the table's order, as on a command line, so that a penalty does not reset its own lambda. */
static bool apply_changes(Settings *pinned, const GArray *changes, Error *err)
{
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        bool adds = id == SET_WHERE; /* to conditions that the pin is meant to replace */
        for (size_t i = 0; i < changes->len; i++) {
            const Assignment *change = &g_array_index(changes, Assignment, i);
            if (change->id != id)
                continue;
            if ((adds && !settings_set(pinned, id, "", err)) ||
                !settings_set(pinned, id, change->text, err))
                return false;
            adds = false;
        }
    }
    return true;
}

bool pin_settings(const Settings *settings, Settings *pinned, Error *err)
{
    if (!settings->text[SET_PIN])
        return fail_usage(err, "nothing is pinned; say what to compare with, as in --pin "
                               "adjust=none");
    g_auto(GStrv) lines = g_strsplit(settings->text[SET_PIN], "\n", -1);
    g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(Assignment));
    for (char **line = lines; *line; line++) {
        Assignment change;
        if (text_among(*line, "same"))
            g_array_set_size(changes, 0);
        else if (read_line(*line, &change, err))
            g_array_append_val(changes, change);
        else
            return false;
    }
    *pinned = *settings;
    /* A margin or a format that suits the present edges need not suit the pinned ones. */
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].stage == STAGE_OUTPUT && id != SET_THREADS && pinned->text[id] &&
            !settings_set(pinned, id, "", err))
            return false;
    return apply_changes(pinned, changes, err);
}

/* The Assignments that turn `from` into `to`, as far as a pin can tell them apart. */
static GArray *changes_between(const Settings *from, const Settings *to)
{
    GArray *changes = settings_changes(from, to);
    for (guint i = changes->len; i-- > 0;) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        const bool only_clears = change->id == SET_WHERE && to->text[SET_WHERE] &&
                                 text_equal(change->text, setting_table[SET_WHERE].initial);
        if (!can_differ(change->id) || only_clears)
            g_array_remove_index(changes, i);
    }
    return changes;
}

void pin_hold(Settings *settings, const Settings *before)
{
    Settings pinned;
    Error unused;
    if (memcmp(settings->text, before->text, SET_KNOB * sizeof *before->text) != 0 ||
        !pin_settings(before, &pinned, &unused))
        return;
    g_autoptr(GArray) changes = changes_between(settings, &pinned);
    g_autoptr(GString) lines = g_string_new(changes->len ? "" : "same");
    for (size_t i = 0; i < changes->len; i++) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        g_string_append_printf(lines, "%s%s=%s", i ? "\n" : "", setting_table[change->id].name,
                               change->text);
    }
    settings->text[SET_PIN] = g_intern_string(lines->str);
}

static void add_knobs(GPtrArray *items, const Settings *own, const Settings *other)
{
    for (size_t k = 0; own->demo->knobs[k].name; k++)
        if (own->knobs[k] != other->knobs[k])
            strings_add(items, "%s %s", own->demo->knobs[k].name,
                        knob_text(&own->demo->knobs[k], own->knobs[k]).text);
}

char *pin_difference(const Settings *own, const Settings *other)
{
    g_autoptr(GPtrArray) items = strings_new();
    if (own->demo)
        add_knobs(items, own, other);
    for (SettingId id = SET_KNOB + 1; id < SETTING_COUNT; id++) {
        if (!can_differ(id) || own->text[id] == other->text[id])
            continue;
        const char *unset = id == SET_FEATURES ? "all" : id == SET_CLUSTER ? "unset" : "none";
        g_autofree char *clean = text_clean(own->text[id] ? own->text[id] : unset);
        g_autofree char *value = text_shorten(clean, LONGEST_VALUE);
        strings_add(items, "%s %s", setting_table[id].name, value);
    }
    return text_list(items, items->len);
}
