/* The Data view: what looks wrong, how the files were read, and every column with its role. */
#include "prepare/sparkline.h"
#include "topic/data/describe.h"
#include "tui/list.h"
#include "tui/views.h"
#include "words/wording.h"

#include <string.h>

enum { BINS = 10, ROLE_WIDTH = 11, WIDEST_NAME = 24, SAMPLES_PREVIEWED = 12 };

/* A line of the view. A column's text is made only if it is on screen. */
typedef struct {
    char *text;
    Style style;
    const Finding *finding;
    const OtherColumn *aside;
    size_t variable;
} Line;

static void line_clear(gpointer line)
{
    g_free(((Line *)line)->text);
}

static void add_text(GArray *lines, const char *text, Style style, const Finding *finding,
                     int width)
{
    g_autoptr(GPtrArray) parts = text_wrap(text, width - 3);
    for (size_t i = 0; i < parts->len; i++) {
        const Line line = { g_strconcat(i ? "  " : "", parts->pdata[i], NULL), style, finding, NULL,
                            NOT_FOUND };
        g_array_append_val(lines, line);
    }
}

static void add_heading(GArray *lines, const char *text)
{
    const Line line = { g_strconcat("── ", text, " ──", NULL), STYLE_BOLD, NULL, NULL, NOT_FOUND };
    g_array_append_val(lines, line);
}

static void add_texts(GArray *lines, const GPtrArray *texts, int width)
{
    for (size_t i = 0; i < texts->len; i++)
        add_text(lines, texts->pdata[i], INK_PLAIN, NULL, width);
}

static void add_findings(GArray *lines, const Session *session, int width)
{
    const GPtrArray *findings = session->review->findings;
    add_heading(lines,
                findings->len || !session->shown ? "What looks wrong" : "Nothing looks wrong");
    if (!session->shown) {
        g_autofree char *text = g_strconcat("No network yet: ", session->failure.message, NULL);
        add_text(lines, text, INK_ORANGE | STYLE_BOLD, NULL, width);
    }
    for (size_t f = 0; f < findings->len; f++) {
        const Finding *finding = findings->pdata[f];
        add_text(lines, finding->sentence, INK_ORANGE, finding, width);
        for (size_t d = 0; d < finding->details->len; d++) {
            const Line line = { g_strconcat("  ", finding->details->pdata[d], NULL), INK_PLAIN,
                                finding, NULL, NOT_FOUND };
            g_array_append_val(lines, line);
        }
        const Line mend = { finding->mend ? g_strconcat("  Enter here: ", finding->mend, NULL)
                                          : NULL,
                            INK_BLUE, finding, NULL, NOT_FOUND };
        if (finding->mend)
            g_array_append_val(lines, mend);
    }
}

static void add_variables(GArray *lines, const Session *session, bool features)
{
    const DataReview *review = session->review;
    const ViewSettings *view = session->shown ? &session->shown->view : &session->wanted.view;
    const Dataset *dataset = review->analysis->dataset;
    const char *filter = features ? view->filter : NULL;
    for (size_t v = 0; v < dataset_variables(dataset); v++) {
        const Line line = { .variable = v };
        if (data_review_is_feature(review, v) == features &&
            (!filter || text_contains(names_at(dataset->names, v), filter)))
            g_array_append_val(lines, line);
    }
}

static GArray *list_lines(const Session *session, int width)
{
    const DataReview *review = session->review;
    const Dataset *dataset = review->analysis->dataset;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));
    g_array_set_clear_func(lines, line_clear);
    add_findings(lines, session, width);
    add_heading(lines, "As read");
    add_texts(lines, dataset->reading, width);
    g_autoptr(GPtrArray) notes = wording_notes(review->analysis);
    g_ptr_array_add(notes, data_review_size(review));
    add_texts(lines, review->costs, width);
    add_texts(lines, notes, width);
    add_heading(lines, "Columns");
    for (size_t a = 0; a < dataset->other_columns->len; a++) {
        const Line line = { .aside = &g_array_index(dataset->other_columns, OtherColumn, a),
                            .variable = NOT_FOUND };
        g_array_append_val(lines, line);
    }
    add_variables(lines, session, false);
    add_variables(lines, session, true);
    return lines;
}

static const char *column_name(const DataReview *review, const Line *line)
{
    if (line->aside)
        return line->aside->name;
    return line->variable == NOT_FOUND ? NULL
                                       : names_at(review->analysis->dataset->names, line->variable);
}

static void draw_column(const DataReview *review, const Line *line, int name_width, Style style,
                        Rect row)
{
    const Dataset *dataset = review->analysis->dataset;
    const bool is_feature = !line->aside && data_review_is_feature(review, line->variable);
    Rect role = rect_take_left(&row, ROLE_WIDTH + 1);
    const char *usual = is_feature ? "feature" : "covariate";
    draw_text(&role, is_feature ? INK_BLUE : INK_FAINT, "%s",
              line->aside ? column_use_name(line->aside->role) : usual);
    Rect name = rect_take_left(&row, name_width);
    draw_fill(name, style, " ");
    draw_text(&name, style, "%s",
              *column_name(review, line) ? column_name(review, line) : "(no name)");
    rect_take_left(&row, 2);
    if (line->aside)
        return;
    if (!dataset->variables[line->variable].levels)
        draw_text(&row, INK_BLUE, "%s  ",
                  sparkline_of(dataset, line->variable, review->scope->samples, BINS).bars);
    g_autofree char *summary = describe_variable(dataset, line->variable, review->scope->samples);
    /* A histogram says "numeric" already. */
    draw_text(&row, INK_PLAIN, "%s",
              g_str_has_prefix(summary, "numeric: ") ? strchr(summary, ' ') + 1 : summary);
    if (dataset->variables[line->variable].why)
        draw_text(&row, INK_FAINT, " (%s)", dataset->variables[line->variable].why);
    if (dataset->variables[line->variable].label)
        draw_text(&row, INK_FAINT, "  %s", dataset->variables[line->variable].label);
}

/* The first values of the column under the cursor. */
static void draw_preview(const Dataset *dataset, size_t variable, Rect row)
{
    for (size_t i = 0; i < MIN(dataset_samples(dataset), SAMPLES_PREVIEWED); i++) {
        const double value = matrix_row(dataset->values, variable)[i];
        g_autofree char *label = dataset->variables[variable].levels || isnan(value)
                                     ? dataset_label(dataset, variable, value)
                                     : g_strdup(text_rounded(value, 6).text);
        draw_text(&row, INK_FAINT, " %s ", names_at(dataset->samples, i));
        draw_text(&row, INK_PLAIN, "%s ", label);
    }
}

/* A column whose role has changed moves in the list, and the cursor goes with it. */
static void follow_column(Ui *ui, const GArray *lines)
{
    const DataReview *review = ui->session->review;
    if (!ui->data.followed || session_progress(ui->session))
        return;
    for (size_t i = 0; i < lines->len; i++)
        if (text_equal(column_name(review, &g_array_index(lines, Line, i)), ui->data.followed))
            ui->session->cursor = i;
    ui->data.followed = NULL;
}

static void draw(Ui *ui, Rect *area)
{
    const DataReview *review = ui->session->review;
    if (!review)
        return;
    const Rect preview = rect_take_bottom(area, 1);
    g_autoptr(GArray) lines = list_lines(ui->session, area->width);
    ui->data.width = area->width;

    follow_column(ui, lines);
    list_scroll(ui, lines->len, area->height);
    const size_t first = ui->session->first;
    const size_t end = first + ui->session->visible;
    ui->list_rows = (Rect){ area->x, area->y, area->width, (int)(end - first) };
    int name_width = 0;
    for (size_t i = first; i < end; i++) {
        const char *name = column_name(review, &g_array_index(lines, Line, i));
        name_width = MAX(name_width, name ? CLAMP(text_width(name), 10, WIDEST_NAME) : 0);
    }
    for (size_t i = first; i < end; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        Rect row = rect_take_top(area, 1);
        draw_text(&row, STYLE_BOLD, i == ui->session->cursor ? "›" : " ");
        if (line->text)
            draw_text(&row, line->style, "%s", line->text);
        else
            draw_column(review, line, name_width,
                        i == ui->session->cursor ? STYLE_REVERSE : INK_PLAIN, row);
    }
    const size_t selected = g_array_index(lines, Line, ui->session->cursor).variable;
    if (selected != NOT_FOUND)
        draw_preview(review->analysis->dataset, selected, preview);
    else if (end < lines->len)
        draw_text_right(&(Rect){ preview.x, preview.y, preview.width, preview.height }, INK_FAINT,
                        "more ↓");
    rect_take_top(area, area->height);
}

/* The lines are counted when they are drawn. */
static void move(Ui *ui, gunichar key)
{
    list_move(ui, key, INT32_MAX);
    ui->data.followed = NULL;
}

static void click(Ui *ui, int x, int y)
{
    if (list_select(ui, x, y))
        ui->data.followed = NULL;
}

static bool find(Ui *ui, Search *search)
{
    Session *session = ui->session;
    g_autoptr(GArray) lines = session->review ? list_lines(session, ui->data.width) : NULL;
    while (lines && search_next(search, session->cursor, lines->len)) {
        const char *name = column_name(session->review, &g_array_index(lines, Line, search->row));
        if (name && search_matches(search, name, NULL)) {
            session->cursor = search->row;
            ui->data.followed = NULL;
            return true;
        }
    }
    return false;
}

static const Line *line_at_cursor(const Ui *ui, const GArray *lines)
{
    return &g_array_index(lines, Line, MIN(ui->session->cursor, lines->len - 1));
}

/* Applies the mend of the finding under the cursor. */
static void act_mend(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    g_autoptr(GArray) lines = list_lines(ui->session, ui->data.width);
    const Line *line = line_at_cursor(ui, lines);
    /* From the heading, Enter takes the first mend. */
    while (ui->session->cursor == 0 && line < &g_array_index(lines, Line, lines->len - 1) &&
           !(line->finding && line->finding->mend))
        line++;
    if (!line->finding || !line->finding->mend) {
        session_say(ui->session, "There is nothing to mend on this line.");
        return;
    }
    g_autofree char *mend = g_strdup(line->finding->mend);
    session_say(ui->session, "Done: %s. u undoes it.", mend);
    ui->session->cursor = 0;
    ui_run(ui, mend);
}

static const char *other_role(const DataReview *review, const Line *line, const char *role)
{
    if (line->aside)
        return line->aside->role == COLUMN_IGNORED ? "auto" : role;
    if (text_equal(role, "feature") && data_review_is_feature(review, line->variable))
        return "covariate";
    const bool is_factor = review->analysis->dataset->variables[line->variable].type == TYPE_FACTOR;
    return text_equal(role, "factor") && is_factor ? "numeric" : role;
}

/* Toggles the role of the column under the cursor; the argument is "feature", "factor" or
 * "ignored". */
static void act_role(Ui *ui, gunichar key G_GNUC_UNUSED, const char *role)
{
    const DataReview *review = ui->session->review;
    g_autoptr(GArray) lines = list_lines(ui->session, ui->data.width);
    const Line *line = line_at_cursor(ui, lines);
    const char *name = column_name(review, line);
    if (!name || !*name) {
        session_say(ui->session, "%s",
                    name ? "A column with no name cannot be given a role."
                         : "Move down to a column first.");
        return;
    }
    ui->data.followed = g_intern_string(name);
    g_autofree char *command =
        g_strconcat("role ", other_role(review, line, role), " ", name, NULL);
    ui_run(ui, command);
}

static void act_against(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    g_autoptr(GArray) lines = list_lines(ui->session, ui->data.width);
    const char *name = column_name(ui->session->review, line_at_cursor(ui, lines));
    if (name && *name)
        ui_set_against(ui, name);
    else
        session_say(ui->session, "Move down to a column first.");
}

static const Key own_keys[] = {
    { { KEY_RETURN },
      "Enter",
      "apply the mend for the finding at the cursor",
      act_mend,
      NULL,
      "mend",
      8,
      NEEDS_DATA_REVIEW,
      .section = "In the Data view" },
    { { ' ' },
      "Space",
      "make the column a feature, or a covariate",
      act_role,
      "feature",
      "role",
      9,
      .needs = NEEDS_DATA_REVIEW },
    { { 'f' },
      "f",
      "make it a factor, or numeric",
      act_role,
      "factor",
      "factor",
      8,
      .needs = NEEDS_DATA_REVIEW },
    { { 'X' },
      "X",
      "ignore it, or bring it back",
      act_role,
      "ignored",
      "ignore",
      8,
      .needs = NEEDS_DATA_REVIEW },
    { { '@' },
      "@",
      "test it alone against all features",
      act_against,
      NULL,
      "against",
      7,
      .needs = NEEDS_DATA_REVIEW },
    { { 'T' },
      "T",
      "transform the features",
      act_pick,
      "transform",
      "transform",
      8,
      .needs = NEEDS_DATA_REVIEW },
    { { 'W' },
      "W",
      "keep only some samples",
      act_pick,
      "where",
      "where",
      7,
      .needs = NEEDS_DATA_REVIEW },
    { { 'F' },
      "F",
      "keep only some features, by name",
      act_pick,
      "features",
      "features",
      6,
      .needs = NEEDS_DATA_REVIEW },
    { { 'V' },
      "V",
      "keep only the most variable",
      act_pick,
      "top-variance",
      "most variable",
      6,
      .needs = NEEDS_DATA_REVIEW },
    { { 'M' },
      "M",
      "choose the rule for missing values",
      act_pick,
      "missing",
      "missing",
      6,
      .needs = NEEDS_DATA_REVIEW },
    { { 'A' },
      "A",
      "label the features from an annotation column",
      act_pick,
      "labels",
      "labels",
      5,
      .needs = NEEDS_DATA_REVIEW },
    { .keys = { 0 } },
};

const ViewKind data_view = { draw,
                             move,
                             "edges.tsv",
                             own_keys,
                             .urgencies = { { '/', 7 } },
                             .click = click,
                             .finds = "a column",
                             .find = find,
                             .is_about_data = true };
