/* A file, gzipped or not and in any encoding, as a stream of UTF-8. */
#ifndef CORRLENS_BASE_INPUT_H
#define CORRLENS_BASE_INPUT_H

#include "base/progress.h"

#include <stdint.h>

typedef struct Input Input;

/* Opens `path`, or standard input for "-". With a NULL `encoding`, libmagic names it. */
Input *input_open(const char *path, const char *encoding, Progress *progress, Error *err);
void input_close(Input *input);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Input, input_close)

/* The next piece of text, valid until the next call; `*length` is 0 at the end. Fails on a binary
 * file, saying how to export it, and on a gzip file that is damaged or expands implausibly far. */
bool input_read(Input *input, const char **text, size_t *length, Error *err);

/* The whole text of a file, which the caller frees. Fails if it is longer than `most` bytes. */
char *input_read_whole(const char *path, size_t most, Error *err);

/* The encoding's name, as an interned string; NULL if the text so far has been ASCII. */
const char *input_encoding(const Input *input);

/* Fails if `packed` bytes of a compressed file, or 0 if unknown, have given too many of text. */
bool input_check_size(uint64_t packed, uint64_t unpacked, Error *err);

#endif
