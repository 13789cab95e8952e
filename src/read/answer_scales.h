/* Answers in words, such as "Strongly agree", read as the steps 1, 2, 3, ... of a scale. */
#ifndef CORRLENS_READ_ANSWER_SCALES_H
#define CORRLENS_READ_ANSWER_SCALES_H

#include "read/cell_map.h"

/* Puts numbers in the cells of the features that hold such answers, and says so in `notes`. The
 * scales are those in options->codes, or else those whose order is certain: a well-known English
 * one, or answers that carry their numbers. Fails, asking for "codes", if the order is not certain,
 * or if the table has other features and so could be meant either way. */
bool answer_scales_apply(const CellMap *map, const Variable *roles, const ReadOptions *options,
                         GPtrArray *notes, Error *err);

#endif
