/* Reads a list that is given as "@FILE", with a name on each line. */
#ifndef CORRLENS_BASE_LIST_FILE_H
#define CORRLENS_BASE_LIST_FILE_H

#include "base/error.h"

/* The file's lines, in UTF-8 and without quotes around them; the caller frees them. A pipe is read
 * once and remembered, so every call gives the same lines. Safe from any thread. */
char **list_file_read(const char *path, Error *err);

#endif
