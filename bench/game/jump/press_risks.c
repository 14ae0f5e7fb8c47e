// Finds how a game can miss a press of the button. Its rule is the jump of a press that was seen.
#include "bench/game/jump/jump.h"

#include "bench/advice/rewrite/edit.h"

#include <math.h>

// Unity's GetButtonDown and GetButtonUp are true for one drawn frame, which may have no tick.
static void find_edges_in_tick(struct reader *reader, struct rule *rule) {
    if (term_is_false(reader_model_value(reader, "ticks_miss_presses").parts[0]))
        return;
    FOR_EACH (node, &rule->nodes) {
        bool is_edge = node_is_name(node, REGISTER_FRAME) || node_is_name(node, REGISTER_RELEASED);
        if (!is_edge || node->part != PART_TICK)
            continue;
        APPEND(&rule->scripts->risks, (struct press_risk){READ_IN_TICK, .span = node->span});
        remark_add(reader, &reader->assumptions,
                   "the frame of the press has one tick, as the button is read in FixedUpdate",
                   (struct site){0});
        return;
    }
}

// With the ground test false as the button goes down.
static bool loses_press_in_the_air(const struct rule *rule, uint32_t ground_test) {
    struct edit edit = edit_begin(rule);
    edit_append_to_launch(&edit, PART_LAUNCH,
                          edit_assignment(&edit, ground_test, OP_COPY, edit_number(&edit, 0)),
                          NULL);
    struct rule *airborne = edit_finish(&edit);
    enum status status = scenario_try(airborne, HUGE_VAL, 0).status;
    rule_free(airborne);
    return status == GROUNDED;
}

// The move at rest is a·dt + b·dt², and was seen at two rates. This is the rate at which it is as
// short as `least`.
static double rate_of_least_move(const struct cell *resting_move, double least) {
    double slow_speed = resting_move->at_other_rates[0] * SLOW_RESTING_HZ,
           fast_speed = resting_move->at_other_rates[1] * FAST_RESTING_HZ;
    double b = (slow_speed - fast_speed) / (1.0 / SLOW_RESTING_HZ - 1.0 / FAST_RESTING_HZ),
           a = slow_speed - b / SLOW_RESTING_HZ;
    return (a + sqrt(a * a + 4 * b * least)) / (2 * least);
}

// A CharacterController drops a move that is shorter than its Min Move Distance, and then does not
// know that it is on the ground.
static void find_flicker(struct reader *reader, struct rule *rule) {
    const struct variable *held = object_field(reader, reader->api->statics, "controller");
    struct object *controller = held ? held->value.object : NULL;
    if (!controller || rule_has_tick(rule))
        return;
    double least = object_field(reader, controller, "least_move")->cells[0]->value->low;
    uint32_t ground_test = object_field(reader, controller, "isGrounded")->cells[0]->symbol;
    double from_hz =
        rate_of_least_move(object_field(reader, controller, "resting_move")->cells[0], least);
    if (!(least > 0 && from_hz > 0) || !ground_test || !loses_press_in_the_air(rule, ground_test))
        return;

    struct span move = {0};
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (rule_node(rule, i)->kind == NODE_ASSIGN && rule_target(rule, i) == ground_test &&
            rule_node(rule, i)->part == PART_FRAME)
            move = rule_node(rule, i)->span;
    APPEND(&rule->scripts->risks, (struct press_risk){GROUND_FLICKERS, move, from_hz, least});
}

void press_risks_find(struct reader *reader, struct rule *rule) {
    find_edges_in_tick(reader, rule);
    find_flicker(reader, rule);
}
