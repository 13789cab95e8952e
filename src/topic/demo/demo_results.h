/* The numbers behind a demo's figure: the analysis rerun in the ways that its figure plan compares.
 */
#ifndef CORRLENS_TOPIC_DEMO_DEMO_RESULTS_H
#define CORRLENS_TOPIC_DEMO_DEMO_RESULTS_H

#include "analysis/recovery.h"
#include "topic/inquiry.h"

/* One of the figure plan's cases; or the present settings, first, if they are none of those. Where
 * that would make too many, the last case is left out. */
typedef struct {
    const char *label;
    bool is_present;
    Settings settings;
    /* For each panel, the EdgeReports that its kind asks for. Those that cannot be had are NaN.
     *   CASES, PSEUDO_VALUES: one.
     *   ERRORS, EIGENVALUES: one for each pair, in order.   UNIVERSE: one for 0, 1, ... others. */
    GArray *reports[DEMO_PANELS];
    char *obstacle; /* why the last of those could not be had, or NULL */
} CaseResults;

typedef struct {
    Answer inquiry;
    size_t count;
    CaseResults reruns[MOST_CASES];
    Recovery *recovery; /* if a panel needs it */
} DemoResults;

/* Fails for a source that is no demo. */
extern const InquiryKind demo_results_inquiry;

/* What to look for, and why any number is missing. The caller frees it. */
char *demo_results_note(const DemoResults *results);

static inline const EdgeReport *case_report(const CaseResults *rerun, size_t panel, size_t index)
{
    return &g_array_index(rerun->reports[panel], EdgeReport, index);
}

#endif
