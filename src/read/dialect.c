#include "read/dialect.h"

#include "read/fast_number.h"

#include <math.h>
#include <string.h>

enum { LINES_SAMPLED = 32, LINE_START = 2048, MARKS_SAMPLED = 1024, LONGEST_NUMBER = 64 };
enum { LONGEST_QUOTE = 1 << 14, SECONDS_IN_A_DAY = 86400 };

#define DIGITS "0123456789"

static const struct {
    char separator;
    const char *name, *plural;
} separators[] = {
    { '\t', "tab \\t", "tabs" },
    { ';', "semicolon", "semicolons" },
    { ',', "comma", "commas" },
    { ' ', "space", "spaces" },
};

/* The quote that closes a cell which opens at `quote`, if one is near; else `quote` itself. */
static const char *closing_quote(const char *quote)
{
    for (const char *at = quote + 1; *at && at - quote < LONGEST_QUOTE; at++)
        if (*at == '"' && *++at != '"')
            return strchr("\t;, \r\n", *at) ? at - 1 : quote;
    return quote;
}

/* A row goes on past the line breaks inside a quoted cell. */
static const char *end_of_row(const char *row)
{
    const char *at = row + strcspn(row, "\"\r\n");
    while (*at == '"') {
        at = (at == row || strchr("\t;, ", at[-1]) ? closing_quote(at) : at) + 1;
        at += strcspn(at, "\"\r\n");
    }
    return at;
}

/* The first rows that are neither blank nor comments. */
typedef struct {
    size_t count;
    const char *starts[LINES_SAMPLED], *ends[LINES_SAMPLED];
} Lines;

static Lines sample_lines(const char *text)
{
    Lines lines = { 0 };
    for (; *text && lines.count < LINES_SAMPLED; text += strspn(text, "\r\n")) {
        if (strchr("\r\n#!", *text)) {
            text += strcspn(text, "\r\n");
            continue;
        }
        lines.starts[lines.count] = text;
        lines.ends[lines.count++] = text = end_of_row(text);
    }
    return lines;
}

bool dialect_has_sample(const char *text)
{
    return sample_lines(text).count == LINES_SAMPLED;
}

/* Separators outside quotes. A run of spaces is one, and those at the ends are none. */
static size_t count_separators(const char *line, const char *end, char separator)
{
    line += strspn(line, " ");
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
        counts[i] = count_separators(lines->starts[i], lines->ends[i], separator);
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

static const char *last_mark(const char *cell)
{
    const char *last = NULL;
    for (; (cell = strpbrk(cell, ".,")) != NULL; cell++)
        last = cell;
    return last;
}

bool dialect_decimal_mark(const char *cells, size_t bytes, char separator, DecimalMark *mark,
                          Error *err)
{
    Marked points = { 0 };
    Marked commas = { 0 };
    bool hundreds = false; /* what the smaller values look like where thousands are grouped */
    const char *end = cells + bytes;
    const bool has_marks = memchr(cells, '.', bytes) || memchr(cells, ',', bytes);
    while (has_marks && cells < end && points.all + commas.all < MARKS_SAMPLED) {
        const char *at = last_mark(cells);
        if (at && !isnan(dialect_number(cells, *at == ',' ? DECIMAL_COMMA : DECIMAL_POINT)))
            count_mark(*at == ',' ? &commas : &points, cells, at);
        hundreds |= strlen(cells) == 3 && strspn(cells, DIGITS) == 3;
        cells += strlen(cells) + 1;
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

/* The length of the sign at `text` that may stand between thousands, or 0. */
static size_t grouping_sign(const char *text, char other_mark)
{
    static const char *const signs[] = { " ", "'", "’", "\u00A0", "\u202F" };
    for (size_t i = 0; i < G_N_ELEMENTS(signs); i++)
        if (g_str_has_prefix(text, signs[i]))
            return strlen(signs[i]);
    return *text == other_mark;
}

/* Takes the signs out of "1,234,567.8" or "1 234". A lone "1,234" may be a fraction written with
 * the other mark, so it stays as it is unless the user has named the mark. */
static void ungroup(char *number, DecimalMark mark)
{
    const char other_mark = dialect_has_decimal_comma(mark) ? '.' : ',';
    const bool is_named = mark == DECIMAL_POINT_GROUPED || mark == DECIMAL_COMMA_GROUPED;
    char *at = number + strspn(number, "+-");
    const size_t leading = strspn(at, DIGITS);
    if (leading == 0 || leading > 3 || *at == '0' ||
        (!is_named && at[leading] == other_mark && strlen(at + leading) == 4))
        return;
    at += leading;
    for (size_t sign = 0; (sign = grouping_sign(at, other_mark)) && strspn(at + sign, DIGITS) == 3;
         at += 3)
        memmove(at, at + sign, strlen(at + sign) + 1);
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
    ungroup(plain, mark);
    if (!dialect_has_decimal_comma(mark))
        return true;
    const bool has_point = strchr(plain, '.');
    g_strdelimit(plain, ",", '.');
    return !has_point;
}

double dialect_number(const char *cell, DecimalMark mark)
{
    double number = NAN;
    if (g_ascii_isalpha(*cell))
        return NAN;
    if (fast_number(cell, cell + strlen(cell) + 1, dialect_mark_character(mark), &number) > 0 ||
        (!dialect_has_decimal_comma(mark) && text_to_number(cell, &number)))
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
    /* Most labels are turned away by their first letter. */
    if (g_ascii_isalnum(initial) && initial != 'N' && initial != 'E')
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        if (*spellings[i] == initial && g_ascii_strcasecmp(cell, spellings[i]) == 0)
            return true;
    return false;
}

bool dialect_is_below_limit(const char *cell)
{
    const char *limit = *cell == '<' ? cell + strspn(cell, "<= ") : cell;
    return text_among(limit, "LOD LOQ LLOD LLOQ BDL BLQ BLOD BLOQ") ||
           (limit != cell && (!isnan(dialect_number(limit, DECIMAL_POINT)) ||
                              !isnan(dialect_number(limit, DECIMAL_COMMA))));
}

bool dialect_is_near_number(const char *cell)
{
    if (dialect_is_below_limit(cell) ||
        text_among(cell, "Inf -Inf +Inf Infinity -Infinity ND n.d. >ULOQ"))
        return true;
    if (g_ascii_isalpha(*cell))
        return false;
    g_autofree char *clean = text_clean(cell);
    const char *body = clean + strspn(clean, "+-−<>($€£ ");
    const char *rest = body + strspn(body, DIGITS ".,' %)€");
    return g_ascii_isdigit(*body) && !dialect_is_date(body) && (!*rest || text_among(rest, "- −"));
}

bool dialect_is_date(const char *cell)
{
    const size_t first = strspn(cell, DIGITS);
    if (first == 0 || first == 3 || first > 4 || !cell[first] || !strchr("-/.", cell[first]))
        return false;
    const char *middle = cell + first + 1;
    const size_t second = strspn(middle, DIGITS);
    if (second == 0 || second > 2 || middle[second] != cell[first])
        return false;
    const size_t third = strspn(middle + second + 1, DIGITS);
    return third == 2 || third == (first == 4 ? 1 : 4);
}

Numeral dialect_date(double days)
{
    Numeral date = { "" };
    const double seconds = round(days * SECONDS_IN_A_DAY);
    g_autoptr(GDateTime) time =
        fabs(seconds) < 1e12 ? g_date_time_new_from_unix_utc((gint64)seconds) : NULL;
    const char *format = fmod(seconds, SECONDS_IN_A_DAY) == 0 ? "%F" : "%F %T";
    g_autofree char *text = time ? g_date_time_format(time, format) : NULL;
    g_strlcpy(date.text, text ? text : "", sizeof date.text);
    return date;
}
