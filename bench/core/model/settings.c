#include "bench/core/model/settings.h"

#include "bench/base/text.h"

#include <math.h>
#include <string.h>

const struct setting setting_table[SETTING_COUNT] = {
#define SETTING(id, field, ...) {.offset = offsetof(struct settings, field), __VA_ARGS__},
#include "bench/core/model/settings.def"
#undef SETTING
};

struct settings settings_default(void) {
    struct settings settings = {0};
    for (int id = 0; id < SETTING_COUNT; id++)
        *settings_field(&settings, id) = setting_table[id].fallback;
    return settings;
}

bool settings_is_set(const struct settings *settings, int axis) {
    double value = settings_value(settings, axis);
    return axis >= SETTING_COUNT || (!isnan(value) && value != setting_table[axis].fallback);
}

int settings_find_override(const struct overrides *overrides, const char *name) {
    for (size_t i = 0; i < overrides->count; i++)
        if (strcmp(overrides->names[i], name) == 0)
            return (int)i;
    return -1;
}

char *settings_column(const struct settings *settings, int axis) {
    if (axis >= SETTING_COUNT)
        return text_create("set_%s", settings->overrides.names[axis - SETTING_COUNT]);
    char *column = text_create("%s", setting_table[axis].name);
    text_replace(column, '-', '_');
    return column;
}

char *settings_describe(const struct settings *settings, int first) {
    static const char *const units[] = {
        [PLAIN_NUMBER] = "", [DURATION] = " s", [RATE] = " Hz", [SHARE] = ""};
    char *text = NULL;
    for (int axis = first; axis < settings_axis_count(settings); axis++) {
        double value = settings_value(settings, axis);
        if (axis >= SETTING_COUNT)
            text_append(&text, "%s%s = %.7g", text ? ", " : "",
                        settings->overrides.names[axis - SETTING_COUNT], value);
        else if (settings_is_set(settings, axis))
            text_append(&text, "%s%s %.7g%s", text ? ", " : "", setting_table[axis].label, value,
                        units[setting_table[axis].quantity]);
    }
    return text;
}

bool settings_check_domain(enum domain domain, double value, struct error *error) {
    if (domain == ABOVE_ZERO && value <= 0)
        return FAIL(error, "must be above 0");
    if ((domain == ZERO_OR_MORE || domain == BELOW_ONE) && value < 0)
        return FAIL(error, "must be 0 or more");
    if (domain == NOT_ZERO && value == 0)
        return FAIL(error, "must be above or below 0");
    if (domain == BELOW_ONE && value >= 1)
        return FAIL(error, "must be below 1, as in 0.2 or 20%%");
    if (domain == UP_TO_ONE && !(value >= 0 && value <= 1))
        return FAIL(error, "must be from 0 to 1, as in 0.5 or 50%%");
    if (domain == SMALL_COUNT && !(value >= 1 && value <= MAX_SUBSTEPS && value == floor(value)))
        return FAIL(error, "must be a whole number from 1 to %d", MAX_SUBSTEPS);
    if (value != 0 && (fabs(value) < SMALLEST_METRIC || fabs(value) > LARGEST_METRIC))
        return FAIL(error, "must be between %g and %g in size", SMALLEST_METRIC, LARGEST_METRIC);
    return true;
}
