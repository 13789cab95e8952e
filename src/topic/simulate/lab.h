/* The simulation behind the lab's figure, which fills in as it runs. */
#ifndef CORRLENS_TOPIC_SIMULATE_LAB_H
#define CORRLENS_TOPIC_SIMULATE_LAB_H

#include "topic/inquiry.h"
#include "topic/simulate/simulation.h"

extern const InquiryKind lab_inquiry;

const Simulation *lab_simulation(const Answer *answer);

/* A figure needs something to compare. So without --sizes it takes half the demo's size and one and
 * a half times it; and without --compare, a fitted basis against the intercept, or else calibrated
 * tests against classical ones. */
Settings lab_settings(const Listing *listing);

#endif
