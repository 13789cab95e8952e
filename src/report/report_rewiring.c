/* A report's table of the features that are rewired between two groups. */
#include "report/report_parts.h"
#include "table/markup.h"
#include "topic/network/node_table.h"
#include "words/rewiring_wording.h"

enum { LEAST_ROWS = 10, MOST_ROWS = 200 };

bool report_has_rewiring(const Snapshot *snapshot)
{
    const Analysis *analysis = snapshot->input.listing->analysis;
    if (snapshot->settings.view.sort_nodes == NODES_BY_REWIRING)
        return !rewiring_untested(analysis);
    return wording_compares_wholes(analysis) && rewiring_is_within(analysis, WAITS_A_WHILE);
}

bool report_add_rewiring(GString *page, const Snapshot *snapshot, Progress *progress, Error *err)
{
    Analysis *analysis = snapshot->input.listing->analysis;
    Settings settings = snapshot->settings;
    settings.view.sort_nodes = NODES_BY_REWIRING;
    settings.view.filter = NULL;
    g_autoptr(Listing) listing = listing_new(analysis, &settings, 0, progress, err);
    g_autoptr(Answer) answer =
        listing ? inquiry_complete(&degrees_inquiry, &(Query){ .listing = listing }, progress, err)
                : NULL;
    const Degrees *degrees = (const Degrees *)answer;
    if (!degrees)
        return false;
    const size_t kept = rewiring_kept(analysis, rewiring_known(analysis));
    const size_t rows = MIN(CLAMP(kept, LEAST_ROWS, MOST_ROWS), degrees->count);
    g_autofree char *method = wording_rewiring_method(analysis, rewiring_known(analysis));
    markup_append(page,
                  "<p>%s</p>\n<p>The %s features with the least p. <code>corrlens nodes "
                  "--sort-nodes rewiring</code> writes the whole table.</p>\n",
                  method, text_count(rows).text);
    g_auto(Columns) columns = node_columns(analysis, MEDIUM_REPORT);
    report_add_nodes(page, analysis->cohort, &columns, degrees->listed, rows);
    return true;
}
