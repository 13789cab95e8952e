/* corrlens report */
#include "report/report.h"
#include "cli/verbs.h"
#include "table/output.h"

#include <unistd.h>

bool verb_report(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    const Settings *settings = &request->settings;
    const char *path = settings->view.output;
    if (path ? !report_is_named(path) && !text_equal(path, "-") : isatty(STDOUT_FILENO))
        return fail_usage(err, "report needs a name that ends in .html: -o FILE.html");
    const FigureKind *shown = figure_shown(settings->view.view, settings);
    if (!output_check(path, &analysis->settings, err) || !output_check_place(path, err))
        return false;
    g_autoptr(Listing) listing =
        request_whole(request, STAGES_SHOWN | (shown ? shown->needs : 0), err);
    if (!listing)
        return false;
    Snapshot snapshot = { .settings = *settings,
                          .input = { .listing = listing },
                          .has_edge = settings->view.pair || listing->list.count > 0,
                          .shown = shown };
    return (!snapshot.has_edge || listing_chosen_edge(listing, &snapshot.input.edge, err)) &&
           report_write(&snapshot, path, request->progress, err);
}
