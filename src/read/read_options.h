/* What the user has said about the files. NULL, or 0, is "not said". */
#ifndef CORRLENS_READ_READ_OPTIONS_H
#define CORRLENS_READ_READ_OPTIONS_H

#include <stdbool.h>

typedef enum { SAMPLES_AUTO, SAMPLES_IN_ROWS, SAMPLES_IN_COLUMNS } Orientation;

typedef struct {
    const char *path;
    const char *sheet_path;
    const char *encoding;     /* of both files, as iconv names it */
    const char *separator;    /* of the main table: a character, "tab" or "space" */
    const char *decimal;      /* of the main table: "point" or "comma" */
    const char *worksheet;    /* a name or number; "TABLE,SHEET" names one for each file */
    const char *header;       /* of the main table: a line, a range of lines, or "none" */
    const char *skip;         /* lines of the main table, as "2,5-7,40-"; or "none" */
    const char *long_columns; /* "SAMPLE,FEATURE,VALUE", or "none" */
    const char *codes;        /* answers in rising order, with ";" between scales; or "none" */
    const char *na;           /* more spellings of a missing value, between commas */
    const char *id;
    const char *labels;
    Orientation orientation;
    const char *sample_columns, *as_features, *covariates, *ignore, *factors, *numerics; /* lists */
    const char *mentioned; /* other settings' lists of variables: evidence of the orientation */
    /* The settings were saved by release 0.1.0. A column that it took as a feature is not made a
     * covariate without asking. */
    bool is_from_version_1;
} ReadOptions;

#endif
