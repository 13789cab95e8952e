/* The tables that views and verbs write. Each is defined in its topic's folder. */
#ifndef CORRLENS_TOPIC_VIEW_TABLE_H
#define CORRLENS_TOPIC_VIEW_TABLE_H

#include "table/table_file.h"
#include "topic/figures.h"

typedef struct {
    const char *name;  /* of the file that is suggested, less its ending */
    const char *means; /* "the drivers of this edge" */
    /* Follows the view settings of the input's listing. A NULL path is standard output. */
    bool (*write)(const FigureInput *input, const char *path, Progress *progress, Error *err);
    bool needs_figure; /* that is, the inquiry or the stage that the view's figure is made of */
} ViewTable;

extern const ViewTable nodes_table, modules_table, matrix_table, shuffle_table, comparison_table,
    definitions_table, drivers_table, influence_table, simulation_table;

/* Opens a file in the listing's format, unless it is an input of the listing's analysis. */
static inline bool view_table_open(TableFile *file, const Listing *listing, const char *path,
                                   Progress *progress, Error *err)
{
    return table_file_open(file, path, &listing->analysis->settings, listing->view.format, progress,
                           err);
}

#endif
