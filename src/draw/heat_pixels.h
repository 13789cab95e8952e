/* The colours of a heatmap in true pixels, to lie over the cells that heatmap_areas gives. */
#ifndef CORRLENS_DRAW_HEAT_PIXELS_H
#define CORRLENS_DRAW_HEAT_PIXELS_H

#include "draw/heat_cells.h"

typedef struct {
    int cell_width, cell_height; /* of the terminal, in pixels */
    size_t colours;              /* at least 16 */
} HeatGrain;

/* With the marks and the cursor. */
Bitmap *heatmap_values_bitmap(const Panel *panel, Box cells, HeatGrain grain);

/* The limit is in the middle of the first row, and the least value in the middle of the last. */
Bitmap *heatmap_key_bitmap(const Heatmap *heat, Box cells, HeatGrain grain);

#endif
