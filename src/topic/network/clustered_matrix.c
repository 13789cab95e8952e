#include "topic/network/clustered_matrix.h"

#include "analysis/centrality.h"
#include "topic/edges/edge_matrix.h"
#include "topic/view_table.h"

#include <string.h>

enum { WHOLE, CLOSE_UP };

static const Analysis *analysis_of(const ClusteredMatrix *matrix)
{
    return matrix->inquiry.query.listing->analysis;
}

/* The whole matrix has a feature to a bin. */
static bool is_small(const ClusteredMatrix *matrix)
{
    return bins_width(clustered_matrix_span(matrix)) == 1;
}

/* A grain is the smallest part of a window that can be shown. This gives its size, in features,
 * along an axis that has `length` of them. */
static size_t grain_of(size_t length, size_t span)
{
    return span <= WIDEST_CLOSE_UP ? 1 : bins_width(length);
}

static size_t level_of(const ClusteredMatrix *matrix)
{
    return is_small(matrix) || window_span(matrix->window) > WIDEST_CLOSE_UP ? WHOLE : CLOSE_UP;
}

/* A window's part of one axis. */
typedef struct {
    size_t start, count;
} Stretch;

/* Makes it of whole grains, of which the last on the axis may be short. */
static Stretch fit_stretch(size_t length, size_t start, size_t span)
{
    const size_t grain = grain_of(length, span);
    const size_t total = (length + grain - 1) / grain;
    const size_t grains = MIN(MAX((span + grain - 1) / grain, 2), total);
    return (Stretch){ MIN(start / grain, total - grains) * grain, grains * grain };
}

static Block fit_window(const ClusteredMatrix *matrix, size_t row, size_t column, size_t span)
{
    const Stretch down = fit_stretch(matrix->axes.size.row, row, span);
    const Stretch across = fit_stretch(matrix->axes.size.column, column, span);
    return (Block){ down.start, across.start, down.count, across.count };
}

Block clustered_matrix_window_around(const ClusteredMatrix *matrix, Square middle, size_t span)
{
    const size_t half = span / 2;
    /* Near the diagonal, rows and columns had better be the same features. */
    if (clustered_matrix_is_symmetric(matrix) &&
        MAX(middle.row, middle.column) - MIN(middle.row, middle.column) < half)
        middle.row = middle.column = (middle.row + middle.column + 1) / 2;
    return fit_window(matrix, middle.row - MIN(half, middle.row),
                      middle.column - MIN(half, middle.column), span);
}

static bool window_holds(Block window, Square at)
{
    return at.row - window.row < window.rows && at.column - window.column < window.columns;
}

bool clustered_matrix_is_below(const ClusteredMatrix *matrix, Square at)
{
    if (clustered_matrix_is_symmetric(matrix))
        return at.row > at.column;
    return matrix->axes.rows->features[at.row] > matrix->axes.columns->features[at.column];
}

Square clustered_matrix_locate(const ClusteredMatrix *matrix, const Edge *edge, bool below)
{
    const uint32_t *rows = matrix->axes.rows->positions;
    const uint32_t *columns = matrix->axes.columns->positions;
    const Square upright = { rows[edge->from], columns[edge->to] };
    const Square turned = { rows[edge->to], columns[edge->from] };
    if (turned.row == NO_POSITION || turned.column == NO_POSITION)
        return upright;
    const bool is_upright = clustered_matrix_is_below(matrix, upright) == below;
    const Square asked = is_upright ? upright : turned;
    const Square other = is_upright ? turned : upright;
    return !window_holds(matrix->window, asked) && window_holds(matrix->window, other) ? other
                                                                                       : asked;
}

static void choose_window(ClusteredMatrix *matrix, const ClusteredMatrix *earlier)
{
    const Query *query = &matrix->inquiry.query;
    const size_t zoom = query->listing->view.zoom;
    const bool is_asked =
        query->window.rows > 0 && (!earlier || earlier->inquiry.query.listing->view.zoom == zoom);
    const size_t span =
        is_asked ? window_span(query->window) : (zoom ? zoom : clustered_matrix_span(matrix));
    if (is_asked)
        matrix->window = fit_window(matrix, query->window.row, query->window.column, span);
    const Square at = clustered_matrix_locate(matrix, &query->edge, false);
    if (!window_holds(matrix->window, at))
        matrix->window = clustered_matrix_window_around(matrix, at, span);
}

/* Only a symmetric matrix has a triangle for each group. */
static MatrixShows shows_of(const Analysis *analysis, MatrixShows asked)
{
    const bool applies = asked == SHOWS_KEPT ? analysis->verdict->decision.decides
                                             : analysis_has_group_edges(analysis) &&
                                                   analysis->cohort->group_count == 2 &&
                                                   family_is_all(family_of(analysis->cohort));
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
               bins_of_window(analysis, &matrix->axes, matrix->window, &matrix->all[CLOSE_UP],
                              &matrix->kept[CLOSE_UP], progress, err);
    if (!matrix->all[WHOLE])
        matrix->all[WHOLE] = bins_of_all(analysis, &matrix->axes, false, progress, err);
    const bool marks = analysis->verdict->decision.decides && is_small(matrix);
    if (!matrix->all[WHOLE] || matrix->kept[WHOLE] || (matrix->shows != SHOWS_KEPT && !marks))
        return matrix->all[WHOLE] != NULL;
    matrix->kept[WHOLE] = bins_of_all(analysis, &matrix->axes, true, progress, err);
    return matrix->kept[WHOLE] != NULL;
}

static void clustered_matrix_clear(Answer *inquiry)
{
    ClusteredMatrix *matrix = (ClusteredMatrix *)inquiry;
    g_clear_pointer(&matrix->axes.rows, g_atomic_rc_box_release);
    g_clear_pointer(&matrix->axes.columns, g_atomic_rc_box_release);
    for (size_t level = WHOLE; level <= CLOSE_UP; level++) {
        g_clear_pointer(&matrix->all[level], g_atomic_rc_box_release);
        g_clear_pointer(&matrix->kept[level], g_atomic_rc_box_release);
    }
}

/* Every feature has a largest edge, even in pure noise. Many features that are sorted by it and
 * then averaged make a clean diagonal out of nothing. So only a kept edge earns a place. */
static bool places_only_kept(const Analysis *analysis)
{
    const Family family = analysis_source(analysis)->family;
    const size_t to = family_to_count(family);
    return !family_is_all(family) && analysis->verdict->decision.decides &&
           MIN(family.from_end, to) > 1 && MAX(family.from_end, to) > MOST_NAMED;
}

/* The features of the longer side that have no kept edge go last, in the cohort's order. */
static bool put_unkept_last(ClusteredMatrix *matrix, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(matrix);
    const MatrixAxes *axes = &matrix->axes;
    Ordering *order = axes->size.row <= axes->size.column ? axes->columns : axes->rows;
    g_autofree Centrality *sums = centrality_sums(analysis, progress, err);
    if (!sums)
        return false;
    size_t count = 0;
    for (size_t at = 0; at < clustered_matrix_span(matrix); at++)
        if (sums[order->features[at]].degree > 0)
            order->features[count++] = order->features[at];
    matrix->placed = count;
    for (uint32_t f = 0; f < cohort_features(analysis->cohort); f++)
        if (order->positions[f] != NO_POSITION && !(sums[f].degree > 0))
            order->features[count++] = f;
    for (uint32_t at = 0; at < count; at++)
        order->positions[order->features[at]] = at;
    return true;
}

static bool order_axes(ClusteredMatrix *matrix, Progress *progress, Error *err)
{
    const Analysis *analysis = analysis_of(matrix);
    MatrixAxes *axes = &matrix->axes;
    const EdgeSource *source = analysis_source(analysis);
    axes->size = (Square){ source->family.from_end, family_to_count(source->family) };
    if (!family_is_all(source->family))
        return cross_ordering_new(source, &axes->rows, &axes->columns, progress, err) &&
               (!places_only_kept(analysis) || put_unkept_last(matrix, progress, err));
    axes->rows =
        ordering_new(source, analysis_has_group_edges(analysis), MOST_LANDMARKS, progress, err);
    axes->columns = axes->rows ? g_atomic_rc_box_acquire(axes->rows) : NULL;
    return axes->rows != NULL;
}

static MatrixAxes share_axes(const MatrixAxes *axes)
{
    return (MatrixAxes){ g_atomic_rc_box_acquire(axes->rows),
                         g_atomic_rc_box_acquire(axes->columns), axes->size };
}

static bool has_same_order(const ClusteredMatrix *earlier, const Analysis *analysis)
{
    const Analysis *before = analysis_of(earlier);
    return before->network == analysis->network &&
           (before->verdict == analysis->verdict ||
            (earlier->placed == NOT_FOUND && !places_only_kept(analysis)));
}

static Answer *run(const Query *query, const Answer *last, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    const ClusteredMatrix *earlier = (const ClusteredMatrix *)last;
    const bool goes_on = earlier && has_same_order(earlier, analysis);
    ClusteredMatrix *matrix = NEW_ANSWER(ClusteredMatrix, query, clustered_matrix_clear);
    g_autoptr(Answer) inquiry = &matrix->inquiry;
    matrix->shows = shows_of(analysis, query->listing->view.matrix);
    matrix->placed = goes_on ? earlier->placed : NOT_FOUND;
    if (goes_on)
        matrix->axes = share_axes(&earlier->axes);
    else if (!order_axes(matrix, progress, err))
        return NULL;
    choose_window(matrix, earlier);
    if (goes_on)
        take_over(matrix, earlier);
    return fill_bins(matrix, progress, err) ? g_steal_pointer(&inquiry) : NULL;
}

const InquiryKind clustered_matrix_inquiry = { run, .of_edge = true, .of_window = true };

static bool write_matrix(const FigureInput *input, const char *path, Progress *progress, Error *err)
{
    const MatrixAxes *axes = &((const ClusteredMatrix *)input->inquiry)->axes;
    return edge_matrix_write(input->listing, axes->rows, axes->columns, path, progress, err);
}

const ViewTable matrix_table = { "matrix", "the matrix of estimates, in this order", write_matrix,
                                 true };

/* One axis of a picture. */
typedef struct {
    Stretch window;
    size_t length, grain, grains; /* of the axis; the size and the number of the window's grains */
} Ruler;

static Ruler ruler_of(const ClusteredMatrix *matrix, Stretch window, size_t length)
{
    const size_t grain = grain_of(length, window_span(matrix->window));
    return (Ruler){ window, length, grain, window.count / grain };
}

static Ruler ruler_down(const ClusteredMatrix *matrix)
{
    return ruler_of(matrix, (Stretch){ matrix->window.row, matrix->window.rows },
                    matrix->axes.size.row);
}

static Ruler ruler_across(const ClusteredMatrix *matrix)
{
    return ruler_of(matrix, (Stretch){ matrix->window.column, matrix->window.columns },
                    matrix->axes.size.column);
}

Square clustered_matrix_grid(const ClusteredMatrix *matrix, size_t most)
{
    return (Square){ MIN(ruler_down(matrix).grains, most), MIN(ruler_across(matrix).grains, most) };
}

static size_t cell_start(Ruler ruler, size_t cells, size_t cell)
{
    return MIN(ruler.window.start + cell * ruler.grains / cells * ruler.grain, ruler.length);
}

static size_t cell_holding(Ruler ruler, size_t cells, size_t position)
{
    const size_t grain = (position - ruler.window.start) / ruler.grain;
    return MIN(((grain + 1) * cells - 1) / ruler.grains, cells - 1);
}

Square clustered_matrix_cell_at(const ClusteredMatrix *matrix, Square grid, Square position)
{
    return (Square){ cell_holding(ruler_down(matrix), grid.row, position.row),
                     cell_holding(ruler_across(matrix), grid.column, position.column) };
}

Block clustered_matrix_block(const ClusteredMatrix *matrix, Square grid, Square cell)
{
    const Ruler down = ruler_down(matrix);
    const Ruler across = ruler_across(matrix);
    const size_t row = cell_start(down, grid.row, cell.row);
    const size_t column = cell_start(across, grid.column, cell.column);
    return (Block){ row, column, cell_start(down, grid.row, cell.row + 1) - row,
                    cell_start(across, grid.column, cell.column + 1) - column };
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
