/* A file, gzipped or not and in any encoding, as a stream of UTF-8. */
#ifndef CORRLENS_DATA_INPUT_H
#define CORRLENS_DATA_INPUT_H

#include "base/progress.h"

typedef struct Input Input;

/* Opens `path`, or standard input for "-". */
Input *input_open(const char *path, Progress *progress, Error *err);
void input_close(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_close)

/* The next piece of text, valid until the next call; `*length` is 0 at the end. */
bool input_read(Input *input, const char **text, size_t *length, Error *err);

#endif
