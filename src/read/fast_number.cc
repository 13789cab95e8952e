#include "read/fast_number.h"

#include <cmath>
#include <fast_float/fast_float.h>

__attribute__((flatten)) size_t fast_number(const char *text, const char *end, char decimal_mark,
                                            double *number)
{
    const fast_float::parse_options options(fast_float::chars_format::general, decimal_mark);
    const auto result = fast_float::from_chars_advanced(text, end, *number, options);
    const bool is_number = result.ec == std::errc() && !*result.ptr && std::isfinite(*number);
    return is_number ? static_cast<size_t>(result.ptr - text) : 0;
}
