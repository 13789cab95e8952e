#include "read/survey.h"

#include "read/vocabulary.h"

enum { COLUMNS_SEARCHED = 32 };

static bool has_form_title(const Frame *frame)
{
    for (size_t c = 0; c < MIN(frame_width(frame), COLUMNS_SEARCHED); c++)
        if (vocabulary_has(WORDS_FORM_MARK, frame_title(frame, c)))
            return true;
    return false;
}

/* Qualtrics spells out every title in a second row, those of its own columns too. */
static bool has_question_row(const Frame *frame)
{
    if (frame->rows < 2 || row_numbers(frame->body[0]) > 0)
        return false;
    for (size_t c = 0; c < MIN(frame_width(frame), COLUMNS_SEARCHED); c++)
        if (vocabulary_has(WORDS_FORM_MARK, row_text(frame->body[0], c)))
            return true;
    return false;
}

/* Its CSV files have a third row, of cells such as {"ImportId":"startDate"}. */
static bool is_import_row(const Frame *frame, size_t row)
{
    return row + 1 < frame->rows && text_contains(row_text(frame->body[row], 0), "ImportId");
}

static void declare_bookkeeping(Frame *frame)
{
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        const char *label = table_declared(frame->table, c)->label;
        /* The older exports of Qualtrics call its own columns V1 to V10. */
        if (vocabulary_has(WORDS_BOOKKEEPING, *title == 'V' && label ? label : title))
            table_declare(frame->table, c)->why_covariate = "a form's bookkeeping";
    }
}

void survey_recognise(Frame *frame)
{
    if (format_has_sample_columns(&frame->format))
        return;
    const bool has_questions = has_question_row(frame) || is_import_row(frame, 1);
    if (!has_questions && !has_form_title(frame))
        return;
    if (has_questions)
        frame_take_label_row(frame);
    if (is_import_row(frame, 0))
        frame_drop_first_rows(frame, 1);
    declare_bookkeeping(frame);
    frame->format.evidence = "it has the columns that a form adds to each response";
    frame->format.orientation = SAMPLES_IN_ROWS;
}
