/* Runs the inquiry that a view needs in the background, and keeps the last answer of each kind. */
#ifndef CORRLENS_STATE_INQUIRER_H
#define CORRLENS_STATE_INQUIRER_H

#include "topic/inquiry.h"

typedef struct Inquirer Inquirer;

Inquirer *inquirer_new(int wake_fd);
void inquirer_free(Inquirer *inquirer);

/* Starts work on the query, unless it is answered, under way, refused or cancelled already. A NULL
 * kind only stops other work. */
void inquirer_ask(Inquirer *inquirer, const InquiryKind *kind, const Query *query);

/* Stops, and does not start again until something else has been asked. */
void inquirer_cancel(Inquirer *inquirer);

/* Takes in finished work; true if there was any. */
bool inquirer_poll(Inquirer *inquirer);

const Progress *inquirer_progress(const Inquirer *inquirer); /* NULL when idle */

/* The answer to what was last asked, perhaps unfinished; or else why there is none. Both are NULL
 * while it is awaited. */
Answer *inquirer_answer(const Inquirer *inquirer);
const Error *inquirer_failure(const Inquirer *inquirer);

/* The last answer of the present kind, whatever it was about; may be NULL. */
Answer *inquirer_latest(const Inquirer *inquirer);

#endif
