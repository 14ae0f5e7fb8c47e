// The columns that say which series a row is of: its loop, and a column for each setting.
#pragma once

#include "bench/core/run/plan.h"
#include "report/format/table.h"

enum {
    COLUMN_NAME,
    COLUMN_INTEGRATOR,
    COLUMN_PRECISION,
    COLUMN_CORRECTION,
    FIRST_SETTING_COLUMN,
    SERIES_COLUMN_COUNT = FIRST_SETTING_COLUMN + AXIS_COUNT
};

// What the rows of one table have in common, which decides its columns. Starts as all zero.
struct traits {
    size_t plans;
    struct settings first; // with the names of every plan's overrides
    const char *override_names[MAX_OVERRIDES];
    char *columns[AXIS_COUNT];
    bool varies[AXIS_COUNT], is_set[AXIS_COUNT];
    bool has_names, has_precisions, has_trials, has_button;
    bool has_exact_jump, has_own_target;
    bool has_distance, bounds_distance;
    bool has_law, lacks_law;
    double min_height;
};

// The plan must outlive them, and they must stay where they are.
void series_columns_add_plan(struct traits *traits, const struct plan *plan);
void series_columns_free(struct traits *traits);

// People see the settings that vary. Programs get those too, with the height and the time, and with
// `all_settings` every one that always has a column.
struct layout series_columns_layout(const struct traits *traits, enum format format,
                                    bool all_settings);
// Call it once the other columns are added. Newer ones go last, after the released ones.
void series_columns_finish(struct layout *layout, bool all_settings);

// Those that the layout shows. `name` is that of the jump, or NULL.
void series_columns_fill(struct cell *cells, const struct layout *layout,
                         const struct traits *traits, const char *name,
                         const struct series *series);

struct cell series_columns_correction(struct correction correction);
