#include "module/evidence.h"

#include "base/numeric.h"

#include <gsl/gsl_sf_gamma.h>
#include <math.h>

#define LEAST_ODDS 100.0

/* r², capped at 1 − 1/df. So few degrees of freedom cannot show a closer fit, and without the cap
 * a perfect one would count as infinite evidence. */
static double explained(double r, double df)
{
    return fmin(r * r, 1 - 1 / fmax(df, 1));
}

/* Laplace's approximation: the loading has the standard error 1/√df, and a prior that is flat on
 * 0.3 < |r| < 1, so it costs ln(1.4 √(df/2π)), or about ½ ln(df/π). The module's prior odds are its
 * share of the features. */
double evidence_of_member(const Profiles *profiles, size_t feature, double r, size_t size)
{
    const double df = fmax(profiles->df[feature], 1), p = (double)profiles->rows->size1;
    const double ratio = -(df - 1) / 2 * log1p(-explained(r, df));
    return fmin(ratio - log(df / G_PI) / 2, profiles->entropy[feature]) - log(p / (double)size);
}

typedef struct {
    double size, eigenvalue, df, entropy; /* sums over some members */
} Core;

/* The ratio is −(df − 1)/2 ln det R, where the correlation matrix R has one eigenvalue λ and the
 * other m − 1 alike. */
static double evidence_of_core(Core core, size_t features)
{
    const double m = core.size, df = fmax(core.df / m, 1), lambda = fmax(core.eigenvalue, 1);
    const double ratio = -(df - 1) / 2 * (log(lambda) + (m - 1) * log((m - lambda) / (m - 1)));
    return fmin(ratio - m * log(df) / 2, (core.entropy - m * G_LN2) * (m - 1) / m) -
           gsl_sf_lnchoose((unsigned)features, (unsigned)m);
}

bool evidence_shows_module(const Profiles *profiles, const GArray *members, const double *eigengene)
{
    g_autofree double *shares = NEW(double, members->len);
    g_autofree uint32_t *order = NEW(uint32_t, members->len);
    for (size_t i = 0; i < members->len; i++) {
        const size_t f = indices_at(members, i);
        shares[i] = explained(profiles_correlation(profiles, f, eigengene), profiles->df[f]);
    }
    vector_order(shares, members->len, order);
    Core core = { 0 };
    for (size_t i = members->len; i-- > 0;) {
        const size_t f = indices_at(members, order[i]);
        core = (Core){ core.size + 1, core.eigenvalue + shares[order[i]], core.df + profiles->df[f],
                       core.entropy + profiles->entropy[f] };
        if (core.size >= LEAST_MODULE &&
            evidence_of_core(core, profiles->rows->size1) > log(LEAST_ODDS))
            return true;
    }
    return false;
}
