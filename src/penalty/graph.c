#include "penalty/graph.h"

#include "base/numeric.h"
#include "base/text.h"
#include "edge/estimator.h"
#include "penalty/dense.h"

#include <math.h>

Graph *graph_new(size_t features, double lambda, LambdaRule rule)
{
    Graph *graph = g_atomic_rc_box_new0(Graph);
    *graph = (Graph){ .features = features,
                      .lambda = lambda,
                      .rule = rule,
                      .notes = strings_new(),
                      .edges = dense_triangle(features) };
    return graph;
}

static void graph_clear(void *box)
{
    Graph *graph = box;
    g_ptr_array_unref(graph->notes);
    lambda_path_free(graph->path);
    gsl_matrix_free(graph->precision);
    gsl_matrix_free(graph->factor);
    g_free(graph->scales);
    regressions_free(graph->regressions, graph->features);
}

Graph *graph_ref(Graph *graph)
{
    return g_atomic_rc_box_acquire(graph);
}

void graph_unref(Graph *graph)
{
    if (graph)
        g_atomic_rc_box_release_full(graph, graph_clear);
}

double graph_lambda(const Graph *graph)
{
    return graph->lambda;
}

LambdaRule graph_rule(const Graph *graph)
{
    return graph->rule;
}

Regression *graph_copy_regressions(const Graph *graph)
{
    return regressions_new(graph->features, graph->regressions);
}

const GPtrArray *graph_notes(const Graph *graph)
{
    return graph->notes;
}

const LambdaPath *graph_path(const Graph *graph)
{
    return graph->path;
}

double graph_lasso_weight(const Graph *graph, size_t j, size_t k)
{
    const Regression *first = &graph->regressions[MIN(j, k)];
    const Regression *second = &graph->regressions[MAX(j, k)];
    const double ratio = sqrt(second->variance / first->variance);
    const double forward = regression_coefficient(first, MAX(j, k)) * ratio;
    const double backward = regression_coefficient(second, MIN(j, k)) / ratio;
    if (graph->and_rule && (forward == 0 || backward == 0))
        return 0;
    /* Two regressions that cancel exactly have still selected the edge. */
    const double mean = (forward == -backward ? forward : forward + backward) / 2;
    return CLAMP(mean, -1, 1);
}

GArray *graph_lasso_edges(const Graph *graph)
{
    GArray *edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (uint32_t j = 0; j < graph->features; j++) {
        const Regression *regression = &graph->regressions[j];
        for (size_t t = 0; t < regression->count; t++) {
            const uint32_t k = regression->terms[t].feature;
            if (k < j && regression_coefficient(&graph->regressions[k], j) != 0)
                continue;
            const Edge edge = { .from = MIN(j, k),
                                .to = MAX(j, k),
                                .estimate = graph_lasso_weight(graph, j, k) };
            if (edge.estimate != 0)
                g_array_append_val(edges, edge);
        }
    }
    return edges;
}

/* Writes the weights of the terms of feature j that are among `count` features from `first`. */
static void fill_terms(const Graph *graph, size_t j, size_t first, size_t count, double *out,
                       size_t stride)
{
    const Regression *regression = &graph->regressions[j];
    for (size_t t = regression_find(regression, first); t < regression->count; t++) {
        const size_t k = regression->terms[t].feature;
        if (k >= first + count)
            break;
        out[(k - first) * stride] = graph_lasso_weight(graph, j, k);
    }
}

static void fill_from_regressions(const Graph *graph, const Block *block, double *out)
{
    vector_fill(out, block_size(block), 0);
    for (size_t r = 0; r < block->rows; r++)
        fill_terms(graph, block->row + r, block->column, block->columns, out + r * block->columns,
                   1);
    for (size_t c = 0; c < block->columns; c++)
        fill_terms(graph, block->column + c, block->row, block->rows, out + c, block->columns);
}

static void fill_from_precision(const Graph *graph, const Block *block, double *out)
{
    for (size_t r = 0; r < block->rows; r++) {
        const double *row = matrix_row(graph->precision, block->row + r) + block->column;
        for (size_t c = 0; c < block->columns; c++)
            out[r * block->columns + c] = 0 - row[c]; /* never −0 */
    }
}

const gsl_matrix *graph_factor(const Graph *graph)
{
    return graph->factor;
}

void graph_fill(const Graph *graph, const Block *block, double *out)
{
    if (graph->regressions)
        fill_from_regressions(graph, block, out);
    else if (graph->precision)
        fill_from_precision(graph, block, out);
    else
        block_products(graph->factor, block, out);
    const size_t end = MIN(block->row + block->rows, block->column + block->columns);
    for (size_t f = MAX(block->row, block->column); f < end; f++)
        out[(f - block->row) * block->columns + (f - block->column)] = 1;
}
