#include "topic/figures.h"

void figure_input_hold(const FigureInput *subject)
{
    listing_ref(subject->listing);
    if (subject->inquiry)
        inquiry_ref(subject->inquiry);
}

void figure_input_release(const FigureInput *subject)
{
    listing_unref(subject->listing);
    if (subject->inquiry)
        inquiry_unref(subject->inquiry);
}

bool figure_input_equal(const FigureInput *a, const FigureInput *b)
{
    return a->listing == b->listing && a->first == b->first && a->count == b->count &&
           edge_pair(&a->edge) == edge_pair(&b->edge) && a->inquiry == b->inquiry &&
           a->has_cursor == b->has_cursor && a->cursor == b->cursor && a->columns == b->columns &&
           a->rows == b->rows && a->hidden_groups == b->hidden_groups &&
           a->is_compact == b->is_compact;
}

bool figure_applies(const FigureKind *kind, const Settings *settings)
{
    return !kind->applies || kind->applies(settings);
}

Figure *figure_make(const FigureKind *kind, FigureInput subject, Progress *progress, Error *err)
{
    if (kind->of_edge && subject.edge.from == subject.edge.to) {
        if (kind->about == ABOUT_EDGE && !fail(err, "no edge is selected"))
            return NULL;
        subject.edge = source_edge(analysis_source(subject.listing->analysis), 0, 1);
    }
    if (!kind->inquiry || subject.inquiry)
        return kind->build(&subject, err);
    const Query query = { .listing = subject.listing,
                          .edge = subject.edge,
                          .cursor = subject.cursor };
    g_autoptr(Inquiry) inquiry = subject.inquiry =
        inquiry_complete(kind->inquiry, &query, progress, err);
    return inquiry ? kind->build(&subject, err) : NULL;
}
