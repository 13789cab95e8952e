/* The true value of a measure in a demo's population, where no formula gives it. The pair's joint
 * distribution function is laid on a grid, and the measure is found by quadrature. */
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

/* A measure of the mixture, to four decimals and within 0.002. It is NaN if a grid half as fine
 * differs by more. Mutual information is that of `bins` equally likely bins. */
double joint_evaluate(JointMeasure *measure, const Bivariate *parts, size_t count, size_t bins);

#endif
