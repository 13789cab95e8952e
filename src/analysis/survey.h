/* A look over a dataset under some settings, whether or not they give a network. Immutable. */
#ifndef CORRLENS_ANALYSIS_SURVEY_H
#define CORRLENS_ANALYSIS_SURVEY_H

#include "analysis/analysis.h"
#include "data/checks.h"

typedef struct {
    Analysis *analysis;  /* it has its dataset, and perhaps no more */
    Scope *scope;        /* before anything is dropped */
    GPtrArray *findings; /* Finding */
    GPtrArray
        *prices; /* of the rules for missing values, as sentences; none if nothing is missing */
} Survey;

Survey *survey_new(Analysis *analysis, Progress *progress, Error *err);
void survey_free(Survey *survey);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Survey, survey_free)

/* Whether the variable is a node, before --features and --top-variance choose among them. */
bool survey_is_feature(const Survey *survey, size_t variable);

/* "79,689,000 edges: ..." with the memory and the text that they will take. The caller frees it. */
char *survey_size(const Survey *survey);

/* Which variables are features and which covariates, in a sentence. The caller frees it. */
char *survey_roles(const Survey *survey);

#endif
