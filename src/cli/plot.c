/* corrlens plot */
#include "cli/console.h"
#include "cli/verbs.h"
#include "export/picture.h"

#include <unistd.h>

enum { FOREST_ROWS = 30, MOST_FOREST_ROWS = 500, WIDEST_PLOT = 120, PLOT_ROWS = 20 };

static int plot_columns(void)
{
    return CLAMP(console_columns(), 40, WIDEST_PLOT);
}

static bool print_figure(const Figure *figure, Progress *progress, Error *err)
{
    const char *no_colour = g_getenv("NO_COLOR");
    const Pane pane = { .columns = plot_columns(),
                        .rows = script_natural_rows(figure),
                        .monochrome = !isatty(STDOUT_FILENO) || (no_colour && *no_colour) };
    g_autofree char *text = picture_as_text(figure, &pane, progress, err);
    if (!text)
        return false;
    console_print(stdout, "%s", text);
    g_autoptr(GPtrArray) note =
        figure->note ? text_wrap(figure->note, pane.columns) : strings_new();
    for (size_t i = 0; i < note->len; i++)
        console_print(stdout, "%s\n", (const char *)note->pdata[i]);
    return fflush(stdout) == 0 || fail(err, "cannot write to standard output");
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
                           : print_figure(figure, request->progress, err));
}
