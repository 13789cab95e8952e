#include "data/dialect.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { LINES_SAMPLED = 32, CELLS_SAMPLED = 4096, LONGEST_NUMBER = 64 };

/* Counts `separator` outside quotes on each line that has one. Returns the number of lines. */
static size_t count_per_line(const char *text, size_t length, char separator, size_t *counts)
{
    size_t lines = 0;
    size_t count = 0;
    bool quoted = false;
    for (size_t i = 0; i <= length && lines < LINES_SAMPLED; i++) {
        if (i == length || text[i] == '\n' || text[i] == '\r') {
            if (count > 0)
                counts[lines++] = count;
            count = 0;
            quoted = false;
        } else if (text[i] == '"') {
            quoted = !quoted;
        } else {
            count += !quoted && text[i] == separator;
        }
    }
    return lines;
}

/* The largest number of lines that `separator` splits alike, give or take a short header. */
static size_t lines_in_agreement(const char *text, size_t length, char separator)
{
    size_t counts[LINES_SAMPLED];
    const size_t lines = count_per_line(text, length, separator, counts);
    size_t best = 0;
    for (size_t i = 0; i < lines; i++) {
        size_t alike = 0;
        for (size_t j = 0; j < lines; j++)
            alike += counts[j] == counts[i] || counts[j] + 1 == counts[i];
        best = MAX(best, alike);
    }
    return best;
}

/* The length of the first lines that are neither blank nor comments, with those between. */
static size_t sample_length(const char *text, size_t length)
{
    size_t end = 0;
    for (size_t lines = 0; end < length && lines < LINES_SAMPLED; end++) {
        const bool starts_line = end == 0 || text[end - 1] == '\n' || text[end - 1] == '\r';
        lines += starts_line && !strchr("\r\n#!", text[end]);
    }
    return end;
}

char dialect_separator(const char *text, size_t length)
{
    length = sample_length(text, length);
    char best = ',';
    size_t best_lines = 0;
    for (const char *separator = "\t;,"; *separator; separator++) {
        const size_t lines = lines_in_agreement(text, length, *separator);
        if (lines > best_lines) {
            best = *separator;
            best_lines = lines;
        }
    }
    /* Spaces also occur inside cells, so they must split far more lines than anything else. */
    if (lines_in_agreement(text, length, ' ') > 2 * best_lines)
        return ' ';
    return best;
}

static bool may_group_thousands(const char *cell)
{
    const char *digits = cell + (*cell == '-');
    const char *comma = strchr(digits, ',');
    return *digits != '0' && comma - digits <= 3 && strlen(comma) == 4;
}

bool dialect_has_decimal_comma(const char *cells, size_t count, char separator)
{
    size_t commas = 0;
    size_t points = 0;
    for (size_t i = 0; i < count && i < CELLS_SAMPLED; i++, cells += strlen(cells) + 1) {
        if (strchr(cells, '.'))
            points += isnan(dialect_number(cells, false)) ? 0 : 1;
        else if (strchr(cells, ',') && !isnan(dialect_number(cells, true)))
            commas += separator == ';' || !may_group_thousands(cells);
    }
    return commas > points;
}

double dialect_number(const char *cell, bool decimal_comma)
{
    char pointed[LONGEST_NUMBER];
    if (decimal_comma) {
        if (strchr(cell, '.') || g_strlcpy(pointed, cell, sizeof pointed) >= sizeof pointed)
            return NAN;
        cell = g_strdelimit(pointed, ",", '.');
    }
    double number = NAN;
    return text_to_number(cell, &number) ? number : NAN;
}

bool dialect_is_missing(const char *cell)
{
    return !*cell || text_among(cell, "NA N/A NaN NULL <NA> . - ? #N/A #DIV/0! #VALUE! #NUM! "
                                      "#REF! #NAME? #NULL!");
}

bool dialect_is_near_number(const char *cell)
{
    g_autofree char *clean = text_clean(cell);
    const char *body = clean + strspn(clean, "+-−<>($€£ ");
    const bool is_date = strchr(body, '.') != strrchr(body, '.') && !strchr(body, ',');
    return g_ascii_isdigit(*body) && !is_date && !body[strspn(body, "0123456789.,' %)€")];
}
