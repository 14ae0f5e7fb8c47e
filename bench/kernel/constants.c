#include "bench/kernel/constants.h"

#include "bench/kernel/interpreter.h"

#include <string.h>

void constants_evaluate(const struct program *program, const struct settings *settings,
                        double launch, double gravity, double *values) {
    const struct overrides *overrides = &settings->overrides;
    struct machine machine = {.registers = (lane_register *)values};
    load_literals(machine.registers, program, &settings->jump.forces);
    values[REGISTER_U] = launch;
    values[REGISTER_G] = gravity;
    for (size_t i = 0; i < program->constants.count; i++) {
        const struct constant *constant = &program->constants.items[i];
        run_code(&machine, &constant->code);
        for (size_t j = 0; j < overrides->count; j++)
            if (strcmp(overrides->names[j], constant->name) == 0)
                values[constant->result] = overrides->values[j];
    }
}
