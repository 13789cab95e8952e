#include "export/picture.h"

#include "export/output.h"
#include "plot/gnuplot.h"
#include "plot/svg.h"

bool picture_save(const Figure *figure, const char *path, const Analysis *analysis,
                  Progress *progress, Error *err)
{
    const FileFormat *format = file_format_of(path);
    if (!format)
        return fail_usage(err, "%s: a figure's name must end in .svg, .png or .pdf", path);
    progress_begin(progress, "drawing", 0);
    g_autofree char *script = script_for_file(figure, format);
    g_autoptr(GString) picture = gnuplot_run(script, progress, err);
    return picture && output_save(path, analysis, picture, err);
}

static void change_ink(GString *text, Ink *current, Ink next)
{
    if (next == *current)
        return;
    *current = next;
    if (ink_palette[next] < 0)
        g_string_append(text, "\033[39m");
    else
        g_string_append_printf(text, "\033[38;5;%dm", ink_palette[next]);
}

static void append_row(GString *text, const Canvas *canvas, int row, bool monochrome)
{
    int end = canvas->columns;
    while (end > 0 && cell_character(canvas_cell(canvas, end - 1, row)) == ' ')
        end--;
    Ink ink = INK_PLAIN;
    for (int column = 0; column < end; column++) {
        const Cell *cell = canvas_cell(canvas, column, row);
        change_ink(text, &ink, monochrome ? INK_PLAIN : cell->ink);
        if (cell_character(cell))
            g_string_append_unichar(text, cell_character(cell));
    }
    change_ink(text, &ink, INK_PLAIN);
    g_string_append_c(text, '\n');
}

char *picture_as_text(const Figure *figure, const Pane *pane, Progress *progress, Error *err)
{
    g_autofree char *script = script_for_pane(figure, pane);
    g_autoptr(Canvas) canvas = svg_render(script, pane, progress, err);
    if (!canvas)
        return NULL;
    GString *text = g_string_new(NULL);
    for (int row = 0; row < canvas->rows; row++)
        append_row(text, canvas, row, pane->monochrome);
    return g_string_free(text, FALSE);
}
