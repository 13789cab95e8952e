#include "support.h"

#include "analysis/module_search.h"
#include "analysis/score.h"
#include "draw/svg.h"
#include "topic/figures.h"
#include "topic/network/degrees.h"
#include "topic/network/diagram.h"

#include <string.h>

/* With no earlier answer, as in batch. */
static Answer *ask(const InquiryKind *kind, const char *line)
{
    Error err;
    g_autoptr(Analysis) analysis = analyse(line, NULL);
    const Settings settings = settings_from(line);
    g_autoptr(Listing) listing = listing_new(analysis, &settings, MOST_EDGES_LISTED, NULL, &err);
    Answer *inquiry =
        listing ? inquiry_complete(kind, &(Query){ .listing = listing }, NULL, &err) : NULL;
    if (!inquiry)
        give_up(err.message, __FILE__, __LINE__);
    return inquiry;
}

static bool has_seat(const NetworkDiagram *diagram, size_t feature)
{
    for (size_t s = 0; s < diagram->layout.slots->len; s++)
        if (g_array_index(diagram->layout.slots, NodeSlot, s).feature == feature)
            return true;
    return false;
}

static void check_stillness(const NetworkDiagram *before, const NetworkDiagram *after)
{
    size_t shared = 0;
    for (size_t v = 0; v < before->vertices->len; v++) {
        const Vertex *vertex = diagram_vertex(before, v);
        const size_t again = diagram_find_vertex(after, vertex->feature);
        if (again == NOT_FOUND || !has_seat(before, vertex->feature))
            continue;
        assert_memory_equal(&vertex->position, &diagram_vertex(after, again)->position,
                            sizeof(Position));
        shared++;
    }
    assert_true(shared >= 4);
}

TEST(no_slider_moves_a_feature)
{
    static const char *const moves[][3] = {
        { "--example bladder --threshold ", "abs:0.95", "abs:0.5" },
        { "--example bladder --top-variance 40 --threshold ", "by:0.0001", "by:0.2" },
        { "--example bladder --nodes 150 --threshold ", "top:10", "top:300" },
        { "--example bladder --penalty glasso --lambda ", "0.9", "0.7" },
        { "--example bladder --top-variance 30 --penalty glasso --lambda ", "0.8", "0.3" },
        { "--example leukaemia --group none --around 36638_at --threshold ", "top:300",
          "top:3000" },
        { "--demo sparse-graph --knob ", "n=50", "n=400" },
    };
    for (size_t m = 0; m < G_N_ELEMENTS(moves); m++) {
        g_autofree char *first = g_strconcat(moves[m][0], moves[m][1], NULL);
        g_autofree char *second = g_strconcat(moves[m][0], moves[m][2], NULL);
        g_autoptr(Answer) before = ask(&diagram_inquiry, first);
        g_autoptr(Answer) after = ask(&diagram_inquiry, second);
        check_stillness((const NetworkDiagram *)before, (const NetworkDiagram *)after);
    }
}

TEST(what_is_drawn_is_the_strongest_that_fits)
{
    g_autoptr(Answer) inquiry = ask(&diagram_inquiry, "--example bladder --nodes 30");
    const NetworkDiagram *diagram = (const NetworkDiagram *)inquiry;
    const Listing *listing = inquiry->query.listing;
    assert_in_range(diagram->vertices->len, 29, 30);
    assert_int_equal(diagram->wanted, listing->analysis->verdict->decision.kept);
    for (size_t i = 0; i < diagram->drawn; i++)
        assert_int_equal(edge_pair(&diagram_link(diagram, i)->edge),
                         edge_pair(&listing->list.edges[i]));
}

TEST(the_overlay_agrees_with_the_score)
{
    g_autoptr(Answer) inquiry = ask(&diagram_inquiry, "--demo sparse-graph --knob n=50");
    const NetworkDiagram *diagram = (const NetworkDiagram *)inquiry;
    const Score *score = inquiry->query.listing->analysis->score;
    size_t counts[STATUS_COUNT] = { 0 };
    for (size_t i = 0; i < diagram->links->len; i++)
        counts[diagram_link(diagram, i)->status]++;
    require(score->false_kept > 0 && score->missed > 0);
    assert_int_equal(counts[STATUS_TRUE], score->true_kept);
    assert_int_equal(counts[STATUS_FALSE], score->false_kept);
    assert_int_equal(counts[STATUS_MISSED], score->missed);
}

/* Each edge adds one to the degrees of both its ends. */
TEST(degrees_add_up_to_twice_the_kept_edges)
{
    g_autoptr(Answer) inquiry = ask(&degrees_inquiry, "--example bladder --threshold abs:0.8");
    const Degrees *degrees = (const Degrees *)inquiry;
    double sum = 0;
    for (size_t i = 0; i < degrees->count; i++) {
        sum += degrees->listed[i].centrality.degree;
        assert_true(i == 0 || degrees->listed[i].centrality.degree <=
                                  degrees->listed[i - 1].centrality.degree);
        assert_true((degrees->listed[i].centrality.component_size == 1) ==
                    (degrees->listed[i].centrality.degree == 0));
    }
    assert_int_equal(sum, 2 * inquiry->query.listing->analysis->verdict->decision.kept);
}

TEST(no_two_nodes_of_a_random_graph_are_close)
{
    enum { MOST = 80 };
    Random random;
    random_seed(&random, 3);
    for (size_t nodes = 1; nodes <= MOST; nodes += 1 + nodes / 4) {
        NodePair links[3 * MOST];
        Position sites[MOST];
        const size_t count = random_index(&random, 3 * nodes);
        for (size_t t = 0; t < count; t++)
            links[t] = (NodePair){ random_index(&random, nodes), random_index(&random, nodes),
                                   random_uniform(&random) };
        layout_graph(nodes, links, count, sites);
        for (size_t a = 0; a < nodes; a++)
            for (size_t b = 0; b < a; b++)
                assert_true(hypot(sites[a].x - sites[b].x, sites[a].y - sites[b].y) > 0.4);
    }
}

/* Every pair is linked, so only the weights tell the clusters. */
TEST(heavy_links_gather_their_clusters)
{
    enum { NODES = 36, LINKS = NODES * (NODES - 1) / 2 };
    Random random;
    random_seed(&random, 5);
    for (size_t clusters = 3; clusters <= 6; clusters++) {
        NodePair links[LINKS];
        Position sites[NODES];
        for (size_t a = 0, t = 0; a < NODES; a++)
            for (size_t b = 0; b < a; b++)
                links[t++] = (NodePair){
                    a, b, 0.25 * random_uniform(&random) + 0.3 * (a % clusters == b % clusters)
                };
        layout_graph(NODES, links, LINKS, sites);
        double sums[2] = { 0 };
        double counts[2] = { 0 };
        for (const NodePair *link = links; link < links + LINKS; link++) {
            const bool within = link->a % clusters == link->b % clusters;
            sums[within] +=
                hypot(sites[link->a].x - sites[link->b].x, sites[link->a].y - sites[link->b].y);
            counts[within]++;
        }
        assert_true(sums[1] / counts[1] < 0.45 * sums[0] / counts[0]);
    }
}

static size_t count_lines(const Panel *panel, bool details)
{
    size_t count = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        if (layer->strength > 0 && !layer->label && layer->is_detail == details)
            count += layer->points->len / 2;
    }
    return count;
}

TEST(weak_edges_lie_under_strong_ones_and_are_counted_where_hidden)
{
    g_autoptr(Answer) asked =
        ask(&diagram_inquiry, "--example bladder --top-variance 25 --nodes 25 --threshold abs:0.2");
    Error err;
    const Query query = { .listing = asked->query.listing, .cells = 1400 };
    g_autoptr(Answer) inquiry = inquiry_complete(&diagram_inquiry, &query, NULL, &err);
    const NetworkDiagram *diagram = (const NetworkDiagram *)inquiry;
    require(diagram && diagram->legible + 20 < diagram->drawn);
    const size_t feature = diagram_link(diagram, diagram->drawn - 1)->edge.from;
    size_t shown = 0;
    for (size_t i = 0; i < diagram->drawn; i++) {
        const Edge *edge = &diagram_link(diagram, i)->edge;
        shown += i < diagram->legible || edge->from == feature || edge->to == feature;
    }
    const FigureInput input = { .listing = query.listing,
                                .inquiry = inquiry,
                                .has_cursor = true,
                                .cursor = 1 + feature,
                                .columns = 80,
                                .rows = 18 };
    g_autoptr(Figure) figure = network_kind.build(&input, &err);
    const Panel *panel = &figure->panels[0];
    assert_int_equal(count_lines(panel, false), shown);
    assert_int_equal(count_lines(panel, true), diagram->drawn - shown);
    assert_int_equal(strtoul(panel->left_out, NULL, 10), diagram->drawn - shown);
    double last = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        assert_true(layer->label || layer->strength == 0 || layer->strength >= last);
        last = fmax(last, layer->label ? 0 : layer->strength);
    }
    assert_true(last == 1);
}

TEST(features_have_the_colours_of_their_modules)
{
    g_autoptr(Answer) inquiry = ask(&diagram_inquiry, "--example bladder --nodes 60");
    const NetworkDiagram *diagram = (const NetworkDiagram *)inquiry;
    const Analysis *analysis = inquiry->query.listing->analysis;
    Error err;
    g_autoptr(Modules) modules = module_search(analysis, NULL, &err);
    const FigureInput input = {
        .listing = inquiry->query.listing, .inquiry = inquiry, .has_cursor = true, .columns = 120
    };
    g_autoptr(Figure) figure = network_kind.build(&input, &err);
    const Panel *panel = &figure->panels[0];
    size_t coloured = 0;
    for (size_t l = 0; l < panel->layers->len; l++) {
        const Layer *layer = panel->layers->pdata[l];
        for (size_t v = 0; layer->mark == MARK_NODE && layer->label && v < diagram->vertices->len;
             v++) {
            if (g_array_index(panel->labels, Label, v).ink != layer->ink)
                continue;
            const size_t variable =
                indices_at(analysis->cohort->scope->features, diagram_vertex(diagram, v)->feature);
            assert_int_equal(strtoul(layer->label + 1, NULL, 10), modules->number[variable]);
            coloured++;
        }
    }
    assert_true(2 * coloured > diagram->vertices->len);
}

TEST(every_label_that_is_placed_can_be_read_whole)
{
    Random random;
    random_seed(&random, 4);
    g_autoptr(Figure) figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    panel->no_axes = true;
    Layer *layer = panel_add_layer(panel, MARK_CIRCLE, INK_PLAIN, NULL);
    for (size_t i = 0; i < 60; i++) {
        const Point at = { random_uniform(&random), random_uniform(&random) };
        g_autofree char *name = g_strdup_printf("<n%02zu>", i);
        panel_add_point(panel, layer, at.x, at.y);
        panel_add_label(panel, at, name, INK_PLAIN, -1);
    }
    Error err;
    g_autoptr(Canvas) canvas =
        figure_render(figure, &(Pane){ .columns = 70, .rows = 16, .monochrome = true }, NULL, &err);
    require(canvas);
    g_autofree char *text = canvas_as_text(canvas, true);
    g_autoptr(GRegex) whole = g_regex_new("<n[0-9][0-9]>", 0, 0, NULL);
    g_auto(GStrv) rest = g_regex_split(whole, text, 0);
    assert_true(g_strv_length(rest) > 35);
    for (char **box = rest; *box; box++)
        assert_null(strpbrk(*box, "<n>0123456789"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_slider_moves_a_feature),
        cmocka_unit_test(what_is_drawn_is_the_strongest_that_fits),
        cmocka_unit_test(the_overlay_agrees_with_the_score),
        cmocka_unit_test(degrees_add_up_to_twice_the_kept_edges),
        cmocka_unit_test(no_two_nodes_of_a_random_graph_are_close),
        cmocka_unit_test(heavy_links_gather_their_clusters),
        cmocka_unit_test(weak_edges_lie_under_strong_ones_and_are_counted_where_hidden),
        cmocka_unit_test(features_have_the_colours_of_their_modules),
        cmocka_unit_test(every_label_that_is_placed_can_be_read_whole),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
