#include "plot/figures.h"

const FigureKind *const figure_kinds[] = {
    &forest_kind,    &groups_kind, &pair_kind,    &lioness_kind, &definitions_kind, &drivers_kind,
    &influence_kind, &means_kind,  &steps_kind,   &heatmap_kind, &network_kind,     &nodes_kind,
    &compare_kind,   &path_kind,   &shuffle_kind, &demo_kind,    &lab_kind,         NULL
};

void subject_hold(const Subject *subject)
{
    listing_ref(subject->listing);
    if (subject->inquiry)
        inquiry_ref(subject->inquiry);
}

void subject_release(const Subject *subject)
{
    listing_unref(subject->listing);
    if (subject->inquiry)
        inquiry_unref(subject->inquiry);
}

bool subject_equal(const Subject *a, const Subject *b)
{
    return a->listing == b->listing && a->first == b->first && a->count == b->count &&
           edge_pair(&a->edge) == edge_pair(&b->edge) && a->inquiry == b->inquiry &&
           a->has_cursor == b->has_cursor && a->cursor == b->cursor && a->columns == b->columns &&
           a->rows == b->rows && a->hidden_groups == b->hidden_groups &&
           a->is_compact == b->is_compact;
}

const FigureKind *figure_of_view(View view)
{
    for (const FigureKind *const *kind = figure_kinds; *kind; kind++)
        if ((*kind)->view == view)
            return *kind;
    return NULL;
}

const FigureKind *figure_shown(View view, const Settings *settings)
{
    for (size_t i = 0; figure_kinds[i]; i++) {
        const FigureKind *kind = figure_kinds[i];
        const bool applies = kind != &groups_kind ||
                             (settings->text[SET_GROUP] && !settings_direct_difference(settings));
        if (kind->view == view && kind->chosen_by && applies &&
            text_equal(settings->text[kind->chosen_by], kind->name))
            return kind;
    }
    return figure_of_view(view);
}
