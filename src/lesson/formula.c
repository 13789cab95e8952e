#include "lesson/formula.h"

#include "base/text.h"

#include <gsl/gsl_cdf.h>
#include <math.h>
#include <string.h>

enum { DEEPEST = 50 };

typedef struct {
    const char *at;
    QuantitySource *source;
    int depth;
    Error *err;
} FormulaParser;

typedef enum {
    PRECEDENCE_OR = 1,
    PRECEDENCE_AND,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_POWER
} Precedence;

static const struct {
    const char *sign;
    Precedence precedence;
} operators[] = {
    { "and", PRECEDENCE_AND },       { "<=", PRECEDENCE_COMPARISON },
    { ">=", PRECEDENCE_COMPARISON }, { "<", PRECEDENCE_COMPARISON },
    { ">", PRECEDENCE_COMPARISON },  { "=", PRECEDENCE_COMPARISON },
    { "+", PRECEDENCE_SUM },         { "-", PRECEDENCE_SUM },
    { "*", PRECEDENCE_PRODUCT },     { "/", PRECEDENCE_PRODUCT },
    { "^", PRECEDENCE_POWER },       { "or", PRECEDENCE_OR },
};

/* They have R's names. */
static const struct {
    const char *opening;
    double (*apply)(double);
} functions[] = {
    { "(", NULL },
    { "abs(", fabs },
    { "sqrt(", sqrt },
    { "round(", round },
    { "exp(", exp },
    { "log(", log },
    { "log2(", log2 },
    { "log10(", log10 },
    { "tanh(", tanh },
    { "atanh(", atanh },
    { "pnorm(", gsl_cdf_ugaussian_P },
    { "qnorm(", gsl_cdf_ugaussian_Pinv },
};

static double combine(const char *sign, double a, double b)
{
    if (isnan(a) || isnan(b))
        return NAN;
    switch (*sign) {
    case 'a':
        return a != 0 && b != 0;
    case 'o':
        return a != 0 || b != 0;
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

static bool take(FormulaParser *parser, const char *sign)
{
    parser->at += strspn(parser->at, " \n");
    const bool found = g_str_has_prefix(parser->at, sign);
    parser->at += found ? strlen(sign) : 0;
    return found;
}

static bool fail_expecting(const FormulaParser *parser, const char *what)
{
    return *parser->at ? fail(parser->err, "expected %s at '%.20s'", what, parser->at)
                       : fail(parser->err, "expected %s at the end", what);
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
static bool read_from(FormulaParser *parser, Precedence least, double *value);
static char *fill(const char *text, const FormulaParser *outer, bool exact);

static bool read_quantity(FormulaParser *parser, double *value)
{
    const size_t length = strspn(parser->at, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    if (length == 0 || !parser->source)
        return fail_expecting(parser, "a number");
    g_autofree char *name = g_ascii_strdown(parser->at, (gssize)length);
    parser->at += length;
    if (!take(parser, "("))
        return parser->source->ask(parser->source, name, "", value, parser->err);
    const char *end = find_closing(parser->at, '(', ')');
    if (!end)
        return fail(parser->err, "the bracket after '%s' is never closed", name);
    g_autofree char *written = g_strndup(parser->at, (size_t)(end - parser->at));
    g_autofree char *settings = fill(written, parser, true);
    parser->at = end + 1;
    const bool made_up = parser->source->is_dry_run && strchr(written, '{');
    return settings &&
           parser->source->ask(parser->source, name, made_up ? "" : settings, value, parser->err);
}

static bool read_bracket(FormulaParser *parser, double (*function)(double), double *value)
{
    if (!read_from(parser, PRECEDENCE_OR, value))
        return false;
    *value = function && !isnan(*value) ? function(*value) : *value;
    return take(parser, ")") || fail_expecting(parser, "')'");
}

static bool read_term(FormulaParser *parser, double *value)
{
    if (take(parser, "-") || take(parser, "−")) {
        const bool ok = read_from(parser, PRECEDENCE_POWER, value);
        *value = -*value;
        return ok;
    }
    if (take(parser, "+"))
        return read_from(parser, PRECEDENCE_POWER, value);
    for (size_t i = 0; i < G_N_ELEMENTS(functions); i++)
        if (take(parser, functions[i].opening))
            return read_bracket(parser, functions[i].apply, value);
    if (!g_ascii_isdigit(parser->at[*parser->at == '.']))
        return read_quantity(parser, value);
    char *end = NULL;
    *value = g_ascii_strtod(parser->at, &end);
    parser->at = end;
    return true;
}

/* Reads as far as the operators of precedence `least` or more reach. */
static bool read_from(FormulaParser *parser, Precedence least, double *value)
{
    *value = NAN;
    if (++parser->depth > DEEPEST)
        return fail(parser->err, "a formula may nest %d deep", DEEPEST);
    bool ok = read_term(parser, value);
    for (size_t i = 0; ok && i < G_N_ELEMENTS(operators);) {
        const Precedence precedence = operators[i].precedence;
        if (precedence < least || !take(parser, operators[i].sign)) {
            i++;
            continue;
        }
        double right = 0;
        ok =
            read_from(parser, precedence == PRECEDENCE_POWER ? precedence : precedence + 1, &right);
        *value = combine(operators[i].sign, *value, right);
        i = 0;
    }
    parser->depth--;
    return ok;
}

static bool read_whole(FormulaParser parser, Precedence least, double *value)
{
    return read_from(&parser, least, value) &&
           (!*parser.at || fail_expecting(&parser, "an operator"));
}

bool formula_value(const char *formula, QuantitySource *source, double *value, Error *err)
{
    return read_whole((FormulaParser){ formula, source, 0, err }, PRECEDENCE_OR, value);
}

bool formula_arithmetic(const char *formula, double *value, Error *err)
{
    return read_whole((FormulaParser){ formula, NULL, 0, err }, PRECEDENCE_SUM, value);
}

char *formula_numeral(double value)
{
    if (value != round(value) || fabs(value) > 1e15)
        return g_strdup(text_estimate(value, NAN, false).text);
    return g_strconcat(value < 0 ? "−" : "", text_count((size_t)fabs(value)).text, NULL);
}

static bool append_value(GString *filled, const char *formula, FormulaParser parser, bool exact)
{
    double value = 0;
    parser.at = formula;
    if (!read_whole(parser, PRECEDENCE_OR, &value))
        return false;
    if (!isfinite(value) && !(parser.source && parser.source->is_dry_run))
        return fail(parser.err, "{%s} has no value here", formula);
    g_autofree char *numeral = formula_numeral(value);
    g_string_append(filled, exact ? text_exact(value).text : numeral);
    return true;
}

static char *fill(const char *text, const FormulaParser *outer, bool exact)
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
    return fill(text, &(FormulaParser){ text, source, 0, err }, exact);
}
