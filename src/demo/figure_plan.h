/* What a demo's own figure is made of. */
#ifndef CORRLENS_DEMO_FIGURE_PLAN_H
#define CORRLENS_DEMO_FIGURE_PLAN_H

#include <stdbool.h>

enum { DEMO_PANELS = 2, MOST_CASES = 4 };

typedef enum {
    PANEL_NOTHING,
    /* Of the selected edge: */
    PANEL_SAMPLES,       /* its scatterplot, perhaps with one variable held nearly fixed */
    PANEL_PRODUCTS,      /* the products of its residuals, against the uniform variable */
    PANEL_GROUPS,        /* its estimate in each group, and their difference */
    PANEL_CASES,         /* its estimate in each case */
    PANEL_PSEUDO_VALUES, /* the gap between the groups' LIONESS pseudo-values, in each case */
    PANEL_UNIVERSE,      /* as the other features are added one by one */
    /* Of all edges: */
    PANEL_EDGES,        /* the first few */
    PANEL_ERRORS,       /* how far each is from its truth, in each case */
    PANEL_EIGENVALUES,  /* of their matrix, in each case */
    PANEL_RECOVERY,     /* the true and false edges, as more are kept */
    PANEL_GROUP_GRAPHS, /* the kept edges, as a circular graph for each group */
    PANEL_KINDS
} DemoPanel;

/* A case is an analysis to compare: the present one, with these settings changed. */
typedef struct {
    const char *label;
    const char *settings; /* as on a command line */
} Case;

typedef struct {
    DemoPanel panels[DEMO_PANELS];
    Case cases[MOST_CASES + 1]; /* ends with a NULL label */
    const char *held;           /* the variable that PANEL_SAMPLES holds nearly fixed, or NULL */
    bool shows_p;               /* PANEL_CASES prints the p-value, where it would the truth */
    bool marks_first_sample;    /* the scatterplot draws a ring around the first sample */
} FigurePlan;

#endif
