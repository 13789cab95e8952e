#include "topic/edges/table_cost.h"

#include "settings/setting_text.h"
#include "topic/edges/graphml.h"

/* A table with so few numbers is small, and is not sampled. */
enum { ROWS_SAMPLED = 32, FEW_ROWS = 50000 };

/* The mean length of a row, or of a matrix's entry, over pairs that are spread through the family.
 */
static double bytes_of_edge(const Analysis *analysis, TableFormat format)
{
    const EdgeSource *source = analysis_source(analysis);
    g_auto(Columns) columns = edge_columns(analysis, MEDIUM_FILE);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, '\t' };
    for (size_t i = 0; i < ROWS_SAMPLED; i++) {
        const size_t from = (source->family.from_end - 1) * i / ROWS_SAMPLED;
        const size_t to = (family_first_to(source->family, from) + source->family.features) / 2;
        const Edge edge = source_edge(source, from, to);
        const EdgeRow row = edge_row(analysis, NULL, &edge);
        if (format == FORMAT_MATRIX)
            record_number(&record, edge.estimate);
        else if (format == FORMAT_GRAPHML)
            graphml_edge(text, &columns, &row);
        else
            columns_record(&columns, &row, &record);
    }
    return (double)text->len / ROWS_SAMPLED;
}

/* The share of the features that --filter matches. */
static double share_matched(const Listing *listing)
{
    const size_t features = cohort_features(listing->analysis->cohort);
    g_autofree bool *touching = NULL;
    if (!listing_filter(listing->analysis, listing->view.filter, &touching, NULL))
        return 0;
    size_t matched = 0;
    for (size_t f = 0; f < features; f++)
        matched += !touching || touching[f];
    return (double)matched / (double)features;
}

Cost matrix_table_cost(const Listing *listing)
{
    const Family family = analysis_source(listing->analysis)->family;
    const double entries = share_matched(listing) * (double)family.from_end *
                           (double)(family.features - family.to_start);
    Cost cost = { .blamed = SET_TOP_VARIANCE };
    if (entries < FEW_ROWS || listing->view.show == SHOW_TOP)
        return cost;
    const double bytes_of_zero = 2;
    cost.bytes = entries * (listing->view.show == SHOW_KEPT
                                ? bytes_of_zero
                                : bytes_of_edge(listing->analysis, FORMAT_MATRIX));
    g_autofree char *size = g_format_size((guint64)cost.bytes);
    g_snprintf(cost.text, sizeof cost.text,
               "The matrix of %s features will take about %s; --top-variance N makes it smaller",
               text_count(family.features).text, size);
    return cost;
}

Cost edge_table_cost(const Listing *listing, const char *path)
{
    const ViewSettings *view = &listing->view;
    const Decision *decision = &listing->analysis->verdict->decision;
    const TableFormat format = record_format(view->format, path);
    if (format == FORMAT_MATRIX)
        return matrix_table_cost(listing);
    const bool is_kept = view->show == SHOW_KEPT ||
                         (view->show == SHOW_ALL && format == FORMAT_GRAPHML && decision->decides);
    const double unmatched = 1 - share_matched(listing);
    const size_t edges = is_kept ? decision->kept : analysis_edge_count(listing->analysis);
    const double rows = fmin((double)edges * (1 - unmatched * unmatched),
                             view->show == SHOW_TOP ? (double)view->show_count : INFINITY);
    Cost cost = { .blamed = is_kept ? SET_THRESHOLD : SET_SHOW };
    if (rows < FEW_ROWS)
        return cost;
    cost.bytes = rows * bytes_of_edge(listing->analysis, format);
    g_autofree char *size = g_format_size((guint64)cost.bytes);
    g_snprintf(cost.text, sizeof cost.text,
               "With --show %s, the %s edges will take about %s; %s writes fewer",
               view_setting_text(view, SET_SHOW), text_count((size_t)rows).text, size,
               is_kept ? "a stricter --threshold or --show top:N" : "--show kept or --show top:N");
    return cost;
}
