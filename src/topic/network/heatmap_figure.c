#include "draw/heat_cells.h"
#include "topic/edge_status.h"
#include "topic/figures.h"
#include "topic/network/clustered_matrix.h"
#include "words/wording.h"

enum { CELLS_IN_FILE = 300, SOME_NAMES = 30, FINER = 3 };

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

static Square grid_of(const Heatmap *heat)
{
    return (Square){ heat->down, heat->across };
}

static Heatmap *heatmap_of(const ClusteredMatrix *matrix, Square grid)
{
    Heatmap *heat = heatmap_new(grid.row, grid.column);
    Range range = { 0, 0 };
    for (size_t at = 0; at < heat->down * heat->across; at++) {
        const Square cell = { at / heat->across, at % heat->across };
        heat->values[at] =
            clustered_matrix_value(matrix, clustered_matrix_block(matrix, grid, cell));
        range_include(&range, heat->values[at]);
    }
    const double largest = fmax(range.most, -range.least);
    heat->limit = largest > 0 ? round_up(largest) : 1;
    heat->has_negatives = range.least < 0;
    return heat;
}

/* The cursor keeps to the coarser cells, which are large enough to see. The finer cells set the
 * colour scale. */
static void add_finer(Panel *panel, const ClusteredMatrix *matrix)
{
    Heatmap *heat = panel->heat;
    const Square grid = clustered_matrix_grid(matrix, FINER * MAX(heat->down, heat->across));
    if (grid.row == heat->down && grid.column == heat->across)
        return;
    panel->finer = heatmap_of(matrix, grid);
    heat->limit = panel->finer->limit;
    heat->has_negatives = panel->finer->has_negatives;
}

static GPtrArray *names_of(const Cohort *cohort, const uint32_t *features, size_t count)
{
    GPtrArray *names = strings_new();
    for (size_t i = 0; i < count; i++)
        strings_add(names, "%s", cohort_feature_name(cohort, features[i]));
    return names;
}

/* Names the rows if each is one feature and there are at most `most`; and likewise the columns. */
static void add_names(Heatmap *heat, const ClusteredMatrix *matrix, const Cohort *cohort,
                      size_t most)
{
    const Block *window = &matrix->window;
    if (heat->down == window->rows && heat->down <= most)
        heat->rows = names_of(cohort, matrix->axes.rows->features + window->row, heat->down);
    if (heat->across == window->columns && heat->across <= most)
        heat->columns =
            names_of(cohort, matrix->axes.columns->features + window->column, heat->across);
}

/* Evenly spaced rows get the name of their middle feature, so that a block can be looked up. */
static void add_some_names(Heatmap *heat, const ClusteredMatrix *matrix, const Cohort *cohort)
{
    const size_t apart = (heat->down + SOME_NAMES - 1) / SOME_NAMES;
    heat->some_rows = strings_new();
    for (size_t row = 0; row < heat->down; row++) {
        const Block block = clustered_matrix_block(matrix, grid_of(heat), (Square){ row, 0 });
        const size_t feature = matrix->axes.rows->features[block.row + block.rows / 2];
        strings_add(heat->some_rows, "%s",
                    row % apart == apart / 2 ? cohort_feature_name(cohort, feature) : "");
    }
}

static void add_status_marks(Panel *panel, const ClusteredMatrix *matrix, const Analysis *analysis)
{
    static const Mark marks[STATUS_COUNT] = { [STATUS_KEPT] = MARK_CIRCLE,
                                              [STATUS_TRUE] = MARK_CIRCLE,
                                              [STATUS_FALSE] = MARK_CROSS,
                                              [STATUS_MISSED] = MARK_HOLLOW };
    const Square grid = grid_of(panel->heat);
    const bool differs = matrix->shows == SHOWS_GROUPS && !analysis->score;
    Layer *layers[STATUS_COUNT] = { NULL };
    for (EdgeStatus status = STATUS_KEPT; status < STATUS_COUNT; status++) {
        layers[status] = panel_add_layer(panel, marks[status], INK_PLAIN,
                                         differs ? "contrast kept" : edge_status_names[status]);
        layers[status]->size = 0.3;
    }
    for (size_t at = 0; at < grid.row * grid.column; at++) {
        const Square cell = { at / grid.column, at % grid.column };
        const Block block = clustered_matrix_block(matrix, grid, cell);
        const EdgeSum sums = clustered_matrix_sum(matrix, block);
        const EdgeStatus status = edge_status_of_pair(
            analysis, sums.from, sums.to, clustered_matrix_kept(matrix, block).count > 0);
        if (sums.count > 0 && layers[status])
            panel_add_point(panel, layers[status], (double)cell.column, (double)cell.row);
    }
}

/* A file prints the values of a tall heatmap, where a wide one would have no room for them. */
static bool is_better_turned(const ClusteredMatrix *matrix, const Heatmap *heat)
{
    return heat->down == matrix->axes.size.row && heat->across == matrix->axes.size.column &&
           !heatmap_is_numbered(heat) &&
           heatmap_is_numbered(&(Heatmap){ .down = heat->across, .across = heat->down });
}

static void describe_cells(GString *note, const ClusteredMatrix *matrix, const Heatmap *heat)
{
    const Square size = matrix->axes.size;
    const Square shown = { MIN(matrix->window.rows, size.row),
                           MIN(matrix->window.columns, size.column) };
    const double down = ceil((double)shown.row / (double)heat->down - 0.25);
    const double across = ceil((double)shown.column / (double)heat->across - 0.25);
    const char *kept = matrix->shows == SHOWS_KEPT ? "kept " : "";
    const bool is_symmetric = clustered_matrix_is_symmetric(matrix);
    if (is_symmetric && shown.row < size.row)
        g_string_append_printf(note, " It shows %s of the %s features each way.",
                               text_count(shown.row).text, text_count(size.row).text);
    else if (shown.row < size.row || shown.column < size.column)
        g_string_append_printf(note, " It shows %s × %s of the %s × %s features.",
                               text_count(shown.row).text, text_count(shown.column).text,
                               text_count(size.row).text, text_count(size.column).text);
    if (shown.row <= heat->down && shown.column <= heat->across)
        g_string_append(note, *kept ? " Only the kept edges have colour." : "");
    else if (is_symmetric)
        g_string_append_printf(
            note, " A cell is the mean of the %sedges between two runs of about %.0f features.",
            kept, down);
    else
        g_string_append_printf(note,
                               " A cell is the mean of the %sedges of about %.0f × %.0f features.",
                               kept, down, across);
}

static void describe_two_orders(GString *note, size_t placed, const char *few, const char *many)
{
    g_string_append_printf(note, " The %s are clustered by their edges.", few);
    if (placed == NOT_FOUND)
        g_string_append_printf(
            note, " Each %s is placed by its largest edge, which makes a diagonal even of noise.",
            many);
    else if (placed == 0)
        g_string_append_printf(note, " No edge is kept, so the %ss are not sorted.", many);
    else
        g_string_append_printf(note,
                               " Features with a kept edge (%s) take the first %ss, each placed "
                               "by its largest edge; the rest are not sorted.",
                               text_count(placed).text, many);
}

static void describe_order(GString *note, const ClusteredMatrix *matrix, const Analysis *analysis,
                           bool is_turned)
{
    const Square size = matrix->axes.size;
    const bool is_wide = size.row <= size.column && !is_turned;
    if (clustered_matrix_is_symmetric(matrix))
        g_string_append_printf(note, " Features are clustered by average linkage%s%s.",
                               analysis_has_group_edges(analysis) ? " on the groups’ mean" : "",
                               matrix->axes.rows->is_exact ? "" : ", approximately");
    else if (MIN(size.row, size.column) == 1)
        g_string_append(note, " The edges run from the most positive to the most negative.");
    else
        describe_two_orders(note, matrix->placed, is_wide ? "rows" : "columns",
                            is_wide ? "column" : "row");
}

static char *note_of(const ClusteredMatrix *matrix, const Analysis *analysis, const Panel *panel,
                     bool is_turned)
{
    g_autofree char *estimand = wording_estimand(analysis);
    GString *note = g_string_new(estimand);
    if (matrix->shows == SHOWS_GROUPS)
        g_string_append(
            note, " The colours are each group’s own edges; any marks are for that contrast.");
    describe_order(note, matrix, analysis, is_turned);
    describe_cells(note, matrix, panel->finer ? panel->finer : panel->heat);
    if (panel->heat->some_rows)
        g_string_append_printf(note, " Only some of the %s features down the side are named.",
                               text_count(MIN(matrix->window.rows, matrix->axes.size.row)).text);
    if (!(panel->heat->rows && panel->heat->columns) && matrix->shows != SHOWS_KEPT &&
        analysis->verdict->decision.decides)
        g_string_append(note, " Kept edges are not marked.");
    return g_string_free(note, FALSE);
}

/* From the middle of their cells, where the numbers are. */
static void set_marks_aside(Panel *panel)
{
    const Heatmap *heat = panel->heat;
    const bool has_low_cells =
        heatmap_ratio(heat) * (double)heat->across < (double)heat->down / 1.5;
    for (size_t l = 0; l < panel->layers->len; l++) {
        Layer *layer = panel->layers->pdata[l];
        layer->size = 0.6;
        for (size_t i = 0; i < layer->points->len; i++) {
            g_array_index(layer->points, Point, i).x += has_low_cells ? 0.42 : 0.32;
            g_array_index(layer->points, Point, i).y += has_low_cells ? 0 : 0.32;
        }
    }
}

/* What a file gives to the names along one side, which it cuts at 24 characters. */
static double name_inches(const GPtrArray *names)
{
    return names ? 0.07 * MIN(text_widest(names), 24) : 0;
}

static Point size_of(const Heatmap *heat)
{
    const double named = heat->columns ? 2.6 + 0.11 * (double)heat->across : 0;
    const double width = fmax(heatmap_is_numbered(heat) ? 6.5 : 7.2, named);
    const double cells = 0.76 * width - name_inches(heat->rows ? heat->rows : heat->some_rows);
    return (Point){ width, heatmap_ratio(heat) * cells + name_inches(heat->columns) + 1.1 };
}

static Figure *heatmap_figure(const FigureInput *input, Error *err G_GNUC_UNUSED)
{
    const Analysis *analysis = input->listing->analysis;
    const ClusteredMatrix *matrix = (const ClusteredMatrix *)input->inquiry;
    const bool in_file = input->columns == 0;
    const Square grid = clustered_matrix_grid(
        matrix, in_file ? CELLS_IN_FILE : 2 * heatmap_most_named(input->columns, input->rows));
    Figure *figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    Heatmap *heat = panel->heat = heatmap_of(matrix, grid);
    if (input->in_pixels)
        add_finer(panel, matrix);
    add_names(heat, matrix, analysis->cohort, in_file ? MOST_NAMED : SIZE_MAX);
    if (in_file && !heat->rows)
        add_some_names(heat, matrix, analysis->cohort);
    if (heat->rows && heat->columns)
        add_status_marks(panel, matrix, analysis);
    if (matrix->shows == SHOWS_GROUPS) {
        heat->below = wording_group(analysis->cohort, 0);
        heat->above = wording_group(analysis->cohort, 1);
    }
    if (input->has_cursor) {
        const Square cell = clustered_matrix_cell_at(
            matrix, grid, clustered_matrix_locate(matrix, &input->edge, input->cursor));
        panel_add_point(panel, panel_add_layer(panel, MARK_RING, INK_PLAIN, NULL),
                        (double)cell.column, (double)cell.row);
    }
    figure->title = wording_title(analysis);
    const bool is_turned = in_file && is_better_turned(matrix, heat);
    figure->note = note_of(matrix, analysis, panel, is_turned);
    if (is_turned)
        panel_transpose(panel);
    if (in_file && heatmap_is_numbered(heat))
        set_marks_aside(panel);
    figure->inches = size_of(heat);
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
