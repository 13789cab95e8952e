/* An analysis against its pin, in words. Each result belongs to the caller, and is NULL if the
 * analysis has no comparison. */
#ifndef CORRLENS_TOPIC_COMPARE_COMPARISON_WORDING_H
#define CORRLENS_TOPIC_COMPARE_COMPARISON_WORDING_H

#include "analysis/comparison.h"

/* The word for a kind of change in a table, and on the screen. */
typedef struct {
    const char *name, *label;
} ChangeName;
extern const ChangeName change_names[CHANGE_KINDS];

/* The settings of `own` that differ from those of `other`, as pin_difference gives them. */
char *wording_differences(const Analysis *own, const Analysis *other);

char *wording_pin_change(const Analysis *analysis);  /* "Pinned: adjust none. Now: adjust age." */
char *wording_pin_line(const Analysis *analysis);    /* the turnover, for a line of any view */
char *wording_pin_outcome(const Analysis *analysis); /* the same in sentences, with shares */

/* What to bear in mind, most pressing first; empty if there is no comparison. */
GPtrArray *wording_pin_cautions(const Analysis *analysis);

/* The change, the outcome and the cautions, as one paragraph. */
char *wording_pin_summary(const Analysis *analysis);

#endif
