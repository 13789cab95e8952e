#include "topic/compare/compare_figure.h"
#include "settings/pin.h"
#include "topic/compare/comparison_wording.h"
#include "words/wording.h"

/* Rare kinds of change would miss a sample, so the head of each list is drawn as well. */
enum { LISTED_DRAWN = 100, FEW_POINTS = 60, MANY_POINTS = 1000, SHARED_FATES = 5 };

const FateStyle fate_styles[FATE_COUNT] = {
    [FATE_LOST] = { MARK_CROSS, INK_ORANGE, "×" },
    [FATE_GAINED] = { MARK_TRIANGLE, INK_GREEN, "▲" },
    [FATE_FLIPPED] = { MARK_DIAMOND, INK_PURPLE, "◆" },
    [FATE_KEPT] = { MARK_CIRCLE, INK_BLUE, "●" },
    [FATE_ONLY_BEFORE] = { .ink = INK_PLAIN, .glyph = "−" },
    [FATE_ONLY_AFTER] = { .ink = INK_PLAIN, .glyph = "+" },
    [FATE_NEITHER] = { MARK_SQUARE, INK_FAINT, "■" },
};

static void add_change(Panel *panel, Layer *layer, const Change *change)
{
    panel_add_point(panel, layer, change->estimate[BEFORE], change->estimate[AFTER]);
}

/* On a screen, the counts stand above the plot in the same marks. */
static char *fate_legend(const FigureInput *subject, const Comparison *comparison, Fate fate)
{
    if (!comparison->decides || subject->is_compact || (subject->columns && fate == FATE_NEITHER))
        return NULL;
    const char *label = fate == FATE_NEITHER ? "neither" : fate_names[fate].label;
    return subject->columns
               ? g_strdup(label)
               : g_strconcat(label, " ", text_count(comparison->counts[fate]).text, NULL);
}

static void add_fate(Panel *panel, const FigureInput *subject, const Comparison *comparison,
                     Fate fate)
{
    g_autofree char *legend = fate_legend(subject, comparison, fate);
    const FateStyle style = fate_styles[comparison->decides ? fate : FATE_KEPT];
    Layer *layer = panel_add_layer(panel, style.mark, style.ink, legend);
    layer->is_cloud = comparison_shared(comparison) > FEW_POINTS;
    layer->size = comparison->sample->len > MANY_POINTS ? 0.4 : 0;
    for (size_t i = 0; i < comparison->sample->len; i++) {
        const Change *change = &g_array_index(comparison->sample, Change, i);
        if (change->fate == fate)
            add_change(panel, layer, change);
    }
    const size_t more = layer->points->len < comparison->counts[fate] ? LISTED_DRAWN : 0;
    for (size_t i = 0; i < MIN(comparison_listed(comparison, fate), more); i++)
        add_change(panel, layer, comparison_at(comparison, comparison->starts[fate] + i));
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

static char *axis_label(const FigureInput *subject, const char *side, const Analysis *own,
                        const Analysis *other)
{
    g_autofree char *difference = pin_difference(&own->settings, &other->settings);
    g_autofree char *axis = wording_axis(own);
    if (subject->is_compact)
        return g_strdup(side);
    if (subject->columns || !*difference)
        return g_strconcat(side, ": ", *difference ? difference : axis, NULL);
    return g_strconcat(side, ": ", axis, NULL);
}

static char *figure_note(const Analysis *analysis)
{
    const Comparison *comparison = analysis->comparison;
    g_autofree char *summary = wording_pin_summary(analysis);
    return g_strconcat(
        summary, comparison->pairing->same_scale ? " The line marks no change." : "",
        comparison->is_sampled
            ? " The largest changes are drawn, with a random share of the other edges."
            : "",
        NULL);
}

static Figure *compare_figure(const FigureInput *subject, Error *err)
{
    static const Fate upwards[SHARED_FATES] = { FATE_NEITHER, FATE_KEPT, FATE_LOST, FATE_GAINED,
                                                FATE_FLIPPED };
    const Analysis *analysis = subject->listing->analysis;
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
    panel->x_label = axis_label(subject, "pinned", analysis->pinned, analysis);
    /* A pane has no note to say so. */
    const bool mentions_sampling = subject->is_compact && comparison->is_sampled;
    panel->y_label =
        axis_label(subject, mentions_sampling ? "now (not every edge is drawn)" : "now", analysis,
                   analysis->pinned);
    for (size_t i = 0; i < SHARED_FATES; i++)
        add_fate(panel, subject, comparison, upwards[i]);
    if (comparison->pairing->same_scale)
        add_diagonal(panel);
    if (subject->has_cursor && subject->cursor < comparison->list->len)
        add_change(panel, panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL),
                   comparison_at(comparison, subject->cursor));
    return figure;
}

static bool has_pin(const Settings *settings)
{
    return settings->analysis.pin != NULL;
}

const FigureKind compare_kind = {
    .name = "compare",
    .means = "each edge in the pinned analysis against this one",
    .view = VIEW_COMPARE,
    .build = compare_figure,
    .about = ABOUT_ALL,
    .applies = has_pin,
    .in_reports = true,
};
