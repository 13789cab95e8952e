#include "base/shell_word.h"

#include <glib.h>
#include <string.h>

char *shell_word(const char *text)
{
    return !*text || *text == '#' || strpbrk(text, " \"'\\$`;&|<>()*?[]{}!~") ? g_shell_quote(text)
                                                                              : g_strdup(text);
}
