/* A libFuzzer target: any bytes, as a transcript that is handed in. tests/fuzz/run.sh builds and
 * runs it. */
#include "lesson/hand_in.h"
#include "lesson/student.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool is_safe(const char *text)
{
    return !text || (g_utf8_validate(text, -1, NULL) && !strpbrk(text, "\033\t\r\n"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_auto(HandIn) hand_in = { 0 };
    Error err;
    if (hand_in_parse(text, &hand_in, &err) &&
        (hand_in.seed < 0 || !hand_in.questions_sum || student_seed(hand_in.student) == 0))
        abort();
    bool safe = is_safe(hand_in.student) && is_safe(hand_in.title);
    for (size_t i = 0; i < hand_in.steps; i++)
        safe &= is_safe(hand_in.answers[i]);
    if (!safe)
        abort();
    return 0;
}
