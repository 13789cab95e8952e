/* A report's figures. Each is an image of its own, so that nothing in it can reach the page. */
#include "export/markup.h"
#include "export/picture.h"
#include "export/report_parts.h"
#include "words/wording.h"

enum { FOREST_ROWS = 20 };

/* A figure on its way to the page. */
typedef struct {
    const FigureKind *kind;
    Figure *figure; /* NULL if these data cannot give it */
    char *caption;
    char *image; /* in base 64; NULL if it could not be drawn */
    Error err;
} Plate;

static void plate_free(gpointer item)
{
    Plate *plate = item;
    g_clear_pointer(&plate->figure, figure_free);
    g_free(plate->caption);
    g_free(plate->image);
    g_free(plate);
}

static bool is_scrolled(const Sight *sight, const FigureKind *kind)
{
    return kind->about == ABOUT_ROWS && kind == sight->shown && sight->subject.first > 0;
}

static Figure *build_forest(const Sight *sight, const FigureKind *kind, Progress *progress,
                            Error *err)
{
    g_autoptr(Listing) listing = listing_new(sight->subject.listing->analysis,
                                             FOREST_ROWS / kind->rows_to_an_edge, progress, err);
    if (!listing || (listing->list.count == 0 && !fail(err, "no edges are listed")))
        return NULL;
    return kind->build(&(Subject){ .listing = listing, .count = listing->list.count }, err);
}

static Figure *build(const Sight *sight, const FigureKind *kind, Progress *progress, Error *err)
{
    if ((kind->inquiry && kind == sight->shown && sight->subject.inquiry) ||
        is_scrolled(sight, kind))
        return kind->build(&sight->subject, err);
    if (kind->about == ABOUT_ROWS)
        return build_forest(sight, kind, progress, err);
    const Subject subject = { .listing = sight->subject.listing,
                              .edge = sight->has_edge ? sight->subject.edge : (Edge){ 0 } };
    return figure_make(kind, subject, progress, err);
}

/* A note says what a figure shows better than its kind's description does, which may promise
 * intervals or residuals that are lacking. */
static char *caption(const Sight *sight, const FigureKind *kind, const char *note)
{
    const Subject *subject = &sight->subject;
    g_autofree char *edge =
        kind->caption ? wording_edge(subject->listing->analysis->cohort, &subject->edge) : NULL;
    GString *text = g_string_new(NULL);
    if (kind->about == ABOUT_ROWS)
        g_string_append(text, is_scrolled(sight, kind) ? "The edges that were on screen. "
                                                       : "The strongest of the listed edges. ");
    else if (edge)
        g_string_printf(text, "%s, %s. ", kind->caption, edge);
    else if (!note)
        g_string_printf(text, "%c%s.", g_ascii_toupper(kind->means[0]), kind->means + 1);
    g_autofree char *clean = text_clean(note ? note : "");
    return g_strchomp(g_string_free(g_string_append(text, clean), FALSE));
}

static Plate *plate_new(const Sight *sight, const FigureKind *kind, Progress *progress)
{
    Plate *plate = NEW(Plate, 1);
    plate->kind = kind;
    plate->figure = build(sight, kind, progress, &plate->err);
    if (plate->figure) {
        /* The note goes under the image as text, which can be copied into a paper. */
        g_autofree char *note = g_steal_pointer(&plate->figure->note);
        plate->caption = caption(sight, kind, note);
    }
    return plate;
}

static void draw(Plate *plate, Progress *progress)
{
    g_autoptr(GString) svg =
        picture_draw(plate->figure, file_format_of(".svg"), progress, &plate->err);
    plate->image = svg ? g_base64_encode((const guchar *)svg->str, svg->len) : NULL;
}

/* A figure that these data cannot give is no reason to have no report. */
static bool add_plate(GString *page, const Plate *plate, size_t *number, Error *err)
{
    if (!plate->figure) {
        markup_append(page, "<p class=\"aside\">There is no %s figure: %s.</p>\n",
                      plate->kind->name, plate->err.message);
        return true;
    }
    if (!plate->image) {
        *err = plate->err;
        return false;
    }
    markup_append(page, "<figure id=\"figure-%s\">\n<img alt=\"%s\" ", plate->kind->name,
                  plate->figure->title ? plate->figure->title : plate->kind->means);
    g_string_append_printf(page, "src=\"data:image/svg+xml;base64,%s\">\n", plate->image);
    markup_append(page, "<figcaption><b>Figure %zu.</b> %s</figcaption>\n</figure>\n", ++*number,
                  plate->caption);
    return true;
}

/* Of the forests, a report has the one that the settings choose. */
static bool is_usual(const FigureKind *kind, const Settings *settings)
{
    return kind->in_reports && figure_applies(kind, settings) &&
           (kind->about != ABOUT_ROWS || kind == figure_shown(kind->view, settings));
}

bool report_add_figures(GString *page, const Sight *sight, Progress *progress, Error *err)
{
    g_autoptr(GPtrArray) plates = g_ptr_array_new_with_free_func(plate_free);
    if (sight->shown)
        g_ptr_array_add(plates, plate_new(sight, sight->shown, progress));
    for (const FigureKind *const *kind = figure_kinds; *kind; kind++)
        if (*kind != sight->shown && is_usual(*kind, &sight->settings))
            g_ptr_array_add(plates, plate_new(sight, *kind, progress));
    bool ok = progress_check(progress, err);
    progress_begin(progress, "drawing", 0);
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < plates->len; i++)
        if (ok && ((Plate *)plates->pdata[i])->figure)
            draw(plates->pdata[i], progress);
    for (size_t i = 0, number = 0; ok && i < plates->len; i++)
        ok = add_plate(page, plates->pdata[i], &number, err);
    return ok;
}
