#include "penalty/lambda_search.h"

#include "base/numeric.h"
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/lambda_path.h"
#include "penalty/stars.h"

#include <math.h>

enum { EBIC_STEPS = 100, STARS_STEPS = 30, LONGEST_STRIDE = 8 };

static const double grid_depth = 0.01;
static const double share_kept = 0.9;

typedef struct {
    const LassoMethod *method;
    LambdaRule rule;
    double samples; /* less what the adjustment took beyond the mean */
    Grid grid;
    Problem problem;
    Progress *progress;
    Stars *stars;
    LambdaPath *path;
    Graph *latest, *chosen;
    size_t passed; /* steps of the grid */
    double pace;   /* the latest fall in deviance for a step */
    double least;  /* the chosen fit's EBIC */
    bool finished;
} Walk;

static void walk_clear(Walk *walk)
{
    stars_free(walk->stars);
    lambda_path_free(walk->path);
    graph_unref(walk->latest);
    graph_unref(walk->chosen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Walk, walk_clear)

static Grid grid_for(const Tuning *tuning, const gsl_matrix *correlation)
{
    const double first = at_least(dense_largest(correlation), GRID_LEAST_FIRST);
    if (tuning->rule == LAMBDA_GIVEN)
        return grid_past(first, tuning->lambda);
    return (Grid){ first, grid_depth * first,
                   tuning->rule == LAMBDA_STARS ? STARS_STEPS : EBIC_STEPS };
}

static void choose_latest(Walk *walk)
{
    graph_unref(walk->chosen);
    walk->chosen = graph_ref(walk->latest);
}

/* By how much the least EBIC so far beats any fit past the latest that has at least this deviance.
 * Such a fit is taken to keep most of the latest's number of terms. */
static double margin(const Walk *walk, double deviance)
{
    return walk->samples * deviance +
           share_kept * walk->method->complexity(walk->latest, walk->samples) - walk->least;
}

static double judge_by_ebic(Walk *walk)
{
    const Graph *graph = walk->latest;
    const double ebic =
        walk->samples * graph->deviance + walk->method->complexity(graph, walk->samples);
    if (!walk->chosen || ebic < walk->least) {
        choose_latest(walk);
        walk->least = ebic;
    }
    const double fall =
        walk->method->floor_slope * (double)graph->features * log(walk->grid.last / graph->lambda);
    walk->finished = walk->rule == LAMBDA_EBIC &&
                     (isnan(ebic) || margin(walk, graph->deviance_floor + fall) > 0);
    return ebic;
}

static bool judge_by_stars(Walk *walk, double *instability, Error *err)
{
    if (!stars_instability(walk->stars, walk->method, &walk->problem, instability, err))
        return false;
    walk->finished = *instability >= STARS_LIMIT;
    if (!walk->chosen || !walk->finished)
        choose_latest(walk);
    return true;
}

/* How many steps the deviance can fall at its present pace before the margin is gone. */
static size_t hopeless_steps(const Walk *walk)
{
    if (walk->rule != LAMBDA_EBIC || !walk->latest || !(walk->pace > 0))
        return 0;
    const double steps = margin(walk, walk->latest->deviance) / (walk->samples * walk->pace);
    return (size_t)CLAMP(steps, 0, LONGEST_STRIDE);
}

static Graph *solve_step(Walk *walk, size_t step, Error *err)
{
    walk->problem.lambda = grid_at(&walk->grid, step);
    walk->problem.warm = walk->latest;
    return method_solve(walk->method, &walk->problem, err);
}

/* Fits the next lambda that could be chosen. The deviance falls with lambda, so a fit further on
 * bounds all those before it: they are skipped if that bound rules them out. */
static bool move_on(Walk *walk, Error *err)
{
    size_t stride = CLAMP(hopeless_steps(walk), 1, walk->grid.count - walk->passed);
    Graph *graph = solve_step(walk, walk->passed + stride - 1, err);
    while (graph && stride > 1 && !(margin(walk, graph->deviance) > 0)) {
        graph_unref(graph);
        stride /= 2;
        graph = solve_step(walk, walk->passed + stride - 1, err);
    }
    if (!graph)
        return false;
    if (walk->latest)
        walk->pace = (walk->latest->deviance - graph->deviance) / (double)stride;
    graph_unref(walk->latest);
    walk->latest = graph;
    walk->passed += stride;
    progress_advance(walk->progress, stride);
    return true;
}

static bool take_step(Walk *walk, Error *err)
{
    if (!move_on(walk, err) || !lambda_path_trace(walk->path, walk->latest, walk->progress, err))
        return false;
    double criterion = NAN;
    if (!walk->stars)
        criterion = judge_by_ebic(walk);
    else if (!judge_by_stars(walk, &criterion, err))
        return false;
    lambda_path_add(walk->path, walk->latest, criterion);
    return true;
}

static bool refine_choice(Walk *walk, Error *err)
{
    g_autoptr(Graph) rough = walk->chosen;
    walk->problem.lambda = rough->lambda;
    walk->problem.warm = rough;
    walk->problem.aim = AIM_WEIGHTS;
    walk->chosen = method_solve(walk->method, &walk->problem, err);
    return walk->chosen != NULL;
}

static void explain_choice(const Walk *walk)
{
    const LambdaPath *path = walk->path;
    const char *name = walk->stars ? "StARS" : "EBIC";
    Graph *chosen = walk->chosen;
    const size_t last = path->count - 1;
    if (chosen->edges == 0)
        strings_add(chosen->notes,
                    WARNING "%s chose the empty graph, which does not show independence; a smaller "
                            "lambda shows the first edges to enter. Here %s.",
                    name,
                    walk->stars ? "the first edges already vary too much between subsamples"
                                : "no set of edges improves the fit by enough to pay for itself");
    else if (chosen->lambda == walk->grid.last)
        strings_add(chosen->notes,
                    "%s chose the smallest lambda of its grid, so the graph may not be sparse.",
                    name);
    else if (isnan(path->criterion[last]) && chosen->lambda == path->lambda[last - 1])
        strings_add(chosen->notes, "EBIC chose the densest graph that it can judge with this many "
                                   "samples, so the graph may not be sparse.");
}

/* The chosen fit, with the path and notes on the choice. */
static Graph *walk_lambdas(const LassoMethod *method, const Sample *sample,
                           const gsl_matrix *correlation, const Tuning *tuning, Progress *progress,
                           Error *err)
{
    g_auto(Walk) walk = {
        .method = method,
        .rule = tuning->rule == LAMBDA_AUTO ? LAMBDA_EBIC : tuning->rule,
        .samples = (double)sample->unit->size2 - (double)sample->spent + 1,
        .grid = grid_for(tuning, correlation),
        .progress = progress,
        .problem = { .correlation = correlation,
                     .and_rule = tuning->and_rule,
                     .aim = AIM_DEVIANCE,
                     .cancel = progress },
    };
    if (walk.rule == LAMBDA_STARS) {
        walk.stars = stars_new(sample->unit, tuning->seed, err);
        if (!walk.stars)
            return NULL;
    }
    walk.path = lambda_path_new(&walk.grid, walk.stars ? "instability" : "EBIC");
    progress_begin(progress, walk.rule == LAMBDA_GIVEN ? "following lambda" : "choosing lambda",
                   walk.grid.count);
    do {
        if (!take_step(&walk, err))
            return NULL;
    } while (!walk.finished && walk.passed < walk.grid.count);
    if (walk.rule != LAMBDA_GIVEN && !refine_choice(&walk, err))
        return NULL;
    explain_choice(&walk);
    lambda_path_finish(walk.path);
    walk.chosen->rule = walk.rule;
    walk.chosen->path = g_steal_pointer(&walk.path);
    return g_steal_pointer(&walk.chosen);
}

static gsl_matrix *prepare(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                           Progress *progress, Error *err)
{
    progress_begin(progress, method->phase, sample->unit->size1);
    return method_check_tuning(tuning, err) ? dense_correlation(sample->unit, err) : NULL;
}

Graph *lambda_search_fit(const LassoMethod *method, const Sample *sample, const Tuning *tuning,
                         const Graph *warm, Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) correlation = prepare(method, sample, tuning, progress, err);
    if (!correlation)
        return NULL;
    const bool warms = warm && warm->regressions && warm->features == correlation->size1;
    const Problem given = { .correlation = correlation,
                            .lambda = tuning->lambda,
                            .and_rule = tuning->and_rule,
                            .warm = warms ? warm : NULL,
                            .cancel = progress,
                            .report = progress };
    Graph *graph = tuning->rule == LAMBDA_GIVEN
                       ? method_solve(method, &given, err)
                       : walk_lambdas(method, sample, correlation, tuning, progress, err);
    if (!graph)
        return NULL;
    if (tuning->rule == LAMBDA_GIVEN && graph->edges == 0)
        method_note_empty(graph, dense_largest(correlation));
    method_note_copies(graph, sample, &correlation, 1);
    return graph;
}

LambdaPath *lambda_search_path(const LassoMethod *method, const Sample *sample,
                               const Tuning *tuning, Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) correlation = prepare(method, sample, tuning, progress, err);
    g_autoptr(Graph) graph =
        correlation ? walk_lambdas(method, sample, correlation, tuning, progress, err) : NULL;
    return graph ? g_steal_pointer(&graph->path) : NULL;
}
