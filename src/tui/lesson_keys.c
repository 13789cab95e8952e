/* What a student does in a lesson: answering, asking for help and moving on. */
#include "lesson/transcript.h"
#include "state/command.h"
#include "tui/keys.h"
#include "tui/prompt.h"
#include "tui/quiz.h"

#define UNUSED G_GNUC_UNUSED

static void ask_for_answer(Ui *ui, const char *mistyped);

/* Text that is no answer stays to be corrected, or the next digits typed would switch views. */
static void accept_answer(Ui *ui, const char *text, const char *context UNUSED)
{
    Error err;
    const bool may_be_on_paper =
        ui->tutor->computed->task == TASK_SELF_MARKED && !ui->tutor->record->lesson->is_copy;
    if ((*text || may_be_on_paper) && !tutor_answer(ui->tutor, text, &err)) {
        session_say_error(ui->session, &err);
        ask_for_answer(ui, text);
    }
}

static void accept_mark(Ui *ui, const char *text, const char *context UNUSED)
{
    if (text_among(text, "y n"))
        tutor_mark(ui->tutor, text_among(text, "y"));
}

static void ask_for_mark(Ui *ui)
{
    static const Question question = { .label = "Did you have that? ",
                                       .hints = "y yes|n not quite|Esc look again",
                                       .one_key = true,
                                       .accept = accept_mark };
    prompt_open(ui, &question, NULL, NULL);
}

static void ask_for_answer(Ui *ui, const char *mistyped)
{
    static const Question number = {
        .label = "Your number: ", .hints = "Enter check it|Esc look again", .accept = accept_answer
    };
    static const Question guess = { .label = "Your prediction: ",
                                    .hints = "Enter give it (one try)|Esc look again",
                                    .accept = accept_answer };
    static const Question own = { .label = "Your result: ",
                                  .hints = "Enter show the solution|Esc not yet",
                                  .accept = accept_answer };
    static const Question recorded = {
        .label = "Your answer: ", .hints = "Enter record it|Esc look again", .accept = accept_answer
    };
    /* Nobody will say that it is rounded too far. */
    static const Question recorded_number = { .label = "Your number (do not round): ",
                                              .hints = "Enter record it|Esc look again",
                                              .accept = accept_answer };
    const Tutor *tutor = ui->tutor;
    const Task task = tutor->computed->task;
    if (task == TASK_CHOICE)
        quiz_open(ui);
    else if (tutor_step(tutor)->predicts)
        prompt_open(ui, &guess, mistyped, NULL);
    else if (tutor->record->lesson->is_copy)
        prompt_open(ui, task == TASK_NUMBER ? &recorded_number : &recorded,
                    mistyped ? mistyped : lesson_record_answer(tutor->record, tutor->step), NULL);
    else
        prompt_open(ui, task == TASK_NUMBER ? &number : &own, mistyped, NULL);
}

static void reopen_card(Ui *ui)
{
    ui->card_is_folded = false;
    ui->tutor->is_at_end = false;
}

static void act_proceed(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    const Phase phase = tutor_phase(ui->tutor);
    const bool was_folded = ui->card_is_folded;
    reopen_card(ui);
    if (phase == PHASE_ASKING)
        ask_for_answer(ui, NULL);
    else if (phase == PHASE_MARKING)
        ask_for_mark(ui);
    else if (phase != PHASE_WORKING && !was_folded)
        tutor_go_on(ui->tutor);
}

static void act_hint(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    reopen_card(ui);
    if (tutor_can_change(ui->tutor))
        ask_for_answer(ui, NULL);
    else if (tutor_phase(ui->tutor) == PHASE_ASKING)
        tutor_help(ui->tutor);
}

static void act_fold(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    ui->card_is_folded = !ui->card_is_folded;
}

static void act_turn(Ui *ui, gunichar key, const char *argument UNUSED)
{
    Tutor *tutor = ui->tutor;
    const bool goes_back = key == '(' && tutor->step > 0 && !tutor->is_at_end;
    reopen_card(ui);
    if (key == ')')
        tutor_go_on(tutor);
    else
        tutor_go(tutor, tutor->step - goes_back);
}

static void accept_replacing(Ui *ui, const char *answer, const char *path)
{
    if (text_among(answer, "y"))
        tutor_write(ui->tutor, path);
}

static void accept_path(Ui *ui, const char *typed, const char *context UNUSED)
{
    static const Question question = REPLACING_QUESTION(accept_replacing);
    g_autofree char *path = command_expand_home(typed);
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        prompt_open(ui, &question, NULL, path);
    else if (*path && !text_equal(path, "-"))
        tutor_write(ui->tutor, path);
}

static void act_transcript(Ui *ui, gunichar key UNUSED, const char *argument UNUSED)
{
    static const Question question = { .label = "Write the transcript to: ",
                                       .hints = "Enter write|Esc cancel",
                                       .accept = accept_path };
    g_autofree char *name = transcript_name(ui->tutor->record);
    prompt_open(ui, &question, name, NULL);
}

const Key lesson_keys[] = {
    { { ' ' },
      "Space",
      "answer, or go on",
      act_proceed,
      .needs = NEEDS_NOTHING,
      .section = "In a lesson" },
    { { '!' },
      "!",
      "a hint, then the solution; or change a recorded answer",
      act_hint,
      .needs = NEEDS_NOTHING },
    { { ';' }, ";", "fold the card, to see the whole plot", act_fold, .needs = NEEDS_NOTHING },
    { { '(', ')' }, "( )", "the previous step, the next", act_turn, .needs = NEEDS_NOTHING },
    { { '0' }, "0", "put the screen back as the step had it", act_turn, .needs = NEEDS_NOTHING },
    { { 'T' }, "T", "write a transcript to hand in", act_transcript, .needs = NEEDS_NOTHING },
    { .keys = { 0 } },
};
