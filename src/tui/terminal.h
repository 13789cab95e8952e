/* Taking over the terminal, and giving it back whatever happens. */
#ifndef CORRLENS_TUI_TERMINAL_H
#define CORRLENS_TUI_TERMINAL_H

#include "tui/terminal_info.h"

/* Nothing after Esc for this long makes it a key of its own. */
enum { ESCAPE_DELAY_MS = 25 };

/* A key is a Unicode character, or one of these. */
enum {
    KEY_NONE = 0,
    KEY_TAB = '\t',
    KEY_RETURN = '\n',
    KEY_ESCAPE = 27,
    KEY_RUBOUT = 127,
    KEY_ARROW_UP = 0x110000,
    KEY_ARROW_DOWN,
    KEY_ARROW_LEFT,
    KEY_ARROW_RIGHT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_FIRST,
    KEY_LAST,
    KEY_BACK_TAB,
    KEY_DELETE,
    KEY_CLICK, /* terminal_pointer says where */
    KEY_PASTE  /* terminal_pasted says what */
};
#define CONTROL(letter) ((letter)&0x1f)

bool terminal_open(Error *err);

/* Restores the terminal. Returns the signal that asked the program to end, or 0. */
int terminal_close(void);

/* Gives the terminal back at once, if it was taken, from any thread or a signal handler. */
void terminal_restore(void);

/* Names a static string, such as one that removes pictures, to be sent whenever the terminal is
 * given back. NULL changes nothing. */
void terminal_on_leaving(const char *sequence);

/* Whether the frame about to be shown finds the screen cleared, as after resizing or suspending.
 * Ask once for each frame. */
bool terminal_starts_afresh(void);

/* What the terminal has said of itself so far. */
TerminalInfo *terminal_info(void);

/* Writing a zero byte here ends terminal_wait. */
int terminal_wake_fd(void);

/* Waits for a key, a wake-up or a signal, for at most `milliseconds` (-1: for ever), and deals
 * with resizing and suspending. False once the program should end. */
bool terminal_wait(int milliseconds);

typedef struct {
    gunichar key;
    int x, y;         /* of a click */
    const char *text; /* of a paste: interned, valid UTF-8, and NULL if it was too long */
} KeyEvent;

/* The next input that is waiting; its key is KEY_NONE if there is none. The wheel gives the up and
 * down arrows. */
KeyEvent terminal_read(void);

/* Inputs may be acted on long after they were read. The two functions after this one describe the
 * input that it was last given. */
void terminal_act_on(KeyEvent input);
void terminal_pointer(int *x, int *y);
const char *terminal_pasted(void);

/* Makes `key` the next, for a click that stands for one. */
void terminal_press(gunichar key);

#endif
