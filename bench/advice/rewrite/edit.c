#include "bench/advice/rewrite/edit.h"

#include "bench/base/memory.h"
#include "bench/base/text.h"
#include "bench/core/rule/syntax.h"

#include <string.h>

// All that describes a rule, apart from its tree and what follows from that.
static struct rule *copy_frame(const struct rule *rule) {
    struct rule *copy = rule_create(rule->text);
    for (size_t i = 0; i < rule->files.count; i++) {
        struct rule_file file = rule->files.items[i];
        file.path = text_create("%s", file.path);
        APPEND(&copy->files, file);
    }

    copy->scripts = rule->scripts;
    copy->tick_span = rule->tick_span;
    copy->header = rule->header;
    copy->header.summary = copy->header.evidence = NULL;
    for (size_t i = FIXED_REGISTERS; i < rule->symbols.count; i++)
        APPEND(&copy->symbols,
               (struct symbol){.name = text_create("%s", rule->symbols.items[i].name)});
    return copy;
}

struct edit edit_begin(const struct rule *rule) {
    struct edit edit = {.rule = rule, .draft = copy_frame(rule)};
    for (size_t i = 1; i < rule->nodes.count; i++)
        APPEND(&edit.draft->nodes, rule->nodes.items[i]);
    memcpy(edit.draft->parts, rule->parts, sizeof rule->parts);
    return edit;
}

void edit_abandon(struct edit *edit) {
    rule_free(edit->draft);
    free(edit->insertions.items);
    *edit = (struct edit){0};
}

static uint32_t add(struct rule *rule, struct node node) {
    APPEND(&rule->nodes, node);
    return (uint32_t)rule->nodes.count - 1;
}

static const char *keep_comment(struct rule *rule, const char *comment) {
    return comment ? APPEND(&rule->comments, text_create("%s", comment)) : NULL;
}

// A finished rule has its nodes children first, so finishing copies the draft from each root.
struct layout_pass {
    const struct edit *edit;
    struct rule *rule;
    enum part part;
};

static uint32_t lay_out(const struct layout_pass *pass, uint32_t index, struct span place);
static struct chain lay_out_list(const struct layout_pass *pass, struct chain chain, uint32_t first,
                                 struct span place);

static struct chain chain_to(struct rule *rule, struct chain chain, uint32_t statement) {
    if (chain.last)
        rule->nodes.items[chain.last].next = statement;
    return (struct chain){chain.first ? chain.first : statement, statement};
}

static bool is_launch(const struct layout_pass *pass, uint32_t index) {
    bool found = false;
    if (pass->part == PART_LAUNCH || pass->part == PART_TICK_LAUNCH)
        for (uint32_t at = pass->edit->draft->parts[pass->part].first; at;
             at = edit_node(pass->edit, at)->next)
            found |= at == index;
    return found;
}

// One statement with what was inserted around it. A new block only groups its statements.
static struct chain lay_out_statement(const struct layout_pass *pass, struct chain chain,
                                      uint32_t index, struct span place) {
    const struct edit *edit = pass->edit;
    const struct node *node = edit_node(edit, index);
    if (node->span.end)
        place = node->span;
    for (int is_after = 0; is_after < 2; is_after++) {
        for (size_t i = 0; i < edit->insertions.count; i++)
            if (edit->insertions.items[i].anchor == index &&
                edit->insertions.items[i].is_after == is_after)
                chain = lay_out_statement(pass, chain, edit->insertions.items[i].statement, place);
        if (is_after || node->kind == NODE_NONE)
            continue;
        if (node->kind == NODE_BLOCK && !node->origin && !is_launch(pass, index))
            chain = lay_out_list(pass, chain, node->operands[0], place);
        else
            chain = chain_to(pass->rule, chain, lay_out(pass, index, place));
    }
    return chain;
}

static struct chain lay_out_list(const struct layout_pass *pass, struct chain chain, uint32_t first,
                                 struct span place) {
    for (uint32_t at = first; at; at = edit_node(pass->edit, at)->next)
        chain = lay_out_statement(pass, chain, at, place);
    return chain;
}

static uint32_t add_parent(const struct layout_pass *pass, struct node node) {
    struct rule *rule = pass->rule;
    uint32_t index = (uint32_t)rule->nodes.count;
    for (int place = 0; place < 3; place++)
        for (uint32_t at = node.operands[place]; at; at = rule->nodes.items[at].next)
            rule->nodes.items[at].parent = index;
    node.first = node.operands[0] ? rule_node(rule, node.operands[0])->first : index;
    node.next = node.parent = 0;
    node.part = pass->part;
    node.comment = keep_comment(rule, node.comment);
    return add(rule, node);
}

// The body of an `if` or a `repeat` is one statement, so it needs a block once it has others.
static uint32_t lay_out_body(const struct layout_pass *pass, uint32_t index, struct span place) {
    struct chain chain = lay_out_statement(pass, (struct chain){0}, index, place);
    return chain.first && chain.first == chain.last
               ? chain.first
               : add_parent(
                     pass,
                     (struct node){.kind = NODE_BLOCK, .span = place, .operands = {chain.first}});
}

static uint32_t lay_out(const struct layout_pass *pass, uint32_t index, struct span place) {
    struct node node = *edit_node(pass->edit, index);
    if (!node.span.end)
        node.span = place;
    for (int i = 0; i < 3 && node.operands[i]; i++) {
        bool is_body = i > 0 && (node.kind == NODE_IF || node.kind == NODE_REPEAT);
        node.operands[i] =
            node.kind == NODE_BLOCK
                ? lay_out_list(pass, (struct chain){0}, node.operands[i], node.span).first
            : is_body ? lay_out_body(pass, node.operands[i], node.span)
                      : lay_out(pass, node.operands[i], node.span);
    }
    if (node.kind == NODE_ASSIGN) {
        struct symbol *target =
            &pass->rule->symbols.items[rule_node(pass->rule, node.operands[0])->symbol];
        *(pass->part == PART_CONSTANTS ? &target->is_constant : &target->is_assigned) = true;
    }
    return add_parent(pass, node);
}

struct rule *edit_finish(struct edit *edit) {
    struct rule *rule = edit->draft->symbols.count <= MAX_SYMBOLS ? copy_frame(edit->draft) : NULL;
    for (enum part part = 0; rule && part < PART_COUNT; part++)
        rule->parts[part] = lay_out_list(&(struct layout_pass){edit, rule, part}, (struct chain){0},
                                         edit->draft->parts[part].first, (struct span){0});
    edit_abandon(edit);
    if (rule) {
        syntax_survey(rule);
        syntax_compile(rule);
    }
    return rule;
}

struct rule *edit_copy_rule(const struct rule *rule) {
    if (!rule)
        return NULL;
    struct edit edit = edit_begin(rule);
    return edit_finish(&edit);
}

uint32_t edit_number(struct edit *edit, double number) {
    return add(edit->draft, (struct node){.kind = NODE_NUMBER, .number = number});
}

uint32_t edit_name(struct edit *edit, uint32_t symbol) {
    return add(edit->draft, (struct node){.kind = NODE_NAME, .symbol = symbol});
}

uint32_t edit_operation(struct edit *edit, enum operation operation, uint32_t a, uint32_t b,
                        uint32_t c) {
    return add(
        edit->draft,
        (struct node){.kind = NODE_OPERATION, .operation = operation, .operands = {a, b, c}});
}

uint32_t edit_assignment(struct edit *edit, uint32_t symbol, enum operation operation,
                         uint32_t value) {
    uint32_t target = edit_name(edit, symbol);
    return add(
        edit->draft,
        (struct node){.kind = NODE_ASSIGN, .operation = operation, .operands = {target, value}});
}

uint32_t edit_if(struct edit *edit, uint32_t condition, uint32_t body, uint32_t otherwise) {
    return add(edit->draft,
               (struct node){.kind = NODE_IF, .operands = {condition, body, otherwise}});
}

uint32_t edit_block(struct edit *edit, struct chain statements) {
    return add(edit->draft, (struct node){.kind = NODE_BLOCK, .operands = {statements.first}});
}

struct chain edit_link(struct edit *edit, struct chain chain, uint32_t statement) {
    return chain_to(edit->draft, chain, statement);
}

uint32_t edit_new_symbol(struct edit *edit, const char *prefix, const char *name) {
    char *fresh = text_create("%s%s", prefix, name);
    for (int number = 2; rule_find_symbol(edit->draft, fresh) || strcmp(fresh, "y") == 0;
         number++) {
        free(fresh);
        fresh = text_create("%s%s%d", prefix, name, number);
    }
    APPEND(&edit->draft->symbols, (struct symbol){.name = fresh});
    return (uint32_t)edit->draft->symbols.count - 1;
}

static uint32_t copy_from(struct edit *edit, const struct rule *rule, uint32_t index, uint32_t part,
                          uint32_t replacement) {
    if (index == part)
        return replacement;
    struct node node = *rule_node(rule, index);
    for (int i = 0; i < 3 && node.operands[i]; i++)
        node.operands[i] = copy_from(edit, rule, node.operands[i], part, replacement);
    node.next = node.slot = 0;
    return add(edit->draft, node);
}

uint32_t edit_copy_with(struct edit *edit, uint32_t node, uint32_t part, uint32_t replacement) {
    uint32_t copy = copy_from(edit, edit->rule, node, part, replacement);
    struct node *root = edit_node(edit, copy);
    if (root->kind == NODE_ASSIGN) // a second statement, and not the first one moved
        *root = (struct node){.kind = NODE_ASSIGN,
                              .operation = root->operation,
                              .operands = {root->operands[0], root->operands[1]}};
    return copy;
}

static uint32_t graft(struct edit *edit, const struct rule *quoted, uint32_t index,
                      const uint32_t *nodes) {
    const struct node *node = rule_node(quoted, index);
    if (node->kind == NODE_NUMBER)
        return edit_number(edit, node->number);
    if (node->kind == NODE_NAME && node->symbol < NAMED_REGISTERS)
        return edit_name(edit, node->symbol);
    if (node->kind == NODE_NAME) {
        uint32_t given = nodes[quoted->symbols.items[node->symbol].name[1] - '0'];
        return given < edit->rule->nodes.count ? edit_copy_with(edit, given, 0, 0) : given;
    }
    uint32_t operands[3] = {0};
    for (int i = 0; i < 3 && node->operands[i]; i++)
        operands[i] = graft(edit, quoted, node->operands[i], nodes);
    return edit_operation(edit, node->operation, operands[0], operands[1], operands[2]);
}

uint32_t edit_quote(struct edit *edit, const char *form, const uint32_t *nodes) {
    char *text = text_create("y = %s", form);
    text_replace(text, '$', '_');
    struct error error;
    struct parse parse = {.rule = rule_create(text), .error = &error};
    if (!syntax_parse(&parse))
        abort(); // forms are the program's own
    uint32_t root =
        graft(edit, parse.rule,
              rule_node(parse.rule, parse.rule->parts[PART_FRAME].first)->operands[1], nodes);
    rule_free(parse.rule);
    free(text);
    return root;
}

uint32_t edit_take(struct edit *edit, uint32_t node) {
    struct node taken = *edit_node(edit, node);
    taken.next = taken.slot = 0;
    return add(edit->draft, taken);
}

void edit_replace(struct edit *edit, uint32_t node, uint32_t replacement) {
    struct node *old = edit_node(edit, node), new = *edit_node(edit, replacement);
    new.next = old->next;
    new.slot = old->slot;
    if (!new.span.end)
        new.span = old->span;
    *old = new;
}

void edit_comment(struct edit *edit, uint32_t statement, const char *comment) {
    if (comment)
        edit_node(edit, statement)->comment = keep_comment(edit->draft, comment);
}

void edit_insert_before(struct edit *edit, uint32_t anchor, uint32_t statement,
                        const char *comment) {
    edit_comment(edit, statement, comment);
    APPEND(&edit->insertions, (struct insertion){anchor, statement, false});
}

void edit_insert_after(struct edit *edit, uint32_t anchor, uint32_t statement,
                       const char *comment) {
    edit_comment(edit, statement, comment);
    APPEND(&edit->insertions, (struct insertion){anchor, statement, true});
}

uint32_t edit_remove(struct edit *edit, uint32_t statement) {
    uint32_t taken = edit_take(edit, statement);
    edit_node(edit, statement)->kind = NODE_NONE;
    return taken;
}

void edit_append(struct edit *edit, enum part part, uint32_t statement) {
    edit->draft->parts[part] = chain_to(edit->draft, edit->draft->parts[part], statement);
}

void edit_append_to_launch(struct edit *edit, enum part launch, uint32_t statement,
                           const char *comment) {
    edit_comment(edit, statement, comment);
    if (!edit->draft->parts[launch].last)
        edit_append(edit, launch, edit_block(edit, (struct chain){0}));
    uint32_t *end = &edit_node(edit, edit->draft->parts[launch].last)->operands[0];
    while (*end)
        end = &edit_node(edit, *end)->next;
    *end = statement;
}

void edit_set_constant(struct edit *edit, const char *name, double value) {
    const struct rule *rule = edit->rule;
    for (uint32_t at = rule->parts[PART_CONSTANTS].first; at; at = rule_node(rule, at)->next)
        if (strcmp(rule->symbols.items[rule_target(rule, at)].name, name) == 0)
            edit_replace(edit, rule_node(rule, at)->operands[1], edit_number(edit, value));
}

struct rule *edit_on_tick(const struct rule *rule, double hz, const char *comment) {
    struct edit edit = edit_begin(rule);
    struct chain *parts = edit.draft->parts;
    uint32_t rate = edit_number(&edit, hz);
    edit_comment(&edit, rate, comment);
    parts[PART_TICK_RATE] = (struct chain){rate, rate};
    parts[PART_TICK_LAUNCH] = parts[PART_LAUNCH];
    parts[PART_TICK] = parts[PART_FRAME];
    parts[PART_LAUNCH] = parts[PART_FRAME] = (struct chain){0};
    return edit_finish(&edit);
}

// Moves each statement of one part to the end of another.
static void move_part(struct edit *edit, enum part from, enum part to) {
    struct chain moved = edit->draft->parts[from];
    edit->draft->parts[from] = (struct chain){0};
    if (moved.first) {
        edit_append(edit, to, moved.first);
        edit->draft->parts[to].last = moved.last;
    }
}

struct rule *edit_without_tick(const struct rule *rule) {
    struct edit edit = edit_begin(rule);
    edit.draft->parts[PART_TICK_RATE] = (struct chain){0};
    move_part(&edit, PART_TICK_LAUNCH, PART_LAUNCH);
    move_part(&edit, PART_TICK, PART_FRAME);
    move_part(&edit, PART_AFTER_TICK, PART_FRAME);
    return edit_finish(&edit);
}

// A new statement has the span of the one that it was put beside, or else belongs to the tick.
static enum part former_part(const struct rule *ticking, const struct node *statement) {
    const struct node *found = statement->slot ? rule_node(ticking, statement->slot) : NULL;
    for (uint32_t i = 1; i < ticking->nodes.count && !found && statement->span.end; i++)
        if (rule_node(ticking, i)->kind >= NODE_ASSIGN &&
            rule_node(ticking, i)->span.start == statement->span.start)
            found = rule_node(ticking, i);
    if (found && node_is_in_launch(found) == node_is_in_launch(statement))
        return found->part;
    return node_is_in_launch(statement) ? PART_TICK_LAUNCH : PART_TICK;
}

struct rule *edit_with_tick_of(const struct rule *rule, const struct rule *ticking) {
    struct edit edit = edit_begin(rule);

    edit.draft->parts[PART_LAUNCH] = edit.draft->parts[PART_FRAME] = (struct chain){0};
    uint32_t rate = copy_from(&edit, ticking, ticking->parts[PART_TICK_RATE].first, 0, 0);
    edit_node(&edit, rate)->slot = ticking->parts[PART_TICK_RATE].first;
    edit_append(&edit, PART_TICK_RATE, rate);
    for (enum part part = PART_LAUNCH; part <= PART_FRAME; part++) {
        for (uint32_t at = rule->parts[part].first; at; at = rule_node(rule, at)->next) {
            edit_node(&edit, at)->next = 0;
            edit_append(&edit, former_part(ticking, rule_node(rule, at)), at);
        }
    }
    return edit_finish(&edit);
}
