/* What is known of features besides their values: the annotation columns of their table, such as
 * the chromosome, and "prefix", which is a name less its number: "N" for "N3", "gad" for "gad_7r".
 */
#ifndef CORRLENS_TOPIC_ANNOTATION_H
#define CORRLENS_TOPIC_ANNOTATION_H

#include "read/dataset.h"

/* The titles that are not also the names of variables. */
Names *annotation_titles(const Dataset *dataset);

/* Whether `title`, which may be NULL, is one of those. */
bool annotation_exists(const Dataset *dataset, const char *title);

/* NULL if the variable has none. The caller frees it. */
char *annotation_of(const Dataset *dataset, size_t variable, const char *title);

#endif
