#include "plot/figures.h"

const FigureKind figure_kinds[] = {
    { "forest", "the listed edges, each with its interval", VIEW_EDGES, STAGE_VERDICT,
      .build = forest_figure },
    { "pair", "one edge's raw values beside its residuals", VIEW_PAIR, STAGE_VERDICT,
      .build = pair_figure },
    { "path", "the network along lambda, the soft power or the cut-off", VIEW_PATH, STAGE_COURSE,
      .build = path_figure },
    { "groups", "each group's edge and their difference, with intervals", VIEW_EDGES, STAGE_VERDICT,
      groups_figure, SET_FOREST },
    { "lioness", "one edge's pseudo-value in each sample, by group", VIEW_PAIR, STAGE_VERDICT,
      lioness_figure, SET_PAIR_PLOT },
    { "shuffle", "the real p-values and kept edges beside shuffled data's", VIEW_SHUFFLE,
      STAGE_SHUFFLE, .build = shuffle_figure },
    { .name = NULL },
};

const Mark group_marks[MOST_GROUPS] = { MARK_CIRCLE, MARK_TRIANGLE };
const Ink group_inks[MOST_GROUPS] = { INK_BLUE, INK_ORANGE };

const FigureKind *figure_of_view(View view)
{
    for (const FigureKind *kind = figure_kinds; kind->name; kind++)
        if (kind->view == view)
            return kind;
    return NULL;
}

const FigureKind *figure_shown(View view, const Settings *settings)
{
    for (const FigureKind *kind = figure_kinds; kind->name; kind++) {
        const bool applies = kind->build != groups_figure ||
                             (settings->text[SET_GROUP] && !settings_direct_difference(settings));
        if (kind->view == view && kind->chosen_by && applies &&
            text_equal(settings->text[kind->chosen_by], kind->name))
            return kind;
    }
    return figure_of_view(view);
}
