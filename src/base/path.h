/* Paths of files. A `char *` result belongs to the caller. */
#ifndef CORRLENS_BASE_PATH_H
#define CORRLENS_BASE_PATH_H

#include <stdbool.h>

/* Whether the name ends in one of the space-separated `endings`, in any letter case. */
bool path_ends(const char *path, const char *endings);

/* Whether both are one regular file, by whatever links. Either may be NULL. */
bool path_same_file(const char *a, const char *b);

/* The folder that holds the file, or will, with all symbolic links resolved, the file's own too. */
char *path_real_folder(const char *path);

/* `path` as a path relative to `home`, which is an absolute folder with no symbolic links. */
char *path_relative_to(const char *home, const char *path);

/* The inverse: takes a path relative to `home`, and gives it relative to the working folder, or as
 * an absolute path if it lies outside that. */
char *path_resolve(const char *home, const char *path);

#endif
