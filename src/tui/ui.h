/* The explorer's own state, around a session. */
#ifndef CORRLENS_TUI_UI_H
#define CORRLENS_TUI_UI_H

#include "lesson/tutor.h"
#include "tui/plot_pane.h"
#include "tui/terminal.h"

typedef struct Ui Ui;

/* The first member of anything that takes the keyboard: a picker, a prompt, a page of text. It
 * stands at the foot of the screen, so the view above it can show a preview. */
typedef struct Dialog Dialog;
struct Dialog {
    int (*height)(const Dialog *dialog, Rect room);
    void (*draw)(Dialog *dialog, Rect area);
    void (*key)(Dialog *dialog, Ui *ui, gunichar key);
    void (*free)(Dialog *dialog);
    const char *hints; /* for draw_hints */
    bool covers_view;
};

/* The keys that have been typed and not yet acted on; see typeahead.h. */
typedef struct {
    GArray *waiting;       /* KeyEvent */
    gunichar last;         /* the key that was last acted on */
    gint64 busy_since;     /* when the change or the write under way began, in ms; else 0 */
    bool has_seen_outcome; /* of every key so far: a frame has shown it */
    GPtrArray *unseen;     /* messages of failures that later keys would have wiped out */
    bool owes_question;    /* about the session's failure */
    GArray *held;          /* KeyEvent: those that wait for the answer */
    Dialog *held_prompt;   /* that they were being typed in; may be NULL */
} Typeahead;

struct Ui {
    Typeahead typeahead;
    Session *session;
    Tutor *tutor; /* NULL outside a lesson */
    bool card_is_folded;
    Dialog *dialog;         /* NULL when the view has the keyboard */
    gunichar passed_key;    /* that a dialog or a click has handed on to the tables of keys */
    Dialog *closed;         /* freed once its key has been handled */
    GPtrArray *panes;       /* PlotPane, made when first needed */
    View home;              /* where a pair was opened from */
    Rect links[VIEW_COUNT]; /* where a click opens each view */
    Rect list_rows;         /* where the view's list was last drawn */
    int rows_of_edge;       /* that each edge takes there */
    size_t column;          /* of the table: the number that is explained */
    size_t module;          /* whose features the Modules view lists, from 1; else 0 */
    size_t solo;            /* the one group that is scattered, from 1; 0 for all */
    struct {
        int width;
        const char *followed; /* the column whose role is changing */
    } data;
    Settings asked; /* what the answer to a question changes */
    bool scatter_visible, numbers_visible;
    bool from_chooser; /* q goes back there */
    bool hides_messages;
    bool plots_ready; /* in the frame being drawn */
    bool finished;
};

/* Replaces the dialog; NULL closes it. */
void ui_set_dialog(Ui *ui, Dialog *dialog);

/* Runs a line of the command language, and shows any failure. */
void ui_run(Ui *ui, const char *line);
void ui_run_with(Ui *ui, const char *text, const char *command);

/* The same for lines of settings, as one change to `base`. */
void ui_change(Ui *ui, const Settings *base, const char *lines, RequestKind request_kind);

/* The pane that draws a kind of figure: whole, or `bare` to stand beside a table. */
PlotPane *ui_pane(Ui *ui, const FigureKind *kind, bool bare);

/* Draws a figure there, and holds the frame back until it is ready. */
void ui_plot(Ui *ui, const FigureKind *kind, bool bare, Rect area, const FigureInput *input);

/* The answer to the view's inquiry; or NULL, after writing in `area` why there is none. */
Answer *ui_answer(const Ui *ui, Rect area);

/* Numbers about the selected edge, which are found while its plot is drawn. NULL until then, or if
 * session->numbers has failed. */
const Answer *ui_numbers(Ui *ui, const InquiryKind *kind);

/* Where a list of `rows` visible lines must start for `selected` to be among them. */
size_t ui_scroll(size_t first, size_t selected, size_t count, size_t rows);

/* How far a movement key goes in a list with `page` lines to a screen; 0 for any other key. */
long ui_movement(gunichar key, long page);

/* -1 for a key that goes left, +1 for one that goes right, and else 0. */
int ui_sideways(gunichar key);

#endif
