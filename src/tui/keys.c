#include "tui/keys.h"

#include "tui/explanation.h"
#include "tui/navigation.h"
#include "tui/tabs.h"
#include "tui/views.h"
#include "tui/window.h"
#include "tui/writing.h"

static const char *hint_slider(const Ui *ui)
{
    const Session *session = ui->session;
    const Demo *demo = session_analysis(session)->settings.demo;
    return session->slider == SET_KNOB && demo ? demo->knobs[session->knob].name
                                               : setting_table[session->slider].name;
}

static const char *hint_colour(const Ui *ui)
{
    return ui->scatter_visible ? "colour" : NULL;
}

static const char *hint_move(const Ui *ui)
{
    return ui->session->shown && ui->session->shown->list.count > 1 ? "other edges" : NULL;
}

static const char *hint_undo(const Ui *ui)
{
    return ui->session->position > 0 ? "undo" : NULL;
}

const Key keys[] = {
    { { '?' },
      "?",
      "the help: the keys to start with, then all of them",
      act_help,
      NULL,
      "help",
      9,
      NEEDS_NOTHING,
      .section = "Look" },
    { { KEY_ARROW_UP, KEY_ARROW_DOWN, 'j', 'k' },
      "↑↓",
      "select an edge; j and k do too",
      .act = act_move,
      .needs = NEEDS_DATASET,
      .hint_now = hint_move,
      .is_basic = true },
    { { KEY_PAGE_UP, KEY_PAGE_DOWN },
      "PgUp PgDn",
      "a screen at a time",
      .act = act_move,
      .needs = NEEDS_DATASET },
    { { 'g', 'G', KEY_FIRST, KEY_LAST },
      "g G",
      "the first edge, the last",
      .act = act_move,
      .needs = NEEDS_DATASET },
    { { SIDEWAYS_KEYS },
      "←→ h l",
      "select a number in the row; in a demo's Pair view, a knob",
      .act = act_column },
    { { KEY_RETURN },
      "Enter",
      "see the selected edge's scatterplots",
      act_command,
      "view pair",
      .hint = "scatter",
      .is_basic = true },
    { { '1', '2', '3', '4', '5', '6', '7', '8', KEY_TAB, KEY_BACK_TAB },
      "1 to 8, Tab",
      "switch views; the same digit again turns the page",
      .act = act_view,
      .is_basic = true },
    { { ',', '.' }, ", .", "the view's previous page, its next", .act = act_page },
    { { KEY_CLICK },
      "mouse",
      "a click selects, opens or switches views; the wheel scrolls",
      .act = act_click,
      .needs = NEEDS_DATASET },
    { { 'v' },
      "v",
      "show each group's edge with their difference, or the difference alone",
      act_groups,
      NULL,
      "groups",
      .needs = NEEDS_CONTRAST },
    { { 'x' },
      "x",
      "explain the selected number; ← and → select another",
      act_explain,
      NULL,
      "explain",
      .urgency = 6,
      .is_basic = true },
    { { 'd' },
      "d",
      "the Data view: roles, what was dropped, and what looks wrong",
      act_command,
      "view data",
      "data",
      .urgency = 1 },
    { { '/' },
      "/",
      "find by name: an edge, or what else the view lists",
      act_find,
      NULL,
      "find",
      3,
      .needs = NEEDS_DATASET },
    { { 'n', 'N' }, "n N", "find the next, the previous", act_find, .needs = NEEDS_DATASET },
    { { '\\' },
      "\\",
      "list only some features' edges; the family of tests stays whole",
      act_filter,
      NULL,
      "filter",
      .urgency = 1 },
    { { '<', '>' }, "< >", "sort another way", .act = act_sort, .hint = "sort" },

    { { 'E' },
      "E",
      "the edge under every definition",
      act_command,
      "view definitions",
      .section = "Ask about the selected edge" },
    { { 'D' },
      "D",
      "why it is there: what drives it among covariates, features and components",
      act_command,
      "view drivers",
      .hint = "why" },
    { { 'I' },
      "I",
      "who made it: the samples, by influence",
      act_command,
      .argument = "view influence" },
    { { 'B' },
      "B",
      "its features against a covariate, to judge the basis",
      act_command,
      .argument = "view means" },
    { { 'K' }, "K", "its cross-fitting, step by step", act_command, .argument = "view steps" },
    { { 'H' },
      "H",
      "colour its samples by a column",
      act_pick,
      "colour",
      .urgency = 4,
      .hint_now = hint_colour },
    { { 's' },
      "s",
      "scatter one group alone, then the other, then both",
      act_solo,
      NULL,
      "one group",
      7,
      .needs = NEEDS_GROUPS },
    { { 'P' },
      "P",
      "the edge's LIONESS pseudo-value in each sample, or the scatterplots",
      act_lioness,
      .hint_now = hint_lioness,
      .hint = "LIONESS" },
    { { 'Z' },
      "Z",
      "centre or scale within groups, for the pseudo-values",
      act_pick,
      "within-groups",
      "centre/scale",
      .needs = NEEDS_PSEUDO_VALUES },

    { { 'e' },
      "e",
      "choose what an edge measures: correlation, partial and more",
      act_pick,
      "edge",
      "edge",
      .shows_setting = true,
      .section = "Choose; each list previews as you move",
      .is_basic = true },
    { { 'a' },
      "a",
      "adjust for covariates, such as age or batch",
      act_pick,
      "adjust",
      "adjust",
      .needs = NEEDS_DATASET,
      .shows_setting = true,
      .is_basic = true },
    { { 'b' },
      "b",
      "choose the basis: the shape of the covariates' effect",
      act_pick,
      "basis",
      "basis",
      .shows_setting = true },
    { { 'p' },
      "p",
      "choose the penalty, such as a lasso, for partial correlations",
      act_pick,
      "penalty",
      "penalty",
      .shows_setting = true },
    { { 't' },
      "t",
      "choose the threshold: which edges are kept",
      act_pick,
      "threshold",
      "threshold",
      .shows_setting = true,
      .is_basic = true },
    { { 'c' },
      "c",
      "contrast groups: compare their networks",
      act_pick,
      "group",
      "contrast",
      .needs = NEEDS_DATASET,
      .shows_setting = true,
      .is_basic = true },
    { { '@' },
      "@",
      "test only one feature or trait against the rest, or several",
      act_pick,
      "from",
      "against",
      .urgency = 3 },
    { { 'i' },
      "i",
      "choose the inference: how p-values are found",
      act_pick,
      "inference",
      "inference",
      .shows_setting = true },
    { { 'R' },
      "R",
      "the raw values in place of transformed ones, and back",
      act_toggle_raw,
      .urgency = 7,
      .hint_now = hint_raw,
      .hint = "raw" },
    { { 'L' }, "L", "choose lambda, the strength of the penalty", act_pick, .argument = "lambda" },
    { { '-', '_' },
      "-/+",
      "step the threshold, or the setting or knob that was touched last",
      act_command,
      "step -",
      .urgency = 8,
      .hint_now = hint_slider,
      .is_basic = true },
    { { '+', '=' }, "+", NULL, act_command, .argument = "step +" },
    { { '*' },
      "*",
      "pin this analysis, to compare with after any change",
      act_pin,
      NULL,
      "pin",
      .urgency = 2 },
    { { 'C' }, "C", "compare with the pinned analysis", act_command, .argument = "view compare" },
    { { 'u' },
      "u",
      "undo the last change",
      act_command,
      "undo",
      .urgency = 7,
      .hint_now = hint_undo,
      .needs = NEEDS_DATASET,
      .is_basic = true },
    { { CONTROL('r') },
      "Ctrl-R",
      "make an undone change again",
      act_command,
      .argument = "redo",
      .needs = NEEDS_DATASET },

    { { '[', ']' },
      "[ ]",
      "pick the knob that - and + turn",
      act_knob,
      .needs = NEEDS_DEMO,
      .section = "In a demo" },
    { { 'r' },
      "r",
      "draw a fresh sample",
      act_command,
      "fresh",
      "fresh sample",
      7,
      .needs = NEEDS_DEMO },
    { { 'S' },
      "S",
      "simulate: repeat the analysis on many samples",
      act_command,
      "view lab",
      "simulate",
      5,
      .needs = NEEDS_DEMO },
    { { 'm' },
      "m",
      "take residuals from the true mean, or the fitted one",
      act_toggle_mean,
      NULL,
      "true/fitted",
      5,
      .needs = NEEDS_DEMO },

    { { 'w' },
      "w",
      "write a file: save the edges, figure, report or analysis",
      act_write,
      NULL,
      "write",
      4,
      .section = "Save, open and leave",
      .is_basic = true },
    { { 'o' }, "o", "open the figure in a gnuplot window", .act = act_window, .hint = "window" },
    { { 'y' },
      "y",
      "show the command line for this screen",
      act_command,
      .argument = "command-line" },
    { { 'O' }, "O", "open a demo, an example or a file", .act = act_open, .hint = "open" },
    { { ':' },
      ":",
      "list everything else by name; type a word to find it",
      act_type_command,
      NULL,
      "more",
      9,
      .needs = NEEDS_NOTHING,
      .is_basic = true },
    { { KEY_ESCAPE },
      "Esc",
      "cancel the work under way; else go back, or drop the filter",
      act_cancel,
      .needs = NEEDS_NOTHING },
    { { 'q' },
      "q",
      "go back; at the top, quit",
      act_back,
      .urgency = 9,
      .needs = NEEDS_NOTHING,
      .hint_now = hint_back,
      .is_basic = true },
    { { 'Q' }, "Q", "quit", act_quit, .needs = NEEDS_NOTHING },
    { .keys = { 0 } },
};

static bool is_available(const Key *key, const Ui *ui)
{
    const Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    const bool has_groups = analysis && design_compares(design_of(analysis->cohort));
    const bool is_met[] = {
        [NEEDS_NOTHING] = true,
        [NEEDS_DATASET] = session_dataset(session) != NULL,
        [NEEDS_DATA_REVIEW] = session->review != NULL,
        [NEEDS_ANALYSIS] = analysis != NULL,
        [NEEDS_DEMO] = analysis && session->wanted.analysis.demo &&
                       session->wanted.analysis.demo == analysis->settings.demo,
        [NEEDS_CONTRAST] = has_groups,
        [NEEDS_GROUPS] = has_groups && ui->scatter_visible,
        [NEEDS_PSEUDO_VALUES] = has_groups && view_is_replaced(ui, VIEW_PAIR),
    };
    return is_met[key->needs];
}

const Key *keys_table(size_t index)
{
    for (View view = 0; index > 0 && view < VIEW_COUNT; view++)
        if (views[view]->keys && --index == 0)
            return views[view]->keys;
    return index == 0 ? keys : index == 1 ? lesson_keys : NULL;
}

static bool has_code(const Key *row, gunichar key)
{
    for (const gunichar *code = row->keys; *code; code++)
        if (*code == key)
            return true;
    return false;
}

static const Key *find_row(const Key *table, const Ui *ui, gunichar key)
{
    for (const Key *row = table; row && row->keys[0]; row++)
        if (has_code(row, key) && (!ui || is_available(row, ui)))
            return row;
    return NULL;
}

const Key *keys_row(const Ui *ui, gunichar key)
{
    const Key *own = ui->tutor ? find_row(lesson_keys, ui, key) : NULL;
    own = own ? own : find_row(view_kind(ui)->keys, ui, key);
    return own ? own : find_row(keys, ui, key);
}

static void say_where_it_works(Session *session, gunichar key)
{
    const Key *row = find_row(keys, NULL, key);
    if (row && row->needs == NEEDS_DEMO)
        session_say(session, "That key works in a demo; O opens one.");
    if (row && row->needs == NEEDS_CONTRAST)
        session_say(session, "That key works in a contrast; c chooses one.");
    for (View view = 0; !row && view < VIEW_COUNT; view++) {
        row = find_row(views[view]->keys, NULL, key);
        if (row && view != session->view)
            session_say(session, "That key works in the %s view; %zu opens it.",
                        tab_labels[view].tab, tab_number(view));
    }
}

void keys_press(Ui *ui, gunichar key)
{
    const Key *row = keys_row(ui, key);
    if (row) {
        session_clear_message(ui->session);
        row->act(ui, key, row->argument);
    } else if (key != KEY_RETURN && ui->session->shown) {
        say_where_it_works(ui->session, key);
    }
}
