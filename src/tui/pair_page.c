#include "tui/pair_page.h"

#include "draw/script.h"
#include "state/selection.h"
#include "topic/pair/pair_table.h"

enum {
    MARKER_WIDTH = 2,
    NARROWEST_FOREST = 24,
    CAUTION_FROM_ROWS = 10,
    DETAIL_ROWS = 2,
    SCATTER_FROM_ROWS = 14
};

const Answer *pair_page_answer(Ui *ui, Rect area)
{
    const Answer *answer = ui_answer(ui, area);
    ui->plots_ready &= answer || !inquirer_progress(ui->session->inquirer);
    return answer;
}

const Answer *pair_page_shown(const Ui *ui)
{
    /* A key may come before the frame that would ask. */
    session_inquire(ui->session);
    Session *session = ui->session;
    const Answer *answer = inquirer_answer(session->inquirer);
    if (answer && session->list_is_new) {
        /* Keys that were typed ahead have moved on from there. */
        session->cursor += view_kind(ui)->start ? view_kind(ui)->start(answer) : 0;
        session->list_is_new = false;
    }
    return answer;
}

FigureInput pair_page_figure_input(const Ui *ui)
{
    FigureInput input = session_figure_input(ui->session);
    const Design design = design_of(session_analysis(ui->session)->cohort);
    for (size_t g = 0; ui->solo && design_compares(design) && g < design.parts; g++)
        input.hidden_groups |= g + 1 == ui->solo ? 0 : 1U << g;
    return input;
}

void pair_page_list(Ui *ui, Rect *area, const GPtrArray *lines, size_t present)
{
    const Session *session = ui->session;
    Rect list = rect_take_left(area, MARKER_WIDTH + text_width(lines->pdata[0]));
    Rect line = rect_take_top(&list, 1);
    draw_text(&line, STYLE_BOLD, "%*s%s", MARKER_WIDTH, "", (const char *)lines->pdata[0]);
    ui->list_rows = (Rect){ list.x, list.y, list.width, (int)lines->len - 1 };
    for (size_t i = 1; i < lines->len; i++) {
        const size_t row = session->first + i - 1;
        line = rect_take_top(&list, 1);
        draw_text(&line, STYLE_BOLD, "%s%s", row == session->cursor ? "›" : " ",
                  row == present ? "•" : " ");
        draw_text(&line,
                  (row == session->cursor ? STYLE_REVERSE : 0U) |
                      (row == present ? STYLE_BOLD : 0U),
                  "%s", (const char *)lines->pdata[i]);
    }
}

/* Enter would change the analysis here, so a second click is not Enter. */
void pair_page_click_list(Ui *ui, int x, int y)
{
    list_select(ui, x, y);
}

/* The rows for the detail do not depend on the cursor, so that the list stays still. */
static int words_height(const AlternativesKind *alternatives, const Answer *answer, Rect area)
{
    g_autofree char *caution = alternatives->caution(answer);
    return area.height < CAUTION_FROM_ROWS
               ? 1
               : MIN(DETAIL_ROWS + paragraph_height(caution, area.width), area.height / 4);
}

static void draw_words(const Ui *ui, Rect words, const AlternativesKind *alternatives)
{
    const Answer *answer = pair_page_shown(ui);
    g_autofree char *detail =
        alternatives->describe(answer, MIN(ui->session->cursor, alternatives->count(answer) - 1));
    g_autofree char *caution = alternatives->caution(answer);
    Rect lines =
        rect_take_top(&words, MIN(paragraph_height(detail, words.width), MAX(words.height - 1, 1)));
    draw_paragraph(&lines, INK_PLAIN, detail);
    draw_paragraph(&words, INK_FAINT, caution);
}

void pair_page_words(Ui *ui, Rect *area, const AlternativesKind *alternatives)
{
    draw_words(ui, rect_take_bottom(area, words_height(alternatives, pair_page_shown(ui), *area)),
               alternatives);
}

void pair_page_forest(Ui *ui, Rect *area, const AlternativesKind *alternatives, size_t present,
                      const char *legend)
{
    const Session *session = ui->session;
    const Answer *answer = pair_page_shown(ui);
    const size_t count = alternatives->count(answer);
    const int words = words_height(alternatives, answer, *area);
    list_scroll(ui, count, area->height - words - 1 - AXIS_ROWS);
    Rect page = rect_take_top(area, 1 + (int)session->visible + AXIS_ROWS);
    draw_words(ui, rect_take_top(area, words), alternatives);
    g_autoptr(GPtrArray) lines =
        pair_table_lines(alternatives, answer, 0, count,
                         page.width - MARKER_WIDTH - MAX(NARROWEST_FOREST, page.width / 3));
    g_ptr_array_remove_range(lines, 1, (guint)session->first);
    g_ptr_array_set_size(lines, 1 + (gint)session->visible);
    Rect position = { page.x + MARKER_WIDTH, page.y + (int)lines->len, NARROWEST_FOREST, 1 };
    if (session->visible < count && page.height > (int)lines->len)
        list_draw_position(session, count, &position);
    pair_page_list(ui, &page, lines, present);
    ui->list_rows.width += page.width;
    rect_take_left(&page, 1);
    Rect line = rect_take_top(&page, 1);
    draw_text_right(&line, INK_FAINT, legend);
    const FigureInput input = session_figure_input(session);
    ui_plot(ui, session_figure(session), true, page, &input);
    if (area->height >= SCATTER_FROM_ROWS) {
        draw_rule(rect_take_top(area, 1), NULL);
        pair_view.draw(ui, area);
    }
}

char *pair_page_caption(const Ui *ui)
{
    const Answer *answer = pair_page_shown(ui);
    return answer ? view_kind(ui)->alternatives->title(answer) : NULL;
}

void pair_page_move(Ui *ui, gunichar key)
{
    const Answer *answer = pair_page_shown(ui);
    list_move(ui, key, answer ? view_kind(ui)->alternatives->count(answer) : INT32_MAX);
}

bool pair_page_find(Ui *ui, Search *search)
{
    const AlternativesKind *alternatives = view_kind(ui)->alternatives;
    const Answer *answer = pair_page_shown(ui);
    while (answer && search_next(search, ui->session->cursor, alternatives->count(answer))) {
        g_auto(Alternative) row = alternatives->at(answer, search->row);
        if (search_matches(search, row.name, row.kind)) {
            ui->session->cursor = search->row;
            return true;
        }
    }
    return false;
}

double pair_page_distance(const Spot *spot, Point point)
{
    const Point offset = spot_offset(spot, point);
    return hypot(offset.x, offset.y);
}

void pair_page_leave_out(Ui *ui, const char *ids, const char *name)
{
    ui_run_with(ui, ids, "leave-out");
    if (!ui->session->message)
        session_say(ui->session, "%s is left out of the whole analysis; u brings it back.", name);
}

void act_other_edge(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    selection_move(ui->session, ui_sideways(key));
    /* A list with a row of its own to start on has the same rows for every edge. */
    if (!view_kind(ui)->start)
        ui->session->cursor = 0;
}
