/* Pages that are made from a lesson, as plain text or as HTML to print. */
#ifndef CORRLENS_LESSON_PAPER_H
#define CORRLENS_LESSON_PAPER_H

#include "lesson/lesson.h"

typedef enum {
    BLOCK_TITLE, /* starts a new sheet of paper */
    BLOCK_NOTE,
    BLOCK_HEADING,
    BLOCK_TEXT,
    BLOCK_QUESTION,
    BLOCK_CHOICE,
    BLOCK_COMMAND, /* never wrapped, so that it can be pasted */
    BLOCK_KEY,
    BLOCK_RULE /* a line to write on, after its text */
} BlockKind;

typedef struct {
    GString *text;
    bool is_html;
    bool has_sheet;
} Paper;

/* HTML if `path`, which may be NULL, ends in .html. */
Paper paper_begin(const char *title, const char *path);
void paper_add(Paper *paper, BlockKind kind, const char *format, ...) G_GNUC_PRINTF(3, 4);
void paper_clear(Paper *paper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Paper, paper_clear)

/* Appends lines of plain text that fit a page, each after the margin. */
void paper_wrap(GString *paper, const char *margin, const char *text);

/* Fails if `path`, which may be NULL, is the lesson or a file that it reads. */
bool paper_check_path(const Lesson *lesson, const char *path, Error *err);

/* Writes to such a path, or for NULL to standard output. */
bool paper_save(const GString *text, const Lesson *lesson, const char *path, Error *err);

#endif
