/* The real program on a pseudo-terminal, whose part a test plays. */
#ifndef CORRLENS_TESTS_PTY_H
#define CORRLENS_TESTS_PTY_H

#include "support.h"

#include <sys/types.h>

enum { PATIENCE_MS = 20000 };

typedef struct {
    pid_t pid;
    int master, slave;
    GString *output;
    size_t seen; /* what earlier waits have passed */
} Terminal;

/* Runs "corrlens ARGUMENTS" at 80 × 24. */
Terminal pty_start(const char *arguments, const char *typed_ahead);
void pty_release(Terminal *terminal);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Terminal, pty_release)

void pty_set_size(const Terminal *terminal, unsigned short columns, unsigned short rows);
void pty_type(const Terminal *terminal, const char *text);

/* Adds to the output; false if nothing came in that time. */
bool pty_read_more(Terminal *terminal, int milliseconds);

/* Reads until `text` comes, and returns all since the last wait. It lasts until the next. */
const char *pty_await(Terminal *terminal, const char *text);

/* The status, as waitpid gives it. */
int pty_await_exit(Terminal *terminal);

#endif
