#include "analysis/person_samples.h"

#include "prepare/people.h"

PersonSamples person_samples_of(const Cohort *cohort, const GArray *samples)
{
    g_autoptr(GPtrArray) places = cohort->people ? people_group(cohort->people, samples) : NULL;
    const size_t people = places ? places->len : samples->len;
    const PersonSamples by_person = { people, NEW(size_t, people + 1),
                                      g_array_set_size(indices_new(), samples->len) };
    for (size_t person = 0, next = 0; person < people; person++) {
        const GArray *own = places ? places->pdata[person] : NULL;
        for (size_t r = 0; r < (own ? own->len : 1); r++)
            g_array_index(by_person.samples, size_t, next++) =
                indices_at(samples, own ? indices_at(own, r) : person);
        by_person.starts[person + 1] = next;
    }
    return by_person;
}

void person_samples_clear(PersonSamples *by_person)
{
    g_free(by_person->starts);
    g_array_unref(by_person->samples);
}
