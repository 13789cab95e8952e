/* Running gnuplot. */
#ifndef CORRLENS_PLOT_GNUPLOT_H
#define CORRLENS_PLOT_GNUPLOT_H

#include "base/progress.h"

/* Feeds `script` to a new gnuplot and returns what it writes. The process is gone on return, also
 * when it was cancelled or hung. The program must ignore SIGPIPE. */
GString *gnuplot_run(const char *script, Progress *progress, Error *err);

#endif
