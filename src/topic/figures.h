/* What every kind of figure has in common. Each topic defines its own kinds. */
#ifndef CORRLENS_TOPIC_FIGURES_H
#define CORRLENS_TOPIC_FIGURES_H

#include "draw/figure.h"
#include "topic/inquiry.h"

/* What a figure is made of. */
typedef struct {
    Listing *listing;
    size_t first, count; /* its rows; or those of the inquiry's own list, where it has one */
    Edge edge;
    Answer *inquiry;        /* the answer that the figure's kind asks for, if it does */
    bool has_cursor;        /* it is in the explorer, so what is selected is marked */
    size_t cursor;          /* in the inquiry's own list */
    int columns, rows;      /* the cells that it will fill; 0 in a file */
    bool in_pixels;         /* those cells show true pixels */
    unsigned hidden_groups; /* a bit for each group whose samples are not drawn */
    bool is_compact;        /* no blank rows, to stand beside a table */
} FigureInput;

/* Takes and gives up references to what an input points at, to keep a copy of it. */
void figure_input_hold(const FigureInput *input);
void figure_input_release(const FigureInput *input);

bool figure_input_equal(const FigureInput *a, const FigureInput *b);

typedef Figure *FigureBuild(const FigureInput *input, Error *err);

typedef enum {
    ABOUT_NETWORK, /* the network as a whole */
    ABOUT_ALL,     /* every edge of the network, which is then worth keeping in memory */
    ABOUT_ROWS,    /* the listed edges, as a forest */
    ABOUT_EDGE,    /* the selected edge, and no other */
} About;

typedef struct {
    const char *name;
    const char *means;

    Stages needs; /* beyond STAGES_SHOWN */
    FigureBuild *build;
    const InquiryKind *inquiry; /* may be NULL */
    About about;
    bool of_edge; /* it changes with the selected edge */

    bool (*applies)(const Settings *settings); /* NULL if it always does */
    /* For ABOUT_EDGE: whether the figure says that its edge is kept. To know that, all the other
     * edges must be tested too. NULL if it never does. */
    bool (*says_kept)(const Settings *settings);
    bool has_row_for_group; /* a forest in which each group has a row, above the estimate's */
    bool takes_pair;        /* a forest that, given no rows, is of the input's edge */
    bool in_reports;        /* where it applies */
    const char *caption;    /* in a report, before its edge's name; NULL to use its note */
} FigureKind;

/* Declares each kind that view_list.h names. */
#define FIGURES_COLUMN(id, name, help, tab, page, screen, table, figures) figures
#define FIGURE(place, kind) extern const FigureKind kind;
#define FIGURE_IF(place, kind, member, value) FIGURE(place, kind)
#define NO_FIGURE
VIEW_LIST(FIGURES_COLUMN)
#undef FIGURE
#undef FIGURE_IF
#undef NO_FIGURE

bool figure_applies(const FigureKind *kind, const Settings *settings);

/* Runs the kind's inquiry, unless the input has the answer, and builds the figure. An edge from a
 * feature to itself means that none is selected. */
Figure *figure_make(const FigureKind *kind, FigureInput input, Progress *progress, Error *err);

/* The rows that an edge takes in a forest of that kind. */
static inline size_t figure_rows_to_an_edge(const FigureKind *kind, const Cohort *cohort)
{
    return kind->has_row_for_group ? cohort->group_count + 1 : 1;
}

#endif
