/* The modules, or the features of the one that is open. */
#include "draw/script.h"
#include "module/module_wording.h"
#include "topic/modules/module_table.h"
#include "tui/cells.h"
#include "tui/list.h"
#include "tui/views.h"

enum { MODULE_WIDTH = 6, FEATURE_WIDTH = 28, MOST_HUBS = 12 };

static const Modules *current(const Ui *ui)
{
    return session_analysis(ui->session)->modules;
}

/* NULL while the modules themselves are listed. */
static const Module *open_module(const Ui *ui)
{
    const Modules *modules = current(ui);
    return modules && ui->module > 0 && ui->module <= modules->count
               ? &modules->list[ui->module - 1]
               : NULL;
}

static size_t count_rows(const Ui *ui)
{
    if (open_module(ui))
        return open_module(ui)->members->len;
    return current(ui) ? current(ui)->count : 0;
}

static void show(Ui *ui, size_t module, size_t row)
{
    ui->module = module;
    ui->session->first = 0;
    ui->session->cursor = row;
    ui->session->list_is_new = false;
}

/* Where the modules are the features, the list opens on a module of the selected edge. */
static void follow_edge(Ui *ui)
{
    const Session *session = ui->session;
    const Analysis *analysis = session_analysis(session);
    if (!session->list_is_new || !current(ui) || !analysis->settings.collapses ||
        !session->has_edge)
        return;
    const size_t from = modules_of_feature(current(ui), analysis->cohort, session->edge.from);
    const size_t to = modules_of_feature(current(ui), analysis->cohort, session->edge.to);
    show(ui, 0, (from ? from : MAX(to, 1)) - 1);
}

/* A NULL `row` gives the heading. */
static void draw_row(const Columns *columns, const void *row, bool selected, Rect line,
                     const char *name, int name_width, const char *rest)
{
    const Style style = !row ? STYLE_BOLD : (selected ? STYLE_REVERSE : INK_PLAIN);
    draw_fill(line, style, " ");
    draw_text(&line, style, "%s ", selected ? "›" : " ");
    Rect cell = rect_take_left(&line, name_width);
    draw_text(&cell, style, "%s", name);
    for (size_t c = 0; c < columns->count; c++)
        column_draw(&columns->at[c], row, style, &line);
    draw_text(&line, style, "  %s", rest);
}

static void draw_position(const Ui *ui, Rect area, const char *rest)
{
    Rect line = rect_take_top(&area, 1);
    rect_take_left(&line, 2);
    list_draw_position(ui->session, count_rows(ui), &line);
    draw_text(&line, INK_FAINT, "%s", rest);
}

/* Its description, or else the cells of its annotation, such as a probe's gene. */
static char *describe_member(const Variable *variable)
{
    GString *text = g_string_new(variable->label);
    g_auto(GStrv) parts = g_strsplit(variable->annotations ? variable->annotations : "", "\t", -1);
    for (size_t i = 0; !variable->label && parts[i] && parts[i + 1]; i += 2)
        g_string_append_printf(text, "%s%s: %s", i ? ", " : "", parts[i], parts[i + 1]);
    return g_string_free(text, FALSE);
}

static void draw_members(Ui *ui, Rect area)
{
    const Session *session = ui->session;
    const Modules *modules = current(ui);
    g_auto(Columns) columns = member_columns(MEDIUM_SCREEN);
    g_autofree char *heading = g_strdup_printf("feature of M%zu", ui->module);
    draw_row(&columns, NULL, false, rect_take_top(&area, 1), heading, FEATURE_WIDTH, "");
    list_scroll(ui, count_rows(ui), area.height - 1);
    ui->list_rows = (Rect){ area.x, area.y, area.width, (int)session->visible };
    for (size_t i = session->first; i < session->first + session->visible; i++) {
        const size_t variable = modules_variable(modules, open_module(ui), i);
        const MemberRow row = member_row(modules, variable);
        g_autofree char *label =
            describe_member(&modules->fit->cohort->dataset->variables[variable]);
        draw_row(&columns, &row, i == session->cursor, rect_take_top(&area, 1), row.name,
                 FEATURE_WIDTH, label);
    }
    draw_position(ui, area, ", hubs first; q goes back to the modules");
}

static void draw_module(const Ui *ui, const Columns *columns, size_t k, Rect line)
{
    const Module *module = &current(ui)->list[k];
    g_autofree char *name = g_strdup_printf("M%zu", k + 1);
    g_autofree char *hubs = modules_hubs(current(ui), module, MOST_HUBS);
    draw_row(columns, &(ModuleRow){ module->members->len, .explained = module->explained },
             k == ui->session->cursor, line, name, MODULE_WIDTH, hubs);
}

static void draw_modules(Ui *ui, Rect area)
{
    const Session *session = ui->session;
    g_auto(Columns) columns = module_columns(MEDIUM_SCREEN);
    list_scroll(ui, count_rows(ui), area.height - 1 - AXIS_ROWS);
    ui->list_rows = (Rect){ area.x, area.y + 1, area.width, (int)session->visible };
    Rect table = rect_take_left(&area, area.width * 7 / 10);
    rect_take_left(&area, 1);
    Rect heading = rect_take_top(&area, 1);
    draw_text(&heading, STYLE_BOLD, " eigengene, in SDs");
    draw_row(&columns, NULL, false, rect_take_top(&table, 1), "module", MODULE_WIDTH, "hubs");
    for (size_t k = session->first; k < session->first + session->visible; k++)
        draw_module(ui, &columns, k, rect_take_top(&table, 1));
    g_autofree char *left = g_strdup_printf("; %s feature%s in no module",
                                            text_count(modules_left_over(current(ui))).text,
                                            text_plural(modules_left_over(current(ui))));
    draw_position(ui, table, left);
    ui_plot(ui, &modules_kind, true, area,
            &(FigureInput){ .listing = session->shown,
                            .first = session->first,
                            .count = session->visible,
                            .is_compact = true });
}

static void draw(Ui *ui, Rect *room)
{
    follow_edge(ui);
    if (!current(ui))
        return;
    if (current(ui)->count == 0) {
        g_autofree char *summary = modules_summary(current(ui));
        draw_paragraph(room, INK_PLAIN, summary);
    } else if (open_module(ui))
        draw_members(ui, rect_take_top(room, (int)count_rows(ui) + 2));
    else
        draw_modules(ui, rect_take_top(room, (int)count_rows(ui) + 1 + AXIS_ROWS));
}

static void move(Ui *ui, gunichar key)
{
    follow_edge(ui);
    list_move(ui, key, count_rows(ui));
}

static size_t row_in_module(const Modules *modules, size_t variable)
{
    size_t row = 0;
    while (modules_variable(modules, &modules->list[modules->number[variable] - 1], row) !=
           variable)
        row++;
    return row;
}

/* The module that a text such as "M14" names, from 1; 0 if there is none, or a feature has that
 * name. */
static size_t module_named(const Modules *modules, const char *text)
{
    guint64 number = 0;
    return text && g_ascii_toupper(*text) == 'M' &&
                   names_find(modules->fit->cohort->dataset->names, text) == NOT_FOUND &&
                   modules->count > 0 &&
                   g_ascii_string_to_unsigned(text + 1, 10, 1, modules->count, &number, NULL)
               ? (size_t)number
               : 0;
}

/* Goes to the module that is named, or opens that of the next feature that matches. */
static bool find(Ui *ui, Search *search)
{
    const Modules *modules = current(ui);
    if (!modules)
        return false;
    const size_t named = module_named(modules, search->words[0]);
    if (named) {
        show(ui, 0, named - 1);
        return true;
    }
    const Dataset *dataset = modules->fit->cohort->dataset;
    const size_t from = open_module(ui) && ui->session->cursor < count_rows(ui)
                            ? modules_variable(modules, open_module(ui), ui->session->cursor)
                            : 0;
    while (search_next(search, from, dataset_variables(dataset)))
        if (modules->number[search->row] &&
            search_matches(search, names_at(dataset->names, search->row), NULL)) {
            show(ui, modules->number[search->row], row_in_module(modules, search->row));
            return true;
        }
    return false;
}

static Explanation explain(const Ui *ui, bool in_full G_GNUC_UNUSED)
{
    const Modules *modules = current(ui);
    const size_t cursor = ui->session->cursor;
    if (cursor >= count_rows(ui))
        return (Explanation){ 0 };
    if (!open_module(ui))
        return (Explanation){ g_strdup_printf("M%zu", cursor + 1),
                              modules_explain(modules, &modules->list[cursor]) };
    const size_t variable = modules_variable(modules, open_module(ui), cursor);
    g_autofree char *numbers = modules_explain_member(modules, variable);
    g_autofree char *label = describe_member(&modules->fit->cohort->dataset->variables[variable]);
    return (Explanation){ g_strdup(member_row(modules, variable).name),
                          g_strconcat(numbers, *label ? "\n" : "", label, NULL) };
}

static void act_enter(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    follow_edge(ui);
    if (!open_module(ui) && ui->session->cursor < count_rows(ui))
        show(ui, ui->session->cursor + 1, 0);
}

static void act_collapse(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const bool collapses = ui->session->wanted.analysis.collapses;
    ui_change(ui, &ui->session->wanted, collapses ? "collapse none" : "collapse modules",
              REQUEST_COMMIT);
    ui_run(ui, "view edges");
}

/* Among the modules, the question is which of them follow a trait. */
static void act_against(Ui *ui, gunichar key, const char *argument G_GNUC_UNUSED)
{
    const size_t cursor = ui->session->cursor;
    if (cursor >= count_rows(ui))
        return;
    if (open_module(ui) && !ui->session->wanted.analysis.collapses) {
        ui_set_against(
            ui,
            member_row(current(ui), modules_variable(current(ui), open_module(ui), cursor)).name);
        return;
    }
    if (!ui->session->wanted.analysis.collapses)
        act_collapse(ui, key, NULL);
    else
        ui_run(ui, "view edges");
    ui->passed_key = '@';
}

static bool step_back(Ui *ui)
{
    const bool is_open = open_module(ui) != NULL;
    if (is_open)
        show(ui, 0, ui->module - 1);
    return is_open;
}

static char *caption(const Ui *ui G_GNUC_UNUSED)
{
    return g_strdup(modules_terms);
}

static const char *hint_enter(const Ui *ui)
{
    return open_module(ui) ? NULL : "features";
}

static const char *hint_collapse(const Ui *ui)
{
    return ui->session->wanted.analysis.collapses ? "expand" : "collapse";
}

static const Key own_keys[] = {
    { { KEY_RETURN },
      "Enter",
      "list the module's features",
      act_enter,
      NULL,
      "features",
      .urgency = 8,
      .hint_now = hint_enter,
      .section = "In the Graph view's modules" },
    { { 'M' },
      "M",
      "make each module one feature, or undo that",
      act_collapse,
      NULL,
      "collapse",
      .urgency = 7,
      .hint_now = hint_collapse },
    { { '@' },
      "@",
      "test the modules against a trait, or a feature against all",
      act_against,
      NULL,
      "against",
      .urgency = 6 },
    { .keys = { 0 } },
};

const ViewKind modules_view = { draw,
                                move,
                                "modules.tsv",
                                own_keys,
                                .urgencies = { { '/', 6 } },
                                .click = list_click,
                                .caption = caption,
                                .step_back = step_back,
                                .finds = "a module or a feature",
                                .find = find,
                                .explain = explain };
