/* Modules are sets of features that vary together. A module's eigengene is the first principal
 * component of its features' standardised residuals (Langfelder and Horvath 2007, BMC Syst. Biol.
 * 1:54), and a feature's membership is its correlation with that. Immutable, and shared by
 * reference. */
#ifndef CORRLENS_MODULE_MODULES_H
#define CORRLENS_MODULE_MODULES_H

#include "adjust/fit.h"
#include "edge/sweep.h"

typedef struct {
    GArray *members;   /* the cohort's features, by falling size of membership: hubs first */
    double *eigengene; /* for each group's members in turn, with a standard deviation of 1 */
    double explained;  /* the share of the members' variance that the eigengene has */
} Module;

typedef struct {
    Fit *fit;
    size_t count;
    Module *list;        /* largest first. Module number k, named "Mk", is list[k − 1] */
    size_t *number;      /* for each variable of the cohort's dataset: its module, or 0 for none */
    double *membership;  /* likewise; NaN for none */
    const char *exclude; /* the list of samples that the fit left out; interned, or NULL */
} Modules;

typedef struct {
    bool is_signed; /* features that move in opposite ways are kept apart */
    bool by_ranks;  /* who belongs is judged on ranks, so that outliers have no say */
    const char *exclude;
} ModuleOptions;

/* `source` has the fit's edges. Where groups are compared, the modules are those that they have in
 * common. It takes one sweep, and memory in proportion to features × samples. */
Modules *modules_new(Fit *fit, const EdgeSource *source, ModuleOptions options, Progress *progress,
                     Error *err);
void modules_unref(Modules *modules);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Modules, modules_unref)

/* The dataset's variable that is a module's member, counting from its first hub. */
static inline size_t modules_variable(const Modules *modules, const Module *module, size_t member)
{
    return indices_at(modules->fit->cohort->scope->features, indices_at(module->members, member));
}

/* The number of features that have no module. */
size_t modules_left_over(const Modules *modules);

/* The module of a feature of any cohort of the same dataset, or of the collapsed one (collapse.h).
 * It counts from 1, and is 0 for none. */
size_t modules_of_feature(const Modules *modules, const Cohort *cohort, size_t feature);

#endif
