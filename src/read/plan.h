/* Which cells of the frames become which samples and variables. */
#ifndef CORRLENS_READ_PLAN_H
#define CORRLENS_READ_PLAN_H

#include "read/layout.h"
#include "read/series.h"

typedef struct {
    const Frame *frame, *sheet;
    Layout layout;
    Names *ids;            /* of the samples, repeats included */
    GArray *places;        /* each sample's row or column in the frame */
    GArray *sheet_rows;    /* and its row in the sheet */
    Names *names;          /* of the variables, all different; the ignored are among them */
    GArray *series;        /* Series, one for each of `names` */
    bool *ignored;         /* likewise */
    GArray *other_columns; /* Aside */
} Plan;

/* `sheet` may be NULL. Says in `notes` what it leaves out. */
Plan *plan_new(const Frame *frame, const Frame *sheet, const ReadOptions *options, GPtrArray *notes,
               Error *err);
void plan_free(Plan *plan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Plan, plan_free)

static inline const Series *plan_series(const Plan *plan, size_t variable)
{
    return &g_array_index(plan->series, Series, variable);
}

#endif
