/* The graph of the kept edges, or of one feature's neighbourhood: what is drawn, and where. With no
 * threshold that decides, it is of the strongest edges. */
#ifndef CORRLENS_TOPIC_NETWORK_DIAGRAM_H
#define CORRLENS_TOPIC_NETWORK_DIAGRAM_H

#include "topic/edge_status.h"
#include "topic/inquiry.h"
#include "topic/network/node_layout.h"

enum { USUAL_NODES = 40, ALL_NODES_UP_TO = 60, USUAL_NEIGHBOURHOOD = 25, MOST_NODES = 500 };

typedef struct {
    size_t feature;
    Position position;
    size_t links; /* drawn, and not missed */
} Vertex;

typedef struct {
    Edge edge;
    size_t ends[2]; /* vertices */
    EdgeStatus status;
} Link;

typedef struct {
    Answer inquiry;
    Subgraph subgraph;
    EdgeList ranked;
    NodeLayout layout;
    GArray *vertices; /* Vertex: a centre first, then by their strongest links */
    GArray *links;    /* Link: the main ones, strongest first; those among neighbours; the missed */
    size_t drawn, wanted; /* main links: the kept edges, or the centre's */
    size_t legible;       /* the first so many of those can be read in a terminal's cells */
    size_t among, among_wanted;
    size_t missed, missed_wanted;
    /* Each feature's module (size_t, from 1; 0 for none), shared by reference. Modules can be slow
     * to find, so an unfinished answer comes first, with NULL here or with the earlier answer's. */
    GArray *modules;
} NetworkDiagram;

extern const InquiryKind diagram_inquiry;

static inline const Vertex *diagram_vertex(const NetworkDiagram *diagram, size_t index)
{
    return &g_array_index(diagram->vertices, Vertex, index);
}

static inline const Link *diagram_link(const NetworkDiagram *diagram, size_t index)
{
    return &g_array_index(diagram->links, Link, index);
}

/* The index of a feature's vertex, or of an edge's link; else NOT_FOUND. */
size_t diagram_find_vertex(const NetworkDiagram *diagram, size_t feature);
size_t diagram_find_link(const NetworkDiagram *diagram, const Edge *edge);

/* The same graph laid out afresh, with no empty slots; NULL if at least half are taken. Empty slots
 * keep a picture still on screen, but would leave a saved one mostly blank. */
Answer *diagram_tighten(const NetworkDiagram *diagram);

/* How many of the main links, strongest first, can be read in so many cells; all in a file. */
size_t diagram_count_legible(const NetworkDiagram *diagram, size_t cells);

/* Whether room for more features would let more edges be drawn. */
bool diagram_could_grow(const NetworkDiagram *diagram);

/* What is drawn and what is left out, in a sentence or two. The caller frees it. */
char *diagram_describe(const NetworkDiagram *diagram);

#endif
