/* Samples that differ in noise. A few noisy samples dominate every feature, so correlations vary as
 * if there were fewer samples. One pair cannot show that, but the whole table can. */
#ifndef CORRLENS_EDGE_NOISE_H
#define CORRLENS_EDGE_NOISE_H

#include "base/memory.h"

/* How many times more a typical correlation varies than it would if all samples were equally noisy.
 * It is exactly 1 unless the table shows an excess beyond chance, and for fewer than three
 * features. `centred` is features × samples, where NaN is a missing value, and the samples are
 * worth `effective` independent ones. Returns NaN and a message if memory runs out.
 * O(features × samples × the smaller of the two). */
double noise_inflation(const gsl_matrix *centred, double effective, Error *err);

/* Each sample's noise, up to a common factor: the root mean square of its standardised values. The
 * caller frees the list. */
double *noise_scales(const gsl_matrix *centred);

#endif
