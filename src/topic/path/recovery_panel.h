/* The true and false edges that are found as more are kept. */
#ifndef CORRLENS_TOPIC_PATH_RECOVERY_PANEL_H
#define CORRLENS_TOPIC_PATH_RECOVERY_PANEL_H

#include "analysis/recovery.h"
#include "draw/figure.h"

/* A recovery's counts against lambda or the edges taken. */
void recovery_add_panel(Figure *figure, const Recovery *recovery);

#endif
