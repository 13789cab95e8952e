#include "base/text.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NAMES_IN_A_NOTE = 8 };

/* As g_ascii_tolower, without a call for each character. */
static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool text_among(const char *word, const char *words)
{
    while (*words) {
        const char *rest = word;
        for (; *words && *words != ' ' && lower(*words) == lower(*rest); words++)
            rest++;
        if (!*rest && (!*words || *words == ' '))
            return true;
        while (*words && *words++ != ' ')
            continue;
    }
    return false;
}

bool text_contains(const char *text, const char *part)
{
    const size_t length = strlen(part);
    for (; *text; text++)
        if (g_ascii_strncasecmp(text, part, length) == 0)
            return true;
    return length == 0;
}

bool text_is_plain(const char *text)
{
    const char *end = text;
    while (g_ascii_isprint(*end))
        end++;
    return !*end && *text != ' ' && (end == text || end[-1] != ' ');
}

char *text_clean(const char *text)
{
    char *clean = g_utf8_make_valid(text, -1);
    char *out = clean;
    while (g_ascii_isprint(*out))
        out++;
    for (const char *in = out; *in;) {
        const gunichar c = g_utf8_get_char(in);
        in = g_utf8_next_char(in);
        const bool blank = g_unichar_iscntrl(c) || g_unichar_isspace(c);
        if (g_unichar_type(c) != G_UNICODE_FORMAT)
            out += g_unichar_to_utf8(blank ? ' ' : c, out);
    }
    *out = '\0';
    return g_strstrip(clean);
}

int text_char_width(gunichar c)
{
    if (g_unichar_iszerowidth(c))
        return 0;
    return g_unichar_iswide(c) ? 2 : 1;
}

int text_width(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += text_char_width(g_utf8_get_char(text));
    return width;
}

/* The end of the longest prefix of `text` that fits in `width` columns. */
static const char *fitting_end(const char *text, int width)
{
    while (*text && (width -= text_char_width(g_utf8_get_char(text))) >= 0)
        text = g_utf8_next_char(text);
    return text;
}

/* Taxa share the start of their lineages, as in d__Bacteria;p__Firmicutes;g__Blautia. This leaves
 * the last rank of each that has a name. */
static char *drop_higher_ranks(const char *text)
{
    if (!strstr(text, "__"))
        return g_strdup(text);
    g_autoptr(GRegex) higher =
        g_regex_new("(?<![A-Za-z0-9])([a-z]__((?!__)[^;|])*[;|] ?)+(?=[a-z]__[][A-Za-z0-9])",
                    G_REGEX_RAW, 0, NULL);
    char *shorter = g_regex_replace_literal(higher, text, -1, 0, "", 0, NULL);
    return shorter ? shorter : g_strdup(text);
}

char *text_shorten(const char *text, int width)
{
    g_autofree char *kept = text_width(text) <= width ? g_strdup(text) : drop_higher_ranks(text);
    if (text_width(kept) <= width)
        return g_steal_pointer(&kept);
    return g_strdup_printf("%.*s%s", (int)(fitting_end(kept, width - 1) - kept), kept,
                           width > 0 ? "…" : "");
}

static const char *line_end(const char *text, int width)
{
    const char *end = fitting_end(text, MAX(width, 2));
    const char *newline = memchr(text, '\n', (size_t)(end - text));
    if (newline)
        return newline;
    for (const char *at = end; at > text; at--)
        if (*at == ' ' || *at == '\n' || *at == '\0')
            return at;
    return end;
}

GPtrArray *text_wrap(const char *text, int width)
{
    GPtrArray *lines = strings_new();
    while (*text) {
        const char *end = line_end(text, width);
        g_ptr_array_add(lines, g_strndup(text, (size_t)(end - text)));
        text = end + (*end == ' ' || *end == '\n');
    }
    return lines;
}

void text_append_formula(GString *text, const char *format, ...)
{
    g_autoptr(GString) formula = g_string_new(NULL);
    va_list args;
    va_start(args, format);
    g_string_vprintf(formula, format, args);
    va_end(args);
    g_string_replace(formula, " ", "\u00a0", 0);
    g_string_append(text, formula->str);
}

bool text_is_ascii(const char *bytes, size_t length)
{
    unsigned char bits = 0;
#pragma omp simd reduction(| : bits)
    for (size_t i = 0; i < length; i++)
        bits |= (unsigned char)bytes[i];
    return bits < 0x80;
}

char text_ascii(gunichar c)
{
    static const char fancy[] = "–−─━│┊┌┐└┘├┤┬┴┼◆▲▴●•·×›‹…█░↑↓←→≥≤✓²√’“”λΔ═▁▂▃▄▅▆▇┈◎■▪◇±≈≠▒▓○"
                                "↔↦ΣΩΦαβγεπρψ₊₋⁻δηθμστφχωΘ∑⊥∞";
    static const char plain[] = "---=|:+++++++++#^^oo.x><~#.^v<>><x2V'\"\"Ld~_.:-=+*.@#+x+~#+*O"
                                "~>SOFabgeprw+--dhtmstfxwTS|8";
    if (c < 128)
        return (char)c;
    if (c > 0x2800 && c <= 0x28FF) /* braille */
        return __builtin_popcount(c & 0xFF) > 2 ? ':' : '.';
    const char *at = g_utf8_strchr(fancy, -1, c);
    if (at)
        return plain[g_utf8_pointer_to_offset(fancy, at)];
    gunichar base = 0;
    g_unichar_fully_decompose(c, TRUE, &base, 1);
    return (char)(base < 128 ? base : '?');
}

char *text_list(const GPtrArray *items, size_t most)
{
    GString *list = g_string_new(NULL);
    for (size_t i = 0; i < items->len && i < most; i++)
        g_string_append_printf(list, "%s%s", i ? ", " : "", (const char *)items->pdata[i]);
    if (items->len > most)
        g_string_append_printf(list, " and %s more", text_count(items->len - most).text);
    return g_string_free(list, FALSE);
}

bool text_to_number(const char *text, double *number)
{
    char *end = NULL;
    *number = strtod(text, &end);
    const bool hexadecimal = text[0] == '0' && g_ascii_tolower(text[1]) == 'x';
    return end != text && *end == '\0' && isfinite(*number) && !hexadecimal;
}

Numeral text_count(size_t count)
{
    char digits[24];
    const int length = snprintf(digits, sizeof digits, "%zu", count);
    Numeral numeral = { "" };
    char *out = numeral.text;
    for (int i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return numeral;
}

size_t text_digits(char *out, double number, int digits)
{
    if (!isfinite(number)) {
        const char *infinity = number > 0 ? "inf" : "-inf";
        return g_strlcpy(out, isnan(number) ? "NA" : infinity, sizeof(Numeral));
    }
    const char format[] = { '%', '.', (char)('0' + digits / 10), (char)('0' + digits % 10),
                            'g', '\0' };
    return (size_t)strfromd(out, sizeof(Numeral), format, number);
}

Numeral text_exact(double number)
{
    Numeral numeral = { "NA" };
    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG && !isnan(number); digits++) {
        text_digits(numeral.text, number, digits);
        if (digits < DBL_DECIMAL_DIG && strtod(numeral.text, NULL) == number)
            break;
    }
    return numeral;
}

static Numeral with_sign(Numeral digits, double number, bool plus)
{
    Numeral numeral;
    const bool shows_zero = digits.text[strspn(digits.text, "0.")] == '\0';
    const char *sign = number < 0 ? "−" : (plus ? "+" : "");
    g_snprintf(numeral.text, sizeof numeral.text, "%s%s", shows_zero && number != 0 ? "" : sign,
               digits.text);
    return numeral;
}

Numeral text_fixed(double number, int decimals, bool plus)
{
    Numeral digits;
    snprintf(digits.text, sizeof digits.text, "%.*f", decimals, fabs(number));
    return with_sign(digits, number, plus);
}

Numeral text_estimate(double number, double se, bool plus)
{
    if (isnan(number))
        return (Numeral){ "NA" };
    const double size = fabs(number);
    const double scale = fmax(size, se);
    Numeral digits;
    if (size >= 9.995e14 || (scale < 0.001 && size > 0)) {
        snprintf(digits.text, sizeof digits.text, "%.1e", size);
    } else if (size >= 9999999.5) {
        const int unit = (size >= 9.995e8) + (size >= 9.995e11);
        snprintf(digits.text, sizeof digits.text, "%.3g%c", size / pow(1000, unit + 2),
                 "MGT"[unit]);
    } else {
        return text_fixed(
            number, 3 + (scale < 0.01 && size > 0) - (size >= 10) - (size >= 100) - (size >= 1000),
            plus);
    }
    return with_sign(digits, number, plus);
}

Numeral text_rounded(double number, int digits)
{
    Numeral numeral;
    text_digits(numeral.text, number == 0 ? 0 : number, digits);
    if (strstr(numeral.text, "e+") && fabs(number) < 1e12)
        snprintf(numeral.text, sizeof numeral.text, "%.0f", number);
    return numeral;
}

Numeral text_probability(double probability)
{
    Numeral numeral = { "NA" };
    if (probability >= 0.00095)
        snprintf(numeral.text, sizeof numeral.text, "%.3f", probability);
    else if (probability >= 1e-99)
        snprintf(numeral.text, sizeof numeral.text, "%.1e", probability);
    else if (!isnan(probability))
        g_strlcpy(numeral.text, "<1e-99", sizeof numeral.text);
    return numeral;
}

const char *text_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

GPtrArray *strings_new(void)
{
    return g_ptr_array_new_with_free_func(g_free);
}

void strings_add(GPtrArray *strings, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_ptr_array_add(strings, g_strdup_vprintf(format, args));
    va_end(args);
}

void strings_add_all(GPtrArray *strings, const GPtrArray *more)
{
    for (size_t i = 0; more && i < more->len; i++)
        g_ptr_array_add(strings, g_strdup(more->pdata[i]));
}

void notes_add_names(GPtrArray *notes, const GPtrArray *names, const char *noun, const char *what)
{
    if (names->len == 0)
        return;
    g_autofree char *list = text_list(names, NAMES_IN_A_NOTE);
    strings_add(notes, "%s %s%s %s: %s.", text_count(names->len).text, noun,
                text_plural(names->len), what, list);
}

int text_widest(const GPtrArray *texts)
{
    int width = 0;
    for (size_t i = 0; i < texts->len; i++)
        width = MAX(width, text_width(texts->pdata[i]));
    return width;
}
