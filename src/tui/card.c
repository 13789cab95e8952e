#include "tui/card.h"

#include <string.h>

enum { WIDEST_TEXT = 110, MOST_PARTS = 3, ROWS_FOR_VIEW = 13 };

typedef struct {
    const char *text; /* may be NULL */
    Style style;
    bool is_spare; /* it is left out if the view would have too few rows */
} CardText;

void card_start(Ui *ui, LessonRecord *record)
{
    g_clear_pointer(&ui->tutor, tutor_free);
    ui->tutor = record ? tutor_new(record, ui->session, terminal_wake_fd()) : NULL;
    ui->card_is_folded = false;
}

static const char *hints_for(const Ui *ui)
{
    const Tutor *tutor = ui->tutor;
    const Phase phase = tutor_phase(tutor);
    if (ui->dialog || phase == PHASE_WORKING)
        return "";
    if (ui->card_is_folded)
        return "; unfold";
    if (tutor->is_at_end)
        return "( go back|; fold";
    if (phase == PHASE_MARKING)
        return "Space mark it|; fold";
    if (tutor_can_change(tutor))
        return "Space go on|! change it|; fold";
    if (phase != PHASE_ASKING)
        return "Space go on|; fold";
    if (tutor->record->lesson->is_copy)
        return tutor_step(tutor)->predicts ? "Space predict|; fold" : "Space answer|; fold";
    if (tutor_step(tutor)->predicts)
        return tutor->reply_is_help ? "Space predict|! solution|; fold"
                                    : "Space predict|! hint|; fold";
    return tutor->reply_is_help ? "Space answer|! solution|; fold" : "Space answer|! hint|; fold";
}

static void draw_title(const Ui *ui, Rect line)
{
    const Tutor *tutor = ui->tutor;
    const char *hints = hints_for(ui);
    int width = *hints ? text_width(hints) + 1 : 0;
    for (const char *bar = hints; (bar = strchr(bar, '|')) != NULL; bar++)
        width++;
    Rect keys_place = rect_take_right(&line, width);
    rect_take_left(&keys_place, 1);
    draw_hints(keys_place, hints);
    draw_fill(line, INK_BLUE, "━");
    rect_take_left(&line, 1);
    if (tutor->is_at_end) {
        draw_text(&line, STYLE_BOLD, " The end ");
        return;
    }
    draw_text(&line, STYLE_KEY, " %zu/%u ", tutor->step + 1, tutor->record->lesson->steps->len);
    draw_text(&line, STYLE_BOLD, "%s", tutor_step(tutor)->title.text);
    g_autofree char *worth = step_worth_words(tutor_step(tutor));
    draw_text(&line, INK_FAINT, "%s ", tutor->record->lesson->is_copy ? worth : "");
    if (tutor->record->student && text_width(tutor->record->student) + 3 < line.width) {
        g_autofree char *name = g_strconcat(" ", tutor->record->student, " ", NULL);
        rect_take_right(&line, 1);
        draw_text_right(&line, INK_FAINT, name);
    }
}

static int texts_height(const char *const *texts, int width)
{
    int height = 0;
    for (size_t i = 0; i < MOST_PARTS; i++)
        height += texts[i] ? paragraph_height(texts[i], width) : 0;
    return height;
}

static void draw_parts(const Ui *ui, const CardText *parts, Rect *area)
{
    const int width = MIN(area->width, WIDEST_TEXT);
    const char *texts[MOST_PARTS];
    for (size_t i = 0; i < MOST_PARTS; i++)
        texts[i] = parts[i].text;
    const bool is_crowded = texts_height(texts, width) >= area->height - ROWS_FOR_VIEW;
    for (size_t i = 0; is_crowded && i < MOST_PARTS; i++)
        if (parts[i].is_spare)
            texts[i] = NULL;
    Rect card = rect_take_bottom(area, 1 + (ui->card_is_folded ? 0 : texts_height(texts, width)));
    draw_title(ui, rect_take_top(&card, 1));
    card.width = width;
    for (size_t i = 0; i < MOST_PARTS; i++)
        if (texts[i])
            draw_paragraph(&card, parts[i].style, texts[i]);
}

static void draw_solved(const Ui *ui, Rect *area)
{
    const Tutor *tutor = ui->tutor;
    const StepProgress *step_progress = tutor_step_progress(tutor);
    const bool is_marking = tutor_phase(tutor) == PHASE_MARKING;
    const bool went_well = step_progress->outcome == OUTCOME_ANSWERED ||
                           step_progress->outcome == OUTCOME_RIGHT ||
                           step_progress->outcome == OUTCOME_FORESEEN ||
                           step_progress->outcome == OUTCOME_MARKED_RIGHT;
    g_autofree char *verdict = is_marking
                                   ? g_strconcat("Yours: ", step_progress->answers->pdata[0], NULL)
                                   : tutor_verdict(tutor);
    const CardText parts[MOST_PARTS] = {
        { tutor->computed->question, INK_FAINT, !tutor->record->lesson->is_copy },
        { verdict, STYLE_BOLD | (went_well || is_marking ? INK_BLUE : INK_ORANGE), false },
        { tutor->computed->solution, INK_PLAIN, false },
    };
    draw_parts(ui, parts, area);
}

static void draw_end(const Ui *ui, Rect *area)
{
    const LessonRecord *record = ui->tutor->record;
    g_autofree char *score = lesson_record_score(record);
    g_autofree char *sentence = g_strconcat(score, ".", NULL);
    g_autofree char *open = lesson_record_done(record) < record->lesson->steps->len
                                ? g_strdup_printf("Step %zu is still open; ( goes back.",
                                                  lesson_record_next(record) + 1)
                                : NULL;
    const CardText parts[MOST_PARTS] = {
        { sentence, STYLE_BOLD, false },
        { open, INK_ORANGE, false },
        { "T writes a transcript to hand in, O opens another lesson, and Q quits.", INK_PLAIN,
          false },
    };
    draw_parts(ui, parts, area);
}

/* In a student's copy nothing else would tell them that their number comes from other data. */
static CardText reply_to_student(const Tutor *tutor)
{
    if (tutor->record->lesson->is_copy && tutor_phase(tutor) == PHASE_ASKING &&
        tutor_has_strayed(tutor))
        return (CardText){ "These are not the samples that this step gave you; 0 puts those back.",
                           INK_ORANGE, false };
    return (CardText){ tutor->reply, tutor->reply_is_help ? INK_BLUE : INK_ORANGE, false };
}

void card_draw(const Ui *ui, Rect *area)
{
    const Tutor *tutor = ui->tutor;
    if (!tutor)
        return;
    const ComputedStep *computed = tutor->computed;
    const Phase phase = tutor_phase(tutor);
    if (tutor->is_at_end) {
        draw_end(ui, area);
    } else if (phase == PHASE_SOLVED || phase == PHASE_MARKING) {
        draw_solved(ui, area);
    } else if (computed) {
        const CardText parts[MOST_PARTS] = {
            { computed->say, INK_PLAIN, computed->question && (tutor->reply || ui->dialog) },
            { computed->question, STYLE_BOLD, false },
            reply_to_student(tutor),
        };
        draw_parts(ui, parts, area);
    } else {
        const CardText parts[MOST_PARTS] = {
            { phase == PHASE_BROKEN ? tutor->failure.message : "Working out this step…",
              phase == PHASE_BROKEN ? INK_ORANGE : INK_FAINT, false },
        };
        draw_parts(ui, parts, area);
    }
}

bool card_hides_view(const Ui *ui)
{
    return ui->tutor && tutor_veil(ui->tutor);
}

bool card_hides_source(const Ui *ui)
{
    return ui->tutor && tutor_hides_source(ui->tutor);
}

void card_draw_in_place_of_view(const Ui *ui, Rect area)
{
    rect_take_top(&area, 2);
    rect_take_left(&area, 4);
    area.width = MIN(area.width - 4, WIDEST_TEXT);
    g_auto(GStrv) paragraphs = g_strsplit(tutor_veil(ui->tutor), "\n", -1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        draw_paragraph(&area, INK_PLAIN, *paragraph);
        rect_take_top(&area, 1);
    }
}
