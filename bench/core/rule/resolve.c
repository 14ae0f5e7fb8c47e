// Settles what each name means, and what the rule reads.
#include "bench/base/text.h"
#include "bench/core/rule/hint.h"
#include "bench/core/rule/syntax.h"

#include <string.h>

static bool is_hideable(uint32_t symbol) {
    return symbol >= REGISTER_U && symbol < NAMED_REGISTERS;
}

static bool refuse_unset_name(struct parse *parse, const struct node *node) {
    const char *name = parse->rule->symbols.items[node->symbol].name;
    char *hint = hint_for_name(parse->rule, name, false);
    syntax_fail(parse, node->span, "'%.60s' is read but never set%s", name,
                *hint ? hint : "; set it, or define it with const");
    free(hint);
    return false;
}

// A constant or variable called u, g, k or q gets a symbol of its own, which later lookups find.
static uint32_t own_symbol(struct parse *parse, const struct node *target) {
    struct rule *rule = parse->rule;
    uint32_t symbol = syntax_symbol(parse, target->span);
    if (!is_hideable(symbol))
        return symbol;
    APPEND(&rule->symbols,
           (struct symbol){.name = text_create("%s", rule->symbols.items[symbol].name)});
    return (uint32_t)rule->symbols.count - 1;
}

static bool define(struct parse *parse, const struct node *assignment, bool is_constant) {
    struct node *target = &parse->rule->nodes.items[assignment->operands[0]];
    target->symbol = own_symbol(parse, target);
    struct symbol *symbol = &parse->rule->symbols.items[target->symbol];

    if (target->symbol < NAMED_REGISTERS && (is_constant || target->symbol >= REGISTER_DT))
        return syntax_fail(parse, target->span, "'%s' %s; use another name", symbol->name,
                           is_constant ? "is built in, and cannot be a constant" : "is read-only");
    if (symbol->is_constant)
        return syntax_fail(parse, target->span,
                           is_constant ? "the constant '%.60s' is defined twice"
                                       : "'%.60s' is a constant, and cannot be set; use a variable",
                           symbol->name);
    symbol->is_constant = is_constant;
    symbol->is_assigned = !is_constant;
    return true;
}

static bool resolve_constant(struct parse *parse, const struct node *definition, bool *is_settled) {
    struct rule *rule = parse->rule;
    uint32_t value = definition->operands[1];
    for (uint32_t i = rule_node(rule, value)->first; i <= value; i++) {
        struct node *node = &rule->nodes.items[i];
        if (node->kind == NODE_OPERATION && node->operation == OP_ACCELERATE)
            return syntax_fail(parse, node->span, "a constant cannot call a(); use g, k and q");
        if (node->kind != NODE_NAME)
            continue;
        node->symbol = syntax_symbol(parse, node->span);
        if (!is_hideable(node->symbol) && !rule->symbols.items[node->symbol].is_constant)
            return syntax_fail(
                parse, node->span,
                "a constant may use only earlier constants and u, g, k and q, not '%.*s'",
                SPAN_TEXT(rule, node->span));
    }

    memset(is_settled + definition->first, true, value + 2 - definition->first);
    return define(parse, definition, true);
}

static bool resolve_read(struct parse *parse, uint32_t index) {
    struct node *node = &parse->rule->nodes.items[index];
    if (node->kind != NODE_NAME)
        return true;
    node->symbol = syntax_symbol(parse, node->span);
    const struct symbol *symbol = &parse->rule->symbols.items[node->symbol];
    return node->symbol < NAMED_REGISTERS || symbol->is_constant || symbol->is_assigned ||
           refuse_unset_name(parse, node);
}

static bool resolve_statements(struct parse *parse, const bool *is_settled) {
    struct rule *rule = parse->rule;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (is_settled[i] || node->kind != NODE_ASSIGN)
            continue;
        if (!define(parse, node, false))
            return false;
    }
    for (uint32_t i = 1; i < rule->nodes.count; i++)
        if (!is_settled[i] && !resolve_read(parse, i))
            return false;
    return true;
}

// Runs of different jumps share their ticks, so the rate cannot follow the jump.
static bool check_tick_rate(struct parse *parse) {
    const struct rule *rule = parse->rule;
    uint32_t root = rule->parts[PART_TICK_RATE].first;
    for (uint32_t i = rule_node(rule, root)->first; root && i <= root; i++) {
        const struct node *node = rule_node(rule, i);
        if (node_does(node, OP_ACCELERATE) ||
            (node->kind == NODE_NAME && !rule->symbols.items[node->symbol].is_constant))
            return syntax_fail(parse, node->span,
                               "the rate of a tick may use only numbers and constants, not '%.*s'",
                               SPAN_TEXT(rule, node->span));
    }
    return true;
}

static bool check_height(struct parse *parse) {
    const struct rule *rule = parse->rule;
    uint32_t end = (uint32_t)strlen(rule->text);
    return rule->symbols.items[REGISTER_Y].is_assigned ||
           syntax_fail(
               parse, (struct span){end, end},
               "the rule never sets y, the height of the body; add a line such as y += v*dt");
}

// The register of x, if frames change it and it has no part in the height.
static uint32_t find_sideways(const struct rule *rule) {
    uint32_t x = rule_find_symbol(rule, "x");
    bool changes = false, moves_y[MAX_SYMBOLS] = {[REGISTER_Y] = true};
    for (uint32_t i = 1; x && i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        changes |= node->kind == NODE_ASSIGN && rule_target(rule, i) == x &&
                   node->part != PART_CONSTANTS && !node_is_in_launch(node);
    }
    if (changes)
        rule_add_influences(rule, moves_y);
    return changes && !moves_y[x] ? x : 0;
}

static void note_read(struct rule *rule, const struct node *node, uint32_t symbol) {
    bool is_gravity = symbol == REGISTER_G || symbol >= REGISTER_G_RISE;
    rule->reads[symbol] = true;
    rule->reads[REGISTER_G] |= is_gravity;
    if (node->part == PART_CONSTANTS)
        rule->program.constants_follow_jump |= is_gravity || symbol == REGISTER_U;
    rule->follows_fall_gravity |=
        symbol == REGISTER_G_FALL ||
        (symbol == REGISTER_G && node->part != PART_CONSTANTS && !node_is_in_launch(node));
}

void syntax_survey(struct rule *rule) {
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        for (uint32_t symbol = REGISTER_G; node_does(node, OP_ACCELERATE) && symbol <= REGISTER_Q;
             symbol++)
            note_read(rule, node, symbol);
        if (node->kind == NODE_NAME && node->symbol < NAMED_REGISTERS)
            note_read(rule, node, node->symbol);
        if (node->kind != NODE_ASSIGN || rule_target(rule, i) != REGISTER_V ||
            !node_is_in_launch(node))
            continue;
        bool is_drawn = rule_has_tick(rule) && node->part == PART_LAUNCH;
        *(is_drawn ? &rule->program.drawn_launch_sets_velocity
                   : &rule->program.launch_sets_velocity) = true;
    }
    rule->program.sideways = find_sideways(rule);
}

bool syntax_resolve(struct parse *parse) {
    struct rule *rule = parse->rule;
    bool *is_settled = memory_allocate(rule->nodes.count, sizeof *is_settled);
    bool resolved = true;
    for (uint32_t at = rule->parts[PART_CONSTANTS].first; at && resolved;
         at = rule_node(rule, at)->next)
        resolved = resolve_constant(parse, rule_node(rule, at), is_settled);
    resolved = resolved && resolve_statements(parse, is_settled);
    free(is_settled);
    return resolved && check_tick_rate(parse) && check_height(parse);
}
