#include "support.h"

#include "topic/edge_status.h"
#include "topic/network/clustered_matrix.h"

static ClusteredMatrix *look(Analysis *analysis, const char *line, Block window,
                             const ClusteredMatrix *earlier)
{
    Error err;
    const Settings settings = settings_from(line);
    g_autoptr(Listing) listing = listing_new(analysis, &settings, MOST_EDGES_LISTED, NULL, &err);
    require(listing);
    const Query query = { listing, listing->list.edges[0], .window = window };
    Answer *inquiry =
        clustered_matrix_inquiry.run(&query, earlier ? &earlier->inquiry : NULL, NULL, &err);
    if (!inquiry)
        give_up(err.message, __FILE__, __LINE__);
    return (ClusteredMatrix *)inquiry;
}

static void clustered_matrix_unref(ClusteredMatrix *matrix)
{
    answer_unref(&matrix->inquiry);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClusteredMatrix, clustered_matrix_unref)

/* Feature f follows the hidden factor f % modules. */
static Dataset *modular_dataset(size_t features, size_t modules, size_t samples)
{
    Random random;
    random_seed(&random, 5);
    Dataset *dataset = random_dataset(&random, features, samples, samples / 2);
    for (size_t m = 0; m < modules; m++)
        for (size_t i = 0; i < samples; i++) {
            const double factor = 3 * random_normal(&random);
            for (size_t f = m; f < features; f += modules)
                matrix_row(dataset->values, f)[i] += factor;
        }
    return dataset;
}

/* From tests/reference/network.R. */
TEST(the_order_is_that_of_hclust)
{
    g_autofree char *path =
        g_build_filename(g_getenv("top_srcdir"), "tests/reference/expected/heatmap.orders", NULL);
    g_autofree char *text = NULL;
    require(g_file_get_contents(path, &text, NULL, NULL));
    g_auto(GStrv) fields = g_strsplit_set(g_strchomp(text), "\t\n", -1);
    require(g_strv_length(fields) == 8);
    for (char **field = fields; *field; field += 2) {
        g_autoptr(Analysis) analysis = analyse(field[0], NULL);
        g_autoptr(ClusteredMatrix) matrix = look(analysis, field[0], (Block){ 0 }, NULL);
        g_auto(GStrv) names = g_strsplit(field[1], " ", -1);
        require(g_strv_length(names) == cohort_features(analysis->cohort));
        for (size_t i = 0; names[i]; i++)
            assert_string_equal(
                cohort_feature_name(analysis->cohort, matrix->axes.rows->features[i]), names[i]);
    }
}

TEST(landmarks_keep_each_module_together)
{
    enum { FEATURES = 350, MODULES = 7 };
    g_autoptr(Dataset) dataset = modular_dataset(FEATURES, MODULES, 80);
    g_autoptr(Analysis) analysis = analyse("", dataset);
    Error err;
    Ordering *ordering = ordering_new(analysis_source(analysis), false, 39, NULL, &err);
    require(ordering && !ordering->is_exact);
    size_t changes = 0;
    for (size_t i = 0; i < FEATURES; i++) {
        assert_int_equal(ordering->positions[ordering->features[i]], i);
        changes += i > 0 && ordering->features[i] % MODULES != ordering->features[i - 1] % MODULES;
    }
    g_atomic_rc_box_release(ordering);
    assert_int_equal(changes, MODULES - 1);
}

TEST(a_lone_edge_is_the_grids_edge)
{
    static const char *const lines[] = {
        "--threshold top:7",
        "--edge covariance --group g --adjust z --threshold bh:0.9",
        "--edge spearman --threshold abs:0.2",
        "--edge bicor --group g",
        "--edge dcor --threshold top:5",
        "--edge mi --threshold top:5",
        "--edge partial",
        "--penalty shrinkage --threshold top:12",
        "--penalty glasso --lambda 0.2",
        "--penalty nodewise --lambda 0.2",
        "--penalty debiased --group g",
        "--penalty difference --group g --lambda 0.5",
        "--inference permutation --resamples 50",
        "--example pbcseq",
        "--edge kendall --threshold top:9",
        "--edge spearman --threshold top:9 --missing pairwise",
    };
    enum { FEATURES = 27 };
    g_autoptr(Dataset) dataset = modular_dataset(FEATURES, 9, 70);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        if (g_str_has_suffix(lines[l], "pairwise"))
            matrix_row(dataset->values, 3)[5] = NAN;
        g_autoptr(Analysis) analysis =
            analyse(lines[l], g_str_has_prefix(lines[l], "--example") ? NULL : dataset);
        g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
        const EdgeList *held = &analysis->scan->strongest;
        size_t kept = 0;
        for (const Edge *edge = held->edges; edge < held->edges + held->count; edge++) {
            const Edge lone = edge_status_edge(analysis, tile, edge->to, edge->from);
            if (!(fabs(lone.estimate - edge->estimate) < 1e-10))
                give_up(lines[l], __FILE__, __LINE__);
            kept += edge_status_keeps(analysis, &lone);
        }
        assert_int_equal(kept, analysis->verdict->decision.kept);
    }
}

/* Of a cell's edges, taken one at a time. */
static double mean_of(const Analysis *analysis, const ClusteredMatrix *matrix, Block block)
{
    g_autoptr(Tile) tile = tile_new(analysis_source(analysis));
    const uint32_t *rows = matrix->axes.rows->features;
    const uint32_t *columns = matrix->axes.columns->features;
    double sum = 0;
    size_t count = 0;
    for (size_t r = block.row; r < block.row + block.rows; r++)
        for (size_t c = block.column; c < block.column + block.columns; c++) {
            const Edge edge = rows[r] == columns[c]
                                  ? (Edge){ 0 }
                                  : edge_status_edge(analysis, tile, rows[r], columns[c]);
            if (rows[r] == columns[c] ||
                (matrix->shows == SHOWS_KEPT && !edge_status_keeps(analysis, &edge)))
                continue;
            sum += matrix->shows == SHOWS_GROUPS ? edge.part[r < c] : edge.estimate;
            count++;
        }
    if (count == 0)
        return block_size(&block) == 1 && rows[block.row] == columns[block.column] ? NAN : 0;
    return sum / (double)count;
}

static void check_cells(const Analysis *analysis, const ClusteredMatrix *matrix)
{
    const Square grid = clustered_matrix_grid(matrix, 23);
    for (size_t at = 0; at < grid.row * grid.column; at += 13) {
        const Square cell = { at / grid.column, at % grid.column };
        const Block block = clustered_matrix_block(matrix, grid, cell);
        assert_close(1 + clustered_matrix_value(matrix, block),
                     1 + mean_of(analysis, matrix, block), 1e-9);
        const Square corner = clustered_matrix_cell_at(
            matrix, grid, (Square){ block.row, block.column + block.columns - 1 });
        assert_true(corner.row == cell.row && corner.column == cell.column);
    }
}

TEST(a_cell_is_the_mean_of_its_edges_at_any_zoom)
{
    static const char *const lines[] = { "--group g",
                                         "--group g --matrix edges",
                                         "--matrix kept",
                                         "--matrix kept --threshold abs:0.1",
                                         "--from z,f3,f40 --group g",
                                         "--to f1*",
                                         "--from f1*,f2* --to f2*,f3* --matrix kept",
                                         "--from f* --to f*,z --matrix kept --threshold abs:0.1" };
    static const Block windows[] = {
        { 0 }, { 333, 0, 401, 401 }, { 700, 90, 100, 100 }, { 900, 900, 12, 12 }
    };
    g_autoptr(Dataset) dataset = modular_dataset(MOST_BINS_ACROSS + 51, 12, 30);
    for (size_t l = 0; l < G_N_ELEMENTS(lines); l++) {
        g_autoptr(Analysis) analysis = analyse(lines[l], dataset);
        g_autoptr(ClusteredMatrix) whole = look(analysis, lines[l], windows[0], NULL);
        for (size_t w = 0; w < G_N_ELEMENTS(windows); w++) {
            g_autoptr(ClusteredMatrix) matrix = look(analysis, lines[l], windows[w], whole);
            check_cells(analysis, matrix);
            const Square at = clustered_matrix_locate(matrix, &matrix->inquiry.query.edge, true);
            assert_true(at.row - matrix->window.row < matrix->window.rows);
            assert_true(at.column - matrix->window.column < matrix->window.columns);
        }
    }
}

/* A correlation of 45 samples of noise has an SD of 0.15, so a mean of 100 unsorted ones has 0.015.
 * Sorted by the largest of 11 edges, the means would reach 0.3. */
TEST(noise_between_two_sets_makes_no_blocks)
{
    static const char line[] = "--from f1,f1? --to f???,f????";
    Random random;
    random_seed(&random, 3);
    g_autoptr(Dataset) dataset = random_dataset(&random, 2100, 45, 20);
    memcpy(matrix_row(dataset->values, 2000), matrix_row(dataset->values, 12), 44 * sizeof(double));
    g_autoptr(Analysis) analysis = analyse(line, dataset);
    g_autoptr(ClusteredMatrix) matrix = look(analysis, line, (Block){ 0 }, NULL);
    assert_int_equal(matrix->placed, 1);
    assert_string_equal(cohort_feature_name(analysis->cohort, matrix->axes.columns->features[0]),
                        names_at(dataset->names, 2000));
    const Square grid = clustered_matrix_grid(matrix, 20);
    for (size_t at = 0; at < grid.row * grid.column; at++) {
        const Square cell = { at / grid.column, at % grid.column };
        assert_true(fabs(clustered_matrix_value(
                        matrix, clustered_matrix_block(matrix, grid, cell))) < 0.08);
    }
}

TEST(the_bins_find_the_largest_edge_on_any_threads)
{
    g_autoptr(Dataset) dataset = modular_dataset(MOST_BINS_ACROSS + 51, 12, 30);
    g_autoptr(Analysis) alone = analyse("--threads 1", dataset);
    g_autoptr(ClusteredMatrix) first = look(alone, "", (Block){ 0 }, NULL);
    g_autoptr(Analysis) shared = analyse("--threads 3", dataset);
    g_autoptr(ClusteredMatrix) second = look(shared, "", (Block){ 0 }, NULL);
    const size_t side = first->all[0]->count.row;
    assert_memory_equal(first->all[0]->sums, second->all[0]->sums, side * side * sizeof(EdgeSum));

    const EdgeSum all = clustered_matrix_sum(
        first, clustered_matrix_block(first, (Square){ 1, 1 }, (Square){ 0, 0 }));
    const Selection selection = { .ranking = BY_SIZE, .most = 1 };
    EdgeList largest = { 0 };
    Error err;
    require(strongest_find(analysis_source(alone), &selection, NULL, &largest, NULL, &err));
    assert_int_equal(all.count, 2 * family_size(family_all(MOST_BINS_ACROSS + 51)));
    assert_true(all.from == largest.edges[0].from && all.to == largest.edges[0].to);
    g_free(largest.edges);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_is_that_of_hclust),
        cmocka_unit_test(landmarks_keep_each_module_together),
        cmocka_unit_test(a_lone_edge_is_the_grids_edge),
        cmocka_unit_test(a_cell_is_the_mean_of_its_edges_at_any_zoom),
        cmocka_unit_test(noise_between_two_sets_makes_no_blocks),
        cmocka_unit_test(the_bins_find_the_largest_edge_on_any_threads),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
