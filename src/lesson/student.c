#include "lesson/student.h"

#include "base/text.h"

enum { GREATEST_SEED = 999999999, HEX_DIGITS = 12 };

/* In other scripts a mark may be a vowel, and so part of the name. */
static bool is_latin_accent(gunichar c)
{
    return c >= 0x300 && c <= 0x36F;
}

char *student_key(const char *name)
{
    g_autofree char *clean = text_clean(name);
    g_autofree char *folded = g_utf8_casefold(clean, -1);
    g_autofree char *parted = g_utf8_normalize(folded, -1, G_NORMALIZE_NFKD);
    GString *key = g_string_new(NULL);
    for (const char *at = parted; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        if (g_unichar_isalnum(c) || (g_unichar_ismark(c) && !is_latin_accent(c)))
            g_string_append_unichar(key, c);
    }
    return g_string_free(key, FALSE);
}

bool student_is_same(const char *name, const char *other)
{
    g_autofree char *key = name ? student_key(name) : NULL;
    g_autofree char *other_key = other ? student_key(other) : NULL;
    return key && text_equal(key, other_key);
}

uint32_t student_seed(const char *name)
{
    g_autofree char *key = student_key(name);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    sum[HEX_DIGITS] = '\0';
    return 1 + (uint32_t)(g_ascii_strtoull(sum, NULL, 16) % GREATEST_SEED);
}
