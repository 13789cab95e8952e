/* What the pages about one edge share: a list with a cursor, beside or below a plot. */
#ifndef CORRLENS_TUI_PAIR_PAGE_H
#define CORRLENS_TUI_PAIR_PAGE_H

#include "topic/pair/alternatives.h"
#include "tui/list.h"
#include "tui/views.h"

/* As ui_answer, but it holds the frame back for an answer that is on its way. */
const Answer *pair_page_answer(Ui *ui, Rect area);

/* The answer on screen, or NULL while there is none. */
const Answer *pair_page_shown(const Ui *ui);

/* The input of the view's figure, with the groups that s has hidden. */
FigureInput pair_page_figure_input(const Ui *ui);

/* Draws grid_lines of the rows on screen, takes their columns from `area`, and marks the cursor and
 * the row `present`, which may be NOT_FOUND. */
void pair_page_list(Ui *ui, Rect *area, const GPtrArray *lines, size_t present);

/* Takes rows from the foot of `area` for words on the row under the cursor, and for the caution. */
void pair_page_words(Ui *ui, Rect *area, const AlternativesKind *alternatives);

/* A whole page: the topic's list with its figure on the same rows, `legend` above that, and the
 * scatterplots below if there is room. */
void pair_page_forest(Ui *ui, Rect *area, const AlternativesKind *alternatives, size_t present,
                      const char *legend);

/* A ViewKind's parts. */
char *pair_page_caption(const Ui *ui);
void pair_page_move(Ui *ui, gunichar key);
bool pair_page_find(Ui *ui, Search *search);
void pair_page_click_list(Ui *ui, int x, int y);

/* How many cells lie between a click and a point, a row counting as two. */
double pair_page_distance(const Spot *spot, Point point);
enum { CLICK_REACH = 5 };

/* Runs leave-out, and says how to take it back. */
void pair_page_leave_out(Ui *ui, const char *ids, const char *name);

/* Selects the previous edge or the next, and stays on the page. */
Action act_other_edge;
#define OTHER_EDGE_KEY(help)                                                                       \
    {                                                                                              \
        { SIDEWAYS_KEYS }, "←→", help, act_other_edge, NULL, "edge", .urgency = 8                  \
    }

#endif
