/* Where samples are columns with numbered titles, the outer columns that have no number. */
#ifndef CORRLENS_READ_MISFITS_H
#define CORRLENS_READ_MISFITS_H

#include "read/frame.h"

/* Clears the flags of those whose values are unlike the samples'. If one's values are alike, it
 * fails and asks for "sample-columns", unless the list `ignored` names it. */
bool misfits_drop(const Frame *frame, const char *ignored, bool *is_sample, Error *err);

#endif
