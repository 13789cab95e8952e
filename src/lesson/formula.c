#include "lesson/formula.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

enum { DEEPEST = 50 };

typedef struct {
    const char *at;
    QuantitySource *source;
    int depth;
    Error *err;
} Reader;

typedef enum { RANK_AND = 1, RANK_COMPARISON, RANK_SUM, RANK_PRODUCT, RANK_POWER } Rank;

static const struct {
    const char *sign;
    Rank rank;
} operators[] = {
    { "and", RANK_AND },      { "<=", RANK_COMPARISON }, { ">=", RANK_COMPARISON },
    { "<", RANK_COMPARISON }, { ">", RANK_COMPARISON },  { "=", RANK_COMPARISON },
    { "+", RANK_SUM },        { "-", RANK_SUM },         { "*", RANK_PRODUCT },
    { "/", RANK_PRODUCT },    { "^", RANK_POWER },
};

static double combine(const char *sign, double a, double b)
{
    if (isnan(a) || isnan(b))
        return NAN;
    switch (*sign) {
    case 'a':
        return a != 0 && b != 0;
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    case '^':
        return pow(a, b);
    default:
        return strchr(sign, a < b ? '<' : a > b ? '>' : '=') != NULL;
    }
}

static bool take(Reader *reader, const char *sign)
{
    reader->at += strspn(reader->at, " \n");
    const bool found = g_str_has_prefix(reader->at, sign);
    reader->at += found ? strlen(sign) : 0;
    return found;
}

static bool fail_expecting(const Reader *reader, const char *what)
{
    return *reader->at ? fail(reader->err, "expected %s at '%.20s'", what, reader->at)
                       : fail(reader->err, "expected %s at the end", what);
}

/* Where the bracket before `text` closes, or NULL. What is in single quotes does not count. */
static const char *find_closing(const char *text, char opening, char closing)
{
    for (int depth = 1; text && *text; text++) {
        depth += (*text == opening) - (*text == closing);
        if (depth == 0)
            return text;
        if (*text == '\'' && strchr(text + 1, '\''))
            text = strchr(text + 1, '\'');
    }
    return NULL;
}

/* Formulas nest, but no deeper than DEEPEST. NOLINTBEGIN(misc-no-recursion) */
static bool read_from(Reader *reader, Rank least, double *value);
static char *fill(const char *text, const Reader *outer, bool exact);

static bool read_quantity(Reader *reader, double *value)
{
    const size_t length = strspn(reader->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length == 0 || !reader->source)
        return fail_expecting(reader, "a number");
    g_autofree char *name = g_ascii_strdown(reader->at, (gssize)length);
    reader->at += length;
    if (!take(reader, "("))
        return reader->source->ask(reader->source, name, "", value, reader->err);
    const char *end = find_closing(reader->at, '(', ')');
    if (!end)
        return fail(reader->err, "the bracket after '%s' is never closed", name);
    g_autofree char *written = g_strndup(reader->at, (size_t)(end - reader->at));
    g_autofree char *settings = fill(written, reader, true);
    reader->at = end + 1;
    const bool made_up = reader->source->is_dry_run && strchr(written, '{');
    return settings &&
           reader->source->ask(reader->source, name, made_up ? "" : settings, value, reader->err);
}

static bool read_bracket(Reader *reader, double (*function)(double), double *value)
{
    if (!read_from(reader, RANK_AND, value))
        return false;
    *value = function ? function(*value) : *value;
    return take(reader, ")") || fail_expecting(reader, "')'");
}

static bool read_term(Reader *reader, double *value)
{
    if (take(reader, "-") || take(reader, "−")) {
        const bool ok = read_from(reader, RANK_POWER, value);
        *value = -*value;
        return ok;
    }
    if (take(reader, "+"))
        return read_from(reader, RANK_POWER, value);
    if (take(reader, "("))
        return read_bracket(reader, NULL, value);
    if (take(reader, "abs("))
        return read_bracket(reader, fabs, value);
    if (take(reader, "sqrt("))
        return read_bracket(reader, sqrt, value);
    if (!g_ascii_isdigit(reader->at[*reader->at == '.']))
        return read_quantity(reader, value);
    char *end = NULL;
    *value = g_ascii_strtod(reader->at, &end);
    reader->at = end;
    return true;
}

/* Reads as far as the operators of rank `least` or more reach. */
static bool read_from(Reader *reader, Rank least, double *value)
{
    *value = NAN;
    if (++reader->depth > DEEPEST)
        return fail(reader->err, "a formula may nest %d deep", DEEPEST);
    bool ok = read_term(reader, value);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(operators);) {
        const Rank rank = operators[i].rank;
        if (rank < least || !take(reader, operators[i].sign)) {
            i++;
            continue;
        }
        double right = 0;
        ok = read_from(reader, rank == RANK_POWER ? rank : rank + 1, &right);
        *value = combine(operators[i].sign, *value, right);
        i = 0;
    }
    reader->depth--;
    return ok;
}

static bool read_whole(Reader reader, double *value)
{
    return read_from(&reader, RANK_AND, value) &&
           (!*reader.at || fail_expecting(&reader, "an operator"));
}

bool formula_value(const char *formula, QuantitySource *source, double *value, Error *err)
{
    return read_whole((Reader){ formula, source, 0, err }, value);
}

char *formula_numeral(double value)
{
    if (value != round(value) || fabs(value) > 1e15)
        return g_strdup(text_estimate(value, NAN, false).text);
    return g_strconcat(value < 0 ? "−" : "", text_count((size_t)fabs(value)).text, NULL);
}

static bool append_value(GString *filled, const char *formula, Reader reader, bool exact)
{
    double value = 0;
    reader.at = formula;
    if (!read_whole(reader, &value))
        return false;
    if (!isfinite(value) && !(reader.source && reader.source->is_dry_run))
        return fail(reader.err, "{%s} has no value here", formula);
    g_autofree char *numeral = formula_numeral(value);
    g_string_append(filled, exact ? text_exact(value).text : numeral);
    return true;
}

static char *fill(const char *text, const Reader *outer, bool exact)
{
    g_autoptr(GString) filled = g_string_new(NULL);
    for (const char *brace = NULL; (brace = strchr(text, '{')) != NULL;) {
        const bool doubled = brace[1] == '{';
        g_string_append_len(filled, text, brace - text + doubled);
        const char *end = doubled ? brace + 1 : find_closing(brace + 1, '{', '}');
        if (!end) {
            fail(outer->err, "a { is never closed; write {{ for the brace itself");
            return NULL;
        }
        g_autofree char *formula = g_strndup(brace + 1, (size_t)(end - brace - 1));
        if (!doubled && !append_value(filled, formula, *outer, exact))
            return NULL;
        text = end + 1;
    }
    return g_strconcat(filled->str, text, NULL);
}

/* NOLINTEND(misc-no-recursion) */

char *formula_fill(const char *text, QuantitySource *source, bool exact, Error *err)
{
    return fill(text, &(Reader){ text, source, 0, err }, exact);
}
