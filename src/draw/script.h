/* A figure as a gnuplot script that writes it to standard output. */
#ifndef CORRLENS_DRAW_SCRIPT_H
#define CORRLENS_DRAW_SCRIPT_H

#include "draw/pane.h"

typedef struct {
    const char *extension;
    const char *terminal;
    const char *unit; /* of its size */
    double per_inch;
    const char *options;
    const char *ending; /* a complete file has this among its last bytes */
    bool is_script;     /* the file is the script itself */
} FileFormat;

/* gnuplot's terminals that open a window, the best first; it ends with a NULL terminal. */
extern const FileFormat window_formats[];

/* The format that a file name asks for, or NULL. */
const FileFormat *file_format_of(const char *path);

/* The caller frees the script. */
char *script_for_file(const Figure *figure, const FileFormat *format);
char *script_for_pane(const Figure *figure, const Pane *pane);

/* Where script_for_pane puts the data of the panel at `index`. */
PlotArea script_plot_area(const Figure *figure, const Pane *pane, size_t index);

/* The rows that a whole figure needs in a terminal. */
int script_natural_rows(const Figure *figure);

#endif
