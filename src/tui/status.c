#include "tui/status.h"

#include "tui/card.h"
#include "words/kept_wording.h"
#include "words/score_wording.h"
#include "words/wording.h"

#include <string.h>

enum { MOST_MESSAGE_ROWS = 4, MOST_FAILURES_SHOWN = 3 };

static void draw_summary(const Analysis *analysis, Rect line)
{
    g_autoptr(GPtrArray) notes = wording_notes(analysis);
    g_autofree char *kept = wording_kept(analysis);
    g_autofree char *count = g_strdup_printf(" %u note%s", notes->len, text_plural(notes->len));
    if (notes->len > 0) {
        draw_text_right(&line, INK_ORANGE, count);
        draw_text_right(&line, STYLE_KEY, " d");
    }
    draw_text(&line, STYLE_BOLD, "%s.", kept);
    g_autofree char *score =
        cohort_features(analysis->cohort) > 2 ? score_sentence(analysis) : NULL;
    g_autofree char *brief = score_brief(analysis);
    if (score && text_width(score) < line.width)
        draw_text(&line, INK_PLAIN, " %s", score);
    else if (score)
        draw_text(&line, INK_PLAIN, " %s.", brief);
    g_autofree char *remark = wording_kept_remark(analysis, line.width - 1);
    if (remark && text_width(remark) < line.width)
        draw_text(&line, INK_FAINT, " %s", remark);
}

/* A command in lines that a shell joins again, so that it can be copied from the screen. */
static char *continue_lines(const char *command, int width)
{
    g_autoptr(GPtrArray) lines = text_wrap(command, width - 4);
    GString *text = g_string_new(NULL);
    bool quoted = false;
    for (size_t i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        g_string_append_printf(text, "%s%s", quoted ? "'" : "", line);
        for (const char *at = line; *at; at++)
            quoted ^= *at == '\'' && (quoted || at == line || at[-1] != '\\');
        command += strlen(line);
        const size_t spaces = strspn(command, " ");
        command += spaces;
        if (i + 1 < lines->len)
            g_string_append_printf(text, "%*s%s\\\n", (int)spaces, "", quoted ? "'" : "");
    }
    return g_string_free(text, FALSE);
}

/* As in "; waiting: y:undo<Enter>". */
static void draw_waiting_keys(const GArray *waiting, Rect *line)
{
    draw_text(line, INK_FAINT, "%s", waiting->len > 0 ? "; waiting: " : "");
    for (guint i = 0; i < waiting->len && line->width > 0; i++) {
        const gunichar key = g_array_index(waiting, KeyEvent, i).key;
        char text[8] = "";
        if (key < KEY_ARROW_UP && g_unichar_isprint(key))
            g_unichar_to_utf8(key, text);
        draw_text(line, INK_PLAIN, "%s", *text ? text : (key == KEY_RETURN ? "<Enter>" : "…"));
    }
}

static void draw_message(Rect *area, const char *message, bool is_error)
{
    g_autofree char *text = g_strconcat(is_error ? "! " : "", message, NULL);
    Rect lines =
        rect_take_bottom(area, MIN(paragraph_height(text, area->width), MOST_MESSAGE_ROWS));
    draw_paragraph(&lines, is_error ? INK_ORANGE | STYLE_BOLD : INK_PLAIN, text);
}

static void draw_status(const Ui *ui, Rect *area)
{
    const Session *session = ui->session;
    const Progress *progress = session_progress(session);
    if (progress) {
        g_autofree char *text = progress_describe(progress);
        Rect line = rect_take_bottom(area, 1);
        draw_text(&line, INK_BLUE, "%s", text);
        draw_text(&line, INK_FAINT, "  Esc cancels");
        draw_waiting_keys(ui->typeahead.waiting, &line);
    } else if (session->message && session->tone == MESSAGE_ASIDE) {
        Rect line = rect_take_bottom(area, 1);
        draw_text(&line, INK_PLAIN, "%s", session->message);
    } else if (session->message && session->tone == MESSAGE_COMMAND) {
        g_autofree char *text = continue_lines(session->message, area->width);
        Rect lines = rect_take_bottom(area, paragraph_height(text, area->width));
        draw_paragraph(&lines, INK_PLAIN, text);
    } else if (session->message) {
        draw_message(area, session->message, session->tone == MESSAGE_ERROR);
    } else if (session->shown && session_has_selection(session) && !card_hides_view(ui) &&
               !(ui->dialog && ui->dialog->covers_view)) {
        draw_summary(session_analysis(session), rect_take_bottom(area, 1));
    }
}

void status_draw(const Ui *ui, Rect *area)
{
    if (ui->hides_messages) {
        rect_take_bottom(area, session_has_selection(ui->session));
        return;
    }
    draw_status(ui, area);
    const GPtrArray *unseen = ui->typeahead.unseen;
    const char *drawn = session_progress(ui->session) ? NULL : ui->session->message;
    for (guint i = unseen->len; i-- > unseen->len - MIN(unseen->len, MOST_FAILURES_SHOWN);)
        if (!text_equal(unseen->pdata[i], drawn))
            draw_message(area, unseen->pdata[i], true);
}
