/* The exports of Qualtrics, REDCap, Google Forms and their like. */
#ifndef CORRLENS_READ_SURVEY_H
#define CORRLENS_READ_SURVEY_H

#include "read/frame.h"

/* If the frame is one, its samples are rows, the questions under its header become labels, and the
 * columns that the program adds for its bookkeeping are declared covariates. */
void survey_recognise(Frame *frame);

#endif
