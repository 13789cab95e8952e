/* The figures that an analysis can give. */
#ifndef CORRLENS_TOPIC_FIGURES_H
#define CORRLENS_TOPIC_FIGURES_H

#include "draw/figure.h"
#include "topic/inquiry.h"

/* What a figure is made of. */
typedef struct {
    Listing *listing;
    size_t first, count; /* its rows; or those of the inquiry's own list, where it has one */
    Edge edge;
    Inquiry *inquiry;       /* the answer that the figure's kind asks for, if it does */
    bool has_cursor;        /* it is in the explorer, so what is selected is marked */
    size_t cursor;          /* in the inquiry's own list */
    int columns, rows;      /* the cells that it will fill; 0 in a file */
    unsigned hidden_groups; /* a bit for each group whose samples are not drawn */
    bool is_compact;        /* no blank rows, to stand beside a table */
} FigureInput;

/* Takes and gives up references to what a subject points at, to keep a copy of it. */
void figure_input_hold(const FigureInput *subject);
void figure_input_release(const FigureInput *subject);

bool figure_input_equal(const FigureInput *a, const FigureInput *b);

typedef Figure *FigureBuild(const FigureInput *subject, Error *err);

typedef enum {
    ABOUT_NETWORK, /* as a whole */
    ABOUT_ALL,     /* the same, but it is spared a pass if the network holds all its edges */
    ABOUT_ROWS,    /* the listed edges, as a forest */
    ABOUT_EDGE,    /* the selected edge, and no other */
} About;

typedef struct {
    const char *name;
    const char *means;
    View view;    /* that shows it */
    Stages needs; /* beyond STAGES_SHOWN */
    FigureBuild *build;
    const InquiryKind *inquiry; /* may be NULL */
    About about;
    bool of_edge;        /* it changes with the selected edge */
    SettingId chosen_by; /* set to `name`, it puts this figure in its view; 0 for the view's own */
    bool (*applies)(const Settings *settings); /* NULL if it always does */
    /* About an edge: whether it says if that is kept, which takes all the others; NULL for no. */
    bool (*says_kept)(const Settings *settings);
    size_t rows_to_an_edge; /* in a forest */
    bool takes_pair;        /* a forest that, given no rows, is of the subject's edge */
    bool in_reports;        /* where it applies */
    const char *caption;    /* in a report, before its edge's name; NULL to use its note */
} FigureKind;

extern const FigureKind *const figure_kinds[]; /* ends with NULL */
extern const FigureKind forest_kind, groups_kind, pair_kind, lioness_kind, definitions_kind,
    drivers_kind, influence_kind, means_kind, steps_kind, heatmap_kind, network_kind, nodes_kind,
    compare_kind, path_kind, shuffle_kind, demo_kind, lab_kind;

const FigureKind *figure_of_view(View view); /* NULL if it has none */

/* The view's own figure, or the one that a setting has put in its place. */
const FigureKind *figure_shown(View view, const Settings *settings);

bool figure_applies(const FigureKind *kind, const Settings *settings);

/* Runs the kind's inquiry, unless the subject has the answer, and builds the figure. An edge from a
 * feature to itself means that none is selected. */
Figure *figure_make(const FigureKind *kind, FigureInput subject, Progress *progress, Error *err);

/* The rows that an edge takes in the groups' figure. */
enum { GROUPS_ROWS = MOST_GROUPS + 1 };

#endif
