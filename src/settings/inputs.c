#include "settings/inputs.h"

#include "base/path.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#define INPUT_CHANGED "changed"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum { SUM_DIGITS = 16 };

typedef struct {
    SettingId id;
    char *role; /* "meta", or inside the pin "pin.meta" */
    char *path;
} InputFile;

Assignment inputs_innermost(Assignment use)
{
    const char *equals = use.id == SET_PIN ? strchr(use.text, '=') : NULL;
    if (!equals)
        return use;
    g_autofree char *name = g_strndup(use.text, (size_t)(equals - use.text));
    const SettingId id = setting_find(g_strstrip(name));
    return id == SETTING_COUNT ? use : (Assignment){ id, equals + 1 };
}

bool inputs_takes_list(SettingId id)
{
    return setting_table[id].argument && text_among(setting_table[id].argument, "COLS IDS NAMES");
}

/* In --adjust, pc:K may stand on either side of @FILE. */
static char *list_path(Assignment use, const char **start)
{
    const char *at = use.text;
    while (use.id == SET_ADJUST && adjust_names_components(at) && strchr(at, ','))
        at = strchr(at, ',') + 1;
    if (*at != '@')
        return NULL;
    *start = at + 1;
    const char *comma = use.id == SET_ADJUST ? strrchr(at, ',') : NULL;
    return comma && adjust_names_components(comma + 1) ? g_strndup(*start, (size_t)(comma - *start))
                                                       : g_strdup(*start);
}

char *inputs_path_in(Assignment use, size_t *start)
{
    const Assignment inner = inputs_innermost(use);
    const Setting *setting = &setting_table[inner.id];
    const bool is_unset =
        !*inner.text || (setting->initial && text_among(inner.text, setting->initial));
    const char *at = inner.text;
    char *path = NULL;
    if (is_unset || !setting->argument || inner.id == SET_OUTPUT)
        return NULL;
    if (text_equal(setting->argument, "FILE"))
        path = g_strdup(at);
    else if (inputs_takes_list(inner.id))
        path = list_path(inner, &at);
    *start = (size_t)(at - use.text);
    return path;
}

static char *rebased(Assignment use, char *(*rebase)(const char *home, const char *path),
                     const char *home)
{
    size_t start = 0;
    g_autofree char *path = inputs_path_in(use, &start);
    if (!path)
        return g_strdup(use.text);
    g_autofree char *moved = rebase(home, path);
    return g_strdup_printf("%.*s%s%s%s", (int)start, use.text,
                           text_among(moved, "- none") ? "./" : "", moved,
                           use.text + start + strlen(path));
}

Assignment inputs_from(Assignment use, const char *home)
{
    g_autofree char *text = rebased(use, path_resolve, home);
    return (Assignment){ use.id, g_intern_string(text) };
}

Assignment inputs_for(Assignment use, const char *home)
{
    g_autofree char *text = rebased(use, path_relative_to, home);
    return (Assignment){ use.id, g_intern_string(text) };
}

static void clear_file(gpointer item)
{
    const InputFile *file = item;
    g_free(file->role);
    g_free(file->path);
}

static void add_file(GArray *files, Assignment use)
{
    size_t start = 0;
    InputFile file = { use.id, .path = use.text ? inputs_path_in(use, &start) : NULL };
    if (!file.path)
        return;
    file.role = g_strconcat(use.id == SET_PIN ? "pin." : "",
                            setting_table[inputs_innermost(use).id].name, NULL);
    g_array_append_val(files, file);
}

static GArray *list_files(const AnalysisSettings *settings)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(InputFile));
    g_array_set_clear_func(files, clear_file);
    const ReadOptions options = settings_read_options(settings);
    add_file(files,
             (Assignment){ SET_FILE, text_equal(options.path, "-") ? "/dev/stdin" : options.path });
    add_file(files, (Assignment){ SET_META, options.sheet_path });
    for (SettingId id = 0; id < SETTING_COUNT; id++) {
        const Setting *setting = &setting_table[id];
        const char *text = setting->kind <= SETTING_OF_EXTRAS && setting->value.type == MEMBER_TEXT
                               ? analysis_setting_text(settings, id)
                               : NULL;
        if (!text || id == SET_FILE || id == SET_META)
            continue;
        g_auto(GStrv) uses = g_strsplit(text, "\n", setting->repeats ? -1 : 1);
        for (char **use = uses; *use; use++)
            add_file(files, (Assignment){ id, *use });
    }
    return files;
}

bool inputs_include(const AnalysisSettings *settings, const char *path)
{
    g_autoptr(GArray) files = list_files(settings);
    for (size_t i = 0; i < files->len; i++)
        if (path_same_file(g_array_index(files, InputFile, i).path, path))
            return true;
    return false;
}

/* "ROLE:SUM"; NULL for a stream, which reading would use up. */
static char *sum_of(const InputFile *file)
{
    FILE *stream = g_file_test(file->path, G_FILE_TEST_IS_REGULAR) ? fopen(file->path, "re") : NULL;
    if (!stream)
        return NULL;
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar block[1 << 14];
    while (!feof(stream) && !ferror(stream))
        g_checksum_update(sum, block, (gssize)fread(block, 1, sizeof block, stream));
    fclose(stream);
    return g_strdup_printf("%s:%.*s", file->role, SUM_DIGITS, g_checksum_get_string(sum));
}

static const char *find_sum(char *const *sums, const char *role)
{
    for (; *sums; sums++)
        if (g_str_has_prefix(*sums, role) && (*sums)[strlen(role)] == ':')
            return *sums;
    return NULL;
}

/* Stamps have a line "\nPATH\tSTAMP;" for each plain file. This is its start. */
static char *stamp_key(const InputFile *file)
{
    g_autofree char *path = g_strescape(file->path, NULL);
    return g_strconcat("\n", path, "\t", NULL);
}

static void append_stamp(GString *stamps, const InputFile *file)
{
    GStatBuf status;
    if (g_stat(file->path, &status) != 0 || !S_ISREG(status.st_mode))
        return;
    g_autofree char *key = stamp_key(file);
    g_string_append_printf(stamps, "%s%jd.%jd.%jd.%ld;", key, (intmax_t)status.st_ino,
                           (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec);
}

/* Whether both have a line for the file, and not the same one. */
static bool stamps_differ(const char *a, const char *b, const InputFile *file)
{
    g_autofree char *key = stamp_key(file);
    a = a ? strstr(a, key) : NULL;
    b = b ? strstr(b, key) : NULL;
    return a && b && strncmp(a, b, 1 + strcspn(a + 1, "\n")) != 0;
}

static bool is_of_dataset(const InputFile *file)
{
    return file->id == SET_FILE || file->id == SET_META || file->id == SET_WITH;
}

static const char *stamps_of(const AnalysisSettings *settings, bool of_dataset)
{
    g_autoptr(GArray) files = list_files(settings);
    g_autoptr(GString) stamps = g_string_new(NULL);
    for (size_t i = 0; i < files->len; i++)
        if (is_of_dataset(&g_array_index(files, InputFile, i)) == of_dataset)
            append_stamp(stamps, &g_array_index(files, InputFile, i));
    return g_intern_string(stamps->str);
}

const char *inputs_stamps(const AnalysisSettings *settings)
{
    return stamps_of(settings, true);
}

const char *inputs_list_stamps(const AnalysisSettings *settings)
{
    return stamps_of(settings, false);
}

bool inputs_were_edited(const AnalysisSettings *settings, SettingId id, const char *then,
                        const char *now)
{
    if (then == now)
        return false;
    g_autoptr(GArray) files = list_files(settings);
    for (size_t i = 0; i < files->len; i++) {
        const InputFile *file = &g_array_index(files, InputFile, i);
        if (file->id == id && stamps_differ(then, now, file))
            return true;
    }
    return false;
}

void inputs_record_sums(AnalysisSettings *settings, const Dataset *dataset, const char *list_stamps)
{
    g_autoptr(GArray) files = list_files(settings);
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; i < files->len; i++) {
        const InputFile *file = &g_array_index(files, InputFile, i);
        const char *then = is_of_dataset(file) ? dataset->stamps : list_stamps;
        g_autoptr(GString) now = g_string_new(NULL);
        append_stamp(now, file);
        g_autofree char *key = stamp_key(file);
        const bool is_gone = now->len == 0 && then && strstr(then, key);
        g_autofree char *sum = is_gone || stamps_differ(then, now->str, file)
                                   ? g_strconcat(file->role, ":" INPUT_CHANGED, NULL)
                                   : sum_of(file);
        if (sum)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", sum);
    }
    settings->checksum = text->len ? g_intern_string(text->str) : NULL;
}

bool inputs_were_changed(const AnalysisSettings *settings)
{
    return settings->checksum && strstr(settings->checksum, INPUT_CHANGED);
}

void inputs_note_changes(const AnalysisSettings *settings, GPtrArray *notes)
{
    if (!settings->checksum)
        return;
    g_auto(GStrv) sums = g_strsplit(settings->checksum, ",", -1);
    g_autoptr(GArray) files = list_files(settings);
    for (size_t i = 0; i < files->len; i++) {
        const InputFile *file = &g_array_index(files, InputFile, i);
        const char *saved = find_sum(sums, file->role);
        g_autofree char *present = saved ? sum_of(file) : NULL;
        g_autofree char *name = g_path_get_basename(file->path);
        g_autofree char *clean = text_clean(name);
        if (present && !text_equal(present, saved))
            strings_add(
                notes,
                WARNING
                "an input has changed: %s is not the file that this analysis was saved with.",
                clean);
    }
}
