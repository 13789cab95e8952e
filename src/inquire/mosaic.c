#include "inquire/mosaic.h"

#include <string.h>

enum { WHOLE, CLOSE_UP };

static const Analysis *analysis_of(const Mosaic *mosaic)
{
    return mosaic->inquiry.query.listing->analysis;
}

static size_t features_of(const Mosaic *mosaic)
{
    return cohort_features(analysis_of(mosaic)->cohort);
}

/* The features in the smallest part of a window of this span. */
static size_t grain_of(const Mosaic *mosaic, size_t span)
{
    return span <= WIDEST_CLOSE_UP ? 1 : bins_width(features_of(mosaic));
}

static size_t level_of(const Mosaic *mosaic)
{
    return grain_of(mosaic, mosaic->window.rows) == bins_width(features_of(mosaic)) ? WHOLE
                                                                                    : CLOSE_UP;
}

/* Makes a window of whole grains, of which the last in the matrix may be short. */
static Block fit_window(const Mosaic *mosaic, size_t row, size_t column, size_t span)
{
    const size_t grain = grain_of(mosaic, span);
    const size_t total = (features_of(mosaic) + grain - 1) / grain;
    const size_t grains = CLAMP((span + grain - 1) / grain, 2, total);
    return (Block){ MIN(row / grain, total - grains) * grain,
                    MIN(column / grain, total - grains) * grain, grains * grain, grains * grain };
}

Block mosaic_window_around(const Mosaic *mosaic, Square middle, size_t span)
{
    const size_t half = span / 2;
    /* Near the diagonal, rows and columns had better be the same features. */
    if (MAX(middle.row, middle.column) - MIN(middle.row, middle.column) < half)
        middle.row = middle.column = (middle.row + middle.column + 1) / 2;
    return fit_window(mosaic, middle.row - MIN(half, middle.row),
                      middle.column - MIN(half, middle.column), span);
}

static bool window_holds(Block window, Square at)
{
    return at.row - window.row < window.rows && at.column - window.column < window.columns;
}

Square mosaic_locate(const Mosaic *mosaic, const Edge *edge, bool below)
{
    const size_t a = mosaic->ordering->positions[edge->from];
    const size_t b = mosaic->ordering->positions[edge->to];
    const Square asked = (a > b) == below ? (Square){ a, b } : (Square){ b, a };
    const Square other = { asked.column, asked.row };
    return !window_holds(mosaic->window, asked) && window_holds(mosaic->window, other) ? other
                                                                                       : asked;
}

static void choose_window(Mosaic *mosaic, const Mosaic *earlier)
{
    const Query *query = &mosaic->inquiry.query;
    const size_t zoom = analysis_of(mosaic)->settings.zoom;
    const bool is_asked =
        query->window.rows > 0 && (!earlier || analysis_of(earlier)->settings.zoom == zoom);
    const size_t span = is_asked ? query->window.rows : (zoom ? zoom : features_of(mosaic));
    if (is_asked)
        mosaic->window = fit_window(mosaic, query->window.row, query->window.column, span);
    const Square at = mosaic_locate(mosaic, &query->edge, false);
    if (!window_holds(mosaic->window, at))
        mosaic->window = mosaic_window_around(mosaic, at, span);
}

static Shows shows_of(const Analysis *analysis)
{
    const char *asked = analysis->settings.text[SET_MATRIX];
    if (text_equal(asked, "kept") && analysis->verdict->decision.decides)
        return SHOWS_KEPT;
    return text_equal(asked, "groups") && analysis_has_group_edges(analysis) ? SHOWS_GROUPS
                                                                             : SHOWS_EDGES;
}

static Bins *share(Bins *bins)
{
    return bins ? g_atomic_rc_box_acquire(bins) : NULL;
}

static void take_over(Mosaic *mosaic, const Mosaic *earlier)
{
    const bool same_verdict = analysis_of(earlier)->verdict == analysis_of(mosaic)->verdict;
    mosaic->all[WHOLE] = share(earlier->all[WHOLE]);
    mosaic->kept[WHOLE] = same_verdict ? share(earlier->kept[WHOLE]) : NULL;
    if (same_verdict && memcmp(&earlier->window, &mosaic->window, sizeof(Block)) == 0) {
        mosaic->all[CLOSE_UP] = share(earlier->all[CLOSE_UP]);
        mosaic->kept[CLOSE_UP] = share(earlier->kept[CLOSE_UP]);
    }
}

static bool fill_bins(Mosaic *mosaic, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(mosaic);
    if (level_of(mosaic) == CLOSE_UP)
        return mosaic->all[CLOSE_UP] ||
               bins_of_window(analysis, mosaic->ordering, mosaic->window, &mosaic->all[CLOSE_UP],
                              &mosaic->kept[CLOSE_UP], progress, err);
    if (!mosaic->all[WHOLE])
        mosaic->all[WHOLE] = bins_of_all(analysis, mosaic->ordering, false, progress, err);
    const bool marks = analysis->verdict->decision.decides && bins_width(features_of(mosaic)) == 1;
    if (!mosaic->all[WHOLE] || mosaic->kept[WHOLE] || (mosaic->shows != SHOWS_KEPT && !marks))
        return mosaic->all[WHOLE] != NULL;
    mosaic->kept[WHOLE] = bins_of_all(analysis, mosaic->ordering, true, progress, err);
    return mosaic->kept[WHOLE] != NULL;
}

static void mosaic_clear(Inquiry *inquiry)
{
    Mosaic *mosaic = (Mosaic *)inquiry;
    g_clear_pointer(&mosaic->ordering, g_atomic_rc_box_release);
    for (size_t level = WHOLE; level <= CLOSE_UP; level++) {
        g_clear_pointer(&mosaic->all[level], g_atomic_rc_box_release);
        g_clear_pointer(&mosaic->kept[level], g_atomic_rc_box_release);
    }
}

static Inquiry *run(const Query *query, const Inquiry *last, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const Mosaic *earlier = (const Mosaic *)last;
    const bool goes_on = earlier && analysis_of(earlier)->network == analysis->network;
    Mosaic *mosaic = NEW_INQUIRY(Mosaic, query, mosaic_clear);
    g_autoptr(Inquiry) inquiry = &mosaic->inquiry;
    mosaic->shows = shows_of(analysis);
    mosaic->ordering =
        goes_on ? g_atomic_rc_box_acquire(earlier->ordering)
                : ordering_new(analysis_source(analysis), analysis_has_group_edges(analysis),
                               MOST_LANDMARKS, progress, err);
    if (!mosaic->ordering)
        return NULL;
    choose_window(mosaic, earlier);
    if (goes_on)
        take_over(mosaic, earlier);
    return fill_bins(mosaic, progress, err) ? g_steal_pointer(&inquiry) : NULL;
}

const InquiryKind mosaic_inquiry = { run, .of_edge = true, .of_window = true };

static size_t grains_in_sight(const Mosaic *mosaic)
{
    return mosaic->window.rows / grain_of(mosaic, mosaic->window.rows);
}

size_t mosaic_side(const Mosaic *mosaic, size_t most)
{
    return MIN(grains_in_sight(mosaic), most);
}

/* From the window's edge. */
static size_t cell_start(const Mosaic *mosaic, size_t side, size_t cell)
{
    return cell * grains_in_sight(mosaic) / side * grain_of(mosaic, mosaic->window.rows);
}

static size_t cell_holding(const Mosaic *mosaic, size_t side, size_t offset)
{
    const size_t grain = offset / grain_of(mosaic, mosaic->window.rows);
    return MIN(((grain + 1) * side - 1) / grains_in_sight(mosaic), side - 1);
}

Square mosaic_cell_at(const Mosaic *mosaic, size_t side, Square position)
{
    return (Square){ cell_holding(mosaic, side, position.row - mosaic->window.row),
                     cell_holding(mosaic, side, position.column - mosaic->window.column) };
}

Block mosaic_block(const Mosaic *mosaic, size_t side, Square cell)
{
    const Block *window = &mosaic->window;
    const size_t row = window->row + cell_start(mosaic, side, cell.row);
    const size_t column = window->column + cell_start(mosaic, side, cell.column);
    const size_t p = features_of(mosaic);
    return (Block){ row, column, MIN(window->row + cell_start(mosaic, side, cell.row + 1), p) - row,
                    MIN(window->column + cell_start(mosaic, side, cell.column + 1), p) - column };
}

Tally mosaic_kept(const Mosaic *mosaic, Block block)
{
    const Bins *bins = mosaic->kept[level_of(mosaic)];
    return bins ? bins_sum(bins, block) : (Tally){ 0 };
}

Tally mosaic_tally(const Mosaic *mosaic, Block block)
{
    const Tally kept = mosaic->shows == SHOWS_KEPT ? mosaic_kept(mosaic, block) : (Tally){ 0 };
    return kept.count ? kept : bins_sum(mosaic->all[level_of(mosaic)], block);
}

double mosaic_value(const Mosaic *mosaic, Block block)
{
    const Tally tally = mosaic_tally(mosaic, block);
    if (tally.count == 0)
        return NAN;
    if (mosaic->shows == SHOWS_KEPT && mosaic_kept(mosaic, block).count == 0)
        return 0;
    if (mosaic->shows != SHOWS_GROUPS)
        return tally.estimate / tally.count;
    if (block.row == block.column)
        return (tally.part[0] + tally.part[1]) / 2 / tally.count;
    return tally.part[block.row < block.column] / tally.count;
}
