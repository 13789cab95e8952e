#include "lesson/catalogue.h"

#include "lesson/parse.h"
#include "lesson/progress_file.h"

#include <string.h>

static gint compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *catalogue_paths(const char *folder)
{
    GPtrArray *paths = strings_new();
    folder = folder ? folder : example_path("lessons");
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *file = NULL; files && (file = g_dir_read_name(files)) != NULL;)
        if (g_str_has_suffix(file, ".lesson"))
            g_ptr_array_add(paths, g_build_filename(folder, file, NULL));
    g_ptr_array_sort(paths, compare_paths);
    return paths;
}

static char *find_path(const char *wanted, Error *err)
{
    g_autoptr(GPtrArray) paths = catalogue_paths(NULL);
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; i < paths->len; i++) {
        g_ptr_array_add(names, lesson_name(paths->pdata[i]));
        if (g_ascii_strcasecmp(names->pdata[i], wanted) == 0)
            return g_strdup(paths->pdata[i]);
    }
    if (strpbrk(wanted, "./") || g_file_test(wanted, G_FILE_TEST_EXISTS))
        return g_strdup(wanted);
    g_autofree char *list = text_list(names, names->len);
    fail_usage(err, "'%s' is neither a lesson nor a file; the lessons are %s", wanted, list);
    return NULL;
}

Lesson *catalogue_read(const char *name, int64_t seed, Error *err)
{
    g_autofree char *path = find_path(name, err);
    g_autoptr(Lesson) lesson = path ? lesson_read(path, (uint32_t)MAX(seed, 0), err) : NULL;
    const uint32_t last_seed = lesson && seed < 0 ? progress_file_last_seed(lesson) : 0;
    return last_seed ? lesson_read(path, last_seed, err) : g_steal_pointer(&lesson);
}

LessonRecord *catalogue_open(const char *name, int64_t seed, Error *err)
{
    g_autoptr(Lesson) lesson = catalogue_read(name, seed, err);
    return lesson ? lesson_record_open(lesson, err) : NULL;
}

char *catalogue_describe(const char *path)
{
    Error err;
    g_autoptr(LessonRecord) record = catalogue_open(path, -1, &err);
    if (!record)
        return g_strdup(err.message);
    const Lesson *lesson = record->lesson;
    const size_t done = lesson_record_done(record);
    if (done == 0 || done == lesson->steps->len)
        return g_strconcat(lesson->title.text, done ? " (done)" : "", NULL);
    return g_strdup_printf("%s (%zu of %u)", lesson->title.text, done, lesson->steps->len);
}
