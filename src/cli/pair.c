/* corrlens pair */
#include "cli/console.h"
#include "cli/verbs.h"
#include "topic/pair/pair_table.h"
#include "topic/pair/strata_edges.h"

#include <unistd.h>

enum { QUESTIONS = 3, MOST_ROWS_PRINTED = 15, MOST_SAMPLES_PRINTED = 8, WIDEST_TEXT = 100 };

static const AlternativesKind *const questions[QUESTIONS] = { &definitions_alternatives,
                                                              &drivers_alternatives,
                                                              &influence_alternatives };

typedef struct {
    size_t count;
    const AlternativesKind *kinds[QUESTIONS];
    Answer *list[QUESTIONS];
} Answers;

static void answers_clear(Answers *answers)
{
    for (size_t t = 0; t < answers->count; t++)
        answer_unref(answers->list[t]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Answers, answers_clear)

/* A question that does not apply is remarked on, and does not stop the others. */
static bool answer_all(const Request *request, const Query *query, Answers *answers, Error *err)
{
    for (size_t t = 0; t < QUESTIONS; t++) {
        Answer *answer = inquiry_complete(questions[t]->inquiry, query, request->progress, err);
        if (!answer && (t == 0 || err->kind == ERROR_CANCELLED))
            return false;
        if (answer) {
            answers->kinds[answers->count] = questions[t];
            answers->list[answers->count++] = answer;
        } else {
            g_string_append_printf(request->remarks, "No %s rows: %s.\n", questions[t]->name,
                                   err->message);
        }
    }
    return true;
}

static void print_lines(const GPtrArray *lines, const char *indent)
{
    for (size_t i = 0; i < lines->len; i++)
        console_print(stdout, "%s%s\n", indent, g_strchomp(lines->pdata[i]));
}

static int text_room(void)
{
    return CLAMP(console_columns(), 40, WIDEST_TEXT);
}

/* Takes over the text. */
static void print_paragraph(char *text)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, text_room());
    print_lines(lines, "");
    g_free(text);
}

static bool print_answers(const Answers *answers, const Query *query, Error *err)
{
    if (strata_column(query->listing)) {
        char *strata = strata_paragraph(query->listing, &query->edge, err);
        if (!strata)
            return false;
        print_paragraph(strata);
        console_print(stdout, "\n");
    }
    for (size_t t = 0; t < answers->count; t++) {
        const AlternativesKind *kind = answers->kinds[t];
        const Answer *answer = answers->list[t];
        const size_t most =
            kind == &influence_alternatives ? MOST_SAMPLES_PRINTED : MOST_ROWS_PRINTED;
        g_autoptr(GPtrArray) table =
            pair_table_lines(kind, answer, 0, MIN(kind->count(answer), most), text_room() - 2);
        print_paragraph(kind->title(answer));
        print_lines(table, "  ");
        print_paragraph(kind->caution(answer));
        console_print(stdout, "\n");
    }
    return console_flush(err);
}

static void remark_on(const Request *request, const Answers *answers)
{
    for (size_t t = 0; t < answers->count; t++) {
        const AlternativesKind *kind = answers->kinds[t];
        g_autofree char *first = kind->shows_change ? kind->describe(answers->list[t], 0) : NULL;
        g_autofree char *caution = kind->caution(answers->list[t]);
        if (first)
            g_string_append_printf(request->remarks, "%s %s\n", first, caution);
    }
}

bool verb_pair(const Request *request, Error *err)
{
    const Settings *settings = &request->settings;
    if (!request_check_output(request, true, err))
        return false;
    Query query = { 0 };
    g_autoptr(Listing) listing = query.listing = request_edge(request, &query.edge, err);
    g_auto(Answers) answers = { 0 };
    if (!listing || !answer_all(request, &query, &answers, err))
        return false;
    const char *path = settings->view.output;
    if (path || settings->view.format != FORMAT_AUTO || !isatty(STDOUT_FILENO)) {
        remark_on(request, &answers);
        return pair_table_write((const Answer *const *)answers.list, answers.kinds, answers.count,
                                path, err);
    }
    return print_answers(&answers, &query, err);
}
