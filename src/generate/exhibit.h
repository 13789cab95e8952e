/* What a demo's own figure is made of. */
#ifndef CORRLENS_GENERATE_EXHIBIT_H
#define CORRLENS_GENERATE_EXHIBIT_H

#include <stdbool.h>

enum { EXHIBIT_PANELS = 2, MOST_CASES = 3 };

typedef enum {
    EXHIBIT_NOTHING,
    /* Of the selected edge: */
    EXHIBIT_SAMPLES,  /* its scatterplot, perhaps with `held` nearly fixed */
    EXHIBIT_PRODUCTS, /* its residuals' products along the carrier */
    EXHIBIT_GROUPS,   /* in each group, and their difference */
    EXHIBIT_CASES,    /* in each case */
    EXHIBIT_MEASURES, /* under every measure, in two cases */
    EXHIBIT_PSEUDO,   /* the gap between the groups' LIONESS pseudo-values, in each case */
    EXHIBIT_UNIVERSE, /* as the other features are added one by one */
    /* Of all edges: */
    EXHIBIT_EDGES,       /* the first few */
    EXHIBIT_ERRORS,      /* how far each is from its truth, in each case */
    EXHIBIT_EIGENVALUES, /* of their matrix, in each case */
    EXHIBIT_RECOVERY,    /* true and false ones, as more are kept */
    EXHIBIT_RINGS,       /* those kept, in a ring for each group */
    EXHIBIT_KINDS
} ExhibitKind;

/* An analysis to compare: the present one, with these settings on top. */
typedef struct {
    const char *label;
    const char *settings; /* as on a command line */
} Case;

typedef struct {
    ExhibitKind panels[EXHIBIT_PANELS];
    Case cases[MOST_CASES + 1]; /* ends with a NULL label */
    const char *held;           /* a variable, or NULL */
    bool rings_first;           /* the scatterplot points out the first sample */
} Exhibit;

#endif
