/* The colours of a graph's nodes: by the annotation that --colour names, or else by module. */
#ifndef CORRLENS_TOPIC_NETWORK_NODE_COLOURS_H
#define CORRLENS_TOPIC_NETWORK_NODE_COLOURS_H

#include "draw/figure.h"
#include "topic/network/diagram.h"

enum { MOST_NODE_COLOURS = 6 };

extern const Ink node_inks[MOST_NODE_COLOURS];

typedef struct {
    const NetworkDiagram *diagram;
    const char *annotation; /* its title; NULL for modules */
    GPtrArray *classes;     /* the names of those that have colours, in the order of node_inks */
    bool has_more;          /* classes than colours */
} NodeColours;

/* The largest classes get colours. They are judged by the slots, which no slider moves. */
NodeColours node_colours_choose(const NetworkDiagram *diagram);
void node_colours_clear(NodeColours *colours);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(NodeColours, node_colours_clear)

/* INK_PLAIN if its class has no colour. */
Ink node_colours_ink(const NodeColours *colours, size_t feature);

/* Appends a sentence, with a space before it, if there are any colours. */
void node_colours_describe(const NodeColours *colours, GString *note);

#endif
