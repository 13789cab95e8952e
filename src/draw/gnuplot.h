/* Running gnuplot. The program must ignore SIGPIPE. */
#ifndef CORRLENS_DRAW_GNUPLOT_H
#define CORRLENS_DRAW_GNUPLOT_H

#include "base/progress.h"

/* Feeds `script` to a new gnuplot and returns what it writes. The process is gone on return, also
 * when it was cancelled or hung. */
GString *gnuplot_run(const char *script, Progress *progress, Error *err);

/* Lets gnuplot load while the caller makes a figure: this thread's next run takes that process.
 * gnuplot_dismiss must follow, and ends it if none did. A failure is left for the run to report. */
void gnuplot_summon(void);
void gnuplot_dismiss(void);

/* As gnuplot_run, for a script that draws a window. That stays, as no child of this program. */
bool gnuplot_run_window(const char *script, Progress *progress, Error *err);

/* How long a run may take. */
extern double gnuplot_patience_seconds;

#endif
