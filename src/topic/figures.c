#include "topic/figures.h"

void figure_input_hold(const FigureInput *input)
{
    listing_ref(input->listing);
    if (input->inquiry)
        answer_ref(input->inquiry);
}

void figure_input_release(const FigureInput *input)
{
    listing_unref(input->listing);
    if (input->inquiry)
        answer_unref(input->inquiry);
}

bool figure_input_equal(const FigureInput *a, const FigureInput *b)
{
    return a->listing == b->listing && a->first == b->first && a->count == b->count &&
           edge_pair(&a->edge) == edge_pair(&b->edge) && a->inquiry == b->inquiry &&
           a->has_cursor == b->has_cursor && a->cursor == b->cursor && a->columns == b->columns &&
           a->rows == b->rows && a->in_pixels == b->in_pixels &&
           a->hidden_groups == b->hidden_groups && a->is_compact == b->is_compact;
}

bool figure_applies(const FigureKind *kind, const Settings *settings)
{
    return !kind->applies || kind->applies(settings);
}

Figure *figure_make(const FigureKind *kind, FigureInput input, Progress *progress, Error *err)
{
    if (kind->of_edge && input.edge.from == input.edge.to) {
        if (kind->about == ABOUT_EDGE && !fail(err, "no edge is selected"))
            return NULL;
        const EdgeSource *source = analysis_source(input.listing->analysis);
        input.edge = source_edge(source, 0, family_first_to(source->family, 0));
    }
    if (!kind->inquiry || input.inquiry)
        return kind->build(&input, err);
    const Query query = { .listing = input.listing, .edge = input.edge, .cursor = input.cursor };
    g_autoptr(Answer) inquiry = input.inquiry =
        inquiry_complete(kind->inquiry, &query, progress, err);
    return inquiry ? kind->build(&input, err) : NULL;
}
