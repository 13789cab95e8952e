#include "topic/compare/compare_figure.h"

#include "topic/compare/comparison_wording.h"
#include "words/wording.h"

/* Rare kinds of change would miss a sample, so the head of each list is drawn as well. */
enum { LISTED_DRAWN = 100, FEW_POINTS = 60, MANY_POINTS = 1000, SHARED_KINDS = 5 };

const ChangeStyle change_styles[CHANGE_KINDS] = {
    [CHANGE_LOST] = { MARK_CROSS, INK_ORANGE, "×" },
    [CHANGE_GAINED] = { MARK_TRIANGLE, INK_GREEN, "▲" },
    [CHANGE_FLIPPED] = { MARK_DIAMOND, INK_PURPLE, "◆" },
    [CHANGE_KEPT] = { MARK_CIRCLE, INK_BLUE, "●" },
    [CHANGE_ONLY_BEFORE] = { .ink = INK_PLAIN, .glyph = "−" },
    [CHANGE_ONLY_AFTER] = { .ink = INK_PLAIN, .glyph = "+" },
    [CHANGE_NEITHER] = { MARK_SQUARE, INK_FAINT, "■" },
};

static void add_change(Panel *panel, Layer *layer, const Change *change)
{
    panel_add_point(panel, layer, change->estimate[BEFORE], change->estimate[AFTER]);
}

/* On a screen, the counts stand above the plot in the same marks. */
static char *change_legend(const FigureInput *input, const Comparison *comparison, ChangeKind kind)
{
    if (!comparison->decides || input->is_compact || (input->columns && kind == CHANGE_NEITHER))
        return NULL;
    const char *label = kind == CHANGE_NEITHER ? "neither" : change_names[kind].label;
    return input->columns
               ? g_strdup(label)
               : g_strconcat(label, " ", text_count(comparison->counts[kind]).text, NULL);
}

static void add_kind(Panel *panel, const FigureInput *input, const Comparison *comparison,
                     ChangeKind kind)
{
    g_autofree char *legend = change_legend(input, comparison, kind);
    const ChangeStyle style = change_styles[comparison->decides ? kind : CHANGE_KEPT];
    Layer *layer = panel_add_layer(panel, style.mark, style.ink, legend);
    layer->is_cloud = comparison_shared(comparison) > FEW_POINTS;
    layer->size = comparison->sample->len > MANY_POINTS ? 0.4 : 0;
    for (size_t i = 0; i < comparison->sample->len; i++) {
        const Change *change = &g_array_index(comparison->sample, Change, i);
        if (change->kind == kind)
            add_change(panel, layer, change);
    }
    const size_t more = layer->points->len < comparison->counts[kind] ? LISTED_DRAWN : 0;
    for (size_t i = 0; i < MIN(comparison_listed(comparison, kind), more); i++)
        add_change(panel, layer, comparison_at(comparison, comparison->starts[kind] + i));
}

/* Both axes get one range, and the line of no change runs across it. */
static void add_diagonal(Panel *panel)
{
    Layer *layer = panel_add_layer(panel, MARK_CURVE, INK_PLAIN, NULL);
    layer->weight = 1;
    const Range both = range_union(panel->x, panel->y);
    panel_add_line(panel, layer, (Point){ both.least, both.least },
                   (Point){ both.most, both.most });
}

static char *axis_label(const FigureInput *input, const char *side, const Analysis *own,
                        const Analysis *other)
{
    g_autofree char *difference = wording_differences(own, other);
    g_autofree char *axis = wording_axis(own);
    if (input->is_compact)
        return g_strdup(side);
    if (input->columns || !*difference)
        return g_strconcat(side, ": ", *difference ? difference : axis, NULL);
    return g_strconcat(side, ": ", axis, NULL);
}

static char *figure_note(const Analysis *analysis)
{
    const Comparison *comparison = analysis->comparison;
    g_autofree char *summary = wording_pin_summary(analysis);
    return g_strconcat(
        summary, comparison->matching->same_scale ? " The line marks no change." : "",
        comparison->is_sampled
            ? " The largest changes are drawn, with a random share of the other edges."
            : "",
        NULL);
}

static Figure *compare_figure(const FigureInput *input, Error *err)
{
    static const ChangeKind upwards[SHARED_KINDS] = { CHANGE_NEITHER, CHANGE_KEPT, CHANGE_LOST,
                                                      CHANGE_GAINED, CHANGE_FLIPPED };
    const Analysis *analysis = input->listing->analysis;
    const Comparison *comparison = analysis->comparison;
    if (!comparison || comparison_shared(comparison) == 0) {
        fail(err, comparison ? "the two analyses have no edge in common"
                             : "nothing is pinned; --pin says what to compare with");
        return NULL;
    }
    Figure *figure = figure_new();
    g_autofree char *source = wording_source(&analysis->settings);
    figure->title = g_strdup_printf("%s: each edge, as pinned and now", source);
    figure->note = figure_note(analysis);
    Panel *panel = figure_add_panel(figure);
    panel->x_label = axis_label(input, "pinned", analysis->pinned, analysis);
    /* A pane has no note to say so. */
    const bool mentions_sampling = input->is_compact && comparison->is_sampled;
    panel->y_label = axis_label(input, mentions_sampling ? "now (not every edge is drawn)" : "now",
                                analysis, analysis->pinned);
    for (size_t i = 0; i < SHARED_KINDS; i++)
        add_kind(panel, input, comparison, upwards[i]);
    if (comparison->matching->same_scale)
        add_diagonal(panel);
    if (input->has_cursor && input->cursor < comparison->list->len)
        add_change(panel, panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL),
                   comparison_at(comparison, input->cursor));
    return figure;
}

static bool has_pin(const Settings *settings)
{
    return settings->analysis.pin != NULL;
}

const FigureKind compare_kind = {
    .name = "compare",
    .means = "each edge in the pinned analysis against this one",
    .build = compare_figure,
    .about = ABOUT_ALL,
    .applies = has_pin,
    .in_reports = true,
};
