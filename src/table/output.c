#include "table/output.h"

#include "base/path.h"
#include "settings/inputs.h"
#include "settings/saved.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    FILE *file;
    char *name;      /* for messages */
    char *target;    /* with links followed */
    char *temporary; /* beside the target; NULL for a stream, and once committed */
    GList link;      /* in `unfinished`, while there is a temporary file */
};

static GQueue unfinished;
static GMutex unfinished_lock;

static void hold_temporary(Output *output, char *path)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&unfinished_lock);
    output->link.data = output->temporary = path;
    g_queue_push_tail_link(&unfinished, &output->link);
}

static void forget_temporary(Output *output)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&unfinished_lock);
    if (output->temporary)
        g_queue_unlink(&unfinished, &output->link);
    g_clear_pointer(&output->temporary, g_free);
}

void output_abandon_all(void)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&unfinished_lock);
    for (const GList *each = unfinished.head; each; each = each->next)
        unlink(each->data);
}

static bool fail_writing(const Output *output, Error *err)
{
    if (errno == EPIPE) {
        error_set(err, ERROR_CANCELLED, NULL, "the reader has gone");
        return false;
    }
    return fail(err, "cannot write %s: %s", output->name, g_strerror(errno));
}

static bool is_standard(const char *path)
{
    return !path || text_equal(path, "-") || text_equal(path, "/dev/stdout");
}

static FILE *open_file(Output *output, const char *path)
{
    struct stat status;
    const bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return fopen(path, "we");
    if (exists && access(path, W_OK) != 0)
        return NULL;
    output->target = exists ? realpath(path, NULL) : g_strdup(path);
    g_autofree char *temporary =
        g_strconcat(output->target ? output->target : path, ".XXXXXX", NULL);
    const int fd = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC,
                                  exists ? (int)(status.st_mode & 0777) : 0666);
    if (fd < 0)
        return NULL;
    hold_temporary(output, g_steal_pointer(&temporary));
    return fdopen(fd, "w");
}

bool output_check_analysis(const char *path, const AnalysisSettings *settings, Error *err)
{
    return !inputs_include(settings, path) ||
           fail(err, "%s is an input of this analysis; write to another file", path);
}

bool output_check(const char *path, const AnalysisSettings *settings, Error *err)
{
    if (path_same_file(settings->saved, path))
        return fail(err, "%s is the saved analysis that is open; write to another file", path);
    return output_check_analysis(path, settings, err);
}

static Output *open_unchecked(const char *path, Error *err)
{
    const bool standard = is_standard(path);
    g_autoptr(Output) output = NEW(Output, 1);
    output->name = g_strdup(standard ? "standard output" : path);
    output->file = standard ? stdout : open_file(output, path);
    return output->file || fail_writing(output, err) ? g_steal_pointer(&output) : NULL;
}

Output *output_open(const char *path, const AnalysisSettings *settings, Error *err)
{
    return output_check(path, settings, err) ? open_unchecked(path, err) : NULL;
}

bool output_write(Output *output, const GString *text, Error *err)
{
    return fwrite(text->str, 1, text->len, output->file) == text->len || fail_writing(output, err);
}

bool output_flush(Output *output, Error *err)
{
    return fflush(output->file) == 0 || fail_writing(output, err);
}

bool output_check_place(const char *path, Error *err)
{
    if (!path || g_file_test(path, G_FILE_TEST_EXISTS))
        return !path || !g_file_test(path, G_FILE_TEST_IS_DIR) ||
               fail(err, "cannot write %s: %s", path, g_strerror(EISDIR));
    g_autofree char *folder = g_path_get_dirname(path);
    return is_standard(path) || access(folder, W_OK) == 0 ||
           fail(err, "cannot write %s: %s", path, g_strerror(errno));
}

bool output_commit(Output *output, Error *err)
{
    FILE *file = g_steal_pointer(&output->file);
    if ((file == stdout ? fflush(file) : fclose(file)) != 0 ||
        (output->temporary && rename(output->temporary, output->target) != 0))
        return fail_writing(output, err);
    forget_temporary(output);
    return true;
}

void output_free(Output *output)
{
    if (output->file && output->file != stdout)
        fclose(output->file);
    if (output->temporary)
        unlink(output->temporary);
    forget_temporary(output);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

bool output_save(const char *path, const AnalysisSettings *settings, const GString *contents,
                 Error *err)
{
    g_autoptr(Output) output = output_open(path, settings, err);
    return output && output_write(output, contents, err) && output_commit(output, err);
}

bool output_save_analysis(const char *path, const Settings *settings, Error *err)
{
    g_autoptr(GString) text = output_check_analysis(path, &settings->analysis, err)
                                  ? saved_text(settings, path, err)
                                  : NULL;
    g_autoptr(Output) output = text ? open_unchecked(path, err) : NULL;
    return output && output_write(output, text, err) && output_commit(output, err);
}
