/* The groups of a cohort that is being built. */
#ifndef CORRLENS_PREPARE_GROUPS_H
#define CORRLENS_PREPARE_GROUPS_H

#include "prepare/cohort.h"

/* Names the groups that --group asks for, and keeps only their samples. */
bool groups_choose(Cohort *cohort, const char *text, Error *err);

/* Lists each group's members, once no more samples will be dropped. */
void groups_assign_members(Cohort *cohort);

#endif
