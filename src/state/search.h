/* Finding a row of a list by name: round from the cursor, until one has every word of the text. */
#ifndef CORRLENS_STATE_SEARCH_H
#define CORRLENS_STATE_SEARCH_H

#include "base/text.h"

typedef struct {
    char **words;
    int direction; /* +1 or -1 */
    size_t tried;
    size_t row; /* the one to try */
} Search;

Search search_start(const char *text, int direction);
void search_clear(Search *search);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Search, search_clear)

/* Goes on to another of `count` rows, with the cursor's last; false after that. The cursor may be
 * NOT_FOUND. */
bool search_next(Search *search, size_t cursor, size_t count);

/* Whether each word is in one of a row's names. The other may be NULL. */
bool search_matches(const Search *search, const char *name, const char *other);

#endif
