#include "topic/figures.h"
#include "topic/network/diagram.h"
#include "words/wording.h"

enum { LONGEST_NAME = 24, CHARACTERS_TO_INCH = 12 };

static Point point_of(const NetworkDiagram *diagram, size_t vertex)
{
    const Position position = diagram_vertex(diagram, vertex)->position;
    return (Point){ position.x, position.y };
}

static void add_line(Panel *panel, Layer *layer, const NetworkDiagram *diagram, const Link *link)
{
    panel_add_line(panel, layer, point_of(diagram, link->ends[0]),
                   point_of(diagram, link->ends[1]));
}

static Layer *add_lines(Panel *panel, Ink ink, int weight, bool dashed)
{
    Layer *layer = panel_add_layer(panel, MARK_CURVE, ink, NULL);
    layer->weight = weight;
    layer->dashed = dashed;
    return layer;
}

/* Of the main links. */
static Range sizes_of(const NetworkDiagram *diagram)
{
    Range sizes = { NAN, NAN };
    for (size_t i = 0; i < diagram->drawn; i++)
        range_include(&sizes, fabs(diagram_link(diagram, i)->edge.estimate));
    return sizes;
}

/* By thirds of the largest size; where that tells none apart, all have the middle weight. */
static int weight_of(double size, Range sizes)
{
    if (HEAVIEST * sizes.least > (HEAVIEST - 1) * sizes.most)
        return HEAVIEST - 1;
    return CLAMP((int)ceil(HEAVIEST * size / sizes.most), 1, HEAVIEST);
}

static void add_main_links(Panel *panel, const NetworkDiagram *diagram, const Analysis *analysis)
{
    static const char *const signs[] = { "positive", "negative" };
    const Range sizes = sizes_of(diagram);
    const Design design = design_of(analysis->cohort);
    g_autofree char *other =
        design_compares(design) ? wording_group(analysis->cohort, design.parts - 1) : NULL;
    for (int negative = 0; negative < 2; negative++) {
        Layer *named = NULL;
        for (int weight = 1; weight <= HEAVIEST; weight++) {
            Layer *layer = add_lines(panel, negative ? INK_BLUE : INK_ORANGE, weight, negative);
            for (size_t i = 0; i < diagram->drawn; i++) {
                const Link *link = diagram_link(diagram, i);
                if ((link->edge.estimate < 0) == negative &&
                    weight_of(fabs(link->edge.estimate), sizes) == weight)
                    add_line(panel, layer, diagram, link);
            }
            named = layer->points->len > 0 && (!named || weight < HEAVIEST) ? layer : named;
        }
        if (named)
            named->label = other ? g_strconcat(negative ? "lower in " : "higher in ", other, NULL)
                                 : g_strdup(signs[negative]);
    }
}

static void add_other_links(Panel *panel, const NetworkDiagram *diagram)
{
    Layer *among[] = { add_lines(panel, INK_FAINT, 1, false),
                       add_lines(panel, INK_FAINT, 1, true) };
    Layer *missed = add_lines(panel, INK_GREEN, 1, false);
    for (size_t i = diagram->drawn; i < diagram->links->len; i++) {
        const Link *link = diagram_link(diagram, i);
        add_line(panel, link->status == STATUS_MISSED ? missed : among[link->edge.estimate < 0],
                 diagram, link);
    }
}

/* Off the middle, where the diagonals of a circle all cross. */
static void mark_link(Panel *panel, Layer *layer, const NetworkDiagram *diagram, const Link *link)
{
    const Point a = point_of(diagram, link->ends[0]);
    const Point b = point_of(diagram, link->ends[1]);
    panel_add_point(panel, layer, 0.56 * a.x + 0.44 * b.x, 0.56 * a.y + 0.44 * b.y);
}

static void add_status_marks(Panel *panel, const NetworkDiagram *diagram)
{
    Layer *wrong = panel_add_layer(panel, MARK_CROSS, INK_PURPLE, "false");
    Layer *missed = panel_add_layer(panel, MARK_HOLLOW, INK_GREEN, "missed");
    for (size_t i = 0; i < diagram->links->len; i++) {
        const Link *link = diagram_link(diagram, i);
        if (link->status == STATUS_FALSE || link->status == STATUS_MISSED)
            mark_link(panel, link->status == STATUS_FALSE ? wrong : missed, diagram, link);
    }
}

static void add_vertices(Panel *panel, const NetworkDiagram *diagram, const Cohort *cohort)
{
    Layer *layers[] = { panel_add_layer(panel, MARK_CIRCLE, INK_FAINT, NULL),
                        panel_add_layer(panel, MARK_CIRCLE, INK_PLAIN, NULL) };
    for (size_t v = 0; v < diagram->vertices->len; v++) {
        const Vertex *vertex = diagram_vertex(diagram, v);
        const Point at = point_of(diagram, v);
        panel_add_point(panel, layers[vertex->links > 0], at.x, at.y);
        g_autofree char *name =
            text_shorten(cohort_feature_name(cohort, vertex->feature), LONGEST_NAME);
        panel_add_label(panel, at, name, vertex->links ? INK_PLAIN : INK_FAINT,
                        diagram->layout.is_round && at.x < 0 ? 1 : -1);
    }
}

/* The cursor is 0 on the selected edge, and otherwise 1 more than a feature. */
static void add_cursor(Panel *panel, const NetworkDiagram *diagram, const FigureInput *input)
{
    Layer *rings = panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL);
    const size_t link = input->cursor ? NOT_FOUND : diagram_find_link(diagram, &input->edge);
    const size_t vertex =
        input->cursor ? diagram_find_vertex(diagram, input->cursor - 1) : NOT_FOUND;
    if (vertex != NOT_FOUND)
        panel_add_point(panel, rings, point_of(diagram, vertex).x, point_of(diagram, vertex).y);
    if (link != NOT_FOUND)
        add_line(panel, rings, diagram, diagram_link(diagram, link));
}

/* The ranges hold every slot, taken or not, and leave room for names at the sides. */
static void set_ranges(Panel *panel, const NetworkDiagram *diagram, const Cohort *cohort,
                       double columns)
{
    const GArray *slots = diagram->layout.slots;
    int widest = 0;
    for (size_t s = 0; s < slots->len; s++) {
        const NodeSlot *slot = &g_array_index(slots, NodeSlot, s);
        range_include(&panel->x, slot->position.x);
        range_include(&panel->y, slot->position.y);
        widest = MAX(widest, text_width(cohort_feature_name(cohort, slot->feature)));
    }
    const bool is_round = diagram->layout.is_round;
    if (is_round)
        panel->x = (Range){ -1, 1 };
    const double share = fmin(MIN(widest, LONGEST_NAME) / columns, 0.25);
    if (panel->x.most - panel->x.least < 1)
        panel->x = (Range){ panel->x.least - 1, panel->x.most + 1 };
    const double margin =
        fmax(panel->x.most - panel->x.least, 1) * share / (1 - (1 + is_round) * share);
    panel->x = (Range){ panel->x.least - is_round * margin, panel->x.most + margin };
}

static void add_notice(Figure *figure)
{
    Panel *panel = &figure->panels[0];
    panel->x = panel->y = (Range){ -1, 1 };
    panel_add_label(panel, (Point){ 0, 0 }, "No edge is kept.", INK_PLAIN, 0);
    figure->inches.y = 1.5;
}

/* A file is for readers who have no command line. */
static char *note_of(const NetworkDiagram *diagram, const Analysis *analysis, bool advises)
{
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *drawn = diagram_describe(diagram);
    GString *note = g_string_new(NULL);
    g_string_printf(note, "%s %s", estimand, drawn);
    const Range sizes = sizes_of(diagram);
    if (diagram->drawn > 1)
        g_string_append_printf(note, " Their sizes run from %.3g to %.3g", sizes.least, sizes.most);
    if (diagram->drawn > 1 && weight_of(sizes.most, sizes) == HEAVIEST)
        g_string_append_printf(note, "; lines thicken at %.2g and %.2g", sizes.most / HEAVIEST,
                               2 * sizes.most / HEAVIEST);
    g_string_append(note, diagram->drawn > 1 ? ". Distances mean nothing." : "");
    if (advises && diagram_could_grow(diagram))
        g_string_append(note, " --nodes draws more.");
    if (advises && diagram->wanted == 0)
        g_string_append(note, " --threshold top:20 draws the largest, with no control of errors.");
    return g_string_free(note, FALSE);
}

static Point size_of(const NetworkDiagram *diagram, bool is_tight)
{
    const double root = sqrt(diagram->layout.slots->len);
    if (is_tight)
        return (Point){ fmax(1.5 * root, 5), 0.9 * root + 0.8 };
    const double side = fmax(0.95 * root, diagram->layout.is_round ? 5 : 6.2);
    return (Point){ side + 1, diagram->layout.is_round ? side : 0.8 * side + 0.5 };
}

static Figure *network_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    g_autoptr(Answer) tight =
        input->has_cursor ? NULL : diagram_tighten((const NetworkDiagram *)input->inquiry);
    const NetworkDiagram *diagram = (const NetworkDiagram *)(tight ? tight : input->inquiry);
    Figure *figure = figure_new();
    figure->inches = size_of(diagram, tight != NULL);
    figure->title = wording_title(analysis);
    figure->note = note_of(diagram, analysis, input->columns > 0);
    Panel *panel = figure_add_panel(figure);
    panel->no_axes = true;
    add_other_links(panel, diagram);
    add_main_links(panel, diagram, analysis);
    add_status_marks(panel, diagram);
    add_vertices(panel, diagram, analysis->cohort);
    if (input->has_cursor)
        add_cursor(panel, diagram, input);
    set_ranges(panel, diagram, analysis->cohort,
               input->columns ? input->columns : CHARACTERS_TO_INCH * figure->inches.x);
    if (diagram->vertices->len == 0)
        add_notice(figure);
    return figure;
}

const FigureKind network_kind = {
    .name = "network",
    .means = "the kept edges, or one feature's neighbourhood",
    .build = network_figure,
    .in_reports = true,
    .inquiry = &diagram_inquiry,
};
