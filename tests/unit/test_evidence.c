/* What the reader infers from values and from several clues at once. Each table is built here from
 * known samples and features, and must read as exactly those. */
#include "reading.h"

#include <math.h>
#include <string.h>

enum { ROWS = 24, COLUMNS = 6 };

/* Between 5 and 11, with three decimals and no pattern. */
static double value_at(int row, int column)
{
    return round(8000 + 3000 * sin((double)((row + 3) * (row + 7 * column + 1)))) / 1000;
}

static double row_sum(int row)
{
    double sum = 0;
    for (int c = 0; c < COLUMNS; c++)
        sum += value_at(row, c);
    return sum;
}

/* Writes the cells of a row that come before its values, each with a comma after it. */
typedef void Lead(GString *text, int row);

static void no_names(GString *text G_GNUC_UNUSED, int row G_GNUC_UNUSED)
{
}

static void serial(GString *text, int row)
{
    g_string_append_printf(text, "M%d,", row);
}

static void numbered(GString *text, int row)
{
    g_string_append_printf(text, "%d,", row);
}

static void peaks(GString *text, int row)
{
    g_string_append_printf(text, "chr%d,%d,", row % 3, 1000 * row + 7);
}

static void classed(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%s,", row, row % 2 ? "acid" : "sugar");
}

static void rising(GString *text, int row)
{
    g_string_append_printf(text, "%d,", 10000 + 37 * row * row);
}

static void counted_twice(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%d,%d,", row, row % 12 + 1, row / 2 + 1);
}

static void amounts_and_codes(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%d,%d,", row, 4 + 2 * (row % 3), row % 2);
}

static void totalled(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%.3f,%.9f,", row, row_sum(row), row_sum(row) / COLUMNS);
}

static void annotated(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%.1f,", row, 300.5 + row);
}

static void one_more_sample(GString *text, int row)
{
    g_string_append_printf(text, "M%d,%.3f,", row, value_at(row, COLUMNS));
}

static char *table_of(const char *head, Lead *lead, const char *foot)
{
    GString *text = g_string_new(head);
    for (int r = 0; r < ROWS; r++) {
        lead(text, r);
        for (int c = 0; c < COLUMNS; c++)
            g_string_append_printf(text, "%.3f%c", value_at(r, c), c + 1 < COLUMNS ? ',' : '\n');
    }
    return g_string_free(g_string_append(text, foot), FALSE);
}

static void assert_shape(const char *head, Lead *lead, const char *foot, const char *settings,
                         size_t samples, size_t features)
{
    g_autofree char *table = table_of(head, lead, foot);
    Error err;
    g_autoptr(Dataset) dataset = read_text(table, NULL, settings, &err);
    if (!dataset)
        give_up(err.message, __FILE__, __LINE__);
    size_t found = 0;
    for (size_t v = 0; v < dataset_variables(dataset); v++)
        found += dataset->variables[v].is_feature;
    if (dataset_samples(dataset) != samples || found != features)
        give_up(head, __FILE__, __LINE__);
}

/* Returns the answers that are offered. */
static const char *assert_asks(const char *table, const char *settings, const char *setting)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text(table, NULL, settings, &err);
    if (dataset || !text_equal(err.ask, setting))
        give_up(table, __FILE__, __LINE__);
    return err.answers;
}

static const char *assert_table_asks(const char *head, Lead *lead, const char *setting)
{
    g_autofree char *table = table_of(head, lead, "");
    return assert_asks(table, "", setting);
}

#define WORDS "u,v,w,x,y,z\n"
#define WELLS "A1,A2,A3,B1,B2,B3\n"
#define ARMS "wt_1,wt_2,wt_3,ko_1,ko_2,ko_3\n"

TEST(hints_turn_a_table_only_together)
{
    assert_shape(WORDS, no_names, "", "", ROWS, COLUMNS);
    assert_shape("chr,start," ARMS, peaks, "", "", COLUMNS, ROWS);
    assert_table_asks("," ARMS, numbered, "samples-in");
    assert_table_asks("ID," WELLS, serial, "samples-in");
    assert_table_asks("Name,Class," WELLS, classed, "samples-in");
    assert_table_asks("Name,Super Pathway," WELLS, classed, "samples-in");
    assert_shape("Name,Class," WELLS, classed, "", "--group class", ROWS, COLUMNS);
}

/* The sum down each column over `divisor`, as a row. */
static char *summary_row(const char *name, double divisor, int decimals)
{
    GString *text = g_string_new(name);
    for (int c = 0; c < COLUMNS; c++) {
        double sum = 0;
        for (int r = 0; r < ROWS; r++)
            sum += value_at(r, c);
        g_string_append_printf(text, ",%.*f", decimals, sum / divisor);
    }
    return g_string_free(g_string_append_c(text, '\n'), FALSE);
}

TEST(summary_rows_are_no_samples)
{
    g_autofree char *rounded = summary_row("", ROWS, 2);
    assert_shape("sample," WORDS, serial, rounded, "", ROWS, COLUMNS);
    g_autofree char *mean = summary_row("mean", ROWS, 9);
    g_autofree char *block =
        g_strconcat("count,24,24,24,24,24,24\n", mean, "SEM,1,1,1,1,1,1\nmax,9,9,9,9,9,9\n", NULL);
    assert_shape("sample," WORDS, serial, block, "", ROWS, COLUMNS);
    g_autofree char *first = summary_row("sample," WORDS "All", 1, 3);
    assert_shape(first, serial, "", "", ROWS, COLUMNS);
    assert_shape("gene," WELLS, serial, "MAX,1,2,3,4,5,6\nTotal,9,9,9,9,9,9\n", "", COLUMNS,
                 ROWS + 1);
}

TEST(numberings_and_totals_are_no_features)
{
    assert_shape("MRN," WORDS, rising, "", "", ROWS, COLUMNS);
    assert_shape("sample,index,chick," WORDS, counted_twice, "", "", ROWS, COLUMNS);
    assert_shape("sample,score,level," WORDS, totalled, "", "", ROWS, COLUMNS);
    assert_shape("sample,cyl,am," WORDS, amounts_and_codes, "", "", ROWS, COLUMNS + 1);
    assert_shape("gene," WELLS "Disease,0,0,0,1,1,1\n", serial, "", "", COLUMNS, ROWS);
    assert_reads("sample,age_yr,seq_batch,run_order,x\na,50,1,2,3\n", NULL, "",
                 "a | (age_yr)=50 (seq_batch)=1 (run_order)=2 x=3");
}

TEST(columns_that_do_not_fit_are_no_samples)
{
    assert_shape("gene,All,level," WORDS, totalled, "", "", COLUMNS, ROWS);
    assert_table_asks("gene,mzmed," WELLS, annotated, "sample-columns");
    assert_string_equal(assert_table_asks("gene,pool," WELLS, one_more_sample, "sample-columns"),
                        "--ignore pool\npool,A1,A2,A3,B1,B2,B3");
    assert_shape("gene,pool," WELLS, one_more_sample, "", "--ignore pool", COLUMNS, ROWS);
    assert_shape("gene,control," WELLS, one_more_sample, "", "", COLUMNS + 1, ROWS);
}

TEST(a_point_among_semicolons_needs_proof)
{
    static const char table[] = "x;y\n86;7.647\n32;1.234\n";
    assert_asks(table, "", "decimal");
    assert_reads(table, NULL, "--decimal point", "row1 row2 | x=86,32 y=7.647,1.234");
    assert_reads(table, NULL, "--decimal comma", "row1 row2 | x=86,32 y=7647,1234");
    assert_reads("x;y\n1.234.567,5;-1.000\n", NULL, "--decimal comma",
                 "row1 | x=1234567.5 y=-1000");
    assert_reads("id,x\na,1.5\n", "id;z\na;7.647\n", "--decimal point", "a | x=1.5 (z)=7.647");
    assert_refused("x;y\n1;2\n3;7.64\n", NULL, "--decimal comma", "'7.64'");
    assert_reads("x;y\n0.125;7.647\n", NULL, "", "row1 | x=0.125 y=7.647");
}

TEST(a_bad_cell_offers_its_mends)
{
    static const char table[] = "sample,x,y\na,1,>9\nb,3,4\nc,5,Inf\nd,lost,7\n";
    assert_string_equal(assert_asks(table, "--na lost", "na"),
                        "--na lost,>9,Inf\n--ignore y\n--factor y");
    assert_reads(table, NULL, "--na 'lost,>9,Inf'", "a b c d | x=1,3,5,NA y=NA,4,NA,7");
    assert_string_equal(assert_asks("sample|x|y\na|1|2\n", "", "separator"), "|");
}

TEST(headers_from_numpy_and_pandas)
{
    assert_shape("", no_names, "", "", ROWS, COLUMNS);
    g_autofree char *spectra = table_of("6.5,7,7.5,8,8.5,9\n", no_names, "");
    assert_refused(spectra, NULL, "", "where the header should");
    assert_reads("# x y\n1 2\n3 5\n", NULL, "", "row1 row2 | x=1,3 y=2,5");
    assert_reads("# x,y\n1,2\n3,5\n", NULL, "", "row1 row2 | x=1,3 y=2,5");
    assert_reads("arm,a,a,b\nrep,1,2,1\ngene,,,\nx,1,2,3\n", NULL, "", "a_1 a_2 b_1 | x=1,2,3");
}

TEST(a_sheet_is_joined_loosely_as_a_last_resort)
{
    assert_reads("gene,2,1\nx,5,6\n", "No,age\n1,30\n2,40\n", "", "2 1 | x=5,6 (age)=40,30");
    assert_reads("gene,X2.A,X1.A\nx,5,6\n", "sample,age\n1-A,30\n2-A,40\n", "",
                 "X2.A X1.A | x=5,6 (age)=40,30");
    assert_reads("id,X1,X2\na,5,6\nb,7,8\nc,9,9\n", "id,visit\na,2\nb,1\n", "",
                 "a b | X1=5,7 X2=6,8 (visit)=2,1");
}

TEST(where_can_name_the_ids)
{
    Error err;
    g_autoptr(Dataset) dataset = read_text("Subject,x,y\n1,1,2\n2,3,4\n1,5,7\n", NULL, "", &err);
    require(dataset);
    g_autoptr(Scope) scope = scope_new(dataset, &(ScopeOptions){ .where = "subject=1" }, &err);
    require(scope && scope->samples->len == 2);
    assert_int_equal(indices_at(scope->samples, 1), 2);
}

/* The features of the cohort, between spaces. */
static void assert_analysed(const char *table, const char *options, const char *expected)
{
    g_autofree char *line = g_strconcat(temporary_file(table, -1), " ", options, NULL);
    const Settings settings = settings_from(line);
    g_autoptr(Analysis) analysis = test_analysis_new(&settings);
    Error err;
    require(analysis_run(analysis, STAGE_COHORT, NULL, &err));
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t f = 0; f < cohort_features(analysis->cohort); f++)
        g_string_append_printf(names, "%s%s", f ? " " : "",
                               cohort_feature_name(analysis->cohort, f));
    assert_string_equal(names->str, expected);
}

TEST(logcpm_drops_what_is_hardly_counted)
{
    static const char table[] = "gene,a,b,c,d,e,f\ngroup,u,u,u,v,v,v\n"
                                "zero,0,0,0,0,0,0\nonce,0,0,90,0,0,0\nfew,1,2,0,3,1,2\n"
                                "flat,50,50,50,50,50,50\nhalf,0,0,0,40,60,50\n"
                                "x,900,800,700,850,950,750\ny,300,500,400,350,250,450\n";
    assert_analysed(table, "--transform logcpm", "half x y");
    assert_analysed(table, "--transform logcpm --group group", "x y");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hints_turn_a_table_only_together),
        cmocka_unit_test(summary_rows_are_no_samples),
        cmocka_unit_test(numberings_and_totals_are_no_features),
        cmocka_unit_test(columns_that_do_not_fit_are_no_samples),
        cmocka_unit_test(a_point_among_semicolons_needs_proof),
        cmocka_unit_test(a_bad_cell_offers_its_mends),
        cmocka_unit_test(headers_from_numpy_and_pandas),
        cmocka_unit_test(a_sheet_is_joined_loosely_as_a_last_resort),
        cmocka_unit_test(where_can_name_the_ids),
        cmocka_unit_test(logcpm_drops_what_is_hardly_counted),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
