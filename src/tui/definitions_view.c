/* The selected edge under every definition, any of which can be chosen. */
#include "topic/pair/definitions.h"
#include "tui/pair_page.h"

static void draw(Ui *ui, Rect *area)
{
    const Definitions *definitions = (const Definitions *)pair_page_answer(ui, *area);
    if (definitions)
        pair_page_forest(ui, area, &definitions_alternatives, definitions_present(definitions),
                         session_analysis(ui->session)->truth ? "• present  × truth" : "• present");
}

static size_t present_row(const Answer *answer)
{
    return definitions_present((const Definitions *)answer);
}

static void choose(Ui *ui, gunichar key G_GNUC_UNUSED, const char *argument G_GNUC_UNUSED)
{
    const Definitions *definitions = (const Definitions *)pair_page_shown(ui);
    if (!definitions)
        return;
    const Definition *row =
        definitions_at(definitions, MIN(ui->session->cursor, definitions->rows->len - 1));
    g_autofree char *lines = g_strdup_printf("edge %s\nadjust %s", row->measure->name,
                                             row->adjustment ? row->adjustment : "none");
    if (row->obstacle && !row->is_costly)
        session_say(ui->session, "That one cannot be chosen: %s.", row->obstacle);
    else
        ui_run(ui, lines);
}

static const Key own_keys[] = {
    { { KEY_RETURN },
      "Enter",
      "use this definition for every edge",
      choose,
      NULL,
      "choose",
      .urgency = 9,
      .section = "Among an edge's definitions" },
    OTHER_EDGE_KEY("the previous edge, the next; also on the D, I and B pages"),
    { .keys = { 0 } },
};

const ViewKind definitions_view = { draw,
                                    pair_page_move,
                                    "definitions.png",
                                    own_keys,
                                    .click = pair_page_click_list,
                                    .caption = pair_page_caption,
                                    .finds = "a definition",
                                    .find = pair_page_find,
                                    .alternatives = &definitions_alternatives,
                                    .start = present_row };
