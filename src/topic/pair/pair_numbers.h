/* The numbers under an edge's plots that its analysis does not hold. */
#ifndef CORRLENS_TOPIC_PAIR_PAIR_NUMBERS_H
#define CORRLENS_TOPIC_PAIR_PAIR_NUMBERS_H

#include "topic/inquiry.h"
#include "topic/pair/strata_edges.h"

typedef struct {
    Answer inquiry;
    bool has_marginal;
    EdgeReport marginal;
    Strata *strata; /* NULL unless --colour asks for them */
    StrataEdges edges;
} PairNumbers;

extern const InquiryKind pair_numbers_inquiry;

#endif
