/* Some of a cohort's samples, person by person. Without clusters, each sample is a person. */
#ifndef CORRLENS_ANALYSIS_PERSON_SAMPLES_H
#define CORRLENS_ANALYSIS_PERSON_SAMPLES_H

#include "prepare/cohort.h"

typedef struct {
    size_t people;   /* in order of appearance */
    size_t *starts;  /* each one's first place in `samples`, and then the end */
    GArray *samples; /* of the cohort */
} PersonSamples;

PersonSamples person_samples_of(const Cohort *cohort, const GArray *samples);
void person_samples_clear(PersonSamples *by_person);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PersonSamples, person_samples_clear)

static inline size_t person_samples_count(const PersonSamples *by_person, size_t person)
{
    return by_person->starts[person + 1] - by_person->starts[person];
}

static inline size_t person_samples_at(const PersonSamples *by_person, size_t person, size_t index)
{
    return indices_at(by_person->samples, by_person->starts[person] + index);
}

#endif
