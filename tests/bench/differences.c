/* Measures the error rates and power that corrlens-differences(7) quotes for how two networks
 * differ.
 *
 *     differences [RUNS [designs | PATTERN | COLUMN DATA]]
 *
 * "designs" measures the tests of single edges in several groups, slopes and pooled populations.
 * PATTERN picks made-up studies by their labels, as '*10+30*' does. DATA is a file and its options,
 * as one argument. The labels in its COLUMN are shuffled, in place of the made-up studies. */
#include "../unit/differing.h"
#include "base/numeric.h"

#include <stdio.h>

#define FDR "--threshold fdr "

static const Synthetic studies[] = {
    /* The groups do not differ. */
    { "normal", { 6, 6 }, FDR, { 0.5, 0.5 }, .features = 60 },
    { "normal", { 10, 30 }, FDR, { 0.7, 0.7 }, 60, .block = 30 },
    { "normal", { 10, 20 }, FDR "--adjust z", { 0.5, 0.5 }, .features = 60 },
    { "binary", { 10, 20 }, FDR, { 0.5, 0.5 }, .features = 60 },
    { "all-noisy", { 10, 30 }, FDR, { 0.5, 0.5 }, .features = 60 },
    { "log-normal", { 10, 30 }, FDR "--transform none", { 0.5, 0.5 }, .features = 60 },
    /* One block differs. */
    { "normal", { 30, 30 }, FDR, { 0, 0.7 }, 60, 10, .blocks = 1 },
    { "normal", { 15, 45 }, FDR, { 0.7, 0 }, 60, 10, .blocks = 1 },
    /* More that do not. */
    { "floored", { 15, 15 }, FDR, { 0.5, 0.5 }, .features = 60 },
    { "normal", { 10, 20 }, FDR "--edge spearman", { 0.5, 0.5 }, .features = 40 },
    { "log-normal",
      { 10, 30 },
      FDR "--edge covariance --transform none",
      { 0.5, 0.5 },
      .features = 40 },
    { "normal", { 15, 25 }, FDR "--missing pairwise", { 0.5, 0.5 }, 12, .missing = 0.05 },
    { "normal", { 30, 60 }, FDR "--edge partial", { 0.5, 0.5 }, 8, .block = 4 },
    { "littermates", { 24, 40 }, FDR "--cluster litter", { 0.5, 0.5 }, .features = 20 },
    { "normal", { 10, 20 }, FDR "--from f0,f1,f2", { 0.5, 0.5 }, .features = 60 },
    { "counts", { 10, 20 }, FDR, { 0.5, 0.5 }, .features = 100 },
    { "normal", { 8, 8 }, "", { 0, 0 }, .features = 1000 },
    /* These played no part in choosing the methods. */
    { "five-point", { 12, 48 }, FDR, { 0.6, 0.6 }, 50, .block = 25 },
    { "rare-binary", { 25, 35 }, FDR, { 0.6, 0.6 }, .features = 50 },
    { "mostly-zero", { 20, 40 }, FDR, { 0.6, 0.6 }, .features = 50 },
    { "log-normal", { 8, 32 }, FDR "--adjust z", { 0.6, 0.6 }, 40, .shift = 1 },
    { "few-noisy", { 14, 14 }, FDR, { 0.4, 0.4 }, 80, .block = 40 },
    { "u-shaped", { 20, 30 }, FDR "--adjust z", { 0.3, 0.3 }, 40, .shift = 0.5 },
    { "sparse-counts", { 15, 30 }, FDR, { 0.4, 0.4 }, .features = 80 },
    { "normal", { 5, 25 }, FDR, { 0.8, 0.8 }, 40, .block = 40 },
    { "normal", { 12, 36 }, FDR, { 0.8, 0 }, 120, 20, .blocks = 3 },
    { "five-point", { 40, 20 }, FDR, { 0.2, 0.8 }, 60, 15, .blocks = 2 },
    /* These are like the studies that showed the need to allow for noise in one group. */
    { "first-noisy", { 15, 45 }, "", { 0, 0 }, .features = 200 },
    { "first-noisy", { 10, 25 }, FDR, { 0.3, 0.3 }, .features = 50 },
    { "normal", { 15, 45 }, "", { 0.6, 0.2 }, 100, 10, .blocks = 10 },
};

#define POOLED "--adjust z --population pooled "
#define ALONG .design = "--along z"

/* Several groups, slopes and the pooled population, on data that tests/bench/calibration lacks and
 * that played no part in choosing their tests. No edge differs. */
static const Synthetic designs[] = {
    { "first-noisy", { 10, 50, 25 }, "", { 0.6, 0.6, 0.6 }, .features = 40 },
    { "rare-binary", { 20, 30, 40, 90 }, "", { 0.7, 0.7, 0.7, 0.7 }, .features = 40 },
    { "blurred-floor", { 12, 25, 60 }, "", { 0.8, 0.8, 0.8 }, .features = 40 },
    { "counts", { 6, 6, 9, 12, 30 }, "", { 0.5, 0.5, 0.5, 0.5, 0.5 }, .features = 100 },
    { "u-shaped", { 30, 45, 70 }, "--adjust z", { 0.4, 0.4, 0.4 }, 40, .shift = 0.7 },
    { "floored", { 15, 30, 60 }, "--edge spearman", { 0.8, 0.8, 0.8 }, .features = 40 },
    { "five-point",
      { 15, 30, 60 },
      "--edge kendall --adjust z",
      { 0.7, 0.7, 0.7 },
      .features = 30 },
    { "log-normal", { 12, 20, 50 }, "--edge bicor", { 0.7, 0.7, 0.7 }, .features = 30 },
    { "first-noisy", { 25, 75 }, "", { 0.6, 0.6 }, 40, ALONG, .shift = 2 },
    { "rare-binary", { 20, 130 }, "", { 0.7, 0.7 }, 40, ALONG, .shift = 4 },
    { "sparse-counts", { 30, 30 }, "", { 0.5, 0.5 }, 80, ALONG },
    { "u-shaped", { 25, 25 }, "", { 0.4, 0.4 }, 40, ALONG },
    { "floored", { 45, 45 }, "--edge spearman --adjust g", { 0.8, 0.8 }, 40, ALONG },
    { "first-noisy", { 30, 90 }, POOLED, { 0.5, 0.5 }, 40, .shift = 0.6 },
    { "rare-binary", { 50, 150 }, POOLED, { 0.5, 0.5 }, 40, .shift = 0.8, .drift = 0.4 },
    { "u-shaped", { 80, 120 }, POOLED, { 0.5, 0.5 }, 40, .shift = 0.8, .drift = 0.3 },
    { "blurred-floor", { 30, 40, 80 }, POOLED, { 0.5, 0.5, 0.5 }, 40, .shift = 0.4, .drift = 0.4 },
};

static double percent(double part, size_t whole)
{
    return whole ? 100 * part / (double)whole : NAN;
}

static void print_discoveries(const Discoveries *sums, size_t runs)
{
    printf("\t%.1f\t%.0f", percent(sums->false_share, runs),
           percent((double)sums->real_kept, sums->real));
}

/* Where nothing is real, the false discovery rate is the share of runs that keep anything. */
static void print_row(const char *label, const Differing *sums)
{
    printf("%s\t%zu\t%.1f\t%.1f\t%.2f", label, sums->runs,
           percent((double)sums->differing, sums->runs),
           percent((double)sums->below_5, sums->nulls),
           percent((double)sums->below_01, sums->nulls));
    print_discoveries(&sums->features, sums->runs);
    print_discoveries(&sums->edges, sums->runs);
    printf("\n");
    fflush(stdout);
}

static void shuffle_column(Dataset *dataset, const char *column, uint32_t seed)
{
    Random random;
    random_seed(&random, seed);
    double *labels = matrix_row(dataset->values, names_find(dataset->names, column));
    for (size_t i = dataset_samples(dataset); i > 1; i--) {
        const size_t other = random_index(&random, i);
        const double label = labels[other];
        labels[other] = labels[i - 1];
        labels[i - 1] = label;
    }
}

static void run_file(const char *column, const char *data, size_t runs)
{
    g_autofree char *line = g_strconcat(data, " " FDR "--group ", column, NULL);
    g_autoptr(Analysis) read = analysis_of_line(line);
    require(analysis_run(read, STAGE_COHORT, NULL, NULL));
    Differing sums = { 0 };
    for (uint32_t run = 1; run <= runs; run++) {
        shuffle_column(read->dataset, column, run);
        g_autoptr(Analysis) analysis = analysis_derive(read, &read->settings, read->demand);
        analysis->dataset = dataset_ref(read->dataset);
        differing_add(&sums, analysis, NULL);
    }
    print_row(data, &sums);
}

static char *study_label(const Synthetic *study)
{
    GString *label = g_string_new(study->kind);
    for (size_t g = 0; g < MOST_GROUPS && study->samples[g] > 0; g++)
        g_string_append_printf(label, "%s%zu", g ? "+" : " ", study->samples[g]);
    g_string_append_printf(label, " p=%zu r=%g,%g %s %s", study->features, study->correlation[0],
                           study->correlation[1], study->design ? study->design : "",
                           study->options);
    return g_string_free(label, FALSE);
}

static void run_studies(size_t runs, const char *pattern)
{
#pragma omp parallel for schedule(dynamic)
    for (size_t i = 0; i < G_N_ELEMENTS(studies); i++) {
        g_autofree char *label = study_label(&studies[i]);
        if (!g_pattern_match_simple(pattern, label))
            continue;
        const Differing sums = differing_run(&studies[i], runs, 100000 * ((uint32_t)i + 1));
#pragma omp critical(printing)
        print_row(label, &sums);
    }
}

static void run_designs(size_t runs)
{
    puts("study\truns\tstopped\ttests\tbelow_0.05\tbelow_0.001\tany_edge");
    for (size_t i = 0; i < G_N_ELEMENTS(designs); i++) {
        g_autofree char *label = study_label(&designs[i]);
        const Outcome sums =
            synthetic_run(&designs[i], &pearson_measure, runs, 100000 * ((uint32_t)i + 1));
        printf("%s\t%zu\t%zu\t%zu\t%.1f\t%.2f\t%.1f\n", label, sums.runs, sums.stopped,
               sums.nulls.tests, percent((double)sums.nulls.below[0], sums.nulls.tests),
               percent((double)sums.nulls.below[1], sums.nulls.tests),
               percent((double)sums.with_false, sums.runs - sums.stopped));
    }
}

int main(int count, char **words)
{
    numeric_init();
    const size_t runs = count > 1 ? g_ascii_strtoull(words[1], NULL, 10) : 100;
    if (count == 3 && text_equal(words[2], "designs")) {
        run_designs(runs);
        return 0;
    }
    puts("study\truns\twhole\tbelow_0.05\tbelow_0.001\tfeature_fdr\tfeature_power\tedge_fdr\tedge_"
         "power");
    if (count > 3)
        run_file(words[2], words[3], runs);
    else
        run_studies(runs, count > 2 ? words[2] : "*");
    return 0;
}
