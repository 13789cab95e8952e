/* A list of names that can be looked up the way users type them. */
#ifndef CORRLENS_BASE_NAMES_H
#define CORRLENS_BASE_NAMES_H

#include "base/error.h"

#include <stdint.h>

#define NOT_FOUND SIZE_MAX

typedef struct Names Names;

Names *names_new(void);
void names_free(Names *names);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Names, names_free)

/* PREFIX0001, PREFIX0002, ... The strings are made only when one is first read. No name can be
 * added to this list. */
Names *names_numbered(const char *prefix, size_t count);

/* Appends a copy of `name`, even if it is there already, and returns its index. */
size_t names_add(Names *names, const char *name);

/* The index of exactly this spelling, which is appended if it is new. */
size_t names_intern(Names *names, const char *name);

size_t names_count(const Names *names);
const char *names_at(const Names *names, size_t index);

/* Whether any name is there twice. */
bool names_repeat(const Names *names);

/* A copy in which repeats are numbered: "a", "a#2". Lists them in `repeated`, which may be NULL. */
Names *names_made_distinct(const Names *names, GPtrArray *repeated);

/* The first index with exactly this spelling, or NOT_FOUND. */
size_t names_exact(const Names *names, const char *name);

/* As names_exact, or else the one name that differs only in letter case, outer spaces, or the
 * apostrophe that keeps a spreadsheet from taking a name for a formula. */
size_t names_find(const Names *names, const char *name);

/* As names_find, but fails with a message that lists the names. `noun` is "column", "sample",
 * ... */
bool names_require(const Names *names, const char *name, const char *noun, size_t *index,
                   Error *err);

/* The indices (size_t) that a list such as "age,IL*" or "@FILE" names, each once, in the order
 * given; none for NULL. A name may itself hold commas; FILE has a name on each line. */
GArray *names_select(const Names *names, const char *list, const char *noun, Error *err);

/* The same, but a name in FILE that is not among `names` is added to `unknown`, and is an error
 * only if none is known. */
GArray *names_select_known(const Names *names, const char *list, const char *noun,
                           GPtrArray *unknown, Error *err);

/* As names_select, but as a flag for each name. The caller frees them. */
bool *names_mask(const Names *names, const char *list, const char *noun, Error *err);

/* Arrays of size_t: an empty one, and 0, 1, ..., count − 1. */
GArray *indices_new(void);
GArray *indices_below(size_t count);

static inline size_t indices_at(const GArray *indices, size_t i)
{
    return g_array_index(indices, size_t, i);
}

/* Index k of `count` that are spread evenly over 0 to total − 1. */
static inline size_t index_spread(size_t k, size_t count, size_t total)
{
    return k * total / count;
}

/* Copies the values at the indices to `out`, and returns `out`. */
static inline double *indices_gather(const GArray *indices, const double *values, double *out)
{
    for (size_t i = 0; i < indices->len; i++)
        out[i] = values[indices_at(indices, i)];
    return out;
}

#endif
