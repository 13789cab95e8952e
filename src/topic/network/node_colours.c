#include "topic/network/node_colours.h"

#include "topic/annotation.h"

/* The edges' own two colours come last. */
const Ink node_inks[MOST_NODE_COLOURS] = { INK_GREEN, INK_PURPLE, INK_YELLOW,
                                           INK_SKY,   INK_ORANGE, INK_BLUE };

typedef struct {
    const char *name;
    long rank; /* the least comes first */
} Class;

static size_t module_of(const NodeColours *colours, size_t feature)
{
    return colours->diagram->modules ? indices_at(colours->diagram->modules, feature) : 0;
}

/* NULL if it has none. */
static char *class_of(const NodeColours *colours, size_t feature)
{
    const Cohort *cohort = colours->diagram->inquiry.query.listing->analysis->cohort;
    const Dataset *dataset = cohort->dataset;
    if (colours->annotation)
        return annotation_of(dataset, indices_at(cohort->scope->features, feature),
                             colours->annotation);
    return module_of(colours, feature) ? g_strdup_printf("M%zu", module_of(colours, feature))
                                       : NULL;
}

static int compare_classes(gconstpointer a, gconstpointer b)
{
    const Class *x = a;
    const Class *y = b;
    return x->rank != y->rank ? (x->rank > y->rank) - (x->rank < y->rank)
                              : g_strcmp0(x->name, y->name);
}

/* Modules are numbered from the largest already. */
static GArray *rank_classes(const NodeColours *colours, Names *names)
{
    const GArray *slots = colours->diagram->layout.slots;
    GArray *classes = g_array_new(FALSE, FALSE, sizeof(Class));
    for (size_t s = 0; s < slots->len; s++) {
        const size_t feature = g_array_index(slots, NodeSlot, s).feature;
        g_autofree char *name = class_of(colours, feature);
        if (!name)
            continue;
        if (names_exact(names, name) == NOT_FOUND)
            g_array_append_vals(classes,
                                &(Class){ .name = names_at(names, names_add(names, name)) }, 1);
        Class *class = &g_array_index(classes, Class, names_exact(names, name));
        class->rank = colours->annotation ? class->rank - 1 : (long)module_of(colours, feature);
    }
    g_array_sort(classes, compare_classes);
    return classes;
}

NodeColours node_colours_choose(const NetworkDiagram *diagram)
{
    const Listing *listing = diagram->inquiry.query.listing;
    const bool is_annotated = annotation_exists(listing->analysis->dataset, listing->view.colour);
    NodeColours colours = { diagram, is_annotated ? listing->view.colour : NULL, strings_new(),
                            false };
    g_autoptr(Names) names = names_new();
    g_autoptr(GArray) classes = rank_classes(&colours, names);
    for (size_t i = 0; i < MIN(classes->len, MOST_NODE_COLOURS); i++)
        strings_add(colours.classes, "%s", g_array_index(classes, Class, i).name);
    colours.has_more = classes->len > MOST_NODE_COLOURS;
    return colours;
}

void node_colours_clear(NodeColours *colours)
{
    g_ptr_array_unref(colours->classes);
}

Ink node_colours_ink(const NodeColours *colours, size_t feature)
{
    g_autofree char *name = class_of(colours, feature);
    guint index = 0;
    return name && g_ptr_array_find_with_equal_func(colours->classes, name, g_str_equal, &index)
               ? node_inks[index]
               : INK_PLAIN;
}

void node_colours_describe(const NodeColours *colours, GString *note)
{
    g_autofree char *title = text_clean(colours->annotation ? colours->annotation : "module");
    if (colours->classes->len > 0)
        g_string_append_printf(note, " Features are coloured by %s%s.", title,
                               colours->has_more ? ", for the six largest sets" : "");
}
