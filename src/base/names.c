#include "base/names.h"

#include "base/list_file.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdatomic.h>
#include <string.h>

enum { MOST_COMMAS_IN_A_NAME = 8, NAMES_OFFERED = 8 };

/* Maps a name to 1 + its first index. Most lists are never searched, so the first search fills
 * it. */
typedef struct {
    GHashTable *table;
    atomic_size_t count; /* of the names that are in it */
    GMutex lock;
} NameIndex;

struct Names {
    GPtrArray *all;
    GStringChunk *text;
    NameIndex *exact;
    NameIndex *folded;  /* in any letter case; 0 where that is ambiguous */
    const char *prefix; /* of numbered names; else NULL */
    size_t numbered;
    Names **expanded; /* the numbered names as an ordinary list, once one has been read */
};

static guint folded_hash(gconstpointer key)
{
    guint hash = 5381;
    for (const char *c = key; *c; c++)
        hash = hash * 33 + (guchar)g_ascii_tolower(*c);
    return hash;
}

static gboolean folded_equal(gconstpointer a, gconstpointer b)
{
    return g_ascii_strcasecmp(a, b) == 0;
}

static NameIndex *index_new(GHashFunc hash, GEqualFunc equal)
{
    NameIndex *index = NEW(NameIndex, 1);
    index->table = g_hash_table_new(hash, equal);
    g_mutex_init(&index->lock);
    return index;
}

static void index_free(NameIndex *index)
{
    g_hash_table_unref(index->table);
    g_mutex_clear(&index->lock);
    g_free(index);
}

Names *names_new(void)
{
    Names *names = NEW(Names, 1);
    names->all = g_ptr_array_new();
    names->text = g_string_chunk_new(1024);
    names->exact = index_new(g_str_hash, g_str_equal);
    names->folded = index_new(folded_hash, folded_equal);
    return names;
}

Names *names_numbered(const char *prefix, size_t count)
{
    Names *names = names_new();
    names->prefix = g_intern_string(prefix);
    names->numbered = count;
    names->expanded = g_new0(Names *, 1);
    return names;
}

/* The list itself, or for numbered names their expansion. Safe from any thread. */
static const Names *with_strings(const Names *names)
{
    Names **expanded = names->expanded;
    if (names->prefix && g_once_init_enter(expanded)) {
        Names *all = names_new();
        for (size_t i = 0; i < names->numbered; i++) {
            g_autofree char *name = g_strdup_printf("%s%04zu", names->prefix, i + 1);
            names_add(all, name);
        }
        g_once_init_leave(expanded, all);
    }
    return names->prefix ? *expanded : names;
}

static void free_list(Names *names)
{
    index_free(names->exact);
    index_free(names->folded);
    g_ptr_array_unref(names->all);
    g_string_chunk_free(names->text);
    g_free(names);
}

void names_free(Names *names)
{
    if (!names)
        return;
    if (names->expanded && *names->expanded)
        free_list(*names->expanded);
    g_free(names->expanded);
    free_list(names);
}

/* For a name that is not ASCII, a key that ignores case and how accents are encoded; else NULL. */
static char *fold_letters(const char *name)
{
    if (g_str_is_ascii(name) || !g_utf8_validate(name, -1, NULL))
        return NULL;
    g_autofree char *folded = g_utf8_casefold(name, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_NFC);
}

size_t names_add(Names *names, const char *name)
{
    g_ptr_array_add(names->all, g_string_chunk_insert(names->text, name));
    return names->all->len - 1;
}

size_t names_intern(Names *names, const char *name)
{
    const size_t index = names_exact(names, name);
    return index != NOT_FOUND ? index : names_add(names, name);
}

Names *names_made_distinct(const Names *names, GPtrArray *repeated)
{
    Names *distinct = names_new();
    const bool has_repeats = names_repeat(names);
    g_autofree size_t *copies = NEW(size_t, names_count(names));
    for (size_t i = 0; i < names_count(names); i++) {
        const char *name = names_at(names, i);
        const size_t first = has_repeats ? names_exact(names, name) : i;
        if (first != i && copies[first] == 0 && repeated)
            strings_add(repeated, "%s", name);
        g_autofree char *numbered = NULL;
        while (first != i && (!numbered || names_exact(names, numbered) != NOT_FOUND)) {
            g_free(numbered);
            numbered = g_strdup_printf("%s#%zu", name, ++copies[first] + 1);
        }
        names_add(distinct, numbered ? numbered : name);
    }
    return distinct;
}

size_t names_count(const Names *names)
{
    return names->prefix ? names->numbered : names->all->len;
}

const char *names_at(const Names *names, size_t index)
{
    return with_strings(names)->all->pdata[index];
}

static bool is_before(GHashTable *table, const char *name, size_t end)
{
    const size_t entry = GPOINTER_TO_SIZE(g_hash_table_lookup(table, name));
    return entry > 0 && entry <= end;
}

/* Enters the names from `first` on. It goes backwards, so that a repeated one keeps its first
 * index. */
static void enter_exact(const Names *names, size_t first)
{
    GHashTable *table = names->exact->table;
    for (size_t i = names->all->len; i-- > first;)
        if (first == 0 || !is_before(table, names->all->pdata[i], first))
            g_hash_table_insert(table, names->all->pdata[i], GSIZE_TO_POINTER(i + 1));
}

static void enter_folded(const Names *names, size_t first)
{
    const bool has_repeats = names_repeat(names);
    for (size_t i = first; i < names->all->len; i++) {
        char *name = names->all->pdata[i];
        if (has_repeats && names_exact(names, name) != i)
            continue;
        g_autofree char *letters = fold_letters(name);
        char *key = letters ? g_string_chunk_insert(names->text, letters) : name;
        if (!g_hash_table_insert(names->folded->table, key, GSIZE_TO_POINTER(i + 1)))
            g_hash_table_insert(names->folded->table, key, NULL);
    }
}

/* First indexes any names added since the last search. Safe from any thread. */
static size_t look_up(const Names *names, NameIndex *index, void (*enter)(const Names *, size_t),
                      const char *name)
{
    if (index->count < names->all->len) {
        g_mutex_lock(&index->lock);
        enter(names, index->count);
        index->count = names->all->len;
        g_mutex_unlock(&index->lock);
    }
    const size_t entry = GPOINTER_TO_SIZE(g_hash_table_lookup(index->table, name));
    return entry ? entry - 1 : NOT_FOUND;
}

size_t names_exact(const Names *names, const char *name)
{
    names = with_strings(names);
    return look_up(names, names->exact, enter_exact, name);
}

bool names_repeat(const Names *names)
{
    if (names->prefix)
        return false;
    names_exact(names, ""); /* brings the index up to date */
    return g_hash_table_size(names->exact->table) < names->all->len;
}

static size_t find_loosely(const Names *names, const char *name)
{
    size_t index = names_exact(names, name);
    if (index != NOT_FOUND)
        return index;
    g_autofree char *bare = text_is_plain(name) ? NULL : text_clean(name);
    index = bare ? names_exact(names, bare) : NOT_FOUND;
    if (index != NOT_FOUND)
        return index;
    g_autofree char *letters = bare ? fold_letters(bare) : NULL;
    names = with_strings(names);
    return look_up(names, names->folded, enter_folded, letters ? letters : (bare ? bare : name));
}

size_t names_find(const Names *names, const char *name)
{
    const size_t index = find_loosely(names, name);
    return index == NOT_FOUND && *name == '\'' ? find_loosely(names, name + 1) : index;
}

static bool fail_unknown(const Names *names, const char *name, const char *noun, Error *err)
{
    names = with_strings(names);
    g_autoptr(GPtrArray) alike = g_ptr_array_new();
    for (size_t i = 0; i < names_count(names); i++)
        if (text_contains(names_at(names, i), name))
            g_ptr_array_add(alike, names->all->pdata[i]);
    g_autofree char *list = text_list(alike->len ? alike : names->all, NAMES_OFFERED);
    return fail(err, "no %s is named '%s'; %s %s", noun, name, alike->len ? "try" : "there are",
                list);
}

bool names_require(const Names *names, const char *name, const char *noun, size_t *index,
                   Error *err)
{
    *index = names_find(names, name);
    return *index != NOT_FOUND || fail_unknown(names, name, noun, err);
}

GArray *indices_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(size_t));
}

GArray *indices_below(size_t count)
{
    GArray *indices = g_array_set_size(indices_new(), (guint)count);
    for (size_t i = 0; i < count; i++)
        g_array_index(indices, size_t, i) = i;
    return indices;
}

static bool select_glob(const Names *names, const char *glob, GArray *chosen)
{
    if (!strpbrk(glob, "*?"))
        return false;
    const size_t before = chosen->len;
    g_autofree char *pattern = g_strstrip(g_ascii_strdown(glob, -1));
    for (size_t i = 0; i < names_count(names); i++) {
        g_autofree char *name = g_ascii_strdown(names_at(names, i), -1);
        if (g_pattern_match_simple(pattern, name))
            g_array_append_val(chosen, i);
    }
    return chosen->len > before;
}

/* `pieces` is a list split at its commas. Selects the name that is made of the most leading pieces,
 * and returns how many that is, or 0. */
static size_t select_name_with_commas(const Names *names, char *const *pieces, size_t longest,
                                      GArray *chosen)
{
    g_autoptr(GString) run = g_string_new(NULL);
    size_t length = 0;
    size_t best = NOT_FOUND;
    for (size_t i = 0; i < longest && pieces[i]; i++) {
        g_string_append_printf(run, "%s%s", i ? "," : "", pieces[i]);
        const size_t index = names_find(names, run->str);
        if (index != NOT_FOUND) {
            best = index;
            length = i + 1;
        }
    }
    if (length > 0)
        g_array_append_val(chosen, best);
    return length;
}

/* A name may itself start with @. */
static bool names_a_file(const Names *names, const char *list)
{
    if (list[0] != '@')
        return false;
    g_auto(GStrv) pieces = g_strsplit(list, ",", -1);
    g_autoptr(GArray) unused = indices_new();
    return select_name_with_commas(names, pieces, MOST_COMMAS_IN_A_NAME + 1, unused) == 0;
}

static GArray *without_repeats(const GArray *indices, size_t limit)
{
    g_autofree bool *seen = NEW(bool, limit);
    GArray *unique = indices_new();
    for (size_t i = 0; i < indices->len; i++) {
        const size_t index = indices_at(indices, i);
        if (!seen[index])
            g_array_append_val(unique, index);
        seen[index] = true;
    }
    return unique;
}

GArray *names_select_known(const Names *names, const char *list, const char *noun,
                           GPtrArray *unknown, Error *err)
{
    if (!list)
        return indices_new();
    const bool is_file = names_a_file(names, list);
    g_auto(GStrv) pieces = is_file ? list_file_read(list + 1, err) : g_strsplit(list, ",", -1);
    if (!pieces)
        return NULL;
    const size_t longest = is_file ? 1 : MOST_COMMAS_IN_A_NAME + 1;
    g_autoptr(GArray) chosen = indices_new();
    for (size_t i = 0; pieces[i];) {
        const size_t used = select_name_with_commas(names, pieces + i, longest, chosen);
        if (used == 0 && *g_strstrip(pieces[i]) && !select_glob(names, pieces[i], chosen)) {
            if (!is_file || !unknown) {
                fail_unknown(names, pieces[i], noun, err);
                return NULL;
            }
            g_ptr_array_add(unknown, text_clean(pieces[i]));
        }
        i += MAX(used, 1);
    }
    if (chosen->len > 0 || !unknown || unknown->len == 0)
        return without_repeats(chosen, names_count(names));
    fail_unknown(names, unknown->pdata[0], noun, err);
    error_prefix(err, "the list, read as one name to a line, has none that is in the data");
    return NULL;
}

GArray *names_select(const Names *names, const char *list, const char *noun, Error *err)
{
    return names_select_known(names, list, noun, NULL, err);
}

bool *names_mask(const Names *names, const char *list, const char *noun, Error *err)
{
    g_autoptr(GArray) chosen = names_select(names, list, noun, err);
    if (!chosen)
        return NULL;
    bool *mask = NEW(bool, names_count(names));
    for (size_t i = 0; i < chosen->len; i++)
        mask[indices_at(chosen, i)] = true;
    return mask;
}
