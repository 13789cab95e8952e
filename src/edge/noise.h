/* Samples that differ in noise. A few noisy samples dominate every feature, so correlations vary as
 * if there were fewer samples. One pair cannot show that, but the whole table can. */
#ifndef CORRLENS_EDGE_NOISE_H
#define CORRLENS_EDGE_NOISE_H

#include "adjust/fit.h"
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

/* The same for the ranks of residuals. Adjusting spreads a noisy sample's error over the other
 * residuals, in one pattern for every feature, and ranking magnifies that pattern. Real edges would
 * hide it in the table itself, so this ranks independent normal features with the table's noise
 * scales, from a fixed seed. It is 1 if the table shows no unequal noise. */
double noise_inflation_of_ranks(const Residuals *residuals, Error *err);

#endif
