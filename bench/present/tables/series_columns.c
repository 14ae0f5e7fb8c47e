#include "bench/present/tables/series_columns.h"

#include <stdlib.h>

static void add_overrides(struct traits *traits, const struct overrides *overrides) {
    struct overrides *all = &traits->first.overrides;
    for (size_t i = 0; i < overrides->count && all->count < MAX_OVERRIDES; i++)
        if (settings_find_override(all, overrides->names[i]) < 0)
            traits->override_names[all->count++] = overrides->names[i];
}

static void add_integrators(struct traits *traits, const struct plan *plan) {
    bool is_damped = plan_sets(plan, SETTING_DRAG) || plan_sets(plan, SETTING_QUADRATIC_DRAG);
    for (size_t i = 0; i < plan->integrators.count; i++) {
        const struct integrator *integrator = plan->integrators.items[i];
        bool is_exact = !integrator->brings_constants,
             is_even =
                 !plan_has_trials(plan) || plan_sets(plan, SETTING_TICK) || integrator->has_tick,
             has_formula = !is_damped || (integrator_has_drag_lag(integrator) &&
                                          !plan_sets(plan, SETTING_QUADRATIC_DRAG));
        traits->is_set[SETTING_TICK] |= integrator->has_tick;
        traits->has_own_target |= !is_exact;
        traits->has_exact_jump |= is_exact;
        traits->has_button |=
            (integrator->is_users && integrator->rule) || plan_sets(plan, SETTING_CUT);
        traits->has_distance |= plan_has_distance(plan, integrator);
        traits->has_law |= is_even && has_formula && is_exact && !plan_sets(plan, SETTING_HANG);
        traits->lacks_law |= is_damped || !is_even || plan_sets(plan, SETTING_HANG);
    }
}

void series_columns_add_plan(struct traits *traits, const struct plan *plan) {
    if (traits->plans++ == 0) {
        traits->first = plan->settings;
        traits->first.overrides = (struct overrides){.names = traits->override_names};
        traits->min_height = HUGE_VAL;
    }
    add_overrides(traits, &plan->settings.overrides);
    for (int axis = 0; axis < settings_axis_count(&traits->first); axis++) {
        bool is_override = axis >= SETTING_COUNT;
        if (!traits->columns[axis])
            traits->columns[axis] = settings_column(&traits->first, axis);
        traits->is_set[axis] |= is_override || plan_sets(plan, axis);
        traits->varies[axis] |=
            is_override ? traits->plans > 1 || plan_varies(plan, axis)
                        : plan_varies(plan, axis) || settings_value(&plan->settings, axis) !=
                                                         settings_value(&traits->first, axis);
    }
    add_integrators(traits, plan);
    traits->has_precisions |= plan->precision_count > 0;
    traits->has_trials |= plan_has_trials(plan);
    traits->min_height = fmin(traits->min_height, plan->min_height);
}

void series_columns_free(struct traits *traits) {
    for (int axis = 0; axis < AXIS_COUNT; axis++)
        free(traits->columns[axis]);
}

static bool always_has_column(int axis, bool all_settings) {
    return axis == SETTING_HEIGHT || axis == SETTING_TIME ||
           (all_settings && axis < SETTING_COUNT && setting_table[axis].has_column == ALWAYS);
}

static bool is_shown(const struct traits *traits, int axis, enum format format, bool all_settings) {
    bool jump_varies = false;
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        jump_varies |= traits->varies[metric];
    if (format_is_for_people(format) && axis == SETTING_HEIGHT)
        return jump_varies || traits->has_own_target;
    if (format_is_for_people(format))
        return traits->varies[axis] ||
               (axis == SETTING_TIME && jump_varies && traits->has_exact_jump);
    bool shows_if_set = axis >= SETTING_COUNT || setting_table[axis].has_column == IF_SET;
    return always_has_column(axis, all_settings) || traits->varies[axis] ||
           (shows_if_set && traits->is_set[axis]) || (axis == SETTING_HOLD && traits->has_button);
}

struct layout series_columns_layout(const struct traits *traits, enum format format,
                                    bool all_settings) {
    const struct column columns[] = {{traits->has_names ? "name" : NULL, STYLE_TEXT, NULL},
                                     {"integrator", STYLE_TEXT, NULL},
                                     {"precision", STYLE_TEXT, NULL},
                                     {"correction", STYLE_TEXT, NULL}};
    struct layout layout = LAYOUT_OF(columns, format);
    layout_hide_if(&layout, COLUMN_NAME, !traits->has_names);
    layout_hide_from_people_if(&layout, COLUMN_PRECISION, !traits->has_precisions);
    for (int axis = 0; axis < AXIS_COUNT; axis++) {
        layout_add(&layout, (struct column){traits->columns[axis], STYLE_NUMBER, NULL});
        layout_hide_if(&layout, FIRST_SETTING_COLUMN + (size_t)axis,
                       !is_shown(traits, axis, format, all_settings));
    }
    layout_fit_length(&layout, traits->min_height);
    return layout;
}

void series_columns_finish(struct layout *layout, bool all_settings) {
    for (int axis = 0; axis < AXIS_COUNT && !format_is_for_people(layout->format); axis++)
        if (!always_has_column(axis, all_settings))
            layout_move_before(layout, FIRST_SETTING_COLUMN + (size_t)axis, layout->count);
}

struct cell series_columns_correction(struct correction correction) {
    return correction.kind == GIVEN_FACTOR ? number_cell(correction.factor)
                                           : text_cell(run_correction_names[correction.kind]);
}

static double setting_shown(const struct traits *traits, const struct series *series, int axis) {
    const struct settings *settings = &series->settings;
    if (axis >= SETTING_COUNT) {
        const char *name = traits->override_names[axis - SETTING_COUNT];
        int own = name ? settings_find_override(&settings->overrides, name) : -1;
        return own < 0 ? (double)NAN : settings->overrides.values[own];
    }
    double value = axis == SETTING_GSL_TOLERANCE
                       ? kernel_adaptive_tolerance(series->integrator, settings)
                       : settings_value(settings, axis);
    const struct setting *setting = &setting_table[axis];
    bool may_be_zero = setting->domain != ABOVE_ZERO && setting->domain != NOT_ZERO;
    bool is_unused = setting->is_optional && value == setting->fallback &&
                     !(traits->varies[axis] && may_be_zero);
    return is_unused ? (double)NAN : value;
}

void series_columns_fill(struct cell *cells, const struct layout *layout,
                         const struct traits *traits, const char *name,
                         const struct series *series) {
    cells[COLUMN_NAME] = text_cell(name);
    cells[COLUMN_INTEGRATOR] = text_cell(series->integrator->method.name);
    cells[COLUMN_PRECISION] = text_cell(run_precision_names[series->precision]);
    cells[COLUMN_CORRECTION] = series_columns_correction(series->correction);
    for (size_t i = 0; i < layout->shown_count; i++) {
        int column = layout->shown[i];
        if (column >= FIRST_SETTING_COLUMN && column < SERIES_COLUMN_COUNT)
            cells[column] =
                number_cell(setting_shown(traits, series, column - FIRST_SETTING_COLUMN));
    }
}
