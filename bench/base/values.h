// Numbers, lists and ranges as users type them.
#pragma once

#include "bench/base/error.h"

#include <stddef.h>

#define MAX_VALUES 1000000

// Any quantity may be a fraction (1/60) or a constant from code (0.42f, 0x500). A duration may end
// in s, ms or us, a rate in Hz or fps, and a share in %.
enum quantity { PLAIN_NUMBER, DURATION, RATE, SHARE };

struct values {
    double *items;
    size_t count, capacity;
};

// A finite decimal number at the start of `text`: no NaN, infinity or hexadecimal.
// Returns where it ends, or NULL.
const char *values_scan_decimal(const char *text, double *value);

// Of one value.
bool values_has_unit(const char *text);
// Whether a list of two is likely to be one number with a decimal comma.
bool values_may_be_decimal(const char *text, enum quantity quantity);

bool values_parse_one(const char *text, enum quantity quantity, double *value, struct error *error);

// Commas join values and the ranges a:b, a:b:step and a:b:logN. Free `values` even on failure.
bool values_parse(const char *text, enum quantity quantity, struct values *values,
                  struct error *error);

void values_add(struct values *values, double value);
// `count` values in equal ratios, with both ends exact.
void values_add_log_range(struct values *values, double first, double last, size_t count);
struct values values_copy(const struct values *values);
void values_free(struct values *values);

double values_min(const struct values *values);
double values_max(const struct values *values);
// Of at least one value. `share` 0.5 is the median.
double values_quantile(const struct values *values, double share);

// The greater of the two, where NaN is greater than everything.
double values_worse(double a, double b);
// Keeps whichever is larger in size, with its sign; a NaN stays. True if it took `value`.
bool values_keep_larger(double *kept, double value);
// To that many significant digits.
double values_round(double value, int digits);

// Without `volatile`, GCC 12 vectorises two of these and drops the rounding.
static inline double values_round_to_float(double value) {
    volatile float rounded = (float)value;
    return (double)rounded;
}
