#include "lesson/hand_in.h"

#include "base/input.h"
#include "lesson/student.h"

#include <string.h>
#include <unistd.h>

enum { LARGEST_FILE = 4000000 };

typedef struct {
    HandIn *hand_in;
    enum { BEFORE_HEADING, IN_TRANSCRIPT, AFTER_END } place;
    char *seed;
    GString *answer; /* the one that is being read, which may go on in the next line; or NULL */
} Reader;

static void end_answer(Reader *reader)
{
    HandIn *hand_in = reader->hand_in;
    g_autoptr(GString) answer = g_steal_pointer(&reader->answer);
    if (!answer || !*g_strstrip(answer->str))
        return;
    char **first = &hand_in->answers[hand_in->steps - 1];
    hand_in->has_retries |= *first != NULL;
    if (!*first)
        *first = g_strdup(answer->str);
}

/* What follows "LABEL:", or NULL if the line does not start so. */
static const char *after_label(const char *line, const char *label)
{
    const size_t length = strlen(label);
    if (g_ascii_strncasecmp(line, label, length) != 0 || line[length] != ':')
        return NULL;
    return line + length + 1 + strspn(line + length + 1, " ");
}

static bool read_particular(Reader *reader, const char *line, Error *err)
{
    HandIn *hand_in = reader->hand_in;
    const struct {
        const char *label;
        char **text;
    } fields[] = { { "Lesson", &hand_in->title },
                   { "Student", &hand_in->student },
                   { "Seed", &reader->seed },
                   { "Written", &hand_in->written },
                   { "Questions", &hand_in->questions_sum },
                   { "Data", &hand_in->data_sum } };
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        const char *text = after_label(line, fields[i].label);
        if (text && *fields[i].text)
            return fail(err, "it has two lines '%s:'", fields[i].label);
        if (text)
            *fields[i].text = g_strdup(text);
    }
    return true;
}

/* The N of "Step N: TITLE", or 0. */
static guint64 step_number(const char *line)
{
    char *end = NULL;
    const guint64 number =
        g_str_has_prefix(line, "Step ") ? g_ascii_strtoull(line + strlen("Step "), &end, 10) : 0;
    return number && *end == ':' ? number : 0;
}

static bool read_work(Reader *reader, const char *line, Error *err)
{
    HandIn *hand_in = reader->hand_in;
    const guint64 step = step_number(line);
    const char *answer = after_label(line, "Answer");
    const bool is_end = text_equal(line, TRANSCRIPT_END);
    if (step || answer || is_end || after_label(line, "Outcome"))
        end_answer(reader);
    if (step && (step != hand_in->steps + 1 || step > MOST_STEPS))
        return fail(err, "step %" G_GUINT64_FORMAT " comes where step %zu should", step,
                    hand_in->steps + 1);
    hand_in->steps += step > 0;
    reader->place = is_end ? AFTER_END : IN_TRANSCRIPT;
    if (hand_in->steps == 0)
        return read_particular(reader, line, err);
    if (answer)
        reader->answer = g_string_new(answer);
    else if (reader->answer && *line)
        g_string_append_printf(reader->answer, " %s", line);
    return true;
}

static bool read_heading(Reader *reader, const char *version, Error *err)
{
    if (reader->place != BEFORE_HEADING)
        return fail(err, "it holds more than one transcript");
    reader->place = IN_TRANSCRIPT;
    return g_ascii_strtoull(version, NULL, 10) <= TRANSCRIPT_VERSION ||
           fail(err, "it was written by a newer corrlens");
}

static bool read_line(Reader *reader, const char *raw, Error *err)
{
    g_autofree char *line = text_clean(raw);
    if (g_str_has_prefix(line, TRANSCRIPT_HEADING " "))
        return read_heading(reader, line + strlen(TRANSCRIPT_HEADING), err);
    return reader->place != IN_TRANSCRIPT || read_work(reader, line, err);
}

static bool check_whole(const Reader *reader, Error *err)
{
    const HandIn *hand_in = reader->hand_in;
    g_autofree char *key = student_key(hand_in->student ? hand_in->student : "");
    if (reader->place == BEFORE_HEADING)
        return fail(err, "it is no transcript; in the lesson, the key T writes one");
    if (reader->place != AFTER_END)
        return fail(err, "it is cut short");
    if (!*key)
        return fail(err, "it names no student");
    if (hand_in->seed < 0)
        return fail(err, "it has no seed, or one that is no whole number");
    return hand_in->questions_sum || fail(err, "it has lost its line 'Questions:'");
}

bool hand_in_parse(const char *text, HandIn *hand_in, Error *err)
{
    Reader reader = { .hand_in = hand_in };
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);
    bool ok = true;
    for (size_t i = 0; ok && lines[i]; i++)
        ok = read_line(&reader, lines[i], err);
    end_answer(&reader);
    if (!reader.seed ||
        !g_ascii_string_to_signed(reader.seed, 10, 0, INT32_MAX, &hand_in->seed, NULL))
        hand_in->seed = -1;
    g_free(reader.seed);
    return ok && check_whole(&reader, err);
}

bool hand_in_read(const char *path, HandIn *hand_in, Error *err)
{
    Error cause;
    g_autofree char *text = input_read_whole(path, LARGEST_FILE, &cause);
    if (text)
        return hand_in_parse(text, hand_in, err);
    hand_in->seed = -1;
    /* The reader's advice is for tables of data. */
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) && access(path, R_OK) == 0
               ? fail(
                     err,
                     "it is not a short file of plain text; ask for the file that the key T writes")
               : fail(err, "%s", cause.message);
}

void hand_in_clear(HandIn *hand_in)
{
    g_free(hand_in->title);
    g_free(hand_in->student);
    g_free(hand_in->written);
    g_free(hand_in->questions_sum);
    g_free(hand_in->data_sum);
    for (size_t i = 0; i < hand_in->steps; i++)
        g_free(hand_in->answers[i]);
}
