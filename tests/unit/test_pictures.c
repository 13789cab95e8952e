/* Pictures on paper. */
#include "support.h"

#include "draw/gnuplot.h"
#include "draw/page.h"

#include <errno.h>
#include <string.h>
#include <sys/wait.h>

TEST(a_gnuplot_that_hangs_is_ended)
{
    const double patience = gnuplot_timeout_seconds;
    gnuplot_timeout_seconds = 0.1;
    Error err;
    assert_null(gnuplot_run("pause 600\n", NULL, &err));
    gnuplot_timeout_seconds = patience;
    assert_non_null(strstr(err.message, "no answer"));
    assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

static char *random_words(GRand *random, int most)
{
    GString *text = g_string_new("w");
    for (int left = g_rand_int_range(random, 0, most); left > 0; left--)
        g_string_append_c(text, "Wide i "[g_rand_int_range(random, 0, 7)]);
    return g_string_free(text, FALSE);
}

static Figure *random_figure(GRand *random)
{
    Figure *figure = figure_new();
    figure->title = random_words(random, 300);
    figure->note = random_words(random, 600);
    figure->across = (size_t)g_rand_int_range(random, 0, 4);
    for (int left = g_rand_int_range(random, 1, MOST_PANELS + 1); left > 0; left--) {
        Panel *panel = figure_add_panel(figure);
        panel->title = random_words(random, 100);
        panel->x_label = random_words(random, 100);
        panel->y_label = random_words(random, 100);
        g_autofree char *name = random_words(random, 80);
        panel_add_point(panel, panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, name), 0, 0);
        panel->rows = g_rand_boolean(random) ? strings_new() : NULL;
        if (panel->rows)
            g_ptr_array_add(panel->rows, random_words(random, 100));
    }
    return figure;
}

/* A plot with all that stands round it. */
static PageBox whole_panel(const PageLayout *page, size_t index)
{
    const Panel *panel = &page->figure->panels[index];
    const Captions *captions = &page->captions[index];
    const PageBox plot = page->plots[index];
    const double left = page_tics_width(panel, plot.height) + page_lines_height(captions->y_label);
    const double above = page_lines_height(captions->title);
    const double below = page_tics_height(panel) + page_lines_height(captions->x_label);
    return (PageBox){ plot.left - left, plot.top - above, plot.width + left,
                      above + plot.height + below };
}

TEST(nothing_on_a_page_covers_anything_else)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    for (int trial = 0; trial < 60; trial++) {
        g_autoptr(Figure) figure = random_figure(random);
        PageLayout page = page_lay_out(figure);
        for (size_t i = 0; i < figure->count; i++) {
            const PageBox a = whole_panel(&page, i);
            assert_true(a.left > 0 && a.left + a.width < page.size.x);
            assert_true(a.top > page_lines_height(page.title) && a.top + a.height < page.note_top);
            for (size_t e = 0; e < page.legend->len; e++) {
                const Point at = g_array_index(page.legend, LegendEntry, e).at;
                assert_true(at.y < a.top || (at.y > a.top + a.height && at.y < page.note_top));
            }
            for (size_t j = 0; j < i; j++) {
                const PageBox b = whole_panel(&page, j);
                assert_true(b.left + b.width < a.left || b.top + b.height < a.top);
            }
        }
        assert_true(page.note_top + page_lines_height(page.note) < page.size.y);
        page_clear(&page);
    }
}

TEST(panels_share_a_legend_unless_a_mark_has_two_meanings)
{
    static const char *const second_labels[] = { "kept", "male" };
    for (size_t differ = 0; differ < 2; differ++) {
        g_autoptr(Figure) figure = figure_new();
        for (size_t i = 0; i < 2; i++) {
            Panel *panel = figure_add_panel(figure);
            const char *label = i ? second_labels[differ] : "kept";
            panel_add_point(panel, panel_add_layer(panel, MARK_CIRCLE, INK_BLUE, label), 0, 0);
        }
        PageLayout page = page_lay_out(figure);
        assert_int_equal(page.legend->len, 1 + differ);
        for (size_t i = 0; differ && i < 2; i++) {
            const double x = g_array_index(page.legend, LegendEntry, i).at.x - page.plots[i].left;
            assert_true(x > 0 && x < page.plots[i].width);
        }
        page_clear(&page);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gnuplot_that_hangs_is_ended),
        cmocka_unit_test(nothing_on_a_page_covers_anything_else),
        cmocka_unit_test(panels_share_a_legend_unless_a_mark_has_two_meanings),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
