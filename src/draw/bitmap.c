#include "draw/bitmap.h"

#include "base/memory.h"

#include <png.h>
#include <string.h>

/* Colours that agree in the first five bits of red, green and blue share a bin. */
enum { BINS = 1 << 15 };

typedef struct {
    double count, mean[3];
    double distance; /* squared, to the nearest colour of the palette so far */
    uint16_t number;
} Bin;

Bitmap *bitmap_new(int width, int height)
{
    Bitmap *bitmap = g_malloc0(sizeof(Bitmap) + (size_t)width * (size_t)height);
    bitmap->width = width;
    bitmap->height = height;
    return bitmap;
}

uint8_t bitmap_add_colour(Bitmap *bitmap, uint32_t rgb)
{
    for (int i = 0; i < 3; i++)
        bitmap->palette[bitmap->colours][i] = (uint8_t)(rgb >> (16 - 8 * i));
    return (uint8_t)bitmap->colours++;
}

void bitmap_fill(Bitmap *bitmap, Box box, uint8_t colour)
{
    const int left = MAX(box.x, 0);
    const int width = MIN(box.x + box.width, bitmap->width) - left;
    for (int y = MAX(box.y, 0); width > 0 && y < MIN(box.y + box.height, bitmap->height); y++)
        memset(bitmap->pixels + (size_t)y * (size_t)bitmap->width + left, colour, (size_t)width);
}

static uint16_t bin_of(const uint8_t *rgb)
{
    return (uint16_t)(rgb[0] >> 3 << 10 | rgb[1] >> 3 << 5 | rgb[2] >> 3);
}

/* The bins that have pixels. */
static GArray *count_colours(const uint8_t *rgb, size_t count)
{
    GArray *bins = g_array_new(FALSE, FALSE, sizeof(Bin));
    g_autofree uint16_t *places = NEW(uint16_t, BINS); /* from 1 */
    for (size_t at = 0, run = 0; at < count; at += run) {
        const uint8_t *pixel = rgb + 3 * at;
        for (run = 1; at + run < count && memcmp(pixel, pixel + 3 * run, 3) == 0;)
            run++;
        const uint16_t number = bin_of(pixel);
        if (!places[number])
            places[number] = (uint16_t)g_array_append_vals(
                                 bins, &(Bin){ .distance = G_MAXINT, .number = number }, 1)
                                 ->len;
        Bin *bin = &g_array_index(bins, Bin, places[number] - 1);
        bin->count += (double)run;
        for (int i = 0; i < 3; i++)
            bin->mean[i] += (pixel[i] - bin->mean[i]) * (double)run / bin->count;
    }
    return bins;
}

/* The fourth power of the distance outweighs the count, so a legend's few pixels keep their hue. */
static double error_of(const Bin *bin)
{
    return bin->count * bin->distance * bin->distance;
}

/* Makes a bin's colour the palette's next, and returns the bin that is then served worst. */
static const Bin *take_colour(Bitmap *bitmap, const Bin *taken, GArray *bins, uint8_t *nearest)
{
    const Bin *worst = taken;
    for (int i = 0; i < 3; i++)
        bitmap->palette[bitmap->colours][i] = (uint8_t)(taken->mean[i] + 0.5);
    for (guint b = 0; b < bins->len; b++) {
        Bin *bin = &g_array_index(bins, Bin, b);
        double distance = 0;
        for (int i = 0; i < 3; i++)
            distance += (bin->mean[i] - taken->mean[i]) * (bin->mean[i] - taken->mean[i]);
        if (distance < bin->distance) {
            bin->distance = distance;
            nearest[bin->number] = (uint8_t)bitmap->colours;
        }
        if (b == 0 || error_of(bin) > error_of(worst))
            worst = bin;
    }
    bitmap->colours++;
    return worst;
}

/* The palette starts with the corner's colour, which is the paper's. */
static void reduce(Bitmap *bitmap, const uint8_t *rgb, size_t colours)
{
    const size_t count = (size_t)bitmap->width * (size_t)bitmap->height;
    g_autoptr(GArray) bins = count_colours(rgb, count);
    g_autofree uint8_t *nearest = NEW(uint8_t, BINS);
    for (const Bin *next = &g_array_index(bins, Bin, 0);
         bitmap->colours < colours && next->distance > 0;)
        next = take_colour(bitmap, next, bins, nearest);
    for (size_t at = 0; at < count; at++)
        bitmap->pixels[at] = nearest[bin_of(rgb + 3 * at)];
}

Bitmap *bitmap_from_png(const GString *png, int width, int height, size_t colours)
{
    static const png_color white = { 255, 255, 255 };
    png_image image = { .version = PNG_IMAGE_VERSION };
    g_autofree uint8_t *rgb = NEW(uint8_t, 3 * (size_t)width * (size_t)height);
    bool ok = png_image_begin_read_from_memory(&image, png->str, png->len) &&
              image.width == (unsigned)width && image.height == (unsigned)height;
    image.format = PNG_FORMAT_RGB;
    ok = ok && png_image_finish_read(&image, &white, rgb, 0, NULL);
    png_image_free(&image);
    if (!ok)
        return NULL;
    Bitmap *bitmap = bitmap_new(width, height);
    reduce(bitmap, rgb, colours);
    return bitmap;
}

GBytes *bitmap_to_png(const Bitmap *bitmap, Box box)
{
    png_image image = { .version = PNG_IMAGE_VERSION,
                        .width = (unsigned)box.width,
                        .height = (unsigned)box.height,
                        .format = PNG_FORMAT_RGB_COLORMAP,
                        .flags = PNG_IMAGE_FLAG_FAST,
                        .colormap_entries = (unsigned)bitmap->colours };
    /* Deflate adds at most an eighth, and each row one byte. */
    png_alloc_size_t size = 2 * (size_t)(box.width + 1) * (size_t)box.height + 2 * sizeof *bitmap;
    void *png = g_malloc(size);
    if (!png_image_write_to_memory(&image, png, &size, 0, bitmap_at(bitmap, box.x, box.y),
                                   bitmap->width, bitmap->palette))
        size = 0;
    return g_bytes_new_take(g_realloc(png, size), size);
}
