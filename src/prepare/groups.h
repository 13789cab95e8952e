/* The groups of a cohort that is being built: from levels of a column, or from bands of one. */
#ifndef CORRLENS_PREPARE_GROUPS_H
#define CORRLENS_PREPARE_GROUPS_H

#include "prepare/cohort.h"

/* Names the groups that --group asks for, and keeps only their samples. In the list of levels, A+B
 * pools two, and "rest" pools all that no other group has; a level of that very name wins. */
bool groups_choose(Cohort *cohort, const char *text, Error *err);

/* Lists each group's members, once no more samples will be dropped. */
bool groups_assign_members(Cohort *cohort, Error *err);

/* Whether a sample of the dataset has a level that --group did not choose. A derived cohort does
 * not know. */
bool groups_leave_out(const Cohort *cohort, size_t sample);

#endif
