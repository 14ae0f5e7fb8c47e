// Numbers, lists and ranges as users type them.
#ifndef BENCH_BASE_VALUES_H
#define BENCH_BASE_VALUES_H

#include "bench/base/error.h"

#include <stddef.h>

#define MAX_VALUES 1000000

// Any quantity may be a fraction (1/60). A duration may end in s, ms or us, and a rate in Hz.
enum quantity { PLAIN_NUMBER, DURATION, RATE };

struct values {
    double *items;
    size_t count, capacity;
};

// A finite decimal number at the start of `text`: no NaN, infinity or hexadecimal.
// Returns where it ends, or NULL.
const char *values_scan_decimal(const char *text, double *value);

// Cuts the text in place.
char *text_trim(char *text);

bool values_parse_one(const char *text, enum quantity quantity, double *value, struct error *error);

// Commas join values and the ranges a:b, a:b:step and a:b:logN. Free `values` even on failure.
bool values_parse(const char *text, enum quantity quantity, struct values *values,
                  struct error *error);

void values_add(struct values *values, double value);
// `count` values in equal ratios, with both ends exact.
void values_add_log_range(struct values *values, double first, double last, size_t count);
void values_free(struct values *values);

double values_min(const struct values *values);
double values_max(const struct values *values);
// Of at least one value. `share` 0.5 is the median.
double values_quantile(const struct values *values, double share);

#endif
