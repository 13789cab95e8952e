#include "tui/chooser.h"

#include "lesson/catalogue.h"
#include "settings/saved.h"
#include "state/completion.h"
#include "tui/card.h"
#include "tui/menu.h"

#include <string.h>

typedef struct {
    Dialog dialog;
    Menu menu;
    char *file; /* once one is chosen: the lines that open it, while its sheet is asked for */
} Chooser;

static void draw(Dialog *dialog, Rect area)
{
    Chooser *chooser = (Chooser *)dialog;
    Rect line = rect_take_top(&area, 1);
    draw_text(&line, STYLE_KEY, " corrlens");
    draw_text(&line, INK_PLAIN, "  which features move together, why, and whether to believe it");
    draw_rule(rect_take_top(&area, 1), chooser->file ? "Is there a sample sheet?" : "Open");
    menu_draw(&chooser->menu,
              rect_take_top(&area, MIN(menu_lines(&chooser->menu) + 1, area.height - 1)));
    rect_take_left(&area, 1);
    if (!chooser->file)
        draw_paragraph(&area, INK_FAINT,
                       "For a file elsewhere, type :file and its path; Tab completes it.");
}

/* With other tables in the folder, one of them may describe this one's samples. */
static bool ask_for_sheet(Chooser *chooser, const Suggestion *file)
{
    g_autoptr(GPtrArray) sheets = suggestions_new();
    suggestions_add_lines(sheets, g_strdup("meta "), "none",
                          "no sheet: any covariates are in the table itself");
    g_ptr_array_extend_and_steal(sheets, completion_of_path("meta", "", false));
    for (guint i = sheets->len; i-- > 0;)
        if (text_equal(((Suggestion *)sheets->pdata[i])->label, file->label))
            g_ptr_array_remove_index(sheets, i);
    if (sheets->len < 2)
        return false;
    chooser->file = g_strdup(file->lines);
    menu_clear(&chooser->menu);
    menu_init(&chooser->menu, g_steal_pointer(&sheets));
    return true;
}

#define LESSON "lesson "

static void start_lesson(Ui *ui, const char *path)
{
    Error err;
    LessonRecord *record = catalogue_open(path, -1, &err);
    if (!record) {
        session_say_error(ui->session, &err);
        return;
    }
    card_start(ui, record);
    ui_set_dialog(ui, NULL);
}

static void choose(Chooser *chooser, Ui *ui, const Suggestion *suggestion)
{
    if (g_str_has_prefix(suggestion->lines, LESSON)) {
        start_lesson(ui, suggestion->lines + strlen(LESSON));
        return;
    }
    if (g_str_has_prefix(suggestion->lines, "file ") && !saved_is_named(suggestion->label) &&
        ask_for_sheet(chooser, suggestion))
        return;
    g_autofree char *lines = g_strconcat(chooser->file ? chooser->file : "",
                                         chooser->file ? "\n" : "", suggestion->lines, NULL);
    card_start(ui, NULL);
    ui_change(ui, &ui->session->wanted, lines, REQUEST_COMMIT);
    ui_set_dialog(ui, NULL);
}

static void key(Dialog *dialog, Ui *ui, gunichar pressed)
{
    Chooser *chooser = (Chooser *)dialog;
    const bool back = pressed == KEY_ESCAPE || pressed == 'q';
    if (menu_key(&chooser->menu, pressed))
        return;
    if (pressed == KEY_RETURN && menu_selected(&chooser->menu))
        choose(chooser, ui, menu_selected(&chooser->menu));
    else if (back && (chooser->file || chooser->menu.query))
        chooser_open(ui);
    else if (pressed == 'q')
        ui->finished = true;
    else if (back)
        ui_set_dialog(ui, NULL);
    else if (pressed == ':' || pressed == '?')
        ui->passed_key = pressed;
}

static void release(Dialog *dialog)
{
    Chooser *chooser = (Chooser *)dialog;
    menu_clear(&chooser->menu);
    g_free(chooser->file);
    g_free(chooser);
}

static void suggest_lessons(GPtrArray *suggestions, const char *folder, const char *heading)
{
    g_autoptr(GPtrArray) paths = catalogue_paths(folder);
    for (size_t i = 0; i < paths->len; i++) {
        g_autofree char *name = lesson_name(paths->pdata[i]);
        g_autofree char *means = catalogue_describe(paths->pdata[i]);
        suggestions_add_lines(suggestions, g_strconcat(LESSON, paths->pdata[i], NULL), name, means)
            ->heading = heading;
    }
}

static GPtrArray *list_sources(void)
{
    GPtrArray *suggestions = completion_of_path("file", "", false);
    suggest_lessons(suggestions, ".", "Lessons in this folder");
    suggest_lessons(suggestions, NULL, "Lessons, which check your answers");
    for (const Example *example = examples; example->name; example++)
        suggestions_add(suggestions, "example", example->name, example->means)->heading =
            "Examples";
    for (size_t i = 0; demos[i]; i++)
        suggestions_add(suggestions, "demo", demos[i]->name, demos[i]->means)->heading =
            "Demos: simulated, with knobs and a known truth";
    return suggestions;
}

void chooser_open(Ui *ui)
{
    Chooser *chooser = NEW(Chooser, 1);
    chooser->dialog =
        (Dialog){ NULL, draw, key, release, "↑↓ move|Enter open|/ search|: command|? help|q quit",
                  true };
    menu_init(&chooser->menu, list_sources());
    ui->from_chooser = true;
    ui_set_dialog(ui, &chooser->dialog);
}
