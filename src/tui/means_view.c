/* The selected edge's features against a covariate, above the samples furthest from their means. */
#include "settings/lists.h"
#include "table/grid.h"
#include "topic/pair/means.h"
#include "tui/pair_page.h"
#include "tui/picker.h"
#include "words/wording.h"

enum { FEWEST_PLOT_ROWS = 8 };

static void add_cells(GPtrArray *cells, const Means *means, const SampleResidual *own)
{
    const Cohort *cohort = means->fit->cohort;
    strings_add(cells, "%s", cohort_sample_name(cohort, own->sample));
    g_ptr_array_add(cells, design_compares(design_of(cohort)) ? wording_group(cohort, own->group)
                                                              : g_strdup(""));
    g_ptr_array_add(cells, means->levels
                               ? dataset_label(cohort->dataset, means->covariate.variable, own->at)
                               : g_strdup(text_rounded(own->at, 4).text));
    for (size_t end = 0; end < 2; end++) {
        const double distance = own->distances[end];
        strings_add(cells, "%s", text_estimate(own->values[end], NAN, false).text);
        strings_add(cells, "%s%.1f", fabs(distance) < 0.05 ? "" : (distance < 0 ? "−" : "+"),
                    fabs(distance));
    }
}

static void draw_list(Ui *ui, const Means *means, Rect area)
{
    const Session *session = ui->session;
    g_autofree char *first =
        text_shorten(cohort_feature_name(means->fit->cohort, 0), area.width / 6);
    g_autofree char *second =
        text_shorten(cohort_feature_name(means->fit->cohort, 1), area.width / 6);
    const GridColumn columns[] = {
        { "sample", .is_text = true },
        { "group", true, 1 },
        { means->covariate.name, .is_text = means->levels != NULL },
        { .heading = first },
        { .heading = "SDs off" },
        { .heading = second },
        { .heading = "SDs off" },
    };
    list_scroll(ui, means->rows->len, area.height - 1);
    g_autoptr(GPtrArray) cells = strings_new();
    for (size_t row = session->first; row < session->first + session->visible; row++)
        add_cells(cells, means, means_at(means, row));
    g_autoptr(GPtrArray) lines = grid_lines(columns, G_N_ELEMENTS(columns), cells, area.width - 2);
    pair_page_list(ui, &area, lines, NOT_FOUND);
}

static void draw(Ui *ui, Rect *room)
{
    const Means *means = (const Means *)pair_page_answer(ui, *room);
    if (!means)
        return;
    Rect area = rect_take_top(room, TALLEST_PLOT);
    const int rows = MAX(MIN(area.height / 3, area.height - FEWEST_PLOT_ROWS), 2);
    draw_list(ui, means, rect_take_bottom(&area, rows));
    ui->scatter_visible = true;
    const FigureInput input = pair_page_figure_input(ui);
    ui_plot(ui, &means_kind, false, area, &input);
}

static void click(Ui *ui, int x, int y)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    Spot spot;
    if (!means || list_select(ui, x, y) ||
        !plot_pane_locate(ui_pane(ui, &means_kind, false), x, y, &spot))
        return;
    double nearest = CLICK_REACH;
    for (size_t row = 0; row < means->rows->len; row++) {
        const SampleResidual *own = means_at(means, row);
        const double distance =
            pair_page_distance(&spot, (Point){ own->x, own->values[spot.panel > 0] });
        if (distance < nearest) {
            nearest = distance;
            ui->session->cursor = row;
        }
    }
}

static void leave_out(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    if (!means)
        return;
    const SampleResidual *own = means_at(means, MIN(ui->session->cursor, means->rows->len - 1));
    const char *name = cohort_sample_name(means->fit->cohort, own->sample);
    g_autofree char *id = list_start(name);
    pair_page_leave_out(ui, id, name);
}

/* The list starts on the column that is drawn, even if no setting has named it. */
static void pick_against(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    Settings base = ui->session->wanted;
    if (means)
        base.view.against = g_intern_string(means->covariate.name);
    ui->session->cursor = 0;
    picker_open(ui, SET_AGAINST, &base, session_dataset(ui->session));
}

static void move(Ui *ui, gunichar key)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    list_move(ui, key, means ? means->rows->len : INT32_MAX);
}

static bool find(Ui *ui, Search *search)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    while (means && search_next(search, ui->session->cursor, means->rows->len)) {
        const size_t sample = means_at(means, search->row)->sample;
        if (search_matches(search, cohort_sample_name(means->fit->cohort, sample), NULL)) {
            ui->session->cursor = search->row;
            return true;
        }
    }
    return false;
}

static char *caption(const Ui *ui)
{
    const Means *means = (const Means *)pair_page_shown(ui);
    g_autofree char *title = means ? means_title(means) : NULL;
    g_autofree char *remark = means ? means_remark(means) : NULL;
    return means ? g_strchomp(g_strconcat(title, " ", remark, NULL)) : NULL;
}

static const Key own_keys[] = {
    { { 'A' },
      "A",
      "the column to draw them against",
      pick_against,
      NULL,
      "against",
      .urgency = 9,
      .section = "Among an edge's fitted means" },
    { { 'X' },
      "X",
      "leave this sample out of the analysis",
      leave_out,
      NULL,
      "leave out",
      .urgency = 8 },
    OTHER_EDGE_KEY(NULL),
    { .keys = { 0 } },
};

const ViewKind means_view = { draw,
                              move,
                              "means.png",
                              own_keys,
                              .urgencies = { { 'b', 8 } },
                              .click = click,
                              .caption = caption,
                              .finds = "a sample",
                              .find = find };
