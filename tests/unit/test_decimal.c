/* Numbers are read as strtod reads them and written as printf writes them, to the last bit. */
#include "support.h"

#include "base/decimal.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWS = 100000 };

static const double awkward[] = {
    0,    -0.0,         1,           10,           0.1,         0.5,          2.5,
    1e-4, 9.9999999995e-5, 1e-5,     9999999999.5, 9999999999.4, 12345678905.0, 12345678915.0,
    1e10, 1e15,         1e17,        1e22,         1e23,        1e100,        0x1p53,
    DBL_MAX, DBL_MIN,   DBL_TRUE_MIN, 0.3,         1.0 / 3,     INFINITY,     -INFINITY,
};

/* In turn: any bits at all, a measurement, and a short binary fraction, which is often a tie. */
static double draw(GRand *random, size_t turn)
{
    const guint64 bits = (guint64)g_rand_int(random) << 32 | g_rand_int(random);
    double any = 0;
    memcpy(&any, &bits, sizeof any);
    if (turn % 3 == 0 && !isnan(any))
        return any;
    if (turn % 3 == 1)
        return g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -8, 19));
    return ldexp((double)(bits >> g_rand_int_range(random, 8, 60)), -g_rand_int_range(random, 0, 9));
}

/* Returns whether the text was read without strtod. */
static bool check_read(const char *text)
{
    char *expected_end = NULL;
    const double expected = strtod(text, &expected_end);
    double number = 0;
    const char *end = decimal_scan(text, '.', &number);
    if (end && (end != expected_end || number != expected || signbit(number) != signbit(expected)))
        fail_msg("'%s' was read as %a, not %a", text, number, expected);
    const bool is_number = text_to_number(text, &number);
    assert_int_equal(is_number, *text && !*expected_end && isfinite(expected));
    assert_true(!is_number || number == expected);
    return end != NULL;
}

static void check_written(double number, int digits)
{
    char expected[DECIMAL_ROOM];
    char text[DECIMAL_ROOM];
    const int length = snprintf(expected, sizeof expected, "%.*g", digits, number);
    assert_int_equal(decimal_write(text, number, digits), length);
    assert_string_equal(text, expected);
}

static void check_exact(double number)
{
    char expected[DECIMAL_ROOM];
    char text[DECIMAL_ROOM];
    int digits = DBL_DIG;
    do
        g_snprintf(expected, sizeof expected, "%.*g", digits++, number);
    while (strtod(expected, NULL) != number);
    decimal_write_exact(text, number);
    assert_string_equal(text, expected);
}

TEST(printed_numbers_are_read_as_by_strtod)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    size_t quick = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        char text[DECIMAL_ROOM];
        snprintf(text, sizeof text, "%.*g", g_rand_int_range(random, 1, 20), draw(random, i));
        quick += check_read(text);
    }
    assert_true(quick > DRAWS * 98 / 100);
}

TEST(numbers_next_to_a_tie_are_read_as_by_strtod)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (size_t i = 0; i < DRAWS; i++) {
        const double number = draw(random, i);
        const long double halfway = ((long double)number + nextafter(number, 0)) / 2;
        char text[DECIMAL_ROOM];
        snprintf(text, sizeof text, "%.*Lg", g_rand_int_range(random, 17, 22), halfway);
        check_read(text);
    }
}

TEST(odd_spellings_are_read_as_by_strtod)
{
    g_auto(GStrv) texts = g_strsplit(
        "9007199254740993 9007199254740992.5 18446744073709551616 0.000000000000000000000012 "
        "1.7976931348623158e308 1.7976931348623159e308 2.2250738585072011e-308 1e-400 0e9999 "
        "1e18446744073709551617 -0 +.5E+1 5. inf nan ",
        " ", -1);
    for (size_t i = 0; texts[i]; i++)
        check_read(texts[i]);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    for (size_t i = 0; i < DRAWS; i++) {
        char text[12] = "";
        for (int k = g_rand_int_range(random, 0, 11); k >= 0; k--)
            text[k] = "0001234599..eE+-"[g_rand_int_range(random, 0, 16)];
        check_read(text);
    }
}

TEST(numbers_are_written_as_by_printf)
{
    for (size_t i = 0; i < G_N_ELEMENTS(awkward); i++)
        for (int digits = 2; digits <= 17; digits++)
            check_written(awkward[i], digits);
    for (int power = DBL_MIN_EXP; power < DBL_MAX_EXP; power++)
        check_written(ldexp(1, power), 17);
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (size_t i = 0; i < DRAWS; i++) {
        const double number = draw(random, i);
        check_written(number, 10);
        check_written(number, g_rand_int_range(random, 2, 18));
    }
}

TEST(exact_numbers_have_the_fewest_digits_that_read_back)
{
    for (size_t i = 0; i < G_N_ELEMENTS(awkward); i++)
        check_exact(awkward[i]);
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (size_t i = 0; i < DRAWS; i++)
        check_exact(draw(random, i));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(printed_numbers_are_read_as_by_strtod),
        cmocka_unit_test(numbers_next_to_a_tie_are_read_as_by_strtod),
        cmocka_unit_test(odd_spellings_are_read_as_by_strtod),
        cmocka_unit_test(numbers_are_written_as_by_printf),
        cmocka_unit_test(exact_numbers_have_the_fewest_digits_that_read_back),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
