#include "draw/heat_cells.h"
#include "topic/edge_status.h"
#include "topic/figures.h"
#include "topic/network/clustered_matrix.h"
#include "words/wording.h"

enum { CELLS_IN_FILE = 300, NAMES_IN_FILE = 60 };

/* The next of 1, 1.5, 2, 3, 4, 5, 6, 8 and 10 times a power of ten. */
static double round_up(double size)
{
    static const double steps[] = { 1, 1.5, 2, 3, 4, 5, 6, 8 };
    const double power = pow(10, floor(log10(size)));
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (size <= steps[i] * power * (1 + 1e-9))
            return steps[i] * power;
    return 10 * power;
}

static void fill_values(Heatmap *heat, const ClusteredMatrix *matrix)
{
    Range range = { 0, 0 };
    for (size_t at = 0; at < heat->side * heat->side; at++) {
        const Square cell = { at / heat->side, at % heat->side };
        heat->values[at] =
            clustered_matrix_value(matrix, clustered_matrix_block(matrix, heat->side, cell));
        range_include(&range, heat->values[at]);
    }
    const double largest = fmax(range.most, -range.least);
    heat->limit = largest > 0 ? round_up(largest) : 1;
    heat->has_negatives = range.least < 0;
    heat->diagonal = (long)matrix->window.row - (long)matrix->window.column;
}

static GPtrArray *names_from(const ClusteredMatrix *matrix, const Cohort *cohort, size_t first)
{
    GPtrArray *names = strings_new();
    for (size_t i = first; i < first + matrix->window.rows; i++)
        strings_add(names, "%s", cohort_feature_name(cohort, matrix->ordering->features[i]));
    return names;
}

static void add_status_marks(Panel *panel, const ClusteredMatrix *matrix, const Analysis *analysis)
{
    static const Mark marks[STATUS_COUNT] = { [STATUS_KEPT] = MARK_CIRCLE,
                                              [STATUS_TRUE] = MARK_CIRCLE,
                                              [STATUS_FALSE] = MARK_CROSS,
                                              [STATUS_MISSED] = MARK_HOLLOW };
    const size_t side = panel->heat->side;
    const bool differs = matrix->shows == SHOWS_GROUPS && !analysis->score;
    const double aside = side > MOST_NUMBERED ? 0 : 0.32; /* of the number */
    Layer *layers[STATUS_COUNT] = { NULL };
    for (EdgeStatus status = STATUS_KEPT; status < STATUS_COUNT; status++) {
        layers[status] = panel_add_layer(panel, marks[status], INK_PLAIN,
                                         differs ? "contrast kept" : edge_status_names[status]);
        layers[status]->size = side > MOST_NUMBERED ? 0.3 : 0.6;
    }
    for (size_t at = 0; at < side * side; at++) {
        const Square cell = { at / side, at % side };
        const Block block = clustered_matrix_block(matrix, side, cell);
        const EdgeSum sums = clustered_matrix_sum(matrix, block);
        const EdgeStatus status = edge_status_of_pair(
            analysis, sums.from, sums.to, clustered_matrix_kept(matrix, block).count > 0);
        if (sums.count > 0 && layers[status])
            panel_add_point(panel, layers[status], (double)cell.column + aside,
                            (double)cell.row + aside);
    }
}

static void describe_cells(GString *note, const ClusteredMatrix *matrix, const Panel *panel,
                           size_t features)
{
    const size_t span = MIN(matrix->window.rows, features);
    if (span < features)
        g_string_append_printf(note, " It shows %s of the %s features each way.",
                               text_count(span).text, text_count(features).text);
    if (span > panel->heat->side)
        g_string_append_printf(
            note, " A cell is the mean of the %sedges between two runs of about %.0f features.",
            matrix->shows == SHOWS_KEPT ? "kept " : "",
            ceil((double)span / (double)panel->heat->side - 0.25));
    else if (matrix->shows == SHOWS_KEPT)
        g_string_append(note, " Only the kept edges have colour.");
}

static char *note_of(const ClusteredMatrix *matrix, const Analysis *analysis, const Panel *panel)
{
    g_autofree char *estimand = wording_estimand(analysis);
    GString *note = g_string_new(estimand);
    if (matrix->shows == SHOWS_GROUPS)
        g_string_append(
            note, " The colours are each group’s own edges; any marks are for that contrast.");
    g_string_append_printf(note, " Features are clustered by average linkage%s%s.",
                           analysis_has_group_edges(analysis) ? " on the groups’ mean" : "",
                           matrix->ordering->is_exact ? "" : ", approximately");
    describe_cells(note, matrix, panel, cohort_features(analysis->cohort));
    if (!panel->heat->rows && matrix->shows != SHOWS_KEPT && analysis->verdict->decision.decides)
        g_string_append(note, " Kept edges are not marked.");
    return g_string_free(note, FALSE);
}

static Figure *heatmap_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const ClusteredMatrix *matrix = (const ClusteredMatrix *)input->inquiry;
    const bool in_file = input->columns == 0;
    const size_t side = clustered_matrix_side(
        matrix, in_file ? CELLS_IN_FILE : 2 * heatmap_most_named(input->columns, input->rows));
    Figure *figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    Heatmap *heat = panel_add_heatmap(panel, side);
    fill_values(heat, matrix);
    if (side == matrix->window.rows && (!in_file || side <= NAMES_IN_FILE)) {
        heat->rows = names_from(matrix, analysis->cohort, matrix->window.row);
        heat->columns = names_from(matrix, analysis->cohort, matrix->window.column);
        add_status_marks(panel, matrix, analysis);
    }
    if (matrix->shows == SHOWS_GROUPS) {
        heat->below = wording_group(analysis->cohort, 0);
        heat->above = wording_group(analysis->cohort, 1);
    }
    if (input->has_cursor) {
        const Square cell = clustered_matrix_cell_at(
            matrix, side, clustered_matrix_locate(matrix, &input->edge, input->cursor));
        panel_add_point(panel, panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL),
                        (double)cell.column, (double)cell.row);
    }
    figure->title = wording_title(analysis);
    figure->note = note_of(matrix, analysis, panel);
    const double width =
        fmax(side > MOST_NUMBERED ? 7.2 : 6.5, heat->rows ? 2.6 + 0.1 * (double)side : 0);
    figure->inches = (Point){ width, 0.84 * width + 0.6 };
    return figure;
}

const FigureKind heatmap_kind = {
    .name = "heatmap",
    .means = "all edges, with the features clustered",
    .build = heatmap_figure,
    .about = ABOUT_ALL,
    .in_reports = true,
    .of_edge = true,
    .inquiry = &clustered_matrix_inquiry,
};
