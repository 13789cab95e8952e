#include "penalty/lambda_path.h"

#include "edge/strongest.h"
#include "penalty/dense.h"
#include "penalty/graph.h"

#include <math.h>

enum { MOST_TRACED = 40, GIVEN_STEPS = 20 };

static const double past_given = 0.8;

double lambda_grid_at(const LambdaGrid *grid, size_t step)
{
    if (step + 1 == grid->count)
        return grid->last;
    return grid->first * pow(grid->last / grid->first, (double)step / (double)(grid->count - 1));
}

LambdaGrid lambda_grid_past(double first, double lambda)
{
    return (LambdaGrid){ MAX(first, lambda), past_given * MIN(first, lambda), GIVEN_STEPS };
}

LambdaPath *lambda_path_new(const LambdaGrid *grid, const char *criterion_name)
{
    LambdaPath *path = NEW(LambdaPath, 1);
    *path = (LambdaPath){ .lambda = NEW(double, grid->count),
                          .edges = NEW(double, grid->count),
                          .criterion = NEW(double, grid->count),
                          .criterion_name = criterion_name,
                          .pairs = NEW(Edge, MOST_TRACED),
                          .weights = gsl_matrix_calloc(MOST_TRACED, grid->count) };
    return path;
}

void lambda_path_free(LambdaPath *path)
{
    if (!path)
        return;
    g_free(path->lambda);
    g_free(path->edges);
    g_free(path->criterion);
    g_free(path->pairs);
    gsl_matrix_free(path->weights);
    g_free(path);
}

typedef struct {
    EdgeSource source;
    const Graph *graph;
} GraphSource;

/* An edge of weight 0 is left undefined, and so is not ranked. */
static void fill_nonzero(const EdgeSource *source, Tile *tile)
{
    graph_fill(((const GraphSource *)source)->graph, &tile->block, tile->estimate);
    for (size_t place = 0; place < block_size(&tile->block); place++) {
        if (tile->estimate[place] == 0)
            tile->estimate[place] = NAN;
        tile->key[place] = fabs(tile->estimate[place]);
        tile->variance[place] = NAN;
    }
}

static bool is_traced(const LambdaPath *path, const Edge *edge)
{
    for (size_t t = 0; t < path->traced; t++)
        if (edge_pair(&path->pairs[t]) == edge_pair(edge))
            return true;
    return false;
}

bool lambda_path_trace(LambdaPath *path, const Graph *graph, const Progress *progress, Error *err)
{
    if (path->traced == MIN(MOST_TRACED, dense_triangle(graph->features)) || graph->edges == 0)
        return true;
    const GraphSource source = { { .family = family_all(graph->features), .fill = fill_nonzero },
                                 graph };
    const Selection selection = { .ranking = BY_KEY, .most = MOST_TRACED };
    EdgeList strongest;
    if (!strongest_find(&source.source, &selection, NULL, &strongest, NULL, err))
        return false;
    for (size_t e = 0; e < strongest.count && path->traced < MOST_TRACED; e++)
        if (!is_traced(path, &strongest.edges[e]))
            path->pairs[path->traced++] = strongest.edges[e];
    g_free(strongest.edges);
    return progress_check(progress, err);
}

void lambda_path_add(LambdaPath *path, const Graph *graph, double criterion)
{
    const size_t step = path->count++;
    path->lambda[step] = graph->lambda;
    path->edges[step] = (double)graph->edges;
    path->criterion[step] = criterion;
    for (size_t t = 0; t < path->traced; t++) {
        const Block pair = { path->pairs[t].from, path->pairs[t].to, 1, 1 };
        graph_fill(graph, &pair, &matrix_row(path->weights, t)[step]);
    }
}

void lambda_path_finish(LambdaPath *path)
{
    g_autoptr(gsl_matrix) roomy = g_steal_pointer(&path->weights);
    if (path->traced == 0)
        return;
    gsl_matrix_const_view used = gsl_matrix_const_submatrix(roomy, 0, 0, path->traced, path->count);
    path->weights = gsl_matrix_alloc(path->traced, path->count);
    gsl_matrix_memcpy(path->weights, &used.matrix);
}
