/* Typing a line. */
#ifndef CORRLENS_TUI_PROMPT_H
#define CORRLENS_TUI_PROMPT_H

#include "tui/ui.h"

typedef struct {
    const char *label;
    const char *hints;

    bool one_key;       /* the first character is the whole answer */
    bool shows_context; /* before the label */
    void (*accept)(Ui *ui, const char *text, const char *context);
    /* To choose from with Tab; may be NULL. */
    GPtrArray *(*suggestions)(const Ui *ui, const char *text);
    bool shows_all; /* of them, even if the view must give way */
    /* Whether the text only looks for a suggestion, so that Enter takes the first; may be NULL. */
    bool (*is_search)(const char *text);
} Question;

/* Asked before a file is replaced. Its path is the context, and "y" the answer that agrees. */
#define REPLACING_QUESTION(on_answer)                                                              \
    {                                                                                              \
        .label = "exists. Replace it? ", .hints = "y replace|n keep it", .one_key = true,          \
        .shows_context = true, .accept = (on_answer)                                               \
    }

/* `start` is the text to edit, and `context` is handed to `accept`; each may be NULL. */
void prompt_open(Ui *ui, const Question *question, const char *start, const char *context);

/* What has been typed, if the dialog is a prompt; else NULL. */
const char *prompt_text(const Dialog *dialog);

/* Asks for the value of one setting, as a change to `base`. */
void prompt_ask(Ui *ui, SettingId id, const Settings *base);

#endif
