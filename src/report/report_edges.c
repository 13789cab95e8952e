/* A report's table of edges. */
#include "report/report_parts.h"
#include "table/markup.h"
#include "topic/edges/edge_columns.h"
#include "topic/edges/edge_table.h"

enum { USUAL_ROWS = 50, MOST_ROWS = 1000 };

static void add_introduction(GString *page, const Listing *listing)
{
    const Analysis *analysis = listing->analysis;
    const ViewSettings *view = &listing->view;
    const size_t count = listing->list.count;
    const bool is_part = listing->cut_short || view->show == SHOW_TOP;
    const bool by_p = view->sort != SORT_SIZE && test_has_p(analysis->network->test);
    markup_append(page, "<p>The %s %sedge%s", text_count(count).text,
                  view->show == SHOW_KEPT ? "kept " : "", text_plural(count));
    if (is_part)
        g_string_append(page, by_p ? " with the least p" : " with the largest estimates");
    size_t untested = 0;
    for (size_t row = 0; by_p && row < count; row++)
        untested += isnan(listing->list.edges[row].key) != 0;
    if (is_part && untested > 0)
        markup_append(page, " or, for the %s with no test, the largest estimates",
                      text_count(untested).text);
    g_autofree char *filter = text_clean(view->filter ? view->filter : "");
    if (*filter)
        markup_append(page, ", of features that match “%s”", filter);
    g_string_append(page, listing->cut_short
                              ? ". <code>corrlens edges</code> writes the whole table.</p>\n"
                              : ".</p>\n");
}

bool report_add_edges(GString *page, const Snapshot *snapshot, Progress *progress, Error *err)
{
    Analysis *analysis = snapshot->input.listing->analysis;
    const size_t rows = snapshot->settings.view.show == SHOW_ALL ? USUAL_ROWS : MOST_ROWS;
    g_autoptr(Listing) listing = listing_new(analysis, &snapshot->settings, rows, progress, err);
    g_autoptr(Correction) correction =
        listing ? edge_table_correction(listing, progress, err) : NULL;
    if (!correction)
        return false;
    if (listing->list.count == 0) {
        g_string_append(page, "<p>No edges are listed.</p>\n");
        return true;
    }
    add_introduction(page, listing);
    g_string_append(page, "<div class=\"wide\"><table>\n<thead>");
    g_auto(Columns) columns = edge_columns(analysis, MEDIUM_REPORT);
    columns_html(&columns, NULL, NULL, page);
    g_string_append(page, "</thead>\n<tbody>\n");
    for (size_t i = 0; i < listing->list.count; i++) {
        const EdgeRow row = edge_row(analysis, correction, &listing->list.edges[i]);
        columns_html(&columns, &row, row.report.kept > 0 ? "kept" : NULL, page);
    }
    g_string_append(page, "</tbody>\n</table></div>\n");
    return true;
}
