/* A question put to a finished analysis, whose answer takes work: what drives an edge, how the
 * features cluster. An answer is immutable, and shared by reference. */
#ifndef CORRLENS_TOPIC_INQUIRY_H
#define CORRLENS_TOPIC_INQUIRY_H

#include "analysis/listing.h"

typedef struct {
    Listing *listing;
    Edge edge;     /* the selected one */
    Block window;  /* the part of a matrix that is on screen; all of it if empty */
    size_t cells;  /* how many the view has on screen; 0 for a file */
    size_t cursor; /* in the view's own list */
} Query;

/* The first member of any inquiry's answer. */
typedef struct Answer Answer;
struct Answer {
    Query query;
    bool unfinished; /* it can be shown, and is added to when passed to `run` as `earlier` */
    void (*clear)(Answer *answer);
};

/* A zeroed answer, which holds a reference to the listing. `clear` may be NULL. */
Answer *answer_new(size_t size, const Query *query, void (*clear)(Answer *answer));
#define NEW_ANSWER(type, query, clear) ((type *)answer_new(sizeof(type), query, clear))
Answer *answer_ref(Answer *answer);
void answer_unref(Answer *answer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Answer, answer_unref)

typedef struct {
    /* `earlier` is NULL or the last answer of this kind, perhaps about other settings or another
     * source; whatever of it still holds may be taken over. */
    Answer *(*run)(const Query *query, const Answer *earlier, Progress *progress, Error *err);
    bool of_edge, of_window, of_cells, of_cursor; /* the parts of the query that it depends on */
} InquiryKind;

/* Whether two queries have the same answer. */
bool inquiry_is_same(const InquiryKind *kind, const Query *a, const Query *b);

/* Runs an inquiry to its end. */
Answer *inquiry_complete(const InquiryKind *kind, const Query *query, Progress *progress,
                         Error *err);

#endif
