/* The numbers behind a demo's figure: the analysis rerun in the ways that its exhibit compares. */
#ifndef CORRLENS_RESAMPLE_EXHIBITION_H
#define CORRLENS_RESAMPLE_EXHIBITION_H

#include "analysis/recovery.h"
#include "inquire/inquiry.h"

/* One of the exhibit's cases; or the present settings, first, if they are none of those. */
typedef struct {
    const char *label;
    bool is_present;
    Settings settings;
    /* For each panel, the EdgeReports that its kind asks for. Those that cannot be had are NaN.
     *   CASES, PSEUDO: one.   MEASURES: one for each of `measures` that is not graphical.
     *   ERRORS, EIGENVALUES: one for each pair, in order.   UNIVERSE: one for 0, 1, ... others. */
    GArray *reports[EXHIBIT_PANELS];
    char *obstacle; /* why the last of those could not be had, or NULL */
} Showing;

typedef struct {
    Inquiry inquiry;
    size_t count;
    Showing showings[MOST_CASES + 1];
    Recovery *recovery; /* if a panel needs it */
} Exhibition;

enum { MEASURED_CASES = 2 };

/* Fails for a source that is no demo. */
extern const InquiryKind exhibition_inquiry;

/* What to look for, and why any number is missing. The caller frees it. */
char *exhibition_note(const Exhibition *exhibition);

static inline const EdgeReport *showing_report(const Showing *showing, size_t panel, size_t index)
{
    return &g_array_index(showing->reports[panel], EdgeReport, index);
}

#endif
