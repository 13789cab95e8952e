#include "draw/picture.h"

#include "draw/gnuplot.h"
#include "draw/script_text.h"
#include "table/output.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

/* Run by itself, a saved script draws a PDF of its own name. */
static GString *standalone(const Figure *figure, const char *path)
{
    g_autofree char *script = script_for_file(figure, file_format_of(path));
    g_autofree char *name = g_path_get_basename(path);
    /* Without "./", a name that starts with a bar would be run as a command. */
    g_autofree char *target = g_strdup_printf("./%.*s.pdf", (int)(strrchr(name, '.') - name), name);
    g_autofree char *quoted = script_quote(target, false);
    const int terminal = (int)strcspn(script, "\n") + 1;
    GString *text = g_string_new(NULL);
    g_string_printf(text,
                    "# A figure from " PACKAGE_STRING ", with its data, for gnuplot 5.4 or later.\n"
                    "# Run gnuplot on this file to draw it. The next two lines choose the format.\n"
                    "%.*sset output %s\n\n%s",
                    terminal, script, quoted, script + terminal);
    return text;
}

/* gnuplot's PNG does not say how large it is on paper, so a chunk is added after its header. */
static void state_resolution(GString *png, double per_inch)
{
    enum { HEADER_BYTES = 33, FIELD = 4, CHECKED_BYTES = 13 };
    if (png->len < HEADER_BYTES || !g_str_has_prefix(png->str, "\x89PNG") ||
        memcmp(png->str + MIN(HEADER_BYTES + FIELD, png->len - FIELD), "pHYs", FIELD) == 0)
        return;
    const guint32 per_metre = GUINT32_TO_BE((guint32)lround(per_inch / 0.0254));
    unsigned char chunk[] = "\0\0\0\011pHYsxxxxyyyy\001sums";
    memcpy(chunk + 2 * (size_t)FIELD, &per_metre, FIELD);
    memcpy(chunk + 3 * (size_t)FIELD, &per_metre, FIELD);
    const guint32 sum = GUINT32_TO_BE((guint32)crc32(0, chunk + FIELD, CHECKED_BYTES));
    memcpy(chunk + FIELD + CHECKED_BYTES, &sum, FIELD);
    g_string_insert_len(png, HEADER_BYTES, (const char *)chunk, sizeof chunk - 1);
}

/* gnuplot reports success even when its drawing library has given up half way. */
static bool is_whole(const GString *picture, const char *ending)
{
    enum { LAST_BYTES = 32 };
    const size_t tail = MIN(picture->len, LAST_BYTES);
    return memmem(picture->str + picture->len - tail, tail, ending, strlen(ending)) != NULL;
}

GString *picture_draw(const Figure *figure, const FileFormat *format, Progress *progress,
                      Error *err)
{
    g_autofree char *script = script_for_file(figure, format);
    g_autoptr(GString) picture = gnuplot_run(script, progress, err);
    if (!picture)
        return NULL;
    if (!is_whole(picture, format->ending)) {
        fail(err, "gnuplot left the picture unfinished, as it may when no font has a name's "
                  "letters; try another format");
        return NULL;
    }
    state_resolution(picture, format->per_inch);
    return g_steal_pointer(&picture);
}

bool picture_save(const Figure *figure, const char *path, const AnalysisSettings *settings,
                  Progress *progress, Error *err)
{
    const FileFormat *format = file_format_of(path);
    if (!format)
        return fail_usage(err, "%s: a figure's name must end in .svg, .png, .pdf or .gp", path);
    progress_begin(progress, "drawing", 0);
    g_autoptr(GString) picture =
        format->is_script ? standalone(figure, path) : picture_draw(figure, format, progress, err);
    return picture && output_save(path, settings, picture, err);
}

static bool has_display(void)
{
#ifdef __APPLE__
    return true;
#else
    const char *x11 = g_getenv("DISPLAY");
    const char *wayland = g_getenv("WAYLAND_DISPLAY");
    return (x11 && *x11) || (wayland && *wayland);
#endif
}

bool picture_open_window(const Figure *figure, Progress *progress, Error *err)
{
    if (!has_display())
        return fail(err, "there is no display for a window (over ssh, connect with -X); w saves "
                         "the figure instead");
    g_autoptr(GString) terminals =
        gnuplot_run("set print '-'\nprint GPVAL_TERMINALS\n", progress, err);
    if (!terminals)
        return false;
    const FileFormat *format = window_formats;
    while (format->terminal && !text_among(format->terminal, g_strstrip(terminals->str)))
        format++;
    if (!format->terminal)
        return fail(err, "a window needs a gnuplot with wxt or qt; install one (on Debian and "
                         "Ubuntu, gnuplot-qt)");
    g_autofree char *script = script_for_file(figure, format);
    const bool ok = gnuplot_run_window(script, progress, err);
    if (!ok)
        error_prefix(err, "no window opened");
    return ok;
}
