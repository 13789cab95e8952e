#include "support.h"

#include "draw/gnuplot.h"
#include "draw/picture.h"
#include "draw/thin.h"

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
    g_autofree char *text = picture_as_text(figure, &pane, NULL, &err);
    if (!text)
        give_up(err.message, __FILE__, __LINE__);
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

TEST(thinning_a_cloud_keeps_its_outlier)
{
    Random random;
    random_seed(&random, 2);
    g_autoptr(Figure) figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    panel->x_label = g_strdup("x");
    Layer *layer = panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, NULL);
    layer->is_cloud = true;
    for (size_t i = 0; i < 100000; i++)
        panel_add_point(panel, layer, random_normal(&random), random_normal(&random));
    panel_add_point(panel, layer, 31.25, 32.5);
    g_autofree char *script = script_for_pane(figure, &(Pane){ 60, 20, false, false, false });
    assert_true(strlen(script) < 30000);
    assert_non_null(strstr(script, "\n31.25 32.5\n"));
}

static size_t count_below(const GArray *points, double x)
{
    size_t count = 0;
    for (size_t i = 0; i < points->len; i++)
        count += g_array_index(points, Point, i).x < x;
    return count;
}

/* Of 100,000 points, 60,000 are one cloud's at 0, 20,000 its at 1 and 20,000 another's at 1. */
TEST(thinned_clouds_keep_their_proportions)
{
    g_autoptr(Figure) figure = figure_new();
    Panel *panel = figure_add_panel(figure);
    Layer *layers[] = { panel_add_series(panel, 0, NULL), panel_add_series(panel, 1, NULL) };
    layers[0]->is_cloud = layers[1]->is_cloud = true;
    for (size_t i = 0; i < 100000; i++)
        panel_add_point(panel, layers[i % 5 == 4], i % 5 >= 3, 0);
    g_autoptr(GArray) first = thin_points(panel, layers[0], (ThinningGrid){ 50, 50, true });
    g_autoptr(GArray) second = thin_points(panel, layers[1], (ThinningGrid){ 50, 50, true });
    assert_in_range(count_below(first, 0.5), 1180, 1220);
    assert_in_range(first->len, 1580, 1620);
    assert_in_range(second->len, 390, 410);
}

static bool has_child(void)
{
    return waitpid(-1, NULL, WNOHANG) >= 0;
}

TEST(a_summoned_gnuplot_is_used_or_ended)
{
    Error err;
    gnuplot_prestart();
    assert_true(has_child());
    g_autoptr(GString) answer = gnuplot_run("set print '-'\nprint 6 * 7\n", NULL, &err);
    require(answer);
    assert_string_equal(answer->str, "42\n");
    assert_false(has_child());
    gnuplot_end_prestarted();
    gnuplot_prestart();
    gnuplot_end_prestarted();
    assert_false(has_child());
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_forest_row_falls_on_its_own_line),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(a_summoned_gnuplot_is_used_or_ended),
        cmocka_unit_test(thinning_a_cloud_keeps_its_outlier),
        cmocka_unit_test(thinned_clouds_keep_their_proportions),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
