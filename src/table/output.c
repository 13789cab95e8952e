#include "table/output.h"

#include "base/path.h"
#include "base/text.h"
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
    bool owes_mark;  /* a byte order mark, should any text not be ASCII */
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

/* A signal may have stopped this very thread while it held the lock, so the wait has an end. */
void output_abandon_all(void)
{
    for (int tries = 0; !g_mutex_trylock(&unfinished_lock); tries++) {
        if (tries == 100)
            return;
        g_usleep(1000);
    }
    for (const GList *each = unfinished.head; each; each = each->next)
        unlink(each->data);
    g_mutex_unlock(&unfinished_lock);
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

/* If the old file's group cannot be kept, the new group gets only the rights that all users had. */
static void keep_permissions(int fd, const struct stat *old)
{
    const mode_t mode = old->st_mode & 0777;
    const bool same_group =
        fchown(fd, old->st_uid, old->st_gid) == 0 || fchown(fd, (uid_t)-1, old->st_gid) == 0;
    fchmod(fd, same_group ? mode : mode & (0707 | (mode & 07) << 3));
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
    const int fd = g_mkstemp_full(temporary, O_RDWR | O_CLOEXEC, exists ? 0600 : 0666);
    if (fd < 0)
        return NULL;
    if (exists)
        keep_permissions(fd, &status);
    hold_temporary(output, g_steal_pointer(&temporary));
    return fdopen(fd, "w");
}

bool output_would_replace(const char *path, const char *other)
{
    path = is_standard(path) ? "/dev/stdout" : path;
    g_autofree char *folder = path_real_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *other_folder = path_real_folder(other);
    g_autofree char *other_name = g_path_get_basename(other);
    return path_same_file(path, other) ||
           (text_equal(name, other_name) && text_equal(folder, other_folder));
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

void output_mark_encoding(Output *output)
{
    output->owes_mark = output->temporary != NULL;
}

/* Makes room at the start by moving all that has been written, last block first. That is seldom
 * much, since a name that is not ASCII mostly comes early. */
static bool insert_mark(FILE *file)
{
    static const char mark[] = "\xEF\xBB\xBF";
    enum { MARK = sizeof mark - 1 };
    char block[1 << 14];
    if (fflush(file) != 0)
        return false;
    for (off_t at = ftello(file); at > 0;) {
        const ssize_t size = (ssize_t)MIN(at, (off_t)sizeof block);
        at -= size;
        if (pread(fileno(file), block, (size_t)size, at) != size ||
            pwrite(fileno(file), block, (size_t)size, at + MARK) != size)
            return false;
    }
    return pwrite(fileno(file), mark, MARK, 0) == MARK && fseeko(file, 0, SEEK_END) == 0;
}

bool output_write(Output *output, const GString *text, Error *err)
{
    if (output->owes_mark && !text_is_ascii(text->str, text->len)) {
        output->owes_mark = false;
        if (!insert_mark(output->file))
            return fail_writing(output, err);
    }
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
