/* The file behind "@FILE", which has a name on each line. */
#ifndef CORRLENS_BASE_LIST_FILE_H
#define CORRLENS_BASE_LIST_FILE_H

#include "base/error.h"

/* Its lines, in UTF-8; the caller frees them. A pipe gives the same lines however often it is
 * asked for, from any thread. */
char **list_file_read(const char *path, Error *err);

#endif
