#include "support.h"

#include "export/picture.h"

#include <string.h>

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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_forest_row_falls_on_its_own_line),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(thinning_a_cloud_keeps_its_outlier),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
