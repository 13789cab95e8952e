#include "settings/settings.h"

#include <math.h>
#include <string.h>

static bool is_source(SettingId id)
{
    return id == SET_FILE || id == SET_EXAMPLE || id == SET_DEMO;
}

SettingId setting_find(const char *name)
{
    SettingId id = 0;
    while (id < SETTING_COUNT && g_ascii_strcasecmp(setting_table[id].name, name) != 0)
        id++;
    return id;
}

static Numeral argument_text(double number)
{
    return isnan(number) ? (Numeral){ "auto" } : text_exact(number);
}

static char *join_choice(const Choice *choice, const char *argument)
{
    if (!choice->argument)
        return g_strdup(choice->name);
    return g_strconcat(choice->name, *choice->name ? ":" : "", argument, NULL);
}

char *choice_text(const Choice *choice, bool with_value)
{
    return join_choice(choice, with_value ? argument_text(choice->usual).text : choice->argument);
}

static bool fail_choice(const Setting *setting, Error *err)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; setting->choice(i).name; i++) {
        const Choice choice = setting->choice(i);
        g_ptr_array_add(names, choice_text(&choice, false));
    }
    g_autofree char *list = text_list(names, names->len);
    return fail_usage(err, "choose from %s", list);
}

/* Matches the text to a choice, and spells it in the one standard way. */
static bool read_choice(const Setting *setting, Value *value, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(value->text, ":", 2);
    const bool is_number = !isnan(value->number);
    for (value->choice = 0; setting->choice(value->choice).name; value->choice++) {
        const Choice choice = setting->choice(value->choice);
        if (g_ascii_strcasecmp(choice.name, is_number ? "" : g_strstrip(parts[0])) != 0)
            continue;
        if (!is_number)
            value->number = choice.usual;
        const bool is_auto = parts[1] && isnan(choice.usual) && text_among(parts[1], "auto");
        if (parts[1] && !is_auto && !(choice.argument && text_to_number(parts[1], &value->number)))
            break;
        g_autofree char *standard = join_choice(&choice, argument_text(value->number).text);
        value->text = g_intern_string(standard);
        return true;
    }
    return fail_choice(setting, err);
}

static bool assign(Settings *settings, SettingId id, const char *text, Error *err)
{
    const Setting *setting = &setting_table[id];
    if (!*text && setting->initial)
        text = setting->initial;
    const bool clears = !*text || (!setting->choice && text_equal(setting->initial, "none") &&
                                   text_among(text, "none"));
    if (clears) {
        settings->text[id] = NULL;
        if (is_source(id) || id == SET_KNOB)
            return fail_usage(err, "needs a value");
        return !setting->apply || setting->apply(settings, &(Value){ 0 }, err);
    }
    Value value = { .text = g_intern_string(text) };
    if (!text_to_number(text, &value.number))
        value.number = NAN;
    if (setting->choice && !read_choice(setting, &value, err))
        return false;
    g_autofree char *lines = setting->repeats && settings->text[id]
                                 ? g_strconcat(settings->text[id], "\n", value.text, NULL)
                                 : g_strdup(value.text);
    settings->text[id] = g_intern_string(lines);
    return !setting->apply || setting->apply(settings, &value, err);
}

Settings settings_initial(void)
{
    Settings settings = { 0 };
    Error unused;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (setting_table[id].initial)
            assign(&settings, id, setting_table[id].initial, &unused);
    return settings;
}

bool settings_set(Settings *settings, SettingId id, const char *text, Error *err)
{
    Settings next = *settings;
    if (is_source(id)) {
        next = settings_initial();
        assign(&next, SET_THREADS, settings->text[SET_THREADS], err);
        assign(&next, SET_GRAPHICS, settings->text[SET_GRAPHICS], err);
    }
    const bool reads_files =
        setting_table[id].stage == STAGE_READ && !is_source(id) && id != SET_KNOB;
    const bool ok = reads_files && next.demo ? fail_usage(err, "a demo reads no files")
                                             : assign(&next, id, text, err);
    if (ok) {
        *settings = next;
        return true;
    }
    g_autofree char *context = g_strdup_printf("--%s %s", setting_table[id].name, text);
    error_prefix(err, context);
    return false;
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
    if (!equals && setting_table[out->id].is_flag) {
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
            assignment->id == SET_PENALTY && edge && !settings->measure->is_graphical;
        if (overrules_edge && !text_among(assignment->text, "auto none"))
            return fail_usage(
                err, "--penalty %s gives partial correlations, so it cannot go with --edge %s",
                assignment->text, edge);
        /* Conditions that are given replace those that the source brought. */
        const bool is_first = i == 0 || assignment[-1].id != assignment->id;
        if (is_first && setting_table[assignment->id].repeats && assignment->id != SET_KNOB)
            assign(settings, assignment->id, "", err);
        if (!overrules_edge && !settings_set(settings, assignment->id, assignment->text, err))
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

bool settings_have_source(const Settings *settings)
{
    return settings->text[SET_FILE] || settings->example || settings->demo;
}

Stage settings_first_change(const Settings *a, const Settings *b)
{
    Stage first = STAGE_OUTPUT;
    for (SettingId id = 0; id < SETTING_COUNT; id++)
        if (a->text[id] != b->text[id])
            first = MIN(first, setting_table[id].stage);
    return first;
}

bool settings_equal(const Settings *a, const Settings *b)
{
    return memcmp(a->text, b->text, sizeof a->text) == 0;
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

static void add_change(GArray *changes, Settings *reached, SettingId id, const char *text)
{
    const Assignment change = { id, g_intern_string(text) };
    g_array_append_val(changes, change);
    Error unused;
    settings_set(reached, id, text, &unused);
}

static void add_turned_knobs(GArray *changes, Settings *reached, const Settings *to)
{
    for (size_t k = 0; to->demo && to->demo->knobs[k].name; k++) {
        const Knob *knob = &to->demo->knobs[k];
        g_autofree char *text =
            g_strconcat(knob->name, "=", knob_text(knob, to->knobs[k]).text, NULL);
        if (reached->knobs[k] != to->knobs[k])
            add_change(changes, reached, SET_KNOB, text);
    }
}

GArray *settings_changes(const Settings *from, const Settings *to)
{
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(Assignment));
    Settings reached = *from;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        const char *text = to->text[id];
        if (text == reached.text[id] || (is_source(id) && !text))
            continue;
        if (id == SET_KNOB) {
            add_turned_knobs(changes, &reached, to);
            continue;
        }
        if (!text || (setting->repeats && reached.text[id]))
            add_change(changes, &reached, id, setting->initial ? setting->initial : "");
        g_auto(GStrv) uses = g_strsplit(text ? text : "", "\n", setting->repeats ? -1 : 1);
        for (size_t i = 0; uses[i]; i++)
            add_change(changes, &reached, id, uses[i]);
    }
    return changes;
}

char *settings_command_line(const Settings *settings)
{
    GString *line = g_string_new(NULL);
    const Settings initial = settings_initial();
    g_autoptr(GArray) changes = settings_changes(&initial, settings);
    for (size_t i = 0; i < changes->len; i++) {
        const Assignment *change = &g_array_index(changes, Assignment, i);
        append_option(line, change->id, change->text);
    }
    return g_string_free(line, FALSE);
}
