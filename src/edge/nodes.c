#include "edge/nodes.h"

#include "base/numeric.h"

/* One thread's workspace. */
typedef struct {
    double *base, *raised; /* planes */
    double *sums;          /* for each power, the tile's row sums and then its column sums */
    size_t *parents;       /* a forest of the components that its tiles have shown */
} Share;

typedef struct {
    Consumer consumer;
    const Weighing *weighing;
    size_t side;
    Share *shares;
    gsl_matrix *totals;
} Summer;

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
static void select_edges(const Weighing *weighing, const Tile *tile, const Share *share)
{
    const Block *block = &tile->block;
    const Cut *cut = weighing->cut;
    if (!cut) {
        select_defined(block_size(block), tile->estimate, weighing->is_signed, share->base,
                       share->raised);
        return;
    }
    vector_fill(share->base, block_size(block), 0);
    vector_fill(share->raised, block_size(block), 0);
    for (size_t start = 0; start < block_size(block); start += block->columns) {
        uint32_t columns[LONGEST_SIDE];
        const size_t count = vector_find_reaching(tile_strengths(tile, cut->ranking) + start,
                                                  block->columns, cut->least, columns);
        for (size_t i = 0; i < count; i++) {
            const size_t at = start + columns[i];
            const Edge edge = tile_edge(tile, at);
            if (isnan(edge.estimate) || !cut_keeps(cut, &edge))
                continue;
            share->raised[at] = 1;
            share->base[at] = base_weight(edge.estimate, weighing->is_signed);
            if (share->parents)
                join(share->parents, edge.from, edge.to);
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

static void digest(Consumer *consumer, const Tile *tile, size_t thread)
{
    const Summer *self = (const Summer *)consumer;
    const Share *share = &self->shares[thread];
    const double *powers = self->weighing->powers;
    select_edges(self->weighing, tile, share);
    for (size_t k = 0; k < self->weighing->count; k++) {
        double *sums = share->sums + 2 * k * self->side;
        raise_by(block_size(&tile->block), share->base, powers[k] - (k ? powers[k - 1] : 0),
                 share->raised);
        add_margins(&tile->block, share->raised, sums, sums + self->side);
    }
}

static void merge(Consumer *consumer, const Tile *tile, size_t thread)
{
    const Summer *self = (const Summer *)consumer;
    for (size_t k = 0; k < self->weighing->count; k++) {
        const double *sums = self->shares[thread].sums + 2 * k * self->side;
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

gsl_matrix *nodes_sum(const EdgeSource *source, const Weighing *weighing, size_t *components,
                      Progress *progress, Error *err)
{
    const size_t p = source->family.features;
    const size_t side = source_tile_side(source);
    const size_t threads = threads_count();
    g_autoptr(gsl_matrix) totals = matrix_new(weighing->count, p, err);
    if (!totals)
        return NULL;
    gsl_matrix_set_zero(totals);
    g_autofree Share *shares = NEW(Share, threads);
    for (size_t t = 0; t < threads; t++) {
        double *room = NEW(double, 2 * side * (side + weighing->count));
        shares[t] = (Share){ room, room + side * side, room + 2 * side * side,
                             components ? separate_trees(p) : NULL };
    }
    Summer summer = { { .digest = digest, .merge = merge }, weighing, side, shares, totals };
    summer.consumer.least_key = cut_least_key(weighing->cut);
    const bool ok = sweep(source, &summer.consumer, NULL, "summing edges", progress, err);
    for (size_t t = 1; components && t < threads; t++)
        for (size_t f = 0; f < p; f++)
            join(shares[0].parents, f, shares[t].parents[f]);
    for (size_t f = 0; components && f < p; f++)
        components[f] = root_of(shares[0].parents, f);
    for (size_t t = 0; t < threads; t++) {
        g_free(shares[t].base);
        g_free(shares[t].parents);
    }
    return ok ? g_steal_pointer(&totals) : NULL;
}

gsl_matrix *nodes_sum_listed(size_t features, const Edge *edges, size_t count, const Cut *cut,
                             size_t *components, Error *err)
{
    gsl_matrix *totals = matrix_new(2, features, err);
    if (!totals)
        return NULL;
    gsl_matrix_set_zero(totals);
    g_autofree size_t *parents = separate_trees(features);
    for (const Edge *edge = edges; edge < edges + count; edge++) {
        if (!cut_keeps(cut, edge))
            continue;
        for (size_t end = 0; end < 2; end++) {
            matrix_row(totals, 0)[end ? edge->to : edge->from]++;
            matrix_row(totals, 1)[end ? edge->to : edge->from] += fabs(edge->estimate);
        }
        join(parents, edge->from, edge->to);
    }
    for (size_t f = 0; f < features; f++)
        components[f] = root_of(parents, f);
    return totals;
}
