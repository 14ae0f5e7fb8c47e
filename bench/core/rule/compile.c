// From the syntax tree to code without branches: `if` becomes a mask on the assignments under it.
// Each node has a register of its own, so a value that never changes can be worked out just once.
#include "bench/base/memory.h"
#include "bench/core/rule/scripts.h"
#include "bench/core/rule/syntax.h"

#include <string.h>

struct compiler {
    struct rule *rule;
    struct program *program;
    struct code *code, *setup; // no setup for code that runs once anyway
    unsigned varying;
    bool is_in_loop;
    bool *is_invariant; // of each node
};

static void emit(struct code *code, struct instruction instruction) {
    APPEND(code, instruction);
}

static uint32_t register_of(const struct compiler *compiler, uint32_t index) {
    const struct node *node = rule_node(compiler->rule, index);
    if (node->kind != NODE_NAME)
        return compiler->program->first_temporary + index;
    bool is_drawn =
        rule_has_tick(compiler->rule) && node->part != PART_TICK && node->part != PART_TICK_LAUNCH;
    return is_drawn && node->symbol >= REGISTER_DT && node->symbol <= REGISTER_RELEASED
               ? compiler->program->drawn.clock + node->symbol - REGISTER_DT
               : node->symbol;
}

static bool is_invariant(const struct compiler *compiler, const struct node *node) {
    if (node->kind == NODE_OPERATION)
        return node->operation != OP_ACCELERATE && compiler->is_invariant[node->operands[0]] &&
               compiler->is_invariant[node->operands[1]] &&
               compiler->is_invariant[node->operands[2]];
    if (node->kind != NODE_NAME)
        return true;
    if (node->symbol == REGISTER_DT || node->symbol == REGISTER_G)
        return !(compiler->varying & (node->symbol == REGISTER_DT ? DT_VARIES : GRAVITY_VARIES));
    return (node->symbol >= REGISTER_U && node->symbol < NAMED_REGISTERS) ||
           compiler->rule->symbols.items[node->symbol].is_constant;
}

// The last instruction, if it made this temporary: it alone can still be changed.
static struct instruction *maker_of(const struct compiler *compiler, struct code *code,
                                    uint32_t value) {
    struct instruction *last = code->count ? &code->items[code->count - 1] : NULL;
    return last && value >= compiler->program->first_temporary && last->result == value ? last
                                                                                        : NULL;
}

// A sum takes in the product just before it, which saves storing that.
static void emit_arithmetic(const struct compiler *compiler, struct code *code,
                            struct instruction sum) {
    bool adds = sum.operation == OP_ADD;
    if (adds && maker_of(compiler, code, sum.a))
        sum = (struct instruction){OP_ADD, sum.result, sum.b, sum.a, 0};
    struct instruction *product =
        adds || sum.operation == OP_SUBTRACT ? maker_of(compiler, code, sum.b) : NULL;
    if (product && product->operation == OP_MULTIPLY)
        *product = (struct instruction){adds ? OP_ADD_PRODUCT : OP_SUBTRACT_PRODUCT, sum.result,
                                        sum.a, product->a, product->b};
    else
        emit(code, sum);
}

static void count_call(struct compiler *compiler, uint32_t mask) {
    if (!compiler->is_in_loop)
        return;
    if (mask == REGISTER_TRUE) {
        compiler->program->certain_calls++;
        return;
    }
    emit(compiler->code, (struct instruction){OP_ADD, REGISTER_CALLS, REGISTER_CALLS, mask, 0});
    compiler->program->has_tallies = true;
}

static uint32_t compile_expression(struct compiler *compiler, uint32_t root, uint32_t mask) {
    for (uint32_t i = rule_node(compiler->rule, root)->first; i <= root; i++) {
        const struct node *node = rule_node(compiler->rule, i);
        compiler->is_invariant[i] = is_invariant(compiler, node);
        if (node->kind != NODE_OPERATION)
            continue;
        if (node->operation == OP_ACCELERATE)
            count_call(compiler, mask);
        emit_arithmetic(compiler,
                        compiler->setup && compiler->is_invariant[i] ? compiler->setup
                                                                     : compiler->code,
                        (struct instruction){node->operation, register_of(compiler, i),
                                             register_of(compiler, node->operands[0]),
                                             register_of(compiler, node->operands[1]),
                                             register_of(compiler, node->operands[2])});
    }
    return register_of(compiler, root);
}

static void compile_assignment(struct compiler *compiler, uint32_t index, uint32_t mask) {
    const struct node *node = rule_node(compiler->rule, index);
    uint32_t target = register_of(compiler, node->operands[0]);
    uint32_t value = compile_expression(compiler, node->operands[1], mask);
    if (node->operation != OP_COPY) {
        emit_arithmetic(
            compiler, compiler->code,
            (struct instruction){node->operation, register_of(compiler, index), target, value, 0});
        value = register_of(compiler, index);
    }
    struct instruction *maker = maker_of(compiler, compiler->code, value);
    if (mask != REGISTER_TRUE)
        emit(compiler->code, (struct instruction){OP_SELECT, target, mask, value, target});
    else if (maker)
        maker->result = target;
    else
        emit(compiler->code, (struct instruction){OP_COPY, target, value, 0, 0});
    compiler->program->has_tallies |= target == REGISTER_CAPPED;
}

static void compile_statements(struct compiler *compiler, uint32_t first, uint32_t mask);

// Returns where the skip is, for `land` to finish.
static size_t skip_unless(struct code *code, uint32_t mask) {
    emit(code, (struct instruction){.operation = OP_SKIP_UNLESS, .a = mask});
    return code->count - 1;
}

static void land(struct code *code, size_t skip) {
    code->items[skip].c = (uint32_t)code->count;
}

static void compile_if(struct compiler *compiler, uint32_t index, uint32_t mask) {
    const struct node *node = rule_node(compiler->rule, index);
    uint32_t taken = register_of(compiler, index);
    uint32_t condition = compile_expression(compiler, node->operands[0], mask);
    for (int branch = 1; branch <= 2 && node->operands[branch]; branch++) {
        emit(compiler->code, (struct instruction){branch == 1 ? OP_AND : OP_AND_NOT, taken, mask,
                                                  branch == 1 ? condition : taken, 0});
        size_t skip = skip_unless(compiler->code, taken);
        compile_statements(compiler, node->operands[branch], taken);
        land(compiler->code, skip);
    }
}

static void compile_repeat(struct compiler *compiler, uint32_t index, uint32_t mask) {
    const struct node *node = rule_node(compiler->rule, index);
    uint32_t counter = compiler->program->register_count++, passing = register_of(compiler, index);
    uint32_t count = compile_expression(compiler, node->operands[0], mask);
    emit(compiler->code, (struct instruction){OP_COPY, counter, count, 0, 0});
    uint32_t top = (uint32_t)compiler->code->count;
    emit(compiler->code, (struct instruction){OP_NEXT_PASS, passing, counter, mask, 0});
    size_t skip = skip_unless(compiler->code, passing);
    compile_statements(compiler, node->operands[1], passing);
    emit(compiler->code, (struct instruction){.operation = OP_JUMP, .c = top});
    land(compiler->code, skip);
    compiler->program->has_tallies = true;
}

static void compile_statements(struct compiler *compiler, uint32_t first, uint32_t mask) {
    for (uint32_t at = first; at; at = rule_node(compiler->rule, at)->next) {
        const struct node *node = rule_node(compiler->rule, at);
        if (node->kind == NODE_ASSIGN)
            compile_assignment(compiler, at, mask);
        else if (node->kind == NODE_IF)
            compile_if(compiler, at, mask);
        else if (node->kind == NODE_REPEAT)
            compile_repeat(compiler, at, mask);
        else
            compile_statements(compiler, node->operands[0], mask);
    }
}

static void compile_constants(struct compiler *compiler) {
    const struct rule *rule = compiler->rule;
    for (uint32_t at = rule->parts[PART_CONSTANTS].first; at; at = rule_node(rule, at)->next) {
        uint32_t symbol = register_of(compiler, rule_node(rule, at)->operands[0]);
        struct constant constant = {.name = rule->symbols.items[symbol].name, .result = symbol};
        const char *physics_rate = rule->scripts ? rule->scripts->physics_rate : NULL;
        constant.is_physics_rate = physics_rate && strcmp(constant.name, physics_rate) == 0;
        compiler->code = &constant.code;
        compile_assignment(compiler, at, REGISTER_TRUE);
        compiler->code = NULL;
        APPEND(&compiler->program->constants, constant);
    }
}

static void compile_part(struct compiler *compiler, enum part part, struct code *code,
                         uint32_t mask) {
    compiler->code = code;
    compiler->is_in_loop = part != PART_LAUNCH && part != PART_TICK_LAUNCH;
    compile_statements(compiler, compiler->rule->parts[part].first, mask);
}

static void compile_outside_tick(struct compiler *compiler) {
    struct program *program = compiler->program;
    struct drawn_code *drawn = &program->drawn;
    const struct chain *parts = compiler->rule->parts;
    compiler->code = &program->tick_rate.code;
    program->tick_rate.result =
        compile_expression(compiler, parts[PART_TICK_RATE].first, REGISTER_TRUE);
    drawn->clock = program->register_count;
    drawn->mask = drawn->clock + REGISTER_RELEASED - REGISTER_DT + 1;
    program->register_count = drawn->mask + 1;
    program->has_two_clocks =
        parts[PART_LAUNCH].first || parts[PART_FRAME].first || parts[PART_AFTER_TICK].first;
    program->has_tallies |= program->has_two_clocks; // the count of drawn frames has a limit
    compile_part(compiler, PART_LAUNCH, &drawn->launch, REGISTER_TRUE);
    compile_part(compiler, PART_FRAME, &drawn->before_tick, drawn->mask);
    compile_part(compiler, PART_AFTER_TICK, &drawn->after_tick, drawn->mask);
}

void syntax_compile(struct rule *rule) {
    struct program *program = &rule->program;
    program->first_temporary = (uint32_t)rule->symbols.count;
    program->register_count = program->first_temporary + (uint32_t)rule->nodes.count;
    program->y_down = rule->header.y_down;
    program->reads_time = rule->reads[REGISTER_T];
    program->reads_frame = rule->reads[REGISTER_FRAME];
    program->reads_button = rule->reads[REGISTER_HELD] || rule->reads[REGISTER_RELEASED];
    struct compiler compiler = {.rule = rule,
                                .program = program,
                                .is_invariant = memory_allocate(rule->nodes.count, sizeof(bool))};
    compiler.is_invariant[0] = true;
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (rule_node(rule, i)->kind == NODE_NUMBER)
            APPEND(&program->literals,
                   (struct literal){register_of(&compiler, i), rule_node(rule, i)->number});
    compile_constants(&compiler);
    if (rule_has_tick(rule))
        compile_outside_tick(&compiler);
    compile_part(&compiler, rule_has_tick(rule) ? PART_TICK_LAUNCH : PART_LAUNCH, &program->launch,
                 REGISTER_TRUE);
    for (compiler.varying = 0; compiler.varying < VARYING_COUNT; compiler.varying++) {

        compiler.setup = &program->steps[compiler.varying].setup;
        program->certain_calls = 0;
        compile_part(&compiler, rule_stepped_part(rule), &program->steps[compiler.varying].frame,
                     REGISTER_TRUE);
    }
    free(compiler.is_invariant);
}
