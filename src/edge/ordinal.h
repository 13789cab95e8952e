/* The correlation of two normal variables that were cut into ordered answers: the two-step estimate
 * of Olsson (1979). The cuts come from each item's own counts, and the correlation then maximises
 * the likelihood of their table. */
#ifndef CORRLENS_EDGE_ORDINAL_H
#define CORRLENS_EDGE_ORDINAL_H

#include "base/memory.h"

#include <stdint.h>

enum { MOST_ANSWERS = 12 };

typedef struct {
    size_t levels;                  /* below 2 if the item is unusable */
    double cuts[MOST_ANSWERS + 1];  /* level l lies from cuts[l] to cuts[l + 1] */
    double below[MOST_ANSWERS + 1]; /* the share of the answers below each cut */
    uint8_t *codes;                 /* each sample's level; the caller provides the room */
} Item;

/* False if there are more than MOST_ANSWERS distinct values. An item with a NaN is unusable. */
bool item_read(Item *item, const double *values, size_t samples);

/* From −0.9999 to 0.9999; NaN if either item is unusable. */
double items_polychoric(const Item *x, const Item *y, size_t samples);

#endif
