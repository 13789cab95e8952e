#include "penalty/lambda_search.h"

#include "base/numeric.h"
#include "base/text.h"
#include "penalty/dense.h"
#include "penalty/lambda_path.h"
#include "penalty/stars.h"

#include <math.h>

enum { EBIC_STEPS = 100, STARS_STEPS = 30, LONGEST_STRIDE = 8 };

static const double grid_depth = 0.01; /* the last lambda over the first */
static const double share_kept = 0.9;  /* see `margin` */

typedef struct {
    const LassoMethod *method;
    LambdaRule rule;
    double samples; /* less what the adjustment took beyond the mean */
    double gamma;
    LambdaGrid grid;
    LassoProblem problem;
    Progress *progress;
    Stars *stars;
    LambdaPath *path;
    Graph *latest, *chosen;
    size_t passed; /* steps of the grid */
    double pace;   /* the latest fall in deviance for a step */
    double least;  /* the chosen fit's EBIC */
    bool finished;
} Search;

static void search_clear(Search *search)
{
    stars_free(search->stars);
    lambda_path_free(search->path);
    graph_unref(search->latest);
    graph_unref(search->chosen);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

static LambdaGrid grid_for(const Tuning *tuning, const gsl_matrix *correlation)
{
    const double first = at_least(dense_largest(correlation), LAMBDA_GRID_LEAST_FIRST);
    if (tuning->rule == LAMBDA_GIVEN)
        return lambda_grid_past(first, tuning->lambda);
    return (LambdaGrid){ first, grid_depth * first,
                         tuning->rule == LAMBDA_STARS ? STARS_STEPS : EBIC_STEPS };
}

static void choose_latest(Search *search)
{
    graph_unref(search->chosen);
    search->chosen = graph_ref(search->latest);
}

/* A lower bound on the EBIC of any later fit with at least this deviance, less the best EBIC so
 * far. If it is positive, no such fit can be chosen. The fit is assumed to have at least
 * `share_kept` of the latest fit's complexity. */
static double margin(const Search *search, double deviance)
{
    return search->samples * deviance +
           share_kept * search->method->complexity(search->latest, search->samples, search->gamma) -
           search->least;
}

static double judge_by_ebic(Search *search)
{
    const Graph *graph = search->latest;
    const double ebic = search->samples * graph->deviance +
                        search->method->complexity(graph, search->samples, search->gamma);
    if (!search->chosen || ebic < search->least) {
        choose_latest(search);
        search->least = ebic;
    }
    const double fall = search->method->floor_slope * (double)graph->features *
                        log(search->grid.last / graph->lambda);
    search->finished = search->rule == LAMBDA_EBIC &&
                       (isnan(ebic) || margin(search, graph->deviance_floor + fall) > 0);
    return ebic;
}

static bool judge_by_stars(Search *search, double *instability, Error *err)
{
    if (!stars_instability(search->stars, search->method, &search->problem, instability, err))
        return false;
    search->finished = *instability >= STARS_LIMIT;
    if (!search->chosen || !search->finished)
        choose_latest(search);
    return true;
}

/* How many steps the deviance can fall at its present pace before the margin is gone. */
static size_t hopeless_steps(const Search *search)
{
    if (search->rule != LAMBDA_EBIC || !search->latest || !(search->pace > 0))
        return 0;
    const double steps =
        margin(search, search->latest->deviance) / (search->samples * search->pace);
    return (size_t)CLAMP(steps, 0, LONGEST_STRIDE);
}

static Graph *solve_step(Search *search, size_t step, Error *err)
{
    search->problem.lambda = lambda_grid_at(&search->grid, step);
    search->problem.warm = search->latest;
    return method_solve(search->method, &search->problem, err);
}

/* Fits the next lambda that could be chosen. The deviance falls with lambda, so a fit further on
 * bounds all those before it: they are skipped if that bound rules them out. */
static bool move_on(Search *search, Error *err)
{
    size_t stride = CLAMP(hopeless_steps(search), 1, search->grid.count - search->passed);
    Graph *graph = solve_step(search, search->passed + stride - 1, err);
    while (graph && stride > 1 && !(margin(search, graph->deviance) > 0)) {
        graph_unref(graph);
        stride /= 2;
        graph = solve_step(search, search->passed + stride - 1, err);
    }
    if (!graph)
        return false;
    if (search->latest)
        search->pace = (search->latest->deviance - graph->deviance) / (double)stride;
    graph_unref(search->latest);
    search->latest = graph;
    search->passed += stride;
    progress_advance(search->progress, stride);
    return true;
}

static bool take_step(Search *search, Error *err)
{
    if (!move_on(search, err) ||
        !lambda_path_trace(search->path, search->latest, search->progress, err))
        return false;
    double criterion = NAN;
    if (!search->stars)
        criterion = judge_by_ebic(search);
    else if (!judge_by_stars(search, &criterion, err))
        return false;
    lambda_path_add(search->path, search->latest, criterion);
    return true;
}

static bool refine_choice(Search *search, Error *err)
{
    g_autoptr(Graph) rough = search->chosen;
    search->problem.lambda = rough->lambda;
    search->problem.warm = rough;
    search->problem.aim = AIM_WEIGHTS;
    search->chosen = method_solve(search->method, &search->problem, err);
    return search->chosen != NULL;
}

static void explain_choice(const Search *search)
{
    const LambdaPath *path = search->path;
    const char *name = search->stars ? "StARS" : "EBIC";
    Graph *chosen = search->chosen;
    const size_t last = path->count - 1;
    if (chosen->edges == 0)
        strings_add(chosen->notes,
                    WARNING "%s chose the empty graph, which does not show independence; a smaller "
                            "lambda shows the first edges to enter. Here %s.",
                    name,
                    search->stars ? "the first edges already vary too much between subsamples"
                                  : "no set of edges improves the fit by enough to pay for itself");
    else if (chosen->lambda == search->grid.last)
        strings_add(chosen->notes,
                    "%s chose the smallest lambda of its grid, so the graph may not be sparse.",
                    name);
    else if (isnan(path->criterion[last]) && chosen->lambda == path->lambda[last - 1])
        strings_add(chosen->notes, "EBIC chose the densest graph that it can judge with this many "
                                   "samples, so the graph may not be sparse.");
}

/* The chosen fit, with the path and notes on the choice. */
static Graph *search_lambdas(const LassoMethod *method, const GroupData *data,
                             const gsl_matrix *correlation, const Tuning *tuning,
                             Progress *progress, Error *err)
{
    g_auto(Search) search = {
        .method = method,
        .rule = tuning->rule == LAMBDA_AUTO ? LAMBDA_EBIC : tuning->rule,
        .samples = (double)data->unit->size2 - (double)data->spent + 1,
        .gamma = tuning->has_gamma ? tuning->gamma : 0.5,
        .grid = grid_for(tuning, correlation),
        .progress = progress,
        .problem = { .correlation = correlation,
                     .and_rule = tuning->and_rule,
                     .aim = AIM_DEVIANCE,
                     .cancel = progress },
    };
    if (search.rule == LAMBDA_STARS) {
        search.stars = stars_new(data->unit, tuning->seed, err);
        if (!search.stars)
            return NULL;
    }
    search.path = lambda_path_new(&search.grid, search.stars ? "instability" : "EBIC");
    progress_begin(progress, search.rule == LAMBDA_GIVEN ? "following lambda" : "choosing lambda",
                   search.grid.count);
    do {
        if (!take_step(&search, err))
            return NULL;
    } while (!search.finished && search.passed < search.grid.count);
    if (search.rule != LAMBDA_GIVEN && !refine_choice(&search, err))
        return NULL;
    explain_choice(&search);
    lambda_path_finish(search.path);
    search.chosen->rule = search.rule;
    search.chosen->path = g_steal_pointer(&search.path);
    return g_steal_pointer(&search.chosen);
}

static gsl_matrix *prepare(const LassoMethod *method, const GroupData *data, const Tuning *tuning,
                           Progress *progress, Error *err)
{
    progress_begin(progress, method->phase, data->unit->size1);
    return method_check_tuning(tuning, err) ? dense_correlation(data->unit, err) : NULL;
}

Graph *lambda_search_fit(const LassoMethod *method, const GroupData *data, const Tuning *tuning,
                         const Graph *warm, Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) correlation = prepare(method, data, tuning, progress, err);
    if (!correlation)
        return NULL;
    const bool warms = warm && warm->regressions && warm->features == correlation->size1;
    const LassoProblem given = { .correlation = correlation,
                                 .lambda = tuning->lambda,
                                 .and_rule = tuning->and_rule,
                                 .warm = warms ? warm : NULL,
                                 .cancel = progress,
                                 .report = progress };
    Graph *graph = tuning->rule == LAMBDA_GIVEN
                       ? method_solve(method, &given, err)
                       : search_lambdas(method, data, correlation, tuning, progress, err);
    if (!graph)
        return NULL;
    if (tuning->rule == LAMBDA_GIVEN && graph->edges == 0)
        method_note_empty(graph, dense_largest(correlation));
    method_note_copies(graph, data, &correlation, 1);
    return graph;
}

LambdaPath *lambda_search_path(const LassoMethod *method, const GroupData *data,
                               const Tuning *tuning, Progress *progress, Error *err)
{
    g_autoptr(gsl_matrix) correlation = prepare(method, data, tuning, progress, err);
    g_autoptr(Graph) graph =
        correlation ? search_lambdas(method, data, correlation, tuning, progress, err) : NULL;
    return graph ? g_steal_pointer(&graph->path) : NULL;
}
