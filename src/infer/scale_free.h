/* How well each soft power gives connectivities that follow a power law (Zhang and Horvath 2005),
 * as WGCNA's pickSoftThreshold judges it. */
#ifndef CORRLENS_INFER_SCALE_FREE_H
#define CORRLENS_INFER_SCALE_FREE_H

#include "edge/sweep.h"

enum { SOFT_POWERS = 15 };
#define SCALE_FREE_ENOUGH 0.85

extern const double soft_powers[SOFT_POWERS];

typedef struct {
    double fit[SOFT_POWERS];          /* R², negated where the slope rises */
    double connectivity[SOFT_POWERS]; /* the mean */
} ScaleFree;

bool scale_free_fit(const EdgeSource *source, bool is_signed, ScaleFree *out, Progress *progress,
                    Error *err);

/* The first power whose fit is enough, or NaN. */
double scale_free_power(const ScaleFree *fits);

#endif
