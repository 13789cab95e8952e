/* The views: each draws the shown analysis into an area. */
#ifndef CORRLENS_TUI_VIEWS_H
#define CORRLENS_TUI_VIEWS_H

#include "state/search.h"
#include "topic/pair/alternatives.h"
#include "tui/actions.h"

/* A key that works anywhere, and how urgent its hint is in one view. */
typedef struct {
    gunichar key;
    int urgency;
} HintUrgency;

/* What the row at the cursor means. */
typedef struct {
    char *title, *text;
} Explanation;

static inline void explanation_clear(Explanation *explanation)
{
    g_free(explanation->title);
    g_free(explanation->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Explanation, explanation_clear)

typedef struct {
    /* Takes the rows that it uses from `area`. */
    void (*draw)(Ui *ui, Rect *area);
    void (*move)(Ui *ui, gunichar key);
    const char *file_name; /* that w suggests */

    /* Each of the rest may be left out. */
    const Key *keys; /* its own, which come before the others */
    HintUrgency urgencies[3];
    void (*click)(Ui *ui, int x, int y);     /* at a cell of the screen */
    char *(*caption)(const Ui *ui);          /* in the estimand's place; NULL leaves that */
    bool (*applies)(const Session *session); /* else its tab or page is not offered */
    bool (*step_back)(Ui *ui);               /* true if q had a way back within the view */

    /* Where the cursor is not on the list of edges: what / finds, as in "a sample", and the way to
     * put the cursor on it, which is false if there is none. */
    const char *finds;
    bool (*find)(Ui *ui, Search *search);

    /* For x and the side panel, in place of the selected edge. The panel has no room for the full
     * text. Both members are NULL if there is no row. */
    Explanation (*explain)(const Ui *ui, bool in_full);

    const AlternativesKind *alternatives;  /* that its list is of */
    size_t (*start)(const Answer *answer); /* the row that its list opens on */

    bool is_about_data;           /* and not the network, whose estimand and hints are left out */
    bool omits_pin, omits_advice; /* it says those itself, so the screen around it does not */
} ViewKind;

extern const ViewKind *const views[VIEW_COUNT];
#define DECLARE_SCREEN(id, name, help, tab, page, screen, ...) extern const ViewKind screen;
VIEW_LIST(DECLARE_SCREEN)

enum { TALLEST_PLOT = 34 };

static inline const ViewKind *view_kind(const Ui *ui)
{
    return views[ui->session->view];
}

/* Whether the view's tab or page is there to be chosen. */
bool view_is_offered(const Session *session, View view);

/* The view one tab or page on (+1) or back (-1) from the present one, among those offered. */
View view_next_tab(const Session *session, int direction);
View view_next_page(const Session *session, int direction);

/* Keys that work anywhere, and act on one view. */
Action act_column, act_groups, act_lioness, act_pin;
Hint hint_lioness;

/* A ViewKind's parts. */
void view_move_selection(Ui *ui, gunichar key);
bool view_has_demo(const Session *session);

/* Whether a setting has put another figure in the view's place, and there is an edge to draw. */
bool view_is_replaced(const Ui *ui, View view);

/* Takes the top of `area` for a demo's arrows and equations, if that leaves room for a plot. */
void demo_view_draw_model(const AnalysisSettings *settings, Rect *area);

/* What the Pair view shows when it is replaced. */
void lioness_view_draw(Ui *ui, Rect area);

#endif
