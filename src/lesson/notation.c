#include "lesson/notation.h"

#include "base/text.h"

#include <string.h>

enum { WIDEST_FORMULA = 70 };

/* TeX's names. */
static const char *const symbols[][2] = {
    { "alpha", "α" }, { "beta", "β" },  { "gamma", "γ" },  { "delta", "δ" },  { "epsilon", "ε" },
    { "eta", "η" },   { "theta", "θ" }, { "lambda", "λ" }, { "mu", "μ" },     { "pi", "π" },
    { "rho", "ρ" },   { "sigma", "σ" }, { "tau", "τ" },    { "phi", "φ" },    { "chi", "χ" },
    { "psi", "ψ" },   { "omega", "ω" }, { "Delta", "Δ" },  { "Theta", "Θ" },  { "Sigma", "Σ" },
    { "Phi", "Φ" },   { "Omega", "Ω" }, { "times", "×" },  { "cdot", "·" },   { "pm", "±" },
    { "le", "≤" },    { "ge", "≥" },    { "ne", "≠" },     { "approx", "≈" }, { "sqrt", "√" },
    { "sum", "∑" },   { "to", "→" },    { "perp", "⊥" },   { "infty", "∞" },
};

typedef struct {
    const char *plain, *small;
} Script;

static const Script raised = { "0123456789-+nT", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿᵀ" };
static const Script lowered = { "0123456789-+aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₋₊ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ" };

/* Each of these appends what starts at `at`, and returns where that ends. */
static const char *add_symbol(GString *out, const char *at, Error *err)
{
    const size_t length = strspn(++at, G_CSET_a_2_z G_CSET_A_2_Z);
    g_autofree char *name = g_strndup(at, length);
    for (size_t i = 0; i < G_N_ELEMENTS(symbols); i++)
        if (text_equal(name, symbols[i][0])) {
            g_string_append(out, symbols[i][1]);
            return at + length;
        }
    fail(err, "there is no symbol \\%.20s; type the symbol itself", name);
    return NULL;
}

/* A script is a run of digits, perhaps with a sign, or of letters. Unicode lacks many letters, and
 * then it stays as it is written. */
static const char *add_script(GString *out, const char *at)
{
    const Script *script = *at == '^' ? &raised : &lowered;
    const char *start = at + 1;
    const size_t sign = (*start == '-' || *start == '+') && g_ascii_isdigit(start[1]);
    const size_t digits = strspn(start + sign, G_CSET_DIGITS);
    const size_t length = digits ? sign + digits : strspn(start, G_CSET_a_2_z G_CSET_A_2_Z);
    if (length == 0 || strspn(start, script->plain) < length) {
        g_string_append_c(out, *at);
        return start;
    }
    for (size_t i = 0; i < length; i++) {
        const long place = strchr(script->plain, start[i]) - script->plain;
        g_string_append_unichar(out,
                                g_utf8_get_char(g_utf8_offset_to_pointer(script->small, place)));
    }
    return start + length;
}

static const char *add_sign(GString *out, const char *at, Error *err)
{
    if (*at == '\\')
        return add_symbol(out, at, err);
    if (*at == '^' || *at == '_')
        return add_script(out, at);
    if (*at == ' ' || *at == '-')
        g_string_append(out, *at == ' ' ? NO_BREAK_SPACE : "−");
    else
        g_string_append_c(out, *at);
    return at + 1;
}

static bool add_formula(GString *out, const char *formula, Error *err)
{
    const size_t start = out->len;
    g_string_append(out, *formula ? "" : "$");
    for (const char *at = formula; *at;)
        if ((at = add_sign(out, at, err)) == NULL)
            return false;
    return text_width(out->str + start) <= WIDEST_FORMULA ||
           fail(err, "a formula must fit in %d columns; divide it, as in $a = b$ $+ c$",
                WIDEST_FORMULA);
}

char *notation_set(const char *text, Error *err)
{
    g_auto(GStrv) parts = g_strsplit(text, "$", -1);
    g_autoptr(GString) out = g_string_new(NULL);
    for (size_t i = 0; parts[i]; i++) {
        if (i % 2 == 0)
            g_string_append(out, parts[i]);
        else if (!(parts[i + 1] || fail(err, "a $ is never closed; write $$ for a dollar")) ||
                 !add_formula(out, parts[i], err))
            return NULL;
    }
    return g_strdup(out->str);
}

char *notation_glue(const char *text)
{
    g_autoptr(GRegex) space =
        g_regex_new(" (?=[=+−×·/|<>≤≥≈≠±] )|(?<= [=+−×·/|<>≤≥≈≠±]) |(?<=[(\\[]\\w,) ", 0, 0, NULL);
    return g_regex_replace_literal(space, text, -1, 0, NO_BREAK_SPACE, 0, NULL);
}
