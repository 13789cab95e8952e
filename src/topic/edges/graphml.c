#include "topic/edges/graphml.h"

#include "analysis/centrality.h"
#include "analysis/module_search.h"
#include "table/decimal.h"
#include "table/markup.h"
#include "words/wording.h"

static void declare(GString *text, const char *name, const char *of, const char *type)
{
    markup_append(text, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n", name,
                  of, name, type);
}

/* Of the spellings of infinity, this is the one that both C and Java read. */
static void append_number(GString *text, const char *before, double number)
{
    Numeral numeral;
    const char *infinity = number > 0 ? "Infinity" : "-Infinity";
    decimal_write(numeral.text, number);
    g_string_append(g_string_append(text, before), isinf(number) ? infinity : numeral.text);
}

/* Leaves out a number that is undefined. */
static void append_data(GString *text, const char *key, double number)
{
    if (isnan(number))
        return;
    g_string_append(g_string_append(text, "<data key=\""), key);
    append_number(text, "\">", number);
    g_string_append(text, "</data>");
}

#define CENTRALITY(member)                                                                         \
    {                                                                                              \
#member, .value = MEMBER(Centrality, member)                                               \
    }
static const Column centralities[] = {
    CENTRALITY(degree),          CENTRALITY(strength),        CENTRALITY(component),
    CENTRALITY(positive_degree), CENTRALITY(negative_degree), CENTRALITY(expected_influence),
    CENTRALITY(closeness),       CENTRALITY(betweenness),
};

static const Variable *variable_of(const Cohort *cohort, size_t feature)
{
    return &cohort->dataset->variables[indices_at(cohort->scope->features, feature)];
}

/* Titles and cells in turn. */
static GStrv annotations_of(const Variable *variable)
{
    return g_strsplit(variable->annotations ? variable->annotations : "", "\t", -1);
}

static Names *annotation_titles(const Cohort *cohort)
{
    Names *titles = names_new();
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        g_auto(GStrv) parts = annotations_of(variable_of(cohort, f));
        for (size_t i = 0; parts[i] && parts[i + 1]; i += 2)
            if (names_exact(titles, parts[i]) == NOT_FOUND)
                names_add(titles, parts[i]);
    }
    return titles;
}

/* Whether a node has an attribute of that name already, here or in Cytoscape. */
static bool is_taken(const char *title)
{
    for (size_t i = 0; i < G_N_ELEMENTS(centralities); i++)
        if (text_among(title, centralities[i].name))
            return true;
    return text_among(title, "id name label feature_id description module selected");
}

static void declare_annotations(GString *text, const Names *titles)
{
    for (size_t i = 0; i < names_count(titles); i++)
        markup_append(text,
                      "  <key id=\"a%zu\" for=\"node\" attr.name=\"%s%s\" attr.type=\"string\"/>\n",
                      i, is_taken(names_at(titles, i)) ? "annotation_" : "", names_at(titles, i));
}

/* Of two columns with one title, the first is written. */
static void append_annotations(GString *text, const Variable *variable, const Names *titles)
{
    g_auto(GStrv) parts = annotations_of(variable);
    g_autofree bool *is_written = NEW(bool, names_count(titles));
    for (size_t i = 0; parts[i] && parts[i + 1]; i += 2) {
        const size_t key = names_exact(titles, parts[i]);
        if (!is_written[key])
            markup_append(text, "<data key=\"a%zu\">%s</data>", key, parts[i + 1]);
        is_written[key] = true;
    }
}

static void append_head(GString *text, const Analysis *analysis, const Columns *columns,
                        const Names *titles)
{
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    declare(text, "estimand", "graph", "string");
    declare(text, "threshold", "graph", "string");
    /* igraph and Cytoscape read the first, and Gephi the second. */
    declare(text, "name", "node", "string");
    declare(text, "label", "node", "string");
    declare(text, "feature_id", "node", "string");
    declare(text, "description", "node", "string");
    declare_annotations(text, titles);
    declare(text, "module", "node", "int");
    for (size_t i = 0; i < G_N_ELEMENTS(centralities); i++)
        declare(text, centralities[i].name, "node", "double");
    for (size_t i = 0; i < columns->count; i++)
        if (columns->at[i].value.type != VALUE_TEXT)
            declare(text, columns->at[i].name, "edge", "double");
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *threshold = threshold_label(analysis->verdict->threshold);
    markup_append(text,
                  "  <graph edgedefault=\"undirected\">\n"
                  "    <data key=\"estimand\">%s</data>\n"
                  "    <data key=\"threshold\">%s</data>\n",
                  estimand, threshold);
}

/* `modules` and `all` may be NULL. */
static void append_node(GString *text, const Cohort *cohort, size_t f, const Names *titles,
                        const Modules *modules, const Centrality *all)
{
    const char *name = cohort_feature_name(cohort, f);
    const Variable *variable = variable_of(cohort, f);
    markup_append(text,
                  "    <node id=\"n%zu\"><data key=\"name\">%s</data><data key=\"label\">%s</data>",
                  f, name, name);
    markup_append(text, "<data key=\"feature_id\">%s</data>", variable->id ? variable->id : name);
    append_annotations(text, variable, titles);
    if (variable->label)
        markup_append(text, "<data key=\"description\">%s</data>", variable->label);
    if (modules)
        append_data(text, "module", (double)modules_of_feature(modules, cohort, f));
    for (size_t i = 0; all && i < G_N_ELEMENTS(centralities); i++)
        append_data(text, centralities[i].name, column_number(&centralities[i], &all[f]));
    g_string_append(text, "</node>\n");
}

/* An analysis that has no modules or no strengths still has a graph. */
bool graphml_begin(GString *text, const Analysis *analysis, const Columns *columns,
                   const bool *only, Progress *progress, Error *err)
{
    Error lacking;
    g_autoptr(Modules) modules =
        analysis->settings.collapses ? NULL : module_search(analysis, progress, &lacking);
    g_autofree Centrality *all = centrality_find(analysis, progress, &lacking);
    if (!progress_check(progress, err))
        return false;
    g_autoptr(Names) titles = annotation_titles(analysis->cohort);
    append_head(text, analysis, columns, titles);
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        if (!only || only[f])
            append_node(text, analysis->cohort, f, titles, modules, all);
    return true;
}

void graphml_edge(GString *text, const Columns *columns, const EdgeRow *row)
{
    append_number(text, "    <edge source=\"n", row->report.edge.from);
    append_number(text, "\" target=\"n", row->report.edge.to);
    g_string_append(text, "\">");
    for (size_t i = 0; i < columns->count; i++)
        append_data(text, columns->at[i].name, column_number(&columns->at[i], row));
    g_string_append(text, "</edge>\n");
}

void graphml_end(GString *text)
{
    g_string_append(text, "  </graph>\n</graphml>\n");
}
