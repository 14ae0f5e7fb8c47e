#include "bench/core/kernel/constants.h"
#include "bench/base/memory.h"

#include "bench/core/kernel/interpreter.h"

void constants_evaluate(const struct program *program, const struct settings *settings,
                        double launch, double gravity, double *values) {
    const struct overrides *overrides = &settings->overrides;
    struct interpreter interpreter = {.registers = (lane_register *)values};
    load_literals(interpreter.registers, program, &settings->jump.forces);
    values[REGISTER_U] = launch;
    values[REGISTER_G] = values[REGISTER_G_RISE] = gravity;
    values[REGISTER_G_FALL] = gravity * settings->jump.forces.fall_gravity;
    for (size_t i = 0; i < program->constants.count; i++) {
        const struct constant *constant = &program->constants.items[i];
        run_code(&interpreter, &constant->code);
        int override = settings_find_override(overrides, constant->name);
        if (constant->is_physics_rate && settings->physics_hz > 0)
            values[constant->result] = settings->physics_hz;
        else if (override >= 0)
            values[constant->result] = overrides->values[override];
    }
    run_code(&interpreter, &program->tick_rate.code);
}

double constants_apply(enum operation operation, double a, double b, double c) {
    double values[FIXED_REGISTERS] = {a, b, c};
    struct instruction instruction = {operation, 3, 0, 1, 2};
    run_code(&(struct interpreter){.registers = (lane_register *)values},
             &(struct code){&instruction, 1, 1});
    return values[3];
}

const char *constants_find(const struct program *program, const struct settings *settings,
                           double value, double share, size_t *from) {
    double *values = memory_allocate(program->register_count, sizeof *values);
    constants_evaluate(program, settings, (double)NAN, (double)NAN, values);
    const char *name = NULL;
    for (; *from < program->constants.count && !name; ++*from)
        if (fabs(values[program->constants.items[*from].result] / value - 1) <= share)
            name = program->constants.items[*from].name;
    free(values);
    return name;
}

double constants_tick_rate(const struct program *program, const struct settings *settings) {
    double *values = memory_allocate(program->register_count, sizeof *values);
    constants_evaluate(program, settings, (double)NAN, (double)NAN, values);
    double rate = values[program->tick_rate.result];
    free(values);
    return rate;
}

double constants_physics_rate(const struct program *program, const struct settings *settings) {
    double *values = memory_allocate(program->register_count, sizeof *values), rate = 0;
    constants_evaluate(program, settings, (double)NAN, (double)NAN, values);
    FOR_EACH (constant, &program->constants)
        if (constant->is_physics_rate)
            rate = values[constant->result];
    free(values);
    return rate;
}
