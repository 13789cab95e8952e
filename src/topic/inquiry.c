#include "topic/inquiry.h"

#include <string.h>

Answer *answer_new(size_t size, const Query *query, void (*clear)(Answer *answer))
{
    Answer *answer = g_atomic_rc_box_alloc0(size);
    *answer = (Answer){ .query = *query, .clear = clear };
    listing_ref(query->listing);
    return answer;
}

Answer *answer_ref(Answer *answer)
{
    return g_atomic_rc_box_acquire(answer);
}

static void answer_clear(gpointer item)
{
    Answer *answer = item;
    if (answer->clear)
        answer->clear(answer);
    listing_unref(answer->query.listing);
}

void answer_unref(Answer *answer)
{
    g_atomic_rc_box_release_full(answer, answer_clear);
}

bool inquiry_is_same(const InquiryKind *kind, const Query *a, const Query *b)
{
    return a->listing == b->listing && (!kind->of_cells || a->cells == b->cells) &&
           (!kind->of_cursor || a->cursor == b->cursor) &&
           (!kind->of_edge || edge_pair(&a->edge) == edge_pair(&b->edge)) &&
           (!kind->of_window || memcmp(&a->window, &b->window, sizeof a->window) == 0);
}

Answer *inquiry_complete(const InquiryKind *kind, const Query *query, Progress *progress,
                         Error *err)
{
    Answer *answer = kind->run(query, NULL, progress, err);
    while (answer && answer->unfinished) {
        g_autoptr(Answer) earlier = answer;
        answer = kind->run(query, earlier, progress, err);
    }
    return answer;
}
