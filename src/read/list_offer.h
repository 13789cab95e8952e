/* Offering, as the answer to a question, to add to a setting that is a list. */
#ifndef CORRLENS_READ_LIST_OFFER_H
#define CORRLENS_READ_LIST_OFFER_H

#include "base/error.h"

/* Offers "--SETTING PRESENT,MORE". `present` may be NULL. One that is "@FILE" cannot be added to,
 * so then nothing is offered. */
static inline void list_offer(Error *err, const char *setting, const char *present,
                              const char *more)
{
    g_autofree char *answer =
        g_strdup_printf("--%s %s%s%s", setting, present ? present : "", present ? "," : "", more);
    if (!present || *present != '@')
        error_offer(err, answer);
}

#endif
