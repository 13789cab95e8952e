/* Numbers as a table has them. A large table spends most of its time here. */
#ifndef CORRLENS_TABLE_DECIMAL_H
#define CORRLENS_TABLE_DECIMAL_H

#include "base/text.h"

/* Writes what printf's "%.10g" would, but NA for NaN and 0 for −0, in a tenth of the time. `out`
 * must have the room of a Numeral. Returns the text's length. */
size_t decimal_write(char *out, double number);

#endif
