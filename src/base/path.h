/* Paths of files. A `char *` result belongs to the caller. */
#ifndef CORRLENS_BASE_PATH_H
#define CORRLENS_BASE_PATH_H

#include <stdbool.h>

/* Whether the name ends in one of the space-separated `endings`, in any letter case. */
bool path_ends(const char *path, const char *endings);

/* Whether both are one regular file, by whatever links. Either may be NULL. */
bool path_same_file(const char *a, const char *b);

/* The real folder that the file is in, or will be: after links, its own included. */
char *path_home(const char *path);

/* How `path` is reached from `home`, a folder from path_home. */
char *path_from(const char *home, const char *path);

/* The reverse: a path from `home` as one from the working folder, or from the root if it lies
 * outside that. */
char *path_through(const char *home, const char *path);

#endif
