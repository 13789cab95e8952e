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
} Tabled;

static void fill(const EdgeSource *source, Tile *tile)
{
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        const Edge edge = tile_edge(tile, place);
        tile->key[place] = ((const Tabled *)source)->keys[edge.from * source->features + edge.to];
        tile->estimate[place] = -tile->key[place];
    }
}

static void tabled_clear(Tabled *tabled)
{
    g_free(tabled->keys);
    g_free(tabled->sorted);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tabled, tabled_clear)

static Tabled tabled_draw(Random *random, size_t p, double real, bool ties)
{
    Tabled tabled = { { .features = p, .fill = fill }, NEW(double, p *p), NEW(double, p *p), 0 };
    const double shift = 1 + 6 * random_uniform(random);
    for (size_t i = 0; i < p; i++) {
        for (size_t j = i + 1; j < p; j++) {
            double key =
                fabs(1.05 * random_normal(random) + (random_uniform(random) < real) * shift);
            key = ties ? round(key * 8) / 8 : key;
            const bool defined = random_uniform(random) > 0.01;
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
        const CorrectionInput family = {
            &tabled->source, histogram, { KEY_IS_T, df }, procedure, pow(random_uniform(random), 2),
            depths[d]
        };
        Error err;
        g_autoptr(Correction) correction = correction_new(&family, NULL, &err);
        require(correction);
        size_t kept = 0;
        for (size_t i = 0; i < m; i++) {
            const double key = tabled->sorted[i];
            const double actual = correction_adjusted(correction, key);
            kept += expected[i] <= family.level;
            require((key >= correction->cut.least) == (expected[i] <= family.level));
            require(actual >= expected[i] * (1 - 1e-10));
            if (key >= family.exact_from)
                assert_close(actual, expected[i], 1e-10);
        }
        assert_int_equal(correction->kept, kept);
    }
}

static void check_family(Random *random, size_t p, double real, bool ties)
{
    g_auto(Tabled) tabled = tabled_draw(random, p, real, ties);
    g_autoptr(KeyHistogram) histogram = key_histogram_new(pair_count(p), 0, 0);
    const Selection selection = { .ranking = ties ? BY_SIZE : BY_KEY,
                                  .most = 1 + random_index(random, 3000) };
    EdgeList list;
    Error err;
    require(strongest_find(&tabled.source, &selection, key_histogram_consumer(histogram), &list,
                           NULL, &err));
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
        reaching +=
            at / p < at % p && (tabled.keys[at] > last->key ||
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
        check_family(&random, 2 + random_index(&random, round < 20 ? 8 : 150),
                     round % 4 ? pow(random_uniform(&random), 3) : 0, round % 5 == 0);
    }
}

TEST(families_too_large_to_hold_match_a_full_sort)
{
    Random random;
    random_seed(&random, 2);
    threads_use(32); /* each may then hold the least, and two cores do nearly all the work */
    check_family(&random, 1300, 0.95, false);
    threads_use(2);
    check_family(&random, 1100, 0.001, true);
}

TEST(a_cancelled_pass_says_so)
{
    Random random;
    random_seed(&random, 3);
    g_auto(Tabled) tabled = tabled_draw(&random, 50, 0, false);
    Progress progress = { .cancelled = true };
    Error err;
    assert_false(sweep(&tabled.source, NULL, NULL, "testing", &progress, &err));
    assert_int_equal(err.kind, ERROR_CANCELLED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_families_match_a_full_sort),
        cmocka_unit_test(families_too_large_to_hold_match_a_full_sort),
        cmocka_unit_test(a_cancelled_pass_says_so),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
