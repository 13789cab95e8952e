/* The batch interface. */
#ifndef CORRLENS_CLI_VERBS_H
#define CORRLENS_CLI_VERBS_H

#include "cli/request.h"

/* A list of settings, and whether it has one. The list may be NULL. */
#define TAKES(...) ((const SettingId[]){ __VA_ARGS__, SETTING_COUNT })
bool is_taken(const SettingId *takes, SettingId id);

typedef struct {
    const char *name;
    const char *usage; /* what follows the name */
    const char *means;
    bool takes_figure;
    Reads reads;
    bool lists_edges;    /* as --show says */
    bool lists_one_edge; /* in their place, if --pair is typed without --view */

    /* Which settings count (cli/typed.h): those that its stages read, and those that it takes. */
    Stages stages;          /* 0 for STAGES_SHOWN */
    const SettingId *takes; /* of the view or the simulation; or for its own use, of the analysis */
    bool keeps_view, keeps_analysis; /* it writes down every setting of these */

    bool (*run)(const Request *request, Error *err);
    bool (*run_alone)(char *const *arguments, Error *err); /* instead, if it takes no source */
} Verb;

extern const Verb verbs[]; /* ends with a NULL name */

/* Gives the request its analysis, and runs the verb. */
bool verb_run(const Verb *verb, Request request, Error *err);

/* Reads the options of a verb that runs alone. A mistake is followed by the words `takes`. */
bool verb_read_options(char *const *arguments, const GOptionEntry *options, const char *takes,
                       Error *err);

bool verb_plot(const Request *request, Error *err);
bool verb_pair(const Request *request, Error *err);
bool verb_modules(const Request *request, Error *err);
bool verb_simulate(const Request *request, Error *err);
bool verb_report(const Request *request, Error *err);
bool verb_save(const Request *request, Error *err);
bool verb_lesson(char *const *arguments, Error *err);
bool verb_mark(char *const *arguments, Error *err);
bool verb_completion(char *const *arguments, Error *err);

#endif
