#include "synthetic.h"

#include "base/numeric.h"

#include <gsl/gsl_randist.h>
#include <string.h>

enum { USUAL_FEATURES = 200, USUAL_BLOCK = 10, LITTER = 4 };

/* What a value may depend on. All the numbers are standard normal. */
typedef struct {
    double latent;     /* the value's own, correlated within its block */
    double of_feature; /* the same in every sample */
    double of_sample;  /* the same in every feature, and not recorded */
    double of_litter;  /* the same in one feature of four samples */
    double z;
    size_t feature, sample, group;
    gsl_rng *rng;
} Cell;

static double normal(const Cell *cell)
{
    return cell->latent;
}

static double log_normal(const Cell *cell)
{
    return exp(cell->latent);
}

static double binary(const Cell *cell)
{
    return cell->latent > 0;
}

static double rare_binary(const Cell *cell)
{
    return cell->latent > 1.04; /* 15% */
}

static double five_point(const Cell *cell)
{
    return CLAMP(round(3 + 1.2 * cell->latent), 1, 5);
}

static double floored(const Cell *cell)
{
    return fmax(cell->latent, 0.25); /* 60% at the floor */
}

static double mostly_zero(const Cell *cell)
{
    return cell->latent > 1.28 ? exp(2 * cell->latent) : 0; /* 90% zeros */
}

/* As background noise does, this parts the ties of a floor that holds 84% of the values. */
static double blurred_floor(const Cell *cell)
{
    return fmax(cell->latent, 1) + gsl_ran_gaussian_ziggurat(cell->rng, 0.02);
}

static double few_noisy(const Cell *cell)
{
    return cell->latent * (cell->sample % 14 == 0 ? 5 : 1);
}

static double all_noisy(const Cell *cell)
{
    return cell->latent * exp(0.7 * cell->of_sample);
}

static double first_noisy(const Cell *cell)
{
    return cell->group == 0 ? all_noisy(cell) : cell->latent;
}

static double expression(const Cell *cell)
{
    return exp(5 + 1.5 * cell->of_feature + 0.4 * cell->latent);
}

static double counts(const Cell *cell)
{
    return gsl_ran_poisson(cell->rng, expression(cell) * exp(0.5 * cell->of_sample));
}

/* The first gene has about a third of the reads, and varies widely. */
static double one_abundant(const Cell *cell)
{
    return cell->feature > 0 ? counts(cell)
                             : round(exp(10.7 + cell->latent + 0.5 * cell->of_sample));
}

static double abundance(const Cell *cell)
{
    return exp(cell->of_feature + cell->latent);
}

static double sparse_counts(const Cell *cell)
{
    return gsl_ran_poisson(cell->rng,
                           exp(2 * cell->of_feature + 1.5 * cell->latent + 0.6 * cell->of_sample));
}

static double u_shaped(const Cell *cell)
{
    return cell->latent + 0.5 * cell->of_feature * cell->z * cell->z;
}

static double littermates(const Cell *cell)
{
    return cell->latent + cell->of_litter;
}

typedef struct {
    const char *name;
    double (*value)(const Cell *cell);
    bool is_closed; /* each sample's values are scaled to sum to 100 */
} Kind;

static const Kind kinds[] = {
    { "normal", normal, false },           { "log-normal", log_normal, false },
    { "binary", binary, false },           { "rare-binary", rare_binary, false },
    { "five-point", five_point, false },   { "floored", floored, false },
    { "mostly-zero", mostly_zero, false }, { "blurred-floor", blurred_floor, false },
    { "few-noisy", few_noisy, false },     { "all-noisy", all_noisy, false },
    { "counts", counts, false },           { "one-abundant", one_abundant, false },
    { "percentages", abundance, true },    { "sparse-counts", sparse_counts, false },
    { "u-shaped", u_shaped, false },       { "littermates", littermates, false },
    { "first-noisy", first_noisy, false },
};

static const Kind *kind_of(const Synthetic *study)
{
    for (size_t k = 0; k < G_N_ELEMENTS(kinds); k++)
        if (text_equal(kinds[k].name, study->kind))
            return &kinds[k];
    give_up(study->kind, __FILE__, __LINE__);
}

static size_t features_of(const Synthetic *study)
{
    return study->features ? study->features : USUAL_FEATURES;
}

/* NOT_FOUND for a feature that is correlated with no other. */
static size_t block_of(const Synthetic *study, size_t feature)
{
    const size_t block = feature / (study->block ? study->block : USUAL_BLOCK);
    return study->blocks && block >= study->blocks ? NOT_FOUND : block;
}

static bool is_real(const Synthetic *study, size_t a, size_t b)
{
    bool differs = study->samples[1] == 0 && study->correlation[0] != 0;
    for (size_t g = 1; g < MOST_GROUPS && study->samples[g] > 0; g++)
        differs |= study->correlation[g] != study->correlation[0];
    differs |= study->drift != 0 && study->design && strstr(study->design, "--along");
    return differs && block_of(study, a) != NOT_FOUND && block_of(study, a) == block_of(study, b);
}

static size_t samples_of(const Synthetic *study)
{
    size_t n = 0;
    for (size_t g = 0; g < MOST_GROUPS; g++)
        n += study->samples[g];
    return n;
}

static size_t group_of(const Synthetic *study, size_t sample)
{
    size_t g = 0;
    for (; sample >= study->samples[g]; g++)
        sample -= study->samples[g];
    return g;
}

static Dataset *blank_dataset(const Synthetic *study)
{
    g_autoptr(Names) names = names_new();
    for (size_t f = 0; f < features_of(study); f++) {
        g_autofree char *name = g_strdup_printf("f%zu", f);
        names_add(names, name);
    }
    names_add(names, "g");
    names_add(names, "z");
    if (kind_of(study)->value == littermates)
        names_add(names, "litter");
    Dataset *dataset = demo_dataset(names, features_of(study), samples_of(study), NULL);
    require(dataset);
    return dataset;
}

static void draw_normals(gsl_rng *rng, double *x, size_t count)
{
    for (size_t i = 0; i < count; i++)
        x[i] = gsl_ran_gaussian_ziggurat(rng, 1);
}

/* `cell` comes with what belongs to the sample. */
static void draw_sample(const Synthetic *study, Cell cell, const double *of_feature,
                        const double *of_litter, gsl_vector *values)
{
    const Kind *kind = kind_of(study);
    const double correlation =
        study->correlation[group_of(study, cell.sample)] + study->drift * tanh(cell.z / 2);
    double common = 0;
    for (size_t f = 0; f < values->size; f++) {
        const size_t block = block_of(study, f);
        if (f == 0 || block == NOT_FOUND || block != block_of(study, f - 1))
            common = gsl_ran_gaussian_ziggurat(cell.rng, sqrt(correlation));
        cell.feature = f;
        cell.latent = common + gsl_ran_gaussian_ziggurat(cell.rng, sqrt(1 - correlation));
        cell.of_feature = of_feature[f];
        cell.of_litter = of_litter[f];
        gsl_vector_set(values, f, kind->value(&cell));
    }
    if (kind->is_closed)
        gsl_vector_scale(values, 100 / gsl_vector_sum(values));
    for (size_t f = 0; study->missing > 0 && f < values->size; f++)
        if (gsl_rng_uniform(cell.rng) < study->missing)
            gsl_vector_set(values, f, NAN);
}

Dataset *synthetic_dataset(const Synthetic *study, uint32_t seed)
{
    Dataset *dataset = blank_dataset(study);
    const size_t p = features_of(study);
    gsl_rng *rng = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(rng, seed);
    g_autofree double *of_feature = NEW(double, 2 * p);
    double *z = matrix_row(dataset->values, p + 1);
    draw_normals(rng, of_feature, p);
    draw_normals(rng, z, dataset_samples(dataset));
    for (size_t i = 0; i < dataset_samples(dataset); i++) {
        if (i % LITTER == 0)
            draw_normals(rng, of_feature + p, p);
        z[i] += study->shift * ((double)group_of(study, i) - 0.5);
        const Cell cell = { .of_sample = gsl_ran_gaussian_ziggurat(rng, 1),
                            .z = z[i],
                            .sample = i,
                            .group = group_of(study, i),
                            .rng = rng };
        gsl_vector_view values = gsl_matrix_subcolumn(dataset->values, i, 0, p);
        draw_sample(study, cell, of_feature, of_feature + p, &values.vector);
        matrix_row(dataset->values, p)[i] = (double)group_of(study, i);
        if (dataset_variables(dataset) > p + 2)
            matrix_row(dataset->values, p + 2)[i] = floor((double)i / LITTER);
    }
    gsl_rng_free(rng);
    return dataset;
}

/* What judges the edges of one run. */
typedef struct {
    const Synthetic *study;
    const Decision *decision;
    double keys[LEVEL_COUNT];
    size_t *originals; /* each feature's number before any was dropped */
    size_t false_kept;
} Referee;

static void count_tile(Referee *referee, const Tile *tile, Outcome *outcome)
{
    const Block *block = &tile->block;
    for (size_t row = 0; row < block->rows; row++) {
        for (size_t c = 0; c < block->columns; c++) {
            const size_t place = row * block->columns + c;
            if (isnan(tile->key[place]))
                continue;
            const bool real =
                referee->study && is_real(referee->study, referee->originals[block->row + row],
                                          referee->originals[block->column + c]);
            outcome->nulls.tests += !real;
            if (tile->key[place] < tile->least_key)
                continue;
            const Edge edge = tile_edge(tile, place);
            *(real ? &outcome->real_kept : &referee->false_kept) +=
                cut_keeps(&referee->decision->cut, &edge);
            for (size_t l = 0; l < LEVEL_COUNT && !real; l++)
                outcome->nulls.below[l] += edge.key > referee->keys[l];
        }
    }
}

void outcome_add(Outcome *outcome, Analysis *analysis, const Synthetic *study)
{
    outcome->runs++;
    if (!analysis_run(analysis, STAGE_VERDICT, NULL, NULL)) {
        outcome->stopped++;
        return;
    }
    const Test *test = analysis->network->test;
    const size_t p = cohort_features(analysis->cohort);
    if (!test_has_p(test))
        return;
    g_autofree size_t *originals = NEW(size_t, p);
    for (size_t f = 0; study && f < p; f++)
        originals[f] =
            names_find(analysis->dataset->names, cohort_feature_name(analysis->cohort, f));
    Referee referee = { study, &analysis->verdict->decision, .originals = originals };
    for (size_t l = 0; l < LEVEL_COUNT; l++)
        referee.keys[l] = trial_critical_key(test, trial_levels[l]);
    const size_t side = source_tile_side(&test->source);
    g_autoptr(Tile) tile = tile_new(&test->source);
    for (size_t row = 0; row < p; row += side) {
        for (size_t column = row; column < p; column += side) {
            tile->least_key = referee.keys[0];
            tile_fill(tile, &test->source, row, column);
            count_tile(&referee, tile, outcome);
        }
    }
    outcome->with_false += referee.false_kept > 0;
}

Analysis *analysis_of_line(const char *line)
{
    g_autofree char *whole = g_strconcat(line, " --threads 1", NULL);
    Analysis *analysis = NULL;
#pragma omp critical
    {
        const Settings settings = settings_from(whole);
        analysis = analysis_new(&settings.analysis, (Demand){ .reads = READS_DECISIONS });
    }
    return analysis;
}

Outcome synthetic_run(const Synthetic *study, const Measure *measure, size_t runs, uint32_t seed)
{
    const char *by_group = study->samples[1] ? "--group g" : "";
    g_autofree char *line =
        g_strdup_printf("--edge %s %s %s", measure->name, study->design ? study->design : by_group,
                        study->options ? study->options : "");
    g_autoptr(Analysis) blank = analysis_of_line(line);
    Outcome outcome = { 0 };
    for (uint32_t run = 0; run < runs; run++) {
        g_autoptr(Analysis) analysis = analysis_derive(blank, &blank->settings, blank->demand);
        analysis->dataset = synthetic_dataset(study, seed + run);
        outcome_add(&outcome, analysis, study);
    }
    for (size_t a = 0; a < features_of(study); a++)
        for (size_t b = 0; b < a; b++)
            outcome.real += runs * is_real(study, a, b);
    return outcome;
}
