/* What a graph draws and leaves out, in words. */
#include "topic/network/diagram.h"

static void append_share(GString *text, size_t drawn, size_t wanted, const char *kind)
{
    if (wanted == 1 && drawn == 1) {
        g_string_append_printf(text, "the one %sedge", kind);
        return;
    }
    if (drawn < wanted)
        g_string_append_printf(text, "the %s strongest of ", text_count(drawn).text);
    else
        g_string_append(text, wanted > 2 ? "all " : "the ");
    g_string_append_printf(text, "%s %sedge%s", text_count(wanted).text, kind, text_plural(wanted));
}

char *diagram_describe(const NetworkDiagram *diagram)
{
    const Analysis *analysis = diagram->inquiry.query.listing->analysis;
    const bool decides = analysis->verdict->decision.decides;
    const char *kind = decides ? "kept " : "";
    const char *start = diagram->legible < diagram->drawn ? "In the graph: " : "Drawn: ";
    GString *text = g_string_new(diagram->wanted ? start : "There is no ");
    if (diagram->wanted)
        append_share(text, diagram->drawn, diagram->wanted, kind);
    else
        g_string_append_printf(text, "%sedge", kind);
    if (diagram->subgraph.centre != NOT_FOUND)
        g_string_append_printf(text, " of %s",
                               cohort_feature_name(analysis->cohort, diagram->subgraph.centre));
    if (diagram->subgraph.filter) {
        g_autofree char *filter = text_clean(diagram->subgraph.filter);
        g_string_append_printf(text, "%s with “%s”",
                               diagram->wanted == MOST_EDGES_LISTED ? " or more" : "", filter);
    }
    if (diagram->among_wanted) {
        g_string_append(text, "; in grey, ");
        append_share(text, diagram->among, diagram->among_wanted, "");
        g_string_append(text, " kept among them");
    }
    if (diagram->missed < diagram->missed_wanted)
        g_string_append_printf(text, "; %s of %s missed", text_count(diagram->missed).text,
                               text_count(diagram->missed_wanted).text);
    g_string_append(text, decides ? "." : ". No threshold has chosen them.");
    return g_string_free(text, FALSE);
}
