/* The numbers in the table of edges. */
#ifndef CORRLENS_TUI_COLUMNS_H
#define CORRLENS_TUI_COLUMNS_H

#include "analysis/explain.h"

typedef struct {
    int rank; /* when room is short, the higher ranks go first */
    /* The caller frees the heading; NULL if the analysis has no such number. */
    char *(*heading)(const Analysis *analysis);
    Numeral (*value)(const EdgeReport *report);
    Explainer *explain;
} Column;

enum { COLUMN_COUNT = 11, HIGHEST_RANK = 4 };
extern const Column columns[COLUMN_COUNT];

#endif
