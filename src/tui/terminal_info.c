#include "tui/terminal_info.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { LATEST_ANSWER_MS = 3000 };
enum { MOST_NUMBERS = 32, LONGEST_REPLY = 200, FEWEST_COLOURS = 16 };
enum { VT340_CELL_WIDTH = 10, VT340_CELL_HEIGHT = 20, NARROWEST_CELL = 4, WIDEST_CELL = 100 };

/* Every terminal answers this one, and in turn, so it also ends the second round. */
#define ASK_FEATURES "\033[c"
/* XTVERSION. A terminal that does not know it says nothing. */
#define ASK_NAME "\033[>q"
/* Some old terminals would print the questions below, so only one with sixel or a name is asked.
 * Colours, cell size, colour registers and largest sixel picture: */
#define ASK_DETAILS "\033]10;?\033\\\033]11;?\033\\\033[16t\033[?1;1;0S\033[?2;4;0S"
/* Whether a picture of one pixel would be taken in kitty's protocol: */
#define ASK_KITTY "\033_Gi=1,a=q,s=1,v=1,f=24;AAAA\033\\"

/* The best first. iTerm2's protocol has no question, so only iTerm2 itself is known to have it. */
static const Graphics preferred[] = { GRAPHICS_ITERM2, GRAPHICS_KITTY, GRAPHICS_SIXEL };

static void ask(TerminalInfo *info, const char *questions)
{
    fputs(questions, stdout);
    fflush(stdout);
    info->deadline = g_get_monotonic_time() / 1000 + LATEST_ANSWER_MS;
}

void terminal_info_ask(TerminalInfo *info)
{
    /* tmux and screen answer for themselves, not for the terminal that shows them. */
    const char *name = g_getenv("TERM");
    if (name && !g_getenv("TMUX") && !g_str_has_prefix(name, "screen") &&
        !g_str_has_prefix(name, "tmux") && !text_equal(name, "dumb"))
        ask(info, ASK_NAME ASK_FEATURES);
}

int terminal_info_milliseconds_owed(const TerminalInfo *info)
{
    return (int)MAX(info->deadline - g_get_monotonic_time() / 1000, 0);
}

/* "rgb:RRRR/GGGG/BBBB", with one to four digits in each part. */
static bool read_colour(const char *text, Rgb *colour)
{
    const char *at = strchr(text, ':');
    for (size_t i = 0; i < 3; i++) {
        const size_t digits = at ? strspn(at + 1, "0123456789abcdefABCDEF") : 0;
        if (digits < 1 || digits > 4)
            return false;
        colour->part[i] = (uint8_t)lround(
            255 * fmin((double)strtol(at + 1, NULL, 16) / (pow(16, (double)digits) - 1), 1));
        at = strchr(at + 1, '/');
    }
    return true;
}

static void hear_features(TerminalInfo *info, const int *numbers)
{
    info->deadline = 0;
    if (info->answers++ > 0)
        return;
    for (size_t i = 1; i < MOST_NUMBERS; i++)
        info->offers[GRAPHICS_SIXEL] |= numbers[i] == 4;
    if (info->has_name)
        ask(info, ASK_KITTY ASK_DETAILS ASK_FEATURES);
    else if (info->offers[GRAPHICS_SIXEL])
        ask(info, ASK_DETAILS ASK_FEATURES);
}

char terminal_read_numbers(const char *text, int *numbers, size_t count)
{
    text += strspn(text, "[?<");
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        const guint64 number = g_ascii_strtoull(text, &end, 10);
        numbers[i] = (int)MIN(number, G_MAXINT16);
        text = end + (*end == ';');
    }
    return *text;
}

void terminal_info_take_reply(TerminalInfo *info, const char *reply)
{
    int numbers[MOST_NUMBERS];
    const char kind = terminal_read_numbers(reply, numbers, MOST_NUMBERS);
    if (g_str_has_prefix(reply, "]10;")) {
        info->knows_foreground = read_colour(reply, &info->foreground);
    } else if (g_str_has_prefix(reply, "]11;")) {
        info->knows_background = read_colour(reply, &info->background);
    } else if (g_str_has_prefix(reply, "P>|")) {
        info->has_name = true;
        info->offers[GRAPHICS_ITERM2] = g_str_has_prefix(reply, "P>|iTerm2");
    } else if (text_equal(reply, "_Gi=1;OK")) {
        info->offers[GRAPHICS_KITTY] = true;
    } else if (kind == 'c') {
        hear_features(info, numbers);
    } else if (kind == 't' && numbers[0] == 6) {
        info->cell_height = numbers[1];
        info->cell_width = numbers[2];
    } else if (kind == 'S' && numbers[0] == 1 && numbers[1] == 0) {
        info->colours = numbers[2];
    } else if (kind == 'S' && numbers[0] == 2 && numbers[1] == 0) {
        info->widest = numbers[2];
        info->tallest = numbers[3];
    }
}

/* Reads a byte at a time, to leave whatever is typed after the last answer. */
static void await_answers(TerminalInfo *info, struct pollfd *keyboard)
{
    g_autoptr(GString) reply = g_string_new(NULL);
    char byte = 0;
    while (info->deadline && poll(keyboard, 1, terminal_info_milliseconds_owed(info)) > 0 &&
           read(keyboard->fd, &byte, 1) == 1 && reply->len < LONGEST_REPLY) {
        if (byte != '\033')
            g_string_append_c(reply, byte);
        if (byte == '\033' || (reply->str[0] == '[' && g_ascii_isalpha(byte))) {
            terminal_info_take_reply(info, reply->str);
            g_string_truncate(reply, 0);
        }
    }
}

void terminal_info_fetch(TerminalInfo *info)
{
    const char *name = ttyname(STDOUT_FILENO);
    struct pollfd keyboard = { name ? open(name, O_RDONLY | O_NOCTTY | O_CLOEXEC) : -1, POLLIN, 0 };
    struct termios modes;
    if (keyboard.fd < 0)
        return;
    /* A job in the background would be stopped for reading. */
    if (tcgetpgrp(keyboard.fd) == getpgrp() && tcgetattr(keyboard.fd, &modes) == 0) {
        struct termios raw = modes;
        raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG);
        raw.c_cc[VMIN] = 1;
        raw.c_cc[VTIME] = 0;
        tcsetattr(keyboard.fd, TCSANOW, &raw);
        if (poll(&keyboard, 1, 0) == 0)
            terminal_info_ask(info);
        await_answers(info, &keyboard);
        tcsetattr(keyboard.fd, TCSANOW, &modes);
    }
    close(keyboard.fd);
}

static bool set_cell(Raster *raster, int width, int height)
{
    const bool is_likely =
        width >= NARROWEST_CELL && width <= WIDEST_CELL && height >= width && height <= 3 * width;
    raster->cell_width = is_likely ? width : 0;
    raster->cell_height = is_likely ? height : 0;
    return is_likely;
}

/* The window's own size comes first, since that follows a change of font. */
static bool find_cell(Raster *raster, const TerminalInfo *info)
{
    struct winsize size;
    return (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0 &&
            set_cell(raster, size.ws_xpixel / size.ws_col, size.ws_ypixel / size.ws_row)) ||
           set_cell(raster, info->cell_width, info->cell_height);
}

/* On an unknown background, a picture is black on white. */
static void find_colours(Raster *raster, const TerminalInfo *info)
{
    static const Rgb white = { { 255, 255, 255 } };
    static const Rgb black = { { 0, 0, 0 } };
    raster->background = info->knows_background ? info->background : white;
    raster->foreground = raster->background.part[1] < 128 ? white : black;
    if (info->knows_background && info->knows_foreground)
        raster->foreground = info->foreground;
}

/* What a terminal says of its colours and its largest picture holds only for sixel. */
static void find_limits(Raster *raster, const TerminalInfo *info)
{
    const int longest = raster->protocol->longest;
    raster->colours = MOST_COLOURS;
    if (!longest)
        return;
    if (info->colours > 0)
        raster->colours = (size_t)CLAMP(info->colours, FEWEST_COLOURS, MOST_COLOURS);
    raster->widest = MAX((info->widest ? info->widest : longest) / raster->cell_width, 1);
    raster->tallest = MAX((info->tallest ? info->tallest : longest) / raster->cell_height, 1);
}

static Graphics best_offered(const TerminalInfo *info)
{
    for (size_t i = 0; info->answers > 1 && i < G_N_ELEMENTS(preferred); i++)
        if (info->offers[preferred[i]])
            return preferred[i];
    return GRAPHICS_CELLS;
}

Raster terminal_info_raster(const TerminalInfo *info, Graphics graphics, const Pane *pane)
{
    const bool is_auto = graphics == GRAPHICS_AUTO;
    Raster raster = {
        .protocol = &protocols[is_auto && !pane->monochrome ? best_offered(info) : graphics]
    };
    const bool knows_cell = find_cell(&raster, info);
    /* The other protocols stretch a picture over its cells, but sixel must know their size. */
    if (!raster.protocol->draw || (is_auto && !knows_cell && raster.protocol->longest))
        return (Raster){ 0 };
    if (!knows_cell)
        set_cell(&raster, VT340_CELL_WIDTH, VT340_CELL_HEIGHT);
    find_colours(&raster, info);
    find_limits(&raster, info);
    return raster;
}
