#include "penalty/penalty.h"

const Penalty *const penalties[] = { &plain_penalty,
                                     &shrinkage_penalty,
                                     &glasso_penalty,
                                     &nodewise_penalty,
                                     &debiased_penalty,
                                     &difference_penalty,
                                     NULL };
