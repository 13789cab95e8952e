/* Numbers in tables are what printf would write, and exact ones read back as they were. */
#include "support.h"

#include "table/record.h"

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

/* Just halfway between two numbers of 10 digits. */
static bool is_tie(double number)
{
    char digits[64];
    snprintf(digits, sizeof digits, "%.30e", fabs(number));
    return g_str_has_prefix(digits + strlen("1.234567890"), "500000000000000000000e");
}

TEST(numbers_have_the_digits_of_printf_but_for_ties)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autoptr(GString) text = g_string_new(NULL);
    const Record record = { text, '\t' };
    for (size_t i = 0; i < DRAWS; i++) {
        const double number = draw(random, i);
        const char *field = field_of(&record, record_number, number);
        char expected[32];
        snprintf(expected, sizeof expected, "%.10g", number);
        if (!text_equal(field, expected) && is_tie(number))
            snprintf(expected, sizeof expected, "%.10g", nextafter(number, 2 * number));
        assert_string_equal(field, expected);
    }
    assert_string_equal(field_of(&record, record_number, -0.0), "0");
    assert_string_equal(field_of(&record, record_number, NAN), "NA");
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_the_digits_of_printf_but_for_ties),
        cmocka_unit_test(exact_numbers_read_back),
    };
    return cmocka_run_group_tests(tests, support_setup, NULL);
}
