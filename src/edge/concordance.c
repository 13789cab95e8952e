/* A sample's "balance" among a set of samples is the number of them that are below it in a feature,
 * less the number above. Its net in features x and y is then its balance in y among the samples
 * below it in x, less that among the samples above it in x. */
#include "edge/concordance.h"

#include "base/numeric.h"

#include <string.h>

enum { BITS = 64, WORDS_IN_A_GROUP = 32 };

/* A rank takes one byte if it can, and otherwise two. A strip then has this many lanes: a few whole
 * vectors, so that its counts stay in registers, and with little to spare in a tile. */
enum { MOST_SAMPLES_IN_A_BYTE = 255, BYTE_LANES = 160, SHORT_LANES = 48, VECTOR_BYTES = 32 };

/* Its arrays are [sample][lane], with a lane for each feature and then some padding. */
struct Concordance {
    const Ranks *ranks;
    size_t first, width, lanes;
    void *space, *packed;      /* the ranks, as int8_t or int16_t; NULL to count in order */
    int16_t *balances;         /* among all samples; goes with `packed` */
    int32_t *untied;           /* how many samples do not tie with this one */
    int32_t *nets;             /* with the feature at hand */
    double halves[BYTE_LANES]; /* 1/(2 Σ untied) */
    bool has_ties, is_tied[BYTE_LANES];
};

/* Always inlined, so that each is compiled with the instructions of its caller. */
#define INLINED static inline __attribute__((always_inline))

/* Loops over the lanes, in vectors of `width`. */
#define EACH_RANK(v, l, lanes, width)                                                              \
    _Pragma("GCC unroll 10") for (size_t v = 0; (v) < (lanes) / (width); (v)++)                    \
        _Pragma("omp simd") for (size_t l = 0; (l) < (width); (l)++)

/* Defines a function that adds to `net` a multiple of sample i's balances among `count` others, or
 * unless `ties` of the numbers of those below it. No count is over m/2, so it fits in a Rank. */
#define DEFINE_ADD_COUNTS(name, Rank, lanes)                                                       \
    INLINED void name(void *packed, size_t i, const uint32_t *others, size_t count, bool ties,     \
                      int16_t multiple, int16_t *net)                                              \
    {                                                                                              \
        enum { WIDTH = VECTOR_BYTES / sizeof(Rank) };                                              \
        typedef Rank Strip[(lanes) / WIDTH][WIDTH];                                                \
        Strip *ranks = packed;                                                                     \
        Strip counts;                                                                              \
        EACH_RANK (v, l, lanes, WIDTH)                                                             \
            counts[v][l] = 0;                                                                      \
        for (size_t k = 0; k < count; k++) {                                                       \
            Strip *other = &ranks[others[k]];                                                      \
            EACH_RANK (v, l, lanes, WIDTH)                                                         \
                counts[v][l] = (Rank)(counts[v][l] + (ranks[i][v][l] > (*other)[v][l]) -           \
                                      (ties & (ranks[i][v][l] < (*other)[v][l])));                 \
        }                                                                                          \
        EACH_RANK (v, l, lanes, WIDTH)                                                             \
            net[v * WIDTH + l] = (int16_t)(net[v * WIDTH + l] + multiple * counts[v][l]);          \
    }
DEFINE_ADD_COUNTS(add_byte_counts, int8_t, BYTE_LANES)
DEFINE_ADD_COUNTS(add_short_counts, int16_t, SHORT_LANES)

/* Sets one sample's nets. In x, the others are below it, tied with it or above it, and those three
 * balances add up to a known one. So the largest of the three sets need not be visited. */
INLINED void compare_sample(const Concordance *self, size_t x, size_t i, size_t lanes, bool ties,
                            int16_t *net)
{
    const TieRun run = ranks_runs(self->ranks, x)[i];
    const uint32_t starts[] = { 0, run.low, run.high };
    const uint32_t sizes[] = { run.low, run.high - run.low,
                               (uint32_t)self->ranks->samples - run.high };
    const uint32_t others[] = { sizes[0], sizes[1] - 1, sizes[2] };
    const int outer = others[0] > others[2] ? 0 : 2;
    const int largest = others[1] > others[outer] ? 1 : outer;
    /* With no ties in y, a balance is twice the number below, less the number of others. */
    const int offset =
        ties ? 0 : largest * (int)(self->ranks->samples - 1) - (int)(others[1] + 2 * others[2]);
    const int16_t *balances = self->balances + i * lanes;
    const int16_t of_all = (int16_t)(1 - largest);
    enum { WIDTH = VECTOR_BYTES / sizeof *net };
    EACH_RANK (v, l, lanes, WIDTH)
        net[v * WIDTH + l] = (int16_t)(of_all * balances[v * WIDTH + l] - offset);
    for (int set = 0; set < 3; set++) {
        const uint32_t *members = ranks_order(self->ranks, x) + starts[set];
        const int16_t multiple = (int16_t)((largest - set) * (ties ? 1 : 2));
        if (set == largest || others[set] == 0)
            continue;
        if (lanes == BYTE_LANES)
            add_byte_counts(self->packed, i, members, sizes[set], ties, multiple, net);
        else
            add_short_counts(self->packed, i, members, sizes[set], ties, multiple, net);
    }
}

/* Taking LANES samples at once spares most of the loads and stores of the sums. */
INLINED void add_nets(int16_t (*nets)[BYTE_LANES], size_t lanes, int32_t *totals, int32_t *squares)
{
#pragma omp simd
    for (size_t l = 0; l < lanes; l++) {
        int16_t total = 0;
        int32_t square = 0;
        EACH_LANE (k) {
            total = (int16_t)(total + nets[k][l]);
            square += nets[k][l] * nets[k][l];
        }
        totals[l] += total;
        squares[l] += square;
    }
}

/* Sets the sums that are right if nothing ties, and stores the nets if `stores`. */
INLINED void compare_samples(Concordance *self, size_t x, size_t lanes, bool ties, bool stores,
                             ConcordanceSums *out)
{
    const size_t m = self->ranks->samples;
    _Alignas(VECTOR_BYTES) int32_t totals[BYTE_LANES] = { 0 };
    _Alignas(VECTOR_BYTES) int32_t squares[BYTE_LANES] = { 0 };
    _Alignas(VECTOR_BYTES) int16_t nets[LANES][BYTE_LANES];
    for (size_t at = 0; at < m; at++) {
        const size_t i = ranks_order(self->ranks, x)[at];
        int16_t *net = nets[at % LANES];
        compare_sample(self, x, i, lanes, ties, net);
        int32_t *stored = self->nets + i * lanes;
        if (stores)
#pragma omp simd
            for (size_t l = 0; l < lanes; l++)
                stored[l] = net[l];
        if (at % LANES == LANES - 1)
            add_nets(nets, lanes, totals, squares);
    }
    memset(nets + m % LANES, 0, (LANES - m % LANES) * sizeof *nets);
    add_nets(nets, lanes, totals, squares);
#pragma omp simd
    for (size_t l = 0; l < self->width; l++) {
        out->totals[l] = totals[l];
        out->squares[l] = squares[l] - out->totals[l] * out->totals[l] / (double)m;
    }
}

/* Each call has constants of its own, which the compiler needs to keep the counts in registers. */
VECTORISED static void compare_strip(Concordance *self, size_t x, bool is_tied,
                                     ConcordanceSums *out)
{
    if (self->lanes == BYTE_LANES && self->has_ties)
        compare_samples(self, x, BYTE_LANES, true, true, out);
    else if (self->lanes == BYTE_LANES)
        compare_samples(self, x, BYTE_LANES, false, is_tied, out);
    else if (self->has_ties)
        compare_samples(self, x, SHORT_LANES, true, true, out);
    else
        compare_samples(self, x, SHORT_LANES, false, is_tied, out);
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
           (uint32_t)__builtin_popcountll(places->bits[word] & (((uint64_t)1 << place % BITS) - 1));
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
INLINED void count_in_order(const Ranks *ranks, size_t x, size_t y, Places *places, size_t stride,
                            int32_t *out)
{
    const uint32_t *order = ranks_order(ranks, x);
    const TieRun *runs = ranks_runs(ranks, y);
    const int64_t m = (int64_t)ranks->samples;
    for (uint32_t low = 0, high = 0; low < m; low = high) {
        high = ranks_runs(ranks, x)[order[low]].high;
        for (uint32_t at = low; at < high; at++) {
            const TieRun run = runs[order[at]];
            out[(size_t)order[at] * stride] =
                (int32_t)((high - low > 1 ? 1 : 2) * balance(places, run) -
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
            out[(size_t)order[at] * stride] += (int32_t)balance(places, runs[order[at]]);
    }
}

VECTORISED static void count_strip(Concordance *self, size_t x, size_t skipped)
{
    const size_t groups = self->ranks->samples / BITS / WORDS_IN_A_GROUP + 1;
    for (size_t l = skipped; l < self->width; l++) {
        g_autofree uint64_t *bits = NEW(uint64_t, groups * WORDS_IN_A_GROUP);
        g_autofree uint32_t *counts = NEW(uint32_t, groups * (WORDS_IN_A_GROUP + 1) + LANES);
        Places places = { bits, counts, counts + groups * WORDS_IN_A_GROUP, (uint32_t)groups, 0 };
        count_in_order(self->ranks, x, self->first + l, &places, self->lanes, self->nets + l);
    }
}

/* Sets the sums of LANES features from their stored nets. An even concordance would share the total
 * among the samples by their untied pairs, half in each feature. */
VECTORISED static void sum_nets(const Concordance *self, size_t x, size_t first,
                                ConcordanceSums *out)
{
    const size_t m = self->ranks->samples;
    const TieRun *runs = ranks_runs(self->ranks, x);
    const double half = 0.5 / fmax(self->ranks->untied_pairs[x], 1);
    Lanes totals = { 0 };
    Lanes squares = { 0 };
    for (size_t at = first; at < m * self->lanes; at += self->lanes)
        EACH_LANE (l)
            totals[l] += self->nets[at + l];
    for (size_t i = 0, at = first; i < m; i++, at += self->lanes) {
        const double own = half * ((double)m - (runs[i].high - runs[i].low));
#pragma omp simd
        for (size_t l = 0; l < LANES; l++) {
            const double share = own + self->halves[first + l] * self->untied[at + l];
            const double excess = self->nets[at + l] - totals[l] * share;
            squares[l] += excess * excess;
        }
    }
    memcpy(out->totals + first, totals, sizeof totals);
    memcpy(out->squares + first, squares, sizeof squares);
}

static bool has_ties(const Ranks *ranks, size_t feature)
{
    return ranks->untied_pairs[feature] < (double)(ranks->samples * (ranks->samples - 1));
}

void concordance_sum(Concordance *strip, size_t feature, size_t skipped, ConcordanceSums *out)
{
    const bool is_tied = has_ties(strip->ranks, feature);
    if (strip->packed)
        compare_strip(strip, feature, is_tied, out);
    else
        count_strip(strip, feature, skipped);
    for (size_t first = 0; first < strip->width; first += LANES)
        if (!strip->packed || is_tied || memchr(strip->is_tied + first, true, LANES))
            sum_nets(strip, feature, first, out);
}

static void fill_lane(Concordance *self, size_t l)
{
    const int64_t m = (int64_t)self->ranks->samples;
    const TieRun *run = ranks_runs(self->ranks, self->first + l);
    for (size_t at = l; at < (size_t)m * self->lanes; at += self->lanes, run++) {
        self->untied[at] = (int32_t)(m - (run->high - run->low));
        if (!self->packed)
            continue;
        self->balances[at] = (int16_t)(run->low + run->high - m);
        if (self->lanes == BYTE_LANES)
            ((int8_t *)self->packed)[at] = (int8_t)(run->low - m / 2);
        else
            ((int16_t *)self->packed)[at] = (int16_t)run->low;
    }
    self->halves[l] = 0.5 / fmax(self->ranks->untied_pairs[self->first + l], 1);
    self->is_tied[l] = has_ties(self->ranks, self->first + l);
    self->has_ties |= self->is_tied[l];
}

Concordance *concordance_new(const Ranks *ranks, size_t first, size_t most)
{
    const size_t m = ranks->samples;
    Concordance *self = NEW(Concordance, 1);
    *self = (Concordance){ .ranks = ranks, .first = first, .lanes = LANES };
    /* A strip costs the same however few of its lanes are used. */
    if (m <= MOST_SAMPLES_COMPARED && most > 2 + m / 64) {
        self->lanes = m <= MOST_SAMPLES_IN_A_BYTE ? BYTE_LANES : SHORT_LANES;
        self->space = NEW(double, m *BYTE_LANES / sizeof(double) + LANES);
        self->packed = cache_aligned(self->space);
        self->balances = NEW(int16_t, m * self->lanes);
    }
    self->width = MIN(most, self->lanes);
    self->untied = NEW(int32_t, m * self->lanes);
    self->nets = NEW(int32_t, m * self->lanes);
    for (size_t l = 0; l < self->width; l++)
        fill_lane(self, l);
    return self;
}

void concordance_free(Concordance *strip)
{
    g_free(strip->space);
    g_free(strip->balances);
    g_free(strip->untied);
    g_free(strip->nets);
    g_free(strip);
}

size_t concordance_width(const Concordance *strip)
{
    return strip->width;
}
