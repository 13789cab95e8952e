#include "tui/hints.h"

#include "tui/keys.h"
#include "tui/views.h"

enum { MOST_URGENT = 9, GAP = 2 };

typedef struct {
    const char *label, *words;
    int urgency;
    bool fits;
} Candidate;

static int urgency_of(const Key *key, const ViewKind *view)
{
    for (size_t i = 0; i < G_N_ELEMENTS(view->urgencies); i++)
        if (view->urgencies[i].key == key->keys[0])
            return view->urgencies[i].urgency;
    return view->is_about_data && key->needs == NEEDS_ANALYSIS ? 0 : key->urgency;
}

static void add_candidate(GArray *candidates, const Ui *ui, const Key *key)
{
    const int urgency = urgency_of(key, view_kind(ui));
    if (urgency == 0 || keys_row(ui, key->keys[0]) != key)
        return;
    const Candidate candidate = { key->label, key->hint_now ? key->hint_now(ui) : key->hint,
                                  urgency, false };
    if (candidate.words)
        g_array_append_val(candidates, candidate);
}

static void choose(GArray *candidates, int room)
{
    for (int urgency = MOST_URGENT; urgency > 0; urgency--) {
        for (size_t i = 0; i < candidates->len; i++) {
            Candidate *each = &g_array_index(candidates, Candidate, i);
            if (each->urgency != urgency)
                continue;
            room -= text_width(each->label) + 1 + text_width(each->words) + GAP;
            each->fits = room + GAP >= 0;
        }
    }
}

/* The help comes first, and then the view's own keys. */
static char *list_hints(const Ui *ui, int width)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    add_candidate(candidates, ui, &keys[0]);
    for (const Key *key = view_kind(ui)->keys; key && key->keys[0]; key++)
        add_candidate(candidates, ui, key);
    for (const Key *key = &keys[1]; key->keys[0]; key++)
        add_candidate(candidates, ui, key);
    choose(candidates, width);
    GString *hints = g_string_new(NULL);
    for (size_t i = 0; i < candidates->len; i++) {
        const Candidate *each = &g_array_index(candidates, Candidate, i);
        if (each->fits)
            g_string_append_printf(hints, "%s %s|", each->label, each->words);
    }
    return g_string_free(hints, FALSE);
}

void hints_draw(const Ui *ui, Rect line)
{
    g_autofree char *hints = ui->dialog ? g_strdup(ui->dialog->hints) : list_hints(ui, line.width);
    draw_hints(line, hints);
}
