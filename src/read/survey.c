#include "read/survey.h"

#include "read/vocabulary.h"

#include <math.h>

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

/* SurveyMonkey writes a question over the first of its items, and the items in a second row. */
static bool has_item_row(const Frame *frame)
{
    return frame->rows > 1 && row_numbers(frame->body[0]) == 0 && row_is_blank(frame->body[0], 0) &&
           names_find(frame->columns, "Collector ID") != NOT_FOUND;
}

/* The items give their columns' names, and the question their label. */
static void take_item_row(Frame *frame)
{
    Names *titles = names_new();
    const char *question = "";
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        const bool is_item = !*title || (c + 1 < frame_width(frame) && !*frame_title(frame, c + 1));
        g_autofree char *item = frame_label(frame, 0, c);
        question = *title ? title : question;
        names_add(titles, is_item && *item ? item : title);
        if (is_item)
            table_declare(frame->table, c)->label = table_keep_text(frame->table, question);
    }
    names_free(frame->columns);
    frame->columns = titles;
    frame->item_line = frame->body[0]->line;
    frame_drop_first_rows(frame, 1);
}

static bool has_numbers(const Frame *frame, size_t column)
{
    for (size_t r = 0; r < frame->rows; r++)
        if (!isnan(frame->body[r]->numbers[column]))
            return true;
    return false;
}

static void declare_bookkeeping(Frame *frame)
{
    for (size_t c = 0; c < frame_width(frame); c++) {
        const char *title = frame_title(frame, c);
        const char *label = table_declared(frame->table, c)->label;
        /* The older exports of Qualtrics call its own columns V1 to V10. */
        if (vocabulary_has(WORDS_BOOKKEEPING, *title == 'V' && label ? label : title) ||
            g_str_has_suffix(title, "_complete")) {
            DeclaredColumn *column = table_declare(frame->table, c);
            column->why_covariate = "a form's bookkeeping";
            column->is_text |= !has_numbers(frame, c);
        } else if (frame_is_empty_column(frame, c)) {
            table_declare(frame->table, c)->is_text = true; /* a question that nobody answered */
        }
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
    if (has_item_row(frame))
        take_item_row(frame);
    if (is_import_row(frame, 0))
        frame_drop_first_rows(frame, 1);
    declare_bookkeeping(frame);
    frame->format.evidence = "it has the columns that a form adds to each response";
    frame->format.orientation = SAMPLES_IN_ROWS;
}
