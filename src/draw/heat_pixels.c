#include "draw/heat_pixels.h"

#include <math.h>

/* The palette has these, and then the shades from the deepest negative to the deepest positive. */
enum { BLACK, WHITE, UNDEFINED, FIRST_SHADE };
enum { MOST_LEVELS = 25 /* on each side of zero; more would only lengthen sixel's text */ };

static Bitmap *bitmap_with_shades(Box cells, HeatGrain grain)
{
    Bitmap *bitmap = bitmap_new(cells.width * grain.cell_width, cells.height * grain.cell_height);
    bitmap_add_colour(bitmap, 0x000000);
    bitmap_add_colour(bitmap, 0xFFFFFF);
    bitmap_add_colour(bitmap, heat_colour(NAN));
    const int levels = MIN((int)(grain.colours - FIRST_SHADE - 1) / 2, MOST_LEVELS);
    for (int level = -levels; level <= levels; level++)
        bitmap_add_colour(bitmap, heat_colour((double)level / levels));
    return bitmap;
}

static uint8_t shade_of(const Bitmap *bitmap, double share)
{
    const long levels = (long)(bitmap->colours - FIRST_SHADE) / 2;
    return isnan(share)
               ? UNDEFINED
               : (uint8_t)(FIRST_SHADE + levels + lround((double)levels * CLAMP(share, -1, 1)));
}

static Box box_of(const Bitmap *bitmap, const Heatmap *heat, size_t row, size_t column)
{
    const double width = bitmap->width / (double)heat->across;
    const double height = bitmap->height / (double)heat->down;
    const int x = (int)lround((double)column * width);
    const int y = (int)lround((double)row * height);
    return (Box){ x, y, (int)lround((double)(column + 1) * width) - x,
                  (int)lround((double)(row + 1) * height) - y };
}

static void frame(Bitmap *bitmap, Box box, int gap, int width, uint8_t colour)
{
    const int out = gap + width;
    for (int side = 0; side < 2; side++) {
        bitmap_fill(bitmap,
                    (Box){ box.x - out, side ? box.y + box.height + gap : box.y - out,
                           box.width + 2 * out, width },
                    colour);
        bitmap_fill(bitmap,
                    (Box){ side ? box.x + box.width + gap : box.x - out, box.y - out, width,
                           box.height + 2 * out },
                    colour);
    }
}

/* Whether a mark of that radius covers a point, given from its middle. */
static bool covers(Mark mark, double x, double y, double radius)
{
    if (mark == MARK_CROSS)
        return fabs(fabs(x) - fabs(y)) < radius / 4 && hypot(x, y) < 1.3 * radius;
    return mark == MARK_HOLLOW ? fabs(hypot(x, y) - radius) < radius / 5
                               : hypot(x, y) < radius / 2.5;
}

static void put_mark(Bitmap *bitmap, Box box, Mark mark, uint8_t colour)
{
    for (int y = 0; y < box.height; y++)
        for (int x = 0; x < box.width; x++)
            if (covers(mark, x + 0.5 - box.width / 2.0, y + 0.5 - box.height / 2.0,
                       MIN(box.width, box.height) / 4.0))
                bitmap_fill(bitmap, (Box){ box.x + x, box.y + y, 1, 1 }, colour);
}

/* In small cells the common circle of a kept edge would hide the colours. */
static void put_marks(Bitmap *bitmap, const Heatmap *heat, const Layer *layer, int stroke)
{
    for (size_t i = 0; i < layer->points->len; i++) {
        const Point at = g_array_index(layer->points, Point, i);
        const size_t row = (size_t)lround(at.y);
        const size_t column = (size_t)lround(at.x);
        const Box box = box_of(bitmap, heat, row, column);
        const bool is_dark = fabs(heat->values[row * heat->across + column]) >= 0.7 * heat->limit;
        if (layer->mark == MARK_RING) {
            frame(bitmap, box, -1, stroke, BLACK);
            frame(bitmap, box, stroke - 1, stroke, WHITE);
        } else if (layer->mark != MARK_CIRCLE || MIN(box.width, box.height) >= 6 * stroke) {
            put_mark(bitmap, box, layer->mark, is_dark ? WHITE : BLACK);
        }
    }
}

Bitmap *heatmap_values_bitmap(const Panel *panel, Box cells, HeatGrain grain)
{
    const Heatmap *heat = panel->finer ? panel->finer : panel->heat;
    Bitmap *bitmap = bitmap_with_shades(cells, grain);
    for (size_t row = 0; row < heat->down; row++)
        for (size_t column = 0; column < heat->across; column++)
            bitmap_fill(bitmap, box_of(bitmap, heat, row, column),
                        shade_of(bitmap, heat->values[row * heat->across + column] / heat->limit));
    for (size_t l = 0; l < panel->layers->len; l++)
        put_marks(bitmap, panel->heat, panel->layers->pdata[l], MAX(grain.cell_width / 4, 1));
    return bitmap;
}

Bitmap *heatmap_key_bitmap(const Heatmap *heat, Box cells, HeatGrain grain)
{
    Bitmap *bitmap = bitmap_with_shades(cells, grain);
    for (int y = 0; y < bitmap->height; y++) {
        const double down = ((y + 0.5) / grain.cell_height - 0.5) / MAX(cells.height - 1, 1);
        bitmap_fill(bitmap, (Box){ 0, y, bitmap->width, 1 },
                    shade_of(bitmap, 1 - (1 + heat->has_negatives) * fmin(down, 1)));
    }
    return bitmap;
}
