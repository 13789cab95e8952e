/* Who made an edge: its samples, or under --cluster its people, ranked by how far leaving each out
 * moves it. */
#ifndef CORRLENS_TOPIC_PAIR_INFLUENCE_H
#define CORRLENS_TOPIC_PAIR_INFLUENCE_H

#include "topic/pair/steps.h"

/* The edge without one sample, or one person. */
typedef struct {
    size_t first, count; /* its range in Influence.samples */
    bool is_refitted;    /* else the report has only the screen's estimate, or none */
    EdgeReport report;   /* without it, as from refit_edge */
    double change;       /* from the present edge */
    size_t group, place; /* of its first sample, in Influence.steps */
    char *obstacle;      /* why the refit failed, or NULL */
} LeftOut;

typedef struct {
    Answer inquiry;
    GArray *rows;       /* LeftOut: the refitted first, and the largest change first */
    size_t refitted;    /* rows */
    GArray *samples;    /* of the cohort */
    gsl_matrix *points; /* as from pair_points, of residuals if the edge has any */
    Steps *steps;       /* which give each sample's influence contribution */
    size_t neighbours;  /* the other features that those residuals are given */
} Influence;

/* Every change is first approximated in closed form, in O(samples) for all. Then the strongest are
 * refitted, or all if they are few. */
extern const InquiryKind influence_inquiry;

static inline const LeftOut *influence_at(const Influence *influence, size_t row)
{
    return &g_array_index(influence->rows, LeftOut, row);
}

/* A row's sample or person; and its samples as a list for --exclude. The caller frees each. */
char *influence_name(const Influence *influence, size_t row);
char *influence_ids(const Influence *influence, size_t row);

#endif
