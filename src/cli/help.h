/* --help, from the tables of verbs, figures and settings. */
#ifndef CORRLENS_CLI_HELP_H
#define CORRLENS_CLI_HELP_H

#include "cli/verbs.h"

/* Explains `topic` if it is "all" or a setting; or else the verb; or else the program, in two
 * screens. Each may be NULL. */
void help_print(const Verb *verb, const char *topic);

#endif
