/* A contrast taken apart: each group's edge, with its own interval and test against zero. */
#ifndef CORRLENS_TOPIC_EDGES_GROUP_EDGES_H
#define CORRLENS_TOPIC_EDGES_GROUP_EDGES_H

#include "analysis/results.h"

typedef struct {
    size_t parts;
    EdgeReport groups[MOST_GROUPS]; /* as if each were analysed alone; outside the family */
    EdgeReport contrast;
} GroupEdges;

/* For an edge of a contrast. A group that cannot be tested keeps its estimate alone. */
GroupEdges group_edges(const Analysis *analysis, const Edge *edge);

/* The one group in which the edge is significant, if the difference is not; else NOT_FOUND. They
 * are all judged alike: by the plain p-value, at the level of the intervals. */
size_t group_edges_lone(const Analysis *analysis, const GroupEdges *edges);

/* Marks such an edge. */
#define LONE_MARK "!"

/* What not to conclude from that edge, or from any with the mark. The caller frees the text. */
char *group_edges_caution(const Analysis *analysis, const GroupEdges *edges);
char *group_edges_general_caution(const Analysis *analysis);

#endif
