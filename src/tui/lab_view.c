/* The simulation lab: a row for each size and variant, above their plots. */
#include "draw/figure.h"
#include "topic/simulate/lab.h"
#include "topic/simulate/simulation_table.h"
#include "topic/simulate/simulation_wording.h"
#include "tui/cells.h"
#include "tui/pager.h"
#include "tui/prompt.h"
#include "tui/views.h"

enum { LONGEST_LABEL = 24, PLOT_ROWS = 8, MOST_NOTE_ROWS = 3 };

static const Simulation *shown_simulation(const Ui *ui)
{
    const Answer *answer = inquirer_answer(ui->session->inquirer);
    return answer ? lab_simulation(answer) : NULL;
}

static int label_width(const Experiment *experiment, const Columns *columns, int room)
{
    int widest = experiment->compared ? text_width(experiment->compared) : 0;
    for (size_t v = 0; experiment->compared && v < experiment->variant_count; v++)
        widest = MAX(widest, text_width(experiment->variants[v].label));
    room -= columns_width(columns);
    return MIN(MIN(widest, LONGEST_LABEL) + 3, MAX(room, 2));
}

static void draw_headings(const Experiment *experiment, const Columns *columns, Rect line)
{
    Rect label = rect_take_left(&line, label_width(experiment, columns, line.width));
    draw_text(&label, STYLE_BOLD, "  %s", experiment->compared ? experiment->compared : "");
    for (size_t c = 0; c < columns->count; c++)
        column_draw(&columns->at[c], NULL, STYLE_BOLD, &line);
}

/* To three decimals, so that a column lines up; but a bias may be on any scale. */
static Numeral three_decimals(double number, double scale, bool plus)
{
    if (isnan(number) || scale < 0.0005 || scale >= 10)
        return text_estimate(number, scale, plus);
    return text_fixed(number, 3, plus);
}

static double bias_scale(const SimulationRow *row)
{
    return fmax(fabs(row->metrics[METRIC_BIAS].mean), row->metrics[METRIC_BIAS].mcse);
}

static void draw_metric(Rect *line, const SimulationRow *row, const Column *column)
{
    const Metric metric = (Metric)((column->shown.place - METRICS_PLACE) / 2);
    const MonteCarloMean *average = &row->metrics[metric];
    const bool misses = simulation_row_misses(row, metric);
    const double scale = metric == METRIC_BIAS ? bias_scale(row) : 1;
    const Numeral mean = three_decimals(average->mean, scale, metric == METRIC_BIAS);
    g_autofree char *mcse =
        g_strconcat(" ±", three_decimals(average->mcse, scale, false).text, NULL);
    Rect cell = rect_take_left(line, column->shown.width);
    draw_text_right(&cell, INK_ORANGE | STYLE_BOLD, misses ? "!" : " ");
    if (metric != METRIC_POWER && !isnan(average->mcse) &&
        text_width(mean.text) + text_width(mcse) < cell.width)
        draw_text_right(&cell, INK_FAINT, mcse);
    draw_text_right(&cell, misses ? STYLE_BOLD : INK_PLAIN, mean.text);
}

static void draw_row(const Experiment *experiment, const Columns *columns, const SimulationRow *row,
                     Rect line)
{
    const Look look = series_looks[row->variant];
    Rect label = rect_take_left(&line, label_width(experiment, columns, line.width));
    draw_text(&label, look.ink, "%s %s", mark_glyph(look.mark),
              experiment->compared ? experiment->variants[row->variant].label : "");
    for (const Column *column = columns->at; column < columns->at + columns->count; column++) {
        const bool warns = row->failures > 0 && text_equal(column->name, "failures");
        if (column->shown.place == REMAINDER_PLACE)
            draw_cell(&line, column->shown.width, INK_PLAIN,
                      three_decimals(row->remainder.mean, bias_scale(row), true).text);
        else if (column->shown.place >= METRICS_PLACE)
            draw_metric(&line, row, column);
        else
            column_draw(column, &(SummaryRow){ .performance = *row },
                        warns ? INK_ORANGE | STYLE_BOLD : INK_PLAIN, &line);
    }
}

static void draw_table(Ui *ui, const Simulation *simulation, Rect *area, int rows)
{
    Session *session = ui->session;
    session->visible = MIN((size_t)MAX(rows, 1), simulation->row_count);
    session->first = MIN(session->first, simulation->row_count - session->visible);
    g_auto(Columns) columns = summary_columns(simulation, MEDIUM_SCREEN);
    draw_headings(&simulation->experiment, &columns, rect_take_top(area, 1));
    for (size_t r = session->first; r < session->first + session->visible; r++)
        draw_row(&simulation->experiment, &columns, &simulation->rows[r], rect_take_top(area, 1));
}

static void draw_notes(const Session *session, const Simulation *simulation, Rect *area)
{
    g_autoptr(GPtrArray) notes = simulation_notes(simulation);
    const size_t failures = simulation_failures(simulation);
    g_autoptr(GString) text = g_string_new(NULL);
    if (inquirer_failure(session->inquirer))
        g_string_assign(text, "Stopped early; q and then S goes on. ");
    if (failures > 0)
        g_string_append_printf(text, "%s failed, and are left out of the figures; F says why. ",
                               text_count(failures).text);
    for (size_t i = failures > 0; i < notes->len; i++)
        g_string_append_printf(text, "%s ", (const char *)notes->pdata[i]);
    if (text->len == 0)
        return;
    Rect lines =
        rect_take_bottom(area, MIN(paragraph_height(text->str, area->width), MOST_NOTE_ROWS));
    draw_paragraph(&lines, INK_ORANGE, text->str);
}

static void draw_legend(const Session *session, const Simulation *simulation, Rect line)
{
    g_autofree char *place =
        g_strdup_printf(" ↑↓ %zu–%zu/%zu", session->first + 1, session->first + session->visible,
                        simulation->row_count);
    if (session->visible < simulation->row_count)
        draw_text_right(&line, INK_PLAIN, place);
    draw_text(&line, INK_FAINT,
              "± one Monte Carlo SE; bars two; ! misses the nominal level (dashed)");
}

/* This view has no cursor, so Session.cursor holds whether Enter has hidden the table. */
static bool plots_alone(const Session *session)
{
    return session->cursor > 0;
}

static void draw_variants(const Experiment *experiment, Rect line)
{
    for (size_t v = 0; experiment->compared && v < experiment->variant_count; v++)
        draw_text(&line, series_looks[v].ink, " %s %s ", mark_glyph(series_looks[v].mark),
                  experiment->variants[v].label);
    draw_text(&line, INK_FAINT, " Enter brings the table back.");
}

static void draw(Ui *ui, Rect *room)
{
    Rect area = rect_take_top(room, room->height);
    if (!ui_answer(ui, area))
        return;
    const Simulation *simulation = shown_simulation(ui);
    draw_notes(ui->session, simulation, &area);
    /* The table scrolls to make room for the plots, but keeps two sizes in sight. */
    const int fewest = (int)MIN(2 * simulation->experiment.variant_count, simulation->row_count);
    const int beside_plots = MIN(area.height - 2 - PLOT_ROWS, MAX(area.height / 2, fewest));
    const bool has_figures = simulation_known_metrics(simulation) > 0;
    const bool alone = plots_alone(ui->session) && has_figures;
    const bool plots = alone || (has_figures && beside_plots >= fewest);
    if (alone) {
        draw_variants(&simulation->experiment, rect_take_top(&area, 1));
    } else {
        draw_table(ui, simulation, &area, plots ? beside_plots : area.height - 2);
        draw_legend(ui->session, simulation, rect_take_top(&area, 1));
    }
    if (!plots && has_figures)
        draw_paragraph(&area, INK_FAINT, "Enter shows the plots.");
    const FigureInput input = { .listing = ui->session->shown,
                                .inquiry = inquirer_answer(ui->session->inquirer) };
    if (plots)
        ui_plot(ui, &lab_kind, false, rect_take_top(&area, TALLEST_PLOT), &input);
}

static char *caption(const Ui *ui)
{
    const Simulation *simulation = shown_simulation(ui);
    return simulation ? simulation_describe(simulation)
                      : g_strdup("A simulation of this analysis.");
}

static void move(Ui *ui, gunichar key)
{
    Session *session = ui->session;
    session->first =
        (size_t)MAX((long)session->first + ui_movement(key, (long)session->visible), 0);
}

static void act_enlarge(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    ui->session->cursor = !plots_alone(ui->session);
}

/* The prompt starts from what is in force, even where the lab chose it. */
static void act_ask(Ui *ui, gunichar key G_GNUC_UNUSED, const char *name)
{
    const SettingId id = setting_find(name);
    const Settings lab = lab_settings(ui->session->shown);
    Settings base = ui->session->wanted;
    if (id == SET_SIZES)
        base.simulation.sizes = lab.simulation.sizes;
    if (id == SET_COMPARE)
        base.simulation.compare = lab.simulation.compare;
    if (id == SET_PAIR && !base.view.pair && lab.analysis.demo)
        base.view.pair = lab.analysis.demo->sentinel;
    prompt_ask(ui, id, &base);
}

/* The next seed would only shift the datasets along by one. */
static void act_fresh(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Settings *settings = &ui->session->wanted;
    g_autofree char *line =
        g_strdup_printf("seed %zu", settings->analysis.seed + settings->simulation.replicates);
    const SettingId slider = ui->session->slider;
    ui_run(ui, line);
    ui->session->slider = slider;
}

static void act_read(Ui *ui, gunichar key, const char *title)
{
    const Simulation *simulation = shown_simulation(ui);
    if (!simulation)
        session_say(ui->session, "There is no simulation yet.");
    else if (key == 'F' && simulation_failures(simulation) == 0)
        session_say(ui->session, "No attempt has failed.");
    else
        pager_open(ui, title,
                   (key == 'F' ? simulation_list_failures : simulation_explain)(simulation), true);
}

static const Key own_keys[] = {
    { { 'N' },
      "N",
      "the sample sizes, as in 100,300,900",
      act_ask,
      "sizes",
      "sizes",
      9,
      .section = "In the simulation lab" },
    { { 'R' }, "R", "the number of replicates", act_ask, "replicates", "replicates", .urgency = 9 },
    { { 'V' },
      "V",
      "the variants to compare, as in folds=loo,5,none",
      act_ask,
      "compare",
      "variants",
      .urgency = 9 },
    { { 'P' }, "P", "the edge whose bias is measured", act_ask, "pair", "edge", .urgency = 7 },
    { { 'F' },
      "F",
      "the attempts that failed, and why",
      act_read,
      "Failed attempts",
      "failures",
      .urgency = 9 },
    { { 'x' }, "x", "what the numbers mean", act_read, "The simulation", "explain", .urgency = 9 },
    { { 'r' }, "r", "simulate on fresh datasets", act_fresh, NULL, "fresh", .urgency = 7 },
    { { KEY_RETURN },
      "Enter",
      "the plots alone, or with the table",
      act_enlarge,
      NULL,
      "plots",
      .urgency = 7 },
    { .keys = { 0 } },
};

const ViewKind lab_view = { draw,
                            move,
                            "lab.png",
                            own_keys,
                            .urgencies = { { '/', 0 } },
                            .caption = caption,
                            .applies = view_has_demo };
