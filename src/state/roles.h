/* Giving one column another role, by editing the lists that the reader takes. */
#ifndef CORRLENS_STATE_ROLES_H
#define CORRLENS_STATE_ROLES_H

#include "settings/settings.h"

/* `text` is a role and then a column's name: "covariate body mass". The roles are feature,
 * covariate, factor, numeric, ignored, and auto for whatever the reader makes of it. */
bool roles_change(Settings *settings, const char *text, Error *err);

#endif
