/* The numbers that are written of each edge, whatever the format. */
#ifndef CORRLENS_TOPIC_EDGES_EDGE_FIELDS_H
#define CORRLENS_TOPIC_EDGES_EDGE_FIELDS_H

#include "analysis/results.h"

enum { MOST_EDGE_FIELDS = 20 };

typedef struct {
    size_t count;
    const char *names[MOST_EDGE_FIELDS];
    double values[MOST_EDGE_FIELDS];
} EdgeFields;

/* The names depend on the analysis alone, so a zeroed report gives a table's header. */
void edge_fields(const Analysis *analysis, const EdgeReport *report, EdgeFields *fields);

#endif
