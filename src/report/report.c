#include "report/report.h"

#include "analysis/data_review.h"
#include "base/path.h"
#include "report/methods.h"
#include "report/report_parts.h"
#include "settings/command_line.h"
#include "settings/inputs.h"
#include "table/markup.h"
#include "table/output.h"
#include "words/data_wording.h"
#include "words/ends_wording.h"
#include "words/resampled_wording.h"
#include "words/rewiring_wording.h"
#include "words/wording.h"

static const char style[] =
    "body { margin: 0 auto; padding: 2.5rem 1.5rem; max-width: 56rem; color: #1d232a;\n"
    "  background: #fff; font: 1rem/1.55 system-ui, sans-serif; overflow-wrap: break-word }\n"
    "h1 { margin: 0; font-size: 2rem; line-height: 1.2 }\n"
    "h2 { margin: 2.5rem 0 1rem; padding-bottom: .25rem; border-bottom: 1px solid #d5dbe1;\n"
    "  font-size: 1.3rem; break-after: avoid }\n"
    "h3 { margin: 1.4rem 0 .3rem; font-size: 1rem; break-after: avoid }\n"
    "h3 + *, dd { margin: 0 }\n"
    ".estimand { margin: .5rem 0 1.25rem; font-size: 1.15rem }\n"
    "dl { display: flex; flex-wrap: wrap; gap: .75rem; margin: 0 0 1.25rem }\n"
    "dl div { flex: 1 1 8rem; padding: .5rem .9rem; border-top: 3px solid #2f80c8;\n"
    "  background: #f3f6f9 }\n"
    "dd { font-size: 1.45rem; font-weight: 600 }\n"
    "dt, figcaption, .aside, footer { color: #56616c; font-size: .9rem }\n"
    "nav a { margin-right: 1.25rem; color: #1f66a5 }\n"
    ".warning { padding: .5rem .9rem; border-left: 4px solid #d55e00; background: #fdf3ec }\n"
    "figure { margin: 1.5rem 0 2.25rem; text-align: center; break-inside: avoid }\n"
    "figcaption { margin: .25rem auto 0; max-width: 44rem }\n"
    "img { max-width: 100% }\n"
    ".wide { overflow-x: auto }\n"
    "table { width: 100%; border-collapse: collapse; font-size: .875rem;\n"
    "  font-variant-numeric: tabular-nums }\n"
    "th, td { padding: .2rem .5rem; border-bottom: 1px solid #e6eaee; text-align: right }\n"
    "th { border-bottom: 2px solid #1d232a; vertical-align: bottom }\n"
    "td { white-space: nowrap }\n"
    "tr { break-inside: avoid }\n"
    "#edges + p { break-after: avoid }\n"
    "tr > :nth-child(-n+2) { min-width: 5em; text-align: left; white-space: normal;\n"
    "  overflow-wrap: anywhere }\n"
    ".nodes tr > :nth-child(2) { min-width: 0; text-align: right; white-space: nowrap }\n"
    ".kept { background: #fdf3ec }\n"
    ".kept > :last-child { font-weight: 600 }\n"
    "li { margin: .3rem 0 }\n"
    "code, pre { font: .85rem/1.45 ui-monospace, monospace }\n"
    "pre { margin: .5rem 0; padding: .6rem .9rem; background: #f3f6f9; white-space: pre-wrap;\n"
    "  break-inside: avoid }\n"
    "footer { margin-top: 3rem }\n"
    "@page { margin: 18mm }\n"
    "@media print { html { font-size: 10pt } body { padding: 0; max-width: none }\n"
    "  nav { display: none } .wide { overflow: visible } img { zoom: .75 }\n"
    "  h2 { margin-top: 1.5rem } figure { margin: 1rem 0 } table { font-size: .8rem } }\n";

bool report_is_named(const char *path)
{
    return path_ends(path, ".html .htm");
}

static const Analysis *analysis_of(const Snapshot *snapshot)
{
    return snapshot->input.listing->analysis;
}

static void add_count(GString *page, const char *name, size_t count)
{
    markup_append(page, "<div><dt>%s</dt><dd>%s</dd></div>\n", name, text_count(count).text);
}

static void add_counts(GString *page, const Analysis *analysis)
{
    g_string_append(page, "<dl>\n");
    add_count(page, "samples", fit_samples(analysis->fit));
    if (analysis->cohort->people)
        add_count(page, "people", fit_people(analysis->fit));
    const size_t traits = wording_count_traits(analysis->cohort);
    add_count(page, analysis->settings.collapses ? "modules" : "features",
              cohort_features(analysis->cohort) - traits);
    if (traits > 0)
        add_count(page, traits == 1 ? "trait" : "traits", traits);
    add_count(page, test_has_p(analysis->network->test) ? "edges tested" : "edges estimated",
              analysis_family_size(analysis));
    g_autofree char *rule = threshold_label(analysis->verdict->threshold);
    g_autofree char *kept = g_strconcat("kept by ", rule, NULL);
    if (analysis->verdict->decision.decides)
        add_count(page, kept, analysis->verdict->decision.kept);
    g_string_append(page, "</dl>\n");
}

/* Takes over `notes`. */
static void add_warnings(GString *page, GPtrArray *notes)
{
    for (size_t i = 0; i < notes->len; i++)
        if (g_str_has_prefix(notes->pdata[i], WARNING))
            markup_append(page, "<p class=\"warning\">%s</p>\n", (const char *)notes->pdata[i]);
    g_ptr_array_unref(notes);
}

static void add_head(GString *page, const Analysis *analysis)
{
    g_autofree char *source = wording_source(&analysis->settings);
    g_autofree char *estimand = wording_estimand(analysis);
    markup_append(page,
                  "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" "
                  "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                  "<title>%s: a corrlens report</title>\n",
                  source);
    g_string_append_printf(page, "<style>\n%s</style>\n</head>\n<body>\n", style);
    markup_append(page, "<h1>%s</h1>\n<p class=\"estimand\">%s</p>\n", source, estimand);
    add_warnings(page, wording_findings(analysis));
    add_counts(page, analysis);
    g_autoptr(GPtrArray) results = wording_choices(analysis);
    if (rewiring_known(analysis))
        g_ptr_array_add(results, wording_wholes(analysis, rewiring_known(analysis)));
    g_ptr_array_extend_and_steal(results, methods_other_results(analysis));
    if (analysis->network->permutations)
        g_ptr_array_insert(results, 0, wording_resampling(analysis));
    for (size_t i = 0; i < results->len; i++) {
        g_autofree char *result = text_clean(results->pdata[i]);
        markup_append(page, "<p>%s</p>\n", result);
    }
    add_warnings(page, wording_notes(analysis));
}

static bool add_methods(GString *page, const Snapshot *snapshot, Progress *progress G_GNUC_UNUSED,
                        Error *err G_GNUC_UNUSED)
{
    g_autofree char *methods = methods_paragraph(analysis_of(snapshot));
    g_autofree char *limits = methods_limits(analysis_of(snapshot));
    markup_append(page,
                  "<p class=\"methods\">%s</p>\n<h3>Limits</h3>\n<p class=\"limits\">%s</p>\n",
                  methods, limits);
    return true;
}

static void add_list(GString *page, const char *title, const GPtrArray *items)
{
    if (items->len == 0)
        return;
    markup_append(page, "<h3>%s</h3>\n<ul>\n", title);
    for (size_t i = 0; i < items->len; i++) {
        g_autofree char *item = text_clean(items->pdata[i]);
        markup_append(page, "<li>%s</li>\n", item);
    }
    g_string_append(page, "</ul>\n");
}

static void add_finding(GString *page, const Finding *finding)
{
    markup_append(page, "<li>%s", finding->sentence);
    for (size_t i = 0; i < finding->details->len; i++)
        markup_append(page, i ? "\n%s" : "<pre>%s", (const char *)finding->details->pdata[i]);
    g_string_append(page, finding->details->len ? "</pre></li>\n" : "</li>\n");
}

static bool add_checks(GString *page, const Snapshot *snapshot, Progress *progress, Error *err)
{
    g_autoptr(DataReview) review =
        data_review_new(snapshot->input.listing->analysis, progress, err);
    if (!review)
        return false;
    const GPtrArray *findings = review->findings;
    g_string_append(page, findings->len ? "<ul>\n" : "<p>The checks found nothing wrong.</p>\n");
    for (size_t i = 0; i < findings->len; i++)
        add_finding(page, findings->pdata[i]);
    g_string_append(page, findings->len ? "</ul>\n" : "");
    g_autoptr(GPtrArray) notes = wording_notes(review->analysis);
    add_list(page, "Notes", notes);
    add_list(page, "How the data were read", review->analysis->dataset->reading);
    return true;
}

static bool add_command(GString *page, const Snapshot *snapshot, Progress *progress G_GNUC_UNUSED,
                        Error *err G_GNUC_UNUSED)
{
    Settings settings = snapshot->settings;
    settings.view.output = settings.analysis.checksum = NULL;
    g_autofree char *arguments = settings_command_line(&settings);
    g_autofree char *valid = g_utf8_make_valid(arguments, -1);
    markup_append(page,
                  "<p>This opens the analysis. With <code>edges</code> or <code>report</code> as "
                  "its second word, it writes the table or this page.</p>\n"
                  "<pre class=\"command\">corrlens %s</pre>\n",
                  valid);
    inputs_record_sums(&settings.analysis, analysis_of(snapshot)->dataset,
                       analysis_of(snapshot)->list_stamps);
    if (inputs_were_changed(&settings.analysis))
        g_string_append(page, "<p class=\"warning\">An input has changed since it was read, so "
                              "this command may give other numbers.</p>\n");
    if (settings.analysis.checksum)
        markup_append(page,
                      "<p class=\"aside\">The inputs’ SHA-256 sums start <code>%s</code>.</p>\n",
                      settings.analysis.checksum);
    return true;
}

static const struct {
    const char *id, *title;
    bool (*add)(GString *page, const Snapshot *snapshot, Progress *progress, Error *err);
    bool (*applies)(const Snapshot *snapshot); /* NULL if it always does */
} sections[] = {
    { "methods", "Methods", add_methods, NULL },
    { "figures", "Figures", report_add_figures, NULL },
    { "modules", "Modules", report_add_modules, report_has_modules },
    { "centralities", "Central features", report_add_centralities, report_has_centralities },
    { "rewiring", "Rewired features", report_add_rewiring, report_has_rewiring },
    { "edges", "Edges", report_add_edges, NULL },
    { "checks", "Data checks", add_checks, NULL },
    { "command", "Command", add_command, NULL },
};

static bool has_section(const Snapshot *snapshot, size_t i)
{
    return !sections[i].applies || sections[i].applies(snapshot);
}

bool report_write(const Snapshot *snapshot, const char *path, Progress *progress, Error *err)
{
    if (report_has_rewiring(snapshot) && !rewiring_test(analysis_of(snapshot), progress, err))
        return false;
    g_autoptr(GString) page = g_string_new(NULL);
    add_head(page, analysis_of(snapshot));
    g_string_append(page, "<nav>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++)
        if (has_section(snapshot, i))
            markup_append(page, "<a href=\"#%s\">%s</a>\n", sections[i].id, sections[i].title);
    g_string_append(page, "</nav>\n");
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (!has_section(snapshot, i))
            continue;
        markup_append(page, "<h2 id=\"%s\">%s</h2>\n", sections[i].id, sections[i].title);
        if (!sections[i].add(page, snapshot, progress, err))
            return false;
    }
    g_string_append(page, "<footer>Made by " PACKAGE_STRING ".</footer>\n</body>\n</html>\n");
    return output_save(path, &analysis_of(snapshot)->settings, page, err);
}
