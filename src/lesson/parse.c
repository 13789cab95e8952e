#include "lesson/parse.h"

#include "base/input.h"
#include "lesson/resolve.h"

#include <stddef.h>
#include <string.h>

enum { FORMAT_VERSION = 2, LARGEST_FILE = 1000000 };

typedef enum { OF_LESSON, OF_STEP, OF_OPTION, ADDS_STEP, ADDS_OPTION, ADDS_EXPECTATION } Owner;

typedef struct {
    const char *word;
    Owner owner;
    size_t offset; /* of its LessonField, in the owner */
} Keyword;

static const Keyword keywords[] = {
    { "title", OF_LESSON, offsetof(Lesson, title) },
    { "copy", OF_LESSON, offsetof(Lesson, copy) },

    { "step", ADDS_STEP, offsetof(LessonStep, title) },
    { "set", OF_STEP, offsetof(LessonStep, set) },
    { "hold", OF_STEP, offsetof(LessonStep, hold) },
    { "hide", OF_STEP, offsetof(LessonStep, hide) },
    { "say", OF_STEP, offsetof(LessonStep, say) },
    { "veil", OF_STEP, offsetof(LessonStep, veil) },
    { "ask", OF_STEP, offsetof(LessonStep, question) },
    { "predict", OF_STEP, offsetof(LessonStep, question) },
    { "answer", OF_STEP, offsetof(LessonStep, answer) },
    { "within", OF_STEP, offsetof(LessonStep, within) },
    { "slip", ADDS_OPTION, offsetof(Option, field) },
    { "right", ADDS_OPTION, offsetof(Option, field) },
    { "wrong", ADDS_OPTION, offsetof(Option, field) },
    { "choice", ADDS_OPTION, offsetof(Option, field) },
    { "takes", OF_STEP, offsetof(LessonStep, takes) },
    { "if", OF_OPTION, offsetof(Option, condition) },
    { "because", OF_OPTION, offsetof(Option, because) },
    { "order", OF_STEP, offsetof(LessonStep, order) },
    { "points", OF_STEP, offsetof(LessonStep, points) },
    { "hint", OF_STEP, offsetof(LessonStep, hint) },
    { "solution", OF_STEP, offsetof(LessonStep, solution) },
    { "then", OF_STEP, offsetof(LessonStep, then) },
    { "expect", ADDS_EXPECTATION, 0 },
};

static void clear_field(LessonField *field)
{
    g_clear_pointer(&field->text, g_free);
}

static void clear_option(Option *option)
{
    clear_field(&option->field);
    clear_field(&option->condition);
    clear_field(&option->because);
}

static void clear_step(LessonStep *step)
{
    for (const Keyword *keyword = keywords; keyword < keywords + G_N_ELEMENTS(keywords); keyword++)
        if (keyword->owner == OF_STEP || keyword->owner == ADDS_STEP)
            clear_field((LessonField *)((char *)step + keyword->offset));
    g_array_unref(step->options);
    g_array_unref(step->expected);
}

static GArray *list_new(size_t size, GDestroyNotify clear)
{
    GArray *list = g_array_new(FALSE, TRUE, (guint)size);
    g_array_set_clear_func(list, clear);
    return list;
}

#define LAST(list, type) (&g_array_index(list, type, (list)->len - 1))

static const Keyword *find_keyword(const char *word, Error *err)
{
    g_autoptr(GPtrArray) words = strings_new();
    for (size_t i = 0; i < G_N_ELEMENTS(keywords); i++) {
        if (g_ascii_strcasecmp(word, keywords[i].word) == 0)
            return &keywords[i];
        strings_add(words, "%s", keywords[i].word);
    }
    g_autofree char *list = text_list(words, words->len);
    fail(err, "there is no keyword '%.30s'; indent a line that goes on, or choose from %s", word,
         list);
    return NULL;
}

static bool add_option(LessonStep *step, const char *word, Error *err)
{
    const bool is_slip = text_equal(word, "slip");
    if (step->options->len == MOST_OPTIONS)
        return fail(err, "a question can have %d choices or slips", MOST_OPTIONS);
    if (step->options->len > 0 && is_slip != step->has_slips)
        return fail(err, "a question has either choices or slips, not both");
    const Option option = { .is_right = text_equal(word, "right") };
    g_array_append_val(step->options, option);
    step->has_slips = is_slip;
    return true;
}

/* The lesson, step, option or expectation that a keyword's field goes into; or NULL. */
static char *find_owner(Lesson *lesson, const Keyword *keyword, Error *err)
{
    GArray *steps = lesson->steps;
    if (keyword->owner == ADDS_STEP && steps->len == MOST_STEPS) {
        fail(err, "a lesson can have %d steps", MOST_STEPS);
        return NULL;
    }
    if (keyword->owner == ADDS_STEP) {
        const LessonStep step = { .options = list_new(sizeof(Option), (GDestroyNotify)clear_option),
                                  .expected =
                                      list_new(sizeof(LessonField), (GDestroyNotify)clear_field) };
        g_array_append_val(steps, step);
    }
    if ((keyword->owner == OF_LESSON) != (steps->len == 0)) {
        fail(err, "'%s' belongs %s", keyword->word,
             steps->len ? "before the first step" : "in a step; begin one with 'step: TITLE'");
        return NULL;
    }
    if (keyword->owner == OF_LESSON)
        return (char *)lesson;
    LessonStep *step = LAST(steps, LessonStep);
    step->predicts |= text_equal(keyword->word, "predict");
    step->has_key |=
        text_among(keyword->word, "answer within slip right wrong if because hint solution expect");
    if (text_among(keyword->word, "choice takes") && !lesson->copy.text) {
        fail(err, "'%s' is for a student's copy; write 'right:', 'wrong:' or 'answer:'",
             keyword->word);
        return NULL;
    }
    if (keyword->owner == ADDS_EXPECTATION) {
        g_array_set_size(step->expected, step->expected->len + 1);
        return (char *)LAST(step->expected, LessonField);
    }
    if (keyword->owner == ADDS_OPTION && !add_option(step, keyword->word, err))
        return NULL;
    if (keyword->owner == OF_OPTION && step->options->len == 0) {
        fail(err, "'%s' follows a choice or a slip", keyword->word);
        return NULL;
    }
    const bool of_option = keyword->owner == OF_OPTION || keyword->owner == ADDS_OPTION;
    return of_option ? (char *)LAST(step->options, Option) : (char *)step;
}

static LessonField *begin_field(Lesson *lesson, const char *line, size_t number, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(line, ":", 2);
    const Keyword *keyword = find_keyword(g_strstrip(parts[0]), err);
    char *owner = keyword ? find_owner(lesson, keyword, err) : NULL;
    if (!owner)
        return NULL;
    LessonField *field = (LessonField *)(owner + keyword->offset);
    if (field->text) {
        fail(err, "'%s' would replace what line %zu says; is a 'step:' missing?", keyword->word,
             field->line);
        return NULL;
    }
    *field = (LessonField){ text_clean(parts[1] ? parts[1] : ""), number };
    return field;
}

static void extend_field(LessonField *field, const char *line, bool breaks)
{
    g_autofree char *before = field->text;
    field->text = g_strconcat(before, !*before ? "" : breaks ? "\n" : " ", line, NULL);
}

static bool read_version(Lesson *lesson, const char *line, Error *err)
{
    g_auto(GStrv) parts = g_strsplit_set(line, " :", 2);
    double version = 0;
    if (!parts[1] || !text_among(parts[0], "corrlens-lesson") ||
        !text_to_number(g_strstrip(parts[1]), &version) || version < 1)
        return fail(err, "a lesson begins with the line 'corrlens-lesson %d'", FORMAT_VERSION);
    lesson->is_version_1 = version < 2;
    return version <= FORMAT_VERSION ||
           fail(err, "this lesson has format %g, and needs a newer corrlens", version);
}

typedef struct {
    bool has_begun, after_blank;
    LessonField *field; /* the last, which an indented line continues */
} ParseState;

static bool end_field(const Lesson *lesson, const LessonField *field, Error *err)
{
    if (!field || *field->text)
        return true;
    fail(err, "nothing follows the keyword");
    return lesson_blame(lesson, field, err);
}

static bool read_line(Lesson *lesson, ParseState *state, const char *raw, size_t number, Error *err)
{
    g_autofree char *line = text_clean(raw);
    const bool after_blank = state->after_blank;
    state->after_blank = !*line;
    if (!*line || *raw == '#')
        return true;
    bool ok = true;
    if (!state->has_begun)
        ok = state->has_begun = read_version(lesson, line, err);
    else if (g_ascii_isspace(*raw) && state->field)
        extend_field(state->field, line, after_blank);
    else if (!end_field(lesson, state->field, err))
        return false;
    else
        ok = (state->field = begin_field(lesson, line, number, err)) != NULL;
    return ok || lesson_blame(lesson, &(LessonField){ .line = number }, err);
}

Lesson *lesson_parse(const char *path, const char *text, uint32_t seed, Error *err)
{
    g_autoptr(Lesson) lesson = g_atomic_rc_box_new0(Lesson);
    *lesson = (Lesson){ .path = g_strdup(path),
                        .name = lesson_name(path),
                        .seed = seed,
                        .steps = list_new(sizeof(LessonStep), (GDestroyNotify)clear_step) };
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    ParseState state = { 0 };
    for (size_t i = 0; lines[i]; i++)
        if (!read_line(lesson, &state, lines[i], i + 1, err))
            return NULL;
    const bool ok = end_field(lesson, state.field, err) && lesson_resolve(lesson, err);
    return ok ? g_steal_pointer(&lesson) : NULL;
}

Lesson *lesson_read(const char *path, uint32_t seed, Error *err)
{
    g_autofree char *text = input_read_whole(path, LARGEST_FILE, err);
    if (!text)
        error_prefix(err, path);
    return text ? lesson_parse(path, text, seed, err) : NULL;
}
