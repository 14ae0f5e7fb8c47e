#include "bench/advice/rewrite/loop_code.h"

#include "bench/advice/rewrite/code.h"
#include "bench/advice/rewrite/print.h"
#include "bench/advice/rewrite/simplify.h"

// Below this k, the closed form of linear drag loses its digits to cancellation.
#define SLIGHT_DRAG 1e-3
#define COST_OF_A_FUNCTION 20 // such as exp, beside an addition

// One piece of a split step: until the velocity is down to `end`, or the frame is over.
static void append_piece(char **text, const char *end, const char *gravity, bool is_first) {
    if (is_first)
        text_append(text, "left = dt\n");
    text_append(text,
                "part = clamp((v%s)/%s, 0, left)\n"
                "y += (v - %s*part/2)*part\n"
                "v -= %s*part\n"
                "left -= part\n",
                end, gravity, gravity, gravity);
}

// It has the speeds and gravities as its own constants, since the kernel gives a rule only two.
static char *split_step_text(const struct forces *forces) {
    const char *falling = forces->fall_gravity == 1 ? "g_rise" : "g_fall";
    char *text = NULL;
    if (forces->hang > 0)
        text_append(&text,
                    "const " HANG_NAME " = %s, " HANG_SHARE_NAME " = %s\n"
                    "const hang_rising = g_rise*" HANG_SHARE_NAME
                    ", hang_falling = %s*" HANG_SHARE_NAME "\n",
                    text_exact(forces->hang).text, text_exact(forces->hang_gravity).text, falling);
    if (forces->max_fall > 0)
        text_append(&text, "const " MAX_FALL_NAME " = %s\n", text_exact(forces->max_fall).text);

    append_piece(&text, forces->hang > 0 ? " - " HANG_NAME : "", "g_rise", true);
    bool hangs_to_the_end = forces->max_fall > 0 && forces->max_fall <= forces->hang;
    if (forces->hang > 0) {
        append_piece(&text, "", "hang_rising", false);
        append_piece(&text, hangs_to_the_end ? " + " MAX_FALL_NAME : " + " HANG_NAME,
                     "hang_falling", false);
    }
    if (forces->max_fall == 0) {
        text_append(&text, "y += (v - %s*left/2)*left\nv -= %s*left\n", falling, falling);
        return text;
    }
    if (!hangs_to_the_end)
        append_piece(&text, " + " MAX_FALL_NAME, falling, false);
    text_append(&text, "y += v*left\n");
    return text;
}

static const char *text_under(const struct integrator *integrator,
                              const struct settings *settings) {
    const struct forces *forces = &settings->jump.forces;
    if (settings->cut != 1 && integrator->rule_with_cut)
        return integrator->rule_with_cut;
    if (forces->drag >= SLIGHT_DRAG && integrator->rule_with_linear_drag)
        return integrator->rule_with_linear_drag;
    if (!forces_have_drag(forces) && integrator->rule_without_drag)
        return integrator->rule_without_drag;
    return integrator_rule_text(integrator);
}

struct rule *loop_code_rule(const struct integrator *integrator, const struct settings *settings) {
    if (integrator->rule)
        return edit_copy_rule(integrator->rule);
    if (!integrator_rule_text(integrator))
        return NULL;
    char *text = integrator->splits_at_apex && forces_have_pieces(&settings->jump.forces)
                     ? split_step_text(&settings->jump.forces)
                     : text_create("%s", text_under(integrator, settings));
    struct error parsed_before;
    struct rule *rule = rule_parse("", text, &parsed_before);
    free(text);
    return rule;
}

double loop_code_arithmetic(const struct integrator *integrator, const struct settings *settings) {
    struct rule *rule = loop_code_rule(integrator, settings);
    if (!rule)
        return HUGE_VAL;
    rule_replace(&rule, simplify_forces(rule, &settings->jump.forces));
    double count = 0;
    FOR_EACH (node, &rule->nodes) {
        bool computes = (node->kind == NODE_OPERATION || node->kind == NODE_ASSIGN) &&
                        node->operation != OP_COPY && node->part == rule_stepped_part(rule);
        if (computes)
            count +=
                node->operation >= OP_SQRT && node->operation <= OP_EXP ? COST_OF_A_FUNCTION : 1;
    }
    rule_free(rule);
    return count;
}

char *loop_code_print(const struct rule *rule, enum dialect_id dialect,
                      const struct settings *settings, enum precision precision) {
    struct rule *whole = standalone_rule(rule, settings);
    char *text;
    if (precision == F32)
        whole->header.precision_bits = 32;
    if (dialect == DIALECT_RULE)
        text = print_rule(whole, false);
    else
        text = code_print(whole, dialect,
                          &(struct code_pacing){.tick_hz = settings->schedule.tick_hz,
                                                .max_dt = settings->schedule.max_dt,
                                                .longest_frame = settings->schedule.hitch,
                                                .substeps = (unsigned)settings->substeps});
    rule_free(whole);
    return text;
}
