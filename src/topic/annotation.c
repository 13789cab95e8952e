#include "topic/annotation.h"

#include <string.h>

static const char prefix_title[] = "prefix";

static void add_title(Names *titles, const Dataset *dataset, const char *title)
{
    if (*title && names_find(dataset->names, title) == NOT_FOUND &&
        names_exact(titles, title) == NOT_FOUND)
        names_add(titles, title);
}

Names *annotation_titles(const Dataset *dataset)
{
    Names *titles = names_new();
    for (size_t i = 0; i < dataset->other_columns->len; i++) {
        const OtherColumn *column = &g_array_index(dataset->other_columns, OtherColumn, i);
        if (column->role == COLUMN_ANNOTATION)
            add_title(titles, dataset, column->name);
    }
    add_title(titles, dataset, prefix_title);
    return titles;
}

bool annotation_exists(const Dataset *dataset, const char *title)
{
    g_autoptr(Names) titles = title ? annotation_titles(dataset) : NULL;
    return titles && names_find(titles, title) != NOT_FOUND;
}

/* What stands before the last run of digits; or with no digit, before the first separator. */
static char *prefix_of(const char *name)
{
    static const char separators[] = "_.- ";
    size_t length = strlen(name);
    while (length > 0 && !g_ascii_isdigit(name[length - 1]))
        length--;
    length = length ? length : strcspn(name, separators);
    while (length > 0 && g_ascii_isdigit(name[length - 1]))
        length--;
    while (length > 0 && strchr(separators, name[length - 1]))
        length--;
    return length ? g_strndup(name, length) : NULL;
}

char *annotation_of(const Dataset *dataset, size_t variable, const char *title)
{
    g_autoptr(Names) titles = annotation_titles(dataset);
    const size_t index = names_find(titles, title);
    const char *own = index == NOT_FOUND ? NULL : names_at(titles, index);
    const char *all = dataset->variables[variable].annotations;
    g_auto(GStrv) parts = g_strsplit(all ? all : "", "\t", -1);
    for (char **part = parts; part[0] && part[1]; part += 2)
        if (text_equal(part[0], own))
            return g_strdup(part[1]);
    return text_equal(own, prefix_title) ? prefix_of(names_at(dataset->names, variable)) : NULL;
}
