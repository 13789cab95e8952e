#include "topic/pair/alternatives.h"
#include "topic/pair/influence.h"
#include "topic/pair/pair.h"
#include "topic/pair/scatter.h"

enum { NAMED_IN_A_FILE = 3 };

static void ring(Panel *panel, const Influence *influence, size_t row)
{
    const LeftOut *own = influence_at(influence, row);
    g_autofree char *name = influence_name(influence, row);
    for (size_t s = own->first; s < own->first + own->count; s++)
        scatter_ring(panel, scatter_point(influence->points, indices_at(influence->samples, s)),
                     s == own->first ? name : NULL);
}

static Figure *influence_figure(const FigureInput *input, Error *err)
{
    const Analysis *analysis = input->listing->analysis;
    const Influence *influence = (const Influence *)input->inquiry;
    g_autoptr(Figure) figure = figure_new();
    figure->title = influence_alternatives.title(input->inquiry);
    Panel *panel = figure_add_panel(figure);
    g_autofree char *suffix = pair_suffix(analysis, influence->neighbours);
    scatter_label(panel, input, pair_has_residuals(analysis) ? suffix : "");
    if (!scatter_add(panel, input, influence->points, err))
        return NULL;
    if (input->has_cursor) {
        ring(panel, influence, MIN(input->cursor, influence->rows->len - 1));
        return g_steal_pointer(&figure);
    }
    GString *note = g_string_new(NULL);
    for (size_t row = 0; row < MIN(influence->refitted, NAMED_IN_A_FILE); row++) {
        g_autofree char *sentence = influence_alternatives.describe(input->inquiry, row);
        g_string_append_printf(note, "%s ", sentence);
        ring(panel, influence, row);
    }
    g_autofree char *caution = influence_alternatives.caution(input->inquiry);
    figure->note = g_string_free(g_string_append(note, caution), FALSE);
    return g_steal_pointer(&figure);
}

const FigureKind influence_kind = {
    .name = "influence",
    .means = "the samples that move one edge most",
    .build = influence_figure,
    .about = ABOUT_EDGE,
    .of_edge = true,
    .inquiry = &influence_inquiry,
};
