#include "topic/network/node_table.h"

#include "table/markup.h"
#include "topic/view_table.h"
#include "words/design_wording.h"
#include "words/stability_wording.h"

static Numeral as_component(double component, const void *row)
{
    const double component_size = ((const NodeRow *)row)->node.centrality.component_size;
    Numeral text = component_size == 1 ? (Numeral){ "alone" } : (Numeral){ "NA" };
    if (component_size > 1)
        g_snprintf(text.text, sizeof text.text, "#%s, size %s", text_count((size_t)component).text,
                   text_count((size_t)component_size).text);
    return text;
}

static Numeral as_rounded(double value, const void *row G_GNUC_UNUSED)
{
    return isnan(value) ? (Numeral){ "NA" } : text_rounded(value, value < 1 ? 3 : 6);
}

static Numeral as_briefly(double value, const void *row G_GNUC_UNUSED)
{
    return isnan(value) ? (Numeral){ "NA" } : text_rounded(value, 3);
}

static const struct {
    const char *name;
    ColumnFormat *format;
} kinds[CENTRALITY_KINDS] = {
    { "degree", as_briefly },
    { "strength", column_as_estimate },
    { "expected_influence", column_as_estimate },
    { "closeness", as_briefly },
    { "betweenness", as_briefly },
};

static void add_limits(Columns *columns, CentralityKind kind)
{
    g_autofree char *lower = g_strconcat(kinds[kind].name, "_lower", NULL);
    g_autofree char *upper = g_strconcat(kinds[kind].name, "_upper", NULL);
    const int width = kind == CENTRALITY_CLOSENESS ? 11 : 9;
    const Column limits[] = {
        { lower, MEMBER_AT(NodeRow, node.intervals.lower[0], kind * sizeof(double)),
          .screen = { 4, "lower", kinds[kind].format, width } },
        { upper, MEMBER_AT(NodeRow, node.intervals.upper[0], kind * sizeof(double)),
          .screen = { 4, "upper", kinds[kind].format, width } },
    };
    COLUMNS_ADD(columns, limits);
}

#define IN_GROUP(member, group)                                                                    \
    MEMBER_AT(NodeRow, node.groups[0].member, (group) * sizeof(GroupCentrality))

/* In a file, these are numbered as the edges' estimate_0, estimate_1, ... are. */
static void add_group_to_file(Columns *columns, size_t group)
{
    g_autofree char *strength = g_strdup_printf("strength_%zu", group);
    g_autofree char *influence = g_strdup_printf("expected_influence_%zu", group);
    const Column list[] = { { strength, .value = IN_GROUP(strength, group) },
                            { influence, .value = IN_GROUP(expected_influence, group) } };
    COLUMNS_ADD(columns, list);
}

Columns node_group_columns(const Analysis *analysis, Medium medium)
{
    enum { NARROWEST = 9, WIDEST = 14, MOST_RANKED_ON_SCREEN = 3 };
    const size_t parts = design_of(analysis->cohort).parts;
    Columns columns = { .medium = medium };
    columns_add(&columns, &(Column){ .value = MEMBER(NodeRow, name), .report = { 0, "feature" } },
                1);
    for (size_t g = 0; g < parts; g++) {
        g_autofree char *group = wording_group(analysis->cohort, g);
        const int width = CLAMP(text_width(group) + 2, NARROWEST, WIDEST);
        const Column list[] = {
            { .value = IN_GROUP(strength, g),
              .report = { 1, group, column_as_estimate },
              .screen = { 1, group, column_as_estimate, width } },
            { .value = IN_GROUP(rank, g),
              .report = { 1, "rank", column_as_count },
              .screen = { 1, parts <= MOST_RANKED_ON_SCREEN ? "rank" : NULL, column_as_count, 7 } },
        };
        COLUMNS_ADD(&columns, list);
    }
    return columns;
}

Numeral node_numeral(CentralityKind kind, double value)
{
    return kinds[kind].format(value, NULL);
}

const char *node_column_name(CentralityKind kind)
{
    return kinds[kind].name;
}

Columns node_columns(const Analysis *analysis, Medium medium)
{
    static const Column list[] = {
        { "feature", .value = MEMBER(NodeRow, name), .report = { 0, "feature" } },
        { "degree", MEMBER(NodeRow, node.centrality.degree),
          .screen = { 0, "degree", column_as_count, 8 } },
        { "strength", MEMBER(NodeRow, node.centrality.strength),
          .screen = { 1, "strength", column_as_estimate, 10 } },
        { "component", MEMBER(NodeRow, node.centrality.component),
          .screen = { 2, "component", as_component, 17 } },
    };
    static const Column of_contrast[] = {
        { "rewiring", MEMBER(NodeRow, node.rewired.size),
          .report = { 10, "rewiring", column_as_estimate },
          .screen = { 10, "rewiring", column_as_estimate, 10 } },
        { "p", MEMBER(NodeRow, node.rewired.p), .report = { 10, "p", column_as_probability },
          .screen = { 10, "p", column_as_probability, 9 } },
        { "p_adjusted", MEMBER(NodeRow, node.rewired.p_adjusted),
          .report = { 10, "BY p", column_as_probability },
          .screen = { 10, "BY p", column_as_probability, 9 } },
        { "kept", MEMBER(NodeRow, node.rewired.kept), .report = { 10, "kept", column_as_yes_or_no },
          .screen = { 10, "kept", column_as_yes_or_no, 6 } },
    };
    static const Column further[] = {
        { "positive_degree", MEMBER(NodeRow, node.centrality.positive_degree),
          .screen = { 3, "+", column_as_count, 6 } },
        { "negative_degree", MEMBER(NodeRow, node.centrality.negative_degree),
          .screen = { 3, "−", column_as_count, 6 } },
        { "expected_influence", MEMBER(NodeRow, node.centrality.expected_influence),
          .screen = { 3, "influence", column_as_estimate, 11 } },
        { "closeness", MEMBER(NodeRow, node.centrality.closeness),
          .screen = { 3, "closeness", as_rounded, 11 } },
        { "betweenness", MEMBER(NodeRow, node.centrality.betweenness),
          .screen = { 3, "betweenness", as_rounded, 13 } },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, list);
    if (rewiring_applies(analysis))
        COLUMNS_ADD(&columns, of_contrast);
    COLUMNS_ADD(&columns, further);
    for (CentralityKind kind = 0; analysis->stability && kind < CENTRALITY_KINDS; kind++)
        add_limits(&columns, kind);
    for (size_t g = 0; analysis_has_group_edges(analysis) && g < design_of(analysis->cohort).parts;
         g++)
        add_group_to_file(&columns, g);
    return columns;
}

static char *centrality_cell(const Analysis *analysis, const Node *node, CentralityKind kind)
{
    const Numeral value = node_numeral(kind, centrality_of_kind(&node->centrality, kind));
    if (!analysis->stability || isnan(node->intervals.lower[kind]))
        return g_strdup(value.text);
    return g_strdup_printf("%s (%s, %s)", value.text,
                           node_numeral(kind, node->intervals.lower[kind]).text,
                           node_numeral(kind, node->intervals.upper[kind]).text);
}

void node_centralities_html(const Analysis *analysis, const Node *node, GString *page)
{
    markup_append(g_string_append(page, "<tr>"), node ? "<td>%s</td>" : "<th>%s</th>",
                  node ? cohort_feature_name(analysis->cohort, node->feature) : "feature");
    for (CentralityKind kind = 0; kind < CENTRALITY_KINDS; kind++) {
        g_autofree char *text = node ? centrality_cell(analysis, node, kind) : NULL;
        markup_append(page, node ? "<td>%s</td>" : "<th>%s</th>",
                      node ? text : wording_centrality(kind));
    }
    g_string_append(page, "</tr>\n");
}

static bool write_rows(const Listing *listing, const Node *nodes, size_t count, const char *path,
                       Error *err)
{
    const Analysis *analysis = listing->analysis;
    g_autofree bool *listed = NULL;
    g_auto(TableFile) file = { .columns = node_columns(analysis, MEDIUM_FILE) };
    if (!listing_filter(analysis, listing->view.filter, &listed, err) ||
        !view_table_open(&file, listing, path, NULL, err))
        return false;
    table_file_add(&file, NULL);
    for (const Node *node = nodes; node < nodes + count; node++)
        if (!listed || listed[node->feature])
            table_file_add(
                &file, &(NodeRow){ *node, cohort_feature_name(analysis->cohort, node->feature) });
    return table_file_commit(&file, err);
}

/* Moves the nodes that --show asks for to the front, and counts them. */
static size_t choose_nodes(const ViewSettings *view, Node *nodes, size_t count)
{
    if (view->show != SHOW_KEPT)
        return view->show == SHOW_TOP ? MIN(count, view->show_count) : count;
    size_t chosen = 0;
    for (size_t i = 0; i < count; i++)
        if (view->sort_nodes == NODES_BY_REWIRING ? nodes[i].rewired.kept > 0
                                                  : nodes[i].centrality.degree > 0)
            nodes[chosen++] = nodes[i];
    return chosen;
}

bool node_table_write(Listing *listing, const char *path, GString *remarks, Progress *progress,
                      Error *err)
{
    const ViewSettings *view = &listing->view;
    const bool by_rewiring = view->sort_nodes == NODES_BY_REWIRING;
    if (by_rewiring && !rewiring_applies(listing->analysis))
        return fail_usage(err,
                          "--sort-nodes rewiring needs a contrast of two groups, from --group");
    if (!node_order_applies(listing->analysis, view->sort_nodes))
        return fail_usage(err, "--sort-nodes groups needs groups that each have their own edges, "
                               "from --group or --along");
    if (view->show == SHOW_KEPT && !by_rewiring && !listing->analysis->verdict->decision.decides)
        return fail_usage(err,
                          "--show kept needs a threshold that keeps some edges and not others");
    g_autoptr(Answer) answer =
        inquiry_complete(&degrees_inquiry, &(Query){ .listing = listing }, progress, err);
    const Degrees *degrees = (const Degrees *)answer;
    if (!degrees)
        return false;
    if (remarks && degrees->why_no_paths)
        g_string_append_printf(remarks, "%s\n", degrees->why_no_paths);
    g_autofree char *said = wording_stability(listing->analysis);
    if (remarks && said)
        g_string_append_printf(remarks, "%s\n", said);
    if (view->sort == SORT_PAIR)
        return write_rows(listing, degrees->all, cohort_features(listing->analysis->cohort), path,
                          err);
    g_autofree Node *nodes = g_memdup2(degrees->listed, degrees->count * sizeof(Node));
    return write_rows(listing, nodes, choose_nodes(view, nodes, degrees->count), path, err);
}

/* As the view lists them, or will when its tests are done. */
static bool write_nodes(const FigureInput *input, const char *path, Progress *progress, Error *err)
{
    const Answer *shown = input->inquiry;
    g_autoptr(Answer) finished =
        shown->unfinished ? degrees_inquiry.run(&shown->query, shown, progress, err) : NULL;
    const Degrees *degrees = (const Degrees *)(shown->unfinished ? finished : shown);
    return degrees && write_rows(input->listing, degrees->listed, degrees->count, path, err);
}

const ViewTable nodes_table = { "nodes", "each feature's degree and strength", write_nodes, true };
