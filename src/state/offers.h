/* What a user could choose next, for pickers and for completion. */
#ifndef CORRLENS_STATE_OFFERS_H
#define CORRLENS_STATE_OFFERS_H

#include "state/session.h"

typedef struct {
    const char *heading; /* of its group; may be NULL */
    char *label;         /* also the value, as it would be typed */
    char *means;
    char *lines;    /* that make the choice, for command_change */
    char *obstacle; /* why it cannot apply now, or NULL */
    bool current;
    bool leads_on; /* it only begins a value, and more offers follow from it */
} Offer;

/* Each gives an array of Offer *, which may be empty. */
GPtrArray *offers_new(void);
Offer *offers_add(GPtrArray *offers, const char *name, const char *label, const char *means);

/* For an offer that is not made by "NAME LABEL". Takes over `lines`. */
Offer *offers_add_lines(GPtrArray *offers, char *lines, const char *label, const char *means);

/* Values for a setting. `dataset` and `shown` may be NULL. */
GPtrArray *offers_for(SettingId id, const Settings *settings, const Dataset *dataset,
                      const Analysis *shown);

/* The answers that an error offers to its own question. */
GPtrArray *offers_of_answers(const Error *err);

/* Penalties, with their cost for the shown analysis. */
GPtrArray *offers_of_penalties(const Session *session);

/* Edge definitions, grouped as marginal, residual and graphical; choosing one may change the
 * adjustment. */
GPtrArray *offers_of_edges(const Session *session);

#endif
