#include "penalty/regression.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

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

void regression_unite(Regression *regression, const Regression *other)
{
    Term *terms = regression->terms =
        g_renew(Term, regression->terms, regression->count + other->count);
    for (size_t o = 0; o < other->count; o++) {
        const Term term = other->terms[o];
        const size_t t = regression_find(regression, term.feature);
        const bool is_new = t == regression->count || terms[t].feature != term.feature;
        if (is_new)
            memmove(terms + t + 1, terms + t, (regression->count++ - t) * sizeof *terms);
        if (is_new || fabs(term.coefficient) > fabs(terms[t].coefficient))
            terms[t] = term;
    }
}

void regression_trim(Regression *regression, size_t most)
{
    Term *terms = regression->terms;
    while (regression->count > most) {
        size_t least = 0;
        for (size_t t = 1; t < regression->count; t++)
            if (fabs(terms[t].coefficient) < fabs(terms[least].coefficient))
                least = t;
        memmove(terms + least, terms + least + 1, (--regression->count - least) * sizeof *terms);
    }
}

double regression_apply(const Regression *regression, const double *x)
{
    double sum = 0;
    for (size_t t = 0; t < regression->count; t++)
        sum += regression->terms[t].coefficient * x[regression->terms[t].feature];
    return sum;
}
