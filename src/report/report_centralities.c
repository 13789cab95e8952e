/* A report's table of the most central features. */
#include "report/report_parts.h"
#include "table/markup.h"
#include "topic/network/node_table.h"
#include "words/stability_wording.h"

enum { MOST_ROWS = 50 };

bool report_has_centralities(const Snapshot *snapshot)
{
    const Listing *listing = snapshot->input.listing;
    return listing->analysis->bootstrap ||
           (snapshot->shown == &nodes_kind && !rewired_sorts(listing));
}

void report_add_nodes(GString *page, const Cohort *cohort, const Columns *columns,
                      const Node *nodes, size_t count)
{
    g_string_append(page, "<div class=\"wide\"><table class=\"nodes\">\n<thead>");
    columns_html(columns, NULL, NULL, page);
    g_string_append(page, "</thead>\n<tbody>\n");
    for (const Node *node = nodes; node < nodes + count; node++)
        columns_html(columns, &(NodeRow){ *node, cohort_feature_name(cohort, node->feature) },
                     node->rewired.kept > 0 ? "kept" : NULL, page);
    g_string_append(page, "</tbody>\n</table></div>\n");
}

/* The screen's own analysis has no stability unless the Nodes view asked for it. */
static Answer *find_degrees(const Snapshot *snapshot, Progress *progress, Error *err)
{
    const Analysis *shown = snapshot->input.listing->analysis;
    g_autoptr(Analysis) analysis = analysis_derive(shown, &shown->settings, shown->demand);
    analysis_reuse(analysis, shown);
    Settings settings = snapshot->settings;
    if (!nodes_are_sorted_by(snapshot->input.listing, NODES_BY_GROUPS))
        settings.view.sort_nodes = (NodeOrder)node_order_kind(shown, settings.view.sort_nodes);
    g_autoptr(Listing) listing = analysis_run(analysis, STAGE_STABILITY, progress, err)
                                     ? listing_new(analysis, &settings, 0, progress, err)
                                     : NULL;
    return listing ? degrees_inquiry.run(&(Query){ .listing = listing }, NULL, progress, err)
                   : NULL;
}

static void add_opening(GString *page, const Degrees *degrees, size_t rows, const char *order)
{
    if (rows < degrees->count)
        markup_append(page, "<p>The first %s of ", text_count(rows).text);
    else
        g_string_append(page, "<p>The ");
    markup_append(page, "%s feature%s, by %s.", text_count(degrees->count).text,
                  text_plural(degrees->count), order);
}

static void add_words(GString *page, const Degrees *degrees, size_t rows)
{
    const Listing *listing = degrees->inquiry.query.listing;
    const Analysis *analysis = listing->analysis;
    g_autofree char *compared = wording_compared_centralities(analysis);
    add_opening(page, degrees, rows,
                wording_centrality(node_order_kind(analysis, listing->view.sort_nodes)));
    markup_append(page, " %sStrength is %s.", compared, degrees_strength_means(analysis));
    for (NodeOrder order = NODES_BY_INFLUENCE; order <= NODES_BY_BETWEENNESS; order++)
        markup_append(page, " %s", node_order_means(order));
    markup_append(page, " %s</p>\n", degrees->why_no_paths ? degrees->why_no_paths : "");
    g_autofree char *stability = wording_stability(analysis);
    g_autofree char *clean = text_clean(stability ? stability : HOW_TO_RESAMPLE);
    markup_append(page, "<p>%s</p>\n", clean);
}

static void add_groups(GString *page, const Degrees *degrees, size_t rows)
{
    const Analysis *analysis = degrees->inquiry.query.listing->analysis;
    add_opening(page, degrees, rows, "their mean strength in the groups");
    markup_append(page, " %s %s%s</p>\n", GROUP_STRENGTH_MEANS,
                  wording_group_strength_caution(analysis),
                  rewiring_known(analysis) ? " A shaded feature is rewired." : "");
    g_auto(Columns) columns = node_group_columns(analysis, MEDIUM_REPORT);
    report_add_nodes(page, analysis->cohort, &columns, degrees->listed, rows);
}

/* An analysis that has no centralities still has a report. */
bool report_add_centralities(GString *page, const Snapshot *snapshot, Progress *progress,
                             Error *err)
{
    Error lacking;
    g_autoptr(Answer) answer = find_degrees(snapshot, progress, &lacking);
    const Degrees *degrees = (const Degrees *)answer;
    if (!degrees) {
        markup_append(page, "<p class=\"aside\">There are none: %s.</p>\n", lacking.message);
        return progress_check(progress, err);
    }
    const Analysis *analysis = answer->query.listing->analysis;
    const size_t rows = MIN(degrees->count, MOST_ROWS);
    if (nodes_are_sorted_by(answer->query.listing, NODES_BY_GROUPS)) {
        add_groups(page, degrees, rows);
        return true;
    }
    add_words(page, degrees, rows);
    g_string_append(page, "<div class=\"wide\"><table class=\"nodes\">\n<thead>");
    node_centralities_html(analysis, NULL, page);
    g_string_append(page, "</thead>\n<tbody>\n");
    for (const Node *node = degrees->listed; node < degrees->listed + rows; node++)
        node_centralities_html(analysis, node, page);
    g_string_append(page, "</tbody>\n</table></div>\n");
    return true;
}
