/* Some of a cohort's samples, person by person. Without clusters, each sample is a person. */
#ifndef CORRLENS_ANALYSIS_ROSTER_H
#define CORRLENS_ANALYSIS_ROSTER_H

#include "prepare/cohort.h"

typedef struct {
    size_t people;   /* in order of appearance */
    size_t *starts;  /* each one's first place in `samples`, and then the end */
    GArray *samples; /* of the cohort */
} Roster;

Roster roster_of(const Cohort *cohort, const GArray *samples);
void roster_clear(Roster *roster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Roster, roster_clear)

static inline size_t roster_count(const Roster *roster, size_t person)
{
    return roster->starts[person + 1] - roster->starts[person];
}

static inline size_t roster_sample(const Roster *roster, size_t person, size_t index)
{
    return indices_at(roster->samples, roster->starts[person] + index);
}

#endif
