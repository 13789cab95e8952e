/* A pair's joint distribution function on a grid, and the measures of it by quadrature: the truth
 * of a demo where no formula gives it. */
#ifndef CORRLENS_EDGE_JOINT_H
#define CORRLENS_EDGE_JOINT_H

#include <stddef.h>

/* One part of a mixture. Either SD may be 0. */
typedef struct {
    double weight;
    double mean[2], sd[2];
    double covariance;
} Bivariate;

typedef struct Joint Joint;

typedef double JointMeasure(const Joint *joint);
JointMeasure joint_spearman, joint_kendall, joint_bicor, joint_dcor, joint_mi;

/* A measure of the mixture, to four decimals and within 0.002; NaN if a grid half as fine does not
 * bear that out. Mutual information is that of `bins` equally likely bins. */
double joint_evaluate(JointMeasure *measure, const Bivariate *parts, size_t count, size_t bins);

#endif
