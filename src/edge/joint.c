#include "edge/joint.h"

#include "base/memory.h"

#include <gsl/gsl_math.h>

enum { CELLS = 256, LINES = CELLS + 1, REACH = 5 /* SDs */, MADS = 9 };

static const double tolerance = 0.002;

/* No measure here depends on an axis's origin or unit, so places are counted in cells. */
struct Joint {
    const double *below; /* LINES × LINES: the probability below and to the left of each corner */
    size_t cells;        /* CELLS, or half as many of twice the size */
    size_t bins;
};

static double corner(const Joint *joint, size_t i, size_t j)
{
    return joint->below[(i * LINES + j) * (CELLS / joint->cells)];
}

static double margin(const Joint *joint, size_t axis, size_t i)
{
    return axis ? corner(joint, joint->cells, i) : corner(joint, i, joint->cells);
}

static double mass(const Joint *joint, size_t i, size_t j)
{
    return corner(joint, i + 1, j + 1) - corner(joint, i, j + 1) - corner(joint, i + 1, j) +
           corner(joint, i, j);
}

/* The distribution function between the corners. */
static double below(const Joint *joint, double x, double y)
{
    x = CLAMP(x, 0, (double)joint->cells);
    y = CLAMP(y, 0, (double)joint->cells);
    const size_t i = MIN((size_t)x, joint->cells - 1);
    const size_t j = MIN((size_t)y, joint->cells - 1);
    const double u = x - (double)i;
    const double v = y - (double)j;
    return (1 - u) * ((1 - v) * corner(joint, i, j) + v * corner(joint, i, j + 1)) +
           u * ((1 - v) * corner(joint, i + 1, j) + v * corner(joint, i + 1, j + 1));
}

static double margin_below(const Joint *joint, size_t axis, double place)
{
    return axis ? below(joint, INFINITY, place) : below(joint, place, INFINITY);
}

/* The distance from `centre` within which a share of the margin lies. From 0 it is a quantile. */
static double radius(const Joint *joint, size_t axis, double centre, double share)
{
    double ends[] = { 0, (double)joint->cells };
    for (int halving = 0; halving < 48; halving++) {
        const double middle = (ends[0] + ends[1]) / 2;
        ends[margin_below(joint, axis, centre + middle) -
                 margin_below(joint, axis, centre - middle) >=
             share] = middle;
    }
    return ends[1];
}

/* The cosine of two scores, x and y, which are given for each cell of their axis. */
static double cosine(const Joint *joint, const double *x, const double *y)
{
    double product = 0;
    double x_square = 0;
    double y_square = 0;
    for (size_t i = 0; i < joint->cells; i++) {
        x_square += (margin(joint, 0, i + 1) - margin(joint, 0, i)) * x[i] * x[i];
        y_square += (margin(joint, 1, i + 1) - margin(joint, 1, i)) * y[i] * y[i];
        for (size_t j = 0; j < joint->cells; j++)
            product += mass(joint, i, j) * x[i] * y[j];
    }
    return product / sqrt(x_square * y_square);
}

double joint_spearman(const Joint *joint)
{
    double ranks[2][CELLS];
    for (size_t axis = 0; axis < 2; axis++)
        for (size_t i = 0; i < joint->cells; i++)
            ranks[axis][i] = margin(joint, axis, i) + margin(joint, axis, i + 1) - 1;
    return cosine(joint, ranks[0], ranks[1]);
}

double joint_bicor(const Joint *joint)
{
    double scores[2][CELLS];
    for (size_t axis = 0; axis < 2; axis++) {
        const double median = radius(joint, axis, 0, 0.5);
        const double limit = MADS * radius(joint, axis, median, 0.5);
        for (size_t i = 0; i < joint->cells; i++) {
            const double u = ((double)i + 0.5 - median) / limit;
            scores[axis][i] = u * gsl_pow_2(fmax(1 - u * u, 0));
        }
    }
    return cosine(joint, scores[0], scores[1]);
}

/* tau = 4 E H(X, Y) − 1, where H is the joint distribution function. */
double joint_kendall(const Joint *joint)
{
    double sum = 0;
    for (size_t i = 0; i < joint->cells; i++)
        for (size_t j = 0; j < joint->cells; j++)
            sum += mass(joint, i, j) * below(joint, (double)i + 0.5, (double)j + 0.5);
    return 4 * sum - 1;
}

/* On a line, the squared distance covariance is 4 ∬ (H − F G)². */
double joint_dcor(const Joint *joint)
{
    double between = 0;
    double within[2] = { 0 };
    for (size_t i = 0; i < joint->cells; i++) {
        for (size_t j = 0; j < joint->cells; j++) {
            between += gsl_pow_2(corner(joint, i, j) - margin(joint, 0, i) * margin(joint, 1, j));
            for (size_t axis = 0; axis < 2; axis++)
                within[axis] += gsl_pow_2(margin(joint, axis, MIN(i, j)) *
                                          (1 - margin(joint, axis, MAX(i, j))));
        }
    }
    return sqrt(between / sqrt(within[0] * within[1]));
}

double joint_mi(const Joint *joint)
{
    const double bins = (double)joint->bins;
    g_autofree double *x = NEW(double, joint->bins + 1);
    g_autofree double *y = NEW(double, joint->bins + 1);
    for (size_t b = 1; b <= joint->bins; b++) {
        x[b] = radius(joint, 0, 0, (double)b / bins);
        y[b] = radius(joint, 1, 0, (double)b / bins);
    }
    double sum = 0;
    for (size_t i = 0; i < joint->bins; i++) {
        for (size_t j = 0; j < joint->bins; j++) {
            const double p = below(joint, x[i + 1], y[j + 1]) - below(joint, x[i], y[j + 1]) -
                             below(joint, x[i + 1], y[j]) + below(joint, x[i], y[j]);
            sum += p > 0 ? p * log(p * bins * bins) : 0;
        }
    }
    return sum;
}

typedef struct {
    double least, step;
} Axis;

static Axis axis_over(const Bivariate *parts, size_t count, size_t axis)
{
    double least = INFINITY;
    double most = -INFINITY;
    for (const Bivariate *part = parts; part < parts + count; part++) {
        least = fmin(least, part->mean[axis] - REACH * part->sd[axis]);
        most = fmax(most, part->mean[axis] + REACH * part->sd[axis]);
    }
    return (Axis){ least, (most - least) / CELLS };
}

/* A normal's probability below each line of the axis. The outer cells take in the tails. */
static void normal_below(const Axis *axis, double mean, double sd, double *out)
{
    out[0] = 0;
    for (size_t i = 1; i < CELLS; i++) {
        const double past = axis->least + (double)i * axis->step - mean;
        out[i] = fabs(past) >= REACH * sd ? past > 0 : erfc(-past / sd * M_SQRT1_2) / 2;
    }
    out[CELLS] = 1;
}

/* Adds to row i + 1 the probability that x is in cell i and y below each line. */
static void add_part(double *table, const Axis *axes, const Bivariate *part)
{
    const double slope = part->sd[0] > 0 ? part->covariance / gsl_pow_2(part->sd[0]) : 0;
    const double left = sqrt(fmax(gsl_pow_2(part->sd[1]) - slope * part->covariance, 0));
    double x[LINES];
    double y[LINES];
    normal_below(&axes[0], part->mean[0], part->sd[0], x);
    normal_below(&axes[1], part->mean[1], part->sd[1], y);
    for (size_t i = 0; i < CELLS; i++) {
        const double weight = part->weight * (x[i + 1] - x[i]);
        const double middle = axes[0].least + ((double)i + 0.5) * axes[0].step;
        if (weight > 0 && slope != 0)
            normal_below(&axes[1], part->mean[1] + slope * (middle - part->mean[0]), left, y);
        for (size_t j = 0; weight > 0 && j < LINES; j++)
            table[(i + 1) * LINES + j] += weight * y[j];
    }
}

double joint_evaluate(JointMeasure *measure, const Bivariate *parts, size_t count, size_t bins)
{
    const Axis axes[] = { axis_over(parts, count, 0), axis_over(parts, count, 1) };
    if (!(axes[0].step > 0 && axes[1].step > 0))
        return NAN;
    g_autofree double *table = NEW(double, (size_t)LINES *LINES);
    for (size_t i = 0; i < count; i++)
        add_part(table, axes, &parts[i]);
    for (size_t i = LINES; i < (size_t)LINES * LINES; i++)
        table[i] += table[i - LINES];
    const double fine = measure(&(Joint){ table, CELLS, bins });
    const double coarse = measure(&(Joint){ table, CELLS / 2, bins });
    return fabs(fine - coarse) < tolerance ? round(fine * 1e4) / 1e4 : NAN;
}
