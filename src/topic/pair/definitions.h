/* One edge under every definition: each measure marginal and residual, and the partial
 * correlation. */
#ifndef CORRLENS_TOPIC_PAIR_DEFINITIONS_H
#define CORRLENS_TOPIC_PAIR_DEFINITIONS_H

#include "topic/inquiry.h"

typedef enum { GIVEN_NOTHING, GIVEN_COVARIATES, GIVEN_ALL } Conditioning;
extern const char *const conditioning_names[]; /* "marginal", "residual", "partial" */

typedef struct {
    Conditioning given;
    const Measure *measure;
    const char *adjustment; /* as for --adjust, or NULL */
    const Penalty *penalty; /* that a partial correlation took */
    bool is_present;        /* it is the analysis's own */
    bool is_pending;        /* its numbers come with the next run */
    bool is_costly;         /* only its memory kept it from being fitted, so it can be chosen */
    EdgeReport report;      /* as from pair_report, with a demo's truth; NaN without numbers */
    char *obstacle;         /* why it cannot be had, or NULL */
} Definition;

typedef struct {
    Answer inquiry;
    /* Definition. Pearson's marginal, residual and partial edges come first, and those with units
     * of their own last. */
    GArray *rows;
    /* Of the residual rows, which are missing if it is NULL: the analysis's own, or else that of
     * the last answer about these data. */
    const char *adjustment;
    Analysis *prepared[GIVEN_ALL + 1]; /* kept for the next edge; each may be NULL */
} Definitions;

/* Each row is what the analysis would give with that --edge and --adjust, but for resampling.
 * Among many features the first answer is unfinished, with the partial correlation pending. */
extern const InquiryKind definitions_inquiry;

static inline const Definition *definitions_at(const Definitions *definitions, size_t row)
{
    return &g_array_index(definitions->rows, Definition, row);
}

/* What a row's numbers are: "correlation", "covariance", ... Only rows with the same can stand on
 * one axis. */
const char *definitions_scale(const Definitions *definitions, const Definition *row);

/* The row that is the analysis's own. */
size_t definitions_present(const Definitions *definitions);

#endif
