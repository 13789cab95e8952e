/* Random settings on awkward data. Each case gives a result that obeys the invariants, or a
 * message. CORRLENS_SEED is the first case, and CORRLENS_CASES their number. Each runs in a process
 * of its own, so that one run reports every crash; a failed case leaves its folder. */
#include "awkward.h"
#include "settings/command_line.h"

#include "analysis/stages.h"
#include "base/numeric.h"
#include "cli/verbs.h"
#include "draw/picture.h"
#include "draw/rendering.h"
#include "report/view_table.h"
#include "state/session.h"

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { USUAL_CASES = 80, MOST_SETTINGS = 9, PATIENCE_SECONDS = 120, REFUSED = 70, FAULT = 71 };

/* Keeps the repeated analyses short. */
#define BRIEFLY "--resamples 20 --replicates 2 --threads 1"

#define expect(condition, ...) ((condition) ? (void)0 : fault(__VA_ARGS__))

static G_GNUC_NORETURN G_GNUC_PRINTF(1, 2) void fault(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    fprintf(stderr, "%s\n", text);
    _exit(FAULT);
}

/* What printf makes of a missing number or string. */
static void check_text(const char *what, const char *text)
{
    expect(g_utf8_validate(text, -1, NULL) &&
               !g_regex_match_simple("\\b(nan|inf)\\b|\\(null\\)", text, G_REGEX_RAW, 0),
           "%s: %.2000s", what, text);
}

static void check_file(const char *what, const char *path)
{
    g_autofree char *text = NULL;
    expect(g_file_get_contents(path, &text, NULL, NULL), "%s wrote no file", what);
    check_text(what, text);
    unlink(path);
}

/* Passes `ok` on. A refusal must have filled in the error, which starts empty. */
static bool explained(bool ok, const char *what, const Error *err)
{
    if (!ok) {
        expect(strchr(err->message, ' ') && err->kind != ERROR_CANCELLED, "%s gave no reason",
               what);
        check_text(what, err->message);
    }
    return ok;
}

static Settings with(const Settings *settings, SettingId id, const char *text)
{
    Settings changed = *settings;
    Error err;
    require(settings_set(&changed, id, text, &err));
    return changed;
}

static Listing *list_edges(const Settings *settings, Error *err)
{
    g_autoptr(Analysis) analysis = test_analysis_new(settings);
    return analysis_run(analysis, STAGES_SHOWN, NULL, err)
               ? listing_new(analysis, settings, MOST_EDGES_LISTED, NULL, err)
               : NULL;
}

static void check_edges(const Listing *listing)
{
    for (size_t row = 0; row < listing->list.count; row++) {
        const EdgeReport report = listing_report(listing, row);
        const Uncertainty *u = &report.uncertainty;
        expect(!isnan(report.edge.estimate) || (report.kept != 1 && isnan(u->p)),
               "row %zu is undefined, yet kept or tested", row);
        expect(!(u->p < 0 || u->p > 1 || report.p_adjusted > 1 ||
                 report.p_adjusted < u->p * (1 - 1e-9)),
               "row %zu has p = %g, adjusted %g", row, u->p, report.p_adjusted);
        expect(!(u->lower > u->upper), "row %zu has its limits crossed", row);
    }
}

static bool is_near(double a, double b, double tolerance)
{
    return a == b || (isnan(a) && isnan(b)) || fabs(a - b) <= tolerance * MAX(1, fabs(a));
}

static void check_same(const char *what, const Listing *listing, const Listing *other)
{
    expect(listing->list.count == other->list.count, "%s lists other edges", what);
    /* A lasso that starts from an earlier fit stops at another point within its tolerance. */
    const double tolerance = listing->analysis->settings.measure->is_graphical ? 1e-4 : 0;
    for (size_t row = 0; row < listing->list.count; row++) {
        const EdgeReport a = listing_report(listing, row);
        const EdgeReport b = listing_report(other, row);
        expect(edge_pair(&a.edge) == edge_pair(&b.edge) &&
                   is_near(a.edge.estimate, b.edge.estimate, tolerance) &&
                   is_near(a.p_adjusted, b.p_adjusted, tolerance) && is_near(a.kept, b.kept, 0),
               "%s changes row %zu", what, row);
    }
}

static void check_rerun(const char *what, const Listing *listing, const Settings *settings)
{
    Error err;
    g_autoptr(Listing) other = list_edges(settings, &err);
    expect(other, "%s fails: %s", what, err.message);
    check_same(what, listing, other);
}

/* Whether the settings themselves depend on what is disguised: random draws go by position, ties
 * in variance go by column, and some steps work in the data's own units. */
static bool should_see_through(const Settings *settings, Disguise disguise)
{
    const ReadOptions *read = &settings->analysis.read;
    if (disguise == ROWS_REVERSED)
        return !settings_use_resampling(&settings->analysis) && !read->skip && !read->header &&
               !g_ascii_isdigit(*setting_text(settings, SET_FOLDS)) &&
               !text_equal(setting_text(settings, SET_LAMBDA), "stars");
    if (disguise == COLUMNS_REVERSED)
        return !settings->analysis.top_variance && !settings_use_resampling(&settings->analysis);
    return !settings->analysis.top_variance && !settings_components(&settings->analysis) &&
           !settings->analysis.read.na && !settings->analysis.where &&
           text_among(setting_text(settings, SET_TRANSFORM), "none");
}

static void check_edge_in(const char *what, const Analysis *other, const Listing *listing,
                          size_t row, bool has_units)
{
    const EdgeReport a = listing_report(listing, row);
    const Cohort *cohort = listing->analysis->cohort;
    g_autofree char *pair = g_strconcat(cohort_feature_name(cohort, a.edge.from), ",",
                                        cohort_feature_name(cohort, a.edge.to), NULL);
    size_t from = 0;
    size_t to = 0;
    Error err;
    expect(analysis_find_pair(other, pair, &from, &to, &err), "%s loses %s", what, pair);
    const EdgeReport b = report_of(other, from, to);
    expect((has_units || is_near(a.edge.estimate, b.edge.estimate, 1e-3)) &&
               is_near(a.uncertainty.p, b.uncertainty.p, 1e-3),
           "%s moves %s from %g (p = %g) to %g (p = %g)", what, pair, a.edge.estimate,
           a.uncertainty.p, b.edge.estimate, b.uncertainty.p);
}

static void check_disguises(const Awkward *data, const Listing *listing)
{
    static const char *const files[] = { [ROWS_REVERSED] = "rows.csv",
                                         [COLUMNS_REVERSED] = "columns.csv",
                                         [OTHER_UNITS] = "units.csv" };
    /* A lasso has no one solution where a feature has a copy. */
    const Penalty *penalty = listing->analysis->settings.penalty;
    if (data->has_copy && penalty && penalty->path)
        return;
    for (Disguise disguise = ROWS_REVERSED; disguise <= OTHER_UNITS; disguise++) {
        const Settings own = listing_settings(listing);
        Settings settings = with(&own, SET_PIN, "");
        if (!should_see_through(&settings, disguise))
            continue;
        awkward_write(data, disguise, files[disguise]);
        settings.analysis.read.path = g_intern_string(files[disguise]);
        Error err;
        g_autoptr(Listing) other = list_edges(&settings, &err);
        expect(other, "%s fails: %s", files[disguise], err.message);
        for (size_t row = 0; row < listing->list.count; row++)
            check_edge_in(files[disguise], other->analysis, listing, row,
                          text_equal(setting_text(&settings, SET_EDGE), "covariance"));
    }
}

static void await(Session *session, int wake_fd)
{
    session_inquire(session);
    for (char byte = 0; session_progress(session); session_inquire(session))
        if (!session_poll(session))
            require(read(wake_fd, &byte, 1) == 1);
}

/* The view's figure at some size, now and then through gnuplot, and its table. */
static void check_view(const Session *session, Random *random)
{
    const FigureKind *kind = NULL;
    FigureInput input;
    Error err = { 0 };
    check_text("the explorer", session->message ? session->message : "");
    if (!session_find_figure(session, &kind, &input, &err))
        return;
    const Pane pane = { .columns = 20 + (int)random_index(random, 100),
                        .rows = 5 + (int)random_index(random, 40) };
    input.columns = pane.columns;
    input.rows = pane.rows;
    input.has_cursor = true;
    input.in_pixels = pane.columns % 2;
    g_autoptr(Figure) figure = kind->build(&input, &err);
    if (explained(figure, kind->name, &err) && one_in(random, 12)) {
        const Raster raster = { input.in_pixels ? &protocols[GRAPHICS_SIXEL] : NULL, 6, 13,
                                .widest = 50, .colours = 16 };
        g_autoptr(Rendering) cells = rendering_new(figure, &pane, &raster, NULL, &err);
        expect(cells, "%s in %d × %d cells: %s", kind->name, pane.columns, pane.rows, err.message);
    }
    const ViewTable *table = view_table(session->view);
    if (table && explained(table->write(&input, "view.tsv", NULL, &err), table->name, &err))
        check_file(table->name, "view.tsv");
}

/* The explorer comes to the settings from others, so that its cache is put to work. */
static void check_explorer(const Listing *listing, Random *random)
{
    const Settings own = listing_settings(listing);
    const Settings *settings = &own;
    Settings before = *settings;
    const SettingId id = awkward_setting(random);
    g_autofree char *value = awkward_value(random, id);
    settings_set(&before, id, value, NULL);
    int wake[2];
    require(pipe(wake) == 0);
    g_autoptr(Session) session = session_new(&before, wake[1]);
    await(session, wake[0]);
    const Settings wanted = with(settings, SET_VIEW, "");
    session_request(session, &wanted, REQUEST_WHOLE_SCREEN);
    await(session, wake[0]);
    g_autofree char *what =
        g_strdup_printf("the explorer, after --%s %s,", setting_table[id].name, value);
    expect(session->shown && !session->failed, "%s fails: %s", what, session->failure.message);
    check_same(what, listing, session->shown);
    for (View view = 0; view < VIEW_COUNT; view++) {
        session_set_view(session, view);
        await(session, wake[0]);
        check_view(session, random);
    }
}

static bool run_verb(const Verb *verb, const FigureKind *figure, const Settings *settings)
{
    g_autoptr(GString) remarks = g_string_new(NULL);
    const Request request = { .settings = *settings, .figure = figure, .remarks = remarks };
    const char *what = figure ? figure->name : verb->name;
    Error err = { 0 };
    const bool ok = explained(verb_run(verb, request, &err), what, &err);
    check_text(what, remarks->str);
    return ok;
}

static const char *output_of(const Verb *verb)
{
    const char *named = strstr(verb->usage, "-o FILE.");
    if (named)
        return named + strlen("-o ");
    if (verb->takes_figure)
        return "figure.gp";
    return strstr(verb->usage, "-o DIR") ? "folder" : "table";
}

/* `listing` is NULL if the settings give no edges; a verb may still have something to say. */
static void check_verb(const Verb *verb, const Settings *settings, const Listing *listing)
{
    const char *path = output_of(verb);
    const Settings writing = with(settings, SET_OUTPUT, path);
    for (size_t i = 0; verb->takes_figure && figure_kinds[i]; i++)
        if (run_verb(verb, figure_kinds[i], &writing))
            check_file(figure_kinds[i]->name, path);
    if (verb->takes_figure || !run_verb(verb, NULL, &writing) || text_equal(path, "folder"))
        return;
    if (verb->run == verb_save && listing) {
        const Settings saved = settings_from(path);
        check_rerun("the saved analysis", listing, &saved);
    }
    check_file(verb->name, path);
}

static void check_invariants(const Listing *listing, const Awkward *data, Random *random)
{
    const Settings own = listing_settings(listing);
    const Settings *settings = &own;
    check_edges(listing);
    const Settings threaded = with(settings, SET_THREADS, "3");
    if (one_in(random, 3))
        check_rerun("--threads 3", listing, &threaded);
    g_autofree char *line = settings_command_line(settings);
    const Settings retyped = settings_from(line);
    check_rerun("the command line", listing, &retyped);
    if (!settings->analysis.demo)
        check_disguises(data, listing);
    check_explorer(listing, random);
}

static bool parse(const char *line, Settings *settings, Error *err)
{
    g_auto(GStrv) words = NULL;
    require(g_shell_parse_argv(line, NULL, &words, NULL));
    *settings = settings_initial();
    return settings_parse(settings, words, err);
}

/* Most settings that are plainly wrong are taken back, or few cases would give a result. */
static void add_setting(GString *line, Random *random)
{
    const SettingId id = awkward_setting(random);
    g_autofree char *value = awkward_value(random, id);
    g_autofree char *quoted = g_shell_quote(value);
    const size_t length = line->len;
    g_string_append_printf(line, " --%s=%s", setting_table[id].name, quoted);
    Settings settings;
    Error err;
    const bool is_wrong = !parse(line->str, &settings, &err) ||
                          !settings_check(&settings.analysis, &err) ||
                          (settings.analysis.demo && setting_table[id].names_columns);
    if (is_wrong && !one_in(random, 10))
        g_string_truncate(line, length);
}

static char *draw_line(const Awkward *data, Random *random)
{
    g_autofree char *demo = one_in(random, 4) ? awkward_demo(random) : NULL;
    GString *line = g_string_new(demo ? demo : "data.csv --id id --covariates z");
    g_string_append(line, !demo && data->is_paired ? " --cluster person " BRIEFLY : " " BRIEFLY);
    for (size_t left = random_index(random, MOST_SETTINGS + 1); left > 0; left--)
        add_setting(line, random);
    return g_string_free(line, FALSE);
}

/* Whether the case gave edges. */
static bool run_case(const char *line, const Awkward *data, Random *random)
{
    awkward_write(data, AS_DRAWN, "data.csv");
    Settings settings;
    Error err = { 0 };
    if (!explained(parse(line, &settings, &err), "the command line", &err))
        return false;
    g_autoptr(Listing) listing = list_edges(&settings, &err);
    if (explained(listing, "the analysis", &err))
        check_invariants(listing, data, random);
    /* A report runs gnuplot several times. */
    for (const Verb *verb = verbs; verb->name; verb++)
        if (verb->run && (verb->run != verb_report || one_in(random, 12)))
            check_verb(verb, &settings, listing);
    return listing != NULL;
}

/* 0 for a result, REFUSED for a message, and anything else for a fault. */
static int try_case(uint32_t seed)
{
    Random random;
    random_seed(&random, seed);
    scratch_enter();
    const Awkward data = awkward_data(&random);
    g_autofree char *line = draw_line(&data, &random);
    const pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_SECONDS);
        exit(run_case(line, &data, &random) ? 0 : REFUSED);
    }
    int status = 0;
    require(child > 0 && waitpid(child, &status, 0) == child);
    const int outcome = WIFEXITED(status) ? WEXITSTATUS(status) : FAULT;
    g_autofree char *folder = g_get_current_dir();
    if (outcome == 0 || outcome == REFUSED)
        scratch_remove();
    else
        fprintf(stderr, "FAILED (%s): CORRLENS_SEED=%u, in %s: %s\n\n",
                WIFSIGNALED(status) ? g_strsignal(WTERMSIG(status)) : "see above", seed, folder,
                line);
    return outcome;
}

int main(void)
{
    support_setup(NULL);
    const uint32_t first = number_from("CORRLENS_SEED", 1);
    const uint32_t cases = number_from("CORRLENS_CASES", USUAL_CASES);
    uint32_t results = 0;
    uint32_t refusals = 0;
    for (uint32_t i = 0; i < cases; i++) {
        const int outcome = try_case(first + i);
        results += outcome == 0;
        refusals += outcome == REFUSED;
    }
    printf("%u results, %u refusals, %u faults\n", results, refusals, cases - results - refusals);
    /* A run of refusals alone would have checked very little. */
    return results + refusals == cases && (cases < USUAL_CASES || results > cases / 5) ? 0 : 1;
}
