/* A look over a dataset under some settings, whether or not they give a network. Immutable. */
#ifndef CORRLENS_ANALYSIS_DATA_REVIEW_H
#define CORRLENS_ANALYSIS_DATA_REVIEW_H

#include "analysis/results.h"
#include "prepare/checks.h"

typedef struct {
    Analysis *analysis;  /* it has its dataset, and perhaps no more */
    Scope *scope;        /* before anything is dropped */
    GPtrArray *findings; /* Finding */
    GPtrArray
        *costs; /* of the rules for missing values, as sentences; none if nothing is missing */
} DataReview;

DataReview *data_review_new(Analysis *analysis, Progress *progress, Error *err);
void data_review_free(DataReview *review);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(DataReview, data_review_free)

/* Whether the variable is a node, before --features and --top-variance choose among them. */
bool data_review_is_feature(const DataReview *review, size_t variable);

/* "79,689,000 edges: ..." with the memory and the text that they will take. The caller frees it. */
char *data_review_size(const DataReview *review);

/* Which variables are features and which covariates, in a sentence. The caller frees it. */
char *data_review_roles(const DataReview *review);

#endif
