/* Most edges of a large family are too weak to matter. Where an edge is a dot product, a screen
 * bounds it from a product in single precision, and computes in double precision only the pairs
 * that may reach a tile's least_key or least_size. */
#ifndef CORRLENS_INFER_SCREEN_H
#define CORRLENS_INFER_SCREEN_H

#include "infer/test.h"

/* Replaces a test by a screened one, which gives the same edges to within rounding. It does nothing
 * unless the test is of one group or two, straight from test_new, and of a family large enough for
 * a screen to save time. Fails only if memory runs out, and then leaves the test as it was. */
bool screen_if_it_pays(Test **test, Error *err);

bool test_is_screened(const Test *test);

#endif
