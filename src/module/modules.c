#include "module/modules.h"

#include "base/numeric.h"
#include "module/partition.h"

#define TOLERANCE 1e-11 /* of an eigengene */

static void modules_clear(gpointer item)
{
    Modules *modules = item;
    for (size_t k = 0; k < modules->count; k++) {
        g_array_unref(modules->list[k].members);
        g_free(modules->list[k].eigengene);
    }
    g_free(modules->list);
    g_free(modules->number);
    g_free(modules->membership);
    fit_unref(modules->fit);
}

static gint larger_first(gconstpointer a, gconstpointer b)
{
    const GArray *x = *(GArray *const *)a, *y = *(GArray *const *)b;
    if (x->len != y->len)
        return x->len > y->len ? -1 : 1;
    return indices_at(x, 0) < indices_at(y, 0) ? -1 : 1;
}

static gint hubs_first(gconstpointer a, gconstpointer b, gpointer all)
{
    const Modules *modules = all;
    const GArray *variables = modules->fit->cohort->scope->features;
    const double x = fabs(modules->membership[indices_at(variables, *(const size_t *)a)]);
    const double y = fabs(modules->membership[indices_at(variables, *(const size_t *)b)]);
    return (x < y) - (x > y);
}

static void add_module(Modules *modules, const Profiles *profiles, GArray *members)
{
    const size_t n = profiles->rows->size2;
    Module *module = &modules->list[modules->count++];
    *module = (Module){ g_array_ref(members), NEW(double, n), 0 };
    module->explained =
        profiles_eigengene(profiles, members, TOLERANCE, module->eigengene) / members->len;
    for (size_t i = 0; i < members->len; i++) {
        const size_t v = modules_variable(modules, module, i);
        modules->number[v] = modules->count;
        modules->membership[v] =
            profiles_correlation(profiles, indices_at(members, i), module->eigengene);
    }
    g_array_sort_with_data(members, hubs_first, modules);
    for (size_t j = 0; j < n; j++)
        module->eigengene[j] *= sqrt((double)n - 1);
}

static Modules *describe(Fit *fit, const Profiles *profiles, GPtrArray *found, const char *exclude)
{
    const size_t p = dataset_variables(fit->cohort->dataset);
    Modules *modules = g_atomic_rc_box_new0(Modules);
    *modules = (Modules){ fit_ref(fit),   0,      NEW(Module, found->len), NEW(size_t, p),
                          NEW(double, p), exclude };
    vector_fill(modules->membership, p, NAN);
    g_ptr_array_sort(found, larger_first);
    for (size_t k = 0; k < found->len; k++)
        add_module(modules, profiles, found->pdata[k]);
    return modules;
}

Modules *modules_new(Fit *fit, const EdgeSource *source, ModuleOptions options, Progress *progress,
                     Error *err)
{
    g_autoptr(GArray) links = neighbours_find(source, options.is_signed, progress, err);
    g_autoptr(Profiles) profiles = links ? profiles_new(fit, options.by_ranks, err) : NULL;
    g_autoptr(GPtrArray) found =
        profiles ? partition_find(profiles, links, options.is_signed, progress, err) : NULL;
    if (found && options.by_ranks) {
        profiles_free(profiles);
        profiles = profiles_new(fit, false, err);
    }
    return found && profiles ? describe(fit, profiles, found, options.exclude) : NULL;
}

void modules_unref(Modules *modules)
{
    g_atomic_rc_box_release_full(modules, modules_clear);
}

size_t modules_left_over(const Modules *modules)
{
    size_t left = cohort_features(modules->fit->cohort);
    for (size_t k = 0; k < modules->count; k++)
        left -= modules->list[k].members->len;
    return left;
}

size_t modules_of_feature(const Modules *modules, const Cohort *cohort, size_t feature)
{
    const size_t variable = indices_at(cohort->scope->features, feature);
    if (cohort->dataset == modules->fit->cohort->dataset)
        return modules->number[variable];
    return variable < modules->count ? variable + 1 : 0;
}
