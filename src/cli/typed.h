/* A setting that is typed either counts or is refused. Those that a source brings are not typed.
 *
 * Two kinds of line are let through. One gives a setting its default, or only says how the program
 * runs, as scripts do for every verb. The other has --view or --pair, as the lines do that the
 * explorer and reports print: it describes a whole screen, so what the verb leaves unused of it is
 * only remarked on. */
#ifndef CORRLENS_CLI_TYPED_H
#define CORRLENS_CLI_TYPED_H

#include "cli/verbs.h"
#include "settings/changes.h"

/* `typed` is the command line's Assignments, which made the request's settings. */
bool typed_check(const Verb *verb, const Request *request, const GArray *typed, Error *err);

/* The part of that which holds for the explorer too: a second file or list would drop the first.
 * `remarks` may be NULL. */
bool typed_check_repeats(const GArray *typed, GString *remarks, Error *err);

/* Keeps a view's settings that were not typed from a verb that was not asked to follow them. */
void typed_settle(const Verb *verb, const GArray *typed, ViewSettings *view);

#endif
