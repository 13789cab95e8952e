/* Building a LambdaPath, a fit at a time. */
#ifndef CORRLENS_PENALTY_LAMBDA_PATH_H
#define CORRLENS_PENALTY_LAMBDA_PATH_H

#include "penalty/penalty.h"

/* Log-spaced values of lambda, from `first` down to `last`. */
typedef struct {
    double first, last;
    size_t count; /* at least 2 */
} Grid;

/* Data that give no edge at any lambda still need a grid. */
#define GRID_LEAST_FIRST 1e-6

double grid_at(const Grid *grid, size_t step);

/* From where the first edge enters to a little past a given lambda. */
Grid grid_past(double first, double lambda);

/* An empty path with room for the grid. */
LambdaPath *lambda_path_new(const Grid *grid, const char *criterion_name);

/* Traces the graph's strongest edges too, while there is room. Their earlier weights count as 0. */
bool lambda_path_trace(LambdaPath *path, const Graph *graph, const Progress *progress, Error *err);

void lambda_path_add(LambdaPath *path, const Graph *graph, double criterion);

/* Cuts `weights` to the edges and steps that there are; with no edge it is NULL. */
void lambda_path_finish(LambdaPath *path);

#endif
