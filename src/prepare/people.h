/* Which samples come from one person. */
#ifndef CORRLENS_PREPARE_PEOPLE_H
#define CORRLENS_PREPARE_PEOPLE_H

#include "prepare/cohort.h"

/* Each of the scope's samples' person, numbered from 0 in order of appearance, where `cluster`
 * names a column; else NULL. Unless `cluster` is given, if only as "none", IDs that repeat are an
 * error that asks for it. The caller frees `*people`. */
bool people_find(const Dataset *dataset, const Scope *scope, const char *cluster, size_t **people,
                 Error *err);

/* Fails with the same question if the cohort's values show that a column names people. */
bool people_check_values(const Cohort *cohort, Error *err);

/* What --cluster and --adjust call the column of IDs. */
const char *people_id_title(const Dataset *dataset);

/* Whether IDs that repeat are adjusted for, so that an edge is one within people. */
bool people_ids_are_adjusted(const Dataset *dataset, const Scope *scope);

/* The samples among `members` of each person who has any, as arrays of places in `members`, in
 * order of appearance. */
GPtrArray *people_group(const size_t *people, const GArray *members);

#endif
