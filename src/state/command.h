/* The command language: everything that changes a session, as a line of text. A line is a
 * command's name or a setting's, then its value: "undo", "basis cubic", "where sex=F". */
#ifndef CORRLENS_STATE_COMMAND_H
#define CORRLENS_STATE_COMMAND_H

#include "state/session.h"

typedef struct {
    const char *name;
    const char *argument; /* for the help; NULL if it takes none */
    const char *means;
    bool (*run)(Session *session, const char *argument, Error *err);
    bool needs_no_network;
} Command;

extern const Command commands[]; /* ends with a NULL name */

const Command *command_find(const char *name); /* NULL if there is none */

bool command_run(Session *session, const char *line, Error *err);

/* Applies lines that each give a setting, as one change to `base`. */
bool command_change(Session *session, const Settings *base, const char *lines,
                    RequestKind request_kind, Error *err);

/* A typed path, with "~/" spelled out. The caller frees it. */
char *command_expand_home(const char *path);

/* Splits a line into its name, which the caller frees, and its value, which is "" if absent. */
char *command_split(const char *line, const char **value);

#endif
