#include "export/graphml.h"

#include "analysis/wording.h"
#include "base/buffer.h"
#include "base/decimal.h"
#include "export/markup.h"
#include "export/record.h"

#include <string.h>

enum { LONGEST_MARKUP = 32 };

static void declare(GString *text, const char *name, const char *of, const char *type)
{
    markup_append(text, "  <key id=\"%s\" for=\"%s\" attr.name=\"%s\" attr.type=\"%s\"/>\n", name,
                  of, name, type);
}

void graphml_begin(GString *text, const Analysis *analysis, const EdgeFields *fields)
{
    g_string_append(text, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    declare(text, "estimand", "graph", "string");
    declare(text, "threshold", "graph", "string");
    declare(text, "name", "node", "string");
    for (size_t i = 0; i < fields->count; i++)
        declare(text, fields->names[i], "edge", "double");
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *threshold = threshold_label(analysis->verdict->threshold);
    markup_append(text,
                  "  <graph edgedefault=\"undirected\">\n"
                  "    <data key=\"estimand\">%s</data>\n"
                  "    <data key=\"threshold\">%s</data>\n",
                  estimand, threshold);
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        markup_append(text, "    <node id=\"n%zu\"><data key=\"name\">%s</data></node>\n", f,
                      cohort_feature_name(analysis->cohort, f));
}

/* Of the spellings of infinity, this is the one that both C and Java read. */
static char *put_number(char *out, double number)
{
    if (isinf(number))
        return stpcpy(out, number > 0 ? "Infinity" : "-Infinity");
    return out + decimal_write(out, number + 0.0, RECORD_DIGITS);
}

/* Makes room for one tag with its numbers, and returns where it starts. */
static char *begin_tag(GString *text, size_t name_length)
{
    return buffer_room(text, name_length + LONGEST_MARKUP + (size_t)2 * DECIMAL_ROOM);
}

void graphml_edge(GString *text, const Edge *edge, const EdgeFields *fields)
{
    char *out = put_number(stpcpy(begin_tag(text, 0), "    <edge source=\"n"), edge->from);
    out = stpcpy(put_number(stpcpy(out, "\" target=\"n"), edge->to), "\">");
    text->len = (size_t)(out - text->str);
    for (size_t i = 0; i < fields->count; i++) {
        if (isnan(fields->values[i]))
            continue;
        out = stpcpy(begin_tag(text, strlen(fields->names[i])), "<data key=\"");
        out = stpcpy(stpcpy(out, fields->names[i]), "\">");
        out = stpcpy(put_number(out, fields->values[i]), "</data>");
        text->len = (size_t)(out - text->str);
    }
    g_string_append(text, "</edge>\n");
}

void graphml_end(GString *text)
{
    g_string_append(text, "  </graph>\n</graphml>\n");
}
