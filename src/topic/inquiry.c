#include "topic/inquiry.h"

#include <string.h>

Inquiry *inquiry_new(size_t size, const Query *query, void (*clear)(Inquiry *inquiry))
{
    Inquiry *inquiry = g_atomic_rc_box_alloc0(size);
    *inquiry = (Inquiry){ .query = *query, .clear = clear };
    listing_ref(query->listing);
    return inquiry;
}

Inquiry *inquiry_ref(Inquiry *inquiry)
{
    return g_atomic_rc_box_acquire(inquiry);
}

static void inquiry_clear(gpointer item)
{
    Inquiry *inquiry = item;
    if (inquiry->clear)
        inquiry->clear(inquiry);
    listing_unref(inquiry->query.listing);
}

void inquiry_unref(Inquiry *inquiry)
{
    g_atomic_rc_box_release_full(inquiry, inquiry_clear);
}

bool inquiry_is_same(const InquiryKind *kind, const Query *a, const Query *b)
{
    return a->listing == b->listing && (!kind->of_cells || a->cells == b->cells) &&
           (!kind->of_cursor || a->cursor == b->cursor) &&
           (!kind->of_edge || edge_pair(&a->edge) == edge_pair(&b->edge)) &&
           (!kind->of_window || memcmp(&a->window, &b->window, sizeof a->window) == 0);
}

Inquiry *inquiry_complete(const InquiryKind *kind, const Query *query, Progress *progress,
                          Error *err)
{
    Inquiry *inquiry = kind->run(query, NULL, progress, err);
    while (inquiry && inquiry->unfinished) {
        g_autoptr(Inquiry) earlier = inquiry;
        inquiry = kind->run(query, earlier, progress, err);
    }
    return inquiry;
}
