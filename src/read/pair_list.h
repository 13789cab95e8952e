/* A file of known edges, as pairs of a dataset's variables. Immutable, and shared by reference. */
#ifndef CORRLENS_READ_PAIR_LIST_H
#define CORRLENS_READ_PAIR_LIST_H

#include "base/names.h"
#include "base/progress.h"

/* Two indices as one number, in the order of edge_pair. */
static inline uint64_t pair_code(size_t a, size_t b)
{
    return (uint64_t)MIN(a, b) << 32 | MAX(a, b);
}

/* Sorts an array of such codes, and drops the repeats. */
void pair_codes_sort(GArray *codes);

typedef struct {
    GArray *pairs;    /* codes of indices into the names; sorted and distinct */
    GPtrArray *notes; /* how the file was read, and what was left out */
} PairList;

/* Reads a list with two columns of names, or an adjacency matrix. Direction is ignored. Fails if
 * the file can be read in several ways, or holds no pair of the `names`. */
PairList *pair_list_read(const char *path, const Names *names, Progress *progress, Error *err);
void pair_list_unref(PairList *list);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PairList, pair_list_unref)

#endif
