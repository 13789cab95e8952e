#include "topic/edges/graphml.h"

#include "table/markup.h"
#include "words/wording.h"

static void declare(GString *text, const char *name, const char *of, const char *type)
{
    markup_append(text, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n", name,
                  of, name, type);
}

void graphml_begin(GString *text, const Analysis *analysis, const Columns *columns)
{
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    declare(text, "estimand", "graph", "string");
    declare(text, "threshold", "graph", "string");
    /* igraph and Cytoscape read the first, and Gephi the second. */
    declare(text, "name", "node", "string");
    declare(text, "label", "node", "string");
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
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++) {
        const char *name = cohort_feature_name(analysis->cohort, f);
        markup_append(text,
                      "    <node id=\"n%zu\"><data key=\"name\">%s</data>"
                      "<data key=\"label\">%s</data></node>\n",
                      f, name, name);
    }
}

/* Of the spellings of infinity, this is the one that both C and Java read. */
static void append_number(GString *text, const char *before, double number)
{
    Numeral numeral;
    const char *infinity = number > 0 ? "Infinity" : "-Infinity";
    text_digits(numeral.text, number + 0.0, RECORD_DIGITS);
    g_string_append(g_string_append(text, before), isinf(number) ? infinity : numeral.text);
}

void graphml_edge(GString *text, const Columns *columns, const EdgeRow *row)
{
    append_number(text, "    <edge source=\"n", row->report.edge.from);
    append_number(text, "\" target=\"n", row->report.edge.to);
    g_string_append(text, "\">");
    for (size_t i = 0; i < columns->count; i++) {
        const double number = column_number(&columns->at[i], row);
        if (isnan(number))
            continue;
        g_string_append(g_string_append(text, "<data key=\""), columns->at[i].name);
        append_number(text, "\">", number);
        g_string_append(text, "</data>");
    }
    g_string_append(text, "</edge>\n");
}

void graphml_end(GString *text)
{
    g_string_append(text, "  </graph>\n</graphml>\n");
}
