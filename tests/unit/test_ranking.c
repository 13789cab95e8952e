/* The histogram and the top-K piles, against sorting every edge. */
#include "support.h"

#include "base/numeric.h"
#include "base/tail.h"

static const double df = 30;

/* Keys from a table: null ones, a share of real ones, some undefined, and ties if rounded. */
typedef struct {
    EdgeSource source;
    double *keys;
    double *sorted; /* the defined ones, ascending */
    size_t defined;
    atomic_size_t *fills; /* of tiles */
} Tabled;

static void fill(const EdgeSource *source, Tile *tile)
{
    (*((const Tabled *)source)->fills)++;
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        tile->key[place] =
            ((const Tabled *)source)->keys[edge.from * source->family.features + edge.to];
        tile->estimate[place] = -tile->key[place];
    }
}

static void tabled_clear(Tabled *tabled)
{
    g_free(tabled->keys);
    g_free(tabled->sorted);
    g_free(tabled->fills);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tabled, tabled_clear)

/* By the definition: one end in each set. */
static bool belongs(Family family, size_t i, size_t j)
{
    return i < j && ((i < family.from_end && j >= family.to_start) ||
                     (j < family.from_end && i >= family.to_start));
}

/* Cells outside the family have a key so large that any use of one would show. */
static Tabled tabled_draw(Random *random, Family family, double real, bool ties)
{
    const size_t p = family.features;
    Tabled tabled = { .source = { .family = family, .fill = fill },
                      .keys = NEW(double, p *p),
                      .sorted = NEW(double, p *p),
                      .fills = NEW(atomic_size_t, 1) };
    vector_fill(tabled.keys, p * p, 1000);
    const double shift = 1 + 6 * random_uniform(random);
    for (size_t i = 0; i < p; i++) {
        for (size_t j = i + 1; j < p; j++) {
            double key =
                fabs(1.05 * random_normal(random) + (random_uniform(random) < real) * shift);
            key = ties ? round(key * 8) / 8 : key;
            const bool defined = random_uniform(random) > 0.01;
            if (!belongs(family, i, j))
                continue;
            tabled.keys[i * p + j] = defined ? key : NAN;
            if (defined)
                tabled.sorted[tabled.defined++] = key;
        }
    }
    vector_sort(tabled.sorted, tabled.defined);
    return tabled;
}

/* The definitions in R's p.adjust, for keys in ascending order. */
static double *adjust_by_definition(const Tabled *tabled, const Procedure *procedure)
{
    const size_t m = tabled->defined;
    double *adjusted = NEW(double, m);
    double factor = 1;
    for (size_t i = 2; procedure->any_dependence && i <= m; i++)
        factor += 1 / (double)i;
    double value = procedure->steps_down ? 0 : 1;
    for (size_t step = 0; step < m; step++) {
        const size_t i = procedure->steps_down ? m - 1 - step : step;
        const double p = tail_probability(tabled->sorted[i], df);
        value = procedure->steps_down ? fmin(1, fmax(value, (double)(i + 1) * p))
                                      : fmin(value, factor * (double)m / (double)(m - i) * p);
        adjusted[i] = value;
    }
    return adjusted;
}

static void check_procedure(const Tabled *tabled, const KeyHistogram *histogram,
                            const Procedure *procedure, Random *random)
{
    const size_t m = tabled->defined;
    g_autofree double *expected = adjust_by_definition(tabled, procedure);
    const double depths[] = { INFINITY,
                              m ? tabled->sorted[m - 1 - random_index(random, MIN(m, 500))] : 0,
                              0 };
    for (size_t d = 0; d < G_N_ELEMENTS(depths); d++) {
        const CorrectionInput input = { &tabled->source,
                                        histogram,
                                        { KEY_IS_T, .df = df },
                                        procedure,
                                        pow(random_uniform(random), 2),
                                        depths[d] };
        Error err;
        g_autoptr(Correction) correction = correction_new(&input, NULL, &err);
        require(correction);
        size_t kept = 0;
        for (size_t i = 0; i < m; i++) {
            const double key = tabled->sorted[i];
            const double actual = correction_adjusted(correction, key);
            kept += expected[i] <= input.level;
            require((key >= correction->cut.least) == (expected[i] <= input.level));
            require(actual >= expected[i] * (1 - 1e-10));
            if (key >= input.exact_from)
                assert_close(actual, expected[i], 1e-10);
        }
        assert_int_equal(correction->kept, kept);
    }
}

static size_t tiles_with_pairs(const EdgeSource *source)
{
    const size_t p = source->family.features;
    const size_t side = source_tile_side(source);
    g_autofree bool *seen = NEW(bool, p *p);
    size_t count = 0;
    for (size_t at = 0; at < p * p; at++) {
        bool *tile = &seen[at / p / side * p + at % p / side];
        if (belongs(source->family, at / p, at % p) && !*tile) {
            *tile = true;
            count++;
        }
    }
    assert_int_equal(family_block_count(source->family, side), count);
    return count;
}

static void check_family(Random *random, Family family, double real, bool ties)
{
    const size_t p = family.features;
    g_auto(Tabled) tabled = tabled_draw(random, family, real, ties);
    g_autoptr(KeyHistogram) histogram = key_histogram_new(family_size(family), 0, 0);
    const Selection selection = { .ranking = ties ? BY_SIZE : BY_KEY,
                                  .most = 1 + random_index(random, 3000) };
    EdgeList list;
    Error err;
    require(strongest_find(&tabled.source, &selection, key_histogram_consumer(histogram), &list,
                           NULL, &err));
    assert_int_equal(*tabled.fills, tiles_with_pairs(&tabled.source));
    key_histogram_finish(histogram);
    assert_int_equal(key_histogram_total(histogram), tabled.defined);
    assert_int_equal(list.count, MIN(selection.most, tabled.defined));
    for (size_t i = 0; i < list.count; i++) {
        const Edge *edge = &list.edges[i];
        require(edge->key == tabled.sorted[tabled.defined - 1 - i]);
        require(edge->key == tabled.keys[edge->from * p + edge->to]);
        require(i == 0 || edge[-1].key > edge->key || edge_pair(edge - 1) < edge_pair(edge));
    }
    /* Of the edges that tie for the last place, the earliest pairs are the ones listed. */
    size_t reaching = 0;
    for (size_t at = 0; list.count > 0 && at < p * p; at++) {
        const Edge *last = &list.edges[list.count - 1];
        reaching += belongs(family, at / p, at % p) &&
                    (tabled.keys[at] > last->key ||
                     (tabled.keys[at] == last->key && at <= last->from * p + last->to));
    }
    assert_int_equal(reaching, list.count);
    g_free(list.edges);
    check_procedure(&tabled, histogram, &by_procedure, random);
    check_procedure(&tabled, histogram, &bh_procedure, random);
    check_procedure(&tabled, histogram, &holm_procedure, random);
}

TEST(small_families_match_a_full_sort)
{
    Random random;
    random_seed(&random, 1);
    for (size_t round = 0; round < 60; round++) {
        threads_use(1 + round % 3);
        check_family(&random, family_all(2 + random_index(&random, round < 20 ? 8 : 150)),
                     round % 4 ? pow(random_uniform(&random), 3) : 0, round % 5 == 0);
    }
}

TEST(rectangular_families_match_a_full_sort)
{
    Random random;
    random_seed(&random, 4);
    for (size_t round = 0; round < 60; round++) {
        threads_use(1 + round % 3);
        const size_t most = round < 20 ? 4 : 130;
        const size_t from_only = 1 + random_index(&random, round % 7 ? most : 1);
        const size_t both = round % 2 ? random_index(&random, most) : 0;
        const size_t to_only = (both == 0) + random_index(&random, most);
        check_family(&random, family_between(from_only, both, to_only),
                     pow(random_uniform(&random), 3), round % 5 == 0);
    }
    check_family(&random, family_between(0, 3, 700), 0.1, false);
    check_family(&random, family_between(700, 0, 900), 0.95, false);
}

TEST(families_too_large_to_hold_match_a_full_sort)
{
    Random random;
    random_seed(&random, 2);
    threads_use(32); /* each may then hold the least, and two cores do nearly all the work */
    check_family(&random, family_all(1300), 0.95, false);
    threads_use(2);
    check_family(&random, family_all(1100), 0.001, true);
}

/* Raises another consumer's least_key after the first tile, as a scan does. */
static void raise_next(Consumer *consumer, const Tile *tile G_GNUC_UNUSED,
                       size_t thread G_GNUC_UNUSED)
{
    consumer->next->least_key = 1;
}

/* A histogram that is told of no pairs has room for 2¹⁸ keys a thread. Of these two million keys,
 * more than twice that many are above 1, and more than that again are below. */
TEST(a_histogram_that_skips_weak_keys_may_run_out_of_room)
{
    Random random;
    random_seed(&random, 4);
    g_auto(Tabled) tabled = tabled_draw(&random, family_all(2000), 0, false);
    g_autoptr(KeyHistogram) histogram = key_histogram_new(0, 0, 0);
    Consumer raiser = { .digest = raise_next, .next = key_histogram_consumer(histogram) };
    require(sweep(&tabled.source, &raiser, NULL, "testing", NULL, NULL));
    key_histogram_finish(histogram);
    assert_int_equal(key_histogram_total(histogram), tabled.defined);
    for (int least = 1; least <= 3; least++) {
        bool wanted[KEY_BINS];
        for (size_t bin = 0; bin < KEY_BINS; bin++)
            wanted[bin] = bin >= key_bin(least);
        const size_t count = vector_count_reaching(tabled.sorted, tabled.defined, least);
        g_autofree double *keys =
            key_histogram_gather(histogram, &tabled.source, wanted, NULL, NULL);
        assert_memory_equal(keys, tabled.sorted + tabled.defined - count, count * sizeof *keys);
    }
}

TEST(a_cancelled_pass_says_so)
{
    Random random;
    random_seed(&random, 3);
    g_auto(Tabled) tabled = tabled_draw(&random, family_all(50), 0, false);
    Progress progress = { .cancelled = true };
    Error err;
    assert_false(sweep(&tabled.source, NULL, NULL, "testing", &progress, &err));
    assert_int_equal(err.kind, ERROR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_families_match_a_full_sort),
        cmocka_unit_test(rectangular_families_match_a_full_sort),
        cmocka_unit_test(families_too_large_to_hold_match_a_full_sort),
        cmocka_unit_test(a_histogram_that_skips_weak_keys_may_run_out_of_room),
        cmocka_unit_test(a_cancelled_pass_says_so),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
