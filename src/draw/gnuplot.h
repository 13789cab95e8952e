/* Running gnuplot. The program must ignore SIGPIPE. */
#ifndef CORRLENS_DRAW_GNUPLOT_H
#define CORRLENS_DRAW_GNUPLOT_H

#include "base/progress.h"

/* Feeds `script` to a new gnuplot and returns what it writes. The process is gone on return, also
 * when it was cancelled or hung. */
GString *gnuplot_run(const char *script, Progress *progress, Error *err);

/* Starts gnuplot early, unless one is waiting already, since it takes about 20 ms to load, with
 * the fonts that pixels need. The next run, on any thread, uses that process, and reports any
 * failure. The second function must follow before the program ends, and ends the process if no run
 * used it. */
void gnuplot_prestart(bool loads_fonts);
void gnuplot_end_prestarted(void);

/* As gnuplot_run, for a script that draws a window. The window outlives the call and the
 * program. */
bool gnuplot_run_window(const char *script, Progress *progress, Error *err);

/* How long a run may take. */
extern double gnuplot_timeout_seconds;

#endif
