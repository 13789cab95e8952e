/* Where results go. A file is written whole or not at all, and never replaces an input.
 * One that replaces another keeps its permissions. */
#ifndef CORRLENS_TABLE_OUTPUT_H
#define CORRLENS_TABLE_OUTPUT_H

#include "settings/settings.h"

typedef struct Output Output;

/* Fails if `path`, which may be NULL, is one of the inputs or the saved analysis that is open. */
bool output_check(const char *path, const AnalysisSettings *settings, Error *err);

/* Whether writing to `path` would write over `other`, which need not exist if its folder does. */
bool output_would_replace(const char *path, const char *other);

/* Fails if no file can be made at `path`. Call it before long work, so that the work is not lost.
 */
bool output_check_place(const char *path, Error *err);

/* NULL or "-" is standard output. */
Output *output_open(const char *path, const AnalysisSettings *settings, Error *err);

/* Starts the file with a byte order mark if any of it turns out not to be ASCII; without one, Excel
 * misreads UTF-8. A stream gets none. */
void output_mark_encoding(Output *output);

bool output_write(Output *output, const GString *text, Error *err);

/* Flush each of several files before committing any, so that a full disk leaves none in place. */
bool output_flush(Output *output, Error *err);

/* Puts the file in place. Freed without this, an output leaves nothing behind. */
bool output_commit(Output *output, Error *err);

void output_free(Output *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

/* Removes every half-written file, for a program that must end now. It allocates nothing, and a
 * signal handler may call it. */
void output_abandon_all(void);

/* Opens, writes and commits, for contents that are at hand. */
bool output_save(const char *path, const AnalysisSettings *settings, const GString *contents,
                 Error *err);

/* As output_check and output_save, for a saved analysis. It may replace the one that is open. */
bool output_check_analysis(const char *path, const AnalysisSettings *settings, Error *err);
bool output_save_analysis(const char *path, const Settings *settings, Error *err);

#endif
