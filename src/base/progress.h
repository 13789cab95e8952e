/* How far long work has come, and the flag that stops it. Every call is safe from any thread and
 * accepts NULL, for work that nobody watches. */
#ifndef CORRLENS_BASE_PROGRESS_H
#define CORRLENS_BASE_PROGRESS_H

#include "base/error.h"

#include <stdatomic.h>

typedef struct Progress Progress;
struct Progress {
    const Progress *parent; /* cancelling the parent cancels this too; may be NULL */
    atomic_bool cancelled;
    _Atomic(const char *) phase; /* a string literal, such as "ranking edges" */
    atomic_size_t done;
    atomic_size_t total; /* 0 when unknown */
};

void progress_begin(Progress *progress, const char *phase, size_t total);
void progress_advance(Progress *progress, size_t steps);
bool progress_cancelled(const Progress *progress);

/* False, with an ERROR_CANCELLED, once the work should stop. */
bool progress_check(const Progress *progress, Error *err);

/* "ranking edges ████░░░░░░ 40%"; the caller frees it. */
char *progress_describe(const Progress *progress);

#endif
