/* What drives an edge: covariates, leading components and other features, ranked by how far
 * adjusting for each moves it. */
#ifndef CORRLENS_TOPIC_PAIR_DRIVERS_H
#define CORRLENS_TOPIC_PAIR_DRIVERS_H

#include "topic/inquiry.h"

typedef enum { DRIVER_COVARIATE, DRIVER_COMPONENTS, DRIVER_FEATURE, DRIVER_KINDS } DriverKind;
extern const char *const driver_kind_names[DRIVER_KINDS];

typedef struct {
    DriverKind kind;
    const char *name;       /* a column's, or "pc:2" */
    bool is_adjusted;       /* already, so its row is the edge without it */
    const char *adjustment; /* the whole --adjust that gives its row; "" for none */
    EdgeReport report;      /* as from refit_edge; NaN without numbers */
    double change;          /* from the present edge */
    size_t lost;            /* samples that this adjustment drops */
    bool is_costly;         /* it loses over a fifth of them, so it is ranked after the rest */
    double share;           /* of the features' variance in the last component added; else 0 */
    bool is_overall;        /* it is the first component, and every feature rises with it */
    char *obstacle;         /* why it has no numbers, or NULL */
    size_t terms;           /* that --basis auto chose for this adjustment; 0 if not asked */
    Analysis *prepared;     /* kept for the next edge; may be NULL */
} Driver;

typedef struct {
    Answer inquiry;
    GArray *rows;    /* Driver, the largest change first */
    size_t screened; /* the features that were considered */
    size_t features; /* those of them that have rows */
} Drivers;

/* Every row is a refit under the present settings. Features are first
 * screened in closed form; a graphical edge is given them already, so it lists none. */
extern const InquiryKind drivers_inquiry;

static inline const Driver *drivers_at(const Drivers *drivers, size_t row)
{
    return &g_array_index(drivers->rows, Driver, row);
}

#endif
