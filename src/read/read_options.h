/* What the user has said about the files. NULL, or 0, is "not said". */
#ifndef CORRLENS_READ_READ_OPTIONS_H
#define CORRLENS_READ_READ_OPTIONS_H

typedef enum { SAMPLES_AUTO, SAMPLES_IN_ROWS, SAMPLES_IN_COLUMNS } Orientation;
typedef enum {
    DECIMAL_AUTO,
    DECIMAL_POINT,
    DECIMAL_COMMA,
    DECIMAL_COMMA_GROUPED /* points may group thousands, which only the user can say */
} DecimalMark;

typedef struct {
    const char *path;
    const char *sheet_path;
    const char *encoding;  /* of both files, as iconv names it */
    const char *separator; /* of the main table: a character, "tab" or "space" */
    const char *decimal;   /* of the main table: "point" or "comma" */
    const char *na;        /* more spellings of a missing value, between commas */
    const char *id;
    const char *labels;
    Orientation orientation;
    const char *sample_columns, *as_features, *covariates, *ignore, *factors, *numerics; /* lists */
    const char *mentioned; /* other settings' lists of variables: evidence of the orientation */
} ReadOptions;

#endif
