/* LIONESS against its definition, in long double; and a contrast's groups against each alone. */
#include "support.h"

#include "base/numeric.h"
#include "edge/lioness.h"
#include "topic/edges/group_edges.h"

/* Two passes over the samples other than `skipped`. */
static long double covariance(const gsl_matrix *values, size_t j, size_t k, size_t skipped)
{
    const double *x = matrix_row(values, j);
    const double *y = matrix_row(values, k);
    const long double m = values->size2 - (skipped != NOT_FOUND);
    long double means[2] = { 0, 0 };
    long double sum = 0;
    for (size_t i = 0; i < values->size2; i++) {
        means[0] += i == skipped ? 0 : x[i] / m;
        means[1] += i == skipped ? 0 : y[i] / m;
    }
    for (size_t i = 0; i < values->size2; i++)
        sum += i == skipped ? 0 : (x[i] - means[0]) * (y[i] - means[1]);
    return sum / (m - 1);
}

static long double spreads(const gsl_matrix *values, size_t j, size_t k, size_t skipped)
{
    return sqrtl(covariance(values, j, j, skipped) * covariance(values, k, k, skipped));
}

static double brute_force(const gsl_matrix *values, bool correlations, size_t i, size_t j, size_t k)
{
    const long double n = values->size2;
    const long double whole =
        covariance(values, j, k, NOT_FOUND) / (correlations ? spreads(values, j, k, NOT_FOUND) : 1);
    const long double without =
        covariance(values, j, k, i) / (correlations ? spreads(values, j, k, i) : 1);
    return (double)(n * whole - (n - 1) * without);
}

/* Every other feature has an outlier of 1 to 1e14, in one of three samples. */
static gsl_matrix *wild_values(uint32_t seed, size_t p, size_t n)
{
    Random random;
    random_seed(&random, seed);
    gsl_matrix *values = gsl_matrix_alloc(p, n);
    for (size_t f = 0; f < p; f++) {
        for (size_t i = 0; i < n; i++)
            matrix_row(values, f)[i] = 5 + random_normal(&random);
        if (f % 2)
            matrix_row(values, f)[f % 3 * (n - 1) / 2] *= pow(10, 14 * random_uniform(&random));
    }
    return values;
}

/* Of the largest size that the edge could have, since the definition itself subtracts. */
static const double tolerance = 1e-10;

static void check_sample(const gsl_matrix *values, bool correlations, const Lioness *lioness,
                         size_t i, const double *strengths)
{
    for (size_t j = 0; j < values->size1; j++) {
        double sum = 0;
        double allowed = 0;
        for (size_t k = 0; k < values->size1; k++) {
            if (k == j)
                continue;
            const double expected = brute_force(values, correlations, i, j, k);
            const double actual = lioness_value(lioness, i, j, k, lioness_whole(lioness, j, k));
            const double unit = correlations ? 1 : (double)spreads(values, j, k, NOT_FOUND);
            require(fabs(actual - expected) <= tolerance * unit);
            allowed += tolerance * unit;
            sum += fabs(expected);
        }
        require(fabs(strengths[j] - sum) <= allowed);
    }
}

TEST(equals_brute_force)
{
    for (uint32_t seed = 0; seed < 40; seed++) {
        /* The first two span more than one tile. */
        const size_t n = 4 + seed;
        g_autoptr(gsl_matrix) values = wild_values(seed + 1, seed < 2 ? 150 : 9, n);
        Error err;
        g_autoptr(Lioness) lioness = lioness_new(values, seed % 2, &err);
        require(lioness);
        g_autoptr(gsl_matrix) strengths = lioness_strengths(lioness, NULL, &err);
        require(strengths);
        for (size_t i = 0; i < n; i++)
            check_sample(values, seed % 2, lioness, i, matrix_row(strengths, i));
    }
}

TEST(strengths_do_not_depend_on_threads)
{
    g_autoptr(gsl_matrix) values = wild_values(7, 500, 11);
    Error err;
    g_autoptr(Lioness) lioness = lioness_new(values, true, &err);
    require(lioness);
    threads_use(1);
    g_autoptr(gsl_matrix) one = lioness_strengths(lioness, NULL, &err);
    threads_use(3);
    g_autoptr(gsl_matrix) three = lioness_strengths(lioness, NULL, &err);
    threads_use(0);
    require(one && three && gsl_matrix_equal(one, three));
}

static void check_groups(const char *settings, Dataset *dataset)
{
    g_autofree char *line = g_strconcat(settings, " --group g", NULL);
    g_autoptr(Analysis) contrast = analyse(line, dataset);
    const Edge edge = source_edge(analysis_source(contrast), 1, 3);
    const GroupEdges edges = group_edges(contrast, &edge);
    for (size_t g = 0; g < 2; g++) {
        g_autofree char *own = g_strdup_printf("%s --where g=%zu", settings, g);
        g_autoptr(Analysis) alone = analyse(own, dataset);
        const EdgeReport expected = report_of(alone, 1, 3);
        require(expected.uncertainty.p > 0);
        assert_close(edges.groups[g].edge.estimate, expected.edge.estimate, 1e-9);
        assert_close(edges.groups[g].uncertainty.lower, expected.uncertainty.lower, 1e-9);
        assert_close(edges.groups[g].uncertainty.upper, expected.uncertainty.upper, 1e-9);
        assert_close(edges.groups[g].uncertainty.p, expected.uncertainty.p, 1e-9);
    }
}

TEST(each_group_is_as_if_alone)
{
    static const char *const lines[] = {
        "--edge pearson",
        "--edge covariance --adjust z",
        "--edge spearman --adjust z",
        "--edge kendall",
        "--edge bicor --level 0.8",
        "--edge partial --adjust z",
        "--inference classical --adjust z",
    };
    Random random;
    random_seed(&random, 3);
    g_autoptr(Dataset) dataset = random_dataset(&random, 5, 70, 30);
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        check_groups(lines[i], dataset);
    matrix_row(dataset->values, 1)[4] = matrix_row(dataset->values, 3)[50] = NAN;
    check_groups("--missing pairwise", dataset);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equals_brute_force),
        cmocka_unit_test(strengths_do_not_depend_on_threads),
        cmocka_unit_test(each_group_is_as_if_alone),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
