#include "settings/saved.h"

#include "base/input.h"
#include "base/path.h"
#include "settings/inputs.h"
#include "settings/pin.h"

#include <string.h>

/* Every release opens every earlier version. So a setting or a value that has been saved keeps its
 * name and its meaning, and a new setting's initial value must do what was done without it. Where
 * an initial value changes, the version rises and initial_in restores the old one. */
enum { SAVED_VERSION = 2, MOST_BYTES = 1 << 20, MOST_LINES = 300 };
#define HEADING "corrlens-analysis"

typedef struct {
    Assignment use;
    size_t number;
} Line;

bool saved_is_named(const char *path)
{
    return path_ends(path, ".corrlens");
}

/* The others are about one run on one machine. */
static bool is_saved(SettingId id)
{
    return id != SET_OUTPUT && id != SET_RECORDS && id != SET_FORMAT && id != SET_GRAPHICS &&
           id != SET_THREADS;
}

/* Leaves it unchanged if it does not start with a quote. */
static bool unquote(char *value, Error *err)
{
    if (*value != '"')
        return true;
    char *end = value + 1;
    while (*end && *end != '"')
        end += *end == '\\' && end[1] ? 2 : 1;
    if (!*end || end[1])
        return fail(err, "a value that starts with a quote must end with one");
    *end = '\0';
    g_autofree char *plain = g_strcompress(value + 1);
    memcpy(value, plain, strlen(plain) + 1);
    return true;
}

/* Ends the line after its name, and returns its value. */
static char *split_line(char *line)
{
    char *end = line + strcspn(line, " \t=");
    char *value = end + strspn(end, " \t=");
    *end = '\0';
    return value;
}

static bool read_heading(char *line, guint64 *version, Error *err)
{
    const char *value = split_line(line);
    if (!text_equal(line, HEADING) ||
        !g_ascii_string_to_unsigned(value, 10, 1, G_MAXUINT64, version, NULL))
        return fail(err, "a saved analysis starts with '" HEADING " %d'", SAVED_VERSION);
    return *version <= SAVED_VERSION ||
           fail(err, "it is of version %s, and this corrlens reads up to %d; install a newer one",
                value, SAVED_VERSION);
}

static bool check_use(Assignment use, Error *err)
{
    const Assignment inner = inputs_innermost(use);
    if (!is_saved(inner.id) || (inner.id == SET_PIN && inner.text != use.text))
        return fail(err, "a saved analysis cannot hold '%s'; give it on the command line",
                    setting_table[inner.id].name);
    if (setting_table[use.id].repeats && strchr(use.text, '\n'))
        return fail(err, "give each %s a line of its own", setting_table[use.id].name);
    if (inner.id == SET_FILE && saved_is_named(inner.text))
        return fail(err, "a saved analysis cannot open another");
    return !text_equal(inner.text, "-") || (inner.id != SET_FILE && inner.id != SET_META) ||
           fail(err, "a saved analysis cannot refer to standard input; put the data in a file");
}

static bool read_use(char *line, const char *home, Assignment *use, Error *err)
{
    char *value = split_line(line);
    *use = (Assignment){ setting_find(line), value };
    if (use->id == SETTING_COUNT)
        return fail(err, "there is no setting '%s'; is it misspelt, or from a newer corrlens?",
                    line);
    if (!unquote(value, err) || !check_use(*use, err))
        return false;
    *use = inputs_from(*use, home);
    return check_use(*use, err);
}

static bool fail_at(size_t line, Error *err)
{
    g_autofree char *place = g_strdup_printf("line %zu", line);
    error_prefix(err, place);
    if (err)
        err->kind = ERROR_DATA;
    return false;
}

static bool read_lines(char *text, const char *home, GArray *lines, guint64 *version,
                       size_t *number, Error *err)
{
    bool headed = false;
    for (char *each = NULL; (each = strsep(&text, "\n")) != NULL;) {
        Line line = { .number = ++*number };
        if (!*g_strstrip(each) || *each == '#')
            continue;
        if (lines->len == MOST_LINES)
            return fail(err, "a saved analysis has at most %d settings", MOST_LINES);
        if (!(headed ? read_use(each, home, &line.use, err) : read_heading(each, version, err)))
            return false;
        if (headed)
            g_array_append_val(lines, line);
        headed = true;
    }
    return headed || read_heading((char[]){ "" }, version, err);
}

static gint compare_lines(gconstpointer a, gconstpointer b)
{
    return (gint)((const Line *)a)->use.id - (gint)((const Line *)b)->use.id;
}

/* What an example or a demo brings with it may change, so the file alone says what is set. */
static bool apply_use(Settings *settings, Assignment use, Error *err)
{
    if (use.id == SET_PIN)
        return pin_read(settings, use.text, err);
    if (setting_table[use.id].kind == SETTING_OF_SOURCE &&
        settings_have_source(&settings->analysis))
        return fail(err, "there is a source already");
    return setting_read(settings, use.id, use.text, err);
}

/* The settings that a file of this version starts from. */
static Settings initial_in(guint64 version)
{
    Settings settings = settings_initial();
    if (version == 1)
        settings_take_data_as_given(&settings.analysis);
    return settings;
}

/* Before min-count was a setting, a share in min-present asked only for counts above zero. Every
 * file that has been saved since has a line for it. */
static void add_min_count(GArray *lines)
{
    for (size_t i = 0; i < lines->len; i++)
        if (inputs_innermost(g_array_index(lines, Line, i).use).id == SET_MIN_COUNT)
            return;
    for (size_t i = 0, read = lines->len; i < read; i++) {
        Line line = g_array_index(lines, Line, i);
        const Assignment inner = inputs_innermost(line.use);
        const bool is_share = strpbrk(inner.text, "0123456789");
        if (inner.id != SET_MIN_PRESENT)
            continue;
        line.use = line.use.id == SET_PIN
                       ? (Assignment){ SET_PIN, is_share ? "min-count=0" : "min-count=auto" }
                       : (Assignment){ SET_MIN_COUNT, is_share ? "0" : "auto" };
        g_array_append_val(lines, line);
    }
}

/* What release 0.1.0 did with these settings, said in the settings of today. */
static void translate_version_1(AnalysisSettings *settings)
{
    settings->read.is_from_version_1 = settings->read.path != NULL;
    /* It did not stop for people who are recognised from the values. */
    if (settings->read.path && !settings->cluster)
        settings->cluster = g_intern_string("none");
    /* It compared the variances of the normal scores, as a second step of them does. */
    if (settings->top_variance && settings->transform == &transforms[TRANSFORM_RANK_NORMAL])
        settings->transform = transform_find("rank-normal,rank-normal", NULL);
}

bool saved_read(const char *path, Settings *settings, Error *err)
{
    g_autofree char *text = input_read_whole(path, MOST_BYTES, err);
    g_autofree char *home = path_real_folder(path);
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Line));
    size_t number = 0;
    guint64 version = 0;
    if (!text)
        return false;
    if (!read_lines(text, home, lines, &version, &number, err))
        return fail_at(number, err);
    add_min_count(lines);
    g_array_sort(lines, compare_lines);
    if (lines->len == 0 || g_array_index(lines, Line, 0).use.id > SET_DEMO)
        return fail(err, "it names no file, example or demo");
    Settings read = initial_in(version);
    for (size_t i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        if (!apply_use(&read, line->use, err))
            return fail_at(line->number, err);
    }
    if (version == 1)
        translate_version_1(&read.analysis);
    read.analysis.saved = g_intern_string(path);
    *settings = read;
    return true;
}

static void add_use(GArray *uses, SettingId id, const char *text)
{
    const Assignment use = { id, g_intern_string(text) };
    g_array_append_val(uses, use);
}

/* Initial values too, since those may change in a later release. */
static GArray *list_uses(const Settings *settings)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(Assignment));
    const Demo *demo = settings->analysis.demo;
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        for (size_t k = 0; id == SET_KNOB && demo && demo->knobs[k].name; k++) {
            g_autofree char *knob = knob_assignment(&settings->analysis, k);
            add_use(uses, id, knob);
        }
        const char *text = setting_text(settings, id);
        text = text ? text : setting->initial;
        if (!text || !is_saved(id) || (demo && setting->kind == SETTING_OF_READING))
            continue;
        g_auto(GStrv) each = g_strsplit(text, "\n", setting->repeats ? -1 : 1);
        for (char **line = each; *line; line++)
            add_use(uses, id, *line);
    }
    return uses;
}

static bool check_file(Assignment use, Error *err)
{
    size_t start = 0;
    g_autofree char *path = inputs_path_in(use, &start);
    if (!path)
        return true;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return fail(err, "there is no file %s", path);
    const bool is_stream = g_str_has_prefix(path, "/dev/std") ||
                           g_str_has_prefix(path, "/dev/fd/") ||
                           !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return !is_stream ||
           fail(err, "a saved analysis cannot refer to %s; put the data in a file", path);
}

/* --meta may name another sheet of the table's workbook, which is no file. */
static bool may_name_a_sheet(Assignment use, const Settings *settings)
{
    const char *table = settings->analysis.read.path;
    return use.id == SET_META && table && !g_file_test(use.text, G_FILE_TEST_EXISTS) &&
           path_ends(table, ".xlsx .xlsm .xls");
}

bool saved_check(const Settings *settings, Error *err)
{
    g_autoptr(GArray) uses = list_uses(settings);
    for (size_t i = 0; i < uses->len; i++) {
        const Assignment use = g_array_index(uses, Assignment, i);
        if (!check_use(use, err) || !(may_name_a_sheet(use, settings) || check_file(use, err)))
            return false;
    }
    return true;
}

static void append_value(GString *text, const char *value)
{
    g_autofree char *clean = text_clean(value);
    if (text_equal(clean, value) && *value != '"' && *value != '=') {
        g_string_append(text, value);
        return;
    }
    g_autofree char *escaped = g_strescape(value, NULL);
    g_string_append_printf(text, "\"%s\"", escaped);
}

static const char *section_of(SettingId id)
{
    while (!setting_table[id].section)
        id--;
    return setting_table[id].section;
}

static void append_uses(GString *text, const GArray *uses, const char *home)
{
    const char *section = NULL;
    for (size_t i = 0; i < uses->len; i++) {
        const Assignment use = g_array_index(uses, Assignment, i);
        if (section != section_of(use.id))
            g_string_append_printf(text, "\n# %s\n", section_of(use.id));
        section = section_of(use.id);
        g_string_append_printf(text, "%s ", setting_table[use.id].name);
        append_value(text, inputs_for(use, home).text);
        g_string_append_c(text, '\n');
    }
}

GString *saved_text(const Settings *settings, const char *path, Error *err)
{
    if (!saved_check(settings, err))
        return NULL;
    g_autoptr(GArray) uses = list_uses(settings);
    g_autofree char *home = path_real_folder(path);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text,
                    HEADING " %d\n# Open it with corrlens. Paths start at this file's folder.\n",
                    SAVED_VERSION);
    append_uses(text, uses, home);
    if (text->len <= MOST_BYTES && uses->len <= MOST_LINES)
        return g_steal_pointer(&text);
    fail(err, "these settings are too long to save; put long lists in files, as @FILE");
    return NULL;
}
