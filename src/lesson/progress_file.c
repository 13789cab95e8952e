#include "lesson/progress_file.h"

#include "base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1, KEY_DIGITS = 12 };
#define HEAD "corrlens-progress"

/* The XDG specification has a relative XDG_DATA_HOME ignored, which GLib does not do. */
static char *progress_folder(void)
{
    const char *data = g_get_user_data_dir();
    return g_path_is_absolute(data)
               ? g_build_filename(data, "corrlens", NULL)
               : g_build_filename(g_get_home_dir(), ".local", "share", "corrlens", NULL);
}

/* The lesson's absolute path; NULL for a bundled one, whose progress outlasts a reinstallation. */
static char *place_of(const Lesson *lesson)
{
    g_autofree char *file = g_path_get_basename(lesson->path);
    g_autofree char *bundled = g_build_filename(example_path("lessons"), file, NULL);
    g_autofree char *folder = path_real_folder(lesson->path);
    return path_same_file(lesson->path, bundled) ? NULL : g_build_filename(folder, file, NULL);
}

static char *own_path(const Lesson *lesson)
{
    g_autofree char *place = place_of(lesson);
    g_autofree char *identity = place ? g_strconcat(place, "\n", lesson->title.text,
                                                    lesson->is_copy ? "\ncopy" : NULL, NULL)
                                      : NULL;
    g_autofree char *key =
        place ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1) : NULL;
    g_autofree char *folder = progress_folder();
    return g_strdup_printf("%s/%s.%.*s.progress", folder, lesson->name, KEY_DIGITS,
                           key ? key : "bundled");
}

/* The checksum of the lesson's text; NULL if that cannot be read again. */
static char *sum_of(const Lesson *lesson)
{
    g_autofree char *text = NULL;
    return g_file_test(lesson->path, G_FILE_TEST_IS_REGULAR) &&
                   g_file_get_contents(lesson->path, &text, NULL, NULL)
               ? g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1)
               : NULL;
}

static GKeyFile *load(const char *path, Error *err)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return g_steal_pointer(&file);
    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &error))
        fail(err, "cannot read your progress in %s: %s; mend that file, or move it away", path,
             error->message);
    else if (g_key_file_get_integer(file, HEAD, "format", NULL) > FORMAT_VERSION)
        fail(err, "your progress in %s was saved by a newer corrlens", path);
    else
        return g_steal_pointer(&file);
    return NULL;
}

/* When this progress was saved, if its lesson had this checksum and is gone from where it was;
 * else 0. */
static gint64 saved_before_move(GKeyFile *file, const char *sum)
{
    g_autofree char *its_sum = g_key_file_get_string(file, HEAD, "sum", NULL);
    g_autofree char *uri = g_key_file_get_string(file, HEAD, "lesson", NULL);
    g_autofree char *place = uri ? g_filename_from_uri(uri, NULL, NULL) : NULL;
    return place && text_equal(its_sum, sum) && !g_file_test(place, G_FILE_TEST_EXISTS)
               ? g_key_file_get_int64(file, HEAD, "time", NULL)
               : 0;
}

/* The latest progress from before the lesson was moved or renamed, or NULL. */
static GKeyFile *find_moved(const Lesson *lesson, const char *folder)
{
    g_autofree char *sum = sum_of(lesson);
    g_autoptr(GDir) files = sum ? g_dir_open(folder, 0, NULL) : NULL;
    GKeyFile *found = NULL;
    gint64 latest = 0;
    for (const char *name = NULL; files && (name = g_dir_read_name(files)) != NULL;) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autoptr(GKeyFile) file = path_ends(name, ".progress") ? load(path, NULL) : NULL;
        if (!file || saved_before_move(file, sum) <= latest)
            continue;
        latest = saved_before_move(file, sum);
        g_clear_pointer(&found, g_key_file_unref);
        found = g_steal_pointer(&file);
    }
    return found;
}

GKeyFile *progress_file_read(const Lesson *lesson, Error *err)
{
    g_autofree char *own = own_path(lesson);
    if (g_file_test(own, G_FILE_TEST_EXISTS))
        return load(own, err);
    g_autofree char *folder = progress_folder();
    GKeyFile *moved = find_moved(lesson, folder);
    if (moved)
        return moved;
    g_autofree char *place = place_of(lesson);
    g_autofree char *by_name = g_strdup_printf("%s/%s.progress", folder, lesson->name);
    return lesson->is_copy || !place ? g_key_file_new() : load(by_name, err);
}

uint32_t progress_file_last_seed(const Lesson *lesson, char **student)
{
    g_autoptr(GKeyFile) file = progress_file_read(lesson, NULL);
    g_autofree char *name = file ? g_key_file_get_string(file, HEAD, "student", NULL) : NULL;
    *student = name && *name ? text_clean(name) : NULL;
    return file ? (uint32_t)g_key_file_get_uint64(file, HEAD, "seed", NULL) : 0;
}

static bool save(GKeyFile *file, const Lesson *lesson, const char *student, Error *err)
{
    g_autofree char *place = place_of(lesson);
    g_autofree char *uri = place ? g_filename_to_uri(place, NULL, NULL) : NULL;
    g_autofree char *sum = sum_of(lesson);
    g_key_file_set_integer(file, HEAD, "format", FORMAT_VERSION);
    g_key_file_set_uint64(file, HEAD, "seed", lesson->seed);
    g_key_file_set_string(file, HEAD, "student", student ? student : "");
    g_key_file_set_int64(file, HEAD, "time", g_get_real_time());
    g_key_file_set_string(file, HEAD, "lesson", uri ? uri : "");
    if (sum)
        g_key_file_set_string(file, HEAD, "sum", sum);
    g_autofree char *path = own_path(lesson);
    g_autoptr(GError) error = NULL;
    return g_key_file_save_to_file(file, path, &error) ||
           fail(err, "your progress cannot be kept: %s", error->message);
}

bool progress_file_update(const Lesson *lesson, const char *student, ProgressChange *change,
                          void *context, Error *err)
{
    g_autofree char *folder = progress_folder();
    const int lock =
        g_mkdir_with_parents(folder, 0700) == 0 ? open(folder, O_RDONLY | O_CLOEXEC) : -1;
    if (lock < 0)
        return fail(err, "your progress cannot be kept in %s: %s", folder, g_strerror(errno));
    /* Where a file system has no locks, progress is better kept without one than not at all. */
    flock(lock, LOCK_EX);
    g_autoptr(GKeyFile) file = progress_file_read(lesson, err);
    if (file)
        change(file, context);
    const bool ok = file && save(file, lesson, student, err);
    close(lock);
    return ok;
}
