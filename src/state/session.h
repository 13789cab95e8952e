/* Changing a session. Work runs in the background, and session_poll takes in what has finished. */
#ifndef CORRLENS_STATE_SESSION_H
#define CORRLENS_STATE_SESSION_H

#include "state/session_state.h"

Session *session_new(const Settings *settings, int wake_fd);
void session_free(Session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

void session_request(Session *session, const Settings *asked, RequestKind request_kind);

/* Changes the view, and starts any work that it needs. */
void session_set_view(Session *session, View view);

/* Goes back from a preview to what was committed. The first stops all other work too. */
void session_cancel(Session *session);
void session_drop_preview(Session *session);

/* Undo is -1 and redo +1. */
bool session_undo_or_redo(Session *session, int direction, Error *err);

/* Takes in finished work; true if there was any. */
bool session_poll(Session *session);

/* Starts the inquiry that the view needs for what is now shown and selected. Call it after any
 * change; it does nothing if there was none. */
void session_inquire(Session *session);

/* Of the work under way, or NULL. */
const Progress *session_progress(const Session *session);

#endif
