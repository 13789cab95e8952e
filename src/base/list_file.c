#include "base/list_file.h"

#include "base/input.h"
#include "base/text.h"

enum { MOST_BYTES = 1 << 26 };

/* Every analysis chooses its samples and features anew, but a pipe can be read only once. */
static char *read_pipe_once(const char *path, Error *err)
{
    static GData *pipes;
    static GMutex lock;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&lock);
    if (!g_datalist_get_data(&pipes, path))
        g_datalist_set_data(&pipes, path, input_read_whole(path, MOST_BYTES, err));
    return g_strdup(g_datalist_get_data(&pipes, path));
}

char **list_file_read(const char *path, Error *err)
{
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !text_equal(path, "-");
    g_autofree char *text =
        is_file ? input_read_whole(path, MOST_BYTES, err) : read_pipe_once(path, err);
    if (!text)
        error_prefix(err, path);
    return text ? g_strsplit_set(g_strchomp(text), "\r\n", -1) : NULL;
}
