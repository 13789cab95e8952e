/* Settings whose value is a list of names. */
#ifndef CORRLENS_SETTINGS_LISTS_H
#define CORRLENS_SETTINGS_LISTS_H

#include "base/error.h"

/* A name as the start of a list, in a setting or a command: it gets a comma first if it would be
 * read as something else, as "none" or "@x" would. The caller frees it. */
char *list_start(const char *name);

/* Adds `items`, itself a list, to a setting's interned list, which may be NULL. A list in a file is
 * spelt out first. */
bool list_extend(const char **list, const char *items, Error *err);

#endif
