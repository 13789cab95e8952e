#include "trial.h"

#include "infer/graphical.h"

#include <gsl/gsl_randist.h>

/* Only pairs within a band are tested, so the cost grows with the features and not their square. */
enum { BAND = 8, FEATURES = 12 * BAND, STEPS = 4, T_DF = 6 };

const char *const shape_names[] = { "normal", "t6", "log-normal", "five-point", "zero-heavy" };
const double trial_levels[] = { 0.05, 0.001, 1e-6 };

/* The normal quantiles of 10, 30, 70 and 90%, and of 70, 85, 93 and 98%. */
static const double five_point_steps[STEPS] = { -1.2816, -0.5244, 0.5244, 1.2816 };
static const double zero_heavy_steps[STEPS] = { 0.5244, 1.0364, 1.4758, 2.0537 };

static const double *steps_of(Shape shape)
{
    return shape == FIVE_POINT ? five_point_steps : zero_heavy_steps;
}

static double shaped(Shape shape, double z)
{
    if (shape < FIVE_POINT)
        return shape == LOG_NORMAL ? exp(z) : z;
    int value = 0;
    for (size_t s = 0; s < STEPS; s++)
        value += z > steps_of(shape)[s];
    return value;
}

/* Two steps' covariance is the integral of the normal density over the correlation, here by the
 * midpoint rule in its arcsine. */
static double step_covariance(double a, double b, double latent)
{
    enum { POINTS = 64 };
    const double width = asin(latent) / POINTS;
    double sum = 0;
    for (size_t i = 0; i < POINTS; i++) {
        const double r = sin(((double)i + 0.5) * width);
        sum += exp(-(a * a - 2 * r * a * b + b * b) / (2 * (1 - r * r)));
    }
    return sum * width / (2 * G_PI);
}

/* Of two features, given the correlation of the normal variables behind them. */
static double shape_covariance(Shape shape, double latent)
{
    if (shape == LOG_NORMAL)
        return G_E * expm1(latent);
    if (shape < FIVE_POINT)
        return shape == T6 ? latent * T_DF / (T_DF - 2) : latent;
    double sum = 0;
    for (size_t j = 0; j < STEPS; j++)
        for (size_t k = 0; k < STEPS; k++)
            sum += step_covariance(steps_of(shape)[j], steps_of(shape)[k], latent);
    return sum;
}

static double latent_correlation(Shape shape, double correlation)
{
    const double wanted = correlation * shape_covariance(shape, 1);
    double latent = 0;
    for (int bit = 1; bit <= 24; bit++)
        if (shape_covariance(shape, latent + ldexp(1, -bit)) <= wanted)
            latent += ldexp(1, -bit);
    return latent;
}

typedef struct {
    const Scenario *scenario;
    size_t clique; /* features that are linked to one another */
    double shared[MOST_GROUPS], own[MOST_GROUPS], scale[MOST_GROUPS];
    gsl_rng *rng; /* several times as fast as R's normals */
} Sampler;

static Sampler sampler_new(const Scenario *scenario, size_t clique, uint32_t seed)
{
    Sampler sampler = { .scenario = scenario, .clique = clique };
    for (size_t g = 0; g < MOST_GROUPS; g++) {
        const double latent = latent_correlation(scenario->shape, scenario->correlation[g]);
        sampler.shared[g] = sqrt(latent);
        sampler.own[g] = sqrt(1 - latent);
        sampler.scale[g] = (1 + scenario->doubled[g]) / sqrt(shape_covariance(scenario->shape, 1));
    }
    sampler.rng = gsl_rng_alloc(gsl_rng_taus2);
    gsl_rng_set(sampler.rng, seed);
    return sampler;
}

/* Under t6 a band shares its scale, so its unlinked pairs are uncorrelated but not independent. */
static void draw_band(const Sampler *sampler, gsl_matrix *values, size_t first, size_t sample)
{
    const Shape shape = sampler->scenario->shape;
    const size_t g = sample >= sampler->scenario->samples[0];
    const double scale =
        sampler->scale[g] * (shape == T6 ? sqrt(T_DF / gsl_ran_chisq(sampler->rng, T_DF)) : 1);
    double common = 0;
    for (size_t f = first; f < first + BAND; f++) {
        if (f % sampler->clique == 0)
            common = gsl_ran_gaussian_ziggurat(sampler->rng, sampler->shared[g]);
        matrix_row(values, f)[sample] =
            scale *
            shaped(shape, common + gsl_ran_gaussian_ziggurat(sampler->rng, sampler->own[g]));
    }
}

static void draw(const Sampler *sampler, Cohort *cohort)
{
    for (size_t first = 0; first < FEATURES; first += BAND)
        for (size_t i = 0; i < cohort->values->size2; i++)
            draw_band(sampler, cohort->values, first, i);
    double *z = matrix_row(cohort->dataset->values, FEATURES + 1);
    for (size_t i = 0; i < cohort->values->size2; i++)
        z[i] = gsl_ran_gaussian_ziggurat(sampler->rng, 1);
}

Test *trial_test(const Fit *fit, const Measure *measure, Inference inference, size_t first,
                 size_t count)
{
    const size_t groups = MIN(fit->cohort->group_count, MOST_GROUPS);
    g_autofree size_t *features = NEW(size_t, count);
    for (size_t f = 0; f < count; f++)
        features[f] = first + f;
    Fit some = *fit;
    gsl_matrix_view rows[MOST_GROUPS];
    for (size_t g = 0; g < groups; g++) {
        gsl_matrix *all = fit->groups[g].values;
        rows[g] = gsl_matrix_submatrix(all, first, 0, count, all->size2);
        some.groups[g].values = &rows[g].matrix;
        some.groups[g].features = features;
    }
    Error err;
    const GraphicalOptions graph = { .penalty = &plain_penalty,
                                     .inference = inference,
                                     .testable = true };
    const EstimatorOptions recipe = { .inference = inference, .for_contrast = groups > 1 };
    return measure->is_graphical
               ? graphical_test(&some, &graph, NULL, &err)
               : test_measure(design_of(fit->cohort), measure, &recipe, some.groups, true, &err);
}

double trial_critical_key(const Test *test, double level)
{
    if (test->null_distribution.kind == KEY_IS_Q) {
        double key = 0;
        for (int bit = 12; bit >= -30; bit--)
            if (key_probability(test->null_distribution, key + ldexp(1, bit)) > level)
                key += ldexp(1, bit);
        return key;
    }
    return test->null_distribution.kind == KEY_IS_SURPRISAL
               ? -log(level)
               : tail_quantile(1 - level, test->null_distribution.df);
}

/* What judges the edges of one test. */
typedef struct {
    const Test *test;
    double keys[LEVEL_COUNT];
    Coverage coverage; /* its level is 0 where intervals are not counted */
} Judge;

static Judge judge_new(const Test *test, const Measure *measure)
{
    Judge judge = { .test = test };
    for (size_t l = 0; l < LEVEL_COUNT; l++)
        judge.keys[l] = trial_critical_key(test, trial_levels[l]);
    if (!design_compares(test->design) &&
        (measure == &pearson_measure || measure == &covariance_measure))
        judge.coverage = test_coverage(test, 0.95);
    return judge;
}

static void count_edge(const Judge *judge, const Edge *edge, double truth, Tally *tally)
{
    if (isnan(edge->key))
        return;
    tally->tests++;
    for (size_t l = 0; l < LEVEL_COUNT; l++)
        tally->below[l] += edge->key > judge->keys[l];
    if (judge->coverage.level > 0) {
        const Uncertainty uncertainty = test_uncertainty(judge->test, edge, judge->coverage);
        tally->covered += uncertainty.lower <= truth && truth <= uncertainty.upper;
    }
}

/* The null of dcor and mi is independence, so their pairs come from two neighbouring bands. */
static void count_test(const Sampler *sampler, const Test *test, Trial *trial)
{
    const Judge judge = judge_new(test, trial->measure);
    const size_t apart = trial->measure->depends_on_n ? BAND : 0;
    g_autoptr(Tile) tile = tile_new(&test->source);
    for (size_t first = 0; first < test->source.family.features; first += BAND + apart) {
        tile->block = (Block){ first, first + apart, BAND, BAND };
        test->source.fill(&test->source, tile);
        for (size_t place = 0; place < block_size(&tile->block); place++) {
            const Edge edge = tile_edge(tile, place);
            if (edge.from >= edge.to)
                continue;
            if (edge.from / sampler->clique == edge.to / sampler->clique)
                count_edge(&judge, &edge, sampler->scenario->correlation[0], &trial->linked);
            else
                count_edge(&judge, &edge, 0, &trial->unlinked);
        }
    }
}

static void count_fit(const Sampler *sampler, const Fit *fit, Inference inference, Trial *trial)
{
    const size_t together = trial->measure->is_graphical ? BAND : FEATURES;
    for (size_t first = 0; first < FEATURES; first += together) {
        g_autoptr(Test) test = trial_test(fit, trial->measure, inference, first, together);
        if (test && test_has_p(test))
            count_test(sampler, test, trial);
    }
}

static Analysis *blank_cohort(const Scenario *scenario)
{
    g_autofree char *line = g_strconcat(scenario->options, " --threads 1",
                                        scenario->samples[1] ? " --group g" : "", NULL);
    const Settings settings = settings_from(line);
    Analysis *analysis = test_analysis_new(&settings);
    Random random;
    random_seed(&random, 1);
    analysis->dataset = random_dataset(
        &random, FEATURES, scenario->samples[0] + scenario->samples[1], scenario->samples[0]);
    Error err;
    require(analysis_run(analysis, STAGE_COHORT, NULL, &err));
    return analysis;
}

void trials_run(const Scenario *scenario, size_t pairs, uint32_t seed, Trial *trials, size_t count)
{
    g_autoptr(Analysis) analysis = NULL;
#pragma omp critical
    analysis = blank_cohort(scenario);
    const Sampler sampler = sampler_new(scenario, trials->measure->is_graphical ? 2 : 4, seed);
    for (size_t drawn = 0; drawn < pairs; drawn += FEATURES * (sampler.clique - 1) / 2) {
        draw(&sampler, analysis->cohort);
        Error err;
        const FitOptions options = settings_fit_options(&analysis->settings);
        g_autoptr(Fit) fit = fit_new(analysis->cohort, &options, NULL, &err);
        require(fit);
        for (size_t t = 0; t < count; t++)
            count_fit(&sampler, fit, settings_inference(&analysis->settings), &trials[t]);
    }
    gsl_rng_free(sampler.rng);
}

double tally_percent(const Tally *tally, size_t count)
{
    return 100 * (double)count / (double)tally->tests;
}
