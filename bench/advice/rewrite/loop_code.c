#include "bench/advice/rewrite/loop_code.h"

#include "bench/advice/rewrite/code.h"
#include "bench/advice/rewrite/edit.h"

// Below this k, the closed form of linear drag loses its digits to cancellation.
#define SLIGHT_DRAG 1e-3

struct rule *loop_code_rule(const struct integrator *integrator, const struct forces *forces) {
    const char *text = forces_have_drag(forces) ? NULL : integrator->rule_without_drag;
    if (forces->drag >= SLIGHT_DRAG)
        text = integrator->rule_with_linear_drag;
    text = text ? text : integrator_rule_text(integrator);
    struct error parsed_before;
    return integrator->rule ? edit_copy_rule(integrator->rule)
           : text           ? rule_parse("", text, &parsed_before)
                            : NULL;
}

static double known(double metric) {
    return isnan(metric) ? 0 : fabs(metric);
}

char *loop_code_print(const struct rule *rule, enum dialect_id dialect,
                      const struct settings *settings) {
    struct edit edit = edit_begin(rule);
    for (size_t i = 0; i < settings->overrides.count; i++)
        edit_set_constant(&edit, settings->overrides.names[i], settings->overrides.values[i]);
    struct rule *settled = edit_finish(&edit);
    const struct jump *jump = &settings->jump;
    char *code =
        code_print(settled, dialect,
                   &(struct code_setting){.launch = values_round(known(jump->velocity), 15),
                                          .gravity = values_round(known(jump->gravity), 15),
                                          .fall_gravity = jump->forces.fall_gravity,
                                          .drag = jump->forces.drag,
                                          .quadratic_drag = jump->forces.quadratic_drag,
                                          .tick_hz = settings->schedule.tick_hz,
                                          .max_dt = settings->schedule.max_dt,
                                          .substeps = (unsigned)settings->substeps});
    rule_free(settled);
    return code;
}
