/* Something that a user could choose next, in a picker or by completion. */
#ifndef CORRLENS_STATE_SUGGESTION_H
#define CORRLENS_STATE_SUGGESTION_H

#include "base/text.h"

typedef struct {
    const char *heading; /* of its group; may be NULL */
    char *label;         /* also the value, as it would be typed */
    const char *key;     /* that does the same; may be NULL */
    char *means;
    char *lines;    /* that make the choice, for command_change */
    char *obstacle; /* why it cannot apply now, or NULL */
    bool current;
    bool leads_on; /* it only begins a value, and more suggestions follow from it */
} Suggestion;

/* An empty array that owns its Suggestions, and a way to add one that runs "NAME LABEL". */
GPtrArray *suggestions_new(void);
Suggestion *suggestions_add(GPtrArray *suggestions, const char *name, const char *label,
                            const char *means);

/* For a suggestion that is not made by "NAME LABEL". Takes over `lines`. */
Suggestion *suggestions_add_lines(GPtrArray *suggestions, char *lines, const char *label,
                                  const char *means);

#endif
