#include "lesson/gauge.h"

#include "analysis/stages.h"
#include "lesson/quantity.h"
#include "settings/command_line.h"
#include "topic/figures.h"

enum { SCREEN_COLUMNS = 80, SCREEN_ROWS = 12 };

typedef struct {
    Listing *listing;
    const InquiryKind *kind; /* may be NULL */
    Inquiry *inquiry;
    Edge edge;
} Run;

struct Gauge {
    Oracle oracle;
    const Lesson *lesson;
    const Settings *settings;
    Progress *progress;
    GArray *runs;
};

static void clear_run(Run *run)
{
    g_clear_pointer(&run->inquiry, inquiry_unref);
    g_clear_pointer(&run->listing, listing_unref);
}

static Listing *list_edges(const Gauge *gauge, const Settings *settings, Stages also, Error *err)
{
    g_autoptr(Analysis) analysis =
        analysis_new(&settings->analysis, (Demand){ .listed = EDGES_HELD });

    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    for (size_t i = 0; i < gauge->runs->len; i++)
        g_ptr_array_add(earlier, g_array_index(gauge->runs, Run, i).listing->analysis);
    return analysis_run_after(analysis, earlier, STAGES_OF_EDGES | also, gauge->progress, err)
               ? listing_new(analysis, settings, EDGES_HELD, gauge->progress, err)
               : NULL;
}

/* The result belongs to the gauge, until its next run. */
static const Run *find_run(Gauge *gauge, const Settings *settings, Stages also,
                           const InquiryKind *kind, Error *err)
{
    for (size_t i = 0; !also && i < gauge->runs->len; i++) {
        const Run *run = &g_array_index(gauge->runs, Run, i);
        const Settings own = listing_settings(run->listing);
        if (run->kind == kind && settings_equal(&own, settings))
            return run;
    }
    Run run = { list_edges(gauge, settings, also, err), kind, NULL, { 0 } };
    bool ok = run.listing && listing_chosen_edge(run.listing, &run.edge, err);
    if (ok && kind) {
        const Query query = { .listing = run.listing, .edge = run.edge };
        ok = (run.inquiry = inquiry_complete(kind, &query, gauge->progress, err)) != NULL;
    }
    if (!ok) {
        clear_run(&run);
        return NULL;
    }
    g_array_append_val(gauge->runs, run);
    return &g_array_index(gauge->runs, Run, gauge->runs->len - 1);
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

static bool ask(Oracle *oracle, const char *name, const char *changes, double *value, Error *err)
{
    Gauge *gauge = (Gauge *)oracle;
    const Quantity *quantity = find_quantity(name, err);
    Settings settings = *gauge->settings;
    *value = 1;
    if (!quantity || !lesson_apply(gauge->lesson, changes, &settings, err))
        return false;
    if (oracle->is_dry)
        return true;
    const Run *run = find_run(gauge, &settings, 0, quantity->inquiry, err);
    if (!run)
        return false;
    const Analysis *analysis = run->listing->analysis;
    const Reading reading = { { .listing = run->listing, .edge = run->edge },
                              analysis_report(analysis, analysis->verdict->correction, &run->edge),
                              run->inquiry };
    *value = quantity->read(&reading, quantity->detail);
    return true;
}

Gauge *gauge_new(const Lesson *lesson, const Settings *settings, bool is_dry, Progress *progress)
{
    Gauge *gauge = NEW(Gauge, 1);
    *gauge = (Gauge){
        { ask, is_dry }, lesson, settings, progress, .runs = g_array_new(FALSE, FALSE, sizeof(Run))
    };
    g_array_set_clear_func(gauge->runs, (GDestroyNotify)clear_run);
    return gauge;
}

void gauge_free(Gauge *gauge)
{
    g_array_unref(gauge->runs);
    g_free(gauge);
}

Oracle *gauge_oracle(Gauge *gauge)
{
    return &gauge->oracle;
}

bool gauge_try_screen(Gauge *gauge, const Settings *settings, Error *err)
{
    const FigureKind *kind = figure_shown(settings->view.view, settings);
    const Run *run =
        find_run(gauge, settings, kind ? kind->needs : 0, kind ? kind->inquiry : NULL, err);
    if (!run || !kind)
        return run != NULL;
    const FigureInput subject = { .listing = run->listing,
                                  .count = MIN(run->listing->list.count, 1),
                                  .edge = run->edge,
                                  .inquiry = run->inquiry,
                                  .columns = SCREEN_COLUMNS,
                                  .rows = SCREEN_ROWS };
    g_autoptr(Figure) figure = kind->build(&subject, err);
    return figure != NULL;
}
