#include "topic/network/graph_layout.h"

#include "base/memory.h"
#include "base/numeric.h"
#include "base/random.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS = 40, PULLS = 120, WIDTHS_TRIED = 8, STEPS_IN_UNIT = 2, SMOOTH_UP_TO = 16 };
static const double inner_radius = 0.66;
static const double last_rate = 0.05;
static const double closest = 0.62;
static const double rank_share = 0.15;

/* A connected component, in a box of its own. */
typedef struct {
    size_t count;
    const size_t *members;
    double *x, *y;
    size_t steps; /* its width */
    double height;
    Position corner;
} ComponentBox;

/* Each link's weight as a share of the heaviest at its two ends (their geometric mean), so that a
 * cluster of light links holds together as well as one of heavy links. 0 where there is no link. */
static double *relative_weights(size_t nodes, const NodePair *links, size_t count)
{
    g_autofree double *heaviest = NEW(double, nodes);
    for (const NodePair *link = links; link < links + count; link++) {
        heaviest[link->a] = fmax(heaviest[link->a], link->weight);
        heaviest[link->b] = fmax(heaviest[link->b], link->weight);
    }
    double *weights = NEW(double, nodes *nodes);
    for (const NodePair *link = links; link < links + count; link++)
        weights[link->a * nodes + link->b] = weights[link->b * nodes + link->a] =
            fmax(link->weight / sqrt(heaviest[link->a] * heaviest[link->b]), 0.1);
    return weights;
}

/* The lengths of the shortest paths (Floyd 1962); infinite between components. */
static double *count_hops(size_t nodes, const double *weights)
{
    double *hops = NEW(double, nodes *nodes);
    for (size_t at = 0; at < nodes * nodes; at++)
        if (at % (nodes + 1))
            hops[at] = weights[at] > 0 ? 1 / (weights[at] * weights[at]) : INFINITY;
    for (size_t via = 0; via < nodes; via++)
        for (double *row = hops; row < hops + nodes * nodes; row += nodes)
            for (size_t to = 0; isfinite(row[via]) && to < nodes; to++)
                row[to] = MIN(row[to], row[via] + hops[via * nodes + to]);
    return hops;
}

/* Moves two nodes a share of the way to being `wanted` apart. */
static void nudge(const ComponentBox *box, size_t i, size_t j, double wanted, double share)
{
    const double across = box->x[i] - box->x[j];
    const double up = box->y[i] - box->y[j];
    const double apart = sqrt(across * across + up * up);
    const double pull = apart > 0 ? share * (apart - wanted) / (2 * apart) : 0;
    box->x[i] -= pull * across;
    box->y[i] -= pull * up;
    box->x[j] += pull * across;
    box->y[j] += pull * up;
}

static void lower_stress(const ComponentBox *box, const double *hops, size_t nodes)
{
    const size_t n = box->count;
    Random random;
    random_seed(&random, 1);
    g_autofree size_t *pairs = NEW(size_t, n * n);
    size_t count = 0;
    double longest = 1;
    for (size_t i = 0; i < n; i++) {
        box->x[i] = random_uniform(&random);
        box->y[i] = random_uniform(&random);
        for (size_t j = 0; j < i; j++) {
            pairs[count++] = i * n + j;
            longest = fmax(longest, hops[box->members[i] * nodes + box->members[j]]);
        }
    }
    for (int round = 0; round < ROUNDS; round++) {
        const double first_rate = longest * longest;
        const double rate = first_rate * pow(last_rate / first_rate, round / (ROUNDS - 1.0));
        random_shuffle(&random, pairs, count);
        for (size_t k = 0; k < count; k++) {
            const size_t i = pairs[k] / n;
            const size_t j = pairs[k] % n;
            const double wanted = hops[box->members[i] * nodes + box->members[j]];
            nudge(box, i, j, wanted, MIN(rate / (wanted * wanted), 1));
        }
    }
}

/* The sum of the forces on one node: weight⁴ × distance towards each other node, and 1 / distance
 * away from it. Fruchterman and Reingold's (1991) square of the distance would close the gaps
 * between clusters. */
static Position force_on(const ComponentBox *box, size_t i, const double *weights)
{
    Position force = { 0, 0 };
    for (size_t j = 0; j < box->count; j++) {
        const Position gap = { box->x[j] - box->x[i], box->y[j] - box->y[i] };
        const double square = weights[box->members[j]] * weights[box->members[j]];
        const double pull = square * square - 0.3 / (gap.x * gap.x + gap.y * gap.y + 1e-9);
        force.x += pull * gap.x;
        force.y += pull * gap.y;
    }
    return force;
}

static void pull_together(const ComponentBox *box, const double *weights, size_t nodes)
{
    for (int round = 0; round < PULLS; round++) {
        const double longest_step = 0.3 * (1 - (double)round / PULLS);
        for (size_t i = 0; i < box->count; i++) {
            const Position force = force_on(box, i, weights + box->members[i] * nodes);
            const double share = fmin(longest_step / hypot(force.x, force.y), 0.2);
            box->x[i] += share * force.x;
            box->y[i] += share * force.y;
        }
    }
}

/* Rotates a component so that its first principal axis is upright. */
static void turn(const ComponentBox *box)
{
    const size_t n = box->count;
    vector_centre(box->x, n);
    vector_centre(box->y, n);
    const double angle = atan2(2 * vector_dot(box->x, box->y, n),
                               vector_dot(box->x, box->x, n) - vector_dot(box->y, box->y, n)) /
                         2;
    for (size_t i = 0; i < n; i++) {
        const double along = box->x[i] * cos(angle) + box->y[i] * sin(angle);
        box->x[i] = box->y[i] * cos(angle) - box->x[i] * sin(angle);
        box->y[i] = along;
    }
}

/* Rescales the values to run from 0 to `length`. Each becomes a blend of its scaled value and its
 * scaled rank, which opens up the crowded parts. */
static void stretch(double *values, size_t n, double length)
{
    g_autofree uint32_t *order = NEW(uint32_t, n);
    vector_order(values, n, order);
    const double least = values[order[0]];
    const double span = values[order[n - 1]] - least;
    for (size_t rank = 0; rank < n; rank++) {
        double *value = &values[order[rank]];
        const double blend = (1 - rank_share) * (*value - least) / span +
                             rank_share * (double)rank / (double)(n - 1);
        *value = span > 0 ? length * blend : 0;
    }
}

static void even_out(ComponentBox *box)
{
    const size_t n = box->count;
    box->height = ceil(sqrt((double)n));
    box->steps = (size_t)ceil(STEPS_IN_UNIT * (double)n / box->height);
    const Position inner = { (double)box->steps / STEPS_IN_UNIT - 1, box->height - 1 };
    stretch(box->x, n, inner.x);
    stretch(box->y, n, inner.y);
    for (int round = 0; round < ROUNDS; round++)
        for (size_t i = 0; i < n; i++) {
            for (size_t j = 0; j < n; j++) {
                const Position gap = { box->x[i] - box->x[j], box->y[i] - box->y[j] };
                if (gap.x * gap.x + gap.y * gap.y < closest * closest)
                    nudge(box, i, j, closest, 0.5);
            }
            box->x[i] = CLAMP(box->x[i], 0, inner.x);
            box->y[i] = CLAMP(box->y[i], 0, inner.y);
        }
}

/* Puts each box as near the top as it fits, and returns the longer side of the whole. */
static double pack(ComponentBox *boxes, size_t count, size_t steps)
{
    g_autofree double *depths = NEW(double, steps);
    double longest = (double)steps / STEPS_IN_UNIT;
    for (ComponentBox *box = boxes; box < boxes + count; box++) {
        size_t best = 0;
        double least = INFINITY;
        for (size_t start = 0; start + box->steps <= steps; start++) {
            double depth = 0;
            for (size_t s = start; s < start + box->steps; s++)
                depth = fmax(depth, depths[s]);
            best = depth < least ? start : best;
            least = fmin(least, depth);
        }
        box->corner = (Position){ (double)best / STEPS_IN_UNIT, least };
        vector_fill(depths + best, box->steps, least + box->height);
        longest = fmax(longest, least + box->height);
    }
    return longest;
}

static void pack_well(ComponentBox *boxes, size_t count, size_t nodes)
{
    const size_t narrowest = MAX(boxes[0].steps, (size_t)(STEPS_IN_UNIT * sqrt((double)nodes)));
    size_t best = narrowest;
    for (size_t steps = narrowest + 1; steps < narrowest + WIDTHS_TRIED; steps++)
        if (pack(boxes, count, steps) < pack(boxes, count, best))
            best = steps;
    pack(boxes, count, best);
}

static int compare_boxes(const void *first, const void *second)
{
    const ComponentBox *a = first;
    const ComponentBox *b = second;
    if (a->count != b->count)
        return a->count > b->count ? -1 : 1;
    return a->members[0] < b->members[0] ? -1 : 1;
}

/* Fills `members` with the nodes, component by component. */
static size_t find_boxes(const double *hops, size_t nodes, size_t *members, ComponentBox *boxes)
{
    g_autofree bool *taken = NEW(bool, nodes);
    size_t count = 0;
    for (size_t first = 0, used = 0; first < nodes; first++) {
        if (taken[first])
            continue;
        ComponentBox *box = &boxes[count++];
        box->members = members + used;
        for (size_t node = first; node < nodes; node++)
            if (isfinite(hops[first * nodes + node])) {
                taken[members[used++] = node] = true;
                box->count++;
            }
    }
    qsort(boxes, count, sizeof *boxes, compare_boxes);
    return count;
}

void layout_graph(size_t nodes, const NodePair *links, size_t count, Position *positions)
{
    if (nodes == 0)
        return;
    g_autofree double *weights = relative_weights(nodes, links, count);
    g_autofree double *hops = count_hops(nodes, weights);
    g_autofree size_t *members = NEW(size_t, nodes);
    g_autofree double *room = NEW(double, 2 * nodes);
    g_autofree ComponentBox *boxes = NEW(ComponentBox, nodes);
    const size_t box_count = find_boxes(hops, nodes, members, boxes);
    for (ComponentBox *box = boxes; box < boxes + box_count; box++) {
        box->x = room + (box->members - members);
        box->y = box->x + nodes;
        lower_stress(box, hops, nodes);
        pull_together(box, weights, nodes);
        turn(box);
        even_out(box);
    }
    pack_well(boxes, box_count, nodes);
    for (const ComponentBox *box = boxes; box < boxes + box_count; box++)
        for (size_t i = 0; i < box->count; i++)
            positions[box->members[i]] =
                (Position){ box->corner.x + box->x[i], -box->corner.y - box->y[i] };
}

void layout_circle(size_t nodes, Position *positions)
{
    for (size_t i = 0; i < nodes; i++) {
        const double angle = 2 * G_PI * ((double)i + 0.5) / (double)nodes;
        const double radius = nodes > SMOOTH_UP_TO && i % 2 ? inner_radius : 1;
        positions[i] = (Position){ radius * sin(angle), radius * cos(angle) };
    }
}

void layout_star(size_t nodes, Position *positions)
{
    static const double golden = 0.6180339887498949;
    const size_t levels = nodes / 2;
    g_autofree double *heights = NEW(double, levels);
    for (size_t level = 0; level < levels; level++)
        heights[level] = fmod(0.7 + golden * (double)level, 1);
    vector_rank(heights, levels);
    positions[0] = (Position){ 0, 0 };
    for (size_t i = 1; i < nodes; i++) {
        const double y = (2 * heights[(i - 1) / 2] - 1) / (double)levels - 1;
        const double side = i % 2 ? 1 : -1;
        positions[i] = (Position){ side * sqrt(1 - 0.9 * y * y), side * y };
    }
}
