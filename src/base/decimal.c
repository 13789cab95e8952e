/* Both ways multiply by a power of ten held to 128 bits, and round. The product is good to 110
 * bits, so the rounding is certain unless it lies next to a tie, which is left to the C library. */
#include "base/decimal.h"

#include <float.h>
#include <glib.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__extension__ typedef unsigned __int128 Wide;

enum { MOST_POWER = 345, MOST_DIGITS_READ = 19, MOST_DIGITS = 17, FRACTION_BITS = 52, BIAS = 1023 };

/* bits × 2^exponent */
typedef struct {
    Wide bits;
    int exponent;
} Scaled;

static Scaled powers[2 * MOST_POWER + 1]; /* of ten, each with its top bit set */
static uint64_t whole_powers[MOST_DIGITS + 1];

static Scaled normalised(Wide bits, int exponent)
{
    const int spare = __builtin_clzll((uint64_t)(bits >> 64));
    return (Scaled){ bits << spare, exponent - spare };
}

/* Each step loses less than 2^-123 of the value. */
__attribute__((constructor)) static void tabulate_powers(void)
{
    Scaled *one = &powers[MOST_POWER];
    *one = (Scaled){ (Wide)1 << 127, -127 };
    for (int k = 0; k < MOST_POWER; k++) {
        one[k + 1] = normalised((one[k].bits >> 3) * 5, one[k].exponent + 4);
        one[-k - 1] = normalised(one[-k].bits / 5, one[-k].exponent - 1);
    }
    for (int k = 0; k <= MOST_DIGITS; k++)
        whole_powers[k] = k ? 10 * whole_powers[k - 1] : 1;
}

/* whole × 10^power, for a whole above 0. One of the top two bits of the result is set. */
static inline Scaled times_power(uint64_t whole, int power)
{
    const Scaled *ten = &powers[MOST_POWER + power];
    const int spare = __builtin_clzll(whole);
    const Wide top = whole << spare;
    return (Scaled){ top * (uint64_t)(ten->bits >> 64) + (top * (uint64_t)ten->bits >> 64),
                     ten->exponent + 64 - spare };
}

/* Rounds bits / 2^shift, for a shift of 65 to 127. False if that is within 2^-32 of a tie. */
static inline bool round_off(Wide bits, int shift, uint64_t *whole)
{
    const uint32_t fraction = (uint32_t)(bits >> (shift - 32));
    *whole = ((uint64_t)(bits >> 64) >> (shift - 64)) + (fraction >> 31);
    return fraction - (uint32_t)INT32_MAX > 1;
}

static inline bool nearest_double(uint64_t whole, int power, double *number)
{
    *number = 0;
    if (whole == 0 || abs(power) > MOST_POWER)
        return whole == 0;
    const Scaled product = times_power(whole, power);
    const int shift = 126 - FRACTION_BITS + (int)(product.bits >> 127);
    const int biased = product.exponent + shift + FRACTION_BITS + BIAS;
    uint64_t bits = 0;
    if (!round_off(product.bits, shift, &bits) || biased < 1 || biased >= 2 * BIAS)
        return false;
    /* The leading 1, and any carry from rounding, add themselves to the exponent. */
    bits += (uint64_t)(biased - 1) << FRACTION_BITS;
    memcpy(number, &bits, sizeof bits);
    return true;
}

static inline const char *scan_digits(const char *text, uint64_t *whole)
{
    for (unsigned digit = 0; (digit = (unsigned)(*text - '0')) < 10; text++)
        *whole = 10 * *whole + digit;
    return text;
}

/* Adds an exponent such as "e-7" to `power`. */
static const char *scan_exponent(const char *text, int *power)
{
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    uint64_t size = 0;
    const char *end = scan_digits(digits, &size);
    if (end == digits || end - digits > 4)
        return NULL;
    *power += text[1] == '-' ? -(int)size : (int)size;
    return end;
}

static ptrdiff_t leading_zeros(const char *text, char point)
{
    ptrdiff_t zeros = 0;
    for (; *text == '0' || *text == point; text++)
        zeros += *text == '0';
    return zeros;
}

const char *decimal_scan(const char *text, char point, double *number)
{
    const char *start = text + (*text == '-' || *text == '+');
    uint64_t whole = 0;
    const char *end = scan_digits(start, &whole);
    ptrdiff_t digits = end - start;
    int power = 0;
    if (*end == point) {
        const char *fraction = end + 1;
        end = scan_digits(fraction, &whole);
        digits += end - fraction;
        power = (int)(fraction - end);
    }
    if (digits == 0 || (digits > MOST_DIGITS_READ &&
                        digits - leading_zeros(start, point) > MOST_DIGITS_READ))
        return NULL;
    if (*end == 'e' || *end == 'E')
        end = scan_exponent(end, &power);
    double size = 0;
    if (!end || !nearest_double(whole, power, &size))
        return NULL;
    *number = copysign(size, (*text != '-') - 1); /* signs come at random, so no branch */
    return end;
}

/* A positive number as `whole`, of just `digits` digits, and the power of ten of the first. */
static inline bool nearest_digits(double size, int digits, uint64_t *whole, int *power)
{
    uint64_t bits = 0;
    memcpy(&bits, &size, sizeof bits);
    const int exponent = (int)(bits >> FRACTION_BITS) - BIAS;
    const uint64_t leading = (uint64_t)1 << FRACTION_BITS;
    /* 78913 / 2^18 is log10(2), so this starts at the right power or at one too low. */
    for (*power = exponent * 78913 >> 18;; ++*power) {
        const Scaled product = times_power(leading | (bits & (leading - 1)), digits - 1 - *power);
        if (!round_off(product.bits, FRACTION_BITS - exponent - product.exponent, whole))
            return false;
        if (*whole < whole_powers[digits])
            return true;
    }
}

/* The eight digits of a number below 10^8 as bytes, the first lowest. All lanes divide at once. */
static inline uint64_t eight_digits(uint64_t whole)
{
    const uint64_t fours = whole / 10000 | whole % 10000 << 32;
    const uint64_t hundreds = fours * 10486 >> 20 & 0x0000007F0000007F;
    const uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    const uint64_t tens = twos * 103 >> 10 & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

/* Writes the 17 digits of `whole`. Returns how many are left without the zeros at the end. */
static inline int spell(char *out, uint64_t whole)
{
    const uint64_t middle = eight_digits(whole / 100000000 % 100000000);
    const uint64_t last = eight_digits(whole % 100000000);
    const uint64_t zeros = 0x3030303030303030;
    const uint64_t first_letters = GUINT64_TO_LE(middle + zeros);
    const uint64_t last_letters = GUINT64_TO_LE(last + zeros);
    out[0] = (char)('0' + whole / 10000000000000000);
    memcpy(out + 1, &first_letters, 8);
    memcpy(out + 9, &last_letters, 8);
    if (last)
        return MOST_DIGITS - __builtin_clzll(last) / 8;
    return middle ? 9 - __builtin_clzll(middle) / 8 : 1;
}

/* Puts the point after `before` digits. */
static inline char *place_digits(char *out, uint64_t whole, int before)
{
    const int count = spell(out + 1, whole);
    for (int i = 0; i < before; i++) {
        out[i] = out[i + 1];
        out[i + 1] = '.';
    }
    return out + (count > before ? count + 1 : before);
}

static char *place_exponent(char *out, int power)
{
    const int size = abs(power);
    *out++ = 'e';
    *out++ = power < 0 ? '-' : '+';
    if (size >= 100)
        *out++ = (char)('0' + size / 100);
    *out++ = (char)('0' + size / 10 % 10);
    *out++ = (char)('0' + size % 10);
    return out;
}

size_t decimal_write(char *out, double number, int digits)
{
    /* Flags and capped p-values are a third of the numbers in a table of edges. */
    if (number == 1 || (number == 0 && !signbit(number))) {
        memcpy(out, number == 1 ? "1" : "0", 2);
        return 1;
    }
    uint64_t whole = 0;
    int power = 0;
    if (
        !(isnormal(number) && nearest_digits(fabs(number), digits, &whole, &power)))
        return (size_t)snprintf(out, DECIMAL_ROOM, "%.*g", digits, number);
    whole *= whole_powers[MOST_DIGITS - digits];
    *out = '-';
    char *end = out + (signbit(number) != 0);
    if (power < -4 || power >= digits) {
        end = place_exponent(place_digits(end, whole, 1), power);
    } else if (power >= 0) {
        end = place_digits(end, whole, power + 1);
    } else {
        memcpy(end, "0.00000", 8);
        end += 1 - power;
        end += spell(end, whole);
    }
    *end = '\0';
    return (size_t)(end - out);
}

size_t decimal_write_exact(char *out, double number)
{
    int digits = DBL_DIG;
    for (; digits < MOST_DIGITS; digits++) {
        uint64_t whole = 0;
        int power = 0;
        double back = 0;
        if (!isnormal(number) || !nearest_digits(fabs(number), digits, &whole, &power) ||
            !nearest_double(whole, power + 1 - digits, &back)) {
            decimal_write(out, number, digits);
            back = strtod(out, NULL);
        }
        if (fabs(back) == fabs(number))
            break;
    }
    return decimal_write(out, number, digits);
}
