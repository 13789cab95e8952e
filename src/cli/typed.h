/* A setting on the command line that would have no effect is refused. That does not apply to those
 * that an example or a saved analysis brings.
 *
 * There are two exceptions. A setting may have its default, or only say how the program runs, as
 * scripts do for every verb. And a line with --view describes a whole screen, as the explorer and
 * reports print it, so the settings that the verb leaves unused are only remarked on. */
#ifndef CORRLENS_CLI_TYPED_H
#define CORRLENS_CLI_TYPED_H

#include "cli/verbs.h"
#include "settings/changes.h"

/* `typed` is the command line's Assignments, which made the request's settings. */
bool typed_check(const Verb *verb, const Request *request, const GArray *typed, Error *err);

/* The part of that which holds for the explorer too: a second file or list would drop the first.
 * `remarks` may be NULL. */
bool typed_check_repeats(const GArray *typed, GString *remarks, Error *err);

/* Resets the view settings that describe a screen, such as its selected edge, where they would
 * otherwise shorten or reorder the verb's table. */
void typed_settle(const Verb *verb, const GArray *typed, ViewSettings *view);

#endif
