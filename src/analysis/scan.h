/* One pass over a network: a histogram of its keys, for multiplicity, and its strongest edges.
 * Immutable, and shared by reference. */
#ifndef CORRLENS_ANALYSIS_SCAN_H
#define CORRLENS_ANALYSIS_SCAN_H

#include "analysis/network.h"

/* Which p-values the caller will read. The tests of other edges may be skipped. */
typedef enum {
    READS_ADJUSTED_P, /* all whose adjusted p-value is below 1 */
    READS_DECISIONS,  /* only which edges are kept, and the p-values of those */
    READS_LISTED_P,   /* the same, and the p-values of the `listed` strongest edges */
    READS_GLIMPSE,    /* only those strongest edges: none is adjusted, or kept */
    READS_EVERY_P     /* even those that are adjusted to 1 */
} Reads;

/* What a caller will read of an analysis, so that no more is computed. It changes no number,
 * except that a resample may differ by rounding. */
typedef struct {
    Reads reads;
    size_t listed;         /* how many of the strongest edges it will list */
    bool is_shown;         /* it will also make a table or a figure of edges yet to be chosen */
    bool draws_every_edge; /* that figure is of the whole network */
    bool is_resample;      /* it reads every edge once, so screening out weak ones would not pay */
    const char *filter;    /* --filter, for the lists of a comparison */
} Demand;

/* The most edges that a screen or a figure lists. */
enum { MOST_EDGES_LISTED = 100000 };

/* Whether no p-value would be read at all. */
bool demand_skips_tests(Demand demand, const AnalysisSettings *settings);

typedef struct {
    KeyHistogram *histogram;
    EdgeList strongest;   /* by key; under READS_DECISIONS, only those that might be kept */
    double complete_from; /* every edge whose key is at least this is among them */
    bool is_glimpse;      /* under READS_GLIMPSE: the histogram has only the family's size */
} Scan;

/* The pass tests only the edges that this threshold and this demand could need. */
typedef struct {
    const Network *network;
    Threshold threshold;
    Demand demand;
} ScanRequest;

/* Whether counting the kept edges takes so much longer than finding the strongest that a screen
 * should show those first. */
bool scan_is_worth_a_glimpse(const ScanRequest *request);

/* `companions`, which may be NULL, share the pass. */
Scan *scan_new(const ScanRequest *request, Consumer *companions, Progress *progress, Error *err);

/* Whether a scan of the request's network has counted all the keys that the request needs. */
bool scan_suffices(const Scan *scan, const ScanRequest *request);

/* A reference to the scan if it suffices; otherwise a new one, with all the keys counted. */
Scan *scan_extend(Scan *scan, const ScanRequest *request, Progress *progress, Error *err);

void scan_unref(Scan *scan);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scan, scan_unref)

#endif
