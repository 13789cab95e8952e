#include "tui/keys.h"

#include "tui/data_view.h"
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
    { { '1', '2', '3', '4', '5', KEY_TAB, KEY_BACK_TAB },
      "1 to 5, Tab",
      "switch views",
      .act = act_view },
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

    { { KEY_RETURN },
      "Enter",
      "apply the mend for the finding at the cursor",
      act_mend,
      NULL,
      "mend",
      8,
      NEEDS_DATA_VIEW,
      .section = "In the Data view" },
    { { ' ' },
      "Space",
      "make the column a feature, or a covariate",
      act_role,
      "feature",
      "role",
      9,
      .needs = NEEDS_DATA_VIEW },
    { { 'f' },
      "f",
      "make it a factor, or numeric",
      act_role,
      "factor",
      "factor",
      8,
      .needs = NEEDS_DATA_VIEW },
    { { 'X' },
      "X",
      "ignore it, or bring it back",
      act_role,
      "ignored",
      "ignore",
      8,
      .needs = NEEDS_DATA_VIEW },
    { { 'T' },
      "T",
      "transform the features",
      act_pick,
      "transform",
      "transform",
      8,
      .needs = NEEDS_DATA_VIEW },
    { { 'W' },
      "W",
      "keep only some samples",
      act_pick,
      "where",
      "where",
      7,
      .needs = NEEDS_DATA_VIEW },
    { { 'F' },
      "F",
      "keep only some features, by name",
      act_pick,
      "features",
      "features",
      6,
      .needs = NEEDS_DATA_VIEW },
    { { 'V' },
      "V",
      "keep only the most variable",
      act_pick,
      "top-variance",
      "most variable",
      6,
      .needs = NEEDS_DATA_VIEW },
    { { 'M' },
      "M",
      "choose the rule for missing values",
      act_pick,
      "missing",
      "missing",
      6,
      .needs = NEEDS_DATA_VIEW },
    { { 'A' },
      "A",
      "label the features from an annotation column",
      act_pick,
      "labels",
      "labels",
      5,
      .needs = NEEDS_DATA_VIEW },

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
      "write the table or the figure to a file",
      act_write,
      NULL,
      "write",
      4,
      .section = "Leave" },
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
    if (key->needs == NEEDS_DATA_VIEW)
        return session->view == VIEW_DATA && session->survey;
    if (key->needs == NEEDS_DATASET)
        return session_dataset(session) != NULL;
    if (key->needs == NEEDS_NOTHING || !session->shown)
        return key->needs == NEEDS_NOTHING;
    if (key->needs == NEEDS_GROUPS)
        return session->shown->analysis->cohort->group_count > 1 && ui->scatter_visible;
    const bool contrast = session->shown->analysis->cohort->group_count > 1;
    if (key->needs == NEEDS_CONTRAST || key->needs == NEEDS_PSEUDO_VALUES)
        return contrast && (key->needs == NEEDS_CONTRAST || view_is_replaced(ui, VIEW_PAIR));
    if (key->needs == NEEDS_DEMO)
        return session->wanted.demo &&
               session->wanted.demo == session->shown->analysis->settings.demo;
    return key->needs != NEEDS_EDGES_VIEW || session->view == VIEW_EDGES;
}

void keys_press(Ui *ui, gunichar key)
{
    for (const Key *row = keys; row->keys[0]; row++) {
        for (const gunichar *code = row->keys; *code; code++) {
            if (*code == key && is_available(row, ui)) {
                session_hush(ui->session);
                row->act(ui, key, row->argument);
                return;
            }
            if (*code == key && key != KEY_RETURN && ui->session->shown && row->needs == NEEDS_DEMO)
                session_say(ui->session, "That key works in a demo; O opens one.");
            if (*code == key && key != KEY_RETURN && ui->session->shown &&
                row->needs == NEEDS_DATA_VIEW)
                session_say(ui->session, "That key works in the Data view; d opens it.");
            if (*code == key && ui->session->shown && row->needs == NEEDS_CONTRAST)
                session_say(ui->session, "That key works in a contrast; c chooses one.");
        }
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

char *keys_hints(const Ui *ui, int width)
{
    GString *hints = g_string_new(NULL);
    for (int least = 1; least <= MOST_URGENT; least++) {
        int used = -2;
        g_string_truncate(hints, 0);
        for (const Key *key = keys; key->keys[0]; key++) {
            /* The Data view has keys enough of its own. */
            const bool crowded_out = ui->session->view == VIEW_DATA && key->needs == NEEDS_ANALYSIS;
            if (key->urgency < least || crowded_out || is_for_another_view(key, ui) ||
                !is_available(key, ui))
                continue;
            g_string_append_printf(hints, "%s %s|", key->label, hint_of(key, ui));
            used += text_width(key->label) + text_width(hint_of(key, ui)) + 3;
        }
        if (used <= width)
            break;
    }
    return g_string_free(hints, FALSE);
}
