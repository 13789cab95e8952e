/* Panels about graphical models: what a pair is given, and which edges are found. */
#include "draw/pane.h"
#include "topic/demo/demo_panels.h"
#include "topic/path/recovery_panel.h"
#include "words/wording.h"

/* Cells need long pieces to show dashes. */
enum { BOW_STEPS_IN_CELLS = 6, BOW_STEPS = 14, MOST_CHORDS = 1000 /* in a layer */ };

/* A ring has about half the columns, and a fifth as many rows as there are columns. */
enum { RING_CELLS_DIVISOR = 10 };

static char *universe_title(const PanelInput *input, const EdgeReport *alone,
                            const EdgeReport *last, size_t others)
{
    g_autofree char *edge = wording_edge(input->analysis->cohort, &input->subject->edge);
    return g_strdup_printf("%s alone: %s, true %s.  Among %zu other%s: %s, true %s.", edge,
                           demo_number(alone->edge.estimate, true).text,
                           demo_number(alone->truth, false).text, others, text_plural(others),
                           demo_number(last->edge.estimate, true).text,
                           demo_number(last->truth, false).text);
}

void demo_universe(const PanelInput *input)
{
    const CaseResults *rerun = &input->results->reruns[0];
    const size_t count = rerun->reports[input->panel]->len;
    const EdgeReport *reports = case_report(rerun, input->panel, 0);
    Panel *panel = figure_add_panel(input->figure);
    panel->title = universe_title(input, reports, &reports[count - 1], count - 1);
    panel->x_label = g_strdup("other features in the network");
    panel->y_label = g_strdup(input->analysis->settings.measure->noun);
    panel->level = 0;
    panel->x = (Range){ 0, 10 };
    range_include(&panel->y, 0);
    Layer *curve = panel_add_layer(panel, MARK_CURVE, INK_PLAIN, "truth");
    Layer *intervals = panel_add_layer(panel, MARK_CURVE, INK_BLUE, NULL);
    Layer *estimates = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, "estimate");
    for (size_t k = 0; k < count; k++) {
        const EdgeReport *report = &reports[k];
        const double x = (double)k;
        if (k > 0)
            panel_add_line(panel, curve, (Point){ x - 1, report[-1].truth },
                           (Point){ x, report->truth });
        panel_add_line(panel, intervals, (Point){ x, report->uncertainty.lower },
                       (Point){ x, report->uncertainty.upper });
        panel_add_point(panel, estimates, x, report->edge.estimate);
    }
}

void demo_recovery(const PanelInput *input)
{
    recovery_add_panel(input->figure, input->results->recovery);
}

static Point on_ring(size_t feature, size_t features)
{
    const double angle = 2 * M_PI * (double)feature / (double)features;
    return (Point){ sin(angle), cos(angle) };
}

/* A chord bows inward, so that a short one stands clear of the rim; one between neighbours is the
 * rim. */
static void add_chord(Panel *panel, Layer *layer, const Edge *edge, const PanelInput *input)
{
    const size_t features = cohort_features(input->analysis->cohort);
    const int bow = input->subject->columns ? BOW_STEPS_IN_CELLS : BOW_STEPS;
    const Point a = on_ring(edge->from, features);
    const Point b = on_ring(edge->to, features);
    const int steps = edge->to - edge->from > 1 ? bow : 1;
    Point last = a;
    for (int step = 1; step <= steps && (int)layer->points->len < 2 * bow * MOST_CHORDS; step++) {
        const double t = (double)step / steps;
        const double inward = 1 - 0.8 * t * (1 - t);
        const Point next = { inward * (a.x + t * (b.x - a.x)), inward * (a.y + t * (b.y - a.y)) };
        panel_add_line(panel, layer, last, next);
        last = next;
    }
}

static char *ring_title(const Recovery *recovery, size_t t)
{
    const Analysis *analysis = recovery->analysis;
    const RecoveryCurve *curve = &recovery->curves[t];
    GString *title = g_string_new(NULL);
    g_autofree char *group = recovery->count > 1 ? wording_group(analysis->cohort, t) : NULL;
    if (group)
        g_string_printf(title, "%s, n %u: ", group, analysis->fit->groups[t].members->len);
    else if (!analysis->verdict->decision.decides)
        g_string_printf(title, "top %u: ", curve->kept->len);
    g_string_append_printf(title, "%zu true, %zu false", curve->present.true_edges,
                           curve->present.false_edges);
    if (!group)
        g_string_append_printf(title, ", %u missed", curve->missed->len);
    return g_string_free(title, FALSE);
}

static int compare_sizes(gconstpointer first, gconstpointer second)
{
    const double a = fabs(((const Edge *)first)->estimate);
    const double b = fabs(((const Edge *)second)->estimate);
    return (a < b) - (a > b);
}

/* Adds the edges, largest first, and returns how many are beyond what cells can show. An edge
 * between neighbours is on the rim, where it crosses nothing. */
static size_t add_chords(Panel *panel, Layer *layer, GArray *edges, const PanelInput *input)
{
    const size_t features = cohort_features(input->analysis->cohort);
    Layer *detail = panel_add_layer(panel, layer->mark, layer->ink, NULL);
    detail->weight = layer->weight;
    detail->dashed = layer->dashed;
    detail->is_detail = true;
    g_array_sort(edges, compare_sizes);
    const size_t columns = (size_t)input->subject->columns;
    InkBudget budget = ink_budget(columns * columns / RING_CELLS_DIVISOR);
    size_t hidden = 0;
    for (size_t e = 0; e < edges->len; e++) {
        const Edge *edge = &g_array_index(edges, Edge, e);
        const Point a = on_ring(edge->from, features);
        const Point b = on_ring(edge->to, features);
        const bool fits = columns == 0 || edge->to - edge->from == 1 ||
                          ink_budget_take(&budget, hypot(a.x - b.x, a.y - b.y) / 2);
        add_chord(panel, fits ? layer : detail, edge, input);
        hidden += !fits;
    }
    return hidden;
}

/* The true edges if `are_true`, and else the false ones. */
static GArray *kept_edges(const Recovery *recovery, size_t t, bool are_true)
{
    const GArray *kept = recovery->curves[t].kept;
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (size_t e = 0; e < kept->len; e++)
        if (recovery_is_true(recovery, t, &g_array_index(kept, Edge, e)) == are_true)
            g_array_append_vals(edges, &g_array_index(kept, Edge, e), 1);
    return edges;
}

static void add_ring(const PanelInput *input, size_t t)
{
    const Recovery *recovery = input->results->recovery;
    const RecoveryCurve *curve = &recovery->curves[t];
    const size_t p = cohort_features(recovery->analysis->cohort);
    Panel *panel = figure_add_panel(input->figure);
    panel->title = ring_title(recovery, t);
    panel->no_axes = true;
    panel->x = panel->y = (Range){ -1, 1 };
    g_autoptr(GArray) missed_edges = g_array_copy(curve->missed);
    g_autoptr(GArray) false_edges = kept_edges(recovery, t, false);
    g_autoptr(GArray) true_edges = kept_edges(recovery, t, true);
    Layer *missed = panel_add_layer(panel, MARK_CURVE, INK_FAINT, "missed");
    missed->dashed = true;
    size_t hidden = add_chords(panel, missed, missed_edges, input);
    Layer *wrong = panel_add_layer(panel, MARK_CURVE, INK_ORANGE, "false");
    wrong->weight = 1;
    hidden += add_chords(panel, wrong, false_edges, input);
    Layer *right = panel_add_layer(panel, MARK_CURVE, INK_BLUE, "true");
    right->weight = HEAVIEST;
    hidden += add_chords(panel, right, true_edges, input);
    if (hidden)
        panel->left_out = g_strdup_printf("%s hidden", text_count(hidden).text);
    Layer *nodes = panel_add_layer(panel, MARK_CIRCLE, INK_PLAIN, NULL);
    nodes->is_cloud = true;
    for (size_t f = 0; f < p; f++)
        panel_add_point(panel, nodes, on_ring(f, p).x, on_ring(f, p).y);
}

void demo_group_graphs(const PanelInput *input)
{
    for (size_t t = 0; t < input->results->recovery->count; t++)
        add_ring(input, t);
}
