#include "edge/concordance.h"

#include "base/numeric.h"

#include <stdlib.h>
#include <string.h>

enum { BITS = 64, MOST_SAMPLES_IN_BITS = 1024, WORDS_IN_A_GROUP = 32 };
static const double most_bytes_of_bits = 1e9;

struct Concordance {
    const Ranks *ranks;
    size_t words;
    /* The sets of samples below each sample and not tied with it, as [band][sample][word] with a
     * lane for each feature of the band; NULL to count in order. */
    LaneWords *below, *untied;
    bool *has_ties; /* for each band */
};

/* Always inlined, so that each is compiled with the instructions of its caller. */
#define INLINED static inline __attribute__((always_inline))

INLINED int64_t ones(uint64_t word)
{
    return __builtin_popcountll(word);
}

typedef struct {
    size_t first, band, first_lane;
    Lanes *nets; /* or NULL, for the sums alone */
    ConcordanceSums *sums;
} Task;

/* Two samples that tie in neither feature are discordant if one is below the other in exactly one
 * feature. All the rows use each word in turn, so that it is fetched only once. */
INLINED void compare_sets(const Concordance *self, const Task *task)
{
    const size_t m = self->ranks->samples;
    size_t x = task->first / LANES * m * self->words;
    size_t y = task->band * m * self->words;
    for (size_t i = 0; i < m; i++) {
        int64_t nets[LANES][LANES] = { { 0 } };
        for (size_t w = 0; w < self->words; w++, x++, y++) {
            const uint64_t *untied = self->untied[y];
            const uint64_t *below = self->below[y];
            EACH_LANE (row) {
                const uint64_t own_untied = self->untied[x][row];
                const uint64_t own_below = self->below[x][row];
                EACH_LANE (l) {
                    const uint64_t both = own_untied & untied[l];
                    nets[row][l] += ones(both) - 2 * ones(both & (own_below ^ below[l]));
                }
            }
        }
        EACH_LANE (row)
            EACH_LANE (l)
                task->nets[row * m + i][l] = (double)nets[row][l];
    }
}

INLINED void sum_untied_sets(const Concordance *self, const Task *task)
{
    const size_t m = self->ranks->samples;
    const uint64_t *x = self->below[task->first / LANES * m * self->words];
    const uint64_t *y = self->below[task->band * m * self->words];
    int64_t total[LANES][LANES] = { { 0 } };
    int64_t squares[LANES][LANES] = { { 0 } };
    for (size_t i = 0; i < m; i++) {
        int64_t unlike[LANES][LANES] = { { 0 } };
        for (size_t w = 0; w < self->words; w++, x += LANES, y += LANES)
            EACH_LANE (row)
                EACH_LANE (l)
                    unlike[row][l] += ones(x[row] ^ y[l]);
        EACH_LANE (row) {
            EACH_LANE (l) {
                total[row][l] += unlike[row][l];
                squares[row][l] += unlike[row][l] * unlike[row][l];
            }
        }
    }
    const int64_t others = (int64_t)m - 1;
    for (size_t row = 0; row < LANES; row++) {
        for (size_t l = 0; l < LANES; l++) {
            task->sums[row].totals[l] = (double)((int64_t)m * others - 2 * total[row][l]);
            task->sums[row].squares[l] = (double)((int64_t)m * others * others +
                                                  4 * (squares[row][l] - others * total[row][l]));
        }
    }
}

/* A set of positions in a feature's order, which can count its members below any position. */
typedef struct {
    uint64_t *bits;
    uint32_t *in_group;  /* for each word, the members in earlier words of its group */
    uint32_t *in_groups; /* for each group, those in earlier groups */
    uint32_t groups, members;
} Places;

INLINED int64_t places_below(const Places *places, uint32_t place)
{
    const uint32_t word = place / BITS;
    return places->in_groups[word / WORDS_IN_A_GROUP] + places->in_group[word] +
           ones(places->bits[word] & (((uint64_t)1 << place % BITS) - 1));
}

INLINED void places_add(Places *places, uint32_t place)
{
    const uint32_t word = place / BITS;
    const uint32_t group = word / WORDS_IN_A_GROUP;
    uint32_t *in_group = places->in_group + (size_t)group * WORDS_IN_A_GROUP;
    uint32_t *in_groups = places->in_groups;
    const uint32_t groups = places->groups;
    places->bits[word] |= (uint64_t)1 << place % BITS;
    places->members++;
#pragma omp simd
    for (uint32_t w = 0; w < WORDS_IN_A_GROUP; w++)
        in_group[w] += w > word % WORDS_IN_A_GROUP;
    for (uint32_t g = 0; g < groups; g += LANES)
#pragma omp simd
        for (uint32_t l = 0; l < LANES; l++)
            in_groups[(size_t)g + l] += g + l > group;
}

/* The members below a run of ties, less those above it. */
INLINED int64_t balance(const Places *places, TieRun run)
{
    return places_below(places, run.low) + places_below(places, run.high) - places->members;
}

/* Adds the samples to `places`, by their position in y, in rising order of x. A sample's net is its
 * balance among the samples below it in x, less its balance among those above. The second is its
 * balance among all samples, less that among the samples added so far. */
INLINED void count_in_order(const Ranks *ranks, size_t x, size_t y, Places *places, double *out)
{
    const uint32_t *order = ranks_order(ranks, x);
    const TieRun *runs = ranks_runs(ranks, y);
    const int64_t m = (int64_t)ranks->samples;
    for (uint32_t low = 0, high = 0; low < m; low = high) {
        high = ranks_runs(ranks, x)[order[low]].high;
        for (uint32_t at = low; at < high; at++) {
            const TieRun run = runs[order[at]];
            out[(size_t)order[at] * LANES] =
                (double)((high - low > 1 ? 1 : 2) * balance(places, run) -
                         (run.low + run.high - m));
        }
        for (uint32_t at = low; at < high; at++) {
            /* Tied samples take their run's places in turn. */
            const TieRun run = runs[order[at]];
            const int64_t taken = run.high - run.low > 1 ? places_below(places, run.high) -
                                                               places_below(places, run.low)
                                                         : 0;
            places_add(places, run.low + (uint32_t)taken);
        }
        for (uint32_t at = low; high - low > 1 && at < high; at++)
            out[(size_t)order[at] * LANES] += (double)balance(places, runs[order[at]]);
    }
}

INLINED void count(const Concordance *self, const Task *task)
{
    if (self->below && task->nets)
        compare_sets(self, task);
    else if (self->below && task->sums)
        sum_untied_sets(self, task);
    const size_t groups = self->ranks->samples / BITS / WORDS_IN_A_GROUP + 1;
    const size_t first = task->band * LANES;
    for (size_t l = task->first_lane;
         !self->below && l < LANES && first + l < self->ranks->features; l++) {
        g_autofree uint64_t *bits = NEW(uint64_t, groups * WORDS_IN_A_GROUP);
        g_autofree uint32_t *counts = NEW(uint32_t, groups * (WORDS_IN_A_GROUP + 1) + LANES);
        Places places = { bits, counts, counts + groups * WORDS_IN_A_GROUP, (uint32_t)groups, 0 };
        count_in_order(self->ranks, task->first, first + l, &places, (double *)task->nets + l);
    }
}

VECTORISED static void count_by_word(const Concordance *self, const Task *task)
{
    count(self, task);
}

#ifdef HAVE_TARGET_CLONES
/* target_clones cannot name the vector popcount instruction, so that version is chosen by hand. */
#define COUNTS_VECTORS __attribute__((target("avx512vpopcntdq,avx512dq,avx512vl")))

COUNTS_VECTORS static void count_by_vector(const Concordance *self, const Task *task)
{
    count(self, task);
}
#endif

static void perform(const Concordance *self, const Task *task)
{
#ifdef HAVE_TARGET_CLONES
    if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl")) {
        count_by_vector(self, task);
        return;
    }
#endif
    count_by_word(self, task);
}

size_t concordance_height(const Concordance *concordance)
{
    return concordance->below ? LANES : 1;
}

void concordance_count(const Concordance *concordance, size_t first, size_t band, size_t first_lane,
                       Lanes *out)
{
    perform(concordance, &(Task){ first, band, first_lane, .nets = out });
}

bool concordance_sum_untied(const Concordance *concordance, size_t first, size_t band,
                            ConcordanceSums *out)
{
    if (!concordance->below || concordance->has_ties[band] || concordance->has_ties[first / LANES])
        return false;
    perform(concordance, &(Task){ first, band, .sums = out });
    return true;
}

/* Fills one feature's lane; returns whether it has ties. */
static bool set_sides(const Concordance *self, size_t feature)
{
    const size_t first = feature / LANES * self->ranks->samples * self->words;
    const size_t m = self->ranks->samples;
    const uint32_t *order = ranks_order(self->ranks, feature);
    uint64_t below[MOST_SAMPLES_IN_BITS / BITS] = { 0 };
    uint64_t above[MOST_SAMPLES_IN_BITS / BITS] = { 0 };
    for (size_t i = 0; i < m; i++)
        above[i / BITS] |= (uint64_t)1 << i % BITS;
    bool ties = false;
    for (uint32_t low = 0, high = 0; low < m; low = high) {
        high = ranks_runs(self->ranks, feature)[order[low]].high;
        ties |= high - low > 1;
        for (uint32_t at = low; at < high; at++)
            above[order[at] / BITS] ^= (uint64_t)1 << order[at] % BITS;
        for (uint32_t at = low; at < high; at++) {
            for (size_t w = 0; w < self->words; w++) {
                self->below[first + order[at] * self->words + w][feature % LANES] = below[w];
                self->untied[first + order[at] * self->words + w][feature % LANES] =
                    below[w] | above[w];
            }
        }
        for (uint32_t at = low; at < high; at++)
            below[order[at] / BITS] |= (uint64_t)1 << order[at] % BITS;
    }
    return ties;
}

Concordance *concordance_new(const Ranks *ranks)
{
    const size_t bands = (ranks->features + LANES - 1) / LANES;
    const size_t words = (ranks->samples + BITS - 1) / BITS;
    const size_t in_a_band = ranks->samples * words;
    Concordance *self = NEW(Concordance, 1);
    *self = (Concordance){ .ranks = ranks, .words = words, .has_ties = NEW(bool, bands) };
    /* For a single pair, making the sets would cost more than they save. */
    if (ranks->samples > MOST_SAMPLES_IN_BITS || ranks->features <= 2 ||
        (double)(2 * bands * in_a_band * sizeof(LaneWords)) > most_bytes_of_bits)
        return self;
    self->below = aligned_alloc(sizeof(LaneWords), 2 * bands * in_a_band * sizeof(LaneWords));
    if (!self->below)
        return self;
    self->untied = self->below + bands * in_a_band;
#pragma omp parallel for if (threads_are_worthwhile(ranks->features * in_a_band))
    for (size_t band = 0; band < bands; band++) {
        memset(self->below + band * in_a_band, 0, in_a_band * sizeof(LaneWords));
        memset(self->untied + band * in_a_band, 0, in_a_band * sizeof(LaneWords));
        for (size_t f = band * LANES; f < MIN((band + 1) * LANES, ranks->features); f++)
            self->has_ties[band] |= set_sides(self, f);
    }
    return self;
}

void concordance_free(Concordance *concordance)
{
    free(concordance->below);
    g_free(concordance->has_ties);
    g_free(concordance);
}
