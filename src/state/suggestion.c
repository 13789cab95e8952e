#include "state/suggestion.h"

#include "base/memory.h"

static void suggestion_free(gpointer item)
{
    Suggestion *suggestion = item;
    g_free(suggestion->label);
    g_free(suggestion->means);
    g_free(suggestion->lines);
    g_free(suggestion->obstacle);
    g_free(suggestion);
}

GPtrArray *suggestions_new(void)
{
    return g_ptr_array_new_with_free_func(suggestion_free);
}

Suggestion *suggestions_add_lines(GPtrArray *suggestions, char *lines, const char *label,
                                  const char *means)
{
    Suggestion *suggestion = NEW(Suggestion, 1);
    suggestion->label = text_clean(label);
    suggestion->means = g_strdup(means);
    suggestion->lines = lines;
    g_ptr_array_add(suggestions, suggestion);
    return suggestion;
}

Suggestion *suggestions_add(GPtrArray *suggestions, const char *name, const char *label,
                            const char *means)
{
    return suggestions_add_lines(suggestions, g_strconcat(name, " ", label, NULL), label, means);
}
