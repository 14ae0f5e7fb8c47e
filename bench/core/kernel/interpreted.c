// The jump loop around a rule. Compiled once for each precision and vector width.
#include "bench/core/kernel/interpreter.h"

#include "bench/base/budget.h"
#include "bench/base/memory.h"
#include "bench/core/kernel/constants.h"
#include "bench/core/kernel/drawn_frames.h"
#include "bench/core/model/button.h"
#include "bench/core/rule/rule.h"

#include <string.h>

#define OVERDUE_AIRTIMES 4
#define MAX_OVERDUE_PASSES 1000000

// As they stood after a frame. Lanes step on past their landing, so a flight takes its own frame's.
struct tallies {
    mask calls, capped, failed;
    real passes;
};

struct host {
    struct tallies tallies[VECTORS][BLOCK + 1];
    real x[VECTORS][BLOCK + 1]; // over the last block, if the rule moves sideways
    struct interpreter interpreter;
    real falling_gravity[VECTORS]; // rounded once, as a game hands it to its engine

    const struct program *program;
    const struct code *frame_code;
    double *constants;
    struct button buttons[VECTORS][LANES];
    struct drawn_clock drawn_clocks[GROUP_SIZE];
    uint64_t steps; // taken
    bool gravity_varies, needs_button;
};

// Between the rule's axis and ours.
ALWAYS_INLINE real upwards(const struct host *host, real value) {
    return host->interpreter.y_down ? -value : value;
}

static void load_constants(const struct lane_group *group, struct host *host) {
    const struct program *program = host->program;
    const struct flight *last = NULL;
    for (int i = 0; i < GROUP_SIZE && program->constants.count > 0; i++) {
        const struct flight *flight = group->flights[i / LANES][i % LANES];
        if (!last || (program->constants_follow_jump &&
                      (flight->launch != last->launch || flight->gravity != last->gravity)))
            constants_evaluate(program, group->batch->settings, flight->launch, flight->gravity,
                               host->constants);
        last = flight;
        for (size_t c = 0; c < program->constants.count; c++) {
            uint32_t result = program->constants.items[c].result;
            LANE(host->interpreter.registers[result][i / LANES], i % LANES) =
                (scalar)host->constants[result];
        }
    }
}

// In f64 whatever the rule's precision, so that the button is let go on the same frame in each.
static void load_button(const struct lane_group *group, struct host *host, uint32_t frame) {
    const struct settings *settings = group->batch->settings;
    lane_register *registers = host->interpreter.registers;
    for (int p = 0; p < VECTORS; p++) {
        for (int lane = 0; lane < LANES; lane++) {
            const struct flight *flight = group->flights[p][lane];
            struct button *button = &host->buttons[p][lane];
            double dt = group->even_steps
                            ? flight->first_step
                            : schedule_frame(&settings->schedule, &flight->timeline, frame);
            button_advance_clock(button, host->steps, dt / group->substeps, group->even_steps);
            button_read_in_step(button, host->steps,
                                (uint64_t)flight->held_steps * group->substeps);
            LANE(registers[REGISTER_T][p], lane) = (scalar)button->time;
            LANE(registers[REGISTER_HELD][p], lane) = button->held;
            LANE(registers[REGISTER_RELEASED][p], lane) = button->released;
        }
    }
}

ALWAYS_INLINE void add_tallies(struct host *host, uint32_t i) {
    lane_register *registers = host->interpreter.registers;
    for (int p = 0; p < VECTORS; p++) {
        struct tallies *tallies = &host->tallies[p][i];
        for (int lane = 0; lane < LANES && true_lanes(WHERE(registers[REGISTER_CALLS][p] != 0));
             lane++)
            LANE(tallies->calls, lane) += (scalar_bits)LANE(registers[REGISTER_CALLS][p], lane);
        tallies->capped |= WHERE(registers[REGISTER_CAPPED][p] != 0);
        tallies->passes += registers[REGISTER_PASSES][p];
        tallies->failed |= WHERE(registers[REGISTER_PASSES][p] > MAX_PASSES);
        registers[REGISTER_CALLS][p] = registers[REGISTER_PASSES][p] = every_lane(0);
    }
}

ALWAYS_INLINE void load_gravity(const struct lane_group *group, const struct host *host) {
    lane_register *registers = host->interpreter.registers;
    for (int p = 0; p < VECTORS && host->gravity_varies; p++) {
        real v = upwards(host, registers[REGISTER_V][p]);
        real gravity =
            pick(greater(every_lane(0), v), host->falling_gravity[p], group->vectors[p].gravity);
        if (group->force.has_pieces)
            gravity = gravity_in_piece(&group->force, v, gravity, registers[REGISTER_DT][p]);
        registers[REGISTER_G][p] = gravity;
    }
}

static void cut_velocity(const struct lane_group *group, const struct host *host) {
    real *v = host->interpreter.registers[REGISTER_V];
    uint32_t frame = (uint32_t)(host->steps / group->substeps);
    for (int p = 0; p < VECTORS; p++)
        v[p] = upwards(host, velocity_after_cut(upwards(host, v[p]), group->cut,
                                                group->vectors[p].held_steps, frame));
}

// Charges one frame's work, and is true past the budget.
ALWAYS_INLINE bool runs_out(const struct lane_group *group, struct host *host) {
    enum { FRAME_WORK = 16 }; // beside the rule's own
    struct budget *budget = group->batch->integrator->budget;
    budget_charge(budget, (double)(host->interpreter.work + FRAME_WORK) * (VECTORS + 2));
    host->interpreter.work = 0;
    return budget_is_spent(budget);
}

// Until tick number `tick` is due. The tallies of frame `i` of the block take what they do.
static void draw_frames(struct lane_group *group, struct host *host, uint32_t tick, uint32_t i) {
    const struct drawn_code *code = &host->program->drawn;
    const struct schedule *schedule = &group->batch->settings->schedule;
    double due = (tick + 1 - schedule->phase) / schedule->tick_hz;
    while (!runs_out(group, host) &&
           mask_lanes_behind(group, &host->interpreter, code, host->drawn_clocks, due)) {
        load_gravity(group, host);
        run_code(&host->interpreter, &code->after_tick);
        add_tallies(host, i);
        start_drawn_frame(group, &host->interpreter, code, host->drawn_clocks);
        load_gravity(group, host);
        run_code(&host->interpreter, &code->before_tick);
    }
    add_tallies(host, i);
}

// Spare lanes shadow the last flight, and do not run its drawn frames.
static void keep_launch(struct lane_group *group, const struct host *host) {
    for (int i = 0; i < GROUP_SIZE; i++) {
        int p = i / LANES, lane = i % LANES;
        real velocity = upwards(host, host->interpreter.registers[REGISTER_V][p]);
        if (LANE(group->vectors[p].record.flying, lane))
            group->flights[p][lane]->initial_velocity = (double)LANE(velocity, lane);
    }
}

static void start_drawing(struct lane_group *group, struct host *host) {
    const struct drawn_code *code = &host->program->drawn;
    memset(host->drawn_clocks, 0, sizeof host->drawn_clocks);
    fill(host->interpreter.registers[code->mask], 1);
    start_drawn_frame(group, &host->interpreter, code, host->drawn_clocks);
    run_code(&host->interpreter, &code->launch);
    if (host->program->drawn_launch_sets_velocity)
        keep_launch(group, host);
    add_tallies(host, BLOCK);
    run_code(&host->interpreter, &code->before_tick);
    draw_frames(group, host, 0, BLOCK);
}

ALWAYS_INLINE void keep_sideways(struct host *host, uint32_t i) {
    for (int p = 0; p < VECTORS && host->program->sideways; p++)
        host->x[p][i] = host->interpreter.registers[host->program->sideways][p];
}

ALWAYS_INLINE double sideways_at(const struct lane_group *group, int p, int lane, uint32_t i) {
    const struct host *host = group->force.host;
    return host->program->sideways ? (double)LANE(host->x[p][i], lane) : (double)NAN;
}

static void start_group(struct lane_group *group) {
    struct host *host = group->force.host;
    const struct program *program = host->program;
    lane_register *registers = host->interpreter.registers;
    for (uint32_t i = 0; i < program->first_temporary; i++)
        if (i != REGISTER_TRUE && i != REGISTER_K && i != REGISTER_Q)
            fill(registers[i], i == REGISTER_HELD);
    for (int p = 0; p < VECTORS; p++) {
        const struct lane_vector *vector = &group->vectors[p];
        registers[REGISTER_Y][p] = upwards(host, vector->body.y);
        registers[REGISTER_V][p] = upwards(host, vector->body.v);
        registers[REGISTER_U][p] = vector->body.v;
        registers[REGISTER_G][p] = registers[REGISTER_G_RISE][p] = vector->gravity;
        registers[REGISTER_G_FALL][p] = vector->gravity * group->fall_gravity;
        for (int lane = 0; lane < LANES && host->gravity_varies; lane++)
            LANE(host->falling_gravity[p], lane) =
                (scalar)(group->flights[p][lane]->gravity *
                         group->batch->settings->jump.forces.fall_gravity);
        registers[REGISTER_DT][p] = substep_of(vector->steps[0], group->substeps);
        host->tallies[p][BLOCK] =
            (struct tallies){every_count(0), every_count(0), every_count(0), every_lane(0)};
    }
    load_constants(group, host);
    if (program->has_two_clocks)
        start_drawing(group, host);
    run_code(&host->interpreter, &program->launch);
    if (program->launch_sets_velocity)
        keep_launch(group, host);
    add_tallies(host, BLOCK);
    keep_sideways(host, 0);
    for (int i = 0; i < GROUP_SIZE && program->sideways; i++)
        if (LANE(group->vectors[i / LANES].record.flying, i % LANES))
            group->flights[i / LANES][i % LANES]->initial_x =
                sideways_at(group, i / LANES, i % LANES, 0);
    unsigned varying =
        (group->even_steps ? 0 : DT_VARIES) | (host->gravity_varies ? GRAVITY_VARIES : 0);
    run_code(&host->interpreter, &program->steps[varying].setup);
    host->frame_code = &program->steps[varying].frame;
    host->steps = 0;
    for (int p = 0; p < VECTORS; p++) {
        struct lane_vector *vector = &group->vectors[p];
        vector->body.v = vector->record.apex_velocity = upwards(host, registers[REGISTER_V][p]);
    }
}

// Frame `i` of the block, whose tallies it adds to.
ALWAYS_INLINE void take_frame(struct lane_group *group, struct host *host, uint32_t i) {
    lane_register *registers = host->interpreter.registers;
    for (int p = 0; p < VECTORS && !group->even_steps; p++)
        registers[REGISTER_DT][p] = substep_of(group->vectors[p].steps[i], group->substeps);
    if (host->program->has_two_clocks)
        draw_frames(group, host, (uint32_t)(host->steps / group->substeps), i + 1);
    if (group->has_cut)
        cut_velocity(group, host);
    for (uint32_t substep = 0; substep < group->substeps; substep++, host->steps++) {
        if (group->batch->integrator->budget && runs_out(group, host)) {
            fill(registers[REGISTER_Y], (double)NAN);
            return;
        }
        load_gravity(group, host);
        if (host->program->reads_frame)
            fill(registers[REGISTER_FRAME], (double)host->steps);
        if (host->needs_button)
            load_button(group, host, group->frame + i);
        run_code(&host->interpreter, host->frame_code);
        if (host->program->has_tallies)
            add_tallies(host, i + 1);
    }
}

ALWAYS_INLINE void keep_frame(struct lane_group *group, const struct host *host, uint32_t i,
                              bool y_down) {
    const real *y = host->interpreter.registers[REGISTER_Y],
               *v = host->interpreter.registers[REGISTER_V];
    UNROLL
    for (int p = 0; p < VECTORS; p++) {
        group->vectors[p].y[i] = y_down ? -y[p] : y[p];
        group->vectors[p].v[i] = y_down ? -v[p] : v[p];
    }
}

// Unlike a method, a rule can come back from NaN or from below the ground: neither is one way.
ALWAYS_INLINE mask rises_in_block(const struct lane_vector *vector) {
    mask rose = WHERE(vector->y[0] >= vector->record.floor), fell = rose;
    UNROLL
    for (int i = 1; i <= BLOCK; i++) {
        rose &= WHERE(vector->y[i] > vector->y[i - 1]);
        fell &= WHERE(vector->y[i] <= vector->y[i - 1]);
    }
    return (rose & BLOCK) | (~(rose | fell) & 1);
}

// A run that is long overdue and has taken very many passes would go on for minutes.
static void end_overdue_flights(struct lane_group *group, const struct host *host, int p,
                                uint32_t i) {
    for (unsigned lanes = true_lanes(WHERE(host->tallies[p][i].passes > MAX_OVERDUE_PASSES)); lanes;
         lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        if ((group->frame + i) / OVERDUE_AIRTIMES > group->flights[p][lane]->expected_frames)
            LANE(group->vectors[p].y[i], lane) = (scalar)NAN;
    }
}

static void take_block(struct lane_group *group) {
    struct host *host = group->force.host;
    keep_sideways(host, 0);
    for (uint32_t i = 0; i < BLOCK; i++) {
        for (int p = 0; p < VECTORS && host->program->has_tallies; p++)
            host->tallies[p][i + 1] = host->tallies[p][i ? i : BLOCK];
        take_frame(group, host, i);
        keep_sideways(host, i + 1);
        if (host->interpreter.y_down)
            keep_frame(group, host, i + 1, true);
        else
            keep_frame(group, host, i + 1, false);
        // A NaN height is how the loop hears that the flight is over.
        for (int p = 0; p < VECTORS && host->program->has_tallies; p++) {
            group->vectors[p].y[i + 1] = pick(host->tallies[p][i + 1].failed,
                                              every_lane((double)NAN), group->vectors[p].y[i + 1]);
            end_overdue_flights(group, host, p, i + 1);
        }
    }
    for (struct lane_vector *vector = group->vectors; vector < group->vectors + VECTORS; vector++) {
        vector->y[0] = vector->body.y;
        vector->body.y = vector->y[BLOCK];
        vector->body.v = vector->v[BLOCK];
        vector->rises = rises_in_block(vector);
    }
}

// Whether every lane rose on each frame; or, on the way down, on none.
struct one_way_watch {
    mask held[4]; // several, since each comparison would otherwise wait for the one before
};

#define NEW_WATCH                                                                                  \
    {                                                                                              \
        { every_count(-1), every_count(-1), every_count(-1), every_count(-1) }                     \
    }

// Gives each way a loop of its own, with a single comparison.
#define FOR_THIS_WAY(function, falling, y_down, ...)                                               \
    ((falling)                                                                                     \
         ? ((y_down) ? function(__VA_ARGS__, true, true) : function(__VA_ARGS__, true, false))     \
         : ((y_down) ? function(__VA_ARGS__, false, true) : function(__VA_ARGS__, false, false)))

ALWAYS_INLINE void watch_move(struct one_way_watch *watch, int p, real before, real after,
                              bool falling, bool y_down) {
    real from = y_down ? after : before, to = y_down ? before : after;
    watch->held[p % 4] &= falling ? WHERE(to <= from) : WHERE(to > from);
}

ALWAYS_INLINE bool went_one_way(const struct one_way_watch *watch) {
    return !true_lanes(~(watch->held[0] & watch->held[1] & watch->held[2] & watch->held[3]));
}

ALWAYS_INLINE void watch_heights(struct one_way_watch *watch, real *before, const real *y,
                                 bool falling, bool y_down) {
    UNROLL
    for (int p = 0; p < VECTORS; p++) {
        watch_move(watch, p, before[p], y[p], falling, y_down);
        before[p] = y[p];
    }
}

static bool skip_frames(struct lane_group *group, struct host *host, uint32_t count, bool falling) {
    const real *y = host->interpreter.registers[REGISTER_Y];
    struct one_way_watch watch = NEW_WATCH;
    lane_register before;
    memcpy(before, y, sizeof before);
    for (uint32_t frame = 0; frame < count; frame++) {
        take_frame(group, host, BLOCK - 1);
        FOR_THIS_WAY(watch_heights, falling, host->interpreter.y_down, &watch, before, y);
    }
    return went_one_way(&watch);
}

// Most rules move y once, at their end, as in `y += v*dt`.
static bool ends_with_its_move(const struct code *code) {
    size_t moves = 0;
    for (size_t i = 0; i < code->count; i++)
        moves += code->items[i].result == REGISTER_Y;
    const struct instruction *last = moves == 1 ? &code->items[code->count - 1] : NULL;
    return last && last->operation == OP_ADD_PRODUCT && last->result == REGISTER_Y &&
           last->a == REGISTER_Y;
}

ALWAYS_INLINE void move_and_watch(struct one_way_watch *watch, real *y, const real *speed,
                                  const real *dt, bool falling, bool y_down) {
    UNROLL
    for (int p = 0; p < VECTORS; p++) {
        real before = y[p], after = before + speed[p] * dt[p];
        y[p] = after;
        watch_move(watch, p, before, after, falling, y_down);
    }
}

// For such a rule that needs nothing between its frames: the move is watched as it is made.
static bool skip_bare_frames(struct host *host, uint32_t count, bool falling) {
    lane_register *registers = host->interpreter.registers;
    struct code before_move = *host->frame_code;
    const struct instruction *move = &before_move.items[--before_move.count];
    real *y = registers[REGISTER_Y];
    const real *speed = registers[move->b], *dt = registers[move->c];
    struct one_way_watch watch = NEW_WATCH;
    host->steps += count;
    for (uint32_t frame = 0; frame < count; frame++) {
        run_code_inline(&host->interpreter, &before_move);
        FOR_THIS_WAY(move_and_watch, falling, host->interpreter.y_down, &watch, y, speed, dt);
    }
    return went_one_way(&watch);
}

static bool skip_ahead(struct lane_group *group, uint32_t count, bool falling) {
    struct host *host = group->force.host;
    lane_register *registers = host->interpreter.registers;
    if (host->program->has_two_clocks)
        return false;
    size_t state_size = host->program->first_temporary * sizeof(lane_register);
    lane_register *saved = registers + host->program->register_count;
    struct button buttons[VECTORS][LANES];
    struct tallies tallies[VECTORS];
    memcpy(saved, registers, state_size);
    memcpy(buttons, host->buttons, host->needs_button ? sizeof buttons : 0);
    for (int p = 0; p < VECTORS; p++)
        tallies[p] = host->tallies[p][BLOCK];

    const struct program *program = host->program;
    bool is_bare = group->steady && !program->reads_frame && !host->needs_button &&
                   !program->has_tallies && !group->batch->integrator->budget &&
                   ends_with_its_move(host->frame_code);
    bool is_uneventful =
        is_bare ? skip_bare_frames(host, count, falling) : skip_frames(group, host, count, falling);
    for (int p = 0; p < VECTORS; p++) {
        mask stayed_up =
            WHERE(group->vectors[p].body.y >= group->vectors[p].record.floor) &
            greater(upwards(host, registers[REGISTER_Y][p]), group->vectors[p].record.floor);
        is_uneventful &= !true_lanes(~stayed_up | host->tallies[p][BLOCK].failed);
    }
    for (int p = 0; p < VECTORS && is_uneventful; p++) {
        group->vectors[p].body.y = upwards(host, registers[REGISTER_Y][p]);
        group->vectors[p].body.v = upwards(host, registers[REGISTER_V][p]);
    }
    if (is_uneventful)
        return true;
    memcpy(registers, saved, state_size);
    memcpy(host->buttons, buttons, host->needs_button ? sizeof buttons : 0);
    for (int p = 0; p < VECTORS; p++)
        host->tallies[p][BLOCK] = tallies[p];
    host->steps -= (uint64_t)count * group->substeps;
    return false;
}

ALWAYS_INLINE void take_tallies(const struct lane_group *group, int p, int lane, uint32_t last) {
    const struct host *host = group->force.host;
    const struct tallies *tallies = &host->tallies[p][host->program->has_tallies ? last : BLOCK];
    struct flight *flight = group->flights[p][lane];
    flight->evaluations =
        (uint64_t)host->program->certain_calls * flight->frames * group->substeps +
        (uint64_t)LANE(tallies->calls, lane);
    flight->capped = LANE(tallies->capped, lane) != 0;
    flight->x_before_last = sideways_at(group, p, lane, last - 1);
    flight->last_x = sideways_at(group, p, lane, last);
    if (flight->apex_frame == 0)
        flight->apex_velocity = flight->initial_velocity;
    if (LANE(tallies->failed, lane) && flight->frames <= flight->frame_limit)
        flight->ending = STEP_FAILED;
}

#define CAN_WAIT true
#define STEP_KEEPS_TALLIES
#include "bench/core/kernel/loop.h"

static void open_host(struct host *host, const struct batch *batch) {
    const struct program *program = &batch->integrator->rule->program;
    const struct settings *settings = batch->settings;
    size_t room = program->register_count + program->first_temporary; // with a copy to go back to
    host->program = program;
    host->interpreter = (struct interpreter){
        .registers = aligned_alloc(sizeof(lane_register), room * sizeof(lane_register)),
        .force = force_of(&settings->jump.forces, NULL),
        .y_down = program->y_down};
    if (!host->interpreter.registers)
        memory_exhausted();
    host->constants =
        memory_allocate(program->constants.count ? program->register_count : 0, sizeof(double));
    host->gravity_varies =
        settings->jump.forces.fall_gravity != 1 || forces_have_pieces(&settings->jump.forces);
    host->needs_button = program->reads_time || (program->reads_button && isfinite(settings->hold));
    memset(host->buttons, 0, sizeof host->buttons);
    load_literals(host->interpreter.registers, program, &settings->jump.forces);
}

static void close_host(struct host *host) {
    free(host->interpreter.registers);
    free(host->constants);
}

static void simulate(const struct batch *batch) {
    struct host host;
    open_host(&host, batch);
    for (size_t first = 0; first < batch->count; first += GROUP_SIZE)
        simulate_group(batch, first, &host);
    close_host(&host);
}

#if VECTOR_BYTES
const struct kernel KERNEL_NAME = {.simulate = simulate};
#else
static void step_n(const struct batch *batch, size_t repeats) {
    struct flight *flight = batch->flights[0];
    struct host host;
    open_host(&host, batch);
    for (size_t i = 0; i < repeats; i++) {
        struct lane_group group;
        launch_group(&group, batch, 0, &host);
        group.even_steps = true;
        start_group(&group);
        for (; group.frame < flight->frame_limit; group.frame++)
            take_frame(&group, &host, 0);
        flight->last_y = (double)upwards(&host, host.interpreter.registers[REGISTER_Y][0]) -
                         (double)group.ground;
    }
    close_host(&host);
}

const struct kernel KERNEL_NAME = {.simulate = simulate, .step_n = step_n};
#endif
