/* The samples and features that the settings ask for, before anything is dropped. */
#ifndef CORRLENS_PREPARE_SCOPE_H
#define CORRLENS_PREPARE_SCOPE_H

#include "read/dataset.h"

/* Texts are as the user gave them, and NULL where not given. */
typedef struct {
    size_t subsample;  /* how many people to draw before all else; 0 takes them all */
    size_t seed;       /* of that draw */
    const char *where; /* conditions COL=V1,V2, one on each line */
    const char *exclude;
    const char *features;
    const char *adjust;
    const char *group; /* COL or COL=REFERENCE,OTHER */
    const char *along; /* COL; never with `group` */
    bool is_pooled;
    const char *cluster;
} ScopeOptions;

typedef struct {
    GArray *samples;    /* indices into the dataset, in its order */
    GArray *features;   /* likewise */
    GArray *covariates; /* to adjust for, in the order given */
    size_t group;       /* the variable, or NOT_FOUND */
    bool is_along;      /* the groups are bands of that variable, and not its levels */
    bool is_pooled;     /* each group is weighted to the covariates of all of them together */
    size_t cluster;     /* the variable that names people; NOT_FOUND if none does, or the IDs do */
    bool *reserved;     /* for each variable: a setting uses it, so it is not a feature */
    bool *is_feature;   /* for each variable, whether or not --features chooses it */
    size_t drawn;       /* the samples in a subsample, before --where and --exclude; else 0 */
    GPtrArray *unknown_features; /* the names in --features @FILE that the data lack */
} Scope;

Scope *scope_new(const Dataset *dataset, const ScopeOptions *options, Error *err);
Scope *scope_copy(const Scope *scope, const Dataset *dataset);
void scope_free(Scope *scope);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scope, scope_free)

bool scope_adjusts_for(const Scope *scope, size_t variable);

/* A sentence on what --subsample drew, or NULL without it. The caller frees it. */
char *scope_describe_subsample(const Scope *scope, const Dataset *dataset,
                               const ScopeOptions *options);

/* Splits "COL" or "COL=VALUES". `*values` points into `text`, or is NULL. */
bool scope_split(const Dataset *dataset, const char *text, size_t *variable, const char **values,
                 Error *err);

#endif
