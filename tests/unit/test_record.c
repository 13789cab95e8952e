/* Numbers in tables are what printf would write, and exact ones read back as they were. One list
 * of columns serves every medium. */
#include "support.h"

#include "table/column.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWS = 100000 };

static const double awkward[] = {
    0,    1,    -1,    128,     1e-4,    9.9999999996e-5, 1e-5,     0.99999999999, 9999999999.6,
    1e10, 1e23, 1e100, DBL_MAX, DBL_MIN, DBL_TRUE_MIN,    INFINITY, -INFINITY
};

/* In turn: any bits at all, a measurement, and a short binary fraction, which is often a tie. */
static double draw(GRand *random, size_t turn)
{
    const guint64 high = g_rand_int(random);
    const guint64 bits = high << 32 | g_rand_int(random);
    double any = 0;
    memcpy(&any, &bits, sizeof any);
    if (turn < G_N_ELEMENTS(awkward))
        return awkward[turn];
    if (turn % 3 == 0 && !isnan(any))
        return any;
    if (turn % 3 == 1)
        return g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -8, 19));
    return ldexp((double)(bits >> g_rand_int_range(random, 8, 60)), -(int)(turn % 9));
}

static const char *field_of(const Record *record, void (*write)(const Record *, double),
                            double number)
{
    g_string_truncate(record->text, 0);
    write(record, number);
    return g_strchomp(record->text->str);
}

static void check_as_printf(const Record *record, double number)
{
    char expected[32];
    snprintf(expected, sizeof expected, "%.10g", number);
    assert_string_equal(field_of(record, record_number, number), expected);
}

TEST(numbers_have_the_digits_of_printf)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, '\t' };
    for (size_t i = 0; i < DRAWS; i++)
        check_as_printf(&record, draw(random, i));
    assert_string_equal(field_of(&record, record_number, -0.0), "0");
    assert_string_equal(field_of(&record, record_number, NAN), "NA");
}

/* At every power of ten: the doubles beside it, and beside a half in the eleventh digit. */
TEST(numbers_that_only_just_round_one_way_have_the_digits_of_printf)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, '\t' };
    for (int power = DBL_MIN_10_EXP; power < DBL_MAX_10_EXP; power++) {
        g_autofree char *half = g_strdup_printf("7.%09d5", g_rand_int_range(random, 0, 1000000000));
        const char *const starts[] = { "1", "9.9999999995", "1.0000000005", half };
        for (size_t s = 0; s < G_N_ELEMENTS(starts); s++) {
            g_autofree char *digits = g_strdup_printf("%se%d", starts[s], power);
            for (int ulps = -3; ulps <= 3; ulps++)
                check_as_printf(&record, strtod(digits, NULL) * (1 + ulps * DBL_EPSILON));
        }
    }
}

TEST(exact_numbers_read_back)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, '\t' };
    for (size_t i = 0; i < DRAWS; i++) {
        const double number = draw(random, i);
        assert_true(strtod(field_of(&record, record_exact, number), NULL) == number);
    }
    assert_string_equal(field_of(&record, record_exact, 0.1), "0.1");
    assert_string_equal(field_of(&record, record_exact, -0.16386786568909883),
                        "-0.16386786568909883");
}

typedef struct {
    const char *name, *note;
    size_t count;
    double p[2];
    bool kept;
} Row;

static Columns columns_for(Medium medium)
{
    static const Column list[] = {
        { "name", MEMBER(Row, name), .report = { 0, "<name>" } },
        { "p", MEMBER_AT(Row, p[0], sizeof(double)), .report = { 2, "p", column_as_probability } },
        { NULL, MEMBER(Row, count), .report = { 1, "n", column_as_count } },
        { "kept", MEMBER(Row, kept), .report = { 1, "kept", column_as_yes_or_no } },
        { "absent", MEMBER(Row, count), .report = { 0, "absent" }, .is_absent = true },
        { "note", .value = MEMBER(Row, note) },
    };
    Columns columns = { .medium = medium };
    COLUMNS_ADD(&columns, list);
    return columns;
}

static const Row row = { "a,<b>", NULL, 1234, { 0.5, 0.25 }, true };

TEST(a_file_has_the_named_columns_in_the_order_of_the_list)
{
    g_auto(Columns) columns = columns_for(MEDIUM_FILE);
    g_autoptr(GString) text = g_string_new(NULL);
    columns_record(&columns, NULL, &(Record){ text, ',' });
    columns_record(&columns, &row, &(Record){ text, ',' });
    assert_string_equal(text->str, "name,p,kept,note\n\"a,<b>\",0.25,1,NA\n");
}

TEST(a_report_has_the_headed_columns_in_the_order_of_their_places)
{
    g_auto(Columns) columns = columns_for(MEDIUM_REPORT);
    g_autoptr(GString) page = g_string_new(NULL);
    columns_html(&columns, NULL, NULL, page);
    columns_html(&columns, &row, "kept", page);
    assert_string_equal(
        page->str,
        "<tr><th>&lt;name&gt;</th><th>n</th><th>kept</th><th>p</th></tr>\n"
        "<tr class=\"kept\"><td>a,&lt;b&gt;</td><td>1,234</td><td>yes</td><td>0.250</td></tr>\n");
}

TEST(every_format_shows_an_undefined_value_as_na)
{
    ColumnFormat *const formats[] = { column_as_count, column_as_probability, column_as_estimate,
                                      column_as_percent, column_as_yes_or_no };
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const Numeral shown = formats[i](NAN, &row);
        assert_string_equal(shown.text, "NA");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_the_digits_of_printf),
        cmocka_unit_test(numbers_that_only_just_round_one_way_have_the_digits_of_printf),
        cmocka_unit_test(exact_numbers_read_back),
        cmocka_unit_test(a_file_has_the_named_columns_in_the_order_of_the_list),
        cmocka_unit_test(a_report_has_the_headed_columns_in_the_order_of_their_places),
        cmocka_unit_test(every_format_shows_an_undefined_value_as_na),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
