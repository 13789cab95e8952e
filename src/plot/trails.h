/* The true and false edges that are found as more are kept. */
#ifndef CORRLENS_PLOT_TRAILS_H
#define CORRLENS_PLOT_TRAILS_H

#include "analysis/recovery.h"
#include "plot/figure.h"

/* A recovery's counts against lambda or the edges taken. */
void trails_add_panel(Figure *figure, const Recovery *recovery);

#endif
