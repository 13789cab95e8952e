/* corrlens plot */
#include "cli/console.h"
#include "cli/verbs.h"
#include "draw/picture.h"
#include "table/output.h"
#include "tui/terminal_info.h"

#include <unistd.h>

enum { FOREST_ROWS = 30, MOST_FOREST_ROWS = 500, WIDEST_PLOT = 120, PLOT_ROWS = 20 };

static int plot_columns(void)
{
    return CLAMP(console_columns(), 40, WIDEST_PLOT);
}

static Pane pane_of_console(void)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return (Pane){ .columns = plot_columns(),
                   .monochrome = !isatty(STDOUT_FILENO) || (no_colour && *no_colour) };
}

/* The cursor must reach a piece's first row from below its last. A file gets one whole piece. */
static Raster raster_of_console(Graphics graphics)
{
    TerminalInfo info = { 0 };
    if (graphics != GRAPHICS_CELLS)
        terminal_info_fetch(&info);
    const Pane pane = pane_of_console();
    Raster raster = terminal_info_raster(&info, graphics, &pane);
    const int room = MAX(console_rows() - 1, 1);
    raster.tallest = raster.tallest ? MIN(raster.tallest, room) : room;
    if (!isatty(STDOUT_FILENO))
        raster.widest = raster.tallest = 0;
    return raster;
}

static bool append_figure(GString *text, const Figure *figure, const Raster *raster,
                          Progress *progress, Error *err)
{
    Pane pane = pane_of_console();
    pane.rows = script_natural_rows(figure);
    g_autoptr(Rendering) rendering = rendering_new(figure, &pane, raster, progress, err);
    if (!rendering)
        return false;
    if (!isatty(STDOUT_FILENO) && rendering->pieces->len == 1) {
        const Piece *piece = &g_array_index(rendering->pieces, Piece, 0);
        piece->protocol->draw(text, piece, 0);
        g_string_append_c(text, '\n');
        return true;
    }
    g_autofree char *lines = rendering_as_text(rendering, pane.monochrome);
    g_string_append(text, lines);
    return true;
}

static bool print_figure(const Figure *figure, const Raster *raster, const Request *request,
                         Error *err)
{
    g_autoptr(GString) text = g_string_new(NULL);
    if (!append_figure(text, figure, raster, request->progress, err))
        return false;
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, plot_columns()) : strings_new();
    for (size_t i = 0; i < note->len; i++)
        g_string_append_printf(text, "%s\n", (const char *)note->pdata[i]);
    g_autofree char *fitted = console_fit(text->str);
    /* As a table does, this keeps the progress line off the same terminal. */
    progress_begin(request->progress, "writing", 0);
    return output_save(NULL, &request->analysis->settings, g_string_assign(text, fitted), err);
}

/* The most edges that a forest takes. Where an edge has several rows, a blank one follows. */
static size_t forest_edges(size_t rows, Show show)
{
    return show == SHOW_ALL ? FOREST_ROWS / rows : MOST_FOREST_ROWS / (rows + (rows > 1));
}

static Listing *list_rows(const Request *request, FigureInput *input, Error *err)
{
    const FigureKind *kind = request->figure;
    if (!request_analyse(request, STAGES_SHOWN | kind->needs, err))
        return NULL;
    const size_t rows = figure_rows_to_an_edge(kind, request->analysis->cohort);
    const size_t most = forest_edges(rows, request->settings.view.show);
    Listing *listing =
        listing_new(request->analysis, &request->settings, most, request->progress, err);
    input->count = listing ? listing->list.count : 0;
    if (listing && listing->cut_short)
        g_string_append_printf(
            request->remarks,
            "The figure has the %zu strongest edges; --show top:N gives up to %zu.\n", most,
            forest_edges(rows, SHOW_TOP));
    return listing;
}

/* Runs as much of the analysis as the figure needs, and gives the subject its rows or its edge. */
static Listing *list_edges(const Request *request, FigureInput *input, Error *err)
{
    const FigureKind *kind = request->figure;
    const Settings *settings = &request->settings;
    const bool is_named = settings->view.pair != NULL;
    if (kind->about == ABOUT_ROWS && !(kind->takes_pair && is_named))
        return list_rows(request, input, err);
    if (kind->about == ABOUT_EDGE && !(kind->says_kept && kind->says_kept(settings)))
        return request_edge(request, &input->edge, err);
    g_autoptr(Listing) listing = kind->about == ABOUT_ALL
                                     ? request_whole(request, STAGES_SHOWN | kind->needs, err)
                                     : request_list(request, STAGES_SHOWN | kind->needs, 1, err);
    const bool chooses = listing && (is_named || listing->list.count > 0);
    return !chooses || listing_chosen_edge(listing, &input->edge, err) ? g_steal_pointer(&listing)
                                                                       : NULL;
}

bool verb_plot(const Request *request, Error *err)
{
    if (!request_check_output(request, false, err))
        return false;
    const char *path = request->settings.view.output;
    FigureInput input = { .columns = path ? 0 : plot_columns(), .rows = path ? 0 : PLOT_ROWS };
    g_autoptr(Listing) listing = list_edges(request, &input, err);
    if (!listing)
        return false;
    const Raster raster = path ? (Raster){ 0 } : raster_of_console(request->settings.view.graphics);
    input.listing = listing;
    input.in_pixels = raster.protocol != NULL;
    g_autoptr(Figure) figure = figure_make(request->figure, input, request->progress, err);
    return figure &&
           (path ? picture_save(figure, path, &request->analysis->settings, request->progress, err)
                 : print_figure(figure, &raster, request, err));
}
