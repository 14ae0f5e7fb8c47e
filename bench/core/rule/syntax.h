// What the lexer and the grammar build a rule with. Each is false, or 0, once there is an error.
#pragma once

#include "bench/base/error.h"
#include "bench/core/rule/tree.h"

struct parse {
    struct rule *rule;

    struct error *error;
    bool failed, in_tick;

    // The lexer's.
    uint32_t offset;
    unsigned open_parentheses;
    bool after_operator, after_brace;
};

// Keeps the first error alone.
PRINTF_LIKE(3) bool syntax_fail(struct parse *parse, struct span at, const char *format, ...);

bool syntax_span_is(const struct rule *rule, struct span span, const char *word);
// The number of the symbol with that name, which is added if it is new.
uint32_t syntax_symbol(struct parse *parse, struct span name);

uint32_t syntax_number(struct parse *parse, struct span span, double value);
uint32_t syntax_name(struct parse *parse, struct span span);
uint32_t syntax_node(struct parse *parse, struct span span, enum node_kind kind,
                     enum operation operation, uint32_t a, uint32_t b, uint32_t c);
uint32_t syntax_parenthesise(struct parse *parse, struct span span, uint32_t index);
uint32_t syntax_call(struct parse *parse, struct span span, struct span name,
                     struct chain arguments);
struct chain syntax_link(struct parse *parse, struct chain chain, uint32_t node);

// A launch or a statement goes to the tick's part, or the one after it, if that is where it stands.
void syntax_add_to(struct parse *parse, enum part part, uint32_t root);
// For a statement that starts with a name and a parenthesis. Only `tick` does, and it is not
// reserved.
bool syntax_check_tick(struct parse *parse, struct span name, bool is_at_top);
// A line such as `y down`, `lag 1/2` or `summary "..."`. `number` is NaN for the first and last.
bool syntax_header(struct parse *parse, struct span key, struct span value, double number);

// The stages after the grammar: what each name means, and then the program.
bool syntax_parse(struct parse *parse);
bool syntax_resolve(struct parse *parse);
// Notes what a rule reads, and which variable moves it sideways. An edited tree starts here.
void syntax_survey(struct rule *rule);
void syntax_compile(struct rule *rule);
