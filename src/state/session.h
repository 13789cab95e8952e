/* Changing a session. Work runs in the background, and session_poll takes in what has finished. */
#ifndef CORRLENS_STATE_SESSION_H
#define CORRLENS_STATE_SESSION_H

#include "state/session_state.h"

Session *session_new(const Settings *settings, int wake_fd);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

/* A change may overtake others that are still running, if it does not depend on their results.
 * Each still becomes a step of the history, and if the last fails, the one before it is run. */
void session_request(Session *session, const Settings *asked, RequestKind request_kind);

/* Asks again for the change that failed for its cost, and allows that much from then on. */
void session_accept_cost(Session *session);

/* Whether a change has yet to be shown. A preview is none, nor is the work that a view needs. */
bool session_is_changing(const Session *session);

/* Changes the view, and starts any work that it needs once any change has been shown. */
void session_set_view(Session *session, View view);

/* Goes back from a preview to what was committed. The first stops all other work too. */
void session_cancel(Session *session);
void session_drop_preview(Session *session);

/* Undo is -1 and redo +1. It may overtake only another undo or redo. */
bool session_undo_or_redo(Session *session, int direction, Error *err);

/* Takes in finished work; true if there was any. */
bool session_poll(Session *session);

/* Starts the inquiry that the view needs for what is now shown and selected. Call it after any
 * change; it does nothing if there was none. */
void session_inquire(Session *session);

/* Of the work under way, or NULL. */
const Progress *session_progress(const Session *session);

#endif
