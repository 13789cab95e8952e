/* Asking the terminal what pictures it can show. */
#ifndef CORRLENS_TUI_TERMINAL_INFO_H
#define CORRLENS_TUI_TERMINAL_INFO_H

#include "draw/rendering.h"
#include "settings/settings.h"

/* All zeros is a terminal that has said nothing. */
typedef struct {
    int answers;     /* to the question that ends each round */
    gint64 deadline; /* for the next of them; 0 if none is owed */
    bool has_name;   /* it gave one, so it is recent enough to be asked more */
    bool offers[GRAPHICS_COUNT];
    int colours, widest, tallest, cell_width, cell_height; /* each 0 if unknown */
    bool knows_background, knows_foreground;
    Rgb background, foreground;
} TerminalInfo;

/* Writes the first questions to standard output. The answers come among the keys. */
void terminal_info_ask(TerminalInfo *info);

/* Takes what followed an Esc from the terminal, and may ask more. */
void terminal_info_take_reply(TerminalInfo *info, const char *reply);

/* Reads the numbers of a sequence such as "[<0;12;5M", with zeros for those it lacks, and returns
 * the character after them. */
char terminal_read_numbers(const char *text, int *numbers, size_t count);

/* How much longer to wait for an answer before leaving the terminal to the shell, which would take
 * it for typing. Every terminal answers, but over a slow link that can take seconds. */
int terminal_info_milliseconds_owed(const TerminalInfo *info);

/* All of the above, outside the explorer. It asks nothing while typed keys are waiting. */
void terminal_info_fetch(TerminalInfo *info);

/* How to draw a pane on standard output. */
Raster terminal_info_raster(const TerminalInfo *info, Graphics graphics, const Pane *pane);

#endif
