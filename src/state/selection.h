/* The selected edge. It is remembered by its features' names, and so survives sorting and
 * refitting. All of these need a shown analysis. */
#ifndef CORRLENS_STATE_SELECTION_H
#define CORRLENS_STATE_SELECTION_H

#include "state/session_state.h"

void selection_reset(Session *session);

/* Finds the selected edge again in a new listing. */
void selection_follow(Session *session);

/* Moves by `rows`, and stops at either end. */
void selection_move(Session *session, long rows);

void selection_choose(Session *session, size_t a, size_t b); /* two features of the cohort */
bool selection_choose_pair(Session *session, const char *pair, Error *err);

/* Selects the next (+1) or previous (-1) edge whose name has every word of session->search. */
bool selection_find(Session *session, int direction, Error *err);

#endif
