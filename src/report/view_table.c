#include "report/view_table.h"

#include "topic/compare/comparison_table.h"
#include "topic/edges/edge_matrix.h"
#include "topic/network/node_table.h"
#include "topic/pair/pair_table.h"
#include "topic/shuffle/shuffle_table.h"
#include "topic/simulate/lab.h"
#include "topic/simulate/simulation_table.h"

static bool write_nodes(const FigureInput *subject, const char *path,
                        Progress *progress G_GNUC_UNUSED, Error *err)
{
    const Degrees *degrees = (const Degrees *)subject->inquiry;
    return node_table_write_rows(subject->listing->analysis, degrees->listed, degrees->count, path,
                                 err);
}

static bool write_matrix(const FigureInput *subject, const char *path, Progress *progress,
                         Error *err)
{
    return edge_matrix_write(subject->listing->analysis, path, progress, err);
}

static bool write_shuffles(const FigureInput *subject, const char *path,
                           Progress *progress G_GNUC_UNUSED, Error *err)
{
    return shuffle_table_write(subject->listing->analysis, path, err);
}

static bool write_comparison(const FigureInput *subject, const char *path, Progress *progress,
                             Error *err)
{
    return comparison_table_write(subject->listing->analysis, path, progress, err);
}

static bool write_simulation(const FigureInput *subject, const char *path,
                             Progress *progress G_GNUC_UNUSED, Error *err)
{
    return simulation_table_write(lab_simulation(subject->inquiry), subject->listing->analysis,
                                  path, err);
}

static const ViewTable tables[VIEW_COUNT] = {
    [VIEW_NODES] = { "nodes", "each feature's degree and strength", write_nodes, true },
    [VIEW_MATRIX] = { "matrix", "the matrix of estimates", write_matrix, false },
    [VIEW_SHUFFLE] = { "shuffle", "what each shuffle kept", write_shuffles, true },
    [VIEW_COMPARE] = { "compare", "each edge against the pin", write_comparison, false },
    [VIEW_DEFINITIONS] = { "definitions", "the edge under every definition",
                           definitions_table_write, true },
    [VIEW_DRIVERS] = { "drivers", "the edge’s drivers", drivers_table_write, true },
    [VIEW_INFLUENCE] = { "influence", "the edge without each sample", influence_table_write, true },
    [VIEW_LAB] = { "simulation", "the simulation’s summary", write_simulation, true },
};

const ViewTable *view_table(View view)
{
    return tables[view].write ? &tables[view] : NULL;
}
