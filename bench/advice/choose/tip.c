#include "bench/advice/choose/tip.h"

#include "bench/advice/rewrite/loop_code.h"
#include "bench/advice/rewrite/print.h"
#include "bench/advice/rewrite/simplify.h"
#include "bench/base/text.h"
#include "bench/core/run/kernels.h"

#include <float.h>
#include <string.h>

#define BOUND_DIGITS 5

struct candidate tip_set_sweep(struct tip *tip, const struct plan *plan,
                               const struct bounds *bounds) {
    struct candidate result = candidate_of_plan(plan, bounds);
    tip->sweep = *plan;
    tip->has_sweep = !isnan(result.worst_error);
    tip->bounds = result.meets ? *bounds : NO_BOUNDS;
    if (result.meets && candidate_has_only_tolerance(&result) && !plan_sets(plan, SETTING_HOLD))
        tip_bound_apex(tip, result.height, result.verdict.worst[WITHIN].reading.limit);
    return result;
}

void tip_bound_apex(struct tip *tip, double height, double tolerance) {
    // With as few digits as leave the result of the check as it is.
    int digits = BOUND_DIGITS + (int)fmax(0, fmin(10, floor(log10(height / tolerance)) - 2));
    for (; digits <= DBL_DECIMAL_DIG; digits++) {
        struct bounds bounds = NO_BOUNDS;
        bounds_set(&bounds, MIN_APEX, values_round(fmax(0, height - tolerance), digits));
        bounds_set(&bounds, MAX_APEX, values_round(height + tolerance, digits));
        struct verdict verdict = sweep_judge(tip->sweep, &bounds);
        if (verdict_passes(&verdict)) {
            tip->bounds = bounds;
            return;
        }
    }
}

const char *tip_sweep_label(const struct tip *tip) {
    return tip->bounds.given ? "check" : "see";
}

char *tip_worst_of(const struct plan *plan, uint64_t runs) {
    return plan->settings.schedule.jitter > 0
               ? text_create(", in the %llu jumps that were tried, its apex was off by at most ",
                             (unsigned long long)runs)
               : text_create(" its apex is off by at most ");
}

void tip_use_rule(struct tip *tip, struct plan *plan, struct rule *rule) {
    tip->edited = memory_allocate(1, sizeof *tip->edited);
    *tip->edited = kernels_describe_rule("step", rule);
    plan->integrators.items[0] = tip->edited;
    plan->integrators.count = 1;
}

static char *boost_formula(double factor, double correction_dt) {
    struct numeral dt = correction_dt > 0 ? text_exact(correction_dt) : (struct numeral){"dt"};
    double divisor = 1 / fabs(factor);
    if (divisor == 1)
        return text_create("g*%s", dt.text);
    if (fabs(divisor - round(divisor)) < 1e-9 * divisor)
        return text_create("g*%s/%.0f", dt.text, divisor);
    return text_create("%.9g*g*%s", fabs(factor), dt.text);
}

char *tip_launch_formula(double factor, double correction_dt) {
    if (factor == 0)
        return text_create("u");
    char *formula = text_create("u %c ", factor < 0 ? '-' : '+');
    text_append_owned(&formula, boost_formula(factor, correction_dt));
    return formula;
}

// `substeps` is 1 where dt is that of the whole frame.
static char *launch_formula(const struct series *series, double substeps) {
    double baked = series->settings.correction_dt,
           share = series->settings.substeps / (baked > 0 ? 1 : substeps);
    if (series->correction.kind != UNDAMPED)
        return tip_launch_formula(series->correction.factor * (baked > 0 ? 1 : substeps), baked);
    char *formula = text_create("u/(1 - k*%s", baked > 0 ? text_exact(baked).text : "dt");
    text_append(&formula, share == 1 ? ")" : "/%.0f)", share);
    return formula;
}

char *tip_launch_of(const struct series *series) {
    return launch_formula(series, 1);
}

char *tip_name_of(const struct series *series) {
    char *name = series_name(series);
    if (series->correction.kind == GIVEN_LAUNCH)
        text_append(&name, " with the given launch");
    if (series->correction.factor != 0) {
        text_append(&name, ", launched with v = ");
        text_append_owned(&name, tip_launch_of(series));
    }
    return name;
}

// With substeps, a rule's dt is the substep's.
static void add_launch(struct edit *edit, const struct series *series) {
    const struct settings *settings = &series->settings;
    char *launch = series->correction.kind == GIVEN_LAUNCH
                       ? text_create("%s", text_exact(fabs(settings->launch)).text)
                       : launch_formula(series, settings->substeps);
    uint32_t velocity = QUOTE(edit, launch, 0);
    free(launch);
    if (edit->rule->header.y_down)
        velocity = QUOTE(edit, "-$1", velocity);
    uint32_t assignment = edit_assignment(edit, REGISTER_V, OP_COPY, velocity);
    struct chain *launches = &edit->draft->parts[PART_LAUNCH];
    uint32_t block = edit_block(edit, (struct chain){assignment, assignment});
    edit_node(edit, block)->next = launches->first;
    *launches = (struct chain){block, launches->last ? launches->last : block};
}

static char *legend_of(const struct series *series, const struct rule *rule) {
    const struct jump *jump = &series->settings.jump;
    char *legend = text_create("# v starts at u = %.10g", jump->velocity);
    if (rule->reads[REGISTER_G_FALL])
        text_append(&legend, "; g_rise = %.10g; g_fall = %.10g", jump->gravity,
                    jump->gravity * jump->forces.fall_gravity);
    else
        text_append(&legend, "; g = %.10g", jump->gravity);
    if (jump->forces.fall_gravity != 1 && !rule->reads[REGISTER_G_FALL])
        text_append(&legend, ", times %.6g while falling", jump->forces.fall_gravity);
    if (jump->forces.drag > 0)
        text_append(&legend, "; k = %.10g", jump->forces.drag);
    if (jump->forces.quadratic_drag > 0)
        text_append(&legend, "; q = %.10g", jump->forces.quadratic_drag);
    if (series->settings.substeps > 1)
        text_append(&legend, "\n# It runs %.0f times a frame, and dt is that share of the frame.",
                    series->settings.substeps);
    return legend;
}

// A platformer's jump is written into the rule, as its lines are part of the advice.
static char *text_of_rule(const struct series *series, const struct rule *rule) {
    const struct settings *settings = &series->settings;
    if (forces_have_pieces(&settings->jump.forces) || settings->cut != 1)
        return loop_code_print(rule, DIALECT_RULE, settings, series->precision);
    char *text = legend_of(series, rule);
    text_append(&text, "\n");
    text_append_owned(&text, print_rule(rule, false));
    return text;
}

// Its own u, g, k or q would be taken for the jump's.
static bool hides_jump(const struct rule *rule) {
    bool hides = false;
    for (uint32_t symbol = REGISTER_U; symbol < NAMED_REGISTERS; symbol++)
        hides |= rule_find_symbol(rule, rule->symbols.items[symbol].name) != symbol;
    return hides;
}

void tip_set_rule(struct tip *tip, const struct series *series) {
    const struct forces *forces = &series->settings.jump.forces;
    struct rule *rule =
        series->reference.is_exact ? loop_code_rule(series->integrator, &series->settings) : NULL;
    bool launches = series->correction.factor != 0 || series->correction.kind == GIVEN_LAUNCH;
    // A launch line before its own would not reach a rule that makes its own use of u.
    if (rule && !hides_jump(rule) &&
        !(launches &&
          (rule->reads[REGISTER_U] || rule->program.launch_sets_velocity || rule_has_tick(rule)))) {
        rule_replace(&rule, simplify_forces(rule, forces));
        struct edit edit = edit_begin(rule);
        if (launches)
            add_launch(&edit, series);
        if (series->precision == F32)
            edit.draft->header.precision_bits = 32;
        tip->rule = edit_finish(&edit);
        tip->code = text_of_rule(series, tip->rule);
    }
    rule_free(rule);
}

char *tip_code(const struct tip *tip, enum dialect_id dialect) {
    if (dialect == DIALECT_RULE || !tip->rule)
        return tip->code ? text_create("%s", tip->code) : NULL;
    struct settings settings = plan_first_variant(&tip->sweep);
    bool has_floats = tip->sweep.precision_count > 0 && tip->sweep.precisions[0] == F32;
    return loop_code_print(tip->rule, dialect, &settings, has_floats ? F32 : F64);
}

void tip_free(struct tip *tip) {
    free(tip->words);
    free(tip->code);
    rule_free(tip->rule);
    values_free(&tip->rates);
    if (tip->edited)
        rule_free(tip->edited->rule);
    free(tip->edited);
    *tip = (struct tip){0};
}
