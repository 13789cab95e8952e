/* What the scripts for files and for panes share. */
#ifndef CORRLENS_DRAW_SCRIPT_PARTS_H
#define CORRLENS_DRAW_SCRIPT_PARTS_H

#include "draw/script.h"

enum { LONGEST_LABEL = 60, LONGEST_STRING = 800 };

extern const char script_shared_style[];

/* For each weight. The SVG tells curves from other lines by these. */
extern const double curve_widths[HEAVIEST + 1];

/* "set COMMAND TEXT OPTIONS", with the text cut to `width` and quoted. */
void script_set_text(GString *script, const char *command, const char *text, int width,
                     const char *options);

/* Labels the y axis with a panel's rows. */
void script_set_rows(GString *script, const GPtrArray *rows, int width);

/* Sets up the axes, the key and the data of a heatmap, and returns its part of the plot command. */
const char *script_write_heat(GString *script, const Heat *heat);

/* The data, and the command that draws them. `pane` is the panel's own area, or NULL for a file. */
void script_write_layers(GString *script, const Panel *panel, const Pane *pane);

#endif
