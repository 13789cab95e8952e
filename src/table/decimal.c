#include "table/decimal.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

enum { DIGITS = 10, MOST_POWER = 305 };

static double powers_of_ten[2 * MOST_POWER + 1];
static char triples[1000][4]; /* "000" to "999" */

static void fill_tables(void)
{
    for (int power = -MOST_POWER; power <= MOST_POWER; power++)
        powers_of_ten[MOST_POWER + power] = pow(10, power);
    for (int i = 0; i < 1000; i++)
        memcpy(triples[i],
               (char[]){ (char)('0' + i / 100), (char)('0' + i / 10 % 10), (char)('0' + i % 10) },
               3);
}

static inline double ten_to(int power)
{
    return powers_of_ten[MOST_POWER + power];
}

/* ⌊log₁₀ size⌋. The binary exponent gives that or one less, since 78913/2¹⁸ is nearly log₁₀ 2. The
 * offset keeps the dividend positive, so that the division rounds down. */
static inline int exponent_of(double size)
{
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    const int binary = (int)(bits >> 52) - 1023;
    const int low = (binary * 78913 + (MOST_POWER << 18)) / (1 << 18) - MOST_POWER;
    return low + (size >= ten_to(low + 1));
}

/* The ten leading digits as a whole number, or 0 if they are in doubt. Scaling errs by at most two
 * units in the last place, which is 5e-6 here, so it can change the rounding only beside a half. */
static inline int64_t rounded(double size, int exponent)
{
    const double scaled = size * ten_to(DIGITS - 1 - exponent);
    const int64_t whole = (int64_t)(scaled + 0.5);
    const bool is_sure =
        fabs(scaled - (double)whole) < 0.4999 && scaled >= 1e9 && scaled < 1e10 - 1;
    return is_sure ? whole : 0;
}

/* Writes the ten digits, with a point after the first `before` of them unless that is 0. Returns
 * their end, less any zeros at the end of a fraction. */
static inline char *put_digits(char *out, int64_t whole, int before)
{
    const uint32_t high = (uint32_t)(whole / 1000000);
    const uint32_t low = (uint32_t)(whole % 1000000);
    char *first = out + (before > 0);
    first[0] = (char)('0' + high / 1000);
    memcpy(first + 1, triples[high % 1000], 4);
    memcpy(first + 4, triples[low / 1000], 4);
    memcpy(first + 7, triples[low % 1000], 4);
    for (int i = 0; i < before; i++) {
        out[i] = out[i + 1];
        out[i + 1] = '.';
    }
    int kept = DIGITS;
    for (uint64_t rest = (uint64_t)whole; kept > before && rest % 10 == 0; rest /= 10)
        kept--;
    return kept > before ? first + kept : out + before;
}

static inline char *put_exponent(char *out, int exponent)
{
    const int size = ABS(exponent);
    *out++ = 'e';
    *out++ = exponent < 0 ? '-' : '+';
    memcpy(out, triples[size] + (size < 100), 3);
    return out + (size < 100 ? 2 : 3);
}

static inline char *put_size(char *out, int64_t whole, int exponent)
{
    if (exponent < -4 || exponent >= DIGITS)
        return put_exponent(put_digits(out, whole, 1), exponent);
    if (exponent >= 0)
        return put_digits(out, whole, exponent + 1);
    memcpy(out, "0.000", sizeof "0.000");
    return put_digits(out + 1 - exponent, whole, 0);
}

size_t decimal_write(char *out, double number)
{
    static gsize has_tables;
    if (g_once_init_enter(&has_tables)) {
        fill_tables();
        g_once_init_leave(&has_tables, 1);
    }
    /* Flags and capped p-values are a quarter of the numbers in a table of edges. */
    if (number == 0 || number == 1) {
        memcpy(out, number == 0 ? "0" : "1", 2);
        return 1;
    }
    const double size = fabs(number);
    const bool is_scalable = size > 1e-290 && size < 1e290;
    const int exponent = is_scalable ? exponent_of(size) : 0;
    const int64_t whole = is_scalable ? rounded(size, exponent) : 0;
    if (whole == 0)
        return text_digits(out, number, DIGITS);
    *out = '-';
    char *end = put_size(out + (number < 0), whole, exponent);
    *end = '\0';
    return (size_t)(end - out);
}
