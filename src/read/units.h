/* Units of measurement, written in a row under the header or in the cells themselves. */
#ifndef CORRLENS_READ_UNITS_H
#define CORRLENS_READ_UNITS_H

#include "read/frame.h"

/* Whether the first row gives units: it has no numbers, and is either called so or holds only known
 * units above numbers. */
bool units_fill_first_row(const Frame *frame);

/* Reads as numbers each column of measurements that all carry one known unit, as "8.1 mm" and "12%"
 * do, and says so in `notes`. A few doses or times, as "10 mg", stay labels. */
void units_take_off(Frame *frame, GPtrArray *notes);

#endif
