#include "settings/pin.h"

#include <math.h>
#include <string.h>

enum { LONGEST_VALUE = 40 };

static bool can_differ(SettingId id)
{
    return id >= SET_KNOB && id != SET_REFERENCE && setting_changes_edges(id);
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
            if ((adds && !setting_read(pinned, id, "", err)) ||
                !setting_read(pinned, id, change->text, err))
                return false;
            adds = false;
        }
    }
    return true;
}

bool pin_settings(const AnalysisSettings *settings, AnalysisSettings *pinned, Error *err)
{
    if (!settings->pin)
        return fail_usage(err, "nothing is pinned; say what to compare with, as in --pin "
                               "adjust=none");
    g_auto(GStrv) lines = g_strsplit(settings->pin, "\n", -1);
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
    Settings whole = settings_around(settings);
    /* A margin that suits the present edges need not suit the pinned ones. */
    whole.analysis.margin = NAN;
    whole.analysis.checksum = whole.analysis.pin = NULL;
    const bool ok = apply_changes(&whole, changes, err);
    *pinned = whole.analysis;
    return ok;
}

bool pin_read(Settings *settings, const char *text, Error *err)
{
    Settings next = *settings;
    AnalysisSettings pinned;
    if (!setting_read(&next, SET_PIN, text, err))
        return false;
    if (next.analysis.pin && !pin_settings(&next.analysis, &pinned, err))
        return setting_blame(SET_PIN, text, err);
    *settings = next;
    return true;
}

/* The Assignments that turn `from` into `to`, as far as a pin can tell them apart. */
static GArray *changes_between(const AnalysisSettings *from, const AnalysisSettings *to)
{
    const Settings ends[] = { settings_around(from), settings_around(to) };
    GArray *changes = settings_changes(&ends[0], &ends[1]);
    for (guint i = changes->len; i-- > 0;) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        const bool only_clears = change->id == SET_WHERE && to->where &&
                                 text_equal(change->text, setting_table[SET_WHERE].initial);
        if (!can_differ(change->id) || only_clears)
            g_array_remove_index(changes, i);
    }
    return changes;
}

void pin_hold(AnalysisSettings *settings, const AnalysisSettings *before)
{
    AnalysisSettings pinned;
    if (!settings_same_source(settings, before) || !pin_settings(before, &pinned, NULL))
        return;
    g_autoptr(GArray) changes = changes_between(settings, &pinned);
    g_autoptr(GString) lines = g_string_new(changes->len ? "" : "same");
    for (size_t i = 0; i < changes->len; i++) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        g_string_append_printf(lines, "%s%s=%s", i ? "\n" : "", setting_table[change->id].name,
                               change->text);
    }
    settings->pin = g_intern_string(lines->str);
}

static void add_knobs(GPtrArray *items, const AnalysisSettings *own, const AnalysisSettings *other)
{
    for (size_t k = 0; own->demo->knobs[k].name; k++)
        if (own->knobs[k] != other->knobs[k])
            strings_add(items, "%s %s", own->demo->knobs[k].name,
                        knob_text(&own->demo->knobs[k], own->knobs[k]).text);
}

char *pin_difference(const AnalysisSettings *own, const AnalysisSettings *other)
{
    g_autoptr(GPtrArray) items = strings_new();
    if (own->demo)
        add_knobs(items, own, other);
    for (SettingId id = SET_KNOB + 1; id < SETTING_COUNT; id++) {
        if (!can_differ(id) || !setting_differs(own, other, id))
            continue;
        const char *unset = id == SET_FEATURES ? "all" : id == SET_CLUSTER ? "unset" : "none";
        const char *text = analysis_setting_text(own, id);
        g_autofree char *clean = text_clean(text ? text : unset);
        g_autofree char *value = text_shorten(clean, LONGEST_VALUE);
        strings_add(items, "%s %s", setting_table[id].name, value);
    }
    return text_list(items, items->len);
}
