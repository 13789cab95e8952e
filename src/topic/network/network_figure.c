#include "topic/figures.h"
#include "topic/network/node_colours.h"
#include "words/wording.h"

enum { LONGEST_NAME = 24, CHARACTERS_TO_INCH = 12, STRENGTHS = 20, LONGEST_INSIDE = 4 };
enum { MODULES_NAMED_FROM_COLUMNS = 100, PRINTED_ROWS = 20 };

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

/* From 1 to STRENGTHS, in proportion to the size. A graph whose edges are all nearly the largest
 * would be solid ink, so the scale is then wider. */
static int level_of(double size, Range sizes)
{
    const double top = fmax(sizes.most, 2.5 * sizes.least);
    return top > 0 ? CLAMP((int)ceil(STRENGTHS * size / top), 1, STRENGTHS) : 1;
}

/* The power to which strengths are raised. Where each feature has several strong edges, it fades
 * the middling ones, which would otherwise hide the strongest. */
static double contrast_of(const NetworkDiagram *diagram, Range sizes)
{
    double total = 0;
    for (size_t i = 0; i < diagram->drawn; i++)
        total += level_of(fabs(diagram_link(diagram, i)->edge.estimate), sizes);
    return CLAMP(total / STRENGTHS / MAX(diagram->vertices->len, 1), 1, 2);
}

/* The cursor is 0 on the selected edge, and otherwise 1 more than a feature. */
static bool is_selected(const Link *link, const FigureInput *input)
{
    if (!input->has_cursor)
        return false;
    if (input->cursor)
        return link->edge.from == input->cursor - 1 || link->edge.to == input->cursor - 1;
    return edge_pair(&link->edge) == edge_pair(&input->edge);
}

static bool is_detail(const NetworkDiagram *diagram, size_t link, const FigureInput *input)
{
    return link >= diagram->legible && link < diagram->drawn &&
           !is_selected(diagram_link(diagram, link), input);
}

static Layer *add_signed_lines(Panel *panel, bool negative, double strength)
{
    Layer *layer = add_lines(panel, negative ? INK_BLUE : INK_ORANGE, 0, negative);
    layer->strength = strength;
    return layer;
}

/* An invisible line gives the sign its entry in the legend. */
static void name_sign(Panel *panel, const NetworkDiagram *diagram, const Cohort *cohort,
                      bool negative)
{
    Layer *layer = add_signed_lines(panel, negative, 0.5);
    layer->label = wording_direction(cohort, negative);
    panel_add_line(panel, layer, point_of(diagram, 0), point_of(diagram, 0));
}

/* Weak edges are drawn first, so that strong ones lie over them. */
static void add_main_links(Panel *panel, const NetworkDiagram *diagram, const FigureInput *input)
{
    const Range sizes = sizes_of(diagram);
    const double contrast = contrast_of(diagram, sizes);
    bool has_sign[2] = { false, false };
    size_t details = 0;
    for (int level = 1; level <= STRENGTHS; level++) {
        Layer *layers[2][2] = { { NULL } };
        for (size_t i = 0; i < diagram->drawn; i++) {
            const Link *link = diagram_link(diagram, i);
            if (level_of(fabs(link->edge.estimate), sizes) != level)
                continue;
            const bool negative = link->edge.estimate < 0;
            Layer **layer = &layers[negative][is_detail(diagram, i, input)];
            *layer = *layer ? *layer
                            : add_signed_lines(panel, negative,
                                               pow((double)level / STRENGTHS, contrast));
            (*layer)->is_detail = is_detail(diagram, i, input);
            details += (*layer)->is_detail;
            has_sign[negative] = true;
            add_line(panel, *layer, diagram, link);
        }
    }
    for (int negative = 0; negative < 2; negative++)
        if (has_sign[negative])
            name_sign(panel, diagram, input->listing->analysis->cohort, negative);
    if (diagram->legible < diagram->drawn)
        panel->left_out = g_strdup_printf("%s weaker edge%s hidden", text_count(details).text,
                                          text_plural(details));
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

static void add_status_marks(Panel *panel, const NetworkDiagram *diagram, const FigureInput *input)
{
    Layer *wrong = panel_add_layer(panel, MARK_CROSS, INK_PURPLE, "false");
    Layer *missed = panel_add_layer(panel, MARK_HOLLOW, INK_GREEN, "missed");
    for (size_t i = 0; i < diagram->links->len; i++) {
        const Link *link = diagram_link(diagram, i);
        if ((link->status == STATUS_FALSE || link->status == STATUS_MISSED) &&
            !is_detail(diagram, i, input))
            mark_link(panel, link->status == STATUS_FALSE ? wrong : missed, diagram, link);
    }
}

static int widest_name(const NetworkDiagram *diagram, const Cohort *cohort)
{
    int widest = 0;
    for (size_t s = 0; s < diagram->layout.slots->len; s++) {
        const size_t feature = g_array_index(diagram->layout.slots, NodeSlot, s).feature;
        widest = MAX(widest, text_width(cohort_feature_name(cohort, feature)));
    }
    return MIN(widest, LONGEST_NAME);
}

/* In a file, and in pixels where the discs take little of the room, short names stand on their
 * nodes. */
static bool has_names_inside(const NetworkDiagram *diagram, const FigureInput *input)
{
    const int widest = widest_name(diagram, input->listing->analysis->cohort);
    const int rows = input->has_cursor ? input->rows : PRINTED_ROWS;
    const int taken = (int)diagram->layout.slots->len * (widest + 2) * (widest + 2) / 2;
    return widest <= LONGEST_INSIDE &&
           (input->columns == 0 || (input->in_pixels && 5 * taken <= input->columns * rows));
}

/* Of the nodes; 0 is the usual. */
static double node_size(const NetworkDiagram *diagram, const FigureInput *input)
{
    const int widest = widest_name(diagram, input->listing->analysis->cohort);
    if (!has_names_inside(diagram, input))
        return 0;
    return input->columns ? 1.7 + 1.3 * widest : 3.6 + 0.75 * widest;
}

/* One layer for each ink, the classes first and in order. A narrow legend leaves out the modules,
 * whose names say little. */
static void add_node_layers(Panel *panel, const FigureInput *input, const NodeColours *colours,
                            Layer **layers)
{
    const bool are_named =
        colours->annotation || input->columns == 0 || input->columns >= MODULES_NAMED_FROM_COLUMNS;
    for (size_t c = 0; c < MOST_NODE_COLOURS; c++)
        layers[node_inks[c]] = panel_add_layer(
            panel, MARK_NODE, node_inks[c],
            are_named && c < colours->classes->len ? colours->classes->pdata[c] : NULL);
    layers[INK_FAINT] = panel_add_layer(panel, MARK_NODE, INK_FAINT, NULL);
    layers[INK_PLAIN] = panel_add_layer(panel, MARK_NODE, INK_PLAIN, NULL);
    for (Ink ink = 0; ink < INK_COUNT; ink++)
        layers[ink]->size = node_size(colours->diagram, input);
}

static void add_vertices(Panel *panel, const NodeColours *colours, const FigureInput *input)
{
    const NetworkDiagram *diagram = colours->diagram;
    const Cohort *cohort = input->listing->analysis->cohort;
    const bool is_inside = has_names_inside(diagram, input);
    Layer *layers[INK_COUNT] = { NULL };
    add_node_layers(panel, input, colours, layers);
    for (size_t v = 0; v < diagram->vertices->len; v++) {
        const Vertex *vertex = diagram_vertex(diagram, v);
        const Point at = point_of(diagram, v);
        const Ink own = vertex->links ? node_colours_ink(colours, vertex->feature) : INK_FAINT;
        panel_add_point(panel, layers[own], at.x, at.y);
        g_autofree char *name =
            text_shorten(cohort_feature_name(cohort, vertex->feature), LONGEST_NAME);
        /* On screen a node is too small to show its colour alone. */
        const Ink ink = input->columns || own == INK_FAINT ? own : INK_PLAIN;
        const int side = diagram->layout.is_round && at.x < 0 ? 1 : -1;
        panel_add_label(panel, at, name, ink, is_inside ? 0 : side);
    }
}

static void add_cursor(Panel *panel, const NetworkDiagram *diagram, const FigureInput *input)
{
    Layer *rings = panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL);
    rings->size = has_names_inside(diagram, input) ? node_size(diagram, input) + 0.6 : 0;
    const size_t link = input->cursor ? NOT_FOUND : diagram_find_link(diagram, &input->edge);
    const size_t vertex =
        input->cursor ? diagram_find_vertex(diagram, input->cursor - 1) : NOT_FOUND;
    if (vertex != NOT_FOUND)
        panel_add_point(panel, rings, point_of(diagram, vertex).x, point_of(diagram, vertex).y);
    if (link != NOT_FOUND)
        add_line(panel, rings, diagram, diagram_link(diagram, link));
}

/* The ranges hold every slot, taken or not, and leave room for names at the sides. */
static void set_ranges(Panel *panel, const NetworkDiagram *diagram, int name_width, double columns)
{
    const GArray *slots = diagram->layout.slots;
    for (size_t s = 0; s < slots->len; s++) {
        range_include(&panel->x, g_array_index(slots, NodeSlot, s).position.x);
        range_include(&panel->y, g_array_index(slots, NodeSlot, s).position.y);
    }
    const bool is_round = diagram->layout.is_round;
    if (is_round)
        panel->x = (Range){ -1, 1 };
    const double share = fmin(name_width / columns, 0.25);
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
static char *note_of(const NodeColours *colours, const Analysis *analysis, bool advises)
{
    const NetworkDiagram *diagram = colours->diagram;
    g_autofree char *estimand = wording_estimand(analysis);
    g_autofree char *drawn = diagram_describe(diagram);
    GString *note = g_string_new(NULL);
    g_autofree char *penalty = advises ? NULL : wording_penalty(analysis);
    g_string_append(note, estimand);
    if (penalty)
        g_string_append_printf(note, " Penalty: %s.", penalty);
    g_string_append_printf(note, " %s", drawn);
    const Range sizes = sizes_of(diagram);
    if (diagram->drawn > 1)
        g_string_append_printf(note, " Their sizes run from %s to %s; a larger one is %s.",
                               text_rounded(sizes.least, 3).text, text_rounded(sizes.most, 3).text,
                               advises ? "heavier" : "wider and darker");
    if (diagram->drawn > 1 && !diagram->layout.is_round)
        g_string_append(note,
                        " Strong edges pull features together, but distances are no measure.");
    node_colours_describe(colours, note);
    if (advises && diagram_could_grow(diagram))
        g_string_append(note, " --nodes draws more.");
    if (advises && diagram->wanted == 0)
        g_string_append(note, " --threshold top:20 draws the largest, with no control of errors.");
    return g_string_free(note, FALSE);
}

static Point size_of(const NetworkDiagram *diagram, bool is_tight, bool has_discs)
{
    const double root = sqrt(diagram->layout.slots->len);
    if (is_tight)
        return (Point){ fmax(1.5 * root, 5), 0.9 * root + 0.8 };
    const double side =
        fmax((diagram->layout.slots->len <= ALL_NODES_UP_TO && has_discs ? 1.25 : 0.95) * root,
             diagram->layout.is_round ? 5 : 6.2);
    return (Point){ side + 1, diagram->layout.is_round ? side : 0.8 * side + 0.5 };
}

static Figure *network_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    g_autoptr(Answer) tight =
        input->has_cursor ? NULL : diagram_tighten((const NetworkDiagram *)input->inquiry);
    NetworkDiagram shown = *(const NetworkDiagram *)(tight ? tight : input->inquiry);
    const NetworkDiagram *diagram = &shown;
    /* A figure that is printed in a terminal was asked for with no size. */
    if (!input->has_cursor)
        shown.legible = diagram_count_legible(
            diagram, input->in_pixels ? 0 : (size_t)input->columns * PRINTED_ROWS);
    g_auto(NodeColours) colours = node_colours_choose(diagram);
    Figure *figure = figure_new();
    figure->inches = size_of(diagram, tight != NULL, has_names_inside(diagram, input));
    figure->title = wording_title(analysis);
    figure->note = note_of(&colours, analysis, input->columns > 0);
    Panel *panel = figure_add_panel(figure);
    panel->no_axes = true;
    add_other_links(panel, diagram);
    add_main_links(panel, diagram, input);
    add_status_marks(panel, diagram, input);
    add_vertices(panel, &colours, input);
    if (input->has_cursor)
        add_cursor(panel, diagram, input);
    const bool is_inside = has_names_inside(diagram, input);
    set_ranges(panel, diagram, is_inside ? 0 : widest_name(diagram, analysis->cohort),
               input->columns ? input->columns : CHARACTERS_TO_INCH * figure->inches.x);
    if (is_inside) {
        panel->x = range_widened(panel->x, 0.03);
        panel->y = range_widened(panel->y, input->columns ? 1.0 / MAX(input->rows, 1) : 0.03);
    }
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
