/* The batch interface. */
#ifndef CORRLENS_CLI_VERBS_H
#define CORRLENS_CLI_VERBS_H

#include "cli/request.h"

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *means;
    bool takes_figure;
    Reads reads;
    bool lists_edges; /* as --show says */
    bool (*run)(const Request *request, Error *err);
    bool (*run_alone)(char *const *arguments, Error *err); /* instead, if it takes no source */
} Verb;

extern const Verb verbs[]; /* ends with a NULL name */

/* Gives the request its analysis, and runs the verb. */
bool verb_run(const Verb *verb, Request request, Error *err);

bool verb_plot(const Request *request, Error *err);
bool verb_pair(const Request *request, Error *err);
bool verb_compare(const Request *request, Error *err);
bool verb_simulate(const Request *request, Error *err);
bool verb_report(const Request *request, Error *err);
bool verb_save(const Request *request, Error *err);
bool verb_lesson(char *const *arguments, Error *err);
bool verb_completion(char *const *arguments, Error *err);

#endif
