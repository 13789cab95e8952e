#include "settings/command_line.h"

#include "settings/pin.h"
#include "settings/relevance.h"
#include "settings/saved.h"

#include <string.h>

static bool is_source(SettingId id)
{
    return setting_table[id].kind == SETTING_OF_SOURCE;
}

/* Applies the settings that an example, a demo or a saved analysis comes with. */
static bool load_preset(Settings *settings, Error *err)
{
    const AnalysisSettings *source = &settings->analysis;
    if (source->read.path)
        return !saved_is_named(source->read.path) || saved_read(source->read.path, settings, err);
    /* A demo's truth is on its own scale, and some demos show what goes wrong there. */
    if (source->demo)
        settings_take_data_as_given(&settings->analysis);
    g_auto(GStrv) words =
        g_strsplit(source->demo ? source->demo->settings : source->example->settings, " ", -1);
    g_autoptr(GArray) uses = settings_read_words(words, err);
    bool ok = uses != NULL;
    for (size_t i = 0; ok && i < uses->len; i++) {
        const Assignment *use = &g_array_index(uses, Assignment, i);
        ok = setting_read(settings, use->id, use->text, err);
    }
    return ok;
}

static bool set_source(Settings *settings, SettingId id, const char *text, Error *err)
{
    Settings next = settings_initial();
    if (!setting_read(&next, id, text, err) ||
        !(load_preset(&next, err) || setting_blame(id, text, err)))
        return false;
    next.analysis.threads = settings->analysis.threads;
    next.view.graphics = settings->view.graphics;
    *settings = next;
    return true;
}

bool settings_set(Settings *settings, SettingId id, const char *text, Error *err)
{
    if (is_source(id))
        return set_source(settings, id, text, err);
    return id == SET_PIN ? pin_read(settings, text, err) : setting_read(settings, id, text, err);
}

/* Reads the argument at *at, with its value, and moves past them. */
static bool read_argument(char *const **at, Assignment *out, Error *err)
{
    const char *word = *(*at)++;
    if (word[0] != '-' || !word[1]) {
        *out = (Assignment){ SET_FILE, word };
        return true;
    }
    const char *equals = strchr(word, '=');
    g_autofree char *option = g_strndup(word, equals ? (size_t)(equals - word) : strlen(word));
    out->id = text_equal(option, "-o") ? SET_OUTPUT : setting_find(option + 1 + (option[1] == '-'));
    if (out->id == SETTING_COUNT)
        return fail_usage(err, "there is no option %s", option);
    if (!equals && setting_table[out->id].is_flag && !(**at && text_among(**at, "yes no"))) {
        out->text = "yes";
        return true;
    }
    if (!equals && (!**at || g_str_has_prefix(**at, "--")))
        return fail_usage(err, "%s needs a value", option);
    out->text = equals ? equals + 1 : *(*at)++;
    return true;
}

static gint compare_settings(gconstpointer a, gconstpointer b)
{
    return (gint)((const Assignment *)a)->id - (gint)((const Assignment *)b)->id;
}

GArray *settings_read_words(char *const *arguments, Error *err)
{
    g_autoptr(GArray) assignments = g_array_new(FALSE, FALSE, sizeof(Assignment));
    const char *source = NULL;
    for (char *const *at = arguments; *at;) {
        Assignment assignment = { 0 };
        if (!read_argument(&at, &assignment, err))
            return NULL;
        if (is_source(assignment.id) && source) {
            fail_usage(err, "both '%s' and '%s' are sources; a sample sheet goes after --meta",
                       source, assignment.text);
            return NULL;
        }
        source = is_source(assignment.id) ? assignment.text : source;
        g_array_append_val(assignments, assignment);
    }
    g_array_sort(assignments, compare_settings);
    return g_steal_pointer(&assignments);
}

bool settings_assign(Settings *settings, const GArray *assignments, Error *err)
{
    const char *edge = NULL;
    for (size_t i = 0; i < assignments->len; i++) {
        const Assignment *assignment = &g_array_index(assignments, Assignment, i);
        const bool overrules_edge =
            assignment->id == SET_PENALTY && edge && !settings->analysis.measure->is_graphical;
        const bool is_real = overrules_edge && !text_among(assignment->text, "auto none");
        const Measure *graphical = measure_graphical(settings->analysis.measure);
        if (is_real && (!graphical || graphical == &partial_measure))
            return fail_usage(
                err, "--penalty %s gives partial correlations, so it cannot go with --edge %s",
                assignment->text, edge);
        if (is_real)
            settings_choose_measure(&settings->analysis, graphical);
        /* Conditions that are given replace those that the source brought. */
        const bool is_first = i == 0 || assignment[-1].id != assignment->id;
        if (is_first && setting_table[assignment->id].repeats && assignment->id != SET_KNOB)
            setting_read(settings, assignment->id, "", err);
        if ((is_real || !overrules_edge) &&
            !settings_set(settings, assignment->id, assignment->text, err))
            return false;
        edge = assignment->id == SET_EDGE ? assignment->text : edge;
    }
    return true;
}

bool settings_parse(Settings *settings, char *const *arguments, Error *err)
{
    g_autoptr(GArray) assignments = settings_read_words(arguments, err);
    return assignments && settings_assign(settings, assignments, err);
}

static void append_option(GString *line, SettingId id, const char *text)
{
    const bool bare = id == SET_FILE && (text[0] != '-' || !text[1]);
    g_string_append(line, line->len ? " " : "");
    if (!bare)
        g_string_append_printf(line, "--%s%c", setting_table[id].name,
                               text[0] == '-' || setting_table[id].is_flag ? '=' : ' ');
    static const char harmless[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=:,./@";
    const bool plain = *text && !text[strspn(text, harmless)];
    g_autofree char *quoted = plain ? g_strdup(text) : g_shell_quote(text);
    g_string_append(line, quoted);
}

/* A verb refuses a setting that it has no use for, unless the line describes a screen. */
static bool needs_view(const Settings *settings, const GArray *changes)
{
    bool may_be_unused = false;
    for (size_t i = 0; i < changes->len; i++) {
        const SettingId id = g_array_index(changes, Assignment, i).id;
        if (id == SET_VIEW)
            return false;
        may_be_unused |= (setting_table[id].kind > SETTING_OF_EXTRAS && id != SET_GRAPHICS) ||
                         setting_lacks(&settings->analysis, id);
    }
    return may_be_unused;
}

char *settings_command_line(const Settings *settings)
{
    GString *line = g_string_new(NULL);
    Settings preset = settings_initial();
    for (SettingId id = 0; is_source(id); id++) {
        const char *source = setting_text(settings, id);
        if (source && set_source(&preset, id, source, NULL))
            append_option(line, id, source);
    }
    g_autoptr(GArray) changes = settings_changes(&preset, settings);
    for (size_t i = 0; i < changes->len; i++) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        append_option(line, change->id, change->text);
    }
    if (needs_view(settings, changes))
        append_option(line, SET_VIEW, setting_text(settings, SET_VIEW));
    return g_string_free(line, FALSE);
}
