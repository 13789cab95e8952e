/* The steps that give a cohort its two ends. The table of features is prepared whole, as if for all
 * pairs, so that an edge is the same in either family. What is no part of that table is set aside
 * meanwhile. Each step does nothing if the cohort has no `ends`. */
#ifndef CORRLENS_PREPARE_COHORT_ENDS_H
#define CORRLENS_PREPARE_COHORT_ENDS_H

#include "prepare/cohort.h"

/* Takes out of the scope the features that have this mark, and returns them. */
GArray *cohort_set_aside(Cohort *cohort, End mark);

/* Moves the second table's features to a cohort of their own, to be prepared from the start with
 * this one's samples and groups and no covariates. NULL if there is no second table. */
Cohort *cohort_split_second(Cohort *cohort);

/* Once that is prepared, takes over its notes, and drops the samples that it dropped. */
void cohort_follow_second(Cohort *cohort, const Cohort *second);

/* The assay of the table that the cohort is preparing, with the values of `source`. */
Assay *cohort_assay(const Cohort *cohort, const Dataset *source);

/* Changes the features' standard deviations, so that --top-variance keeps those that were asked
 * about and otherwise chooses among the ends. Returns how many more it must keep for that. */
size_t cohort_spare_ends(const Cohort *cohort, double *sd);

/* Adds the `columns` and the `second` table that were set aside, drops the features that are at
 * neither end, and puts the rest in the order of edge/family.h. */
bool cohort_arrange_ends(Cohort *cohort, const Losses *losses, const GArray *columns,
                         const Cohort *second, Error *err);

#endif
