/* A report's figures. Each is an image of its own, so that nothing in it can reach the page. */
#include "export/markup.h"
#include "export/report_parts.h"
#include "plot/gnuplot.h"
#include "plot/script.h"
#include "words/wording.h"

#include <stdlib.h>
#include <string.h>

enum { FOREST_ROWS = 20, LARGEST_SVG = 250000, USUAL_WIDTH = 700 };

static GString *draw_as(const Figure *figure, const char *ending, Progress *progress, Error *err)
{
    g_autofree char *script = script_for_file(figure, file_format_of(ending));
    return gnuplot_run(script, progress, err);
}

/* The same figure as a PNG has more pixels, but should be no wider on the page. */
static long svg_width(const GString *svg)
{
    static const char attribute[] = "width=\"";
    const char *width = strstr(svg->str, attribute);
    return width ? strtol(width + strlen(attribute), NULL, 10) : USUAL_WIDTH;
}

/* Lines print best, but a figure of very many is smaller and quicker as pixels. */
static bool add_image(GString *page, const Figure *figure, const char *description,
                      Progress *progress, Error *err)
{
    progress_begin(progress, "drawing", 0);
    g_autoptr(GString) lines = draw_as(figure, ".svg", progress, err);
    const bool is_large = lines && lines->len > LARGEST_SVG;
    g_autoptr(GString) pixels = is_large ? draw_as(figure, ".png", progress, err) : NULL;
    if (!lines || (is_large && !pixels))
        return false;
    const GString *image = pixels && pixels->len < lines->len ? pixels : lines;
    g_autofree char *encoded = g_base64_encode((const guchar *)image->str, image->len);
    markup_append(page, "<img alt=\"%s\" width=\"%ld\" ", description, svg_width(lines));
    g_string_append_printf(page, "src=\"data:image/%s;base64,%s\">\n",
                           image == lines ? "svg+xml" : "png", encoded);
    return true;
}

static Figure *build_forest(const Sight *sight, const FigureKind *kind, Progress *progress,
                            Error *err)
{
    const size_t rows = kind == &groups_kind ? FOREST_ROWS / GROUPS_ROWS : FOREST_ROWS;
    g_autoptr(Listing) listing = listing_new(sight->subject.listing->analysis, rows, progress, err);
    if (!listing || (listing->list.count == 0 && !fail(err, "no edges are listed")))
        return NULL;
    return kind->build(&(Subject){ .listing = listing, .count = listing->list.count }, err);
}

static bool is_scrolled(const Sight *sight, const FigureKind *kind)
{
    return kind->view == VIEW_EDGES && kind == sight->shown && sight->subject.first > 0;
}

static Figure *build(const Sight *sight, const FigureKind *kind, Progress *progress, Error *err)
{
    if ((kind->inquiry && kind == sight->shown && sight->subject.inquiry) ||
        is_scrolled(sight, kind))
        return kind->build(&sight->subject, err);
    if (kind->view == VIEW_EDGES)
        return build_forest(sight, kind, progress, err);
    const bool needs_edge = kind->of_edge && kind != &heatmap_kind; /* that only has a cursor */
    if (needs_edge && !sight->has_edge && !fail(err, "no edge is selected"))
        return NULL;
    const Query query = { .listing = sight->subject.listing,
                          .edge = sight->has_edge ? sight->subject.edge : (Edge){ .to = 1 } };
    g_autoptr(Inquiry) inquiry =
        kind->inquiry ? inquiry_complete(kind->inquiry, &query, progress, err) : NULL;
    const Subject subject = { .listing = query.listing, .edge = query.edge, .inquiry = inquiry };
    return kind->inquiry && !inquiry ? NULL : kind->build(&subject, err);
}

/* The forest's and the pair's own descriptions promise intervals and residuals, which may be
 * lacking. Any other figure's note says what it shows better than its description does. */
static char *caption(const Sight *sight, const FigureKind *kind, const char *note)
{
    const Subject *subject = &sight->subject;
    g_autofree char *edge = kind == &pair_kind
                                ? wording_edge(subject->listing->analysis->cohort, &subject->edge)
                                : NULL;
    GString *text = g_string_new(NULL);
    if (kind->view == VIEW_EDGES)
        g_string_append(text, is_scrolled(sight, kind) ? "The edges that were on screen. "
                                                       : "The strongest of the listed edges. ");
    else if (edge)
        g_string_printf(text, "The samples behind the selected edge, %s. ", edge);
    else if (!note)
        g_string_printf(text, "%c%s.", g_ascii_toupper(kind->means[0]), kind->means + 1);
    g_autofree char *clean = text_clean(note ? note : "");
    return g_strchomp(g_string_free(g_string_append(text, clean), FALSE));
}

/* A figure that these data cannot give is no reason to have no report. */
static bool add_figure(GString *page, const Sight *sight, const FigureKind *kind, size_t *number,
                       Progress *progress, Error *err)
{
    g_autoptr(Figure) figure = build(sight, kind, progress, err);
    if (!figure && !progress_check(progress, err))
        return false;
    if (!figure) {
        markup_append(page, "<p class=\"aside\">There is no %s figure: %s.</p>\n", kind->name,
                      err->message);
        return true;
    }
    /* The note goes under the image as text, which can be copied into a paper. */
    g_autofree char *note = g_steal_pointer(&figure->note);
    markup_append(page, "<figure id=\"figure-%s\">\n", kind->name);
    if (!add_image(page, figure, figure->title ? figure->title : kind->means, progress, err))
        return false;
    g_autofree char *words = caption(sight, kind, note);
    markup_append(page, "<figcaption><b>Figure %zu.</b> %s</figcaption>\n</figure>\n", ++*number,
                  words);
    return true;
}

static bool is_usual(const FigureKind *kind, const Settings *settings)
{
    if (kind->view == VIEW_COMPARE)
        return settings->text[SET_PIN] != NULL;
    return kind == figure_shown(VIEW_EDGES, settings) || kind == &pair_kind ||
           kind == &heatmap_kind || kind == &network_kind;
}

bool report_add_figures(GString *page, const Sight *sight, Progress *progress, Error *err)
{
    size_t number = 0;
    bool ok = !sight->shown || add_figure(page, sight, sight->shown, &number, progress, err);
    for (const FigureKind *const *kind = figure_kinds; ok && *kind; kind++)
        if (*kind != sight->shown && is_usual(*kind, &sight->settings))
            ok = add_figure(page, sight, *kind, &number, progress, err);
    return ok;
}
