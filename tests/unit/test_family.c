/* Families against a list of their pairs, and every measure on a rectangle against all pairs. */
#include "support.h"

#include "infer/test.h"

#include <string.h>

static void check_numbering(Family family)
{
    FamilyPair pair = { 0 };
    size_t count = 0;
    for (size_t from = 0; from < family.features; from++) {
        assert_int_equal(family_pairs_before(family, from), count);
        for (size_t to = from + 1; to < family.features; to++) {
            const bool belongs = (from < family.from_end && to >= family.to_start) ||
                                 (to < family.from_end && from >= family.to_start);
            require(family_has(family, from, to) == belongs && !family_has(family, to, from));
            if (!belongs)
                continue;
            require(family_next(family, &pair) && pair.from == from && pair.to == to);
            assert_int_equal(family_index(family, from, to), count++);
        }
    }
    assert_false(family_next(family, &pair));
    assert_int_equal(family_size(family), count);
}

TEST(pairs_are_numbered_in_order)
{
    for (size_t sizes = 0; sizes < 216; sizes++)
        check_numbering(family_between(sizes % 6, sizes / 6 % 6, sizes / 36));
}

static Edge edge_from_tile(Tile *tile, const EdgeSource *source, FamilyPair pair)
{
    const Block block = family_block(source->family, source_tile_side(source), pair.from, pair.to);
    if (memcmp(&block, &tile->block, sizeof block) != 0)
        tile_fill(tile, source, pair.from, pair.to);
    return tile_edge(tile, (pair.from - block.row) * block.columns + pair.to - block.column);
}

static void check_rectangle(Test *test, Family family)
{
    const Family all = test->source.family;
    g_autoptr(Tile) tile = tile_new(&test->source);
    g_autofree Edge *expected = NEW(Edge, family_size(all));
    for (FamilyPair pair = { 0 }; family_next(all, &pair);)
        expected[family_index(all, pair.from, pair.to)] = edge_from_tile(tile, &test->source, pair);
    test->source.family = family;
    tile->block = (Block){ 0 };
    for (FamilyPair pair = { 0 }; family_next(family, &pair);) {
        const Edge edge = edge_from_tile(tile, &test->source, pair);
        const Edge *whole = &expected[family_index(all, pair.from, pair.to)];
        require(edge_pair(&edge) == edge_pair(whole));
        assert_close(1 + edge.estimate, 1 + whole->estimate, 1e-9);
        assert_close(1 + edge.key, 1 + whole->key, 1e-9);
    }
    test->source.family = all;
}

TEST(an_edge_does_not_depend_on_its_family)
{
    enum { FEATURES = 30 };
    static const char *const lines[] = {
        "--edge pearson",
        "--edge covariance",
        "--edge spearman",
        "--edge kendall",
        "--edge bicor",
        "--edge dcor",
        "--edge mi",
        "--edge partial --penalty debiased",
        "--edge partial --penalty shrinkage",
        "--edge pearson --group g",
        "--edge spearman --group g",
        "--edge kendall --group g",
        "--edge bicor --group g",
    };
    Random random;
    random_seed(&random, 1);
    g_autoptr(Dataset) dataset = random_dataset(&random, FEATURES, 60, 25);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autofree char *line = g_strconcat(lines[i], " --features f*", NULL);
        g_autoptr(Analysis) analysis = analyse(line, dataset);
        const size_t from_only = 1 + random_index(&random, 20);
        const size_t both = i % 2 ? random_index(&random, 9) : 0;
        assert_int_equal(analysis->network->test->source.family.features, FEATURES);
        check_rectangle(analysis->network->test,
                        family_between(from_only, both, FEATURES - from_only - both));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_are_numbered_in_order),
        cmocka_unit_test(an_edge_does_not_depend_on_its_family),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
