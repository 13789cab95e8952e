/* Modules in words. */
#ifndef CORRLENS_MODULE_MODULE_WORDING_H
#define CORRLENS_MODULE_MODULE_WORDING_H

#include "module/modules.h"

/* "5 modules hold 24 of 25 features." Free it. */
char *modules_summary(const Modules *modules);

enum { USUAL_HUBS = 3 };

/* The names of a module's first `most` hubs. A reversed one starts with "−". Free it. */
char *modules_hubs(const Modules *modules, const Module *module, size_t most);

/* What the numbers of a module mean. */
extern const char modules_terms[];

#endif
