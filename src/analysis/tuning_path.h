/* How the network changes along one setting: lambda, the soft power, or the cut-off. */
#ifndef CORRLENS_ANALYSIS_TUNING_PATH_H
#define CORRLENS_ANALYSIS_TUNING_PATH_H

#include "analysis/recovery.h"

enum { MOST_CHARTS = 2 * MOST_GROUPS };

/* The numbers of one panel: curves over the values of the setting. */
typedef struct {
    char *title;
    size_t group;
    double goal; /* the height that a choice aims at, or NaN */
    double *x;
    gsl_matrix *curves; /* curves × values of x; NaN where there is none */
    Edge *pairs;        /* the edge that each curve follows, or NULL */
} PathChart;

/* Immutable, and shared by reference. */
struct TuningPath {
    SettingId setting; /* the one that varies along the path */
    const char *x_name;
    bool log_x;
    size_t count;
    PathChart charts[MOST_CHARTS];
    /* A demo's true and false edges along lambda, or NULL. A path may outlive the analysis that
     * made it, so read this through tuning_path_recovery. */
    Recovery *recovery;
    /* The analysis's own value of the setting, on a chart's x axis. */
    double (*present)(const Analysis *analysis, const PathChart *chart);
};

/* Takes over the path of `earlier`, an analysis of the same fit or NULL, where that still holds, so
 * that a step costs no more than its own fit. */
TuningPath *tuning_path_new(const Analysis *analysis, const Analysis *earlier, Progress *progress,
                            Error *err);
void tuning_path_unref(TuningPath *tuning_path);

/* The path's recovery, which must exist, with this analysis as its present point. It is borrowed,
 * and does not list the kept or missed edges. */
Recovery tuning_path_recovery(const Analysis *analysis);

#endif
