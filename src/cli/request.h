/* What a verb is asked to do, and the steps that most verbs share. */
#ifndef CORRLENS_CLI_REQUEST_H
#define CORRLENS_CLI_REQUEST_H

#include "topic/view_table.h"

typedef struct {
    Settings settings;
    Analysis *analysis;       /* with no results yet */
    const FigureKind *figure; /* for "plot" */
    Progress *progress;
    GString *remarks; /* for standard error, once the work is done */
} Request;

/* Refuses -o's name before the work, not after it: an input, or a picture's for a table. */
bool request_check_output(const Request *request, bool is_table, Error *err);

/* The same for edges, which alone can be a matrix or a graph. */
bool request_check_edges_output(const Request *request, Error *err);

/* Checks the data, and remarks on what is gravely wrong with them and on what "auto" chose. Only a
 * verb that does without request_analyse need call it. */
bool request_say_first(const Request *request, Error *err);

/* Runs the analysis and remarks on it. Its notes are passed on even when it fails: they may be the
 * cause. */
bool request_analyse(const Request *request, Stages wanted, Error *err);

/* The same, and lists the `most` strongest edges. */
Listing *request_list(const Request *request, Stages wanted, size_t most, Error *err);

/* The same for a picture of the whole network, with only the strongest edge listed. */
Listing *request_whole(const Request *request, Stages wanted, Error *err);

/* Adds each note to the remarks, as a line. */
void request_pass_on(const Request *request, const GPtrArray *notes);

/* The same for one note, which it frees. NULL adds nothing. */
void request_remark(const Request *request, char *note);

/* A listing with no rows, which takes the request's view settings to a writer. */
Listing *request_view(const Request *request);

/* Writes a table of the finished analysis to where -o says. */
bool request_write_table(const Request *request, const ViewTable *table, Error *err);

/* Finds the edge that --pair names, or else the strongest. For a named one there may be no pass
 * over the other edges, and so no verdict, and an empty listing. */
Listing *request_edge(const Request *request, Edge *edge, Error *err);

#endif
