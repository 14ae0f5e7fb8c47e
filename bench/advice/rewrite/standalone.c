#include "bench/advice/rewrite/code.h"

#include "bench/advice/rewrite/simplify.h"
#include "bench/base/memory.h"

#include <string.h>

struct builder {
    struct edit edit;
    const struct settings *settings;
    const struct forces *forces;
    struct chain constants;             // ours, which go before the rule's own
    uint32_t stand_in[NAMED_REGISTERS]; // the symbol of each name of the jump
    uint32_t hang, hang_share, max_fall;
};

static uint32_t name(struct builder *builder, uint32_t symbol) {
    return edit_name(&builder->edit, symbol);
}

static uint32_t define(struct builder *builder, const char *wanted, uint32_t value) {
    struct edit *edit = &builder->edit;
    uint32_t symbol = edit_new_symbol(edit, "", wanted);
    builder->constants =
        edit_link(edit, builder->constants, edit_assignment(edit, symbol, OP_COPY, value));
    return symbol;
}

static uint32_t define_number(struct builder *builder, const char *wanted, double value) {
    return define(builder, wanted,
                  edit_number(&builder->edit, values_round(isnan(value) ? 0 : fabs(value), 15)));
}

// A split step has these already. They then move to the top, where the launch can use them.
static uint32_t define_shared(struct builder *builder, const char *wanted, double value) {
    struct edit *edit = &builder->edit;
    const struct rule *rule = edit->rule;
    for (uint32_t at = rule->parts[PART_CONSTANTS].first; at && rule->reads[REGISTER_G_RISE];
         at = rule_node(rule, at)->next) {
        if (strcmp(rule->symbols.items[rule_target(rule, at)].name, wanted) == 0) {
            builder->constants = edit_link(edit, builder->constants, edit_remove(edit, at));
            return rule_target(rule, at);
        }
    }
    return define_number(builder, wanted, value);
}

// In a form, $1 and $2 are the two metrics in the order of the table, $3 is the launch, $4 the
// speed of the hang, and $5 is 1/M - 1. docs/maths.md derives them. A NULL form is a metric that
// was given.
static const struct derivation {
    enum metric first, second;
    const char *launch, *gravity, *launch_with_hang, *gravity_with_hang;
} derivations[] = {
    {HEIGHT, TIME, "2*$1/$2", "2*$1/($2*$2)",
     "$1/$2 + sqrt($1*$1/($2*$2) + $5*$4*max(0, 2*$1/$2 - $4))", "($3 + $5*min($3, $4))/$2"},
    {HEIGHT, VELOCITY, NULL, "$2*$2/(2*$1)", NULL, "($2*$2 + $5*pow(min($2, $4), 2))/(2*$1)"},
    {HEIGHT, GRAVITY, "sqrt(2*$2*$1)", NULL, "sqrt(2*$2*$1 - $5*min(2*$2*$1/($5 + 1), $4*$4))",
     NULL},
    {TIME, VELOCITY, NULL, "$2/$1", NULL, "($2 + $5*min($2, $4))/$1"},
    {TIME, GRAVITY, "$2*$1", NULL, "$2*$1 - $5*min($2*$1/($5 + 1), $4)", NULL}};

// Under drag no formula is short enough to paste.
static const struct derivation *derivation_of(const struct jump *jump) {
    unsigned given = jump->given | (jump->given >> APEX_DISTANCE & 1) << TIME;
    if (jump->given == 0) // the usual jump, which stands for a height and a time
        given = 1U << HEIGHT | 1U << TIME;
    for (size_t i = 0; i < COUNT_OF(derivations) && !forces_have_drag(&jump->forces); i++)
        if (given >> derivations[i].first & given >> derivations[i].second & 1)
            return &derivations[i];
    return NULL;
}

static void define_metrics(struct builder *builder) {
    static const char *const names[] = {[HEIGHT] = "jump_height",
                                        [TIME] = "time_to_apex",
                                        [VELOCITY] = "launch_speed",
                                        [GRAVITY] = "gravity"};
    const struct derivation *how =
        builder->edit.rule->reads[REGISTER_G] ? derivation_of(&builder->settings->jump) : NULL;
    uint32_t symbols[METRIC_COUNT] = {0};
    for (enum metric metric = HEIGHT; metric <= GRAVITY; metric++)
        if (how ? metric == how->first || metric == how->second : metric >= VELOCITY)
            symbols[metric] = define_number(builder, names[metric],
                                            settings_value(builder->settings, (int)metric));

    bool hangs = builder->forces->hang > 0;
    uint32_t extra = 0;
    if (hangs) {
        builder->hang = define_shared(builder, HANG_NAME, builder->forces->hang);
        builder->hang_share =
            define_shared(builder, HANG_SHARE_NAME, builder->forces->hang_gravity);
        extra = define(builder, "hang_extra",
                       QUOTE(&builder->edit, "1/$1 - 1", name(builder, builder->hang_share)));
    }
    for (enum metric metric = VELOCITY; metric <= GRAVITY; metric++) {
        if (symbols[metric])
            continue;
        const char *plain = metric == VELOCITY ? how->launch : how->gravity,
                   *with_hang = metric == VELOCITY ? how->launch_with_hang : how->gravity_with_hang;
        symbols[metric] = define(
            builder, names[metric],
            QUOTE(&builder->edit, hangs ? with_hang : plain, name(builder, symbols[how->first]),
                  name(builder, symbols[how->second]), name(builder, symbols[VELOCITY]),
                  name(builder, builder->hang), name(builder, extra)));
    }
    builder->stand_in[REGISTER_U] = symbols[VELOCITY];
    builder->stand_in[REGISTER_G] = builder->stand_in[REGISTER_G_RISE] =
        builder->stand_in[REGISTER_G_FALL] = symbols[GRAVITY];
}

static void define_forces(struct builder *builder) {
    const struct forces *forces = builder->forces;
    uint32_t *stand_in = builder->stand_in;
    stand_in[REGISTER_K] = define_number(builder, "drag", forces->drag);
    stand_in[REGISTER_Q] = define_number(builder, "quadratic_drag", forces->quadratic_drag);
    if (forces->fall_gravity != 1)
        stand_in[REGISTER_G_FALL] =
            define(builder, "fall_gravity",
                   QUOTE(&builder->edit, "$1*$2", name(builder, stand_in[REGISTER_G]),
                         edit_number(&builder->edit, forces->fall_gravity)));
    if (forces->max_fall > 0)
        builder->max_fall = define_shared(builder, MAX_FALL_NAME, forces->max_fall);
}

static void put_first(struct builder *builder, enum part part, uint32_t statement) {
    edit_insert_before(&builder->edit, builder->edit.rule->parts[part].first, statement, NULL);
}

static void add_cut(struct builder *builder) {
    struct edit *edit = &builder->edit;
    uint32_t cut = name(builder, define_number(builder, "jump_cut", builder->settings->cut));
    put_first(
        builder, rule_stepped_part(edit->rule),
        edit_if(
            edit,
            QUOTE(edit, edit->rule->header.y_down ? "released && v < 0" : "released && v > 0", 0),
            edit_assignment(edit, REGISTER_V, OP_MULTIPLY, cut), 0));
}

// Gravity is chosen as the part starts, as the kernel does. Returns the variable that holds it.
static uint32_t choose_gravity(struct builder *builder, enum part part) {
    struct edit *edit = &builder->edit;
    bool y_down = edit->rule->header.y_down;
    uint32_t pull = edit_new_symbol(edit, "", "pull"),
             rising = name(builder, builder->stand_in[REGISTER_G]);
    if (builder->forces->fall_gravity != 1)
        rising = QUOTE(edit, y_down ? "v > 0 ? $1 : $2" : "v < 0 ? $1 : $2",
                       name(builder, builder->stand_in[REGISTER_G_FALL]), rising);
    put_first(builder, part, edit_assignment(edit, pull, OP_COPY, rising));
    if (builder->hang)
        put_first(
            builder, part,
            edit_if(edit, QUOTE(edit, "abs(v) < $1", name(builder, builder->hang)),
                    edit_assignment(edit, pull, OP_MULTIPLY, name(builder, builder->hang_share)),
                    0));
    if (builder->max_fall)
        put_first(
            builder, part,
            edit_assignment(
                edit, pull, OP_COPY,
                QUOTE(edit, y_down ? "clamp(($1 - v)/dt, 0, $2)" : "clamp((v + $1)/dt, 0, $2)",
                      name(builder, builder->max_fall), name(builder, pull))));
    return pull;
}

static void replace_names(struct builder *builder) {
    const struct rule *rule = builder->edit.rule;
    bool varies = builder->forces->fall_gravity != 1 || forces_have_pieces(builder->forces);
    uint32_t pulls[PART_COUNT] = {0};
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (node->kind != NODE_NAME || node->symbol < REGISTER_U || node->symbol >= NAMED_REGISTERS)
            continue;
        bool is_chosen = varies && node->symbol == REGISTER_G && node->part != PART_CONSTANTS &&
                         !node_is_in_launch(node);
        if (is_chosen && !pulls[node->part])
            pulls[node->part] = choose_gravity(builder, node->part);
        edit_node(&builder->edit, i)->symbol =
            is_chosen ? pulls[node->part] : builder->stand_in[node->symbol];
    }
}

// Before the rule's own launch, unless that sets v without looking at it.
static void add_launch(struct builder *builder) {
    struct edit *edit = &builder->edit;
    const struct rule *rule = edit->rule;
    if (!(fabs(builder->settings->jump.velocity) > 0) || rule_launch_sets(rule, REGISTER_V))
        return;
    uint32_t launch = edit_assignment(edit, REGISTER_V, OP_COPY,
                                      QUOTE(edit, rule->header.y_down ? "-$1" : "$1",
                                            name(builder, builder->stand_in[REGISTER_U])));
    uint32_t block = rule->parts[PART_LAUNCH].first;
    if (block && rule_node(rule, block)->operands[0])
        edit_insert_before(edit, rule_node(rule, block)->operands[0], launch, NULL);
    else
        edit_append_to_launch(edit, PART_LAUNCH, launch, NULL);
}

static struct rule *with_jump(const struct rule *rule, const struct settings *settings) {
    struct builder builder = {edit_begin(rule), settings, .forces = &settings->jump.forces};
    struct edit *edit = &builder.edit;
    for (size_t i = 0; i < settings->overrides.count; i++)
        edit_set_constant(edit, settings->overrides.names[i], settings->overrides.values[i]);
    define_metrics(&builder);
    define_forces(&builder);
    if (settings->cut != 1)
        add_cut(&builder);
    replace_names(&builder);
    add_launch(&builder);

    edit_node(edit, builder.constants.last)->next = rule->parts[PART_CONSTANTS].first;
    edit->draft->parts[PART_CONSTANTS].first = builder.constants.first;
    return edit_finish(edit);
}

struct rule *standalone_rule(const struct rule *rule, const struct settings *settings) {
    struct rule *whole = simplify_forces(rule, &settings->jump.forces);
    rule_replace(&whole, with_jump(whole, settings));
    rule_replace(&whole, simplify_unused(whole));
    return whole;
}
