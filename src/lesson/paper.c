#include "lesson/paper.h"

#include "base/path.h"
#include "table/markup.h"
#include "table/output.h"

enum { WIDTH = 78 };

static const struct {
    const char *tag, *class;     /* in HTML */
    const char *before, *margin; /* in plain text */
} blocks[] = {
    [BLOCK_TITLE] = { "h1", "title", "", "" },
    [BLOCK_NOTE] = { "p", "note", "", "" },
    [BLOCK_HEADING] = { "h2", "step", "\n", "" },
    [BLOCK_TEXT] = { "p", "text", "", "    " },
    [BLOCK_QUESTION] = { "p", "question", "", "    " },
    [BLOCK_CHOICE] = { "p", "choice", "", "      " },
    [BLOCK_COMMAND] = { "pre", "command", "", "      " },
    [BLOCK_KEY] = { "p", "key", "", "    " },
    [BLOCK_RULE] = { "p", "rule", "\n", "    " },
};

static const char style[] =
    "body { font: 11pt/1.4 Georgia, serif; max-width: 44em; margin: 2em auto; }\n"
    "h1 { font-size: 1.5em; margin-bottom: 0; }\n"
    "h1 ~ h1 { break-before: page; margin-top: 2em; }\n"
    "h2 { font-size: 1.1em; margin: 1.4em 0 0; break-after: avoid; }\n"
    "p, pre { margin: .35em 0; white-space: pre-wrap; break-inside: avoid; }\n"
    "pre, .choice { margin-left: 1.5em; }\n"
    "pre { font-size: 9pt; }\n"
    ".note { color: #444; }\n"
    ".question { font-weight: bold; break-after: avoid; }\n"
    ".choice, .rule { break-before: avoid; }\n"
    ".key { border-left: 3px solid #444; padding-left: .6em; }\n"
    ".rule { border-bottom: 1px solid #888; min-height: 1.4em; margin-top: .9em; }\n";

Paper paper_begin(const char *title, const char *path)
{
    const Paper paper = { g_string_new(NULL), path_ends(path, ".html .htm"), false };
    if (paper.is_html) {
        markup_append(paper.text, "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>%s</title>\n",
                      title);
        g_string_append_printf(paper.text, "<style>\n%s</style>\n", style);
    }
    return paper;
}

void paper_clear(Paper *paper)
{
    g_string_free(paper->text, TRUE);
}

void paper_wrap(GString *paper, const char *margin, const char *text)
{
    g_autoptr(GPtrArray) lines = text_wrap(text, WIDTH - text_width(margin));
    for (size_t i = 0; i < lines->len; i++) {
        g_autofree char *line = text_clean(lines->pdata[i]);
        g_string_append_printf(paper, "%s%s\n", margin, line);
    }
}

static void add_plain(const Paper *paper, BlockKind kind, const char *text)
{
    const char *margin = blocks[kind].margin;
    g_string_append(paper->text,
                    kind == BLOCK_TITLE && paper->has_sheet ? "\f\n" : blocks[kind].before);
    g_autofree char *rule = g_strnfill(
        kind == BLOCK_RULE ? (size_t)MAX(WIDTH - text_width(margin) - text_width(text), 0) : 0,
        '_');
    if (kind == BLOCK_RULE || kind == BLOCK_COMMAND)
        g_string_append_printf(paper->text, "%s%s%s\n", margin, text, rule);
    else
        paper_wrap(paper->text, margin, text);
}

void paper_add(Paper *paper, BlockKind kind, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    if (paper->is_html)
        markup_append(paper->text, "<%s class=\"%s\">%s</%s>\n", blocks[kind].tag,
                      blocks[kind].class, text, blocks[kind].tag);
    else
        add_plain(paper, kind, text);
    paper->has_sheet = true;
}

bool paper_check_path(const Lesson *lesson, const char *path, Error *err)
{
    for (size_t i = 0; i < lesson->steps->len; i++)
        if (!output_check(path, &lesson_step(lesson, i)->settings.analysis, err) ||
            !output_check(path, &lesson_step(lesson, i)->after.analysis, err))
            return false;
    return !path_same_file(path, lesson->path) ||
           fail(err, "%s is the lesson itself; write to another file", path);
}

bool paper_save(const GString *text, const Lesson *lesson, const char *path, Error *err)
{
    return paper_check_path(lesson, path, err) &&
           output_save(path, &lesson_step(lesson, 0)->settings.analysis, text, err);
}
