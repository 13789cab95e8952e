#include "analysis/tuning_path.h"

#include "base/numeric.h"
#include "infer/scale_free.h"

#include <string.h>

enum { CUT_OFFS = 41 };

static void tuning_path_clear(gpointer item)
{
    TuningPath *tuning_path = item;
    recovery_free(tuning_path->recovery);
    for (PathChart *chart = tuning_path->charts; chart < tuning_path->charts + tuning_path->count;
         chart++) {
        g_free(chart->title);
        g_free(chart->x);
        g_free(chart->pairs);
        gsl_matrix_free(chart->curves);
    }
}

void tuning_path_unref(TuningPath *tuning_path)
{
    g_atomic_rc_box_release_full(tuning_path, tuning_path_clear);
}

/* Copies `curves` rows of `count` values each. NULL if memory is short. */
static PathChart *add_chart(TuningPath *tuning_path, const char *title, const double *x,
                            size_t count, const double *values, size_t curves, Error *err)
{
    PathChart *chart = &tuning_path->charts[tuning_path->count++];
    *chart = (PathChart){ .title = g_strdup(title),
                          .goal = NAN,
                          .x = g_memdup2(x, count * sizeof *x),
                          .curves = matrix_new(curves, count, err) };
    if (chart->curves && curves > 0)
        memcpy(chart->curves->data, values, curves * count * sizeof *values);
    return chart->curves ? chart : NULL;
}

static double present_lambda(const Analysis *analysis, const PathChart *chart)
{
    return network_lambda(analysis->network, chart->group);
}

static const char *name_weights(const Penalty *penalty)
{
    if (penalty->is_difference)
        return "differences in precision";
    return penalty->has_test ? "lasso weights, before debiasing" : "edge weights";
}

static bool add_lambda_charts(TuningPath *tuning_path, const Analysis *analysis, size_t group,
                              Progress *progress, Error *err)
{
    const Test *test = analysis->network->test;
    const Graphical *fit = graphical_of(test, group);
    const LambdaPath *path = graph_path(fit->graph);
    const Tuning tuning = settings_tuning(&analysis->settings);
    g_autoptr(LambdaPath) own = path ? NULL : graphical_path(test, group, &tuning, progress, err);
    path = path ? path : own;
    if (!path)
        return false;
    const char *label = graphical_is_joint(test) ? NULL : analysis->cohort->groups[group].label;
    g_autofree char *title =
        g_strconcat(name_weights(fit->penalty), label ? " in " : NULL, label, NULL);
    g_autofree double *weights = NEW(double, path->traced * path->count);
    for (size_t e = 0; e < path->traced; e++)
        memcpy(weights + e * path->count, matrix_row(path->weights, e),
               path->count * sizeof *weights);
    PathChart *chart =
        add_chart(tuning_path, title, path->lambda, path->count, weights, path->traced, err);
    if (!chart)
        return false;
    chart->group = group;
    chart->pairs = NEW(Edge, path->traced);
    for (size_t e = 0; e < path->traced; e++)
        chart->pairs[e] = (Edge){ .from = (uint32_t)fit->features[path->pairs[e].from],
                                  .to = (uint32_t)fit->features[path->pairs[e].to] };
    const bool judged = vector_count_reaching(path->criterion, path->count, 0) > 1;
    if (label && (!judged || graph_rule(fit->graph) == LAMBDA_GIVEN))
        return true;
    chart = add_chart(tuning_path, judged ? path->criterion_name : "edges", path->lambda,
                      path->count, judged ? path->criterion : path->edges, 1, err);
    if (!chart)
        return false;
    chart->group = group;
    chart->goal = judged && graph_rule(fit->graph) == LAMBDA_STARS ? STARS_LIMIT : NAN;
    return true;
}

static bool along_lambda(TuningPath *tuning_path, const Analysis *analysis, Progress *progress,
                         Error *err)
{
    tuning_path->setting = SET_LAMBDA;
    tuning_path->x_name = "lambda";
    tuning_path->log_x = true;
    tuning_path->present = present_lambda;
    const size_t fits =
        graphical_is_joint(analysis->network->test) ? 1 : design_of(analysis->cohort).parts;
    for (size_t g = 0; g < fits; g++)
        if (!add_lambda_charts(tuning_path, analysis, g, progress, err))
            return false;
    if (!recovery_is_by_lambda(analysis))
        return true;
    tuning_path->recovery = recovery_new(analysis, NULL, progress, err);
    /* The path outlives this analysis; tuning_path_recovery supplies the one that it is read for.
     */
    if (tuning_path->recovery)
        tuning_path->recovery->analysis = NULL;
    return tuning_path->recovery != NULL;
}

Recovery tuning_path_recovery(const Analysis *analysis)
{
    Recovery recovery = *analysis->tuning_path->recovery;
    recovery.analysis = analysis;
    for (size_t g = 0; g < recovery.count; g++) {
        recovery.curves[g].present = recovery_of_lasso(analysis, g);
        recovery.curves[g].kept = recovery.curves[g].missed = NULL;
    }
    return recovery;
}

static double present_power(const Analysis *analysis, const PathChart *chart G_GNUC_UNUSED)
{
    return analysis->verdict->decision.power;
}

static bool along_power(TuningPath *tuning_path, const Analysis *analysis, Progress *progress,
                        Error *err)
{
    tuning_path->x_name = "power";
    tuning_path->present = present_power;
    ScaleFree fits;
    if (!scale_free_fit(analysis_source(analysis), analysis->settings.threshold.is_signed, &fits,
                        progress, err))
        return false;
    PathChart *chart = add_chart(tuning_path, "signed R² of a power law", soft_powers, SOFT_POWERS,
                                 fits.fit, 1, err);
    if (chart)
        chart->goal = SCALE_FREE_ENOUGH;
    return chart && add_chart(tuning_path, "mean connectivity", soft_powers, SOFT_POWERS,
                              fits.connectivity, 1, err);
}

static double present_level(const Analysis *analysis, const PathChart *chart G_GNUC_UNUSED)
{
    return analysis->verdict->threshold.value;
}

/* `passing` gets the number of edges that rank high enough, whatever their size. */
static Cut cut_at_level(const Analysis *analysis, double level, size_t *passing)
{
    const Verdict *verdict = analysis->verdict;
    Cut cut = verdict->threshold.rule->permutes
                  ? cut_at(BY_STATISTIC,
                           permutations_cut(analysis->network->permutations, level, passing))
                  : correction_cut_at(verdict->correction, level, passing);
    cut.least_size = verdict->threshold.at_least;
    return cut;
}

static bool add_kept_chart(TuningPath *tuning_path, const double *x, const size_t *counts,
                           Error *err)
{
    double kept[CUT_OFFS];
    for (size_t i = 0; i < CUT_OFFS; i++)
        kept[i] = (double)counts[i];
    return add_chart(tuning_path, "kept edges", x, CUT_OFFS, kept, 1, err);
}

static bool along_level(TuningPath *tuning_path, const Analysis *analysis, Progress *progress,
                        Error *err)
{
    tuning_path->x_name = analysis->verdict->procedure->steps_down ? "chance of any false edge"
                                                                   : "false discovery rate";
    tuning_path->log_x = true;
    tuning_path->present = present_level;
    const double lowest = fmin(1e-4, analysis->verdict->threshold.value);
    double levels[CUT_OFFS];
    Cut cuts[CUT_OFFS];
    size_t counts[CUT_OFFS];
    for (size_t i = 0; i < CUT_OFFS; i++) {
        levels[i] = lowest * pow(0.9 / lowest, (double)i / (CUT_OFFS - 1));
        cuts[i] = cut_at_level(analysis, levels[i], &counts[i]);
    }
    return (cuts[0].least_size == 0 || threshold_count_kept(analysis_source(analysis), cuts,
                                                            CUT_OFFS, counts, progress, err)) &&
           add_kept_chart(tuning_path, levels, counts, err);
}

static double present_size(const Analysis *analysis, const PathChart *chart G_GNUC_UNUSED)
{
    const Decision *decision = &analysis->verdict->decision;
    return decision->decides && isfinite(decision->cut.least)
               ? fmax(decision->cut.least, decision->cut.least_size)
               : NAN;
}

static bool along_size(TuningPath *tuning_path, const Analysis *analysis, Progress *progress,
                       Error *err)
{
    tuning_path->x_name = "least size of an edge";
    tuning_path->present = present_size;
    EdgeList largest;
    const Selection one = { .ranking = BY_SIZE, .most = 1, .estimates_only = true };
    if (!analysis_select(analysis, &one, &largest, progress, err))
        return false;
    const double most = largest.count ? fabs(largest.edges[0].estimate) : 1;
    g_free(largest.edges);
    double sizes[CUT_OFFS];
    size_t counts[CUT_OFFS];
    for (size_t i = 0; i < CUT_OFFS; i++)
        sizes[i] = most * ((double)i / (CUT_OFFS - 1));
    return threshold_count(analysis_source(analysis), sizes, CUT_OFFS, counts, progress, err) &&
           add_kept_chart(tuning_path, sizes, counts, err);
}

typedef bool PathMaker(TuningPath *tuning_path, const Analysis *analysis, Progress *progress,
                       Error *err);

static PathMaker *choose_maker(const Analysis *analysis)
{
    const ThresholdRule *rule = analysis->verdict->threshold.rule;
    const Penalty *penalty = analysis->network->penalty;
    if (rule->takes == TAKES_POWER)
        return along_power;
    if (rule->takes == TAKES_NOTHING && penalty_has_lambda(penalty))
        return along_lambda;
    return rule->procedure ? along_level : along_size;
}

static bool covers_lambda(const TuningPath *tuning_path, const Analysis *analysis)
{
    for (const PathChart *chart = tuning_path->charts;
         chart < tuning_path->charts + tuning_path->count; chart++) {
        const double lambda = present_lambda(analysis, chart);
        if (lambda > 2 * chart->x[0] || lambda < chart->x[chart->curves->size2 - 1])
            return false;
        if (tuning_path->recovery &&
            !recovery_curve_reaches(&tuning_path->recovery->curves[chart->group], lambda))
            return false;
    }
    return (tuning_path->recovery != NULL) == recovery_is_by_lambda(analysis);
}

static bool still_holds(const Analysis *earlier, const Analysis *analysis, PathMaker *maker)
{
    if (!earlier || !earlier->tuning_path || choose_maker(earlier) != maker || maker == along_level)
        return false;
    if (maker != along_lambda)
        return earlier->network == analysis->network &&
               earlier->settings.threshold.is_signed == analysis->settings.threshold.is_signed;
    const Tuning *tuning = &analysis->settings.tuning;
    return network_warms(earlier->network, analysis->network->penalty, &analysis->settings) &&
           (earlier->network == analysis->network || tuning->rule == LAMBDA_GIVEN) &&
           earlier->settings.tuning.and_rule == tuning->and_rule &&
           covers_lambda(earlier->tuning_path, analysis);
}

TuningPath *tuning_path_new(const Analysis *analysis, const Analysis *earlier, Progress *progress,
                            Error *err)
{
    PathMaker *maker = choose_maker(analysis);
    if (still_holds(earlier, analysis, maker))
        return g_atomic_rc_box_acquire(earlier->tuning_path);
    TuningPath *tuning_path = g_atomic_rc_box_new0(TuningPath);
    tuning_path->setting = SET_THRESHOLD;
    if (!maker(tuning_path, analysis, progress, err))
        g_clear_pointer(&tuning_path, tuning_path_unref);
    return tuning_path;
}
