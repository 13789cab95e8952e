/* Which variables stand at each end of the pairs that are tested: what --from and --to ask for. */
#ifndef CORRLENS_PREPARE_ENDS_H
#define CORRLENS_PREPARE_ENDS_H

#include "prepare/losses.h"

/* Lists of names as the user gave them. One that is NULL stands for all the scope's features or,
 * with a second table, for the table that the other list has nothing from. */
typedef struct {
    const char *from, *to;
} EndOptions;

/* What a variable is to the family, joined by |. */
typedef enum {
    END_FROM = 1 << 0,
    END_TO = 1 << 1,
    END_ASKED_ABOUT = 1 << 2, /* named in --from, or with no --from in --to */
    END_SECOND = 1 << 3,      /* a feature of the second table, even if it is at neither end */
    END_COLUMN = 1 << 4       /* a numeric covariate, and so no part of any table of features */
} End;

/* Gives an End for each of the dataset's variables, which the caller frees; or NULL if the family
 * is all pairs. The variables that the lists name join the scope's features. */
bool ends_choose(const Losses *losses, const EndOptions *options, End **ends, Error *err);

/* Whether dropping the incomplete features would cost either end more than this share of its own.
 * `ends` may be NULL here and below. */
bool ends_would_lose(const Losses *losses, const End *ends, double share);

/* Makes the columns complete by dropping samples; and the smaller end too, if most of it is not. A
 * rule that drops incomplete features then leaves both ends standing. */
void ends_complete(const Losses *losses, const End *ends);

/* The number of features whose pairs are as many as these ends have, if that is under `most`. */
size_t ends_as_features(const Scope *scope, const End *ends, size_t most);

/* Fails, with the reason, unless there is a pair among these features (variables). */
bool ends_check(const Losses *losses, const End *ends, const GArray *features, Error *err);

#endif
