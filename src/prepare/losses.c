#include "prepare/losses.h"

/* Returns the names of the members that went. */
static GPtrArray *remove_members(GArray *members, const Names *names, const bool *goes)
{
    GPtrArray *gone = strings_new();
    guint kept = 0;
    for (size_t i = 0; i < members->len; i++) {
        if (goes[i])
            strings_add(gone, "%s", names_at(names, indices_at(members, i)));
        else
            g_array_index(members, size_t, kept++) = indices_at(members, i);
    }
    g_array_set_size(members, kept);
    return gone;
}

bool losses_drop_samples(const Losses *losses, const bool *goes, const char *why)
{
    g_autoptr(GPtrArray) gone =
        remove_members(losses->scope->samples, losses->dataset->samples, goes);
    notes_add_names(losses->notes, gone, "sample", why);
    return gone->len > 0;
}

bool losses_drop_features(const Losses *losses, const bool *goes, const char *why)
{
    GArray *features = losses->scope->features;
    const char *lasting = g_intern_string(why);
    for (size_t f = 0; f < features->len; f++)
        if (goes[f])
            losses->why_gone[indices_at(features, f)] = lasting;
    g_autoptr(GPtrArray) gone = remove_members(features, losses->dataset->names, goes);
    notes_add_names(losses->notes, gone, "feature", why);
    return gone->len > 0;
}
