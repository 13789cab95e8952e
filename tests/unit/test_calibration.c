/* How often true nulls are rejected, and how often real edges are found. The rates are printed. */
#include "support.h"

typedef struct {
    const char *line;
    size_t samples, in_first_group;
    bool skewed;
    double
        correlation[2]; /* of features 2k and 2k + 1, in each group; if both 0, all pairs count */
} Scenario;

enum { FEATURES = 40, ROUNDS = 100 };

static Dataset *draw(const Scenario *scenario, Random *random)
{
    Dataset *dataset =
        random_dataset(random, FEATURES, scenario->samples, scenario->in_first_group);
    for (size_t f = 0; f < FEATURES; f += 2) {
        double *x = matrix_row(dataset->values, f);
        double *y = matrix_row(dataset->values, f + 1);
        for (size_t i = 0; i < scenario->samples; i++) {
            const double r = scenario->correlation[i >= scenario->in_first_group];
            y[i] = r * x[i] + sqrt(1 - r * r) * y[i];
            x[i] = scenario->skewed ? exp(x[i]) : x[i];
            y[i] = scenario->skewed ? exp(y[i]) : y[i];
        }
    }
    return dataset;
}

/* The shares of edges with p below each of two levels. */
static void rejections(const Scenario *scenario, const double *levels, double *shares)
{
    Random random;
    random_seed(&random, 1);
    size_t tests = 0;
    shares[0] = shares[1] = 0;
    for (size_t round = 0; round < ROUNDS; round++) {
        g_autoptr(Dataset) dataset = draw(scenario, &random);
        g_autofree char *line = g_strconcat(scenario->line, " --threads 1", NULL);
        g_autoptr(Analysis) analysis = analyse(line, dataset);
        const EdgeList *all = &analysis->network->strongest;
        for (const Edge *edge = all->edges; edge < all->edges + all->count; edge++) {
            if (scenario->correlation[1] != 0 && edge->from / 2 != edge->to / 2)
                continue;
            const double p =
                analysis_report(analysis, analysis->verdict->correction, edge).uncertainty.p;
            shares[0] += p < levels[0];
            shares[1] += p < levels[1];
            tests++;
        }
    }
    shares[0] /= (double)tests;
    shares[1] /= (double)tests;
    print_message("%5.2f%% < %g, %5.2f%% < %g of %zu: n = %zu, %s %s\n", 100 * shares[0], levels[0],
                  100 * shares[1], levels[1], tests, scenario->samples,
                  scenario->skewed ? "log-normal" : "normal", scenario->line);
}

static const double usual_levels[] = { 0.05, 0.001 };

TEST(calibrated_tests_hold_their_level)
{
    static const Scenario nulls[] = {
        { "", 40, 0, false, { 0, 0 } },
        { "", 40, 0, true, { 0, 0 } },
        { "--adjust z", 40, 0, true, { 0, 0 } },
        { "--edge spearman --adjust z", 40, 0, true, { 0, 0 } },
        { "--edge kendall", 40, 0, true, { 0, 0 } },
        { "--edge bicor", 200, 0, true, { 0, 0 } },
        { "--edge dcor", 40, 0, true, { 0, 0 } },
        { "--edge mi", 40, 0, true, { 0, 0 } },
        { "--edge partial", 100, 0, true, { 0, 0 } },
        { "--edge spearman --group g", 100, 20, false, { 0.8, 0.8 } },
        { "--edge kendall --group g", 100, 20, false, { 0.8, 0.8 } },
        { "--group g --adjust z", 100, 20, true, { 0, 0 } },
        { "--edge covariance --group g --adjust z --basis quadratic --folds 5",
          40,
          20,
          false,
          { 0, 0 } },
    };
    for (size_t s = 0; s < G_N_ELEMENTS(nulls); s++) {
        double shares[2];
        rejections(&nulls[s], usual_levels, shares);
        assert_true(shares[0] < 0.065 && shares[1] < 0.003);
    }
}

TEST(classical_tests_do_not)
{
    double shares[2];
    rejections(&(Scenario){ "--inference classical", 40, 0, true, { 0, 0 } }, usual_levels, shares);
    assert_true(shares[1] > 0.005);
    rejections(&(Scenario){ "--edge bicor --inference classical", 200, 0, true, { 0, 0 } },
               usual_levels, shares);
    assert_true(shares[0] > 0.06);
    rejections(&(Scenario){ "--edge covariance --group g --adjust z --basis quadratic --folds 5 "
                            "--inference classical",
                            40,
                            20,
                            false,
                            { 0, 0 } },
               usual_levels, shares);
    assert_true(shares[0] > 0.08);
}

TEST(calibrated_tests_keep_their_power)
{
    double shares[2];
    rejections(&(Scenario){ "", 40, 0, false, { 0.8, 0.8 } }, (const double[]){ 0.05, 1e-6 },
               shares);
    assert_true(shares[1] > 0.85);
    rejections(&(Scenario){ "--group g --edge covariance", 300, 150, false, { 0.2, 0.65 } },
               usual_levels, shares);
    assert_true(shares[0] > 0.9);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calibrated_tests_hold_their_level),
        cmocka_unit_test(classical_tests_do_not),
        cmocka_unit_test(calibrated_tests_keep_their_power),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
