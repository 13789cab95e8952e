/* What the user has said about the files. NULL is "not said". */
#ifndef CORRLENS_DATA_READ_OPTIONS_H
#define CORRLENS_DATA_READ_OPTIONS_H

typedef enum { SAMPLES_AUTO, SAMPLES_IN_ROWS, SAMPLES_IN_COLUMNS } Orientation;

typedef struct {
    const char *path;
    const char *sheet_path;
    const char *id;
    Orientation orientation;
    const char *covariates, *ignore, *factors, *numerics; /* lists of names */
    const char *mentioned; /* other settings' lists of variables: evidence of the orientation */
} ReadOptions;

#endif
