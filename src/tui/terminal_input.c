/* Keys, clicks, pastes and answers, from the bytes that the terminal sends. */
#include "tui/terminal.h"

#include <curses.h>
#include <limits.h>
#include <unistd.h>

enum { SEQUENCE_DELAY_MS = 250, LONGEST_SEQUENCE = 200 };
enum { LONGEST_PASTE = 1 << 20, LONGEST_PAUSE_IN_PASTE_MS = 5000 };

/* Bracketed paste: the terminal sends "ESC [200~", the text, and then this. */
static const char paste_end[] = "\033[201~";

static struct {
    int x, y;
    bool is_fresh; /* the caller has yet to act on it */
} pointer;
static gunichar pressed;
static KeyEvent current;

static struct {
    GString *bytes; /* NULL unless a paste is arriving */
    gint64 last_byte_time;
    bool is_too_long;
} paste;

static void come_back_soon(void)
{
    if (write(terminal_wake_fd(), "", 1) < 0)
        return; /* a full pipe wakes the reader as well */
}

static int next_byte(int milliseconds)
{
    timeout(milliseconds);
    const int byte = getch();
    timeout(0);
    return byte;
}

static gunichar mouse_key(int button, int column, int row)
{
    enum { LEFT = 0, WHEEL_UP = 64, WHEEL_DOWN = 65, MODIFIERS = 4 | 8 | 16 };
    button &= ~MODIFIERS;
    if (button == WHEEL_UP || button == WHEEL_DOWN)
        return button == WHEEL_UP ? KEY_ARROW_UP : KEY_ARROW_DOWN;
    if (button != LEFT || column < 1 || row < 1)
        return KEY_NONE;
    pointer.x = column - 1;
    pointer.y = row - 1;
    pointer.is_fresh = true;
    return KEY_CLICK;
}

static gunichar read_old_mouse_report(void)
{
    const int button = next_byte(SEQUENCE_DELAY_MS) - ' ';
    const int column = next_byte(SEQUENCE_DELAY_MS) - ' ';
    return mouse_key(button, column, next_byte(SEQUENCE_DELAY_MS) - ' ');
}

/* After "ESC [" a sequence ends with a letter, and after "ESC ]", "ESC P" or "ESC _" with BEL
 * or "ESC \". A key that terminfo lacks is dropped whole. */
static gunichar read_sequence(char kind, int byte)
{
    char text[LONGEST_SEQUENCE] = { kind };
    for (size_t length = 1; byte >= ' ' && byte <= '~' && length + 1 < sizeof text;
         byte = next_byte(SEQUENCE_DELAY_MS)) {
        text[length++] = (char)byte;
        if (kind == '[' && byte >= '@')
            break;
    }
    if (byte == KEY_ESCAPE)
        next_byte(SEQUENCE_DELAY_MS);
    int numbers[3];
    if (terminal_read_numbers(text, numbers, G_N_ELEMENTS(numbers)) == 'M' && text[1] == '<')
        return mouse_key(numbers[0], numbers[1], numbers[2]);
    if (text_equal(text, "[200~")) {
        paste.bytes = g_string_new(NULL);
        paste.last_byte_time = g_get_monotonic_time();
        paste.is_too_long = false;
    }
    terminal_info_take_reply(terminal_info(), text);
    return KEY_NONE;
}

/* Esc itself, unless it starts a sequence. */
static gunichar read_escape(void)
{
    const int second = next_byte(0);
    const bool is_report =
        (second == ']' || second == 'P' || second == '_') && terminal_info()->deadline;
    const int third = second == '[' || is_report ? next_byte(ESCAPE_DELAY_MS) : ERR;
    if (second == '[' && third == 'M')
        return read_old_mouse_report();
    if ((second == 'P' && third == '>') || (second == '_' && third == 'G') || third == '<' ||
        third == '?' || (third >= '0' && third <= '9'))
        return read_sequence((char)second, third);
    if (third != ERR)
        ungetch(third);
    if (second != ERR)
        ungetch(second);
    return KEY_ESCAPE;
}

static gunichar special_key(wint_t code)
{
    static const struct {
        wint_t code;
        gunichar key;
    } special[] = {
        { KEY_UP, KEY_ARROW_UP },       { KEY_DOWN, KEY_ARROW_DOWN }, { KEY_LEFT, KEY_ARROW_LEFT },
        { KEY_RIGHT, KEY_ARROW_RIGHT }, { KEY_PPAGE, KEY_PAGE_UP },   { KEY_NPAGE, KEY_PAGE_DOWN },
        { KEY_HOME, KEY_FIRST },        { KEY_END, KEY_LAST },        { KEY_BTAB, KEY_BACK_TAB },
        { KEY_DC, KEY_DELETE },         { KEY_ENTER, KEY_RETURN },    { KEY_BACKSPACE, KEY_RUBOUT },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(special); i++)
        if (special[i].code == code)
            return special[i].key;
    return KEY_NONE;
}

/* Takes the bytes that have come; true once they end the paste. So that a lost end marker does not
 * leave the keyboard dead, a long pause ends it too. */
static bool read_paste(void)
{
    const size_t marker = sizeof paste_end - 1;
    GString *bytes = paste.bytes;
    if (g_get_monotonic_time() - paste.last_byte_time > LONGEST_PAUSE_IN_PASTE_MS * 1000L)
        return true;
    for (int byte = 0; (byte = getch()) != ERR; paste.last_byte_time = g_get_monotonic_time()) {
        if (byte > 0 && byte <= UCHAR_MAX)
            g_string_append_c(bytes, (char)byte);
        if (bytes->len >= marker && text_equal(bytes->str + bytes->len - marker, paste_end)) {
            g_string_truncate(bytes, bytes->len - marker);
            return true;
        }
        if (bytes->len > LONGEST_PASTE) {
            paste.is_too_long = true;
            g_string_erase(bytes, 0, (gssize)(bytes->len - marker));
        }
    }
    return false;
}

static KeyEvent finish_paste(void)
{
    g_autoptr(GString) bytes = g_steal_pointer(&paste.bytes);
    g_autofree char *text = g_utf8_make_valid(bytes->str, -1);
    return (KeyEvent){ KEY_PASTE, .text = paste.is_too_long ? NULL : g_intern_string(text) };
}

KeyEvent terminal_read(void)
{
    /* A click is acted on before the next input is read, as it may stand for a key. */
    if (pointer.is_fresh) {
        pointer.is_fresh = false;
        come_back_soon();
        return (KeyEvent){ .key = KEY_NONE };
    }
    /* Reading from stdscr would also show it, half drawn. */
    untouchwin(stdscr);
    gunichar key = pressed;
    pressed = KEY_NONE;
    wint_t code = 0;
    for (int kind = 0; key == KEY_NONE && !paste.bytes && (kind = get_wch(&code)) != ERR;) {
        if (kind != OK)
            key = special_key(code);
        else if (code == KEY_ESCAPE)
            key = read_escape();
        else
            key = code == '\b' ? KEY_RUBOUT : (gunichar)code;
    }
    if (key == KEY_NONE && paste.bytes && read_paste())
        return finish_paste();
    return (KeyEvent){ key, pointer.x, pointer.y, NULL };
}

void terminal_act_on(KeyEvent input)
{
    current = input;
}

const char *terminal_pasted(void)
{
    return current.text;
}

void terminal_press(gunichar key)
{
    pressed = key;
    come_back_soon();
}

void terminal_pointer(int *x, int *y)
{
    *x = current.x;
    *y = current.y;
}
