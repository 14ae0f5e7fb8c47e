// The report's figures. Each is made by a function that measures what it needs, and writes a
// caption from those same numbers.
#pragma once

#include "bench/present/figures/context.h"

// What the user can ask for, as far as one figure may take it and another not.
enum aspect {
    ASPECT_JUMP = 1 << 0, // its metrics and its drag
    ASPECT_FALL = 1 << 1,
    ASPECT_REACH = 1 << 2, // the speed, the landing and the gap
    ASPECT_GROUND = 1 << 3,
    ASPECT_SUBSTEPS = 1 << 4,
    ASPECT_LOOP = 1 << 5,      // the chosen integrator, with its constants and its button
    ASPECT_ALL_LOOPS = 1 << 6, // each of them, and not just the most telling
    ASPECT_PRECISION = 1 << 7,
    ASPECT_RATE = 1 << 8,
    ASPECT_ALL_RATES = 1 << 9,
    ASPECT_CORRECTION = 1 << 10,
    ASPECT_OWN_CORRECTIONS = 1 << 11, // it tries some unasked, which take a baked dt
    ASPECT_UNEVEN = 1 << 12,
    ASPECT_TRIALS = 1 << 13,
    ASPECT_TICK = 1 << 14,
    ASPECT_CLAMP = 1 << 15,
    ASPECT_APEX_BOUNDS = 1 << 16,
    ASPECT_TOLERANCE = 1 << 17,
    ASPECT_RISE = 1 << 18, // the hang and the cut, which change the apex
};

struct figure_maker {
    const char *name, *summary;
    void (*make)(struct context *context, struct figure *figure);
    bool needs_exact_jump;
    unsigned aspects; // that it honours
};

// The aspect that a setting belongs to.
enum aspect figures_aspect_of(enum setting_id setting);
// Those that it honours for this request.
unsigned figures_aspects(const struct context *context, const struct figure_maker *maker);
// Ends a caption with the jump, the forces and the loops, as far as they are among the aspects.
void figures_state_setting(struct figure *figure, const struct plan *plan,
                           const struct settings *settings, unsigned aspects);
// Measured once for the figure and the table.
const struct engine_row *engines_judge(struct context *context);

// In the order of the report. Ends with a NULL name.
extern const struct figure_maker figures_makers[];

// NULL if there is none.
const struct figure_maker *figures_find(const char *name);

// False if it does not apply, or would be empty. Free the figure even then.
bool figures_make(struct context *context, const struct figure_maker *maker, struct figure *figure,
                  struct error *error);

void recommendation_make(struct context *context, struct figure *figure);
void apex_rate_make(struct context *context, struct figure *figure);
void law_make_signed_error(struct context *context, struct figure *figure);
void law_make_corrections(struct context *context, struct figure *figure);
void law_make_error_size(struct context *context, struct figure *figure);
void arc_make(struct context *context, struct figure *figure);
void reach_make(struct context *context, struct figure *figure);
void heat_map_make(struct context *context, struct figure *figure);
void engines_make(struct context *context, struct figure *figure);
void uneven_make_frame_times(struct context *context, struct figure *figure);
void uneven_make_distribution(struct context *context, struct figure *figure);
void uneven_make_misses(struct context *context, struct figure *figure);
// The jump under the drag that those two figures use.
struct settings convergence_settings(const struct context *context);
void convergence_make_by_step(struct context *context, struct figure *figure);
void convergence_make_by_cost(struct context *context, struct figure *figure);
// In f32, with the integrators that have it.
struct plan rounding_plan(const struct context *context);
void rounding_make(struct context *context, struct figure *figure);
void cost_make_step(struct context *context, struct figure *figure);
void cost_make_sweep(struct context *context, struct figure *figure);

// ---- uneven.c ----
// The loops that the report runs on uneven frames.
// The frames alone, with no loop run on them.
struct uneven uneven_set_up(const struct context *context);
const struct uneven *uneven_measure(struct context *context);
