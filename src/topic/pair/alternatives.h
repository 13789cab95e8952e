/* One edge under alternatives: other definitions, other adjustments, or a sample left out. All
 * three lists have one shape, for tables and figures. */
#ifndef CORRLENS_TOPIC_PAIR_ALTERNATIVES_H
#define CORRLENS_TOPIC_PAIR_ALTERNATIVES_H

#include "topic/inquiry.h"

/* The edge under one alternative. It owns its name and kind, and borrows the rest. */
typedef struct {
    char *name, *kind;
    const EdgeReport *report;
    double change;        /* from the present edge; NaN if the two are not alike */
    bool is_guess;        /* approximated in closed form, not refitted */
    const char *obstacle; /* why it has no numbers, or NULL */
    bool has_contribution;
    double contribution; /* of a sample: its influence function */
} Alternative;

void alternative_clear(Alternative *alternative);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Alternative, alternative_clear)

/* Each `char *` is a paragraph that the caller frees. */
typedef struct {
    const char *name;
    const InquiryKind *inquiry;
    const char *name_heading, *kind_heading; /* the second may be NULL */
    bool shows_change, shows_p;
    size_t (*count)(const Answer *answer);
    Alternative (*at)(const Answer *answer, size_t row);
    char *(*title)(const Answer *answer);
    char *(*caution)(const Answer *answer);
    char *(*describe)(const Answer *answer, size_t row);
} AlternativesKind;

extern const AlternativesKind definitions_alternatives, drivers_alternatives,
    influence_alternatives;

/* An estimate or a change, with digits enough to show the largest change. */
Numeral alternatives_number(const AlternativesKind *alternatives, const Answer *answer,
                            double number);

#endif
