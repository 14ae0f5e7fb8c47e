#include "bench/base/values.h"

#include "bench/base/text.h"

#include <errno.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

// A range ends at b even when rounding puts its last value a hair beyond.
#define RANGE_SLACK 1e-9

static const struct {
    const char *suffix;
    enum quantity quantity;
    int power_of_ten;
} units[] = {{"s", DURATION, 0}, {"ms", DURATION, -3}, {"us", DURATION, -6}, {"µs", DURATION, -6},
             {"hz", RATE, 0},    {"fps", RATE, 0},     {"%", SHARE, -2}};

static const char *const examples[] = {[PLAIN_NUMBER] = "3, 0.25 or 1e-3",
                                       [DURATION] = "0.02, 16.7ms or 1/60",
                                       [RATE] = "60, 59.94 or 60000/1001",
                                       [SHARE] = "0.2 or 20%"};

const char *values_scan_decimal(const char *text, double *value) {
    char *end;
    errno = 0;
    *value = strtod(text, &end);
    bool underflowed = errno == ERANGE && *value == 0;
    bool decimal = end > text && (size_t)(end - text) <= strspn(text, "0123456789+-.eE");
    return decimal && isfinite(*value) && !underflowed ? end : NULL;
}

// Also as code has it: 0x500, or 0.42f, which a compiler rounds to a float.
static const char *scan_constant(const char *text, double *value) {
    const char *digits = text + (*text == '-' || *text == '+');
    if (strncasecmp(digits, "0x", 2) == 0) {
        char *end;
        *value = strtod(text, &end);
        return end > digits + 2 && end == digits + 2 + strspn(digits + 2, "0123456789abcdefABCDEF")
                   ? end
                   : NULL;
    }
    const char *end = values_scan_decimal(text, value);
    if (!end || (*end != 'f' && *end != 'F') || (end[1] != '\0' && end[1] != '/'))
        return end;
    *value = (double)strtof(text, NULL);
    return end + 1;
}

static bool find_unit(const char *suffix, enum quantity quantity, int *power_of_ten) {
    *power_of_ten = 0;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (units[i].quantity == quantity && *suffix &&
            text_compare_folded(suffix + (*suffix == ' '), units[i].suffix) == 0) {
            *power_of_ten = units[i].power_of_ten;
            return true;
        }
    }
    return *suffix == '\0';
}

// Shifting the decimal point in the text makes 16.7ms the very same double as 0.0167.
static double scaled(const char *text, const char *end, double value, int power_of_ten) {
    if (power_of_ten == 0)
        return value;
    if (*end == '%' || strcspn(text, "eE/xX") < (size_t)(end - text))
        return value / pow(10, -power_of_ten);
    char *shifted = text_create("%.*se%d", (int)(end - text), text, power_of_ten);
    value = strtod(shifted, NULL);
    free(shifted);
    return value;
}

bool values_parse_one(const char *text, enum quantity quantity, double *value,
                      struct error *error) {
    const char *end = scan_constant(text, value);
    if (end && *end == '/') {
        double divisor = 1;
        end = scan_constant(end + 1, &divisor);
        *value /= divisor;
    }
    int power_of_ten;
    if (!end || !isfinite(*value) || !find_unit(end, quantity, &power_of_ten))
        return FAIL(error, "'%.60s' is not a finite number; write one like %s", text,
                    examples[quantity]);
    *value = scaled(text, end, *value, power_of_ten);
    return true;
}

bool values_has_unit(const char *text) {
    double value;
    const char *divisor = strrchr(text, '/');
    const char *end = scan_constant(divisor ? divisor + 1 : text, &value);
    return end && *end;
}

// Nobody lists 9 and 81, or 59 and 94: but 30 and 60, or 1 and 2, are a list.
bool values_may_be_decimal(const char *text, enum quantity quantity) {
    size_t whole_digits = strspn(text + (*text == '-'), DIGITS);
    const char *comma = text + (*text == '-') + whole_digits;
    size_t decimals = *comma == ',' ? strspn(comma + 1, DIGITS) : 0;
    if (whole_digits == 0 || decimals == 0 || strpbrk(comma + 1 + decimals, ",:./"))
        return false;
    double whole = strtod(text, NULL), rest = strtod(comma + 1, NULL);
    if (decimals > 1 && comma[1] == '0')
        return true;
    if (quantity == RATE) {
        // Rates with decimals are those of NTSC: a whole one, times 1000/1001.
        double rate = whole + rest / pow(10, (double)decimals);
        return rest < 10 || fabs(rate - (whole + 1) * 1000 / 1001) < 0.006;
    }
    bool is_round = fmod(rest, 5) == 0 && decimals == whole_digits && decimals > 1;
    return whole <= 0 ? rest > 0
                      : !is_round && (rest < whole || (rest >= 5 * whole && fmod(rest, 10) != 0));
}

static bool has_room(const struct values *values, double more, struct error *error) {
    if ((double)values->count + more <= MAX_VALUES)
        return true;
    return FAIL(error, "a list holds at most %d values; use fewer, or a longer step", MAX_VALUES);
}

static bool add_log_range(struct values *values, double first, double last, const char *points,
                          struct error *error) {
    double count = strtod(points, NULL);
    if (points[strspn(points, DIGITS)] != '\0' || count < 2)
        return FAIL(error, "'log%.60s' needs a whole number of points, 2 or more, as in log50",
                    points);
    if (!isnormal(last / first) || last / first < 0)
        return FAIL(error, "a log range cannot reach or cross 0; write one like 10:1000:log50");
    if (!has_room(values, count, error))
        return false;
    values_add_log_range(values, first, last, (size_t)count);
    return true;
}

static bool add_linear_range(struct values *values, double first, double last, double step,
                             struct error *error) {
    if (!(step > 0))
        return FAIL(error, "the step of a range must be above 0, as in 20:240:5");
    double count = floor((last - first) / step + RANGE_SLACK) + 1;
    if (!has_room(values, count, error))
        return false;
    if (!isfinite(first + (count - 1) * step))
        return FAIL(error, "the range ends beyond the largest number; use smaller ones");
    for (size_t i = 0; i < (size_t)count; i++)
        values_add(values, first + (double)i * step);
    return true;
}

static bool add_item(char *item, enum quantity quantity, struct values *values,
                     struct error *error) {
    double first, last, step = 1;
    const char *first_text = text_trim(strsep(&item, ":"));
    if (!values_parse_one(first_text, quantity, &first, error))
        return false;
    if (!item)
        return has_room(values, 1, error) && (values_add(values, first), true);
    const char *last_text = text_trim(strsep(&item, ":"));
    if (!values_parse_one(last_text, quantity, &last, error))
        return false;
    if (last < first)
        return FAIL(error, "the range runs backwards; write %.60s:%.60s", last_text, first_text);
    const char *step_text = item ? text_trim(item) : NULL;
    if (step_text && strncmp(step_text, "log", 3) == 0)
        return add_log_range(values, first, last, step_text + 3, error);
    if (step_text && !values_parse_one(step_text, quantity, &step, error))
        return false;
    // The default step is 1, and a bare step is in seconds even between two ends in milliseconds.
    bool lacks_step = !step_text || (values_has_unit(last_text) && !values_has_unit(step_text));
    bool in_milliseconds = strstr(last_text, "ms") != NULL;
    if (lacks_step && last > first && step > 0 && (last - first) / step + RANGE_SLACK < 1)
        return FAIL(error,
                    "in steps of %g%s this range holds only %.60s; give it a step, as in "
                    "%.60s:%.60s:%.3g%s",
                    step, quantity == DURATION ? " s" : "", first_text, first_text, last_text,
                    pow(10, floor(log10((last - first) / 5))) * (in_milliseconds ? 1000 : 1),
                    in_milliseconds ? "ms" : "");
    return add_linear_range(values, first, last, step, error);
}

bool values_parse(const char *text, enum quantity quantity, struct values *values,
                  struct error *error) {
    char *copy = text_create("%s", text);
    bool parsed = true;
    for (char *rest = copy; parsed && rest;)
        parsed = add_item(strsep(&rest, ","), quantity, values, error);
    free(copy);
    return parsed;
}

void values_add(struct values *values, double value) {
    APPEND(values, value);
}

void values_add_log_range(struct values *values, double first, double last, size_t count) {
    for (size_t i = 0; i + 1 < count; i++)
        values_add(values, fmin(last, first * pow(last / first, (double)i / (double)(count - 1))));
    values_add(values, last);
}

void values_free(struct values *values) {
    free(values->items);
    *values = (struct values){0};
}

double values_min(const struct values *values) {
    return gsl_stats_min(values->items, 1, values->count);
}

double values_max(const struct values *values) {
    return gsl_stats_max(values->items, 1, values->count);
}

double values_quantile(const struct values *values, double share) {
    double *copy = memory_allocate(values->count, sizeof *copy);
    memcpy(copy, values->items, values->count * sizeof *copy);
    size_t rank = (size_t)round(share * (double)(values->count - 1));
    double quantile = gsl_stats_select(copy, 1, values->count, rank);
    free(copy);
    return quantile;
}

double values_worse(double a, double b) {
    return isnan(a) || a > b ? a : b;
}

bool values_keep_larger(double *kept, double value) {
    bool is_larger = !isnan(*kept) && !(fabs(value) <= fabs(*kept));
    if (is_larger)
        *kept = value;
    return is_larger;
}

double values_round(double value, int digits) {
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits, value);
    return strtod(text, NULL);
}

struct values values_copy(const struct values *values) {
    struct values copy = {0};
    for (size_t i = 0; i < values->count; i++)
        values_add(&copy, values->items[i]);
    return copy;
}
