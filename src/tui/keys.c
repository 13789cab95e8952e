#include "tui/keys.h"

#include "tui/card.h"
#include "tui/tabs.h"
#include "tui/views.h"

enum { MOST_URGENT = 9 };

const Key keys[] = {
    { { '?' }, "?", "this help", act_help, NULL, "help", 9, NEEDS_NOTHING, .section = "Look" },
    { { KEY_ARROW_UP, KEY_ARROW_DOWN, 'j', 'k' },
      "↑↓ j k",
      "select an edge",
      .act = act_move,
      .needs = NEEDS_DATASET },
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
    { { KEY_ARROW_LEFT, KEY_ARROW_RIGHT, 'h', 'l' },
      "←→ h l",
      "select a number in the row; in a demo's Pair view, a knob",
      .act = act_column },
    { { KEY_RETURN },
      "Enter",
      "the selected edge's scatterplots",
      act_command,
      "view pair",
      "pair",
      7,
      .needs = NEEDS_EDGES_VIEW },
    { { '1', '2', '3', '4', '5', '6', '7', '8', KEY_TAB, KEY_BACK_TAB },
      "1 to 8, Tab",
      "switch views; the same digit again turns the page",
      .act = act_view },
    { { ',', '.' }, ", .", "the view's previous page, its next", .act = act_page },
    { { KEY_CLICK },
      "mouse",
      "a click selects, opens or switches views; the wheel scrolls",
      .act = act_click,
      .needs = NEEDS_DATASET },
    { { 's' },
      "s",
      "scatter one group alone, then the other, then both",
      act_solo,
      NULL,
      "one group",
      7,
      .needs = NEEDS_GROUPS },
    { { 'v' },
      "v",
      "show each group's edge with their difference, or the difference alone",
      act_groups,
      NULL,
      "groups",
      5,
      .needs = NEEDS_CONTRAST },
    { { 'P' },
      "P",
      "the edge's LIONESS pseudo-value in each sample, or the scatterplots",
      act_lioness,
      NULL,
      "",
      .urgency = 5 },
    { { 'Z' },
      "Z",
      "centre or scale within groups, for the pseudo-values",
      act_pick,
      "within-groups",
      "centre/scale",
      7,
      .needs = NEEDS_PSEUDO_VALUES },
    { { 'x' }, "x", "explain the selected number", act_explain, NULL, "explain", .urgency = 6 },
    { { 'd' },
      "d",
      "the Data view: roles, what was dropped, and what looks wrong",
      act_command,
      "view data",
      "data",
      .urgency = 1 },
    { { '/' }, "/", "find an edge by its features' names", act_find, NULL, "find", .urgency = 3 },
    { { 'n' }, "n", "find the next", act_command, .argument = "find" },
    { { 'N' }, "N", "find the previous", act_command, .argument = "find-back" },
    { { '\\' },
      "\\",
      "list only some features' edges; the family of tests stays whole",
      act_filter,
      NULL,
      "filter",
      .urgency = 1 },
    { { '<', '>' }, "< >", "sort another way", .act = act_sort },

    { { 'E' },
      "E",
      "the edge under every definition",
      act_command,
      "view definitions",
      .section = "Ask about the selected edge" },
    { { 'D' },
      "D",
      "what drives it: covariates, features and components",
      act_command,
      "view drivers",
      "why",
      .urgency = 6,
      .needs = NEEDS_EDGES_VIEW },
    { { 'D' }, "D", NULL, act_command, .argument = "view drivers" },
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
      "colour",
      .urgency = 4,
      .needs = NEEDS_PAIR_TAB },
    { { 'H' }, "H", NULL, act_pick, .argument = "colour" },

    { { 'e' },
      "e",
      "the edge: what is measured",
      act_pick,
      "edge",
      "edge",
      .shows_setting = true,
      .section = "Choose; each list previews as you move" },
    { { 'a' },
      "a",
      "the covariates to adjust for",
      act_pick,
      "adjust",
      "adjust",
      .needs = NEEDS_DATASET,
      .shows_setting = true },
    { { 'b' },
      "b",
      "the basis: the shape of their effect",
      act_pick,
      "basis",
      "basis",
      .shows_setting = true },
    { { 'p' },
      "p",
      "the penalty, for partial correlations",
      act_pick,
      "penalty",
      "penalty",
      .shows_setting = true },
    { { 't' },
      "t",
      "the threshold: which edges are kept",
      act_pick,
      "threshold",
      "threshold",
      .shows_setting = true },
    { { 'c' },
      "c",
      "the contrast: two groups to compare",
      act_pick,
      "group",
      "contrast",
      .needs = NEEDS_DATASET,
      .shows_setting = true },
    { { 'i' },
      "i",
      "the inference: how p-values are found",
      act_pick,
      "inference",
      "inference",
      .shows_setting = true },
    { { 'L' }, "L", "how the penalty's lambda is chosen", act_pick, .argument = "lambda" },
    { { '-', '_' },
      "-/+",
      "step the setting or knob that was touched last",
      act_command,
      "step -",
      "",
      .urgency = 8 },
    { { '+', '=' }, "+", NULL, act_command, .argument = "step +" },
    { { '*' },
      "*",
      "pin this analysis, to compare with after any change",
      act_pin,
      NULL,
      "pin",
      .urgency = 2 },
    { { 'C' }, "C", "compare with the pinned analysis", act_command, .argument = "view compare" },
    { { 'u' }, "u", "undo", act_command, "undo", "undo", .urgency = 4, .needs = NEEDS_DATASET },
    { { CONTROL('r') }, "Ctrl-R", "redo", act_command, .argument = "redo", .needs = NEEDS_DATASET },
    { { ':' },
      ":",
      "any setting or command by name; Tab completes it",
      act_type_command,
      NULL,
      "more",
      2,
      .needs = NEEDS_NOTHING },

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
      "write the edges, the figure, a report or the analysis to a file",
      act_write,
      NULL,
      "write",
      4,
      .section = "Leave" },
    { { 'o' }, "o", "open the figure in a gnuplot window", .act = act_window },
    { { 'y' },
      "y",
      "show the command line for this screen",
      act_command,
      .argument = "command-line" },
    { { 'O' }, "O", "open a demo, an example or a file", .act = act_open },
    { { KEY_ESCAPE },
      "Esc",
      "cancel the work under way; else go back, or drop the filter",
      act_cancel,
      .needs = NEEDS_NOTHING },
    { { 'q' }, "q", "go back; at the top, quit", act_back, NULL, "", 9, .needs = NEEDS_NOTHING },
    { { 'Q' }, "Q", "quit", act_quit, .needs = NEEDS_NOTHING },
    { .keys = { 0 } },
};

static bool is_available(const Key *key, const Ui *ui)
{
    const Session *session = ui->session;
    if (key->needs == NEEDS_DATASET)
        return session_dataset(session) != NULL;
    if (key->needs == NEEDS_NOTHING || !session->shown)
        return key->needs == NEEDS_NOTHING;
    if (key->needs == NEEDS_GROUPS)
        return session->shown->analysis->cohort->group_count > 1 && ui->scatter_visible;
    const bool contrast = session->shown->analysis->cohort->group_count > 1;
    if (key->needs == NEEDS_CONTRAST || key->needs == NEEDS_PSEUDO_VALUES)
        return contrast && (key->needs == NEEDS_CONTRAST || view_is_replaced(ui, VIEW_PAIR));
    if (key->needs == NEEDS_PAIR_TAB)
        return ui->scatter_visible && tab_of(session->view) == tab_of(VIEW_PAIR);
    if (key->needs == NEEDS_DEMO)
        return session->wanted.demo &&
               session->wanted.demo == session->shown->analysis->settings.demo;
    return key->needs != NEEDS_EDGES_VIEW || session->view == VIEW_EDGES;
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

static const Key *own_keys(const Ui *ui)
{
    const Session *session = ui->session;
    return session->view == VIEW_DATA && !session->survey ? NULL : views[session->view]->keys;
}

/* The row that a key would act on now, or NULL. */
static const Key *row_for(const Ui *ui, gunichar key)
{
    const Key *own = ui->tutor ? find_row(lesson_keys, ui, key) : NULL;
    own = own ? own : find_row(own_keys(ui), ui, key);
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
        if (row)
            session_say(session, "That key works in the %s view; %zu opens it.",
                        tabs[tab_of(view)].name, tab_of(view) + 1);
    }
}

void keys_press(Ui *ui, gunichar key)
{
    const Key *row = row_for(ui, key);
    if (row) {
        session_hush(ui->session);
        row->act(ui, key, row->argument);
    } else if (key != KEY_RETURN && ui->session->shown) {
        say_where_it_works(ui->session, key);
    }
}

/* An empty hint in the table depends on where the user is. */
static const char *hint_of(const Key *key, const Ui *ui)
{
    const Session *session = ui->session;
    if (*key->hint)
        return key->hint;
    if (key->act == act_lioness)
        return view_is_replaced(ui, VIEW_PAIR) && session->view == VIEW_PAIR ? "scatter"
                                                                             : "LIONESS";
    if (key->act == act_back)
        return session->shown && (session->view != VIEW_EDGES || ui->from_chooser) ? "back"
                                                                                   : "quit";
    const Demo *demo = session->shown->analysis->settings.demo;
    return session->slider == SET_KNOB && demo ? demo->knobs[session->knob].name
                                               : setting_table[session->slider].name;
}

/* These keys work anywhere, but are hinted only in the view that they change. */
static bool is_for_another_view(const Key *key, const Ui *ui)
{
    const View view = ui->session->view;
    return (key->act == act_groups && view != VIEW_EDGES) ||
           ((key->act == act_lioness || key->needs == NEEDS_PSEUDO_VALUES) && view != VIEW_PAIR);
}

static void add_hints(GString *hints, int *used, const Key *table, const Ui *ui, int least)
{
    for (const Key *key = table; key && key->keys[0]; key++) {
        /* The Data view has keys enough of its own. */
        const bool crowded_out = ui->session->view == VIEW_DATA && key->needs == NEEDS_ANALYSIS;
        if (key->urgency < least || crowded_out || is_for_another_view(key, ui) ||
            row_for(ui, key->keys[0]) != key)
            continue;
        g_string_append_printf(hints, "%s %s|", key->label, hint_of(key, ui));
        *used += text_width(key->label) + text_width(hint_of(key, ui)) + 3;
    }
}

char *keys_hints(const Ui *ui, int width)
{
    GString *hints = g_string_new(NULL);
    for (int least = 1; least <= MOST_URGENT; least++) {
        int used = -2;
        g_string_truncate(hints, 0);
        add_hints(hints, &used, own_keys(ui), ui, least);
        add_hints(hints, &used, keys, ui, least);
        if (used <= width)
            break;
    }
    return g_string_free(hints, FALSE);
}
