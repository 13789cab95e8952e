#include "analysis/absence.h"

static size_t find_absent(const Cohort *cohort, const char *text)
{
    const Names *names = cohort->dataset->names;
    const size_t named = names_find(names, text);
    if (named != NOT_FOUND)
        return cohort_feature_of(cohort, named) == NOT_FOUND ? named : NOT_FOUND;
    for (size_t f = 0; f < cohort_features(cohort); f++)
        if (text_contains(cohort_feature_name(cohort, f), text))
            return NOT_FOUND;
    for (size_t v = 0; v < names_count(names); v++)
        if (text_contains(names_at(names, v), text))
            return v;
    return NOT_FOUND;
}

bool absence_check(const Analysis *analysis, const char *text, Error *err)
{
    const Cohort *cohort = analysis->cohort;
    const size_t variable = find_absent(cohort, text);
    if (variable == NOT_FOUND)
        return true;
    const char *name = names_at(cohort->dataset->names, variable);
    if (cohort_why_gone(cohort, variable))
        return fail(err, "%s was %s", name, cohort_why_gone(cohort, variable));
    return fail(err, "%s is not among the features of this analysis: %s", name,
                cohort->scope->is_feature[variable] ? "--features or --top-variance leaves it out"
                                                    : "it is a covariate");
}
