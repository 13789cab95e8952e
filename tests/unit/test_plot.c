#include "support.h"

#include "base/numeric.h"
#include "draw/axis.h"
#include "draw/density.h"
#include "draw/gnuplot.h"
#include "draw/heat_cells.h"
#include "draw/script.h"
#include "draw/svg.h"

#include <string.h>
#include <sys/wait.h>

/* A forest of `rows` rows, with a point at x = row on each. */
static Figure *staircase(size_t rows)
{
    Figure *figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    panel->rows = strings_new();
    panel->x_label = g_strdup("x");
    Layer *layer = panel_add_layer(panel, MARK_TRIANGLE, INK_ORANGE, NULL);
    for (size_t row = 0; row < rows; row++)
        panel_add_point(panel, layer, (double)row, (double)row);
    return figure;
}

static char **draw(const Figure *figure, Pane pane)
{
    Error err;
    g_autoptr(Canvas) canvas = figure_render(figure, &pane, NULL, &err);
    if (!canvas)
        give_up(err.message, __FILE__, __LINE__);
    g_autofree char *text = canvas_as_text(canvas, pane.monochrome);
    return g_strsplit(text, "\n", -1);
}

TEST(each_forest_row_falls_on_its_own_line)
{
    for (size_t rows = 1; rows < 60; rows += 1 + rows / 3) {
        g_autoptr(Figure) figure = staircase(rows);
        g_auto(GStrv) lines = draw(figure, (Pane){ 90, (int)rows + AXIS_ROWS, true, true, false });
        for (size_t row = 0; row < rows; row++) {
            require(g_str_has_suffix(lines[row], "▲"));
            assert_true(row == 0 || text_width(lines[row]) > text_width(lines[row - 1]));
        }
        assert_non_null(strstr(lines[rows], "┬"));
    }
}

TEST(names_stay_text)
{
    static const char *const pieces[] = { "`echo run`", "@macro", "\"", "'", "\\", "%s",  "%",
                                          "$1",         "_",      "^",  "{", "&",  "<b>", "]]>",
                                          "\\U+0041",   "#",      ";",  "é", "字", "\\n" };
    enum { ROWS = 150 };
    Random random;
    random_seed(&random, 1);
    g_autoptr(Figure) figure = staircase(ROWS);
    GPtrArray *names = figure->panels[0].rows;
    for (size_t row = 0; row < ROWS; row++)
        strings_add(names, "%s%s%s", pieces[row % G_N_ELEMENTS(pieces)],
                    pieces[random_index(&random, G_N_ELEMENTS(pieces))],
                    pieces[random_index(&random, G_N_ELEMENTS(pieces))]);
    g_auto(GStrv) lines =
        draw(figure, (Pane){ 120, script_natural_rows(figure), false, true, false });
    for (size_t row = 0; row < ROWS; row++)
        if (!g_str_has_prefix(g_strchug(lines[row + 1]), names->pdata[row]))
            give_up(names->pdata[row], __FILE__, __LINE__);
}

static const Pane usual_pane = { .columns = 70, .rows = 30 };

static Canvas *render(const Figure *figure)
{
    Error err;
    Canvas *canvas = figure_render(figure, &usual_pane, NULL, &err);
    if (!canvas)
        give_up(err.message, __FILE__, __LINE__);
    return canvas;
}

/* The braille dots within `reach` cells of a value. */
static int dots_near(const Canvas *canvas, const Figure *figure, Point value, int reach)
{
    const PlotArea area = script_plot_area(figure, &usual_pane, 0);
    const Point at = plot_area_place(&area, value);
    int dots = 0;
    for (int row = MAX((int)at.y - reach, 0); row <= (int)at.y + reach; row++)
        for (int column = (int)at.x - reach; column <= (int)at.x + reach; column++)
            dots += __builtin_popcount(canvas_cell(canvas, column, row)->dots);
    return dots;
}

static Figure *normal_cloud(size_t count)
{
    Random random;
    random_seed(&random, 2);
    Figure *figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    Layer *layer = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, NULL);
    layer->is_cloud = true;
    for (size_t i = 0; i < count; i++)
        panel_add_point(panel, layer, random_normal(&random), random_normal(&random));
    return figure;
}

TEST(a_dense_cloud_keeps_its_outlier)
{
    g_autoptr(Figure) figure = normal_cloud(100000);
    Panel *panel = &figure->panels[0];
    Layer *layer = panel->layers->pdata[0];
    panel_add_point(panel, layer, 31.25, 32.5);
    g_autofree char *script = script_for_file(figure, file_format_of("f.png"));
    assert_true(strlen(script) < 150000);
    assert_non_null(strstr(script, "\n31.25 32.5 "));
    g_autoptr(Canvas) canvas = render(figure);
    assert_int_equal(dots_near(canvas, figure, (Point){ 31.25, 32.5 }, 1), 1);
}

/* A normal density two standard deviations out is exp(−2), a seventh of that in the middle. */
TEST(a_dense_clouds_ink_follows_its_density)
{
    g_autoptr(Figure) figure = normal_cloud(100000);
    g_autoptr(Canvas) canvas = render(figure);
    const int middle = dots_near(canvas, figure, (Point){ 0, 0 }, 1);
    assert_true(middle > 50);
    assert_in_range(dots_near(canvas, figure, (Point){ 2, 0 }, 1), middle / 10, middle / 4);
    g_auto(Density) density = density_of(&figure->panels[0]);
    assert_int_equal(density.points, 100000);
}

/* Two lines of points, a hundredth of the range apart, would merge in a grid of under 100. */
TEST(a_dense_cloud_keeps_its_fine_structure)
{
    enum { POINTS = 10000 };
    g_autoptr(Figure) figure = normal_cloud(0);
    Panel *panel = &figure->panels[0];
    panel_add_point(panel, panel->layers->pdata[0], 0, 1);
    for (int i = 0; i < POINTS; i++)
        panel_add_point(panel, panel->layers->pdata[0], i, 0.01 * (i % 2));
    g_auto(Density) density = density_of(panel);
    const GArray *heaps = density.layers->pdata[0];
    assert_in_range(heaps->len, 2, 3000);
    for (size_t h = 1; h < heaps->len; h++)
        assert_close(fabs(g_array_index(heaps, Heap, h).at.y - 0.005), 0.005, 1e-9);
}

/* A lattice whose value (x, y) is held by 200 points on the diagonal, and by 50 elsewhere. */
TEST(a_tied_marks_ink_follows_its_count)
{
    g_autoptr(Figure) figure = normal_cloud(0);
    Panel *panel = &figure->panels[0];
    for (int x = 0; x < 4; x++)
        for (int y = 0; y < 4; y++)
            for (int copy = 0; copy < (x == y ? 200 : 50); copy++)
                panel_add_point(panel, panel->layers->pdata[0], x, y);
    g_autoptr(Canvas) canvas = render(figure);
    const int light = dots_near(canvas, figure, (Point){ 1, 2 }, 3);
    assert_true(light > 8);
    assert_in_range(dots_near(canvas, figure, (Point){ 2, 2 }, 4), 4 * light - 2, 4 * light + 2);
    g_auto(Density) density = density_of(panel);
    assert_close(density_mark_size(&density, 200, 1, 35),
                 2 * density_mark_size(&density, 50, 1, 35), 1e-9);
    g_autofree char *note = density_describe(figure);
    assert_non_null(strstr(note, "up to 200"));
}

TEST(a_fitted_line_is_made_of_dots_and_erases_none)
{
    g_autoptr(Figure) figure = normal_cloud(500);
    g_autoptr(Canvas) before = render(figure);
    Panel *panel = &figure->panels[0];
    panel_add_line(panel, panel_add_layer(panel, MARK_TREND, INK_ORANGE, NULL), (Point){ -2, -0.5 },
                   (Point){ 2, 0.5 });
    g_autoptr(Canvas) after = render(figure);
    int added = 0;
    for (int at = 0; at < after->columns * after->rows; at++) {
        assert_int_equal(after->cells[at].glyph, before->cells[at].glyph);
        assert_int_equal(before->cells[at].dots & ~after->cells[at].dots, 0);
        added += after->cells[at].dots != before->cells[at].dots;
    }
    assert_true(added > 20);
}

/* Each tick is in the middle of a cell, a whole number from the next, and the data are in sight. */
TEST(ticks_are_evenly_spaced_in_cells)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 2000; trial++) {
        const double span = pow(10, g_rand_double_range(random, -3, 6));
        const double least = span * g_rand_double_range(random, -3, 3);
        const bool is_upright = trial % 2;
        const double cells =
            is_upright ? g_rand_int_range(random, 8, 50) + 0.5 : g_rand_int_range(random, 36, 200);
        const AxisScale scale =
            axis_scale_in_cells(axis_padded((Range){ least, least + span }), cells, is_upright);
        const double cell = (scale.range.most - scale.range.least) / cells;
        assert_true(fabs(remainder(scale.step / cell, 1)) < 1e-6);
        assert_true(fabs(remainder(scale.range.least / cell, 1)) < 1e-6);
        assert_true(least > scale.range.least + cell / 2 && least + span < scale.range.most);
        assert_true(span > cells * cell / 2);
    }
}

TEST(numbers_have_no_needless_sign_or_exponent)
{
    assert_string_equal(axis_number(6e5, 2e5).text, "600,000");
    assert_string_equal(axis_number(-4e7, 2e7).text, "−40M");
    assert_string_equal(axis_number(3 * 0.1 - 0.3, 0.1).text, "0");
    assert_string_equal(axis_number(0.00004, 0.00002).text, "0.00004");
    assert_string_equal(text_estimate(-0.0002, 0.08, true).text, "0.000");
    assert_string_equal(text_estimate(-0.0006, 0.08, true).text, "−0.001");
    assert_string_equal(text_fixed(-0.00004, 4, true).text, "0.0000");
    assert_string_equal(text_estimate(-41234567, 1, false).text, "−41.2M");
    assert_string_equal(text_estimate(9.996e8, 1, true).text, "+1G");
    assert_string_equal(text_estimate(6e5, 1, false).text, "600000");
    assert_string_equal(text_rounded(6e5, 3).text, "600000");
    assert_string_equal(text_rounded(-0.0, 3).text, "0");
}

/* The colour beside the number `label` in the key. */
static Colour key_colour(const Canvas *canvas, const char *label)
{
    for (int at = 0; at + 3 + (int)strlen(label) < canvas->columns * canvas->rows; at++) {
        const Cell *cell = &canvas->cells[at];
        bool matches = cell->paint.glyph && !cell[3].paint.glyph;
        for (int i = 0; i <= text_width(label); i++)
            matches &= cell[3 + i].glyph == g_utf8_get_char(g_utf8_offset_to_pointer(label, i));
        if (matches)
            return cell->paint.back;
    }
    give_up(label, __FILE__, __LINE__);
    return (Colour){ 0 };
}

TEST(a_heatmaps_cell_has_the_keys_colour_for_its_value)
{
    static const double values[] = { 0.0017, 0.16, -0.48, 0.8 };
    static const char *const labels[] = { "0", "+0.16", "−0.48", "+0.8" };
    g_autoptr(Figure) figure = figure_new();
    Heatmap *heat = figure_add_panel(figure)->heat = heatmap_new(2, 2);
    heat->limit = 0.8;
    heat->has_negatives = true;
    for (size_t v = 0; v < G_N_ELEMENTS(values); v++) {
        vector_fill(heat->values, 4, values[v]);
        g_autoptr(Canvas) canvas = render(figure);
        const Paint paint = canvas_cell(canvas, 2, 2)->paint;
        assert_int_equal(paint.glyph, g_utf8_get_char("▀"));
        assert_int_equal(paint.back.number, key_colour(canvas, labels[v]).number);
        assert_true(v == 0 || paint.back.rgb == key_colour(canvas, labels[v]).rgb);
    }
}

static bool has_child(void)
{
    return waitpid(-1, NULL, WNOHANG) >= 0;
}

TEST(a_prestarted_gnuplot_is_used_or_ended)
{
    Error err;
    gnuplot_prestart(true);
    assert_true(has_child());
    g_autoptr(GString) answer = gnuplot_run("set print '-'\nprint 6 * 7\n", NULL, &err);
    require(answer);
    assert_string_equal(answer->str, "42\n");
    assert_false(has_child());
    gnuplot_end_prestarted();
    gnuplot_prestart(true);
    gnuplot_end_prestarted();
    assert_false(has_child());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_forest_row_falls_on_its_own_line),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_prestarted_gnuplot_is_used_or_ended),
        cmocka_unit_test(a_dense_cloud_keeps_its_outlier),
        cmocka_unit_test(a_dense_clouds_ink_follows_its_density),
        cmocka_unit_test(a_dense_cloud_keeps_its_fine_structure),
        cmocka_unit_test(a_tied_marks_ink_follows_its_count),
        cmocka_unit_test(a_fitted_line_is_made_of_dots_and_erases_none),
        cmocka_unit_test(ticks_are_evenly_spaced_in_cells),
        cmocka_unit_test(numbers_have_no_needless_sign_or_exponent),
        cmocka_unit_test(a_heatmaps_cell_has_the_keys_colour_for_its_value),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
