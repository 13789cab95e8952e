/* Modules in words. The caller frees each text. */
#ifndef CORRLENS_TOPIC_MODULES_MODULE_WORDING_H
#define CORRLENS_TOPIC_MODULES_MODULE_WORDING_H

#include "module/modules.h"

/* "5 modules hold 24 of 25 features." */
char *modules_summary(const Modules *modules);

/* The names of a module's first `most` hubs. A reversed one starts with "−". */
char *modules_hubs(const Modules *modules, const Module *module, size_t most);

/* What the numbers of a module mean. */
extern const char modules_terms[];

#endif
