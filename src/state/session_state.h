/* What a user is looking at, with no screen: the analysis, the view, the selection and the history.
 * Nothing here starts any work; session.h does that. */
#ifndef CORRLENS_STATE_SESSION_STATE_H
#define CORRLENS_STATE_SESSION_STATE_H

#include "analysis/data_review.h"
#include "report/figures.h"
#include "state/inquirer.h"
#include "state/worker.h"

/* How a change of settings is to be taken. */
typedef enum {
    REQUEST_COMMIT,       /* it becomes a step of the history, which can be undone */
    REQUEST_REREAD,       /* the same, and the source's files are read again */
    REQUEST_WHOLE_SCREEN, /* the same, and the view and the selection become those that the settings
                             name */
    REQUEST_PREVIEW,      /* it is shown only until the next change */
    REQUEST_UNDO_OR_REDO  /* it is in the history already */
} RequestKind;

typedef struct {
    Settings settings;
    RequestKind kind;
    size_t destination; /* in the history, of an undo or a redo */
} PendingChange;

typedef struct {
    size_t cursor, first;
} ListPlace;

typedef struct {
    /* Results. A failure or a cancel leaves them as they were. */
    Listing *shown;     /* NULL until a source has opened */
    Listing *committed; /* the same, except during a preview: what it will go back to */
    DataReview *review; /* in the Data view; with nothing shown, of data that give no network yet */
    Analysis *failed;   /* the stages that the last change finished, if it failed */
    Settings failed_settings;
    Error failure;
    double refused_bytes; /* of memory, if it failed for want of consent to use them; else 0 */
    double allowed_bytes; /* the most that the user has consented to */
    bool is_in_lesson;    /* whose text introduces the data */
    bool has_new_failure; /* until whoever polls has dealt with it */

    Settings wanted;          /* the last commit, which may still be running; edits start from it */
    RequestKind request_kind; /* of the last request */
    GArray *changes;          /* PendingChange: asked for and not yet shown; only the last is run */
    Settings previewed;
    enum { PREVIEW_NONE, PREVIEW_RUNS, PREVIEW_KEPT /* to be committed when it ends */ } preview;
    GArray *history;             /* Settings */
    size_t position;             /* in the history, of what is shown */
    size_t destination;          /* the same, once the undo or redo under way has finished */
    const char *last_adjustment; /* to return to from a marginal edge */

    View view;
    bool view_awaits_work; /* it was opened during a change, and its own work follows that */
    size_t row;            /* the selected one, or NOT_FOUND if the edge is not listed */
    Edge edge;             /* valid if has_edge */
    bool has_edge;
    const char *chosen[2];          /* the names that the selection follows */
    bool has_moved;                 /* the user has left the first row */
    size_t first_row, visible_rows; /* the edges on screen, which a written forest has too */
    const char *search;
    size_t cursor, first, visible; /* rows of a view that has a list of its own */
    bool list_is_new;              /* its view has yet to say where the cursor starts */
    ListPlace places[VIEW_COUNT];  /* where each was left */
    Block window;                  /* of the matrix */
    size_t cells;                  /* that a view has when nothing covers it; 0 with no screen */

    SettingId slider; /* what - and + move */
    size_t knob;

    char *message; /* NULL when there is nothing to say */
    enum {
        MESSAGE_PLAIN,
        MESSAGE_ERROR,
        MESSAGE_COMMAND,
        MESSAGE_ASIDE /* worth no more than a line */
    } tone;

    Worker *worker, *writer;
    const char *written; /* the path that the writer was last given */
    Inquirer *inquirer;  /* for the view's figure */
    Inquirer *numbers;   /* for those under an edge's plot, in whatever view */
    Inquirer *whole;     /* for whether two networks differ at all; nothing waits for it */
} Session;

/* The figure that the view shows, or NULL; and what that is made of. They need a shown analysis. */
const FigureKind *session_figure(const Session *session);
FigureInput session_figure_input(const Session *session);
bool session_is_about_edge(const Session *session); /* the selected one */

/* The same, for use outside the view; fails unless the figure can be built. */
bool session_find_figure(const Session *session, const FigureKind **kind, FigureInput *input,
                         Error *err);

void session_say(Session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
void session_say_error(Session *session, const Error *err);
void session_clear_message(Session *session);

static inline Analysis *session_analysis(const Session *session)
{
    return session->shown ? session->shown->analysis : NULL;
}

/* The lab shows many samples, so --pair is a setting there, and not a selection. */
static inline bool session_has_selection(const Session *session)
{
    return session->view != VIEW_LAB;
}

/* The dataset on screen, with or without a network; NULL if there is none. */
const Dataset *session_dataset(const Session *session);

/* The settings that reopen what is shown, with its view and its selection. */
Settings session_settings(const Session *session);

/* The same as a command line. The caller frees it. */
char *session_command_line(const Session *session);

#endif
