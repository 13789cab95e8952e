/* corrlens plot */
#include "cli/console.h"
#include "cli/verbs.h"
#include "export/output.h"
#include "export/picture.h"
#include "tui/probe.h"

#include <unistd.h>

enum { FOREST_ROWS = 30, MOST_FOREST_ROWS = 500, WIDEST_PLOT = 120, PLOT_ROWS = 20 };

static int plot_columns(void)
{
    return CLAMP(console_columns(), 40, WIDEST_PLOT);
}

/* Terminals differ in where a picture leaves the cursor, so room is made first, and the cursor is
 * then put below it. */
static void append_picture(GString *text, GBytes *picture, int rows)
{
    const bool is_placed = isatty(STDOUT_FILENO) && rows < console_rows();
    for (int row = 0; is_placed && row < rows; row++)
        g_string_append_c(text, '\n');
    if (is_placed)
        g_string_append_printf(text, "\0337\033[%dA", rows);
    g_string_append_len(text, g_bytes_get_data(picture, NULL), (gssize)g_bytes_get_size(picture));
    g_string_append(text, is_placed ? "\0338" : "\n");
}

static bool append_figure(GString *text, const Figure *figure, const Request *request, Error *err)
{
    const char *no_colour = g_getenv("NO_COLOR");
    const Pane pane = { .columns = plot_columns(),
                        .rows = script_natural_rows(figure),
                        .monochrome = !isatty(STDOUT_FILENO) || (no_colour && *no_colour) };
    const Graphics graphics = request->analysis->settings.graphics;
    Probe probe = { 0 };
    if (graphics != GRAPHICS_CELLS)
        probe_now(&probe);
    const Raster raster = probe_raster(&probe, graphics, &pane);
    g_autoptr(GBytes) picture = NULL;
    if (!sixel_render(figure, &pane, &raster, &picture, request->progress, err))
        return false;
    if (picture) {
        append_picture(text, picture, pane.rows);
        return true;
    }
    g_autofree char *cells = picture_as_text(figure, &pane, request->progress, err);
    g_string_append(text, cells ? cells : "");
    return cells != NULL;
}

static bool print_figure(const Figure *figure, const Request *request, Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!append_figure(text, figure, request, err))
        return false;
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, plot_columns()) : strings_new();
    for (size_t i = 0; i < note->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)note->pdata[i]);
    g_autofree char *fitted = console_fit(text->str);
    /* As a table does, this keeps the progress line off the same terminal. */
    progress_begin(request->progress, "writing", 0);
    return output_save(NULL, request->analysis, g_string_assign(text, fitted), err);
}

bool verb_plot(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    const Settings *settings = &analysis->settings;
    if (!request_check_output(request, false, err) ||
        !request_analyse(request, request->figure->needs, err))
        return false;
    const bool by_group = request->figure == &groups_kind;
    const size_t most = MOST_FOREST_ROWS / (by_group ? GROUPS_ROWS + 1U : 1U);
    const size_t limit =
        settings->show == SHOW_ALL ? FOREST_ROWS / (by_group ? GROUPS_ROWS : 1U) : most;
    const bool is_forest = request->figure->view == VIEW_EDGES;
    g_autoptr(Listing) listing =
        listing_new(analysis, is_forest ? limit : EDGES_HELD, request->progress, err);
    if (!listing)
        return false;
    const bool of_rows = is_forest && !(by_group && settings->text[SET_PAIR]);
    Subject subject = { .listing = listing, .count = of_rows ? listing->list.count : 0 };
    const bool needs_edge = request->figure->of_edge || is_forest || listing->list.count > 0;
    if (!of_rows && needs_edge && !request_edge(listing, &subject.edge, err))
        return false;
    if (of_rows && listing->cut_short)
        g_string_append_printf(
            request->remarks,
            "The figure has the %zu strongest edges; --show top:N gives up to %zu.\n", limit, most);
    const InquiryKind *kind = request->figure->inquiry;
    const Query query = { .listing = listing, .edge = subject.edge };
    g_autoptr(Inquiry) inquiry =
        kind ? inquiry_complete(kind, &query, request->progress, err) : NULL;
    if (kind && !inquiry)
        return false;
    const char *path = settings->text[SET_OUTPUT];
    subject.inquiry = inquiry;
    subject.columns = path ? 0 : plot_columns();
    subject.rows = path ? 0 : PLOT_ROWS;
    g_autoptr(Figure) figure = request->figure->build(&subject, err);
    return figure && (path ? picture_save(figure, path, analysis, request->progress, err)
                           : print_figure(figure, request, err));
}
