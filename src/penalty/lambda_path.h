/* Building a LambdaPath, a fit at a time. */
#ifndef CORRLENS_PENALTY_LAMBDA_PATH_H
#define CORRLENS_PENALTY_LAMBDA_PATH_H

#include "penalty/penalty.h"

/* Log-spaced values of lambda, from `first` down to `last`. */
typedef struct {
    double first, last;
    size_t count; /* at least 2 */
} LambdaGrid;

/* The least value for `first`, since data that give no edge at any lambda still need a grid. */
#define LAMBDA_GRID_LEAST_FIRST 1e-6

double lambda_grid_at(const LambdaGrid *grid, size_t step);

/* From where the first edge enters to a little past a given lambda. */
LambdaGrid lambda_grid_past(double first, double lambda);

/* An empty path with room for the grid. */
LambdaPath *lambda_path_new(const LambdaGrid *grid, const char *criterion_name);

/* Adds the graph's strongest edges to those whose weights the path records, while there is room.
 * Their weights at earlier steps count as 0. */
bool lambda_path_trace(LambdaPath *path, const Graph *graph, const Progress *progress, Error *err);

void lambda_path_add(LambdaPath *path, const Graph *graph, double criterion);

/* Cuts `weights` to the edges and steps that there are; with no edge it is NULL. */
void lambda_path_finish(LambdaPath *path);

#endif
