#include "read/answer_scales.h"

#include "read/list_offer.h"

#include <math.h>
#include <string.h>

enum { MOST_ANSWERS = 16, MOST_COLUMNS = 5000, FEWEST_ITEMS = 3, FIRST_ITEMS_TRIED = 64 };

/* In the form of --codes. A questionnaire uses some of the steps of one. */
static const char *const known_scales[] = {
    "strongly disagree|disagree strongly,disagree,somewhat disagree|slightly disagree|disagree a "
    "little,neutral|neither agree nor disagree|neither disagree nor agree|undecided,somewhat "
    "agree|slightly agree|agree a little,agree,strongly agree|agree strongly",
    "never,almost never,rarely|seldom,occasionally,sometimes,often|fairly often|frequently,very "
    "often|most of the time,almost always,always",
    "not at all,several days,more than half the days,nearly every day",
    "not at all,a little|a little bit|slightly,somewhat,moderately,quite a bit,very|very "
    "much,extremely",
    "extremely dissatisfied,very dissatisfied,dissatisfied,somewhat dissatisfied,neutral|neither "
    "satisfied nor dissatisfied,somewhat satisfied,satisfied,very satisfied,extremely satisfied",
    "very poor,poor,fair,good,very good,excellent",
};

/* Answers, and a number for each: its step on a scale, or how often it was given. */
typedef struct {
    Names *texts;
    GArray *numbers;
} Tally;

static Tally *tally_new(void)
{
    Tally *tally = NEW(Tally, 1);
    *tally = (Tally){ names_new(), indices_new() };
    return tally;
}

static void tally_free(gpointer item)
{
    Tally *tally = item;
    names_free(tally->texts);
    g_array_unref(tally->numbers);
    g_free(tally);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

/* 0 if the answer is not there. Letter case does not matter. */
static size_t tally_get(const Tally *tally, const char *text)
{
    const size_t index = names_find(tally->texts, text);
    return index == NOT_FOUND ? 0 : indices_at(tally->numbers, index);
}

static void tally_add(Tally *tally, const char *text, size_t amount)
{
    size_t index = names_find(tally->texts, text);
    if (index == NOT_FOUND) {
        index = names_add(tally->texts, text);
        const size_t none = 0;
        g_array_append_val(tally->numbers, none);
    }
    g_array_index(tally->numbers, size_t, index) += amount;
}

/* Reads the scale at `*text`, and moves on past its ";". A backslash keeps the next character. */
static Tally *parse_scale(const char **text)
{
    Tally *scale = tally_new();
    g_autoptr(GString) answer = g_string_new(NULL);
    size_t step = 1;
    for (char c = ','; c && c != ';'; *text += c != '\0') {
        c = **text;
        if (!strchr(",|;", c)) {
            *text += c == '\\' && (*text)[1];
            g_string_append_c(answer, **text);
            continue;
        }
        g_autofree char *clean = text_clean(answer->str);
        if (*clean && tally_get(scale, clean) == 0)
            tally_add(scale, clean, step);
        step += c == ',';
        g_string_truncate(answer, 0);
    }
    return scale;
}

static void append_answer(GString *text, const char *before, const char *answer)
{
    for (g_string_append(text, before); *answer; answer++)
        g_string_append_printf(text, "%s%c", strchr(",|;\\", *answer) ? "\\" : "", *answer);
}

/* The answers in rising order of their `ranks`, in the form of --codes. The caller frees it. */
static char *write_scale(const Names *answers, double *ranks)
{
    GString *text = g_string_new(NULL);
    double last = NAN;
    for (size_t done = 0; done < names_count(answers); done++) {
        size_t least = 0;
        for (size_t i = 0; i < names_count(answers); i++)
            least = ranks[i] < ranks[least] ? i : least;
        append_answer(text, done == 0 ? "" : (ranks[least] == last ? "|" : ","),
                      names_at(answers, least));
        last = ranks[least];
        ranks[least] = INFINITY;
    }
    return g_string_free(text, FALSE);
}

/* A column that has few answers, some of them words. */
typedef struct {
    const Series *series;
    const char *name;
    Tally *counts;
    bool is_text;  /* mostly */
    bool is_taken; /* by a scale */
} Item;

static void clear_item(gpointer item)
{
    tally_free(((Item *)item)->counts);
}

static Tally *count_answers(const Series *series)
{
    g_autoptr(Tally) counts = tally_new();
    for (size_t i = 0; i < series->places->len && counts->numbers->len <= MOST_ANSWERS; i++) {
        g_autofree char *text =
            frame_label(series->frame, indices_at(series->places, i), series->index);
        if (!frame_spells_missing(series->frame, text))
            tally_add(counts, text, 1);
    }
    return counts->numbers->len <= MOST_ANSWERS ? g_steal_pointer(&counts) : NULL;
}

/* Also counts the features that are plain numbers. */
static GArray *list_items(const CellMap *map, const Variable *roles, size_t *numeric)
{
    GArray *items = g_array_new(FALSE, FALSE, sizeof(Item));
    g_array_set_clear_func(items, clear_item);
    for (size_t v = 0; v < map->series->len; v++) {
        const Series *series = cell_map_series(map, v);
        if (!roles[v].is_feature || map->ignored[v])
            continue;
        const ColumnContents contents = frame_contents(series->frame, series->index);
        const Item item = { series, names_at(map->names, v),
                            contents.texts > 0 ? count_answers(series) : NULL,
                            contents.texts > contents.numbers, false };
        *numeric += contents.texts == 0 && contents.numbers > 0;
        if (item.counts)
            g_array_append_val(items, item);
    }
    return items;
}

/* Whether the item is free, and most of its cells are on the scale. */
static bool fits(const Item *item, const Tally *scale)
{
    size_t on = 0;
    size_t off = 0;
    for (size_t i = 0; !item->is_taken && i < item->counts->numbers->len; i++)
        *(tally_get(scale, names_at(item->counts->texts, i)) ? &on : &off) +=
            indices_at(item->counts->numbers, i);
    return on > off;
}

static size_t count_fitting(const GArray *items, const Tally *scale)
{
    size_t count = 0;
    for (size_t i = 0; i < items->len; i++)
        count += fits(&g_array_index(items, Item, i), scale);
    return count;
}

/* Takes the items that fit, and returns their answers: all, or only those on the scale. */
static Tally *take_items(GArray *items, const Tally *scale, bool all_answers)
{
    Tally *answers = tally_new();
    for (size_t i = 0; i < items->len; i++) {
        Item *item = &g_array_index(items, Item, i);
        const bool is_fitting = fits(item, scale);
        for (size_t a = 0; is_fitting && a < item->counts->numbers->len; a++)
            if (all_answers || tally_get(scale, names_at(item->counts->texts, a)))
                tally_add(answers, names_at(item->counts->texts, a), 1);
        item->is_taken |= is_fitting;
    }
    return answers;
}

/* Scales that items share, in the form of --codes. */
typedef struct {
    GString *certain;
    size_t certain_items;
    char *unordered; /* the answers of the most items that have no certain order; or NULL */
    size_t unordered_items, unordered_answers;
} FoundScales;

static void add_certain(FoundScales *found, const Tally *answers, double *ranks, size_t items)
{
    g_autofree char *scale = write_scale(answers->texts, ranks);
    g_string_append_printf(found->certain, "%s%s", found->certain->len ? ";" : "", scale);
    found->certain_items += items;
}

static size_t count_known_answers(const GArray *items, const Tally *scale)
{
    size_t count = 0;
    for (size_t i = 0; i < items->len; i++) {
        const Item *item = &g_array_index(items, Item, i);
        for (size_t a = 0; fits(item, scale) && a < item->counts->numbers->len; a++)
            count += tally_get(scale, names_at(item->counts->texts, a)) > 0;
    }
    return count;
}

/* Takes the items of the known scale that has most of their answers. False if there is none. */
static bool find_known_scale(GArray *items, FoundScales *found)
{
    g_autoptr(Tally) best = tally_new();
    for (size_t k = 0; k < G_N_ELEMENTS(known_scales); k++) {
        const char *text = known_scales[k];
        g_autoptr(Tally) scale = parse_scale(&text);
        if (count_fitting(items, scale) > 1 &&
            count_known_answers(items, scale) > count_known_answers(items, best)) {
            tally_free(best);
            best = g_steal_pointer(&scale);
        }
    }
    const size_t count = count_fitting(items, best);
    g_autoptr(Tally) answers = take_items(items, best, false);
    g_autofree double *ranks = NEW(double, answers->numbers->len);
    for (size_t a = 0; a < answers->numbers->len; a++)
        ranks[a] = (double)tally_get(best, names_at(answers->texts, a));
    if (count > 0)
        add_certain(found, answers, ranks, count);
    return count > 0;
}

/* The number in "3", "1 - Never", "5 = Always" or "Often (4)"; NaN if there is none. */
static double number_in(const char *answer)
{
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(?|(-?\\d{1,2})(?:$|\\s*[-–=.:)(]\\s*\\pL)|.*\\((-?\\d{1,2})\\)$)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *digits =
        g_regex_match(pattern, answer, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
    return digits ? g_ascii_strtod(digits, NULL) : NAN;
}

/* Takes the items that share the answers of `first`. */
static void find_shared_scale(GArray *items, const Item *first, FoundScales *found)
{
    const size_t count = first->is_taken ? 0 : count_fitting(items, first->counts);
    if (count < FEWEST_ITEMS)
        return;
    g_autoptr(Tally) answers = take_items(items, first->counts, true);
    const size_t n = answers->numbers->len;
    g_autofree double *ranks = NEW(double, n);
    bool is_numbered = true;
    for (size_t a = 0; a < n && is_numbered; a++)
        is_numbered = !isnan(ranks[a] = number_in(names_at(answers->texts, a)));
    if (is_numbered) {
        add_certain(found, answers, ranks, count);
    } else if (first->is_text && count > found->unordered_items && n > 1 && n <= MOST_ANSWERS) {
        for (size_t a = 0; a < n; a++)
            ranks[a] = (double)a;
        g_free(found->unordered);
        found->unordered = write_scale(answers->texts, ranks);
        found->unordered_items = count;
        found->unordered_answers = n;
    }
}

static void find_scales(GArray *items, FoundScales *found)
{
    while (find_known_scale(items, found))
        continue;
    for (size_t i = 0; i < MIN(items->len, FIRST_ITEMS_TRIED); i++)
        find_shared_scale(items, &g_array_index(items, Item, i), found);
    for (size_t i = 0; i < items->len; i++)
        g_array_index(items, Item, i).is_taken = false;
}

static bool ask_about_answer(const Item *item, size_t row, const char *answer, const char *na,
                             Error *err)
{
    const Frame *frame = item->series->frame;
    g_autofree char *shown = text_shorten(answer, 40);
    error_set(err, ERROR_DATA, "na",
              "%s: line %zu: '%s' in %s is not on the scale of the other answers; name it in --na "
              "if it is no answer, or else give the whole scale in --codes",
              frame->table->name, frame->body[row]->line, shown, item->name);
    if (!strchr(answer, ','))
        list_offer(err, "na", na, answer);
    list_offer(err, "codes", NULL, "none");
    return false;
}

static bool code_item(const Item *item, const Tally *scale, const char *na, Error *err)
{
    const Series *series = item->series;
    for (size_t i = 0; i < series->places->len; i++) {
        const size_t row = indices_at(series->places, i);
        g_autofree char *answer = frame_label(series->frame, row, series->index);
        const size_t step = tally_get(scale, answer);
        if (step == 0 && !frame_spells_missing(series->frame, answer))
            return ask_about_answer(item, row, answer, na, err);
        if (step > 0)
            series->frame->body[row]->numbers[series->index] = (double)step;
    }
    return true;
}

static bool apply_scales(GArray *items, const char *codes, const char *na, GPtrArray *notes,
                         Error *err)
{
    for (const char *next = codes; *next;) {
        const char *start = next;
        g_autoptr(Tally) scale = parse_scale(&next);
        g_autofree char *written = g_strndup(start, (size_t)(next - start) - (next[-1] == ';'));
        g_autoptr(GPtrArray) names = strings_new();
        for (size_t i = 0; i < items->len; i++) {
            Item *item = &g_array_index(items, Item, i);
            if (!fits(item, scale))
                continue;
            if (!code_item(item, scale, na, err))
                return false;
            item->is_taken = true;
            strings_add(names, "%s", item->name);
        }
        if (names->len == 0 && !*next && start == codes)
            return fail(err, "no column that could be a feature has the answers '%s' of --codes",
                        written);
        g_autofree char *shown = text_clean(written);
        g_autofree char *what = g_strdup_printf("read as 1, 2, ... from the answers '%s'", shown);
        notes_add_names(notes, names, "column", what);
    }
    return true;
}

static bool ask_for_order(const Table *table, const FoundScales *found, Error *err)
{
    g_autofree char *shown = text_shorten(found->unordered, 300);
    error_set(err, ERROR_DATA, "codes",
              "%s: %zu columns share the answers '%s'; to make them features, list the answers "
              "from lowest to highest in --codes, or keep them as factors with --codes none",
              table->name, found->unordered_items, shown);
    /* The order of two answers changes only signs, so both can be offered. */
    g_auto(GStrv) answers = g_strsplit(found->unordered, ",", -1);
    for (size_t i = 0; i < 2 && g_strv_length(answers) == 2; i++) {
        g_autofree char *order = g_strconcat(answers[i], ",", answers[1 - i], NULL);
        error_offer(err, order);
    }
    error_offer(err, "none");
    return false;
}

static bool ask_whether_features(const Table *table, const FoundScales *found, Error *err)
{
    g_autofree char *quoted = g_shell_quote(found->certain->str);
    error_set(err, ERROR_DATA, "codes",
              "%s: %zu columns hold answers in words; keep them as factors with --codes none, or "
              "make them features with --codes %s",
              table->name, found->certain_items, quoted);
    error_offer(err, found->certain->str);
    error_offer(err, "none");
    return false;
}

/* Words join the network unasked only if there is no network without them. */
static bool settle_scales(const Table *table, const FoundScales *found, size_t numeric,
                          GPtrArray *notes, Error *err)
{
    /* Beside measurements, columns of yes and no are covariates. */
    if (found->unordered_items > numeric + found->certain_items &&
        (numeric < 2 || found->unordered_answers > 2))
        return ask_for_order(table, found, err);
    if (numeric > 1 && found->certain_items > numeric)
        return ask_whether_features(table, found, err);
    g_autofree char *quoted = g_shell_quote(found->certain->str);
    if (numeric > 1 && found->certain_items > 0)
        strings_add(notes,
                    "%zu columns of answers in words are factors; --codes %s makes them features.",
                    found->certain_items, quoted);
    if (found->unordered && found->certain_items > 0)
        strings_add(
            notes, "%zu columns with the answers '%s' are factors; --codes can put those in order.",
            found->unordered_items, found->unordered);
    return true;
}

bool answer_scales_apply(const CellMap *map, const Variable *roles, const ReadOptions *options,
                         GPtrArray *notes, Error *err)
{
    const bool can_have_items =
        map->layout.orientation == SAMPLES_IN_ROWS && frame_width(map->frame) <= MOST_COLUMNS;
    if (options->codes && text_among(options->codes, "none"))
        return true;
    if (!can_have_items)
        return !options->codes ||
               fail_usage(err,
                          "--codes is for a table whose samples are rows, with up to %s columns",
                          text_count(MOST_COLUMNS).text);
    size_t numeric = 0;
    g_autoptr(GArray) items = list_items(map, roles, &numeric);
    if (options->codes)
        return apply_scales(items, options->codes, options->na, notes, err);
    g_autoptr(GString) certain = g_string_new(NULL);
    FoundScales found = { .certain = certain };
    if (items->len > 1)
        find_scales(items, &found);
    const bool ok = settle_scales(map->frame->table, &found, numeric, notes, err);
    g_free(found.unordered);
    return ok && (numeric > 1 || apply_scales(items, certain->str, options->na, notes, err));
}
