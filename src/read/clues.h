/* The evidence in a table of which way it lies. */
#ifndef CORRLENS_READ_CLUES_H
#define CORRLENS_READ_CLUES_H

#include "read/frame.h"

/* What the clues look at. */
typedef struct {
    const Frame *frame;
    const ReadOptions *options;
    size_t name_column;
    const Names *row_names; /* empty if there are none */
} Scene;

/* The first sure clue decides. Failing that, the weak ones must agree; a faint one, such as rows
 * with no names, decides alone, cancels one weak clue and yields to two. SAMPLES_AUTO if that
 * leaves it open; otherwise `evidence` gets a clause to follow "because". */
Orientation clues_weigh(const Scene *scene, const char **evidence);

#endif
