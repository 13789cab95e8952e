/* A report's table of edges. */
#include "report/report_parts.h"
#include "table/markup.h"
#include "topic/edges/edge_table.h"
#include "words/wording.h"

enum { USUAL_ROWS = 50, MOST_ROWS = 1000 };

/* One function lays out the heading and the rows, so that they cannot disagree. */
typedef struct {
    GString *page;
    const Analysis *analysis;
    const EdgeReport *report;
    bool is_heading;
} Row;

static void add_cell(const Row *row, const char *heading, const char *value)
{
    if (row->is_heading)
        markup_append(row->page, "<th>%s</th>", heading);
    else
        markup_append(row->page, "<td>%s</td>", value);
}

static void add_number(const Row *row, const char *heading, double number)
{
    add_cell(row, heading, report_number(row->report, number, true).text);
}

static void add_estimates(const Row *row)
{
    const Analysis *analysis = row->analysis;
    const EdgeReport *report = row->report;
    const bool has_groups = analysis_has_group_edges(analysis);
    for (size_t g = 0; has_groups && g < MOST_GROUPS; g++) {
        g_autofree char *group = wording_group(analysis->cohort, g);
        add_number(row, group, report->edge.part[g]);
    }
    add_number(row, has_groups ? wording_difference(analysis) : "estimate", report->edge.estimate);
    g_autofree char *heading = g_strdup_printf("%.10g%% interval", 100 * analysis->settings.level);
    g_autofree char *interval =
        g_strconcat(report_number(report, report->uncertainty.lower, true).text, " to ",
                    report_number(report, report->uncertainty.upper, true).text, NULL);
    if (analysis_has_intervals(analysis))
        add_cell(row, heading, isnan(report->uncertainty.lower) ? "NA" : interval);
    if (analysis->truth)
        add_number(row, "truth", report->truth);
}

static void add_evidence(const Row *row)
{
    const Analysis *analysis = row->analysis;
    const EdgeReport *report = row->report;
    if (analysis->network->test->is_pairwise)
        add_cell(row, "n",
                 isnan(report->samples) ? "NA" : text_count((size_t)report->samples).text);
    if (test_has_p(analysis->network->test)) {
        const Procedure *own = analysis->verdict->threshold.rule->procedure;
        g_autofree char *adjusted =
            g_strconcat((own ? own : analysis->verdict->procedure)->label, " p", NULL);
        add_cell(row, "p", text_probability(report->uncertainty.p).text);
        add_cell(row, adjusted, text_probability(report->p_adjusted).text);
    }
    if (!isnan(analysis->settings.margin))
        add_cell(row, "equivalence p", text_probability(report->p_equivalent).text);
    if (!isnan(analysis->verdict->decision.power))
        add_cell(row, "weight", text_probability(report->weight).text);
    if (analysis->reference)
        add_cell(row, "in reference", report->is_known > 0 ? "yes" : "no");
    if (!analysis->verdict->decision.decides)
        return;
    if (analysis->bootstrap)
        add_cell(row, "kept in resamples", text_estimate(report->frequency, NAN, false).text);
    add_cell(row, "kept", report->kept > 0 ? "yes" : (isnan(report->kept) ? "NA" : "no"));
}

static void add_row(const Row *row)
{
    const Cohort *cohort = row->analysis->cohort;
    g_string_append(row->page, row->report->kept > 0 ? "<tr class=\"kept\">" : "<tr>");
    add_cell(row, "from", cohort_feature_name(cohort, row->report->edge.from));
    add_cell(row, "to", cohort_feature_name(cohort, row->report->edge.to));
    add_estimates(row);
    add_evidence(row);
    g_string_append(row->page, "</tr>\n");
}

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
    g_autofree char *filter = text_clean(view->filter ? view->filter : "");
    if (*filter)
        markup_append(page, ", of features that match “%s”", filter);
    g_string_append(page, listing->cut_short
                              ? ". <code>corrlens edges</code> writes the whole table.</p>\n"
                              : ".</p>\n");
}

bool report_add_edges(GString *page, const Snapshot *snapshot, Progress *progress, Error *err)
{
    Analysis *analysis = snapshot->subject.listing->analysis;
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
    const EdgeReport blank = { .kept = 0 };
    add_row(&(Row){ page, analysis, &blank, true });
    g_string_append(page, "</thead>\n<tbody>\n");
    for (size_t i = 0; i < listing->list.count; i++) {
        const EdgeReport report = analysis_report(analysis, correction, &listing->list.edges[i]);
        add_row(&(Row){ page, analysis, &report, false });
    }
    g_string_append(page, "</tbody>\n</table></div>\n");
    return true;
}
