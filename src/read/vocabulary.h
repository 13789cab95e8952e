/* What the titles of columns and the names of rows say about them. All of the reader's knowledge of
 * the field's words is here. */
#ifndef CORRLENS_READ_VOCABULARY_H
#define CORRLENS_READ_VOCABULARY_H

#include <stdbool.h>

typedef enum {
    WORDS_SAMPLE_TITLE,  /* over sample IDs: "Patient ID" */
    WORDS_FEATURE_TITLE, /* over feature IDs: "gene_symbol" */
    WORDS_ID_TITLE,      /* over IDs of either kind: "ID", "name" */
    WORDS_SAMPLE_NAME,   /* surely a sample: "GSM1241791" */
    WORDS_SAMPLE_LIKE,   /* more likely a sample than not: "s01", "ctrl_2" */
    WORDS_FEATURE_NAME,  /* surely a feature: "1005_at" */
    WORDS_GENE_FACT,     /* a fact that only features have: "Chromosome" */
    WORDS_ANNOTATION,    /* any fact about a feature: "Length", "logFC" */
    WORDS_DESIGN,        /* a fact about a sample that is no measurement: "age", "batch" */
    WORDS_AGE_QUESTION,  /* the same as a question: "How old are you?" */
    WORDS_EDUCATION,     /* a covariate if it is in levels: "educ" */
    WORDS_DATE_TITLE,    /* over dates: "visit_date" */
    WORDS_FORM_MARK,     /* a column that shows a file to be from a form: "ResponseId" */
    WORDS_BOOKKEEPING,   /* any column that a form adds to the answers: "Progress" */
    WORDS_LONG_FEATURE,  /* over the features of a long table: "Assay", "variable" */
    WORDS_LONG_VALUE,    /* over its values: "NPX", "value" */
    WORDS_KIND,          /* over labels of samples or of features: "Class", "Pathway" */
    WORDS_TRAIT,         /* something often measured on people: "BMI" */
    WORDS_SUMMARY,       /* a row that sums up the others: "Total" */
    WORDS_STATISTIC,     /* a row that may follow that one: "SD", "max" */
    WORDS_QUANTITY,      /* one word for what was measured: "intensity", "TPM" */
    WORDS_MONTH,         /* what a spreadsheet makes of MARCH1 */
    WORDS_COUNT
} WordList;

/* Letter case and the way words are joined do not matter: "GeneID" is "gene_id". */
bool vocabulary_has(WordList words, const char *text);

/* Whether the title is one of the three kinds that stand over IDs. */
bool vocabulary_names_ids(const char *title);

/* The words of a title that say what was measured, as "lfq intensity"; the caller frees it. */
char *vocabulary_quantity(const char *title);

#endif
