#include "read/dialect.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LINES_SAMPLED = 32, LINE_START = 2048, MARKS_SAMPLED = 1024, LONGEST_NUMBER = 64 };

static const struct {
    char separator;
    const char *name, *plural;
} separators[] = {
    { '\t', "tab \\t", "tabs" },
    { ';', "semicolon", "semicolons" },
    { ',', "comma", "commas" },
    { ' ', "space", "spaces" },
};

/* The first lines that are neither blank nor comments. */
typedef struct {
    size_t count;
    const char *starts[LINES_SAMPLED];
} Lines;

static Lines sample_lines(const char *text)
{
    Lines lines = { 0 };
    for (; *text && lines.count < LINES_SAMPLED; text += strspn(text, "\r\n")) {
        if (!strchr("\r\n#!", *text))
            lines.starts[lines.count++] = text;
        text += strcspn(text, "\r\n");
    }
    return lines;
}

bool dialect_has_sample(const char *text)
{
    return sample_lines(text).count == LINES_SAMPLED;
}

/* Separators outside quotes. A run of spaces is one, and those at the ends are none. */
static size_t count_separators(const char *line, char separator)
{
    line += strspn(line, " ");
    const char *end = line + strcspn(line, "\r\n");
    if (!memchr(line, separator, (size_t)(end - line)))
        return 0;
    size_t count = 0;
    bool quoted = false;
    for (; line < end; line++) {
        quoted ^= *line == '"';
        count += (*line == separator) & !quoted &
                 (separator != ' ' || (line[1] != ' ' && line + 1 < end));
    }
    return count;
}

/* The largest number of lines that `separator` splits alike, give or take a short header. */
static size_t lines_in_agreement(const Lines *lines, char separator)
{
    size_t counts[LINES_SAMPLED];
    for (size_t i = 0; i < lines->count; i++)
        counts[i] = count_separators(lines->starts[i], separator);
    size_t best = 0;
    for (size_t i = 0; i < lines->count; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < lines->count; j++)
            alike += counts[j] > 0 && (counts[j] == counts[i] || counts[j] + 1 == counts[i]);
        best = MAX(best, alike);
    }
    return best;
}

/* How many cells near the starts of the lines would be numbers. */
static size_t numbers_yielded(const Lines *lines, char separator)
{
    size_t numbers = 0;
    for (size_t i = 0; i < lines->count; i++) {
        const size_t length = strcspn(lines->starts[i], "\r\n");
        g_autofree char *line = g_strndup(lines->starts[i], MIN(length, LINE_START));
        g_auto(GStrv) cells =
            g_strsplit(g_strdelimit(line, "\"", ' '), (char[]){ separator, '\0' }, -1);
        for (size_t c = 0; cells[c]; c++) {
            const char *cell = g_strstrip(cells[c]);
            const bool is_number = !isnan(dialect_number(cell, DECIMAL_POINT)) ||
                                   !isnan(dialect_number(cell, DECIMAL_COMMA));
            numbers += is_number && !g_str_has_suffix(cell, ",");
        }
    }
    return numbers;
}

char dialect_separator(const char *text)
{
    const Lines lines = sample_lines(text);
    char best = '\t';
    size_t best_lines = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        const size_t agreeing = lines_in_agreement(&lines, *separator);
        if (agreeing > best_lines) {
            best = *separator;
            best_lines = agreeing;
        }
    }
    /* Spaces also occur inside cells, so they must do clearly better than anything else. */
    const size_t spaced = lines_in_agreement(&lines, ' ');
    const bool spaces_win =
        spaced > 2 * best_lines ||
        (spaced > best_lines && numbers_yielded(&lines, ' ') > numbers_yielded(&lines, best));
    return (char)(spaces_win ? ' ' : best);
}

char dialect_separator_named(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (text_among(name, separators[i].name))
            return separators[i].separator;
    return (char)(strlen(name) == 1 && !strchr("\"\r\n", *name) ? *name : '\0');
}

const char *dialect_separator_name(char separator)
{
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++)
        if (separators[i].separator == separator)
            return separators[i].plural;
    return "the character that --separator names";
}

/* Numbers that are written with one of the two marks. */
typedef struct {
    size_t all;
    size_t sure; /* those in which it cannot group thousands */
    const char *example;
} Marked;

static void count_mark(Marked *marked, const char *cell, const char *mark)
{
    const char *digits = cell + strspn(cell, "-−");
    marked->all++;
    marked->sure += *digits == '0' || mark == digits || mark - digits > 3 || strlen(mark) != 4;
    marked->example = cell;
}

bool dialect_decimal_mark(const char *cells, size_t count, char separator, DecimalMark *mark,
                          Error *err)
{
    Marked points = { 0 };
    Marked commas = { 0 };
    bool hundreds = false; /* what the smaller values look like where thousands are grouped */
    for (size_t i = 0; i < count && points.all + commas.all < MARKS_SAMPLED; i++) {
        const size_t plain = strcspn(cells, ".,");
        const char *at = cells + plain;
        if (*at && !isnan(dialect_number(cells, *at == ',' ? DECIMAL_COMMA : DECIMAL_POINT)))
            count_mark(*at == ',' ? &commas : &points, cells, at);
        hundreds |= !*at && plain == 3 && strspn(cells, "0123456789") == 3;
        cells = at + strlen(at) + 1;
    }
    const bool commas_shown = commas.sure > 0 || (separator == ';' && !hundreds);
    *mark = DECIMAL_AUTO;
    if (commas_shown && commas.all > (points.sure ? points.all : 0))
        *mark = DECIMAL_COMMA;
    else if (points.all > 0)
        *mark = DECIMAL_POINT;
    if (*mark != DECIMAL_POINT || points.sure > 0 || separator != ';')
        return true;
    error_set(err, ERROR_DATA, "decimal",
              "the point in '%s' may mark decimals or thousands; say --decimal point for decimals, "
              "or --decimal comma for thousands",
              points.example);
    error_offer(err, "point");
    error_offer(err, "comma");
    return false;
}

/* Takes the points out of "1.234.567,8". False if one stands where it cannot group thousands. */
static bool ungroup(char *number)
{
    char *out = number + strspn(number, "+-");
    const char *in = out;
    const size_t leading = strspn(in, "0123456789");
    if (in[leading] == '.' && (leading == 0 || leading > 3 || *in == '0'))
        return false;
    for (bool is_whole_part = true; *in; in++) {
        is_whole_part &= *in != ',';
        if (*in != '.')
            *out++ = *in;
        else if (!is_whole_part || strspn(in + 1, "0123456789") != 3)
            return false;
    }
    *out = '\0';
    return true;
}

/* Respells a number as C writes it. Typeset tables have the minus sign U+2212. */
static bool respell(const char *cell, DecimalMark mark, char plain[LONGEST_NUMBER])
{
    if (g_strlcpy(plain, cell, LONGEST_NUMBER) >= LONGEST_NUMBER)
        return false;
    for (char *minus = plain; (minus = strstr(minus, "−")) != NULL;) {
        const char *rest = minus + strlen("−");
        *minus = '-';
        memmove(minus + 1, rest, strlen(rest) + 1);
    }
    if (mark < DECIMAL_COMMA)
        return true;
    if (strchr(plain, '.') && (mark == DECIMAL_COMMA || !ungroup(plain)))
        return false;
    g_strdelimit(plain, ",", '.');
    return true;
}

double dialect_number(const char *cell, DecimalMark mark)
{
    double number = NAN;
    if (mark < DECIMAL_COMMA && text_to_number(cell, &number))
        return number;
    char plain[LONGEST_NUMBER];
    return respell(cell, mark, plain) && text_to_number(plain, &number) ? number : NAN;
}

bool dialect_is_missing(const char *cell)
{
    static const char *const spellings[] = {
        "NA",      "",       "N/A",     "NaN",     "NULL",   "<NA>",     ".",       "-",
        "?",       "--",     "---",     "–",       "—",      "-NaN",     "N.A.",    "\\N",
        "#N/A",    "#NA",    "#DIV/0!", "#VALUE!", "#NUM!",  "#REF!",    "#NAME?",  "#NULL!",
        "#SPILL!", "#CALC!", "#NV",     "#WERT!",  "#ZAHL!", "#VALEUR!", "Err:502",
    };
    const char initial = g_ascii_toupper(*cell);
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (*spellings[i] == initial && g_ascii_strcasecmp(cell, spellings[i]) == 0)
            return true;
    return false;
}

bool dialect_is_near_number(const char *cell)
{
    if (text_among(cell, "Inf -Inf +Inf Infinity -Infinity ND n.d. LOD <LOD LOQ <LOQ <LLOQ >ULOQ "
                         "BDL BLQ"))
        return true;
    if (g_ascii_isalpha(*cell))
        return false;
    g_autofree char *clean = text_clean(cell);
    const char *body = clean + strspn(clean, "+-−<>($€£ ");
    const char *last_point = strrchr(body, '.');
    const bool is_date = strchr(body, '.') != last_point && !strchr(body, ',') && last_point &&
                         strlen(last_point) != 4;
    return g_ascii_isdigit(*body) && !is_date && !body[strspn(body, "0123456789.,' %)€")];
}
