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

/* The most edges that a forest takes. */
static size_t forest_edges(const Request *request, Show show)
{
    const bool by_group = request->figure == &groups_kind;
    return show == SHOW_ALL ? FOREST_ROWS / (by_group ? GROUPS_ROWS : 1U)
                            : MOST_FOREST_ROWS / (by_group ? GROUPS_ROWS + 1U : 1U);
}

/* A forest is of the listed edges; any other figure, and the groups of one pair, of one edge. */
static bool choose_edges(const Request *request, Subject *subject, Error *err)
{
    const FigureKind *kind = request->figure;
    const Listing *listing = subject->listing;
    const Settings *settings = &request->analysis->settings;
    const bool is_forest = kind->view == VIEW_EDGES;
    if (!is_forest || (kind == &groups_kind && settings->text[SET_PAIR]))
        return !(kind->of_edge || is_forest || listing->list.count > 0) ||
               listing_chosen_edge(listing, &subject->edge, err);
    subject->count = listing->list.count;
    if (listing->cut_short)
        g_string_append_printf(
            request->remarks,
            "The figure has the %zu strongest edges; --show top:N gives up to %zu.\n",
            forest_edges(request, settings->show), forest_edges(request, SHOW_TOP));
    return true;
}

static bool write_figure(const Request *request, Subject subject, Error *err)
{
    const InquiryKind *kind = request->figure->inquiry;
    const Query query = { .listing = subject.listing, .edge = subject.edge };
    g_autoptr(Inquiry) inquiry =
        kind ? inquiry_complete(kind, &query, request->progress, err) : NULL;
    if (kind && !inquiry)
        return false;
    const char *path = request->analysis->settings.text[SET_OUTPUT];
    subject.inquiry = inquiry;
    subject.columns = path ? 0 : plot_columns();
    subject.rows = path ? 0 : PLOT_ROWS;
    g_autoptr(Figure) figure = request->figure->build(&subject, err);
    return figure && (path ? picture_save(figure, path, request->analysis, request->progress, err)
                           : print_figure(figure, request, err));
}

bool verb_plot(const Request *request, Error *err)
{
    if (!request_check_output(request, false, err) ||
        !request_analyse(request, request->figure->needs, err))
        return false;
    const size_t limit = request->figure->view == VIEW_EDGES
                             ? forest_edges(request, request->analysis->settings.show)
                             : EDGES_HELD;
    g_autoptr(Listing) listing = listing_new(request->analysis, limit, request->progress, err);
    Subject subject = { .listing = listing };
    return listing && choose_edges(request, &subject, err) && write_figure(request, subject, err);
}
