#include "state/search.h"

Search search_start(const char *text, int direction)
{
    g_autoptr(GString) plain = g_string_new(text);
    g_string_replace(plain, "–", " ", 0);
    return (Search){ g_strsplit_set(plain->str, " ,", -1), direction, 0, 0 };
}

void search_clear(Search *search)
{
    g_strfreev(search->words);
}

bool search_next(Search *search, size_t cursor, size_t count)
{
    if (search->tried++ >= count)
        return false;
    const size_t step = search->direction > 0 ? search->tried : count - search->tried;
    const size_t start = cursor < count ? cursor : (search->direction > 0 ? count - 1 : 0);
    search->row = (start + step) % count;
    return true;
}

bool search_matches(const Search *search, const char *name, const char *other)
{
    for (char *const *word = search->words; *word; word++)
        if (!text_contains(name, *word) && !(other && text_contains(other, *word)))
            return false;
    return true;
}
