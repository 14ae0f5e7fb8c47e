// The numbers that describe a jump and the loop that steps it, and the one table of them.
#pragma once

#include "bench/core/model/jump.h"
#include "bench/core/model/schedule.h"

#include <math.h>

#define MAX_OVERRIDES 16
#define MAX_SUBSTEPS 1000

// Values that replace constants of rules.
struct overrides {
    size_t count;
    const char *const *names;
    double values[MAX_OVERRIDES];
};

struct settings {
    struct jump jump; // the metrics as given, until it is solved
    struct schedule schedule;
    double ground, land_at;
    double gsl_tolerance; // 0 for fixed steps
    double substeps;
    double hold, design_hz;
    double cut;            // the share of a rising velocity that is kept on release
    double correction_dt;  // 0 for the first step taken
    double launch;         // with either sign; 0 unless one is shipped
    double physics_hz;     // of a game; 0 until a series has worked it out
    bool uses_native_tick; // so an engine with a tick of its own steps on that, unless one is given
    struct overrides overrides;
};

// The metrics come first, in the order of `enum metric`. Overrides follow the settings as axes.
enum setting_id {
#define SETTING(id, ...) SETTING_##id,
#include "bench/core/model/settings.def"
#undef SETTING
    SETTING_COUNT,
    AXIS_COUNT = SETTING_COUNT + MAX_OVERRIDES
};

enum domain { ABOVE_ZERO, ZERO_OR_MORE, NOT_ZERO, ANY_SIGN, BELOW_ONE, UP_TO_ONE, SMALL_COUNT };

// What a setting belongs to, which decides the commands that take it.
enum setting_scope {
    SCOPE_JUMP,
    SCOPE_LANDING,
    SCOPE_LOOP,
    SCOPE_RULE,
    SCOPE_LAUNCH,
    SCOPE_UNEVEN,
    SCOPE_HITCH,
    SCOPE_PACING,
    SCOPE_COUNT
};

struct setting {
    const char *name; // its column has _ for each -
    const char *symbol, *help;
    const char *label; // before its value in a sentence
    size_t offset;
    enum quantity quantity;
    enum domain domain;
    double fallback;
    bool is_optional; // its fallback means "unused", and shows as an empty cell
    enum setting_scope scope;
    enum { IF_SET, IF_VARIED, ALWAYS } has_column; // in a sweep's CSV and JSON
};

extern const struct setting setting_table[SETTING_COUNT];

// Whether the velocity is ever cut.
static inline bool settings_have_cut(const struct settings *settings) {
    return settings->cut != 1 && isfinite(settings->hold);
}

// Each at its fallback, with no metrics.
struct settings settings_default(void);

// `axis` is a setting, or SETTING_COUNT plus the number of an override.
static inline double *settings_field(struct settings *settings, int axis) {
    return axis < SETTING_COUNT ? (double *)(void *)((char *)settings + setting_table[axis].offset)
                                : &settings->overrides.values[axis - SETTING_COUNT];
}

static inline double settings_value(const struct settings *settings, int axis) {
    return *settings_field((struct settings *)settings, axis);
}

static inline int settings_axis_count(const struct settings *settings) {
    return SETTING_COUNT + (int)settings->overrides.count;
}

// Whether it has a value other than its fallback.
bool settings_is_set(const struct settings *settings, int axis);

// Its number among the overrides, or -1 if none has that name.
int settings_find_override(const struct overrides *overrides, const char *name);
// "max_dt", or "set_jump". The caller frees it.
char *settings_column(const struct settings *settings, int axis);
// "drag 4, a fixed tick of 50 Hz": all that are set, from axis `first`. NULL for none.
char *settings_describe(const struct settings *settings, int first);

// The error says only what the value must be.
bool settings_check_domain(enum domain domain, double value, struct error *error);
