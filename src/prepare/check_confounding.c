/* The check for covariates that go with the group. */
#include "prepare/checked_covariate.h"
#include "prepare/people.h"

#include <math.h>

enum { MOST_CONFOUNDERS = 5 };

/* A finding must be both large, as a share of variance, and beyond chance. */
static const double confounding_share = 0.15, chance = 0.005;

static void append_cell(GString *line, const char *text, int width, bool to_right)
{
    g_autofree char *shown = text_shorten(text, width);
    const int padding = width - text_width(shown);
    g_string_append_printf(line, "%*s%s%*s", to_right ? padding + 2 : 0, "", shown,
                           to_right ? 0 : padding, "");
}

/* A row of counts for each level, or one of means, and a column for each group. */
static void cross_tabulate(const Checker *checker, const CheckedCovariate *group,
                           const CheckedCovariate *covariate, GPtrArray *lines)
{
    enum { LABEL_WIDTH = 18, CELL_WIDTH = 12 };
    GString *head = g_string_new(NULL);
    append_cell(head, names_at(checker->dataset->names, covariate->variable), LABEL_WIDTH, false);
    for (size_t g = 0; g < group->levels->count; g++)
        append_cell(head, names_at(group->levels->labels, g), CELL_WIDTH, true);
    g_ptr_array_add(lines, g_string_free(head, FALSE));
    const Levels *levels = covariate->levels;
    for (size_t level = 0; level < (levels ? levels->count : 1); level++) {
        GString *line = g_string_new(NULL);
        append_cell(line, levels ? names_at(levels->labels, level) : "mean", LABEL_WIDTH, false);
        for (size_t g = 0; g < group->levels->count; g++) {
            double sum = 0;
            size_t count = 0;
            for (size_t i = 0; i < checker->n; i++) {
                const double value = covariate->values[i];
                if (group->values[i] == (double)g &&
                    (levels ? value == (double)level : !isnan(value))) {
                    sum += value;
                    count++;
                }
            }
            const Numeral cell =
                levels ? text_count(count) : text_estimate(sum / (double)count, 0, false);
            append_cell(line, cell.text, CELL_WIDTH, true);
        }
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
}

static void report_confounder(Checker *checker, const CheckedCovariate *group,
                              const CheckedCovariate *covariate, double share)
{
    const char *name = names_at(checker->dataset->names, covariate->variable);
    const char *group_name = names_at(checker->dataset->names, group->variable);
    const bool is_complete = share > 1 - 1e-9;
    if (!is_complete && scope_adjusts_for(checker->scope, covariate->variable))
        return;
    Finding *finding =
        is_complete
            ? checker_add(checker, FINDING_CONFOUNDED,
                          "%s is wholly confounded with %s: no adjustment can tell them apart.",
                          name, group_name)
            : checker_add(checker, FINDING_CONFOUNDED,
                          "%s is confounded with %s (R² %.2f), so a contrast may be due to it.",
                          name, group_name, share);
    cross_tabulate(checker, group, covariate, finding->details);
    finding->mend = is_complete ? NULL : covariate_mend(checker, covariate->variable);
    /* What wholly follows the group is most often the group itself under another name. */
    finding->is_grave = !is_complete && !checker_has_grave(checker, FINDING_CONFOUNDED);
}

/* The cohort's groups as a factor, whose levels need not be the column's. */
static void read_groups(const Checker *checker, const Cohort *cohort, CheckedCovariate *group)
{
    *group = (CheckedCovariate){ cohort->scope->group, NEW(double, checker->n), NEW(Levels, 1),
                                 cohort->group_count };
    *group->levels = (Levels){ cohort->group_count, NULL, names_new() };
    for (size_t g = 0; g < cohort->group_count; g++) {
        names_add(group->levels->labels, cohort->groups[g].label);
        for (size_t i = 0; i < cohort->groups[g].members->len; i++)
            group->values[indices_at(cohort->groups[g].members, i)] = (double)g;
    }
}

/* Regresses membership of each group on the covariate. The share is the mean of theirs, and the
 * p-value the least, with Bonferroni's correction. Of two groups, either says it all. */
static Explained explain_groups(const CheckedCovariate *group, const CheckedCovariate *covariate,
                                size_t n)
{
    const size_t count = group->classes == 2 ? 1 : group->classes;
    g_autofree double *is_member = NEW(double, n);
    Explained all = { 0, 1 };
    for (size_t g = 0; g < count; g++) {
        for (size_t i = 0; i < n; i++)
            is_member[i] = group->values[i] == (double)g;
        const Explained one = covariate_explain(is_member, covariate, n);
        all = (Explained){ all.share + one.share / (double)count,
                           fmin(all.p, one.p * (double)count) };
    }
    return all;
}

void check_confounding(Checker *checker)
{
    const Cohort *cohort = checker->subject->cohort;
    g_auto(CheckedCovariate) group = { 0 };
    if (!cohort || cohort->group_count < 2)
        return;
    read_groups(checker, cohort, &group);
    g_autoptr(GArray) candidates = covariate_candidates(checker);
    const size_t most = (size_t)checker->findings->len + MOST_CONFOUNDERS;
    for (size_t c = 0; c < candidates->len && checker->findings->len < most; c++) {
        g_auto(CheckedCovariate) covariate = { 0 };
        if (!covariate_read(checker, indices_at(candidates, c), &covariate))
            continue;
        const Explained explained = explain_groups(&group, &covariate, checker->n);
        if (explained.share >= confounding_share && explained.p * candidates->len < chance)
            report_confounder(checker, &group, &covariate, explained.share);
    }
}
