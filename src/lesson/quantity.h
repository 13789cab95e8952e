/* The quantities that a lesson's formulas can name. Each comes from running the analysis. */
#ifndef CORRLENS_LESSON_QUANTITY_H
#define CORRLENS_LESSON_QUANTITY_H

#include "lesson/formula.h"
#include "topic/inquiry.h"

/* What a quantity is read from. */
typedef struct {
    Query query;
    EdgeReport report;     /* of the query's edge */
    const Answer *inquiry; /* the answer that the quantity asks for, if it does */
    const char *name;      /* from the quantity's brackets; may be NULL */
} QuantityInput;

typedef struct {
    const char *name;
    const char *means;
    double (*read)(const QuantityInput *input, size_t detail); /* NaN where there is none */
    size_t detail;
    const InquiryKind *inquiry;
    Stages needs;    /* besides those of the edges */
    bool takes_name; /* its brackets may start with a feature's or a module's name */
} Quantity;

extern const Quantity quantities[]; /* ends with a NULL name */

#endif
