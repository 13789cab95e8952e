#include "edge/family.h"

Family family_of(const Cohort *cohort)
{
    const size_t both = cohort_features(cohort) - cohort->from_only - cohort->to_only;
    return family_between(cohort->from_only, both, cohort->to_only);
}

bool family_next(Family family, FamilyPair *pair)
{
    pair->to = MAX(pair->to + 1, family_first_to(family, pair->from));
    if (pair->to >= family.features)
        pair->to = family_first_to(family, ++pair->from);
    return pair->to < family.features;
}

Block family_block(Family family, size_t side, size_t from, size_t to)
{
    const size_t row = from - from % side;
    const size_t column = MAX(to - to % side, family.to_start);
    const size_t end = MIN(to - to % side + side, family.features);
    if (row >= family.from_end || column >= end)
        return (Block){ row, column, 0, 0 };
    return (Block){ row, column, MIN(side, family.from_end - row), end - column };
}

size_t family_block_count(Family family, size_t side)
{
    size_t count = 0;
    for (size_t row = 0; family_first_to(family, row) < family.features; row += side)
        count += (family.features - 1) / side + 1 - family_first_to(family, row) / side;
    return count;
}
