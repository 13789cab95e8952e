/* Error rates and power with gaps, curved covariates, repeated people and principal components.
 * CORRLENS_CASES multiplies the runs and prints the rates; CORRLENS_SEED chooses other draws. */
#include "support.h"

#include "base/numeric.h"

#include <stdlib.h>

typedef enum { FLAT, STRAIGHT, U_SHAPED, LOGARITHMIC, WAVY } Effect;
typedef enum { NORMAL, SKEWED, BINARY } Noise;

/* The covariate z is normal, or where there are `visits` the person. */
typedef struct {
    const char *name, *options;
    size_t samples, features, runs;
    size_t first_group; /* 0 for one group */
    Noise noise;
    Effect effect;
    double size;     /* of the effect, in SDs of the noise */
    size_t affected; /* features with the effect; 0 for all */
    double missing;
    bool missing_by_z; /* only samples with z above 0 lose values */
    double linked;     /* the correlation within blocks of 10 */
    size_t visits;     /* of each person */
    bool drops_out;    /* people leave after any visit */
    double drift;      /* the SD of each person's own slope in time */
    size_t factors;    /* hidden ones, behind every feature */
} Scenario;

typedef struct {
    double runs, nulls, below_05, below_001, runs_keeping, linked, found, curved, tested;
} Rates;

static size_t number_from(const char *name)
{
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : 1;
}

static double effect_at(Effect effect, double z)
{
    if (effect == U_SHAPED)
        return z * z / M_SQRT2;
    if (effect == LOGARITHMIC)
        return 3 * log(fmax(z + 3, 0.2));
    return effect == WAVY ? M_SQRT2 * sin(2.5 * z) : effect == STRAIGHT ? z : 0;
}

/* Turns z into the factor "subject", and returns each sample's visit. */
static double *enrol(const Scenario *scenario, Random *random, Dataset *dataset)
{
    Names *names = names_new();
    for (size_t v = 0; v <= scenario->features; v++)
        names_add(names, names_at(dataset->names, v));
    names_add(names, "subject");
    names_free(dataset->names);
    dataset->names = names;
    Variable *person = &dataset->variables[scenario->features + 1];
    person->type = TYPE_FACTOR;
    person->levels = names_new();
    double *visit = NEW(double, scenario->samples);
    for (size_t i = 0, left = 0; i < scenario->samples; i++, left--) {
        visit[i] = left ? visit[i - 1] + 1 : 0;
        if (left == 0) {
            g_autofree char *name = g_strdup_printf("p%04zu", i);
            names_add(person->levels, name);
            left =
                scenario->drops_out ? 1 + random_index(random, scenario->visits) : scenario->visits;
        }
        matrix_row(dataset->values, scenario->features + 1)[i] =
            (double)names_count(person->levels) - 1;
    }
    return visit;
}

static void add_people(const Scenario *scenario, Random *random, const double *visit, double *x)
{
    double level = 0;
    double slope = 0;
    for (size_t i = 0; i < scenario->samples; i++) {
        level = visit[i] > 0 ? level : 3 * random_normal(random);
        slope = visit[i] > 0 ? slope : scenario->drift * random_normal(random);
        x[i] += (scenario->noise == BINARY ? 0 : level) + slope * visit[i];
    }
}

/* `hidden` has a row for each block, and then for each factor. */
static void draw_feature(const Scenario *scenario, Random *random, const gsl_matrix *hidden,
                         const double *z, size_t f, double *x)
{
    const bool is_affected = !scenario->affected || f < scenario->affected;
    const double size = is_affected ? scenario->size * (0.5 + random_uniform(random)) : 0;
    for (size_t i = 0; i < scenario->samples; i++) {
        const double e = sqrt(1 - scenario->linked) * x[i] +
                         sqrt(scenario->linked) * matrix_row(hidden, f / 10)[i];
        x[i] = scenario->noise == SKEWED ? exp(e) / 2 : scenario->noise == BINARY ? e > 0.8 : e;
        x[i] += size * effect_at(scenario->effect, z[i]);
    }
    for (size_t k = 0; k < scenario->factors; k++) {
        const double loading = random_normal(random);
        for (size_t i = 0; i < scenario->samples; i++)
            x[i] += loading * matrix_row(hidden, scenario->features - 1 - k)[i];
    }
    for (size_t i = 0; scenario->missing > 0 && i < scenario->samples; i++)
        if (random_uniform(random) < scenario->missing && (!scenario->missing_by_z || z[i] > 0))
            x[i] = NAN;
}

static Dataset *draw(const Scenario *scenario, Random *random)
{
    const size_t p = scenario->features;
    Dataset *dataset = random_dataset(random, p, scenario->samples, scenario->first_group);
    g_autoptr(Dataset) hidden = random_dataset(random, p, scenario->samples, 0);
    g_autofree double *visit = scenario->visits ? enrol(scenario, random, dataset) : NULL;
    for (size_t f = 0; f < p; f++) {
        double *x = matrix_row(dataset->values, f);
        draw_feature(scenario, random, hidden->values, matrix_row(dataset->values, p + 1), f, x);
        if (visit)
            add_people(scenario, random, visit, x);
    }
    return dataset;
}

static void count_edge(const Scenario *scenario, const Analysis *analysis, const Edge *edge,
                       Rates *rates, bool *keeps)
{
    const bool is_kept = cut_keeps(&analysis->verdict->decision.cut, edge);
    if (scenario->linked > 0 && edge->from / 10 == edge->to / 10) {
        rates->linked++;
        rates->found += is_kept;
    } else if (!isnan(edge->key)) {
        const double p = key_probability(analysis->network->test->null_distribution, edge->key);
        rates->nulls++;
        rates->below_05 += p < 0.05;
        rates->below_001 += p < 0.001;
        *keeps |= is_kept;
    }
}

static void count_run(const Scenario *scenario, const Analysis *analysis, Rates *rates)
{
    const EdgeSource *source = &analysis->network->test->source;
    const size_t side = source_tile_side(source);
    g_autoptr(Tile) tile = tile_new(source);
    bool keeps = false;
    for (size_t from = 0; from < source->family.features; from += side) {
        for (size_t to = from; to < source->family.features; to += side) {
            tile_fill(tile, source, from, to);
            for (size_t at = 0; at < block_size(&tile->block); at++) {
                const Edge edge = tile_edge(tile, at);
                if (edge.from < edge.to)
                    count_edge(scenario, analysis, &edge, rates, &keeps);
            }
        }
    }
    rates->runs_keeping += keeps;
    rates->tested++;
}

static Analysis *analyse_drawn(const Scenario *scenario, Random *random)
{
    g_autoptr(Dataset) dataset = draw(scenario, random);
    g_autofree char *line =
        g_strconcat("--threads 1 --transform none --missing pairwise --basis auto ",
                    scenario->options, scenario->first_group ? " --group g" : "", NULL);
    return analyse(line, dataset);
}

static Rates measure(const Scenario *scenario)
{
    Random random;
    random_seed(&random,
                (uint32_t)number_from("CORRLENS_SEED") + g_str_hash(scenario->name) % 100000);
    Rates rates = { .runs = (double)(scenario->runs * number_from("CORRLENS_CASES")) };
    for (size_t run = 0; run < (size_t)rates.runs; run++) {
        g_autoptr(Analysis) analysis = analyse_drawn(scenario, &random);
        rates.curved += analysis->fit->terms > 1;
        if (test_has_p(analysis->network->test))
            count_run(scenario, analysis, &rates);
    }
    if (getenv("CORRLENS_CASES"))
        print_message(
            "%-34s size %4.1f / %4.2f  any %4.1f  power %4.1f  curve %3.0f  tested %.0f of %.0f\n",
            scenario->name, 100 * rates.below_05 / rates.nulls, 100 * rates.below_001 / rates.nulls,
            100 * rates.runs_keeping / rates.tested, 100 * rates.found / rates.linked,
            100 * rates.curved / rates.runs, rates.tested, rates.runs);
    return rates;
}

/* A count is within its limit, but for two standard deviations of Poisson chance. */
static bool is_within(double count, double limit)
{
    return count <= limit + 2 * sqrt(limit);
}

static void check_sizes(const Scenario *scenarios, size_t count)
{
    size_t wrong = 0;
    for (const Scenario *each = scenarios; each < scenarios + count; each++) {
        const Rates rates = measure(each);
        if (rates.tested == rates.runs && rates.nulls > 0 &&
            is_within(rates.below_05, 0.065 * rates.nulls) &&
            is_within(rates.below_001, 0.003 * rates.nulls) &&
            is_within(rates.runs_keeping, 0.07 * rates.runs))
            continue;
        print_error("%s misses a rate\n", each->name);
        wrong++;
    }
    assert_int_equal(wrong, 0);
}

TEST(tests_hold_with_gaps)
{
    static const Scenario scenarios[] = {
        { "3% gaps", "", 40, 60, 4, .missing = 0.03 },
        { "20% gaps, n = 12, adjusted", "--adjust z", 12, 60, 4, .effect = STRAIGHT, .size = 2,
          .missing = 0.2 },
        { "gaps by z, adjusted", "--adjust z", 40, 60, 4, .effect = STRAIGHT, .size = 2,
          .missing = 0.6, .missing_by_z = true },
        { "skewed gaps, spline, 5 folds", "--adjust z --basis spline:3 --folds 5", 60, 60, 4,
          .noise = SKEWED, .missing = 0.1 },
        { "binary gaps, adjusted", "--adjust z", 30, 60, 4, .noise = BINARY, .missing = 0.1 },
        { "gaps, covariance, adjusted", "--adjust z --edge covariance", 40, 60, 4,
          .effect = STRAIGHT, .size = 1, .missing = 0.1 },
        { "gaps, Spearman, adjusted", "--adjust z --edge spearman", 30, 40, 4, .effect = STRAIGHT,
          .size = 1, .missing = 0.1 },
        { "gaps, contrast, adjusted", "--adjust z", 80, 60, 4, 20, .effect = STRAIGHT, .size = 1,
          .missing = 0.1 },
        { "skewed gaps, contrast", "", 60, 60, 4, 30, .noise = SKEWED, .missing = 0.1 },
    };
    check_sizes(scenarios, G_N_ELEMENTS(scenarios));
}

TEST(gaps_cost_little_power)
{
    const Rates rates =
        measure(&(Scenario){ "power, 3% gaps", "", 40, 200, 6, .missing = 0.03, .linked = 0.6 });
    assert_true(rates.found >= 0.35 * rates.linked);
}

TEST(an_automatic_basis_follows_curves)
{
    static const Scenario scenarios[] = {
        { "U, n = 200", "--adjust z", 200, 200, 2, .effect = U_SHAPED, .size = 0.6 },
        { "weak U, n = 200", "--adjust z", 200, 200, 2, .effect = U_SHAPED, .size = 0.15 },
        { "U, n = 20", "--adjust z", 20, 100, 4, .effect = U_SHAPED, .size = 0.6 },
        { "U in 8 of 200", "--adjust z", 100, 200, 2, .effect = U_SHAPED, .size = 1,
          .affected = 8 },
        { "log, n = 1,000", "--adjust z", 1000, 100, 2, .effect = LOGARITHMIC, .size = 1 },
        { "wave, n = 300", "--adjust z", 300, 100, 2, .effect = WAVY, .size = 0.6 },
        { "U with gaps, contrast", "--adjust z", 120, 60, 4, 50, .effect = U_SHAPED, .size = 1,
          .missing = 0.05 },
        { "six, U, n = 20", "--adjust z", 20, 6, 100, .effect = U_SHAPED, .size = 0.5 },
        { "six, weak U, n = 100", "--adjust z", 100, 6, 100, .effect = U_SHAPED, .size = 0.25 },
        { "six, U in two", "--adjust z", 60, 6, 100, .effect = U_SHAPED, .size = 0.7,
          .affected = 2 },
        { "six, log, n = 1,000", "--adjust z", 1000, 6, 30, .effect = LOGARITHMIC, .size = 1 },
        { "six, wave, n = 1,000", "--adjust z", 1000, 6, 30, .effect = WAVY, .size = 1 },
    };
    check_sizes(scenarios, G_N_ELEMENTS(scenarios));
}

TEST(an_automatic_basis_leaves_lines_straight)
{
    static const Scenario scenarios[] = {
        { "line, n = 20", "--adjust z", 20, 40, 20, .effect = STRAIGHT, .size = 1 },
        { "skewed line with gaps", "--adjust z", 100, 40, 20, .noise = SKEWED, .effect = STRAIGHT,
          .size = 3, .missing = 0.1 },
        { "six, line, n = 1,000", "--adjust z", 1000, 6, 40, .effect = STRAIGHT, .size = 1 },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(scenarios); s++) {
        const Rates rates = measure(&scenarios[s]);
        assert_true(is_within(rates.curved, 0.1 * rates.runs));
    }
}

TEST(tests_hold_within_people)
{
    static const Scenario scenarios[] = {
        { "20 people, 4 visits", "--adjust subject", 80, 60, 4, .visits = 4 },
        { "8 people, 2 visits", "--adjust subject", 16, 60, 4, .visits = 2 },
        { "30 people, 2 visits, skewed", "--adjust subject", 60, 60, 4, .noise = SKEWED,
          .visits = 2 },
        { "30 people, 2 visits, binary", "--adjust subject", 60, 60, 4, .noise = BINARY,
          .visits = 2 },
        { "600 people, 2 visits", "--adjust subject", 1200, 40, 1, .visits = 2 },
        { "1 to 3 visits, gaps", "--adjust subject", 90, 60, 4, .missing = 0.05, .visits = 3,
          .drops_out = true },
        { "20 people drift, 6 visits", "--adjust subject", 120, 60, 4, .visits = 6, .drift = 1 },
        { "10 people drift, gaps", "--adjust subject", 50, 60, 4, .missing = 0.05, .visits = 5,
          .drift = 1 },
        { "6 people drift, 10 visits", "--adjust subject", 60, 60, 4, .visits = 10, .drift = 0.5 },
        { "drift, contrast", "--adjust subject", 160, 60, 4, 60, .visits = 4, .drift = 1 },
    };
    check_sizes(scenarios, G_N_ELEMENTS(scenarios));
    const Rates rates = measure(&(Scenario){ "power, 20 people, 4 visits", "--adjust subject", 80,
                                             100, 2, .linked = 0.6, .visits = 4 });
    assert_true(rates.found >= 0.5 * rates.linked);
}

TEST(components_have_tests_where_they_hold)
{
    static const Scenario scenarios[] = {
        { "pc:2 of 200", "--adjust pc:2", 60, 200, 2, .factors = 2 },
        { "pc:4 of 300, one factor", "--adjust pc:4", 30, 300, 1, .factors = 1 },
        { "pc:2 of 200, gaps", "--adjust pc:2", 60, 200, 2, .missing = 0.1, .factors = 2 },
        { "pc:1 of 200, contrast", "--adjust pc:1", 60, 200, 2, 30, .factors = 1 },
    };
    check_sizes(scenarios, G_N_ELEMENTS(scenarios));
    assert_true(
        measure(&(Scenario){ "pc:1 of 10", "--adjust pc:1", 100, 10, 5, .factors = 1 }).tested ==
        0);
}

/* Whatever least_key is, estimates keep their bits, and so do the keys that reach it. */
static void check_screen(const EdgeSource *source, double least_key)
{
    g_autoptr(Tile) exact = tile_new(source);
    g_autoptr(Tile) screened = tile_new(source);
    screened->least_key = least_key;
    tile_fill(exact, source, 0, 30);
    tile_fill(screened, source, 0, 30);
    for (size_t at = 0; at < block_size(&exact->block); at++) {
        assert_close(screened->estimate[at], exact->estimate[at], 0);
        if (exact->key[at] >= least_key)
            assert_close(screened->key[at], exact->key[at], 0);
        else if (!isnan(exact->key[at]) && least_key < ESTIMATES_ONLY)
            assert_true(screened->key[at] < least_key && screened->key[at] >= exact->key[at]);
    }
}

TEST(screening_pairs_with_gaps_changes_no_key_that_matters)
{
    static const char *const options[] = { "",
                                           "--adjust z",
                                           "--inference classical",
                                           "--edge covariance",
                                           "--edge covariance --adjust z",
                                           "--edge covariance --inference classical",
                                           "--edge spearman",
                                           "--edge kendall" };
    Random random;
    random_seed(&random, 5);
    for (size_t k = 0; k < 4 * G_N_ELEMENTS(options); k++) {
        const Scenario scenario = {
            "", options[k / 4], 36, 48, 1, k % 2 * 14, k & 2 ? SKEWED : NORMAL, .missing = 0.04
        };
        g_autoptr(Analysis) analysis = analyse_drawn(&scenario, &random);
        check_screen(&analysis->network->test->source, 0.5);
        check_screen(&analysis->network->test->source, 2.5);
        check_screen(&analysis->network->test->source, ESTIMATES_ONLY);
    }
}

/* The noise of the whole table would differ from a pair's, so these features have none. */
TEST(a_pair_with_gaps_is_tested_as_its_shared_samples_are)
{
    Random random;
    random_seed(&random, 3);
    for (size_t k = 0; k < 40; k++) {
        const Scenario scenario = {
            "", "", 80, 2, 1, k % 2 * 35, (Noise)(k % 3), .missing = 0.08, .linked = 0.5
        };
        g_autoptr(Dataset) dataset = draw(&scenario, &random);
        g_autofree char *own =
            g_strconcat("--transform none --missing pairwise", k % 2 ? " --group g" : "", NULL);
        g_autofree char *common = g_strconcat(own, " --missing drop-samples", NULL);
        g_autoptr(Analysis) pairwise = analyse(own, dataset);
        g_autoptr(Analysis) shared = analyse(common, dataset);
        const EdgeReport actual = report_of(pairwise, 0, 1);
        const EdgeReport expected = report_of(shared, 0, 1);
        assert_close(actual.samples, expected.samples, 0);
        assert_close(actual.uncertainty.lower, expected.uncertainty.lower, 1e-8);
        assert_close(actual.uncertainty.p, expected.uncertainty.p, 1e-8);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_hold_with_gaps),
        cmocka_unit_test(gaps_cost_little_power),
        cmocka_unit_test(an_automatic_basis_follows_curves),
        cmocka_unit_test(an_automatic_basis_leaves_lines_straight),
        cmocka_unit_test(tests_hold_within_people),
        cmocka_unit_test(components_have_tests_where_they_hold),
        cmocka_unit_test(screening_pairs_with_gaps_changes_no_key_that_matters),
        cmocka_unit_test(a_pair_with_gaps_is_tested_as_its_shared_samples_are),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
