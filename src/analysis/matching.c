#include "analysis/matching.h"

#include "base/numeric.h"

/* The measures that grow with n are those of dependence, which has no direction. */
static bool is_signed(const AnalysisSettings *settings)
{
    return !settings->measure->depends_on_n;
}

static bool have_same_signs(const Analysis *a, const Analysis *b)
{
    if (design_of(a->cohort).kind != design_of(b->cohort).kind ||
        settings_direct_difference(&a->settings) != settings_direct_difference(&b->settings))
        return false;
    return is_signed(&a->settings) == is_signed(&b->settings);
}

static bool is_product_correlation(const Measure *measure)
{
    return measure->within_one && measure_marginal(measure)->by_moments;
}

static bool have_same_units(const AnalysisSettings *a, const AnalysisSettings *b)
{
    if (a->measure != b->measure)
        return is_product_correlation(a->measure) && is_product_correlation(b->measure);
    if (a->measure->within_one)
        return true;
    return a->measure->by_moments ? a->transform == b->transform && a->rescale == b->rescale
                                  : a->bins == b->bins;
}

static void match_features(EdgeMatching *self, const Cohort *before, const Cohort *after)
{
    const size_t most = cohort_features(before) + cohort_features(after);
    self->names = NEW(const char *, most);
    for (ComparisonSide side = 0; side < SIDES; side++) {
        self->places[side] = NEW(size_t, most);
        for (size_t f = 0; f < most; f++)
            self->places[side][f] = NOT_FOUND;
    }
    g_autoptr(Names) named = names_new();
    for (size_t f = 0; f < cohort_features(after); f++) {
        self->names[f] = cohort_feature_name(after, f);
        self->places[AFTER][f] = names_add(named, self->names[f]);
    }
    self->count = cohort_features(after);
    for (size_t f = 0; f < cohort_features(before); f++) {
        const size_t shared = names_exact(named, cohort_feature_name(before, f));
        const size_t feature = shared == NOT_FOUND ? self->count++ : shared;
        self->names[feature] = cohort_feature_name(before, f);
        self->places[BEFORE][feature] = f;
    }
}

EdgeMatching *matching_new(const Analysis *before, const Analysis *after)
{
    EdgeMatching *self = NEW(EdgeMatching, 1);
    self->sources[BEFORE] = analysis_source(before);
    self->sources[AFTER] = analysis_source(after);
    if (before->verdict->decision.decides && after->verdict->decision.decides) {
        self->cuts[BEFORE] = &before->verdict->decision.cut;
        self->cuts[AFTER] = &after->verdict->decision.cut;
    }
    self->same_signs = have_same_signs(before, after);
    self->same_scale = self->same_signs && have_same_units(&before->settings, &after->settings);
    match_features(self, before->cohort, after->cohort);
    return self;
}

void matching_free(EdgeMatching *matching)
{
    if (!matching)
        return;
    g_free(matching->names);
    g_free(matching->places[BEFORE]);
    g_free(matching->places[AFTER]);
    g_free(matching);
}

/* The two analyses' grids of tiles need not line up. A band is a row or column of a grid, and a
 * batch is the features that share a band in both grids. The edges between two batches therefore
 * lie in one tile of each analysis. */
typedef struct {
    uint32_t feature;
    size_t band[SIDES]; /* NOT_FOUND where the analysis lacks the feature */
    size_t place[SIDES];
} BandedFeature;

typedef struct {
    const BandedFeature *members;
    size_t count;
} FeatureBatch;

static gint compare_bands(gconstpointer a, gconstpointer b)
{
    const size_t *x = ((const BandedFeature *)a)->band;
    const size_t *y = ((const BandedFeature *)b)->band;
    const ComparisonSide side = x[AFTER] != y[AFTER] ? AFTER : BEFORE;
    return (x[side] > y[side]) - (x[side] < y[side]);
}

static GArray *members_by_band(const EdgeMatching *matching)
{
    GArray *members = g_array_new(FALSE, FALSE, sizeof(BandedFeature));
    for (size_t f = 0; f < matching->count; f++) {
        BandedFeature member = { .feature = (uint32_t)f };
        for (ComparisonSide side = 0; side < SIDES; side++) {
            const size_t place = matching->places[side][f];
            const size_t length = source_tile_side(matching->sources[side]);
            member.band[side] = place == NOT_FOUND ? NOT_FOUND : place / length;
            member.place[side] = place;
        }
        g_array_append_val(members, member);
    }
    g_array_sort(members, compare_bands);
    return members;
}

static GArray *batches_of(const GArray *members)
{
    GArray *batches = g_array_new(FALSE, FALSE, sizeof(FeatureBatch));
    for (size_t i = 0; i < members->len; i++) {
        const FeatureBatch next = { &g_array_index(members, BandedFeature, i), 0 };
        if (i == 0 || compare_bands(next.members - 1, next.members) != 0)
            g_array_append_val(batches, next);
        g_array_index(batches, FeatureBatch, batches->len - 1).count++;
    }
    return batches;
}

/* One analysis's tile for the edges between two batches. */
typedef struct {
    const Tile *tile; /* NULL if it has none */
    const Cut *cut;
    const double *strengths;
    Family family;
} BatchTile;

static BatchTile tile_between(const EdgeMatching *matching, ComparisonSide side,
                              const FeatureBatch *rows, const FeatureBatch *columns, Tile *tile)
{
    const size_t a = rows->members->band[side];
    const size_t b = columns->members->band[side];
    if (a == NOT_FOUND || b == NOT_FOUND)
        return (BatchTile){ 0 };
    const size_t length = source_tile_side(matching->sources[side]);
    const size_t row = MIN(a, b) * length;
    const size_t column = MAX(a, b) * length;
    const Family family = matching->sources[side]->family;
    const Block block = family_block(family, length, row, column);
    if (!block_has_pairs(&block))
        return (BatchTile){ 0 };
    if (tile->block.rows == 0 || tile->block.row != row || tile->block.column != block.column)
        tile_fill(tile, matching->sources[side], row, column);
    const Cut *cut = matching->cuts[side];
    return (BatchTile){ tile, cut, tile_strengths(tile, cut ? cut->ranking : BY_SIZE), family };
}

/* Gives the edge's estimate, or NaN if the threshold cannot judge it; and whether it is kept. */
static inline bool read_edge(const BatchTile *batch_tile, ComparisonSide side,
                             const BandedFeature *a, const BandedFeature *b, double *estimate)
{
    *estimate = NAN;
    const size_t from = MIN(a->place[side], b->place[side]);
    const size_t to = MAX(a->place[side], b->place[side]);
    if (!batch_tile->tile || !family_has(batch_tile->family, from, to))
        return false;
    const Block *block = &batch_tile->tile->block;
    const size_t place = (from - block->row) * block->columns + to - block->column;
    const double strength = fabs(batch_tile->strengths[place]);
    if (!isnan(strength))
        *estimate = batch_tile->tile->estimate[place];
    if (!batch_tile->cut || !(strength >= batch_tile->cut->least))
        return false;
    const Edge edge = tile_edge(batch_tile->tile, place);
    return cut_keeps(batch_tile->cut, &edge);
}

static size_t match_batches(const EdgeMatching *matching, const BatchTile batch_tiles[SIDES],
                            const FeatureBatch *rows, const FeatureBatch *columns, Change *out)
{
    size_t count = 0;
    if (!batch_tiles[BEFORE].tile && !batch_tiles[AFTER].tile)
        return 0;
    for (const BandedFeature *a = rows->members; a < rows->members + rows->count; a++)
        for (const BandedFeature *b = MAX(columns->members, a + 1);
             b < columns->members + columns->count; b++) {
            double estimate[SIDES];
            const bool kept[SIDES] = {
                read_edge(&batch_tiles[BEFORE], BEFORE, a, b, &estimate[BEFORE]),
                read_edge(&batch_tiles[AFTER], AFTER, a, b, &estimate[AFTER])
            };
            const bool is_shared = !isnan(estimate[BEFORE]) && !isnan(estimate[AFTER]);
            const ChangeKind alone = kept[BEFORE] ? CHANGE_ONLY_BEFORE : CHANGE_ONLY_AFTER;
            out[count] =
                (Change){ MIN(a->feature, b->feature),
                          MAX(a->feature, b->feature),
                          { estimate[BEFORE], estimate[AFTER] },
                          is_shared ? matching_change_kind(matching, estimate, kept) : alone };
            count += is_shared || kept[BEFORE] || kept[AFTER];
        }
    return count;
}

typedef struct {
    const EdgeMatching *matching;
    const GArray *batches;
    ChangeSink *sink;
    Progress *progress;
} Pass;

/* False if this pair of batches is not part of the pass. */
static bool visit(const Pass *pass, size_t index, Tile *const tiles[SIDES], Change *changes)
{
    const FeatureBatch *rows =
        &g_array_index(pass->batches, FeatureBatch, index / pass->batches->len);
    const FeatureBatch *columns =
        &g_array_index(pass->batches, FeatureBatch, index % pass->batches->len);
    if (columns < rows || pass->sink->has_enough || progress_cancelled(pass->progress))
        return false;
    const BatchTile batch_tiles[SIDES] = {
        tile_between(pass->matching, BEFORE, rows, columns, tiles[BEFORE]),
        tile_between(pass->matching, AFTER, rows, columns, tiles[AFTER])
    };
    const size_t count = match_batches(pass->matching, batch_tiles, rows, columns, changes);
    pass->sink->digest(pass->sink, changes, count, threads_self());
    progress_advance(pass->progress, 1);
    return true;
}

static void visit_all(const Pass *pass, Tile *const tiles[SIDES], Change *changes)
{
    const size_t squares = (size_t)pass->batches->len * pass->batches->len;
    if (!pass->sink->merge) {
#pragma omp for schedule(dynamic)
        for (size_t index = 0; index < squares; index++)
            visit(pass, index, tiles, changes);
        return;
    }
#pragma omp for schedule(dynamic) ordered
    for (size_t index = 0; index < squares; index++) {
        if (!visit(pass, index, tiles, changes))
            continue;
#pragma omp ordered
        pass->sink->merge(pass->sink, threads_self());
    }
}

bool matching_pass(const EdgeMatching *matching, ChangeSink *sink, Progress *progress, Error *err)
{
    g_autoptr(GArray) members = members_by_band(matching);
    g_autoptr(GArray) batches = batches_of(members);
    const Pass pass = { matching, batches, sink, progress };
    const EdgeSource *const *sources = matching->sources;
    const size_t longest = MAX(source_tile_side(sources[BEFORE]), source_tile_side(sources[AFTER]));
    progress_begin(progress, "comparing with the pin",
                   (size_t)batches->len * (batches->len + 1) / 2);
#pragma omp parallel if (batches->len > 1 && threads_count() > 1)
    {
        g_autoptr(Tile) before = tile_new(sources[BEFORE]);
        g_autoptr(Tile) after = tile_new(sources[AFTER]);
        g_autofree Change *changes = NEW(Change, longest * longest);
        Tile *const tiles[SIDES] = { sources[BEFORE] == sources[AFTER] ? after : before, after };
        after->least_key = before->least_key = ESTIMATES_ONLY;
        for (ComparisonSide side = 0; side < SIDES; side++) {
            const Cut *cut = matching->cuts[side];
            tiles[side]->least_key = fmin(tiles[side]->least_key, cut_least_key(cut));
            if (cut && cut->ranking == BY_SIZE)
                tiles[side]->least_size = EVERY_SIZE;
        }
        visit_all(&pass, tiles, changes);
    }
    return progress_check(progress, err);
}
