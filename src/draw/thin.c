#include "draw/thin.h"

#include "base/memory.h"
#include "draw/axis.h"

#include <math.h>

enum { MOST_CLOUD_POINTS = 2000 };

/* The fractional parts of its multiples spread evenly over [0, 1) and have no period, so they pick
 * an even sample whatever the order of the points. */
static const double golden_ratio = 0.6180339887498949;

static size_t cloud_points(const Panel *panel)
{
    size_t count = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        count += layer->is_cloud ? layer->points->len : 0;
    }
    return count;
}

bool thin_applies(const Panel *panel)
{
    return cloud_points(panel) > MOST_CLOUD_POINTS;
}

char *thin_describe(const Figure *figure)
{
    size_t most = 0;
    for (size_t p = 0; p < figure->count; p++)
        most = MAX(most, cloud_points(&figure->panels[p]));
    return most <= MOST_CLOUD_POINTS
               ? NULL
               : g_strdup_printf("Of %s points, %s are drawn, and any other that stands alone; so "
                                 "a cloud's fringe looks denser than it is.",
                                 text_count(most).text, text_count(MOST_CLOUD_POINTS).text);
}

static size_t square_of(double value, Range range, size_t squares)
{
    return (size_t)((value - range.least) / (range.most - range.least) * (double)(squares - 1));
}

GArray *thin_points(const Panel *panel, const Layer *layer, ThinningGrid grid)
{
    if (!layer->is_cloud || !thin_applies(panel))
        return g_array_ref(layer->points);
    const double share = grid.shows_density ? MOST_CLOUD_POINTS / (double)cloud_points(panel) : 0;
    const Range x = axis_padded(panel->x);
    const Range y = axis_padded(panel->y);
    g_autofree bool *taken = NEW(bool, grid.across *grid.down);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Point));
    for (int fills_gaps = 0; fills_gaps < 2; fills_gaps++)
        for (size_t i = 0; i < layer->points->len; i++) {
            const Point point = g_array_index(layer->points, Point, i);
            bool *square = &taken[square_of(point.y, y, grid.down) * grid.across +
                                  square_of(point.x, x, grid.across)];
            const double multiple = (double)i * golden_ratio;
            if (fills_gaps ? *square : multiple - floor(multiple) >= share)
                continue;
            *square = true;
            g_array_append_val(kept, point);
        }
    return kept;
}
