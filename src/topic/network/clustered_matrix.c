#include "topic/network/clustered_matrix.h"

#include <string.h>

enum { WHOLE, CLOSE_UP };

static const Analysis *analysis_of(const ClusteredMatrix *matrix)
{
    return matrix->inquiry.query.listing->analysis;
}

static size_t features_of(const ClusteredMatrix *matrix)
{
    return cohort_features(analysis_of(matrix)->cohort);
}

/* A grain is the smallest part of a window that can be shown. This gives its size, in features. */
static size_t grain_of(const ClusteredMatrix *matrix, size_t span)
{
    return span <= WIDEST_CLOSE_UP ? 1 : bins_width(features_of(matrix));
}

static size_t level_of(const ClusteredMatrix *matrix)
{
    return grain_of(matrix, matrix->window.rows) == bins_width(features_of(matrix)) ? WHOLE
                                                                                    : CLOSE_UP;
}

/* Makes a window of whole grains, of which the last in the matrix may be short. */
static Block fit_window(const ClusteredMatrix *matrix, size_t row, size_t column, size_t span)
{
    const size_t grain = grain_of(matrix, span);
    const size_t total = (features_of(matrix) + grain - 1) / grain;
    const size_t grains = CLAMP((span + grain - 1) / grain, 2, total);
    return (Block){ MIN(row / grain, total - grains) * grain,
                    MIN(column / grain, total - grains) * grain, grains * grain, grains * grain };
}

Block clustered_matrix_window_around(const ClusteredMatrix *matrix, Square middle, size_t span)
{
    const size_t half = span / 2;
    /* Near the diagonal, rows and columns had better be the same features. */
    if (MAX(middle.row, middle.column) - MIN(middle.row, middle.column) < half)
        middle.row = middle.column = (middle.row + middle.column + 1) / 2;
    return fit_window(matrix, middle.row - MIN(half, middle.row),
                      middle.column - MIN(half, middle.column), span);
}

static bool window_holds(Block window, Square at)
{
    return at.row - window.row < window.rows && at.column - window.column < window.columns;
}

Square clustered_matrix_locate(const ClusteredMatrix *matrix, const Edge *edge, bool below)
{
    const size_t a = matrix->ordering->positions[edge->from];
    const size_t b = matrix->ordering->positions[edge->to];
    const Square asked = (a > b) == below ? (Square){ a, b } : (Square){ b, a };
    const Square other = { asked.column, asked.row };
    return !window_holds(matrix->window, asked) && window_holds(matrix->window, other) ? other
                                                                                       : asked;
}

static void choose_window(ClusteredMatrix *matrix, const ClusteredMatrix *earlier)
{
    const Query *query = &matrix->inquiry.query;
    const size_t zoom = query->listing->view.zoom;
    const bool is_asked =
        query->window.rows > 0 && (!earlier || earlier->inquiry.query.listing->view.zoom == zoom);
    const size_t span = is_asked ? query->window.rows : (zoom ? zoom : features_of(matrix));
    if (is_asked)
        matrix->window = fit_window(matrix, query->window.row, query->window.column, span);
    const Square at = clustered_matrix_locate(matrix, &query->edge, false);
    if (!window_holds(matrix->window, at))
        matrix->window = clustered_matrix_window_around(matrix, at, span);
}

static MatrixShows shows_of(const Analysis *analysis, MatrixShows asked)
{
    const bool applies = asked == SHOWS_KEPT ? analysis->verdict->decision.decides
                                             : analysis_has_group_edges(analysis);
    return applies ? asked : SHOWS_EDGES;
}

static Bins *share(Bins *bins)
{
    return bins ? g_atomic_rc_box_acquire(bins) : NULL;
}

static void take_over(ClusteredMatrix *matrix, const ClusteredMatrix *earlier)
{
    const bool same_verdict = analysis_of(earlier)->verdict == analysis_of(matrix)->verdict;
    matrix->all[WHOLE] = share(earlier->all[WHOLE]);
    matrix->kept[WHOLE] = same_verdict ? share(earlier->kept[WHOLE]) : NULL;
    if (same_verdict && memcmp(&earlier->window, &matrix->window, sizeof(Block)) == 0) {
        matrix->all[CLOSE_UP] = share(earlier->all[CLOSE_UP]);
        matrix->kept[CLOSE_UP] = share(earlier->kept[CLOSE_UP]);
    }
}

static bool fill_bins(ClusteredMatrix *matrix, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(matrix);
    if (level_of(matrix) == CLOSE_UP)
        return matrix->all[CLOSE_UP] ||
               bins_of_window(analysis, matrix->ordering, matrix->window, &matrix->all[CLOSE_UP],
                              &matrix->kept[CLOSE_UP], progress, err);
    if (!matrix->all[WHOLE])
        matrix->all[WHOLE] = bins_of_all(analysis, matrix->ordering, false, progress, err);
    const bool marks = analysis->verdict->decision.decides && bins_width(features_of(matrix)) == 1;
    if (!matrix->all[WHOLE] || matrix->kept[WHOLE] || (matrix->shows != SHOWS_KEPT && !marks))
        return matrix->all[WHOLE] != NULL;
    matrix->kept[WHOLE] = bins_of_all(analysis, matrix->ordering, true, progress, err);
    return matrix->kept[WHOLE] != NULL;
}

static void clustered_matrix_clear(Answer *inquiry)
{
    ClusteredMatrix *matrix = (ClusteredMatrix *)inquiry;
    g_clear_pointer(&matrix->ordering, g_atomic_rc_box_release);
    for (size_t level = WHOLE; level <= CLOSE_UP; level++) {
        g_clear_pointer(&matrix->all[level], g_atomic_rc_box_release);
        g_clear_pointer(&matrix->kept[level], g_atomic_rc_box_release);
    }
}

static Answer *run(const Query *query, const Answer *last, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const ClusteredMatrix *earlier = (const ClusteredMatrix *)last;
    const bool goes_on = earlier && analysis_of(earlier)->network == analysis->network;
    ClusteredMatrix *matrix = NEW_ANSWER(ClusteredMatrix, query, clustered_matrix_clear);
    g_autoptr(Answer) inquiry = &matrix->inquiry;
    matrix->shows = shows_of(analysis, query->listing->view.matrix);
    matrix->ordering =
        goes_on ? g_atomic_rc_box_acquire(earlier->ordering)
                : ordering_new(analysis_source(analysis), analysis_has_group_edges(analysis),
                               MOST_LANDMARKS, progress, err);
    if (!matrix->ordering)
        return NULL;
    choose_window(matrix, earlier);
    if (goes_on)
        take_over(matrix, earlier);
    return fill_bins(matrix, progress, err) ? g_steal_pointer(&inquiry) : NULL;
}

const InquiryKind clustered_matrix_inquiry = { run, .of_edge = true, .of_window = true };

static size_t grains_in_sight(const ClusteredMatrix *matrix)
{
    return matrix->window.rows / grain_of(matrix, matrix->window.rows);
}

size_t clustered_matrix_side(const ClusteredMatrix *matrix, size_t most)
{
    return MIN(grains_in_sight(matrix), most);
}

/* From the window's edge. */
static size_t cell_start(const ClusteredMatrix *matrix, size_t side, size_t cell)
{
    return cell * grains_in_sight(matrix) / side * grain_of(matrix, matrix->window.rows);
}

static size_t cell_holding(const ClusteredMatrix *matrix, size_t side, size_t offset)
{
    const size_t grain = offset / grain_of(matrix, matrix->window.rows);
    return MIN(((grain + 1) * side - 1) / grains_in_sight(matrix), side - 1);
}

Square clustered_matrix_cell_at(const ClusteredMatrix *matrix, size_t side, Square position)
{
    return (Square){ cell_holding(matrix, side, position.row - matrix->window.row),
                     cell_holding(matrix, side, position.column - matrix->window.column) };
}

Block clustered_matrix_block(const ClusteredMatrix *matrix, size_t side, Square cell)
{
    const Block *window = &matrix->window;
    const size_t row = window->row + cell_start(matrix, side, cell.row);
    const size_t column = window->column + cell_start(matrix, side, cell.column);
    const size_t p = features_of(matrix);
    return (Block){ row, column, MIN(window->row + cell_start(matrix, side, cell.row + 1), p) - row,
                    MIN(window->column + cell_start(matrix, side, cell.column + 1), p) - column };
}

EdgeSum clustered_matrix_kept(const ClusteredMatrix *matrix, Block block)
{
    const Bins *bins = matrix->kept[level_of(matrix)];
    return bins ? bins_sum(bins, block) : (EdgeSum){ 0 };
}

EdgeSum clustered_matrix_sum(const ClusteredMatrix *matrix, Block block)
{
    const EdgeSum kept =
        matrix->shows == SHOWS_KEPT ? clustered_matrix_kept(matrix, block) : (EdgeSum){ 0 };
    return kept.count ? kept : bins_sum(matrix->all[level_of(matrix)], block);
}

double clustered_matrix_value(const ClusteredMatrix *matrix, Block block)
{
    const EdgeSum sums = clustered_matrix_sum(matrix, block);
    if (sums.count == 0)
        return NAN;
    if (matrix->shows == SHOWS_KEPT && clustered_matrix_kept(matrix, block).count == 0)
        return 0;
    if (matrix->shows != SHOWS_GROUPS)
        return sums.estimate / sums.count;
    if (block.row != block.column)
        return sums.part[block.row < block.column] / sums.count;
    const size_t parts = design_of(analysis_of(matrix)->cohort).parts;
    double sum = 0;
    for (size_t g = 0; g < parts; g++)
        sum += sums.part[g];
    return sum / (double)parts / sums.count;
}
