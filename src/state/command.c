#include "state/command.h"

#include "prepare/condition.h"
#include "settings/command_line.h"
#include "settings/lists.h"
#include "settings/validity.h"
#include "state/roles.h"
#include "state/selection.h"
#include "state/slider.h"
#include "state/write.h"

#include <string.h>

char *command_expand_home(const char *path)
{
    return g_str_has_prefix(path, "~/") ? g_build_filename(g_get_home_dir(), path + 2, NULL)
                                        : g_strdup(path);
}

static bool run_write(Session *session, const char *path, Error *err)
{
    g_autofree char *full = command_expand_home(path);
    return write_start(session, full, false, err);
}

static bool run_overwrite(Session *session, const char *path, Error *err)
{
    g_autofree char *full = command_expand_home(path);
    return write_start(session, full, true, err);
}

static bool run_find(Session *session, const char *text, Error *err)
{
    if (*text)
        session->search = g_intern_string(text);
    return selection_find(session, +1, err);
}

static bool run_find_back(Session *session, const char *argument G_GNUC_UNUSED, Error *err)
{
    return selection_find(session, -1, err);
}

static bool run_undo(Session *session, const char *argument G_GNUC_UNUSED, Error *err)
{
    return session_undo_or_redo(session, -1, err);
}

static bool run_redo(Session *session, const char *argument G_GNUC_UNUSED, Error *err)
{
    return session_undo_or_redo(session, +1, err);
}

static bool step(Session *session, SettingId id, size_t knob, int direction, Error *err)
{
    Settings settings = session->wanted;
    /* A step that is overtaken is never run, so it is checked here. */
    if (!slider_step(&settings, id, knob, direction, session_analysis(session), err) ||
        !settings_check(&settings.analysis, err))
        return false;
    session_request(session, &settings, REQUEST_COMMIT);
    return true;
}

static bool run_step(Session *session, const char *sign, Error *err)
{
    return step(session, session->slider, session->knob, *sign == '-' ? -1 : +1, err);
}

static bool run_fresh(Session *session, const char *argument G_GNUC_UNUSED, Error *err)
{
    if (!session->wanted.analysis.demo)
        return fail(err, "only a demo can draw a fresh sample");
    return step(session, SET_KNOB, KNOB_SEED, +1, err);
}

static bool run_role(Session *session, const char *text, Error *err)
{
    Settings settings = session->wanted;
    if (!roles_change(&settings, text, err))
        return false;
    session_request(session, &settings, REQUEST_COMMIT);
    return true;
}

static bool extend_list(Session *session, SettingId id, const char *item, Error *err)
{
    Settings settings = session->wanted;
    if (!*item)
        return fail(err, "say what to add to --%s", setting_table[id].name);
    const char *list = setting_text(&settings, id);
    if (!list_extend(&list, item, err) || !settings_set(&settings, id, list, err))
        return false;
    session_request(session, &settings, REQUEST_COMMIT);
    return true;
}

static bool run_leave_out(Session *session, const char *sample, Error *err)
{
    return extend_list(session, SET_EXCLUDE, sample, err);
}

static bool run_adjust_also(Session *session, const char *column, Error *err)
{
    return extend_list(session, SET_ADJUST, column, err);
}

static bool run_line(Session *session, const char *argument G_GNUC_UNUSED, Error *err G_GNUC_UNUSED)
{
    g_autofree char *line = session_command_line(session);
    session_say(session, "%s", line);
    session->tone = MESSAGE_COMMAND;
    return true;
}

const Command commands[] = {
    { "write", "FILE", "write the edges, the figure, a report or the analysis, as the name ends",
      .run = run_write },
    { "write!", "FILE", "write, even if the file exists or is very large", .run = run_overwrite },
    { "find", "TEXT", "select the next edge with TEXT in its names", .run = run_find },
    { "find-back", NULL, "select the previous edge with that text", .run = run_find_back },
    { "step", "-|+", "move the setting or knob that was touched last", .run = run_step },
    { "role", "ROLE COL", "make a column a feature, covariate, factor, numeric, ignored or auto",
      run_role, .needs_no_network = true },
    { "leave-out", "ID", "exclude this sample as well", .run = run_leave_out },
    { "adjust-also", "COL", "adjust for this as well", .run = run_adjust_also },
    { "fresh", NULL, "draw a new sample from the demo", .run = run_fresh },
    { "undo", NULL, "take back the last change", run_undo, .needs_no_network = true },
    { "redo", NULL, "make an undone change again", run_redo, .needs_no_network = true },
    { "command-line", NULL, "show the command that reopens this screen", .run = run_line },
    { .name = NULL },
};

const Command *command_find(const char *name)
{
    for (const Command *command = commands; command->name; command++)
        if (text_equal(command->name, name))
            return command;
    return NULL;
}

char *command_split(const char *line, const char **value)
{
    line += strspn(line, " -");
    const size_t length = strcspn(line, " =");
    const char *rest = line + length + (line[length] == '=');
    rest += strspn(rest, " ");
    /* In "name = value" the sign stands apart; a value may start with one too. */
    *value = rest + (g_str_has_prefix(rest, "= ") ? 1 + strspn(rest + 1, " ") : 0);
    return g_strndup(line, length);
}

static void touch_slider(Session *session, const Settings *settings, SettingId id,
                         const char *value)
{
    if (id == SET_PENALTY && penalty_has_lambda(settings->analysis.penalty))
        id = SET_LAMBDA;
    if (slider_can_move(id))
        session->slider = id;
    g_autofree char *name = g_strstrip(g_strndup(value, strcspn(value, "=")));
    const size_t knob = id == SET_KNOB ? demo_find_knob(settings->analysis.demo, name) : NOT_FOUND;
    if (knob != NOT_FOUND)
        session->knob = knob;
}

/* A condition replaces an earlier one with the same column and operator. */
static void drop_condition(AnalysisSettings *settings, const char *condition)
{
    g_auto(GStrv) earlier = g_strsplit(settings->where ? settings->where : "", "\n", -1);
    g_autoptr(GString) kept = g_string_new(NULL);
    for (char **each = earlier; *each; each++)
        if (g_ascii_strncasecmp(*each, condition, condition_head(condition)) != 0)
            g_string_append_printf(kept, "%s%s", kept->len ? "\n" : "", *each);
    settings->where = kept->len ? g_intern_string(kept->str) : NULL;
}

/* Groups and a slope cannot both hold, so the one that was just set replaces the other. */
static void drop_other_design(AnalysisSettings *settings, SettingId id)
{
    if (id == SET_GROUP)
        settings->along = NULL;
    if (id == SET_ALONG && settings->along)
        settings->group = NULL;
}

/* If another change has made the threshold invalid, it goes back to "auto". */
static void release_threshold(Settings *settings, const Settings *base)
{
    if (!setting_differs(&settings->analysis, &base->analysis, SET_THRESHOLD) &&
        !settings_check_threshold(&settings->analysis, NULL))
        settings_reset_threshold(&settings->analysis);
}

bool command_change(Session *session, const Settings *base, const char *lines,
                    RequestKind request_kind, Error *err)
{
    Settings settings = *base;
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    for (size_t i = 0; each[i]; i++) {
        const char *text = NULL;
        g_autofree char *name = command_split(each[i], &text);
        const SettingId id = setting_find(name);
        if (id == SETTING_COUNT)
            return fail(err, "there is no setting or command '%s'; : lists them", name);
        const bool is_file =
            id == SET_FILE || id == SET_META || id == SET_WITH || id == SET_REFERENCE;
        g_autofree char *value = is_file ? command_expand_home(text) : g_strdup(text);
        if (id == SET_OUTPUT)
            return fail(err, "in the explorer, w writes a file");
        if (id == SET_WHERE)
            drop_condition(&settings.analysis, value);
        if (!settings_set(&settings, id, value, err))
            return false;
        drop_other_design(&settings.analysis, id);
        if (request_kind == REQUEST_COMMIT && is_file)
            request_kind = REQUEST_REREAD;
        if (request_kind == REQUEST_COMMIT)
            touch_slider(session, &settings, id, value);
    }
    if (!settings_have_source(&settings.analysis))
        return fail(err, "open a file, an example or a demo first");
    release_threshold(&settings, base);
    session_request(session, &settings, request_kind);
    return true;
}

/* Changing the view or the selected edge adds nothing to the history. */
static bool change_view_or_pair(Session *session, SettingId id, const char *value, Error *err)
{
    if (id == SET_PAIR) {
        if (!selection_choose_pair(session, value, err))
            return false;
        if (!session_is_about_edge(session))
            session_set_view(session, VIEW_PAIR);
        return true;
    }
    Settings settings = session->wanted;
    if (!settings_set(&settings, SET_VIEW, value, err))
        return false;
    session_set_view(session, settings.view.view);
    if (session->row != NOT_FOUND || !session_is_about_edge(session))
        selection_move(session, 0);
    return true;
}

/* Sorting the nodes shows them, from the first. */
static bool sort_nodes(Session *session, const char *line, Error *err)
{
    if (!command_change(session, &session->wanted, line, REQUEST_COMMIT, err))
        return false;
    session_set_view(session, VIEW_NODES);
    session->cursor = 0;
    return true;
}

bool command_run(Session *session, const char *line, Error *err)
{
    const char *value = NULL;
    g_autofree char *name = command_split(line, &value);
    const SettingId id = setting_find(name);
    const Command *command = command_find(name);
    if (id == SET_SORT_NODES && session->shown)
        return sort_nodes(session, line, err);
    if (!command && id != SET_VIEW && (id != SET_PAIR || !session_has_selection(session)))
        return command_change(session, &session->wanted, line, REQUEST_COMMIT, err);
    if (!session->shown && !(command && command->needs_no_network && session->review))
        return fail(err, session->review ? "there is no network yet"
                                         : "open a file, an example or a demo first");
    return command ? command->run(session, value, err)
                   : change_view_or_pair(session, id, value, err);
}
