/* A libFuzzer target: any bytes, as a lesson and as a student's answer. Nothing is analysed.
 * tests/fuzz/run.sh builds and runs it. */
#include "lesson/computed_step.h"
#include "lesson/parse.h"
#include "lesson/student_copy.h"

#include <math.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* A lesson's copy must open, and be known for that lesson's. */
static bool copies(const Lesson *lesson)
{
    g_autoptr(GString) text = student_copy_text(lesson);
    g_autoptr(Lesson) copy = lesson_parse("fuzz.lesson", text->str, lesson->seed, &(Error){ 0 });
    g_autofree char *own = student_copy_questions_sum(lesson);
    g_autofree char *other = copy ? student_copy_questions_sum(copy) : NULL;
    return text_equal(own, other);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    Error err;
    g_autoptr(Lesson) lesson = lesson_parse("fuzz.lesson", text, (uint32_t)size, &err);
    if (lesson ? !copies(lesson) : !g_str_has_prefix(err.message, "fuzz.lesson:"))
        abort();
    const ComputedStep computed = { .task = TASK_NUMBER, .answer = 0.5, .within = NAN };
    Judgement judgement;
    computed_step_judge(&computed, text, &judgement, &err);
    return 0;
}
