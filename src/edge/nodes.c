#include "edge/nodes.h"

#include "base/numeric.h"

/* One thread's workspace. */
typedef struct {
    double *base, *raised; /* planes: the base weights, and their present power */
    double *sums;          /* for each power, the tile's row sums and then its column sums */
    size_t *parents;       /* a union-find forest of the edges that this thread has seen */
} Workspace;

typedef struct {
    Consumer consumer;
    const NodeWeights *weights;
    size_t side;
    Workspace *workspaces;
    gsl_matrix *totals;
} NodeSums;

static size_t root_of(size_t *parents, size_t feature)
{
    while (parents[feature] != feature)
        feature = parents[feature] = parents[parents[feature]];
    return feature;
}

static void join(size_t *parents, size_t a, size_t b)
{
    a = root_of(parents, a);
    b = root_of(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}

VECTORISED static void select_defined(size_t count, const double *estimate, bool is_signed,
                                      double *base, double *raised)
{
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double weight = base_weight(estimate[i], is_signed);
        raised[i] = weight == weight ? 1 : 0;
        base[i] = weight == weight ? weight : 0;
    }
}

/* Sets `raised` to the zeroth power: 1 for an edge that counts, and 0 for any other. */
static void select_edges(const NodeWeights *weights, const Tile *tile, const Workspace *workspace)
{
    const Block *block = &tile->block;
    const Cut *cut = weights->cut;
    if (!cut) {
        select_defined(block_size(block), tile->estimate, weights->is_signed, workspace->base,
                       workspace->raised);
        return;
    }
    vector_fill(workspace->base, block_size(block), 0);
    vector_fill(workspace->raised, block_size(block), 0);
    for (size_t start = 0; start < block_size(block); start += block->columns) {
        uint32_t columns[LONGEST_SIDE];
        const size_t count = vector_find_reaching(tile_strengths(tile, cut->ranking) + start,
                                                  block->columns, cut->least, columns);
        for (size_t i = 0; i < count; i++) {
            const size_t at = start + columns[i];
            const Edge edge = tile_edge(tile, at);
            if (isnan(edge.estimate) || !cut_keeps(cut, &edge))
                continue;
            workspace->raised[at] = 1;
            workspace->base[at] = base_weight(edge.estimate, weights->is_signed);
            if (workspace->parents)
                join(workspace->parents, edge.from, edge.to);
        }
    }
}

VECTORISED static void raise_by(size_t count, const double *base, double step, double *raised)
{
    for (int whole = 0; whole < (int)step; whole++)
#pragma omp simd
        for (size_t i = 0; i < count; i++)
            raised[i] *= base[i];
    for (size_t i = 0; step > floor(step) && i < count; i++)
        raised[i] *= pow(base[i], step - floor(step));
}

VECTORISED static void add_margins(const Block *block, const double *plane, double *rows,
                                   double *columns)
{
    vector_fill(columns, block->columns, 0);
    for (size_t row = 0; row < block->rows; row++, plane += block->columns) {
        double sum = 0;
#pragma omp simd reduction(+ : sum)
        for (size_t c = 0; c < block->columns; c++) {
            sum += plane[c];
            columns[c] += plane[c];
        }
        rows[row] = sum;
    }
}

VECTORISED static void select_by_sign(size_t count, const double *estimate, const double *base,
                                      size_t sum, double *out)
{
    const double positive = sum != SUM_NEGATIVE;
    const double negative = sum == SUM_SIGNED ? -1 : sum == SUM_NEGATIVE;
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const double counted = base[i] > 0 ? 1 : 0;
        out[i] = (estimate[i] > 0 ? positive : negative) * (sum == SUM_SIGNED ? base[i] : counted);
    }
}

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const NodeSums *self = (const NodeSums *)consumer;
    const Workspace *workspace = &self->workspaces[thread];
    const double *powers = self->weights->powers;
    select_edges(self->weights, tile, workspace);
    for (size_t k = 0; k < self->totals->size1; k++) {
        double *sums = workspace->sums + 2 * k * self->side;
        if (k < self->weights->count)
            raise_by(block_size(&tile->block), workspace->base, powers[k] - (k ? powers[k - 1] : 0),
                     workspace->raised);
        else
            select_by_sign(block_size(&tile->block), tile->estimate, workspace->base,
                           k - self->weights->count, workspace->raised);
        add_margins(&tile->block, workspace->raised, sums, sums + self->side);
    }
}

static void merge(Consumer *consumer, const Tile *tile, size_t thread)
{
    const NodeSums *self = (const NodeSums *)consumer;
    for (size_t k = 0; k < self->totals->size1; k++) {
        const double *sums = self->workspaces[thread].sums + 2 * k * self->side;
        double *totals = matrix_row(self->totals, k);
        for (size_t row = 0; row < tile->block.rows; row++)
            totals[tile->block.row + row] += sums[row];
        for (size_t c = 0; c < tile->block.columns; c++)
            totals[tile->block.column + c] += sums[self->side + c];
    }
}

static size_t *separate_trees(size_t count)
{
    size_t *parents = NEW(size_t, count);
    for (size_t f = 0; f < count; f++)
        parents[f] = f;
    return parents;
}

gsl_matrix *nodes_sum(const EdgeSource *source, const NodeWeights *weights, size_t *components,
                      Progress *progress, Error *err)
{
    const size_t p = source->family.features;
    const size_t side = source_tile_side(source);
    const size_t threads = threads_count();
    g_autoptr(gsl_matrix) totals =
        matrix_new(weights->count + (weights->by_sign ? SIGN_SUMS : 0), p, err);
    if (!totals)
        return NULL;
    gsl_matrix_set_zero(totals);
    g_autofree Workspace *workspaces = NEW(Workspace, threads);
    for (size_t t = 0; t < threads; t++) {
        double *room = NEW(double, 2 * side * (side + totals->size1));
        workspaces[t] = (Workspace){ room, room + side * side, room + 2 * side * side,
                                     components ? separate_trees(p) : NULL };
    }
    NodeSums node_sums = {
        { .digest = digest, .merge = merge }, weights, side, workspaces, totals
    };
    node_sums.consumer.least_key = cut_least_key(weights->cut);
    node_sums.consumer.least_size = cut_least_size(weights->cut);
    const bool ok = sweep(source, &node_sums.consumer, NULL, "summing edges", progress, err);
    for (size_t t = 1; components && t < threads; t++)
        for (size_t f = 0; f < p; f++)
            join(workspaces[0].parents, f, workspaces[t].parents[f]);
    for (size_t f = 0; components && f < p; f++)
        components[f] = root_of(workspaces[0].parents, f);
    for (size_t t = 0; t < threads; t++) {
        g_free(workspaces[t].base);
        g_free(workspaces[t].parents);
    }
    return ok ? g_steal_pointer(&totals) : NULL;
}

gsl_matrix *nodes_sum_listed(size_t features, const Edge *edges, size_t count, const Cut *cut,
                             size_t *components, Error *err)
{
    gsl_matrix *totals = matrix_new(2 + SIGN_SUMS, features, err);
    if (!totals)
        return NULL;
    gsl_matrix_set_zero(totals);
    g_autofree size_t *parents = separate_trees(features);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        if (!cut_keeps(cut, edge))
            continue;
        for (size_t end = 0; end < 2; end++) {
            const size_t f = end ? edge->to : edge->from;
            matrix_row(totals, 0)[f]++;
            matrix_row(totals, 1)[f] += fabs(edge->estimate);
            matrix_row(totals, 2 + SUM_POSITIVE)[f] += edge->estimate > 0;
            matrix_row(totals, 2 + SUM_NEGATIVE)[f] += edge->estimate < 0;
            matrix_row(totals, 2 + SUM_SIGNED)[f] += edge->estimate;
        }
        join(parents, edge->from, edge->to);
    }
    for (size_t f = 0; f < features; f++)
        components[f] = root_of(parents, f);
    return totals;
}
