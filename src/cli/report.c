/* corrlens report */
#include "export/report.h"
#include "cli/verbs.h"
#include "export/output.h"

#include <unistd.h>

bool verb_report(const Request *request, Error *err)
{
    Analysis *analysis = request->analysis;
    const Settings *settings = &analysis->settings;
    const char *path = settings->text[SET_OUTPUT];
    if (path ? !report_is_named(path) && !text_equal(path, "-") : isatty(STDOUT_FILENO))
        return fail_usage(err, "report needs a name that ends in .html: -o FILE.html");
    const FigureKind *shown = figure_shown(settings->view, settings);
    if (!output_check(path, analysis, err) || !output_check_place(path, err))
        return false;
    g_autoptr(Listing) listing =
        request_whole(request, shown ? MAX(shown->needs, STAGE_VERDICT) : STAGE_VERDICT, err);
    if (!listing)
        return false;
    Sight sight = { .settings = *settings,
                    .subject = { .listing = listing },
                    .has_edge = settings->text[SET_PAIR] || listing->list.count > 0,
                    .shown = shown };
    return (!sight.has_edge || listing_chosen_edge(listing, &sight.subject.edge, err)) &&
           report_write(&sight, path, request->progress, err);
}
