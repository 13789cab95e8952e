/* Awkward data and settings, drawn at random, for the tests that look for trouble. */
#ifndef CORRLENS_TESTS_AWKWARD_H
#define CORRLENS_TESTS_AWKWARD_H

#include "support.h"

enum { MOST_AWKWARD_SAMPLES = 40, MOST_AWKWARD_FEATURES = 7 };

/* Features f0, f1, ..., a number z, a group g, a site and a person. NaN is missing. */
typedef struct {
    size_t samples, features;
    double values[MOST_AWKWARD_FEATURES + 1][MOST_AWKWARD_SAMPLES]; /* z follows the features */
    size_t group[MOST_AWKWARD_SAMPLES], site[MOST_AWKWARD_SAMPLES];
    bool is_paired; /* each person has two samples */
    bool has_copy;  /* of f0, among the other variables */
} Awkward;

Awkward awkward_data(Random *random);

/* The same data, written in ways that must not change an edge. */
typedef enum { AS_DRAWN, ROWS_REVERSED, COLUMNS_REVERSED, OTHER_UNITS } Disguise;
void awkward_write(const Awkward *data, Disguise disguise, const char *path);

/* A setting that is neither a source nor the output, and most often one that changes the edges. */
SettingId awkward_setting(Random *random);

/* A value for it, now and then an invalid one. It never has a slash. The caller frees it. */
char *awkward_value(Random *random, SettingId id);

/* "--demo NAME", with knobs at their ends; but no size is large. The caller frees it. */
char *awkward_demo(Random *random);

/* True once in so many times. */
bool one_in(Random *random, size_t times);

/* One of the space-separated words. The caller frees it. */
char *one_of(Random *random, const char *words);

/* A whole number from the environment, or else the usual one. */
uint32_t number_from(const char *variable, uint32_t usual);

/* Makes a temporary folder the working one, with known.csv in it; and removes it again. */
void scratch_enter(void);
void scratch_remove(void);

#endif
