/* Running gnuplot. The program must ignore SIGPIPE. */
#ifndef CORRLENS_PLOT_GNUPLOT_H
#define CORRLENS_PLOT_GNUPLOT_H

#include "base/progress.h"

/* Feeds `script` to a new gnuplot and returns what it writes. The process is gone on return, also
 * when it was cancelled or hung. */
GString *gnuplot_run(const char *script, Progress *progress, Error *err);

/* The same, for a script that draws a window. That stays, as no child of this program. */
bool gnuplot_run_window(const char *script, Progress *progress, Error *err);

/* How long a run may take. */
extern double gnuplot_patience_seconds;

#endif
