/* A family is the set of pairs of features that is tested. Whatever counts, numbers or lists those
 * pairs does so here.
 *
 * Each pair has one end in a "from" set of features and the other in a "to" set. The features are
 * ordered so that those in the from set alone come first, then those in both sets, and then those
 * in the to set alone. When every feature is in both sets, the family is all pairs.
 *
 * A pair is always written with from < to. Pair order is by `from`, and then by `to`. */
#ifndef CORRLENS_EDGE_FAMILY_H
#define CORRLENS_EDGE_FAMILY_H

#include "prepare/cohort.h"

typedef struct {
    size_t features;
    size_t from_end; /* the from set is the features before this one */
    size_t to_start; /* the to set is the features from this one on; at most from_end */
} Family;

static inline Family family_between(size_t from_only, size_t both, size_t to_only)
{
    return (Family){ from_only + both + to_only, from_only + both, from_only };
}

static inline Family family_all(size_t features)
{
    return family_between(0, features, 0);
}

static inline bool family_is_all(Family family)
{
    return family.to_start == 0 && family.from_end == family.features;
}

/* The size of the to set. That of the from set is from_end. */
static inline size_t family_to_count(Family family)
{
    return family.features - family.to_start;
}

/* The family that an analysis of this cohort tests. */
Family family_of(const Cohort *cohort);

static inline bool family_has(Family family, size_t from, size_t to)
{
    return from < to && from < family.from_end && to >= family.to_start && to < family.features;
}

/* The same, for ends in either order. */
static inline bool family_joins(Family family, size_t a, size_t b)
{
    return family_has(family, MIN(a, b), MAX(a, b));
}

/* A feature is the `from` of one pair with each feature from the returned one to the last. If it is
 * the `from` of no pair, the result is family.features. */
static inline size_t family_first_to(Family family, size_t from)
{
    return from < family.from_end ? MAX(from + 1, family.to_start) : family.features;
}

/* The number of pairs whose `from` is less than this one, which may be any number. */
static inline size_t family_pairs_before(Family family, size_t from)
{
    const size_t rows = MIN(from, family.from_end);
    const size_t in_both = rows - MIN(rows, family.to_start);
    return rows * (family.features - family.to_start) - in_both * (in_both + 1) / 2;
}

static inline size_t family_size(Family family)
{
    return family_pairs_before(family, family.from_end);
}

/* The position in pair order, from 0, of a pair that the family has. */
static inline size_t family_index(Family family, size_t from, size_t to)
{
    return family_pairs_before(family, from) + to - family_first_to(family, from);
}

typedef struct {
    size_t from, to;
} FamilyPair;

/* Steps through the pairs in order:
 *     for (FamilyPair pair = { 0 }; family_next(family, &pair);) */
bool family_next(Family family, FamilyPair *pair);

/* A rectangle of the features × features matrix: `rows` features starting at `row`, against
 * `columns` features starting at `column`. */
typedef struct {
    size_t row, column, rows, columns;
} Block;

static inline size_t block_size(const Block *block)
{
    return block->rows * block->columns;
}

/* The matrix is cut into a grid of squares of `side` features. This is the square that holds
 * (from, to), without its rows outside the from set and its columns outside the to set. That may
 * leave a size of 0. */
Block family_block(Family family, size_t side, size_t from, size_t to);

/* Whether any cell of a family's block is above the diagonal, and so a pair of the family. */
static inline bool block_has_pairs(const Block *block)
{
    return block_size(block) > 0 && block->row + 1 < block->column + block->columns;
}

/* The number of squares of that grid that hold a pair. */
size_t family_block_count(Family family, size_t side);

/* In a row of a family's block, the columns from this one on are pairs of the family. The earlier
 * ones lie on or below the diagonal. Both are counted from the block's corner. */
static inline size_t block_first_column(const Block *block, size_t row)
{
    return MAX(block->row + row + 1, block->column) - block->column;
}

#endif
