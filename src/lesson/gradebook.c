#include "lesson/gradebook.h"

#include "base/names.h"
#include "table/grid.h"
#include "table/table_file.h"

#include <math.h>
#include <string.h>

enum { SUMMARY_WIDTH = 78 };

/* A gradebook is opened in a spreadsheet whatever its format, and perhaps split at semicolons. So
 * nothing that could start a cell may start a formula. */
static void add_text(const Record *record, const char *text)
{
    g_autoptr(GString) safe = g_string_new(NULL);
    bool starts_cell = true;
    for (; *text; text++) {
        if (starts_cell && strchr("=+-@", *text))
            g_string_append_c(safe, '\'');
        g_string_append_c(safe, *text);
        starts_cell = *text == ';' || (starts_cell && strchr(" \"", *text));
    }
    record_text(record, safe->str);
}

static void add_header(const Record *record, const Lesson *lesson)
{
    static const char *const first[] = { "student", "seed", "score", "out_of" };
    for (size_t i = 0; i < G_N_ELEMENTS(first); i++)
        record_text(record, first[i]);
    for (size_t i = 0; i < lesson->steps->len; i++) {
        g_autofree char *title = text_clean(lesson_step(lesson, i)->title.text);
        g_autofree char *heading = g_strdup_printf("%zu %s", i + 1, title);
        if (lesson_step(lesson, i)->task != TASK_READ)
            add_text(record, heading);
    }
    record_text(record, "file");
    record_text(record, "remarks");
    record_end(record);
}

/* Words have a prefix, so that an open answer such as "2" cannot pass for points. */
static void add_question(const Record *record, const LessonStep *step, const Submission *submission,
                         size_t index)
{
    const GradeKind kind = submission->grades[index].kind;
    const char *answer = submission->hand_in.answers[index];
    if (step->task == TASK_SELF_MARKED && submission->is_marked) {
        g_autofree char *words = answer ? g_strconcat("answer: ", answer, NULL) : NULL;
        add_text(record, words ? words : "no answer");
    } else if (step->task != TASK_READ) {
        record_number(record, kind == GRADE_NONE ? NAN : kind == GRADE_RIGHT ? step->worth : 0);
    }
}

static char *join_remarks(const Submission *submission)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < submission->remarks->len; i++)
        g_string_append_printf(text, "%s%s", i ? "; " : "",
                               (const char *)submission->remarks->pdata[i]);
    return g_string_free(text, FALSE);
}

static void add_row(const Record *record, const Lesson *lesson, const Submission *submission)
{
    const HandIn *hand_in = &submission->hand_in;
    add_text(record, hand_in->student ? hand_in->student : "NA");
    record_number(record, hand_in->seed < 0 ? NAN : (double)hand_in->seed);
    record_number(record, submission->is_marked ? submission->score : NAN);
    record_number(record, submission->is_marked ? submission->out_of : NAN);
    for (size_t i = 0; i < lesson->steps->len; i++)
        add_question(record, lesson_step(lesson, i), submission, i);
    g_autofree char *remarks = join_remarks(submission);
    add_text(record, submission->file);
    add_text(record, remarks);
    record_end(record);
}

bool gradebook_write(const Lesson *lesson, const GPtrArray *class, const char *path,
                     TableFormat format, Error *err)
{
    g_auto(TableFile) file = { 0 };
    if (!table_file_open(&file, path, &lesson_step(lesson, 0)->settings.analysis, format, NULL,
                         err))
        return false;
    add_header(&file.record, lesson);
    for (size_t i = 0; i < class->len; i++)
        add_row(&file.record, lesson, class->pdata[i]);
    return table_file_commit(&file, err);
}

size_t gradebook_count_marked(const GPtrArray *class)
{
    size_t marked = 0;
    for (size_t i = 0; i < class->len; i++)
        marked += ((const Submission *)class->pdata[i])->is_marked;
    return marked;
}

/* How the class did on one question, with each student's latest file. */
typedef struct {
    size_t step;
    size_t asked, right, blank;
    size_t errors[MOST_OPTIONS]; /* how many wrongly gave each choice or slip */
} Tally;

static Tally tally_of(const GPtrArray *class, size_t step)
{
    Tally tally = { .step = step };
    for (size_t i = 0; i < class->len; i++) {
        const Submission *submission = class->pdata[i];
        const Grade grade = submission->grades[step];
        if (submission->is_superseded || grade.kind == GRADE_NONE)
            continue;
        tally.asked++;
        tally.right += grade.kind == GRADE_RIGHT;
        tally.blank += grade.kind == GRADE_BLANK;
        if (grade.kind == GRADE_WRONG && grade.option != NOT_FOUND)
            tally.errors[grade.option]++;
    }
    return tally;
}

static gint compare_shares(gconstpointer a, gconstpointer b)
{
    const Tally *x = a, *y = b;
    return (x->right * y->asked > y->right * x->asked) -
           (x->right * y->asked < y->right * x->asked);
}

static char *commonest_error(const LessonStep *step, const Tally *tally)
{
    size_t most = 0;
    for (size_t i = 0; i < MOST_OPTIONS; i++)
        most = tally->errors[i] > tally->errors[most] ? i : most;
    if (tally->errors[most] == 0)
        return g_strdup("");
    g_autofree char *text = text_clean(step_option(step, most)->field.text);
    return g_strdup_printf("%zu × %s%s", tally->errors[most], step->has_slips ? "the slip " : "",
                           text);
}

static void add_cells(GPtrArray *cells, const LessonStep *step, const Tally *tally)
{
    g_autofree char *title = text_clean(step->title.text);
    strings_add(cells, "%zu %s%s", tally->step + 1, title, step->predicts ? " (prediction)" : "");
    strings_add(cells, "%zu of %zu", tally->right, tally->asked);
    strings_add(cells, "%zu", tally->blank);
    g_ptr_array_add(cells, commonest_error(step, tally));
}

static void say_difficulty(GString *text, const Lesson *lesson, const GPtrArray *class)
{
    static const GridColumn columns[] = { { "hardest first", true, 0 },
                                          { "right", false, 0 },
                                          { "blank", false, 0 },
                                          { "commonest error", true, 0 } };
    g_autoptr(GArray) tallies = g_array_new(FALSE, FALSE, sizeof(Tally));
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const Tally tally = tally_of(class, i);
        if (tally.asked > 0)
            g_array_append_val(tallies, tally);
    }
    g_array_sort(tallies, compare_shares);
    g_autoptr(GPtrArray) cells = strings_new();
    for (size_t i = 0; i < tallies->len; i++) {
        const Tally *tally = &g_array_index(tallies, Tally, i);
        add_cells(cells, lesson_step(lesson, tally->step), tally);
    }
    g_autoptr(GPtrArray) lines = grid_lines(columns, G_N_ELEMENTS(columns), cells, SUMMARY_WIDTH);
    for (size_t i = 0; tallies->len > 0 && i < lines->len; i++)
        g_string_append_printf(text, "%s%s\n", i ? "" : "\n", g_strchomp(lines->pdata[i]));
}

static void say_open_questions(GString *text, const Lesson *lesson)
{
    g_autoptr(GPtrArray) open = strings_new();
    for (size_t i = 0; i < lesson->steps->len; i++) {
        const LessonStep *step = lesson_step(lesson, i);
        g_autofree char *worth = step_worth_words(step);
        if (step->task == TASK_SELF_MARKED && step->worth > 0)
            strings_add(open, "step %zu%s", i + 1, worth);
    }
    g_autofree char *list = text_list(open, open->len);
    if (open->len > 0)
        g_string_append_printf(text, "Left for you, and not in score or out_of: %s.\n", list);
}

GString *gradebook_summary(const Lesson *lesson, const GPtrArray *class)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Marked %zu of %u file%s.\n", gradebook_count_marked(class), class->len,
                    text_plural(class->len));
    say_open_questions(text, lesson);
    say_difficulty(text, lesson, class);
    const char *gap = "\n";
    for (size_t i = 0; i < class->len; i++) {
        const Submission *submission = class->pdata[i];
        g_autofree char *remarks = join_remarks(submission);
        if (*remarks)
            g_string_append_printf(text, "%s%s: %s.\n", gap, submission->file, remarks);
        gap = *remarks ? "" : gap;
    }
    return text;
}
