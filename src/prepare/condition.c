#include "prepare/condition.h"

#include <math.h>
#include <string.h>

typedef struct {
    size_t variable;
    bool keeps_below, keeps_equal, keeps_above;
    const char *value;
} Condition;

/* The length of the operator that the text starts with, or 0. */
static size_t operator_length(const char *text)
{
    if (*text && strchr("<>!", *text) && text[1] == '=')
        return 2;
    return *text && strchr("<>=", *text) ? 1 : 0;
}

static const char *next_operator(const char *text)
{
    while (*text && !operator_length(text))
        text++;
    return text;
}

size_t condition_head(const char *text)
{
    const char *at = next_operator(text);
    return (size_t)(at - text) + operator_length(at);
}

/* A name may itself hold an operator, as "age>65" does in "age>65=yes". So the operator is the last
 * that follows a column's name; or failing that the first, for the message. */
static const char *find_operator(const Dataset *dataset, const char *text)
{
    const char *found = next_operator(text);
    for (const char *at = found; *at; at = next_operator(at + 1)) {
        g_autofree char *name = g_strndup(text, (size_t)(at - text));
        if (names_find(dataset->names, name) != NOT_FOUND)
            found = at;
    }
    return found;
}

static bool read_condition(const Dataset *dataset, const char *text, Condition *out, Error *err)
{
    const char *at = find_operator(dataset, text);
    g_autofree char *name = g_strndup(text, (size_t)(at - text));
    *out = (Condition){ .keeps_below = *at == '<' || *at == '!',
                        .keeps_equal = *at == '=' || (*at != '!' && operator_length(at) == 2),
                        .keeps_above = *at == '>' || *at == '!',
                        .value = at + operator_length(at) };
    return names_require(dataset->names, name, "column", &out->variable, err) &&
           dataset_check(dataset, out->variable, err);
}

static bool compare_numbers(const Dataset *dataset, const Condition *condition, bool *out,
                            Error *err)
{
    const char *name = names_at(dataset->names, condition->variable);
    g_autofree char *text = g_strstrip(g_strdup(condition->value));
    double bound = 0;
    if (dataset->variables[condition->variable].type == TYPE_FACTOR)
        return fail(err, "%s holds labels, which have no order; list them, as in %s=A,B", name,
                    name);
    if (!text_to_number(text, &bound))
        return fail_usage(err, "--where compares %s with a number, and '%s' is none", name, text);
    const double *values = matrix_row(dataset->values, condition->variable);
    for (size_t i = 0; i < dataset_samples(dataset); i++)
        out[i] |= !((condition->keeps_below && values[i] < bound) ||
                    (condition->keeps_equal && values[i] == bound) ||
                    (condition->keeps_above && values[i] > bound));
    return true;
}

static bool match_levels(const Dataset *dataset, const Condition *condition, bool *out, Error *err)
{
    g_autoptr(Levels) levels = levels_new(dataset, condition->variable, NULL);
    g_autofree char *noun =
        g_strdup_printf("value of %s", names_at(dataset->names, condition->variable));
    g_autoptr(GArray) listed = names_select(levels->labels, condition->value, noun, err);
    const double *values = matrix_row(dataset->values, condition->variable);
    for (size_t i = 0; listed && i < dataset_samples(dataset); i++) {
        bool is_listed = false;
        for (size_t l = 0; l < listed->len; l++)
            is_listed |= values[i] == levels->values[indices_at(listed, l)];
        out[i] |= isnan(values[i]) || is_listed != condition->keeps_equal;
    }
    return listed != NULL;
}

/* The values in a condition on the column of IDs; NULL for any other condition. */
static const char *ids_wanted(const Dataset *dataset, const char *condition)
{
    const char *equals = strchr(condition, '=');
    if (!equals)
        return NULL;
    g_autofree char *name = g_strstrip(g_strndup(condition, (size_t)(equals - condition)));
    /* Where samples are columns, the table's own IDs are those of the features. */
    for (size_t i = 0; i < dataset->other_columns->len; i++) {
        const OtherColumn *aside = &g_array_index(dataset->other_columns, OtherColumn, i);
        if (aside->role == COLUMN_ID && (aside->in_sheet || !dataset->samples_in_columns) &&
            g_ascii_strcasecmp(aside->name, name) == 0)
            return names_find(dataset->names, name) == NOT_FOUND ? equals + 1 : NULL;
    }
    return NULL;
}

static bool keep_ids(const Dataset *dataset, const char *list, bool *out, Error *err)
{
    const Names *ids = dataset_ids(dataset);
    g_autofree bool *wanted = names_mask(ids, list, "ID", err);
    for (size_t i = 0; wanted && i < dataset_samples(dataset); i++)
        out[i] |= !wanted[names_exact(ids, names_at(ids, i))];
    return wanted != NULL;
}

bool condition_apply(const Dataset *dataset, const char *text, bool *reserved, bool *out,
                     Error *err)
{
    const char *ids = ids_wanted(dataset, text);
    if (ids)
        return keep_ids(dataset, ids, out, err);
    Condition condition;
    if (!read_condition(dataset, text, &condition, err))
        return false;
    reserved[condition.variable] = true;
    return condition.keeps_below == condition.keeps_above
               ? match_levels(dataset, &condition, out, err)
               : compare_numbers(dataset, &condition, out, err);
}
