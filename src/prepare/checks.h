/* Checks for what spoils a network. Each finding names the problem, and the setting that mends
 * it. */
#ifndef CORRLENS_PREPARE_CHECKS_H
#define CORRLENS_PREPARE_CHECKS_H

#include "base/progress.h"
#include "prepare/finding.h"

/* An array that owns its Findings, in the order of their kinds; NULL if cancelled. O(n p): the
 * scale, the outliers and the components are judged from an even sample of the features. */
GPtrArray *checks_run(const CheckSubject *subject, Progress *progress, Error *err);

#endif
