/* What a student hands in: the parts of a transcript that count. transcript.c writes the file, and
 * corrlens-lesson(5) has its format. */
#ifndef CORRLENS_LESSON_HAND_IN_H
#define CORRLENS_LESSON_HAND_IN_H

#include "lesson/lesson.h"

#define TRANSCRIPT_HEADING "corrlens-transcript"
#define TRANSCRIPT_END "End of the transcript."
enum { TRANSCRIPT_VERSION = 1 };

/* All texts are clean, and NULL where the file has none. */
typedef struct {
    char *title, *student, *written;
    char *questions_sum, *data_sum;
    int64_t seed;              /* −1 if there is none */
    size_t steps;              /* how many were read */
    char *answers[MOST_STEPS]; /* the first to each step */
    bool has_retries;          /* some step has more */
} HandIn;

/* Both fill a zeroed HandIn, which must be cleared even after a failure, and then has what was read
 * before the damage. They allow for what an editor or a mail program does to text. On success
 * there is a student, a seed and a sum of the questions. */
bool hand_in_read(const char *path, HandIn *hand_in, Error *err);
bool hand_in_parse(const char *text, HandIn *hand_in, Error *err);

void hand_in_clear(HandIn *hand_in);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(HandIn, hand_in_clear)

#endif
