/* The numbers in the table of edges. */
#ifndef CORRLENS_TUI_COLUMNS_H
#define CORRLENS_TUI_COLUMNS_H

#include "topic/edges/explain.h"
#include "tui/draw.h"

typedef struct {
    int rank; /* when room is short, the higher ranks go first */
    /* The caller frees the heading; NULL if the analysis has no such number. */
    char *(*heading)(const Analysis *analysis);
    Numeral (*value)(const EdgeReport *report);
    Explainer *explain;
} Column;

enum { COLUMN_COUNT = 12, HIGHEST_RANK = 4 };
extern const Column columns[COLUMN_COUNT];

/* "A–B". Shortens both names, so that neither end of the edge is lost. */
void column_draw_names(const char *from, const char *to, Style style, Rect cell);

#endif
