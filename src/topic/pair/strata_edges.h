/* An edge within each stratum of the column that --colour names. */
#ifndef CORRLENS_TOPIC_PAIR_STRATA_EDGES_H
#define CORRLENS_TOPIC_PAIR_STRATA_EDGES_H

#include "analysis/listing.h"
#include "prepare/strata.h"

/* The column that --colour names; NULL for none, for an annotation of the features, or for the
 * groups', which are coloured anyway. */
const char *strata_column(const Listing *listing);

/* The strata of the samples that the edge rests on. */
Strata *strata_for_edge(const Listing *listing, const Edge *edge, Error *err);

typedef struct {
    /* With nothing removed, and as it is defined now. The adjustment is refitted in the stratum;
     * for a graphical edge it is the correlation of pair_points. NaN if the samples are too few. */
    EdgeReport raw[MOST_STRATA], residual[MOST_STRATA];
} StrataEdges;

/* A cancel leaves the remaining strata NaN. */
StrataEdges strata_edges(const Analysis *analysis, const Edge *edge, const Strata *strata,
                         Progress *progress);

/* The same as a paragraph, which the caller frees. */
char *strata_paragraph(const Listing *listing, const Edge *edge, Error *err);

#endif
