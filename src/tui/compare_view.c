/* The present analysis against the pinned one: the counts, the edges of each fate, and a plot. */
#include "state/selection.h"
#include "topic/compare/compare_figure.h"
#include "topic/compare/comparison_wording.h"
#include "tui/cells.h"
#include "tui/list.h"
#include "tui/views.h"

enum {
    MARKER_WIDTH = 3,
    NUMBER_WIDTH = 8,
    NARROWEST_PLOT = 36,
    NARROWEST_NAMES = 12,
    FEWEST_LIST_ROWS = 11
};

static const Comparison *comparison_of(const Ui *ui)
{
    return session_analysis(ui->session)->comparison;
}

static const Change *selected_change(const Ui *ui)
{
    const Comparison *comparison = comparison_of(ui);
    const size_t cursor = ui->session->cursor;
    return comparison && cursor < comparison->list->len ? comparison_at(comparison, cursor) : NULL;
}

static bool can_select(const Ui *ui, const Change *change)
{
    return change && change->to < cohort_features(session_analysis(ui->session)->cohort);
}

/* Makes the edge under the cursor the selected one; false if the present analysis lacks it. */
static bool select_change(Ui *ui)
{
    const Change *change = selected_change(ui);
    if (!can_select(ui, change))
        return false;
    selection_choose(ui->session, change->from, change->to);
    return true;
}

static bool is_selection(const Session *session, const Change *change)
{
    return session->has_edge && pair_code(change->from, change->to) == edge_pair(&session->edge);
}

/* Other keys act on the selected edge, so that must be the one under the cursor. */
static void meet_selection(Ui *ui)
{
    Session *session = ui->session;
    const Comparison *comparison = comparison_of(ui);
    session->cursor = MIN(session->cursor, MAX(comparison->list->len, 1) - 1);
    if (!can_select(ui, selected_change(ui)) || is_selection(session, selected_change(ui)))
        return;
    const bool has_moved = session->has_moved;
    for (size_t row = 0; has_moved && row < comparison->list->len; row++)
        if (is_selection(session, comparison_at(comparison, row)))
            session->cursor = row;
    select_change(ui);
    session->has_moved = has_moved;
}

static void draw_counts(const Ui *ui, Rect *area)
{
    const Comparison *comparison = comparison_of(ui);
    const Change *selected = selected_change(ui);
    Rect line = rect_take_top(area, 1);
    for (ChangeKind kind = 0; kind < CHANGE_NEITHER; kind++) {
        if (kind > CHANGE_KEPT && comparison->counts[kind] == 0)
            continue;
        const bool is_open = selected && selected->kind == kind;
        g_autofree char *text =
            g_strdup_printf("%s%s %s %s%s", is_open ? "[" : " ", change_styles[kind].glyph,
                            text_count(comparison->counts[kind]).text, change_names[kind].label,
                            is_open ? "]" : " ");
        if (text_width(text) > line.width)
            line = rect_take_top(area, 1);
        draw_text(&line, change_styles[kind].ink | (is_open ? STYLE_BOLD : 0), "%s ", text);
    }
}

static void draw_numbers(Rect *line, Style style, const char *before, const char *after)
{
    Rect cell = rect_take_right(line, MAX(NUMBER_WIDTH, text_width(after) + 1));
    draw_text_right(&cell, style, after);
    cell = rect_take_right(line, MAX(NUMBER_WIDTH, text_width(before) + 1));
    draw_text_right(&cell, style, before);
}

static Numeral estimate_text(double estimate)
{
    return isnan(estimate) ? (Numeral){ "none" } : text_estimate(estimate, NAN, true);
}

static void draw_change(const Comparison *comparison, const Change *change, bool selected,
                        Rect line)
{
    const Style style = selected ? STYLE_REVERSE : INK_PLAIN;
    const ChangeStyle *look = &change_styles[change->kind];
    draw_text(&line, STYLE_BOLD, selected ? "›" : " ");
    draw_text(&line, look->ink, "%s ", comparison->decides ? look->glyph : " ");
    draw_fill(line, style, " ");
    draw_numbers(&line, style, estimate_text(change->estimate[BEFORE]).text,
                 estimate_text(change->estimate[AFTER]).text);
    const char *const *names = comparison->matching->names;
    column_draw_names(names[change->from], names[change->to], style, line);
}

static void draw_position(const Ui *ui, Rect line)
{
    const Comparison *comparison = comparison_of(ui);
    const ChangeKind kind = selected_change(ui)->kind;
    const size_t listed = comparison_listed(comparison, kind);
    rect_take_left(&line, MARKER_WIDTH);
    draw_text(&line, INK_FAINT, "%s of %s%s %s",
              text_count(ui->session->cursor - comparison->starts[kind] + 1).text,
              listed < comparison->matches[kind] ? "the top " : "", text_count(listed).text,
              change_names[kind].label);
    if (comparison->touching)
        draw_text(&line, INK_FAINT, ", filter “%s”", ui->session->shown->view.filter);
    else
        draw_text(&line, INK_FAINT, ", by %s",
                  comparison_ranks_by_change(comparison->matching, kind) ? "change" : "size");
}

static void draw_list(Ui *ui, Rect area)
{
    const Session *session = ui->session;
    const Comparison *comparison = comparison_of(ui);
    Rect line = rect_take_top(&area, 1);
    rect_take_left(&line, MARKER_WIDTH);
    if (comparison->list->len == 0) {
        draw_text(&line, INK_PLAIN,
                  comparison->touching ? "No edge matches the filter." : "No edge to list.");
        return;
    }
    draw_numbers(&line, STYLE_BOLD, "pinned", "now");
    draw_text(&line, STYLE_BOLD, "edge");
    list_scroll(ui, comparison->list->len, area.height - 1);
    ui->list_rows = (Rect){ area.x, area.y, area.width, (int)session->visible };
    for (size_t row = session->first; row < session->first + session->visible; row++)
        draw_change(comparison, comparison_at(comparison, row), row == session->cursor,
                    rect_take_top(&area, 1));
    draw_position(ui, rect_take_top(&area, 1));
}

/* A warning is always shown; the other cautions, as far as they leave room for the list. */
static void draw_cautions(const Analysis *analysis, Rect *area)
{
    g_autoptr(GPtrArray) cautions = wording_pin_cautions(analysis);
    for (size_t i = 0; i < cautions->len; i++) {
        const char *text = cautions->pdata[i];
        const bool warns = g_str_has_prefix(text, WARNING);
        if (warns || area->height - paragraph_height(text, area->width) > FEWEST_LIST_ROWS)
            draw_paragraph(area, warns ? INK_ORANGE : INK_FAINT, text);
    }
}

static int list_width(const Comparison *comparison, int room)
{
    int longest = 0;
    for (size_t f = 0; f < comparison->matching->count; f++)
        longest = MAX(longest, text_width(comparison->matching->names[f]));
    const int wanted = MARKER_WIDTH + MAX(2 * longest + 1, NARROWEST_NAMES) + 2 * NUMBER_WIDTH;
    const int share = MIN(room - NARROWEST_PLOT - 1, room / 2 + MARKER_WIDTH);
    return share < MARKER_WIDTH + NARROWEST_NAMES + 2 * NUMBER_WIDTH ? room : MIN(wanted, share);
}

static bool is_unchanged(const Analysis *analysis)
{
    return analysis->verdict == analysis->pinned->verdict;
}

static void draw(Ui *ui, Rect *area)
{
    const Analysis *analysis = session_analysis(ui->session);
    const Comparison *comparison = analysis->comparison;
    if (!comparison || is_unchanged(analysis)) {
        rect_take_top(area, 1);
        draw_paragraph(area, INK_PLAIN,
                       comparison ? "This analysis is pinned. Now change something: a picks the "
                                    "adjustment, e the measure and t the threshold."
                                  : "Nothing is pinned. Press * to pin this analysis, and change "
                                    "anything: this view then shows the edges lost and gained.");
        return;
    }
    g_autofree char *outcome = wording_pin_outcome(analysis);
    draw_paragraph(area, INK_PLAIN, outcome);
    draw_cautions(analysis, area);
    meet_selection(ui);
    if (comparison->decides)
        draw_counts(ui, area);
    Rect body = rect_take_top(area, TALLEST_PLOT);
    draw_list(ui, rect_take_left(&body, list_width(comparison, body.width)));
    rect_take_left(&body, 1);
    const FigureInput input = { .listing = ui->session->shown,
                                .has_cursor = true,
                                .cursor = ui->session->cursor,
                                .is_compact = true };
    if (comparison_shared(comparison) > 0)
        ui_plot(ui, &compare_kind, false, body, &input);
}

static char *caption(const Ui *ui)
{
    const Analysis *analysis = session_analysis(ui->session);
    return analysis->comparison && !is_unchanged(analysis) ? wording_pin_change(analysis) : NULL;
}

static void put_cursor(Ui *ui, size_t row)
{
    ui->session->cursor = row;
    select_change(ui);
}

static void move(Ui *ui, gunichar key)
{
    list_move(ui, key, comparison_of(ui) ? comparison_of(ui)->list->len : 0);
    select_change(ui);
}

static void act_open_change(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    if (select_change(ui))
        ui_run(ui, "view pair");
    else if (selected_change(ui))
        session_say(ui->session, "This pair is only in the pinned analysis; u goes back to that.");
}

static void act_next_fate(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    const Change *change = selected_change(ui);
    if (!change)
        return;
    const Comparison *comparison = comparison_of(ui);
    const size_t count = comparison->list->len;
    const size_t row = ui_sideways(key) < 0 ? comparison->starts[change->kind] + count - 1
                                            : comparison->starts[change->kind + 1];
    ui->session->first = comparison->starts[comparison_at(comparison, row % count)->kind];
    put_cursor(ui, ui->session->first);
}

static bool find(Ui *ui, Search *search)
{
    const Comparison *comparison = comparison_of(ui);
    while (comparison && search_next(search, ui->session->cursor, comparison->list->len)) {
        const Change *change = comparison_at(comparison, search->row);
        const char *const *names = comparison->matching->names;
        if (search_matches(search, names[change->from], names[change->to])) {
            put_cursor(ui, search->row);
            return true;
        }
    }
    return false;
}

static bool has_pin(const Session *session)
{
    return session->wanted.analysis.pin != NULL;
}

static void click(Ui *ui, int x, int y)
{
    list_click(ui, x, y);
    if (rect_holds(ui->list_rows, x, y))
        select_change(ui);
}

static const Key compare_keys[] = {
    { { SIDEWAYS_KEYS },
      "←→",
      "go to the edges lost, gained, flipped or kept",
      act_next_fate,
      .hint = "lists",
      .urgency = 8,
      .section = "In the comparison with the pin" },
    { { KEY_RETURN },
      "Enter",
      "the edge's scatterplots",
      act_open_change,
      .hint = "pair",
      .urgency = 7 },
    { .keys = { 0 } },
};

const ViewKind compare_view = { draw,
                                move,
                                "compare.png",
                                compare_keys,
                                .click = click,
                                .caption = caption,
                                .applies = has_pin,
                                .find = find,
                                .omits_pin = true };

void act_pin(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    Session *session = ui->session;
    const bool unpins = text_equal(session->wanted.analysis.pin, "same");
    ui_change(ui, &session->wanted, unpins ? "pin none" : "pin none\npin same", REQUEST_COMMIT);
    if (!session->message)
        session_say(session, unpins ? "The pin is gone."
                                    : "Pinned. Change anything, and C compares; * again unpins.");
}
