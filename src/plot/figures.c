#include "plot/figures.h"

const FigureKind figure_kinds[] = {
    { "forest", "the listed edges, each with its interval", VIEW_EDGES, STAGE_VERDICT,
      forest_figure },
    { "pair", "one edge's raw values beside its residuals", VIEW_PAIR, STAGE_VERDICT, pair_figure },
    { "path", "the network along lambda, the soft power or the cut-off", VIEW_PATH, STAGE_COURSE,
      path_figure },
    { "shuffle", "the real p-values and kept edges beside shuffled data's", VIEW_SHUFFLE,
      STAGE_SHUFFLE, shuffle_figure },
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
