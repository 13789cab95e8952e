/* Modules in words. */
#ifndef CORRLENS_MODULE_MODULE_WORDING_H
#define CORRLENS_MODULE_MODULE_WORDING_H

#include "module/modules.h"

/* "5 modules hold 24 of 25 features." Free it. */
char *modules_summary(const Modules *modules);

enum { USUAL_HUBS = 3 };

/* The names of a module's first `most` hubs. A reversed one starts with "−". Free it. */
char *modules_hubs(const Modules *modules, const Module *module, size_t most);

/* What one module's numbers mean, and what one member's do. Free each. */
char *modules_explain(const Modules *modules, const Module *module);
char *modules_explain_member(const Modules *modules, size_t variable);

/* What the numbers of a module mean. */
extern const char modules_terms[];

#endif
