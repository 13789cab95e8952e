#include "read/join.h"

#include "base/memory.h"
#include "base/text.h"
#include "read/vocabulary.h"

#include <string.h>

#include <math.h>

#define SEPARATORS "_.-/ "

/* "X1.A" for "1-A", as R's make.names spells the titles of columns. */
static char *spell_as_r(const char *name)
{
    const bool starts_well =
        g_unichar_isalpha(g_utf8_get_char(name)) || (*name == '.' && !g_ascii_isdigit(name[1]));
    char *spelled = g_strconcat(starts_well ? "" : "X", name, NULL);
    for (char *at = spelled; *at; at++)
        if ((unsigned char)*at < 0x80 && !g_ascii_isalnum(*at) && *at != '_')
            *at = '.';
    return spelled;
}

/* The first of `ids` that a cell of the sheet names. If `loosely`, R may have respelled it. */
static size_t find_id(const char *key, const Names *ids, bool loosely)
{
    if (!*key)
        return NOT_FOUND;
    size_t index = names_find(ids, key);
    g_autofree char *shorter = index == NOT_FOUND ? frame_short_name(key) : NULL;
    if (shorter && !text_equal(shorter, key))
        index = names_find(ids, shorter);
    g_autofree char *respelled = index == NOT_FOUND && loosely ? spell_as_r(key) : NULL;
    return respelled ? names_exact(ids, respelled) : index;
}

/* Whether an ID that lacks the suffix starts with a key, as "A_pre" does beside "A_post". The
 * suffix then tells samples apart. */
static bool tells_apart(const char *suffix, const Names *keys, const Names *ids)
{
    for (size_t i = 0; i < names_count(ids); i++) {
        const char *id = names_at(ids, i);
        const char *end = g_str_has_suffix(id, suffix) ? NULL : strpbrk(id, SEPARATORS);
        for (; end; end = strpbrk(end + 1, SEPARATORS)) {
            g_autofree char *start = g_strndup(id, (size_t)(end - id));
            if (*start && names_exact(keys, start) != NOT_FOUND)
                return true;
        }
    }
    return false;
}

/* The keys, with the folder and the suffix put around each that then is an ID; NULL unless two are.
 */
static Names *extend_keys(const Names *keys, const Names *ids, const char *folder,
                          const char *suffix)
{
    g_autoptr(Names) extended = names_new();
    size_t matched = 0;
    for (size_t r = 0; r < names_count(keys); r++) {
        g_autofree char *whole = g_strconcat(folder, names_at(keys, r), suffix, NULL);
        const bool matches = *names_at(keys, r) && names_exact(ids, whole) != NOT_FOUND;
        names_add(extended, matches ? whole : names_at(keys, r));
        matched += matches;
    }
    return matched >= 2 && !tells_apart(suffix, keys, ids) ? g_steal_pointer(&extended) : NULL;
}

Names *join_complete_keys(const Names *keys, const Names *ids)
{
    for (size_t r = 0; r < names_count(keys); r++)
        if (find_id(names_at(keys, r), ids, true) != NOT_FOUND)
            return NULL;
    /* Annotation comes before the samples. */
    const char *last = names_count(ids) ? names_at(ids, names_count(ids) - 1) : "";
    for (const char *stem = last; stem; stem = strchr(stem, '/') ? strchr(stem, '/') + 1 : NULL) {
        g_autofree char *folder = g_strndup(last, (size_t)(stem - last));
        for (const char *end = stem; *end; end++) {
            /* STAR puts no separator before its suffix. */
            const bool starts = strchr(SEPARATORS, *end) || g_str_has_prefix(end, "Aligned.");
            Names *extended = starts ? extend_keys(keys, ids, folder, end) : NULL;
            if (extended)
                return extended;
        }
    }
    return NULL;
}

/* A column of the sheet, completed where the IDs need that. */
static Names *keys_for(const Frame *sheet, size_t column, const Names *ids)
{
    g_autoptr(Names) keys = frame_labels(sheet, column);
    Names *completed = join_complete_keys(keys, ids);
    return completed ? completed : g_steal_pointer(&keys);
}

/* A sheet most often lists just the table's IDs in the table's order, and then needs no search. */
static bool are_same_ids(const Names *keys, const Names *ids)
{
    if (names_count(keys) != names_count(ids))
        return false;
    for (size_t i = 0; i < names_count(ids); i++)
        if (!*names_at(ids, i) || strcmp(names_at(keys, i), names_at(ids, i)) != 0)
            return false;
    return true;
}

/* The share of `ids` that are among the keys; 0 for NULL. */
static double share_matched(const Names *keys, const Names *ids, bool loosely)
{
    if (!ids)
        return 0;
    if (are_same_ids(keys, ids))
        return 1;
    g_autoptr(Names) completed = loosely ? join_complete_keys(keys, ids) : NULL;
    keys = completed ? completed : keys;
    g_autofree bool *seen = NEW(bool, names_count(ids));
    for (size_t r = 0; r < names_count(keys); r++) {
        const size_t index = find_id(names_at(keys, r), ids, loosely);
        if (index != NOT_FOUND)
            seen[index] = true;
    }
    size_t matched = 0;
    for (size_t i = 0; i < names_count(ids); i++)
        matched += seen[i] || seen[names_exact(ids, names_at(ids, i))];
    return (double)matched / (double)names_count(ids);
}

typedef struct {
    size_t column;
    const Names *ids;
    double share;
    bool is_titled; /* as IDs are, which breaks a tie */
} Key;

static bool join_alike(const Frame *sheet, const Key *a, const Key *b)
{
    g_autoptr(Names) first = keys_for(sheet, a->column, a->ids);
    g_autoptr(Names) second = keys_for(sheet, b->column, b->ids);
    for (size_t r = 0; r < sheet->rows; r++)
        if (find_id(names_at(first, r), a->ids, true) != find_id(names_at(second, r), b->ids, true))
            return false;
    return true;
}

static bool is_titled(const Frame *sheet, size_t column)
{
    const char *title = frame_title(sheet, column);
    return !*title || vocabulary_names_ids(title);
}

static Key try_key(const Frame *sheet, size_t column, const Names *down, const Names *across,
                   bool loosely)
{
    g_autoptr(Names) keys = frame_labels(sheet, column);
    const double rows = share_matched(keys, down, loosely);
    const bool is_settled = rows == 1 && across && names_count(down) > names_count(across);
    const double columns = is_settled ? 0 : share_matched(keys, across, loosely);
    return (Key){ column, rows > columns ? down : across, fmax(rows, columns),
                  is_titled(sheet, column) };
}

/* Row numbers would. "No" may stand over them or over IDs, so it is the last resort. */
static bool joins_by_position(const Frame *sheet, size_t column, bool loosely)
{
    return frame_numbers_rows(sheet, column) &&
           !(loosely && text_among(frame_title(sheet, column), "no no. nr"));
}

/* `rival` gets a column that does as well but joins otherwise, if there is one. */
static Key best_key(const Frame *sheet, size_t named, const Names *down, const Names *across,
                    bool loosely, size_t *rival)
{
    Key best = { 0 };
    for (size_t c = 0; c < frame_width(sheet); c++) {
        if (named != NOT_FOUND ? c != named : joins_by_position(sheet, c, loosely))
            continue;
        /* Nothing beats a full match that is titled as IDs are, and only another such can tie. */
        if (best.share == 1 && best.is_titled && !is_titled(sheet, c))
            continue;
        const Key key = try_key(sheet, c, down, across, loosely);
        if (key.share > best.share || (key.share == best.share && key.is_titled > best.is_titled)) {
            best = key;
            *rival = NOT_FOUND;
        } else if (key.share > 0 && key.share == best.share && key.is_titled == best.is_titled &&
                   !join_alike(sheet, &key, &best)) {
            *rival = c;
        }
    }
    return best;
}

static bool fail_unmatched(const Frame *frame, const Frame *sheet, const Names *down, Error *err)
{
    return fail(err,
                "%s: no column holds the sample IDs of %s (such as %s%s%s); the two are joined by "
                "ID, never by position, so spell the IDs alike, or name their column in --id",
                sheet->table->name, frame->table->name, frame_title(frame, frame_width(frame) - 1),
                down ? " or " : "", down ? names_at(down, 0) : "");
}

static bool ask_for_key(const Frame *sheet, size_t first, size_t second, Error *err)
{
    error_set(err, ERROR_DATA, "id", "%s: both '%s' and '%s' hold the sample IDs; name one in --id",
              sheet->table->name, frame_title(sheet, first), frame_title(sheet, second));
    error_offer(err, frame_title(sheet, first));
    error_offer(err, frame_title(sheet, second));
    table_show_corner(sheet->table, err);
    return false;
}

bool join_find_key(const Frame *frame, size_t name_column, const Frame *sheet, const char *id,
                   SheetKey *key, Error *err)
{
    size_t named = id ? names_find(sheet->columns, id) : NOT_FOUND;
    if (id && names_find(frame->columns, id) == NOT_FOUND &&
        !names_require(sheet->columns, id, "column", &named, err)) {
        error_prefix(err, sheet->table->name);
        return false;
    }
    g_autoptr(Names) down = NULL;
    if (name_column != NOT_FOUND && key->orientation != SAMPLES_IN_COLUMNS)
        down = frame_labels(frame, name_column);
    const Names *across = key->orientation != SAMPLES_IN_ROWS ? frame->columns : NULL;
    size_t rival = NOT_FOUND;
    Key best = best_key(sheet, named, down, across, false, &rival);
    if (best.share == 0)
        best = best_key(sheet, named, down, across, true, &rival);
    if (best.share == 0)
        return fail_unmatched(frame, sheet, down, err);
    if (rival != NOT_FOUND)
        return ask_for_key(sheet, best.column, rival, err);
    key->column = best.column;
    key->orientation = best.ids == across ? SAMPLES_IN_COLUMNS : SAMPLES_IN_ROWS;
    return true;
}

size_t *join_rows(const Frame *sheet, size_t key_column, const Names *ids, GPtrArray *notes,
                  Error *err)
{
    g_autofree size_t *row_of = NEW(size_t, names_count(ids));
    g_autoptr(Names) keys = keys_for(sheet, key_column, ids);
    const bool is_in_order = are_same_ids(keys, ids) && !names_repeat(ids);
    for (size_t i = 0; i < names_count(ids); i++)
        row_of[i] = is_in_order ? i : NOT_FOUND;
    if (is_in_order)
        return g_steal_pointer(&row_of);
    g_autoptr(GPtrArray) spare = strings_new();
    for (size_t r = 0; r < sheet->rows; r++) {
        const char *key = names_at(keys, r);
        size_t i = find_id(key, ids, true);
        /* Letter case may differ, unless another row has the very spelling. */
        if (i != NOT_FOUND && !text_equal(key, names_at(ids, i)) &&
            names_exact(keys, names_at(ids, i)) != NOT_FOUND)
            i = NOT_FOUND;
        if (i == NOT_FOUND) {
            strings_add(spare, "%s", *key ? key : "(no ID)");
        } else if (row_of[i] == NOT_FOUND) {
            row_of[i] = r;
        } else {
            fail(err, "%s: line %zu: the ID '%s' is repeated from line %zu; each row needs its own",
                 sheet->table->name, sheet->body[r]->line, key, sheet->body[row_of[i]]->line);
            return NULL;
        }
    }
    for (size_t i = 0; i < names_count(ids); i++)
        if (row_of[i] == NOT_FOUND)
            row_of[i] = row_of[names_exact(ids, names_at(ids, i))];
    notes_add_names(notes, spare, "row", "of the sheet with no data");
    return g_steal_pointer(&row_of);
}
