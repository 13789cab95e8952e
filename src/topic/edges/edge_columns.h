/* The columns of the table of edges, in files, in reports and on the screen. */
#ifndef CORRLENS_TOPIC_EDGES_EDGE_COLUMNS_H
#define CORRLENS_TOPIC_EDGES_EDGE_COLUMNS_H

#include "analysis/results.h"
#include "table/column.h"

typedef struct {
    EdgeReport report;
    const char *from, *to;
    double difference; /* of the parts' edges, with no transform */
    double equivalent; /* whether --margin shows the edge to be negligible: 0, 1 or NaN */
} EdgeRow;

/* `correction` is as for analysis_report. */
EdgeRow edge_row(const Analysis *analysis, const Correction *correction, const Edge *edge);

/* The screen draws the features' names itself, so it has only the numbers. */
Columns edge_columns(const Analysis *analysis, Medium medium);

/* The screen's column at a place; or the estimate's, at place 0, if the analysis has none there. */
Column edge_screen_column(const Analysis *analysis, size_t place);

/* What the number in one of the screen's columns means. The caller frees the paragraph. */
char *edge_column_explain(const Column *column, const Analysis *analysis, const EdgeReport *report);

#endif
