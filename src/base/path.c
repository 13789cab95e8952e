#include "base/path.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool path_ends(const char *path, const char *endings)
{
    const char *dot = path ? strrchr(path, '.') : NULL;
    return dot && text_among(dot, endings);
}

bool path_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static char *real_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    char *real = realpath(folder, NULL);
    return real ? real : g_canonicalize_filename(folder, NULL);
}

char *path_real_folder(const char *path)
{
    g_autofree char *real = realpath(path, NULL);
    return real_folder(real ? real : path);
}

/* Both are absolute. It compares their text, and does not look at the file system. */
static char *relative(const char *folder, const char *path)
{
    g_autofree char *start = g_build_filename(folder, "/", NULL);
    size_t shared = 0;
    for (size_t i = 0; start[i] && start[i] == path[i]; i++)
        shared = start[i] == '/' ? i + 1 : shared;
    GString *way = g_string_new(NULL);
    for (const char *rest = start + shared; *rest; rest++)
        g_string_append(way, *rest == '/' ? "../" : "");
    return g_string_free(g_string_append(way, path + shared), FALSE);
}

static char *through_real_folder(const char *path)
{
    g_autofree char *folder = real_folder(path);
    g_autofree char *name = g_path_get_basename(path);
    return g_build_filename(folder, name, NULL);
}

/* The absolute path. Symbolic links are kept, since a project's link to its data moves with the
 * project. They are resolved only where ".." after a link would lead to another file. */
static char *from_root(const char *path)
{
    g_autofree char *here = realpath(".", NULL);
    g_autofree char *spelt = g_canonicalize_filename(path, here);
    return path_same_file(spelt, path) ? g_steal_pointer(&spelt) : through_real_folder(path);
}

char *path_relative_to(const char *home, const char *path)
{
    g_autofree char *spelt = from_root(path);
    g_autofree char *real = through_real_folder(path);
    g_autofree char *way = relative(home, spelt);
    g_autofree char *real_way = relative(home, real);
    const bool real_is_nearer = g_str_has_prefix(way, "../") && strlen(real_way) < strlen(way);
    return real_is_nearer ? g_steal_pointer(&real_way) : g_steal_pointer(&way);
}

char *path_resolve(const char *home, const char *path)
{
    g_autofree char *joined = g_build_filename(g_path_is_absolute(path) ? "" : home, path, NULL);
    g_autofree char *whole = from_root(joined);
    g_autofree char *here = realpath(".", NULL);
    g_autofree char *way = here ? relative(here, whole) : NULL;
    return way && *way && !g_str_has_prefix(way, "../") ? g_steal_pointer(&way)
                                                        : g_steal_pointer(&whole);
}
