/* LIONESS as a table: with --pair, one edge in every sample; with --sample, one sample's network;
 * with both, that one value; and with neither, every sample's node strengths. */
#ifndef CORRLENS_TOPIC_LIONESS_LIONESS_TABLE_H
#define CORRLENS_TOPIC_LIONESS_LIONESS_TABLE_H

#include "analysis/listing.h"
#include "topic/lioness/pseudo.h"

/* `pseudo` is of all the features. `path` is NULL for standard output. */
bool lioness_table_write(const Listing *listing, const PseudoValues *pseudo, const char *path,
                         Progress *progress, Error *err);

#endif
