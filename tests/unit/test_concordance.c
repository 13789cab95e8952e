/* Each way of counting concordance, against the definition summed over all pairs of samples. */
#include "support.h"

#include "edge/concordance.h"

static int sign_of(const Ranks *ranks, size_t feature, size_t i, size_t j)
{
    const double *x = matrix_row(ranks->values, feature);
    return (x[i] > x[j]) - (x[i] < x[j]);
}

static void check_pair(const Ranks *ranks, size_t x, size_t y, double total, double squares)
{
    const size_t m = ranks->samples;
    g_autofree double *nets = NEW(double, m);
    g_autofree double *in_x = NEW(double, m);
    g_autofree double *in_y = NEW(double, m);
    for (size_t i = 0; i < m; i++) {
        for (size_t j = 0; j < m; j++) {
            nets[i] += sign_of(ranks, x, i, j) * sign_of(ranks, y, i, j);
            in_x[i] += sign_of(ranks, x, i, j) != 0;
            in_y[i] += sign_of(ranks, y, i, j) != 0;
        }
    }
    assert_true(total == vector_sum(nets, m));
    const double pairs[] = { vector_sum(in_x, m), vector_sum(in_y, m) };
    for (size_t i = 0; i < m; i++)
        nets[i] -= total * (in_x[i] / pairs[0] + in_y[i] / pairs[1]) / 2;
    assert_close(squares + 1, vector_dot(nets, nets, m) + 1, 1e-9);
}

/* Features 0 and 1 have no ties, 2 has a few, 3 to 5 have most samples in one run (the lowest, a
 * middle one and the highest), and 6 is 0 reversed. The rest have no ties. */
static Dataset *tied_dataset(size_t features, size_t m)
{
    Random random;
    random_seed(&random, (uint32_t)m);
    Dataset *dataset = random_dataset(&random, features, m, m / 2);
    for (size_t i = 0; i < m; i++) {
        double *x = dataset->values->data + i;
        x[2 * m] = round(20 * x[2 * m]);
        x[3 * m] = fmax(x[3 * m], 0.5);
        x[4 * m] = fabs(x[4 * m]) < 1 ? 0 : x[4 * m];
        x[5 * m] = fmin(x[5 * m], -0.5);
        x[6 * m] = -x[0];
    }
    return dataset;
}

/* A rank needs two bytes from 256 samples on. A strip of two is counted in order. */
TEST(every_strip_gives_the_sums_of_the_definition)
{
    enum { P = 30 };
    static const size_t sizes[] = { 24, 255, 256, MOST_SAMPLES_COMPARED };
    static const size_t strips[][2] = { { 0, 20 }, { 6, 20 }, { 1, 2 } };
    for (size_t s = 0; s < G_N_ELEMENTS(sizes); s++) {
        g_autoptr(Dataset) dataset = tied_dataset(P, sizes[s]);
        g_autoptr(Analysis) analysis = analyse("--edge kendall --transform none", dataset);
        g_autoptr(Ranks) ranks = ranks_new(analysis->fit->groups, INFERENCE_CLASSICAL, false, NULL);
        for (size_t k = 0; k < G_N_ELEMENTS(strips); k++) {
            g_autoptr(Concordance) strip = concordance_new(ranks, strips[k][0], strips[k][1]);
            for (size_t x = 0; x < 6; x++) {
                ConcordanceSums sums;
                concordance_sum(strip, x, 0, &sums);
                for (size_t l = 0; l < concordance_width(strip); l += l < 6 ? 1 : 13)
                    check_pair(ranks, x, strips[k][0] + l, sums.totals[l], sums.squares[l]);
            }
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_strip_gives_the_sums_of_the_definition),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
