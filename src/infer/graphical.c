#include "infer/graphical.h"

#include "base/numeric.h"
#include "edge/cosine.h"
#include "infer/debiased.h"

#include <string.h>

enum { OWN_PLANES = 3 };

/* Fills a block that is numbered by rows of the data, and not by the cohort's features. */
static void fill_rows(const Graphical *self, const Block *block, const EstimatorPlanes *out)
{
    if (self->tested)
        self->tested->fill(self->tested, block, out);
    else
        graph_fill(self->graph, block, out->estimate);
    const size_t opposed = self->penalty->residuals ? block_size(block) : 0;
#pragma omp simd
    for (size_t i = 0; i < opposed; i++)
        out->estimate[i] = 0 - out->estimate[i]; /* never −0 */
}

/* Copies a plane of the varying features to their places in the whole block; the rest are NaN. */
static void scatter(const Graphical *self, const Block *block, const Block *compact,
                    const double *from, double *to)
{
    vector_fill(to, block_size(block), NAN);
    for (size_t r = 0; r < compact->rows; r++) {
        double *row = to + (self->features[compact->row + r] - block->row) * block->columns;
        for (size_t c = 0; c < compact->columns; c++)
            row[self->features[compact->column + c] - block->column] =
                from[r * compact->columns + c];
    }
}

static void fill(const Estimator *estimator, const Block *block, const EstimatorPlanes *out)
{
    const Graphical *self = (const Graphical *)estimator;
    const size_t row = self->rows[block->row];
    const size_t column = self->rows[block->column];
    const Block compact = { row, column, self->rows[block->row + block->rows] - row,
                            self->rows[block->column + block->columns] - column };
    const size_t size = block_size(block);
    if (block_size(&compact) == size) {
        fill_rows(self, &compact, out);
        return;
    }
    const EstimatorPlanes own = { .estimate = out->scratch,
                                  .scaled_variance = out->scratch + size,
                                  .key = out->key ? out->scratch + 2 * size : NULL,
                                  .scratch = out->scratch + OWN_PLANES * size,
                                  .least_key = out->least_key };
    if (block_size(&compact) > 0)
        fill_rows(self, &compact, &own);
    scatter(self, block, &compact, own.estimate, out->estimate);
    if (self->tested && out->least_key < ESTIMATES_ONLY)
        scatter(self, block, &compact, own.scaled_variance, out->scaled_variance);
    if (self->tested && out->key)
        scatter(self, block, &compact, own.key, out->key);
}

static void release(Estimator *estimator)
{
    Graphical *self = (Graphical *)estimator;
    g_clear_pointer(&self->graph, graph_unref);
    estimator_free(self->tested);
    gsl_matrix_free(self->unit);
    g_free(self->features);
    g_free(self->rows);
    g_free((gpointer)self->names);
    g_free(self);
}

static Graphical *graphical_new(const Residuals *residuals, const GraphicalOptions *options,
                                Error *err)
{
    const bool has_scores = options->marginal && options->marginal->scores;
    gsl_matrix *unit = (has_scores ? options->marginal->scores
                                   : residuals_weighted)(residuals, options->inference, err);
    if (!unit)
        return NULL;
    const size_t p = unit->size1;
    const char **names = NEW(const char *, p);
#pragma omp parallel for if (threads_are_worthwhile(p * unit->size2))
    for (size_t f = 0; f < p; f++) {
        vector_normalise(matrix_row(unit, f), unit->size2);
        names[f] = residuals_name(residuals, f);
    }
    Graphical *self = NEW(Graphical, 1);
    *self = (Graphical){ .estimator = { .features = p,
                                        .divisor = NAN,
                                        .null_distribution = { KEY_IS_UNTESTED, .df = NAN },
                                        .scratch_planes = OWN_PLANES,
                                        .notes = strings_new(),
                                        .fill = fill,
                                        .free = release },
                         .penalty = options->penalty,
                         .sample = { unit, residuals_terms(residuals), names },
                         .names = names,
                         .features = NEW(size_t, p),
                         .rows = NEW(size_t, p + 1),
                         .unit = unit };
    return self;
}

static void keep_feature(Graphical *self, size_t feature, size_t row)
{
    memmove(matrix_row(self->unit, row), matrix_row(self->unit, feature),
            self->unit->size2 * sizeof(double));
    self->features[row] = feature;
    self->names[row] = self->names[feature];
}

/* Leaves in each group's data only the features that vary in all the groups. */
static bool keep_varying(Graphical *const *groups, size_t count, Error *err)
{
    size_t kept = 0;
    for (size_t f = 0; f < groups[0]->estimator.features; f++) {
        bool varies = true;
        for (size_t g = 0; g < count; g++)
            varies &= !isnan(matrix_row(groups[g]->unit, f)[0]);
        for (size_t g = 0; g < count; g++) {
            if (varies)
                keep_feature(groups[g], f, kept);
            groups[g]->rows[f + 1] = kept + varies;
        }
        kept += varies;
    }
    for (size_t g = 0; g < count; g++)
        groups[g]->unit->size1 = kept;
    return kept >= 2 || fail(err, "fewer than two features vary");
}

/* Fits one graph, to a single group or to several together. */
static bool add_graph(Graphical *const *groups, size_t count, const Tuning *tuning,
                      const Graph *warm, Progress *progress, Error *err)
{
    if (!keep_varying(groups, count, err))
        return false;
    const Penalty *penalty = groups[0]->penalty;
    GroupData data[MOST_GROUPS];
    for (size_t g = 0; g < count; g++)
        data[g] = groups[g]->sample;
    g_autoptr(Graph) graph =
        (count > 1 ? penalty->fit_both : penalty->fit)(data, tuning, warm, progress, err);
    if (!graph)
        return false;
    for (size_t g = 0; g < count; g++)
        groups[g]->graph = graph_ref(graph);
    strings_add_all(groups[0]->estimator.notes, graph_notes(graph));
    return true;
}

/* Partial correlations that are cosines of residuals get the same jackknife as any correlation. */
static Estimator *test_residuals(const Graphical *self, double effective, Inference inference,
                                 Error *err)
{
    const size_t p = self->unit->size1;
    effective -= (double)p - 2;
    if (effective >= LEAST_EFFECTIVE)
        return cosine_of_partials(self->penalty->residuals(self->graph, &self->sample, err),
                                  self->unit, effective, inference, err);
    fail(err, "%zu features leave too few samples to test; use --penalty shrinkage", p);
    return NULL;
}

/* `fewest` is the least effective size of any group. */
static bool add_test(Graphical *self, const Residuals *residuals, double fewest,
                     Inference inference, Progress *progress, Error *err)
{
    const double effective = estimator_effective(residuals, inference);
    self->tested = self->penalty->residuals ? test_residuals(self, effective, inference, err)
                                            : debiased_new(&self->sample, self->graph, effective,
                                                           fewest, inference, progress, err);
    const Estimator *tested = self->tested;
    if (!tested)
        return false;
    for (size_t row = 0; row < self->unit->size1; row++)
        estimator_add_raw_ties(tested, row, residuals, self->features[row]);
    Estimator *estimator = &self->estimator;
    estimator->effective = tested->effective;
    estimator->divisor = tested->divisor;
    estimator->least_scaled_variance = tested->least_scaled_variance;
    estimator->null_distribution = tested->null_distribution;
    estimator->is_slow = tested->is_slow;
    estimator->scratch_planes += tested->scratch_planes;
    if (tested->notes)
        strings_add_all(estimator->notes, tested->notes);
    return true;
}

static bool prepare_groups(Graphical **groups, size_t count, const Fit *fit,
                           const GraphicalOptions *options, Progress *progress, Error *err)
{
    if (options->penalty->fit_both && count > 2)
        return fail(err,
                    "--penalty %s compares two groups, and here are %zu; name two with --group, or "
                    "take at most half as many features as a group has samples, which needs no "
                    "penalty",
                    options->penalty->name, count);
    double fewest = INFINITY;
    for (size_t g = 0; g < count; g++) {
        groups[g] = graphical_new(&fit->groups[g], options, err);
        if (!groups[g])
            return false;
        fewest = fmin(fewest, estimator_effective(&fit->groups[g], options->inference));
    }
    const size_t together = options->penalty->fit_both ? count : 1;
    for (size_t g = 0; g < count; g += together)
        if (!add_graph(groups + g, together, &options->tuning,
                       options->warm ? graphical_of(options->warm, g)->graph : NULL, progress, err))
            return false;
    for (size_t g = 0; g < count; g++) {
        const gsl_matrix *factor = graph_factor(groups[g]->graph);
        if (factor && factor->size1 == groups[g]->estimator.features)
            groups[g]->estimator.dot = (DotProducts){ .vectors = factor, .factor = 1 };
    }
    for (size_t g = 0; g < count && options->penalty->has_test; g++)
        if (!add_test(groups[g], &fit->groups[g], fewest, options->inference, progress, err))
            return false;
    return true;
}

static void fill_difference(const EdgeSource *source, Tile *tile)
{
    const Estimator *joint = ((const Test *)source)->groups[0];
    const size_t count = block_size(&tile->block);
    joint->fill(joint, &tile->block,
                &(EstimatorPlanes){ .estimate = tile->estimate, .scratch = tile->scratch });
    for (size_t i = 0; i < count; i++)
        tile->key[i] = fabs(tile->estimate[i]);
    vector_fill(tile->variance, count, NAN);
    for (size_t g = 0; g < source->parts; g++)
        vector_fill(tile->part[g], count, NAN);
}

Test *graphical_test(const Fit *fit, const GraphicalOptions *options, Progress *progress,
                     Error *err)
{
    const Design design = design_of(fit->cohort);
    Graphical *groups[MOST_GROUPS] = { NULL };
    const bool prepared = prepare_groups(groups, design.parts, fit, options, progress, err);
    Estimator *estimators[MOST_GROUPS] = { NULL };
    for (size_t g = 0; g < design.parts; g++) {
        if (prepared)
            estimators[g] = &groups[g]->estimator;
        else
            estimator_free((Estimator *)groups[g]);
    }
    const bool direct = options->penalty->is_difference;
    Test *test = test_new(design, test_family(fit->groups), estimators,
                          direct ? SCALE_LINEAR : partial_measure.scale, options->inference,
                          options->testable);
    if (test && direct)
        test->source.fill = fill_difference;
    return test;
}

LambdaPath *graphical_path(const Test *test, size_t group, const Tuning *tuning, Progress *progress,
                           Error *err)
{
    const Graphical *self = graphical_of(test, group);
    if (!graphical_is_joint(test))
        return self->penalty->path(&self->sample, tuning, progress, err);
    GroupData data[MOST_GROUPS];
    for (size_t g = 0; g < test->design.parts; g++)
        data[g] = graphical_of(test, g)->sample;
    return self->penalty->path_both(data, tuning, progress, err);
}
