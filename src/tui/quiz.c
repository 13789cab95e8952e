#include "tui/quiz.h"

enum { INDENT = 5, WIDEST = 110 };

typedef struct {
    Dialog dialog;
    const Tutor *tutor;
    size_t cursor;
    Rect places[MOST_OPTIONS];
} Quiz;

static int option_height(const Quiz *quiz, size_t index, int width)
{
    return paragraph_height(quiz->tutor->computed->options[index].text,
                            MIN(width, WIDEST) - INDENT);
}

static int height(const Dialog *dialog, Rect room)
{
    const Quiz *quiz = (const Quiz *)dialog;
    int rows = 0;
    for (size_t i = 0; i < quiz->tutor->computed->option_count; i++)
        rows += option_height(quiz, i, room.width);
    return rows;
}

static bool was_tried(const Quiz *quiz, size_t index)
{
    const char letter[] = { option_letter(index), 0 };
    return !quiz->tutor->record->lesson->is_copy &&
           g_ptr_array_find_with_equal_func(tutor_step_progress(quiz->tutor)->answers, letter,
                                            g_str_equal, NULL);
}

static void draw(Dialog *dialog, Rect area)
{
    Quiz *quiz = (Quiz *)dialog;
    const ComputedStep *computed = quiz->tutor->computed;
    area.width = MIN(area.width, WIDEST);
    for (size_t i = 0; i < computed->option_count; i++) {
        Rect text = quiz->places[i] = rect_take_top(&area, option_height(quiz, i, area.width));
        Rect margin = rect_take_left(&text, INDENT);
        const bool tried = was_tried(quiz, i);
        draw_text(&margin, STYLE_KEY, "%s", i == quiz->cursor ? "› " : "  ");
        draw_text(&margin, tried ? INK_ORANGE : STYLE_KEY, "%c%s", option_letter(i),
                  tried ? "×" : ")");
        draw_paragraph(&text,
                       i == quiz->cursor ? STYLE_BOLD
                       : tried           ? INK_FAINT
                                         : INK_PLAIN,
                       computed->options[i].text);
    }
}

/* The choice that a key makes, or NOT_FOUND. */
static size_t chosen_by(const Quiz *quiz, gunichar key)
{
    int x = 0;
    int y = 0;
    terminal_pointer(&x, &y);
    for (size_t i = 0; i < quiz->tutor->computed->option_count; i++)
        if (g_unichar_tolower(key) == (gunichar)option_letter(i) ||
            (key == KEY_CLICK && rect_holds(quiz->places[i], x, y)))
            return i;
    return key == KEY_RETURN ? quiz->cursor : NOT_FOUND;
}

static void key(Dialog *dialog, Ui *ui, gunichar pressed)
{
    Quiz *quiz = (Quiz *)dialog;
    const size_t chosen = chosen_by(quiz, pressed);
    const long last = (long)quiz->tutor->computed->option_count - 1;
    const long target = (long)quiz->cursor + ui_movement(pressed, last);
    quiz->cursor = (size_t)CLAMP(target, 0, last);
    if (chosen != NOT_FOUND || pressed == KEY_ESCAPE || pressed == 'q' || pressed == '!')
        ui_set_dialog(ui, NULL);
    if (chosen != NOT_FOUND)
        tutor_answer(ui->tutor, (char[]){ option_letter(chosen), 0 }, NULL);
    else if (pressed == '!')
        tutor_help(ui->tutor);
}

static void release(Dialog *dialog)
{
    g_free(dialog);
}

void quiz_open(Ui *ui)
{
    Quiz *quiz = NEW(Quiz, 1);
    const char *hints = ui->tutor->record->lesson->is_copy
                            ? "a b c… choose|↑↓ move|Enter choose|Esc look again"
                            : "a b c… choose|↑↓ move|Enter choose|! hint|Esc look again";
    quiz->dialog = (Dialog){ height, draw, key, release, hints, false };
    quiz->tutor = ui->tutor;
    ui_set_dialog(ui, &quiz->dialog);
}
