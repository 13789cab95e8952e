/* A report's figures. Each is an image of its own, so that nothing in it can reach the page. */
#include "draw/picture.h"
#include "report/report_parts.h"
#include "table/markup.h"
#include "words/wording.h"

enum { FOREST_ROWS = 20 };

/* A figure on its way to the page. */
typedef struct {
    const FigureKind *kind;
    Figure *figure; /* NULL if these data cannot give it */
    char *caption;
    char *image; /* in base 64; NULL if it could not be drawn */
    Error err;
} ReportFigure;

static void report_figure_free(gpointer item)
{
    ReportFigure *entry = item;
    g_clear_pointer(&entry->figure, figure_free);
    g_free(entry->caption);
    g_free(entry->image);
    g_free(entry);
}

static bool is_scrolled(const Snapshot *snapshot, const FigureKind *kind)
{
    return kind->about == ABOUT_ROWS && kind == snapshot->shown && snapshot->input.first > 0;
}

static Figure *build_forest(const Snapshot *snapshot, const FigureKind *kind, Progress *progress,
                            Error *err)
{
    g_autoptr(Listing) listing = listing_new(
        snapshot->input.listing->analysis, &snapshot->settings,
        FOREST_ROWS / figure_rows_to_an_edge(kind, snapshot->input.listing->analysis->cohort),
        progress, err);
    if (!listing || (listing->list.count == 0 && !fail(err, "no edges are listed")))
        return NULL;
    return kind->build(&(FigureInput){ .listing = listing, .count = listing->list.count }, err);
}

static Figure *build(const Snapshot *snapshot, const FigureKind *kind, Progress *progress,
                     Error *err)
{
    if ((kind->inquiry && kind == snapshot->shown && snapshot->input.inquiry) ||
        is_scrolled(snapshot, kind))
        return kind->build(&snapshot->input, err);
    if (kind->about == ABOUT_ROWS)
        return build_forest(snapshot, kind, progress, err);
    const FigureInput input = { .listing = snapshot->input.listing,
                                .edge = snapshot->has_edge ? snapshot->input.edge : (Edge){ 0 } };
    return figure_make(kind, input, progress, err);
}

/* A note says what a figure shows better than its kind's description does, which may promise
 * intervals or residuals that are lacking. */
static char *caption(const Snapshot *snapshot, const FigureKind *kind, const char *note)
{
    const FigureInput *input = &snapshot->input;
    g_autofree char *edge =
        kind->caption ? wording_edge(input->listing->analysis->cohort, &input->edge) : NULL;
    GString *text = g_string_new(NULL);
    if (kind->about == ABOUT_ROWS)
        g_string_append(text, is_scrolled(snapshot, kind) ? "The edges that were on screen. "
                                                          : "The strongest of the listed edges. ");
    else if (edge)
        g_string_printf(text, "%s, %s. ", kind->caption, edge);
    else if (!note)
        g_string_printf(text, "%c%s.", g_ascii_toupper(kind->means[0]), kind->means + 1);
    g_autofree char *clean = text_clean(note ? note : "");
    return g_strchomp(g_string_free(g_string_append(text, clean), FALSE));
}

static ReportFigure *report_figure_new(const Snapshot *snapshot, const FigureKind *kind,
                                       Progress *progress)
{
    ReportFigure *entry = NEW(ReportFigure, 1);
    entry->kind = kind;
    entry->figure = build(snapshot, kind, progress, &entry->err);
    if (entry->figure) {
        /* The note goes under the image as text, which can be copied into a paper. */
        g_autofree char *note = g_steal_pointer(&entry->figure->note);
        entry->caption = caption(snapshot, kind, note);
    }
    return entry;
}

static void draw(ReportFigure *entry, Progress *progress)
{
    g_autoptr(GString) svg =
        picture_draw(entry->figure, file_format_of(".svg"), progress, &entry->err);
    entry->image = svg ? g_base64_encode((const guchar *)svg->str, svg->len) : NULL;
}

/* A figure that these data cannot give is no reason to have no report. */
static bool add_figure(GString *page, const ReportFigure *entry, size_t *number, Error *err)
{
    if (!entry->figure) {
        markup_append(page, "<p class=\"aside\">There is no %s figure: %s.</p>\n",
                      entry->kind->name, entry->err.message);
        return true;
    }
    if (!entry->image) {
        *err = entry->err;
        return false;
    }
    markup_append(page, "<figure id=\"figure-%s\">\n<img alt=\"%s\" ", entry->kind->name,
                  entry->figure->title ? entry->figure->title : entry->kind->means);
    g_string_append_printf(page, "src=\"data:image/svg+xml;base64,%s\">\n", entry->image);
    markup_append(page, "<figcaption><b>Figure %zu.</b> %s</figcaption>\n</figure>\n", ++*number,
                  entry->caption);
    return true;
}

/* Of the forests, a report has the one that the settings choose. */
static bool is_usual(const FigureKind *kind, const Settings *settings)
{
    return kind->in_reports && figure_applies(kind, settings) &&
           (kind->about != ABOUT_ROWS || kind == figure_shown(VIEW_EDGES, settings));
}

bool report_add_figures(GString *page, const Snapshot *snapshot, Progress *progress, Error *err)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(report_figure_free);
    if (snapshot->shown)
        g_ptr_array_add(entries, report_figure_new(snapshot, snapshot->shown, progress));
    for (const FigureKind *const *kind = figure_kinds; *kind; kind++)
        if (*kind != snapshot->shown && is_usual(*kind, &snapshot->settings))
            g_ptr_array_add(entries, report_figure_new(snapshot, *kind, progress));
    bool ok = progress_check(progress, err);
    progress_begin(progress, "drawing", 0);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < entries->len; i++)
        if (ok && ((ReportFigure *)entries->pdata[i])->figure)
            draw(entries->pdata[i], progress);
    for (size_t i = 0, number = 0; ok && i < entries->len; i++)
        ok = add_figure(page, entries->pdata[i], &number, err);
    return ok;
}
