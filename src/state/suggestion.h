/* Something that a user could choose next, in a picker or by completion. */
#ifndef CORRLENS_STATE_SUGGESTION_H
#define CORRLENS_STATE_SUGGESTION_H

#include "base/text.h"

typedef struct {
    const char *heading; /* of its group; may be NULL */
    char *label;         /* also the value, as it would be typed */
    char *means;
    char *lines;    /* that make the choice, for command_change */
    char *obstacle; /* why it cannot apply now, or NULL */
    bool current;
    bool leads_on; /* it only begins a value, and more offers follow from it */
} Offer;

/* Each gives an array of Offer *, which may be empty. */
GPtrArray *offers_new(void);
Offer *offers_add(GPtrArray *offers, const char *name, const char *label, const char *means);

/* For an offer that is not made by "NAME LABEL". Takes over `lines`. */
Offer *offers_add_lines(GPtrArray *offers, char *lines, const char *label, const char *means);

#endif
