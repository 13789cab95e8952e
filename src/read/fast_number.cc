#include "read/fast_number.h"

#include <cmath>
#include <cstring>
#include <fast_float/fast_float.h>

double fast_number(const char *text, char decimal_mark)
{
    const char *end = text + std::strlen(text);
    const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
    double number = NAN;
    const auto result = fast_float::from_chars_advanced(text, end, number, options);
    return result.ec == std::errc() && result.ptr == end && std::isfinite(number) ? number : NAN;
}
