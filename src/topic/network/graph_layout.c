#include "topic/network/graph_layout.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 40, WIDTHS_TRIED = 8, STEPS_IN_UNIT = 2, SMOOTH_UP_TO = 16 };
static const double inner_radius = 0.66;
static const double last_rate = 0.05;
static const double closest = 0.85;

/* A connected component, in a box of its own. */
typedef struct {
    size_t count;
    const size_t *members;
    double *x, *y;
    size_t steps; /* its width */
    double height;
    Position corner;
} Piece;

/* Floyd and Warshall; infinite between components. */
static double *count_hops(size_t nodes, const NodePair *ties, size_t count)
{
    double *hops = NEW(double, nodes *nodes);
    for (size_t at = 0; at < nodes * nodes; at++)
        hops[at] = at % (nodes + 1) ? INFINITY : 0;
    for (size_t t = 0; t < count; t++)
        hops[ties[t].a * nodes + ties[t].b] = hops[ties[t].b * nodes + ties[t].a] = 1;
    for (size_t via = 0; via < nodes; via++)
        for (double *row = hops; row < hops + nodes * nodes; row += nodes)
            for (size_t to = 0; isfinite(row[via]) && to < nodes; to++)
                row[to] = MIN(row[to], row[via] + hops[via * nodes + to]);
    return hops;
}

/* Moves two nodes a share of the way to being `wanted` apart. */
static void nudge(const Piece *piece, size_t i, size_t j, double wanted, double share)
{
    const double across = piece->x[i] - piece->x[j];
    const double up = piece->y[i] - piece->y[j];
    const double apart = sqrt(across * across + up * up);
    const double pull = apart > 0 ? share * (apart - wanted) / (2 * apart) : 0;
    piece->x[i] -= pull * across;
    piece->y[i] -= pull * up;
    piece->x[j] += pull * across;
    piece->y[j] += pull * up;
}

static void lower_stress(const Piece *piece, const double *hops, size_t nodes)
{
    const size_t n = piece->count;
    Random random;
    random_seed(&random, 1);
    g_autofree size_t *pairs = NEW(size_t, n * n);
    size_t count = 0;
    double longest = 1;
    for (size_t i = 0; i < n; i++) {
        piece->x[i] = random_uniform(&random);
        piece->y[i] = random_uniform(&random);
        for (size_t j = 0; j < i; j++) {
            pairs[count++] = i * n + j;
            longest = fmax(longest, hops[piece->members[i] * nodes + piece->members[j]]);
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        const double first_rate = longest * longest;
        const double rate = first_rate * pow(last_rate / first_rate, round / (ROUNDS - 1.0));
        random_shuffle(&random, pairs, count);
        for (size_t k = 0; k < count; k++) {
            const size_t i = pairs[k] / n;
            const size_t j = pairs[k] % n;
            const double wanted = hops[piece->members[i] * nodes + piece->members[j]];
            nudge(piece, i, j, wanted, MIN(rate / (wanted * wanted), 1));
        }
    }
}

/* Stands its longest direction upright. */
static void turn(const Piece *piece)
{
    const size_t n = piece->count;
    vector_centre(piece->x, n);
    vector_centre(piece->y, n);
    const double angle =
        atan2(2 * vector_dot(piece->x, piece->y, n),
              vector_dot(piece->x, piece->x, n) - vector_dot(piece->y, piece->y, n)) /
        2;
    for (size_t i = 0; i < n; i++) {
        const double along = piece->x[i] * cos(angle) + piece->y[i] * sin(angle);
        piece->x[i] = piece->y[i] * cos(angle) - piece->x[i] * sin(angle);
        piece->y[i] = along;
    }
}

/* To lie from 0 to `length`, half by value and half by rank, which opens up the crowded parts. */
static void stretch(double *values, size_t n, double length)
{
    g_autofree uint32_t *order = NEW(uint32_t, n);
    vector_order(values, n, order);
    const double least = values[order[0]];
    const double span = values[order[n - 1]] - least;
    for (size_t rank = 0; rank < n; rank++) {
        double *value = &values[order[rank]];
        *value =
            span > 0 ? length * ((*value - least) / span + (double)rank / (double)(n - 1)) / 2 : 0;
    }
}

static void even_out(Piece *piece)
{
    const size_t n = piece->count;
    piece->height = ceil(sqrt((double)n));
    piece->steps = (size_t)ceil(STEPS_IN_UNIT * (double)n / piece->height);
    const Position inner = { (double)piece->steps / STEPS_IN_UNIT - 1, piece->height - 1 };
    stretch(piece->x, n, inner.x);
    stretch(piece->y, n, inner.y);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < n; i++) {
            for (size_t j = 0; j < n; j++) {
                const Position gap = { piece->x[i] - piece->x[j], piece->y[i] - piece->y[j] };
                if (gap.x * gap.x + gap.y * gap.y < closest * closest)
                    nudge(piece, i, j, closest, 0.5);
            }
            piece->x[i] = CLAMP(piece->x[i], 0, inner.x);
            piece->y[i] = CLAMP(piece->y[i], 0, inner.y);
        }
}

/* Drops each piece to the least depth at which it fits, and returns the longer side of the whole.
 */
static double pack(Piece *pieces, size_t count, size_t steps)
{
    g_autofree double *depths = NEW(double, steps);
    double longest = (double)steps / STEPS_IN_UNIT;
    for (Piece *piece = pieces; piece < pieces + count; piece++) {
        size_t best = 0;
        double least = INFINITY;
        for (size_t start = 0; start + piece->steps <= steps; start++) {
            double depth = 0;
            for (size_t s = start; s < start + piece->steps; s++)
                depth = fmax(depth, depths[s]);
            best = depth < least ? start : best;
            least = fmin(least, depth);
        }
        piece->corner = (Position){ (double)best / STEPS_IN_UNIT, least };
        vector_fill(depths + best, piece->steps, least + piece->height);
        longest = fmax(longest, least + piece->height);
    }
    return longest;
}

static void pack_well(Piece *pieces, size_t count, size_t nodes)
{
    const size_t narrowest = MAX(pieces[0].steps, (size_t)(STEPS_IN_UNIT * sqrt((double)nodes)));
    size_t best = narrowest;
    for (size_t steps = narrowest + 1; steps < narrowest + WIDTHS_TRIED; steps++)
        if (pack(pieces, count, steps) < pack(pieces, count, best))
            best = steps;
    pack(pieces, count, best);
}

static int compare_pieces(const void *first, const void *second)
{
    const Piece *a = first;
    const Piece *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->members[0] < b->members[0] ? -1 : 1;
}

/* Fills `members` with the nodes, component by component. */
static size_t find_pieces(const double *hops, size_t nodes, size_t *members, Piece *pieces)
{
    g_autofree bool *taken = NEW(bool, nodes);
    size_t count = 0;
    for (size_t first = 0, used = 0; first < nodes; first++) {
        if (taken[first])
            continue;
        Piece *piece = &pieces[count++];
        piece->members = members + used;
        for (size_t node = first; node < nodes; node++)
            if (isfinite(hops[first * nodes + node])) {
                taken[members[used++] = node] = true;
                piece->count++;
            }
    }
    qsort(pieces, count, sizeof *pieces, compare_pieces);
    return count;
}

void layout_graph(size_t nodes, const NodePair *ties, size_t count, Position *sites)
{
    if (nodes == 0)
        return;
    g_autofree double *hops = count_hops(nodes, ties, count);
    g_autofree size_t *members = NEW(size_t, nodes);
    g_autofree double *room = NEW(double, 2 * nodes);
    g_autofree Piece *pieces = NEW(Piece, nodes);
    const size_t piece_count = find_pieces(hops, nodes, members, pieces);
    for (Piece *piece = pieces; piece < pieces + piece_count; piece++) {
        piece->x = room + (piece->members - members);
        piece->y = piece->x + nodes;
        lower_stress(piece, hops, nodes);
        turn(piece);
        even_out(piece);
    }
    pack_well(pieces, piece_count, nodes);
    for (const Piece *piece = pieces; piece < pieces + piece_count; piece++)
        for (size_t i = 0; i < piece->count; i++)
            sites[piece->members[i]] =
                (Position){ piece->corner.x + piece->x[i], -piece->corner.y - piece->y[i] };
}

void layout_circle(size_t nodes, Position *sites)
{
    for (size_t i = 0; i < nodes; i++) {
        const double angle = 2 * G_PI * ((double)i + 0.5) / (double)nodes;
        const double radius = nodes > SMOOTH_UP_TO && i % 2 ? inner_radius : 1;
        sites[i] = (Position){ radius * sin(angle), radius * cos(angle) };
    }
}

void layout_star(size_t nodes, Position *sites)
{
    static const double golden = 0.6180339887498949;
    const size_t levels = nodes / 2;
    g_autofree double *heights = NEW(double, levels);
    for (size_t level = 0; level < levels; level++)
        heights[level] = fmod(0.7 + golden * (double)level, 1);
    vector_rank(heights, levels);
    sites[0] = (Position){ 0, 0 };
    for (size_t i = 1; i < nodes; i++) {
        const double y = (2 * heights[(i - 1) / 2] - 1) / (double)levels - 1;
        const double side = i % 2 ? 1 : -1;
        sites[i] = (Position){ side * sqrt(1 - 0.9 * y * y), side * y };
    }
}
