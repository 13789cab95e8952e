/* A cut is what a threshold resolves to: a point in a ranking of the edges, at or above which they
 * are kept. An edge's "strength" is the number that it is ranked by. */
#ifndef CORRLENS_EDGE_CUT_H
#define CORRLENS_EDGE_CUT_H

#include "edge/source.h"

#include <float.h>

typedef enum {
    BY_KEY,
    BY_SIZE,
    BY_STATISTIC /* for a cut, never for sorting; the source must set Tile.statistic */
} Ranking;

typedef struct {
    Ranking ranking;
    double least;
    uint64_t last_pair; /* the edge_pair of the last edge kept, among those equal to `least` */
    double least_size; /* smaller estimates are not kept, wherever they rank; 0 for no such limit */
} Cut;

static inline Cut cut_at(Ranking ranking, double least)
{
    return (Cut){ ranking, least, UINT64_MAX, 0 };
}

static inline double edge_strength(const Edge *edge, Ranking ranking)
{
    return ranking == BY_KEY ? edge->key
                             : fabs(ranking == BY_SIZE ? edge->estimate : edge->statistic);
}

/* The plane whose absolute values are the strengths. */
static inline const double *tile_strengths(const Tile *tile, Ranking ranking)
{
    if (ranking == BY_STATISTIC)
        return tile->statistic;
    return ranking == BY_KEY ? tile->key : tile->estimate;
}

/* The largest Tile.least_key at which the cut still keeps the right edges. NULL stands for no
 * cut. */
static inline double cut_least_key(const Cut *cut)
{
    if (!cut || cut->ranking == BY_SIZE)
        return ESTIMATES_ONLY;
    return cut->ranking == BY_KEY ? fmin(cut->least, DBL_MAX) : 0;
}

/* The same for Tile.least_size, for a caller that reads only the edges that the cut keeps. */
static inline double cut_least_size(const Cut *cut)
{
    if (!cut)
        return 0;
    return cut->ranking == BY_SIZE ? fmax(cut->least, EVERY_SIZE) : INFINITY;
}

/* Whether the edge ranks high enough. If it does not, no weaker edge is kept. */
static inline bool cut_reaches(const Cut *cut, const Edge *edge)
{
    const double strength = edge_strength(edge, cut->ranking);
    return strength > cut->least || (strength == cut->least && edge_pair(edge) <= cut->last_pair);
}

static inline bool cut_keeps(const Cut *cut, const Edge *edge)
{
    return cut_reaches(cut, edge) && !(fabs(edge->estimate) < cut->least_size);
}

#endif
