#include "lesson/evaluator.h"

#include "analysis/stages.h"
#include "lesson/quantity.h"
#include "report/figures.h"
#include "settings/command_line.h"

enum { SCREEN_COLUMNS = 80, SCREEN_ROWS = 12 };

typedef struct {
    Listing *listing;
    const InquiryKind *kind; /* may be NULL */
    Answer *inquiry;
    Edge edge;
} CachedRun;

static void clear_run(CachedRun *run)
{
    g_clear_pointer(&run->inquiry, answer_unref);
    g_clear_pointer(&run->listing, listing_unref);
}

static Listing *list_edges(const Evaluator *evaluator, const Settings *settings, Stages also,
                           Error *err)
{
    g_autoptr(Analysis) analysis =
        analysis_new(&settings->analysis, (Demand){ .listed = MOST_EDGES_LISTED });

    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (size_t i = 0; i < evaluator->runs->len; i++)
        g_ptr_array_add(earlier, g_array_index(evaluator->runs, CachedRun, i).listing->analysis);
    return analysis_run_after(analysis, earlier, STAGES_OF_EDGES | also, evaluator->progress, err)
               ? listing_new(analysis, settings, MOST_EDGES_LISTED, evaluator->progress, err)
               : NULL;
}

/* The result belongs to the evaluator, until its next run. */
static const CachedRun *find_run(Evaluator *evaluator, const Settings *settings, Stages also,
                                 const InquiryKind *kind, Error *err)
{
    for (size_t i = 0; i < evaluator->runs->len; i++) {
        const CachedRun *run = &g_array_index(evaluator->runs, CachedRun, i);
        const Settings own = listing_settings(run->listing);
        if (run->kind == kind && !(also & ~run->listing->analysis->done) &&
            settings_equal(&own, settings))
            return run;
    }
    CachedRun run = { list_edges(evaluator, settings, also, err), kind, NULL, { 0 } };
    bool ok = run.listing && listing_chosen_edge(run.listing, &run.edge, err);
    if (ok && kind) {
        const Query query = { .listing = run.listing, .edge = run.edge };
        ok = (run.inquiry = inquiry_complete(kind, &query, evaluator->progress, err)) != NULL;
    }
    if (!ok) {
        clear_run(&run);
        return NULL;
    }
    g_array_append_val(evaluator->runs, run);
    return &g_array_index(evaluator->runs, CachedRun, evaluator->runs->len - 1);
}

static const Quantity *find_quantity(const char *name, Error *err)
{
    g_autoptr(GPtrArray) names = strings_new();
    for (const Quantity *quantity = quantities; quantity->name; quantity++) {
        if (text_equal(quantity->name, name))
            return quantity;
        strings_add(names, "%s", quantity->name);
    }
    g_autofree char *list = text_list(names, names->len);
    fail(err, "there is no quantity '%.30s'; choose from %s", name, list);
    return NULL;
}

/* Takes a name, which may be in quotes, from the start of what a quantity's brackets hold. */
static char *take_name(const char **text)
{
    const char *start = *text + strspn(*text, " ");
    if (!*start || *start == '-')
        return NULL;
    const bool is_quoted = *start == '\'';
    start += is_quoted;
    const size_t length = strcspn(start, is_quoted ? "'" : " ");
    *text = start + length + (start[length] != '\0');
    return g_strndup(start, length);
}

static bool ask(QuantitySource *source, const char *name, const char *changes, double *value,
                Error *err)
{
    Evaluator *evaluator = (Evaluator *)source;
    const Quantity *quantity = find_quantity(name, err);
    g_autofree char *subject = quantity && quantity->takes_name ? take_name(&changes) : NULL;
    Settings settings = *evaluator->settings;
    *value = 1;
    if (!quantity || !lesson_apply(evaluator->lesson, changes, &settings, err))
        return false;
    if (source->is_dry_run)
        return true;
    const CachedRun *run = find_run(evaluator, &settings, quantity->needs, quantity->inquiry, err);
    if (!run)
        return false;
    const Analysis *analysis = run->listing->analysis;
    const QuantityInput input = { { .listing = run->listing, .edge = run->edge },
                                  analysis_report(analysis, NULL, &run->edge),
                                  run->inquiry,
                                  subject };
    *value = quantity->read(&input, quantity->detail);
    return true;
}

Evaluator evaluator_for(const Lesson *lesson, const LessonStep *step, bool is_dry_run,
                        Progress *progress, Error *err)
{
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(CachedRun));
    g_array_set_clear_func(runs, (GDestroyNotify)clear_run);
    return (Evaluator){ { ask, is_dry_run }, lesson, &step->settings, progress, err, runs, false };
}

void evaluator_clear(Evaluator *evaluator)
{
    g_array_unref(evaluator->runs);
}

bool evaluator_try_screen(Evaluator *evaluator, const Settings *settings, Error *err)
{
    const FigureKind *kind = figure_shown(settings->view.view, settings);
    const CachedRun *run =
        find_run(evaluator, settings, kind ? kind->needs : 0, kind ? kind->inquiry : NULL, err);
    if (!run || !kind)
        return run != NULL;
    const FigureInput input = { .listing = run->listing,
                                .count = MIN(run->listing->list.count, 1),
                                .edge = run->edge,
                                .inquiry = run->inquiry,
                                .columns = SCREEN_COLUMNS,
                                .rows = SCREEN_ROWS };
    g_autoptr(Figure) figure = kind->build(&input, err);
    return figure != NULL;
}
