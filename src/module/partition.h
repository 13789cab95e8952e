/* Sorts features into modules. The communities of the neighbours' graph are the seeds. Then each
 * feature goes to the eigengene that it follows best, or to none, and the eigengenes are computed
 * again, until nothing moves (as in Botía and others 2017, BMC Syst. Biol. 11:47). On the way,
 * modules that are nearly the same are merged, mixtures are split, and those that chance could give
 * are dropped. The features that are left over are searched again. */
#ifndef CORRLENS_MODULE_PARTITION_H
#define CORRLENS_MODULE_PARTITION_H

#include "module/neighbours.h"
#include "module/profiles.h"

/* A list of modules, each a GArray of features in rising order. With `is_signed` a feature joins
 * only an eigengene that it rises with. Each step is O(features × samples × modules). */
GPtrArray *partition_find(const Profiles *profiles, const GArray *links, bool is_signed,
                          Progress *progress, Error *err);

#endif
