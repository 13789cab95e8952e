#include "lesson/catalogue.h"

#include "lesson/parse.h"
#include "lesson/progress_file.h"
#include "lesson/student.h"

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

/* The lessons of 0.1.0 are kept in a folder of this name, so that answers to them can be read. */
#define OLD_LESSONS "0.1.0/"

static char *find_path(const char *wanted, Error *err)
{
    const char *prefix = g_str_has_prefix(wanted, OLD_LESSONS) ? OLD_LESSONS : "";
    g_autofree char *folder = g_build_filename(example_path("lessons"), prefix, NULL);
    g_autoptr(GPtrArray) paths = catalogue_paths(folder);
    g_autoptr(GPtrArray) names = strings_new();
    for (size_t i = 0; i < paths->len; i++) {
        g_ptr_array_add(names, lesson_name(paths->pdata[i]));
        if (g_ascii_strcasecmp(names->pdata[i], wanted + strlen(prefix)) == 0)
            return g_strdup(paths->pdata[i]);
    }
    if (strpbrk(wanted, "./") || g_file_test(wanted, G_FILE_TEST_EXISTS))
        return g_strdup(wanted);
    g_autofree char *list = text_list(names, names->len);
    fail_usage(err, "'%s' is neither a lesson nor a file; the lessons are %s", wanted, list);
    return NULL;
}

Lesson *catalogue_read(const char *name, uint32_t seed, Error *err)
{
    g_autofree char *path = find_path(name, err);
    return path ? lesson_read(path, seed, err) : NULL;
}

LessonRecord *catalogue_open_as(const char *name, const char *student, int64_t seed, Error *err)
{
    g_autoptr(Lesson) plain = catalogue_read(name, 0, err);
    if (!plain)
        return NULL;
    g_autofree char *last = NULL;
    const uint32_t last_seed = progress_file_last_seed(plain, &last);
    if (plain->is_copy && !student && !last) {
        fail_asking(err, "student",
                    "this is to be handed in; start it with: corrlens lesson %s --student NAME",
                    plain->path);
        return NULL;
    }
    if (seed < 0)
        seed = student && !student_is_same(student, last) ? student_seed(student) : last_seed;
    g_autoptr(Lesson) lesson =
        seed ? lesson_read(plain->path, (uint32_t)seed, err) : lesson_ref(plain);
    LessonRecord *record = lesson ? lesson_record_open(lesson, err) : NULL;
    if (record)
        record->student = student ? text_clean(student) : g_steal_pointer(&last);
    return record;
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
