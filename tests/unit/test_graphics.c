/* Pictures in true pixels, decoded from the bytes that a terminal would get. The decoders here
 * follow the protocols' descriptions, and share nothing with the program but libpng. */
#include "pty.h"

#include "base/memory.h"
#include "draw/rendering.h"

#include <png.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#define FEATURES "\033[c"
#define DARK "\033]10;rgb:ffff/ffff/ffff\033\\\033]11;rgb:1a1a/3333/4d4d\a"
#define SIXEL "\033[?62;4;22c"
#define PLAIN "\033[?62;c"

enum { BACKGROUND = 0x1A334D, MOST_PIXELS = 1 << 20, MOST_IMAGES = 16 };

typedef struct {
    int width, height;
    int columns, rows; /* that it says it covers; 0 in sixel */
    int id;            /* in kitty's protocol */
    uint32_t *pixels;  /* 0xRRGGBB */
} Image;

/* The pictures that were sent, less those that were deleted or replaced by kitty's commands. */
typedef struct {
    size_t count;
    Image images[MOST_IMAGES];
} Gallery;

static void gallery_remove(Gallery *gallery, size_t index)
{
    g_free(gallery->images[index].pixels);
    gallery->images[index] = gallery->images[--gallery->count];
}

static void gallery_clear(Gallery *gallery)
{
    while (gallery->count > 0)
        gallery_remove(gallery, 0);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gallery, gallery_clear)

static int number_at(const char **at)
{
    char *end = NULL;
    const long number = strtol(*at + 1, &end, 10);
    *at = end;
    return (int)number;
}

static uint32_t read_colour(const char **at)
{
    require(number_at(at) == 2);
    uint32_t rgb = 0;
    for (int i = 0; i < 3; i++)
        rgb = rgb << 8 | (uint32_t)((number_at(at) * 255 + 50) / 100);
    return rgb;
}

static void paint_sixel(const Image *image, int x, int top, int bits, uint32_t rgb)
{
    for (int bit = 0; bit < 6; bit++)
        if (bits >> bit & 1) {
            require(x < image->width && top + bit < image->height);
            image->pixels[(top + bit) * image->width + x] = rgb;
        }
}

static Image decode_sixel(const char *at)
{
    at = strstr(at, "q\"1;1;") + strlen("q\"1;1");
    Image image = { .width = number_at(&at) };
    image.height = number_at(&at);
    image.pixels = NEW(uint32_t, MOST_PIXELS);
    uint32_t palette[256] = { 0 };
    for (int x = 0, top = 0, colour = 0; *at != '\033';) {
        if (*at == '#') {
            require((colour = number_at(&at)) < 256);
            palette[colour] = *at == ';' ? read_colour(&at) : palette[colour];
        } else if (*at == '$' || *at == '-') {
            x = 0;
            top += *at++ == '-' ? 6 : 0;
        } else {
            int repeats = *at == '!' ? number_at(&at) : 1;
            require(*at >= '?' && *at <= '~');
            while (repeats-- > 0)
                paint_sixel(&image, x++, top, *at - '?', palette[colour]);
            at++;
        }
    }
    return image;
}

/* The number after `key`, in the part of a sequence before `end`; else 0. */
static int value_of(const char *at, char end, const char *key)
{
    const char *found = g_strstr_len(at, strchr(at, end) - at, key);
    return found ? (int)strtol(found + strlen(key), NULL, 10) : 0;
}

static Image decode_png(const char *base64, size_t *size)
{
    g_autofree guchar *bytes = g_base64_decode(base64, size);
    png_image png = { .version = PNG_IMAGE_VERSION };
    require(png_image_begin_read_from_memory(&png, bytes, *size));
    png.format = PNG_FORMAT_RGB;
    g_autofree uint8_t *rgb = g_malloc_n(MOST_PIXELS, 3);
    require(png.width * png.height <= MOST_PIXELS &&
            png_image_finish_read(&png, NULL, rgb, 0, NULL));
    const Image image = { (int)png.width, (int)png.height, .pixels = NEW(uint32_t, MOST_PIXELS) };
    for (size_t i = 0; i < (size_t)png.width * png.height; i++)
        image.pixels[i] = (uint32_t)(rgb[3 * i] << 16 | rgb[3 * i + 1] << 8 | rgb[3 * i + 2]);
    return image;
}

static Image decode_kitty(const char *start)
{
    g_autoptr(GString) base64 = g_string_new(NULL);
    for (const char *at = start; at;) {
        const char *chunk = strchr(at, ';') + 1;
        const size_t length = strcspn(chunk, "\033");
        require(length <= 4096 && length % 4 == 0 && value_of(at, ';', "q=") == 2);
        g_string_append_len(base64, chunk, (gssize)length);
        at = value_of(at, ';', "m=") ? chunk + length + 2 : NULL;
    }
    size_t size = 0;
    Image image = decode_png(base64->str, &size);
    image.columns = value_of(start, ';', ",c=");
    image.rows = value_of(start, ';', ",r=");
    image.id = value_of(start, ';', ",i=");
    return image;
}

static Image decode_iterm2(const char *at)
{
    const char *data = strchr(at, ':') + 1;
    g_autofree char *base64 = g_strndup(data, strcspn(data, "\a"));
    size_t size = 0;
    Image image = decode_png(base64, &size);
    require(value_of(at, ':', "size=") == (int)size && value_of(at, ':', "inline=") == 1);
    image.columns = value_of(at, ':', "width=");
    image.rows = value_of(at, ':', "height=");
    return image;
}

static void remove_by_id(Gallery *gallery, int id)
{
    for (size_t i = gallery->count; id && i-- > 0;)
        if (gallery->images[i].id == id)
            gallery_remove(gallery, i);
}

static Gallery gallery_of(const char *output)
{
    static const struct {
        const char *start;
        Image (*decode)(const char *at);
    } decoders[] = { { "\033P", decode_sixel },
                     { "\033_Ga=T,f=100,", decode_kitty },
                     { "\033]1337;File=", decode_iterm2 } };
    Gallery gallery = { 0 };
    for (const char *at = output; (at = strchr(at, '\033')) != NULL; at++) {
        if (strncmp(at, "\033_Ga=d,d=A", 10) == 0)
            gallery_clear(&gallery);
        if (strncmp(at, "\033_Ga=d,d=I", 10) == 0)
            remove_by_id(&gallery, value_of(at + 1, '\033', "i="));
        for (size_t d = 0; d < G_N_ELEMENTS(decoders); d++)
            if (strncmp(at, decoders[d].start, strlen(decoders[d].start)) == 0) {
                const Image image = decoders[d].decode(at);
                remove_by_id(&gallery, image.id);
                require(gallery.count < MOST_IMAGES);
                gallery.images[gallery.count++] = image;
            }
    }
    return gallery;
}

static uint32_t pixel(const Image *image, int x, int y)
{
    return image->pixels[y * image->width + x];
}

/* Multiples of 51 are whole percentages, which sixel keeps exactly. */
static Bitmap *random_bitmap(GRand *random, uint32_t *colours)
{
    Bitmap *bitmap = bitmap_new(g_rand_int_range(random, 1, 150), g_rand_int_range(random, 1, 90));
    for (int left = g_rand_int_range(random, 1, MOST_COLOURS + 1); left > 0; left--) {
        uint32_t rgb = 0;
        for (int i = 0; i < 3; i++)
            rgb = rgb << 8 | 51 * (uint32_t)g_rand_int_range(random, 0, 6);
        colours[bitmap_add_colour(bitmap, rgb)] = rgb;
    }
    for (int i = 1, size = 1 << g_rand_int_range(random, 1, 6); i < 4000; i++)
        bitmap_fill(bitmap,
                    (Box){ g_rand_int_range(random, -9, 150), g_rand_int_range(random, -9, 90),
                           g_rand_int_range(random, 1, size), g_rand_int_range(random, 1, size) },
                    (uint8_t)g_rand_int_range(random, 0, (int)bitmap->colours));
    return bitmap;
}

TEST(every_protocol_carries_any_part_of_a_bitmap_exactly)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(17);
    for (int round = 0; round < 60; round++) {
        uint32_t colours[MOST_COLOURS];
        g_autoptr(Bitmap) bitmap = random_bitmap(random, colours);
        const int left = g_rand_int_range(random, 0, bitmap->width);
        const int top = g_rand_int_range(random, 0, bitmap->height);
        const Box box = { left, top, g_rand_int_range(random, 0, bitmap->width - left) + 1,
                          g_rand_int_range(random, 0, bitmap->height - top) + 1 };
        const Protocol *protocol = &protocols[GRAPHICS_SIXEL + round % 3];
        g_autoptr(GBytes) data = protocol->encode(bitmap, box);
        g_autoptr(GString) output = g_string_new(NULL);
        protocol->draw(output, &(Piece){ protocol, { 0, 0, 3, 2 }, data }, 0);
        g_auto(Gallery) gallery = gallery_of(output->str);
        const Image *image = gallery.images;
        require(gallery.count == 1 && image->width == box.width && image->height == box.height);
        for (int y = 0; y < box.height; y++)
            for (int x = 0; x < box.width; x++)
                require(pixel(image, x, y) == colours[*bitmap_at(bitmap, left + x, top + y)]);
    }
}

TEST(a_png_keeps_its_few_colours_and_a_broken_one_is_refused)
{
    g_autoptr(Bitmap) bitmap = bitmap_new(40, 30);
    bitmap_add_colour(bitmap, 0xFFFFFF);
    for (int i = 1; i < 16; i++)
        bitmap_fill(bitmap, (Box){ i, i, i, 1 }, bitmap_add_colour(bitmap, 0x0F0903 * (uint32_t)i));
    g_autoptr(GBytes) bytes = bitmap_to_png(bitmap, (Box){ 0, 0, 40, 30 });
    g_autoptr(GString) png =
        g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    g_autoptr(Bitmap) again = bitmap_from_png(png, 40, 30, 16);
    require(again);
    for (size_t at = 0; at < (size_t)40 * 30; at++)
        assert_memory_equal(again->palette[again->pixels[at]], bitmap->palette[bitmap->pixels[at]],
                            3);
    assert_null(bitmap_from_png(png, 41, 30, 16));
    assert_null(bitmap_from_png(g_string_truncate(png, png->len - 30), 40, 30, 16));
}

/* What each terminal answers in the two rounds, and how its pictures start. */
typedef struct {
    const char *first, *second, *picture;
} Make;

static const Make xterm = { "\033P>|XTerm(379)\033\\" SIXEL, DARK SIXEL, "\033P9" };
static const Make kitty = { "\033P>|kitty(0.26.5)\033\\" PLAIN, "\033_Gi=1;OK\033\\" DARK PLAIN,
                            "\033_Ga=T" };
static const Make iterm2 = { "\033P>|iTerm2 3.5.0\033\\" SIXEL, "\033_Gi=1;OK\033\\" DARK SIXEL,
                             "\033]1337;File=" };

static Terminal start_in(const Make *make, const char *arguments)
{
    Terminal terminal = pty_start(arguments, "");
    pty_await(&terminal, "\033[>q" FEATURES);
    pty_type(&terminal, make->first);
    pty_await(&terminal, FEATURES);
    pty_type(&terminal, make->second);
    return terminal;
}

static Gallery plotted(const Make *make, const char *arguments)
{
    g_auto(Terminal) terminal = start_in(make, arguments);
    assert_int_equal(pty_await_exit(&terminal), 0);
    assert_non_null(strstr(terminal.output->str, make->picture));
    return gallery_of(terminal.output->str);
}

static Gallery await_pictures(Terminal *terminal, const Make *make)
{
    pty_await(terminal, make->picture);
    pty_await(terminal, "\0338");
    g_autofree char *so_far = g_strndup(terminal->output->str, terminal->seen);
    return gallery_of(so_far);
}

TEST(each_terminal_gets_a_plot_in_its_own_protocol_and_colours)
{
    const Make *makes[] = { &xterm, &kitty, &iterm2 };
    for (size_t m = 0; m < G_N_ELEMENTS(makes); m++) {
        g_auto(Gallery) gallery = plotted(makes[m], "plot pair --example crabs");
        const Image *image = gallery.images;
        require(gallery.count == 1 && image->width == 80 * 8 && image->height == 20 * 16);
        assert_true(m == 0 || (image->columns == 80 && image->rows == 20));
        assert_int_equal(pixel(image, 0, 0), BACKGROUND);
        size_t bright = 0;
        for (int at = 0; at < image->width * image->height; at++)
            bright += (image->pixels[at] & 0x808080) == 0x808080;
        assert_in_range(bright, 300, 20000);
    }
}

TEST(a_named_terminal_that_offers_nothing_gets_cells)
{
    const Make make = { "\033P>|VTE(7600)\033\\" PLAIN, "\033_Gi=1;ENOTSUPPORTED\033\\" DARK PLAIN,
                        "─" };
    g_auto(Gallery) gallery = plotted(&make, "plot pair --example crabs");
    assert_int_equal(gallery.count, 0);
}

/* 300 pixels hold 37 columns or 18 rows, so 80 × 20 cells take three pieces by two. */
TEST(pieces_within_the_terminals_limit_make_up_the_whole_picture)
{
    const Make limited = { xterm.first, DARK "\033[?2;0;300;300S" SIXEL, "\033[2A\033[75G\033P9" };
    g_auto(Gallery) whole = plotted(&xterm, "plot pair --example crabs");
    g_auto(Gallery) pieces = plotted(&limited, "plot pair --example crabs");
    require(pieces.count == 6);
    for (int y = 0; y < 320; y++)
        for (int x = 0; x < 640; x++)
            require(pixel(whole.images, x, y) ==
                    pixel(&pieces.images[y / 288 * 3 + x / 296], x % 296, y % 288));
}

TEST(a_terminal_of_sixteen_colours_gets_no_more)
{
    const Make vt340 = { SIXEL, DARK "\033[?1;0;16S" SIXEL, "#15;2;" };
    g_auto(Terminal) terminal = start_in(&vt340, "plot network --example bfi");
    assert_int_equal(pty_await_exit(&terminal), 0);
    assert_true(strstr(terminal.output->str, "#15;2;") && !strstr(terminal.output->str, "#16"));
}

/* The key's eleven rows run from +1 to −1, so +0.6 is in the middle of the third. */
TEST(a_heatmaps_pixels_have_the_keys_colour_for_their_value)
{
    g_autoptr(Figure) figure = figure_new();
    Heatmap *heat = figure_add_panel(figure)->heat = heatmap_new(2, 2);
    heat->has_negatives = true;
    memcpy(heat->values, (double[]){ 0.6, -1, 0, -0.4 }, 4 * sizeof(double));
    const Raster raster = { &protocols[GRAPHICS_KITTY], 8, 16, .colours = MOST_COLOURS };
    g_autoptr(Rendering) rendering =
        rendering_new(figure, &(Pane){ .columns = 60, .rows = 15 }, &raster, NULL, NULL);
    g_autofree char *text = rendering_as_text(rendering, true);
    g_auto(Gallery) gallery = gallery_of(text);
    require(gallery.count == 2 && gallery.images[0].rows == 11 && strstr(text, "+0.6"));
    const Image *key = &gallery.images[0];
    const Image *values = &gallery.images[1];
    static const int rows[] = { 2, 10, 5, 7 };
    for (int i = 0; i < 4; i++)
        assert_int_equal(pixel(values, i % 2 * (values->width - 1), i / 2 * (values->height - 1)),
                         pixel(key, 0, rows[i] * 16 + 8));
    assert_int_not_equal(pixel(values, 0, 0), pixel(values, 0, values->height - 1));
}

static size_t shown_after(Terminal *terminal, const char *keys, const char *awaited)
{
    pty_type(terminal, keys);
    pty_await(terminal, awaited);
    g_autofree char *so_far = g_strndup(terminal->output->str, terminal->seen);
    g_auto(Gallery) gallery = gallery_of(so_far);
    return gallery.count;
}

/* Text does not remove kitty's pictures, so each needs a command. */
TEST(kittys_pictures_go_with_their_view_under_the_help_on_resizing_and_at_exit)
{
    g_auto(Terminal) terminal = start_in(&kitty, "--example bfi --view matrix");
    g_auto(Gallery) matrix = await_pictures(&terminal, &kitty);
    assert_int_equal(matrix.count, 2);
    assert_int_equal(shown_after(&terminal, "?", "Help"), 0);
    pty_type(&terminal, "q2");
    pty_await(&terminal, "scatter");
    g_auto(Gallery) pair = await_pictures(&terminal, &kitty);
    assert_int_equal(pair.count, 1);
    pty_set_size(&terminal, 100, 40);
    g_auto(Gallery) resized = await_pictures(&terminal, &kitty);
    assert_true(resized.count == 1 && resized.images[0].rows > pair.images[0].rows);
    assert_int_equal(shown_after(&terminal, "Q", "\033[?1049l"), 0);
    assert_int_equal(pty_await_exit(&terminal), 0);
}

TEST(kittys_pictures_go_when_a_signal_stops_the_explorer)
{
    static const int signals[] = { SIGTSTP, SIGUSR1 };
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++) {
        g_auto(Terminal) terminal = start_in(&kitty, "--example crabs");
        g_auto(Gallery) forest = await_pictures(&terminal, &kitty);
        assert_int_equal(forest.count, 1);
        kill(terminal.pid, signals[i]);
        assert_int_equal(shown_after(&terminal, "", "\033[?1049l"), 0);
        kill(terminal.pid, SIGKILL);
        pty_await_exit(&terminal);
    }
}

TEST(iterm2s_picture_is_written_over_when_the_help_opens)
{
    g_auto(Terminal) terminal = start_in(&iterm2, "--example crabs");
    g_auto(Gallery) forest = await_pictures(&terminal, &iterm2);
    g_autofree char *spaces = g_strdup_printf("(\033\\[\\d+;\\d+H {%d}){%d}\0338",
                                              forest.images[0].columns, forest.images[0].rows);
    pty_type(&terminal, "?");
    assert_true(g_regex_match_simple(spaces, pty_await(&terminal, "Help"), 0, 0));
    pty_type(&terminal, "qQ");
    assert_int_equal(pty_await_exit(&terminal), 0);
}

/* Spaces that were written where the old picture had been would run off the screen, and scroll it.
 */
TEST(nothing_is_written_beyond_a_screen_that_has_shrunk)
{
    g_auto(Terminal) terminal = start_in(&xterm, "--example crabs --view pair");
    g_auto(Gallery) before = await_pictures(&terminal, &xterm);
    const size_t start = terminal.output->len;
    pty_set_size(&terminal, 70, 18);
    g_auto(Gallery) after = await_pictures(&terminal, &xterm);
    assert_true(after.images[after.count - 1].height < before.images[0].height);
    assert_false(
        g_regex_match_simple("\033\\[(19|2[0-4]);\\d+H", terminal.output->str + start, 0, 0));
    pty_type(&terminal, "Q");
    assert_int_equal(pty_await_exit(&terminal), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_protocol_carries_any_part_of_a_bitmap_exactly),
        cmocka_unit_test(a_png_keeps_its_few_colours_and_a_broken_one_is_refused),
        cmocka_unit_test(each_terminal_gets_a_plot_in_its_own_protocol_and_colours),
        cmocka_unit_test(a_named_terminal_that_offers_nothing_gets_cells),
        cmocka_unit_test(pieces_within_the_terminals_limit_make_up_the_whole_picture),
        cmocka_unit_test(a_terminal_of_sixteen_colours_gets_no_more),
        cmocka_unit_test(a_heatmaps_pixels_have_the_keys_colour_for_their_value),
        cmocka_unit_test(kittys_pictures_go_with_their_view_under_the_help_on_resizing_and_at_exit),
        cmocka_unit_test(kittys_pictures_go_when_a_signal_stops_the_explorer),
        cmocka_unit_test(iterm2s_picture_is_written_over_when_the_help_opens),
        cmocka_unit_test(nothing_is_written_beyond_a_screen_that_has_shrunk),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
