#include "topic/pair/drivers.h"

#include "adjust/bend.h"
#include "base/numeric.h"
#include "settings/command_line.h"
#include "settings/lists.h"
#include "topic/pair/driver_screen.h"
#include "topic/pair/pair.h"
#include "topic/pair/refit.h"

enum {
    FEATURES_LISTED = 6,
    FEATURES_REFITTED = 24,
    FEWER_FEATURES_REFITTED = 8,
    SAMPLES_FOR_A_SURE_SCREEN = 10000,
    COMPONENTS_TRIED = 3,
    FEATURES_FOR_A_COMPONENT = 10,
    FEW_CELLS = 100000
};
static const double most_bytes_kept = 1e7;

const char *const driver_kind_names[DRIVER_KINDS] = { "covariate", "components", "feature" };

static void driver_clear(gpointer item)
{
    Driver *driver = item;
    g_free(driver->obstacle);
    g_clear_pointer(&driver->prepared, analysis_unref);
}

static void drivers_clear(Answer *inquiry)
{
    g_array_unref(((Drivers *)inquiry)->rows);
}

/* The present covariates, with `toggled` added or taken away, and so many components. */
static const char *adjustment_with(const Cohort *cohort, size_t toggled, size_t components)
{
    const GArray *covariates = cohort->scope->covariates;
    g_autoptr(GPtrArray) names = strings_new();
    bool adds = toggled != NOT_FOUND;
    for (size_t c = 0; c < covariates->len; c++) {
        adds &= indices_at(covariates, c) != toggled;
        if (indices_at(covariates, c) != toggled)
            strings_add(names, "%s", names_at(cohort->dataset->names, indices_at(covariates, c)));
    }
    if (adds)
        strings_add(names, "%s", names_at(cohort->dataset->names, toggled));
    if (components > 0)
        strings_add(names, "pc:%zu", components);
    g_ptr_array_add(names, NULL);
    g_autofree char *joined = g_strjoinv(",", (char **)names->pdata);
    g_autofree char *list = list_start(joined);
    return g_intern_string(list);
}

static void add_variable(Drivers *drivers, const Analysis *analysis, size_t variable,
                         bool is_adjusted)
{
    const Dataset *dataset = analysis->dataset;
    const bool is_feature = analysis->cohort->scope->is_feature[variable];
    const Driver driver = { .kind = is_feature ? DRIVER_FEATURE : DRIVER_COVARIATE,
                            .name = names_at(dataset->names, variable),
                            .is_adjusted = is_adjusted,
                            .adjustment =
                                adjustment_with(analysis->cohort, variable,
                                                settings_components(&analysis->settings)) };
    g_array_append_val(drivers->rows, driver);
}

static void add_covariates(Drivers *drivers, const Analysis *analysis)
{
    const Dataset *dataset = analysis->dataset;
    const Scope *scope = analysis->cohort->scope;
    g_autofree bool *adjusted = NEW(bool, dataset_variables(dataset));
    for (size_t c = 0; c < scope->covariates->len; c++)
        adjusted[indices_at(scope->covariates, c)] = true;
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        if (adjusted[v] || (!scope->is_feature[v] && pair_may_explain(analysis->cohort, v)))
            add_variable(drivers, analysis, v, adjusted[v]);
}

static void add_components(Drivers *drivers, const Analysis *analysis, size_t count)
{
    const size_t present = settings_components(&analysis->settings);
    g_autofree char *name = g_strdup_printf("pc:%zu", count ? count : present);
    const Driver driver = { .kind = DRIVER_COMPONENTS,
                            .name = g_intern_string(name),
                            .is_adjusted = count == 0,
                            .adjustment = adjustment_with(analysis->cohort, NOT_FOUND, count) };
    g_array_append_val(drivers->rows, driver);
}

/* Among few features a component is largely the pair itself, so fewer are tried. */
static void add_all_components(Drivers *drivers, const Analysis *analysis)
{
    const size_t p = cohort_features(analysis->cohort);
    const size_t present = settings_components(&analysis->settings);
    const size_t most = CLAMP(p / FEATURES_FOR_A_COMPONENT, 1, present + COMPONENTS_TRIED);
    if (present > 0)
        add_components(drivers, analysis, 0);
    for (size_t count = present + 1; p > 3 && count <= most; count++)
        add_components(drivers, analysis, count);
}

static bool add_features(Drivers *drivers, const BaseEdge *base, Error *err)
{
    const Analysis *analysis = base->analysis;
    if (analysis->settings.measure->is_graphical)
        return true;
    /* For these measures the closed form lacks only the folds, which matter little in a large
     * sample. */
    const bool is_sure = analysis->settings.measure->by_moments &&
                         fit_samples(analysis->fit) >= SAMPLES_FOR_A_SURE_SCREEN;
    const size_t most =
        is_sure || !refit_is_cheap(base) ? FEWER_FEATURES_REFITTED : FEATURES_REFITTED;
    g_autoptr(GArray) chosen = screen_features(analysis, &drivers->inquiry.query.edge, most, err);
    for (size_t k = 0; chosen && k < chosen->len; k++)
        add_variable(drivers, analysis, indices_at(chosen, k), false);
    drivers->screened = cohort_features(analysis->cohort) - 2;
    return chosen != NULL;
}

/* Components and graphs take long and serve every edge, so they are kept if they are small. */
static bool is_worth_keeping(const Driver *driver, const Analysis *analysis)
{
    const Penalty *penalty = analysis->network->penalty;
    return penalty ? network_memory(analysis->fit, penalty) < most_bytes_kept
                   : driver->kind == DRIVER_COMPONENTS;
}

/* Takes what does not depend on the edge from the last answer's row of the same adjustment. */
static void reuse(Driver *driver, const Drivers *earlier)
{
    for (size_t i = 0; earlier && i < earlier->rows->len; i++) {
        const Driver *old = drivers_at(earlier, i);
        if (old->adjustment != driver->adjustment)
            continue;
        driver->terms = old->terms;
        driver->prepared = old->prepared ? analysis_ref(old->prepared) : NULL;
        return;
    }
}

/* --basis auto asks the whole table whether it curves along a candidate. A large table is not asked
 * about each of the many features that are tried. */
static bool chooses_basis(const Driver *driver, const Analysis *analysis)
{
    const gsl_matrix *all = analysis->dataset->values;
    return settings_fit_options(&analysis->settings).basis->is_auto &&
           (driver->kind != DRIVER_FEATURE || all->size1 * all->size2 < FEW_CELLS);
}

/* Gives `settings` the basis that the analysis would choose if the driver were applied. */
static bool choose_basis(const BaseEdge *base, Driver *driver, AnalysisSettings *settings,
                         Progress *progress, Error *err)
{
    if (driver->terms == 0) {
        g_autoptr(Analysis) whole = refit_prepare(base, settings, progress, err);
        if (!whole)
            return false;
        driver->terms = bend_terms(whole->cohort);
        if (driver->terms == settings->basis_terms && is_worth_keeping(driver, base->analysis))
            driver->prepared = g_steal_pointer(&whole);
    }
    settings->basis = driver->terms > 1 ? spline_basis : linear_basis;
    settings->basis_terms = driver->terms;
    return true;
}

static bool measure(const RefitLoop *loop, Driver *driver, Progress *progress, Error *err)
{
    const BaseEdge *base = loop->base;
    AnalysisSettings settings = base->settings;
    settings.adjust = *driver->adjustment ? driver->adjustment : NULL;
    reuse(driver, (const Drivers *)loop->earlier);
    if (chooses_basis(driver, base->analysis) &&
        !choose_basis(base, driver, &settings, progress, err))
        return false;
    if (!is_worth_keeping(driver, base->analysis))
        return refit_edge(base, &settings, &driver->report, progress, err);
    if (!driver->prepared)
        driver->prepared = refit_prepare(base, &settings, progress, err);
    return driver->prepared &&
           refit_report(driver->prepared, base, &settings, &driver->report, err);
}

static void weigh_component(Driver *driver, const Cohort *cohort)
{
    const size_t n = cohort->values->size2;
    const double *scores = matrix_row(cohort->components, cohort->components->size1 - 1);
    double held = 0;
    double total = 0;
    size_t rising = 0;
    for (size_t f = 0; f < cohort_features(cohort); f++) {
        const double *values = matrix_row(cohort->values, f);
        const double loading = vector_dot(values, scores, n);
        const double sum = vector_sum(values, n);
        held += loading * loading;
        total += vector_dot(values, values, n) - sum * sum / (double)n;
        rising += loading > 0;
    }
    driver->share = held / total;
    driver->is_overall = cohort->components->size1 == 1 && rising == cohort_features(cohort);
}

static void refit(const RefitLoop *loop, size_t index, Progress *progress)
{

    Driver *driver = &g_array_index(((const Drivers *)loop->answer)->rows, Driver, index);
    driver->report = pair_no_report();
    Error err;
    if (!measure(loop, driver, progress, &err))
        driver->obstacle = g_strdup(err.message);
    else if (driver->kind == DRIVER_COMPONENTS && driver->prepared && !driver->is_adjusted)
        weigh_component(driver, driver->prepared->cohort);
    const double samples = (double)fit_samples(loop->base->analysis->fit);
    driver->change = driver->report.edge.estimate - loop->answer->query.edge.estimate;
    driver->lost = (size_t)fmax(samples - driver->report.samples, 0);
    driver->is_costly = 5 * (double)driver->lost > samples;
}

static gint compare_drivers(gconstpointer a, gconstpointer b)
{
    const Driver *first = a;
    const Driver *second = b;
    const int tiers[] = { first->obstacle ? 2 : first->is_costly,
                          second->obstacle ? 2 : second->is_costly };
    if (tiers[0] != tiers[1])
        return tiers[0] - tiers[1];
    return (fabs(first->change) < fabs(second->change)) -
           (fabs(first->change) > fabs(second->change));
}

/* Of many features, some move any edge by chance; a long list of them would bury the covariates. */
static void rank(Drivers *drivers)
{
    g_array_sort(drivers->rows, compare_drivers);
    for (guint row = 0; row < drivers->rows->len;) {
        const Driver *driver = drivers_at(drivers, row);
        const bool is_feature = driver->kind == DRIVER_FEATURE;
        if (is_feature && (driver->obstacle || drivers->features == FEATURES_LISTED)) {
            g_array_remove_index(drivers->rows, row);
        } else {
            drivers->features += is_feature;
            row++;
        }
    }
}

static bool check_adjustable(const Query *query, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    if (analysis->settings.basis_terms == 0)
        return fail(err, "the intercept basis removes nothing, so no adjustment moves the edge; "
                         "choose another --basis");
    return pair_check_defined(analysis, &query->edge, err);
}

static Answer *run(const Query *query, const Answer *earlier, Progress *progress, Error *err)
{
    const Analysis *analysis = query->listing->analysis;
    if (!check_adjustable(query, err))
        return NULL;
    Drivers *drivers = NEW_ANSWER(Drivers, query, drivers_clear);
    g_autoptr(Answer) answer = &drivers->inquiry;
    drivers->rows = g_array_new(FALSE, FALSE, sizeof(Driver));
    g_array_set_clear_func(drivers->rows, driver_clear);
    const BaseEdge base = base_edge_of(analysis, &query->edge);
    add_covariates(drivers, analysis);
    add_all_components(drivers, analysis);
    if (!add_features(drivers, &base, err))
        return NULL;
    const bool follows = earlier && earlier->query.listing->analysis == analysis;
    const RefitLoop loop = { "trying drivers",
                             drivers->rows->len,
                             !analysis->settings.measure->is_graphical,
                             refit,
                             &base,
                             answer,
                             follows ? earlier : NULL };
    if (!refit_each(&loop, progress, err))
        return NULL;
    rank(drivers);
    if (drivers->rows->len > 0)
        return g_steal_pointer(&answer);
    fail(err, "there is nothing else to adjust for; --meta adds a sheet of covariates");
    return NULL;
}

const InquiryKind drivers_inquiry = { run, .of_edge = true };
