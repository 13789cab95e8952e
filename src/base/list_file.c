#include "base/list_file.h"

#include "base/input.h"
#include "base/text.h"

#include <string.h>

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

/* R and spreadsheets write a column of names between quotes. */
static void unquote(char *line)
{
    const size_t length = strlen(line);
    if (length > 2 && line[0] == '"' && strchr(line + 1, '"') == line + length - 1) {
        memmove(line, line + 1, length - 2);
        line[length - 2] = '\0';
    }
}

char **list_file_read(const char *path, Error *err)
{
    const bool is_file = g_file_test(path, G_FILE_TEST_IS_REGULAR) && !text_equal(path, "-");
    g_autofree char *text =
        is_file ? input_read_whole(path, MOST_BYTES, err) : read_pipe_once(path, err);
    if (!text)
        error_prefix(err, path);
    char **lines = text ? g_strsplit_set(g_strchomp(text), "\r\n", -1) : NULL;
    for (size_t i = 0; lines && lines[i]; i++)
        unquote(lines[i]);
    return lines;
}
