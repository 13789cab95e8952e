/* Users' names in advice that is meant to be typed at a shell. */
#ifndef CORRLENS_BASE_SHELL_WORD_H
#define CORRLENS_BASE_SHELL_WORD_H

/* `text` as one word of a command, in quotes only if a shell needs them. The caller frees it. */
char *shell_word(const char *text);

#endif
