/* The part of a gnuplot script that draws one panel's data, for files and panes alike. */
#ifndef CORRLENS_DRAW_SCRIPT_LAYERS_H
#define CORRLENS_DRAW_SCRIPT_LAYERS_H

#include "draw/pane.h"

#define SCRIPT_PREAMBLE "set encoding utf8\nset samples 2\nset tics out nomirror\n"

/* Appends the data and the plot command. `pane` has the panel's own size, and `area` is where it
 * lies; both are NULL for a file. */
void script_write_layers(GString *script, const Panel *panel, const Pane *pane,
                         const PlotArea *area);

#endif
