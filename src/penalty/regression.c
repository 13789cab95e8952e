#include "penalty/regression.h"

#include "base/memory.h"

Regression *regressions_new(size_t count, const Regression *start)
{
    Regression *regressions = NEW(Regression, count);
    for (size_t j = 0; j < count; j++) {
        Regression *own = &regressions[j];
        *own = start ? start[j] : (Regression){ .variance = 1 };
        own->terms = g_memdup2(own->terms, own->count * sizeof(Term));
    }
    return regressions;
}

void regressions_free(Regression *regressions, size_t count)
{
    for (size_t j = 0; regressions && j < count; j++)
        g_free(regressions[j].terms);
    g_free(regressions);
}

size_t regression_find(const Regression *regression, size_t feature)
{
    size_t low = 0;
    size_t high = regression->count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (regression->terms[middle].feature < feature)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double regression_coefficient(const Regression *regression, size_t feature)
{
    const size_t t = regression_find(regression, feature);
    const bool found = t < regression->count && regression->terms[t].feature == feature;
    return found ? regression->terms[t].coefficient : 0;
}

double regression_apply(const Regression *regression, const double *x)
{
    double sum = 0;
    for (size_t t = 0; t < regression->count; t++)
        sum += regression->terms[t].coefficient * x[regression->terms[t].feature];
    return sum;
}
