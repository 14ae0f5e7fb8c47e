// A rule's tree as text, in any dialect.
#pragma once

#include "bench/advice/rewrite/dialect.h"
#include "bench/base/text.h"

#include <stdio.h>

struct printer {
    FILE *out;
    const struct rule *rule;
    const struct dialect *dialect;
    const char *names[MAX_SYMBOLS];        // NULL for a symbol's own
    const char *declarations[MAX_SYMBOLS]; // what goes before the next assignment to it, or NULL
    int depth;
    bool on_one_line;
    // Optional. Prints a node in some other way, and is true if it did.
    bool (*print_own)(struct printer *printer, uint32_t node, enum binding needed);
    void *context;
};

// In parentheses, if it binds less tightly than is needed.
void print_expression(struct printer *printer, uint32_t node, enum binding needed);
// With no indent before it, and no line end after it.
void print_statement(struct printer *printer, uint32_t statement);
// Each on a line of its own, from this one to the end of its list.
void print_statements(struct printer *printer, uint32_t first);
// How tightly the node binds, and how tightly one of its operands has to.
enum binding print_binding_of(const struct printer *printer, uint32_t index);
enum binding print_binding_needed(const struct printer *printer, uint32_t parent, int place);

// A form with these texts for $1 and $2.
void print_form(FILE *out, const char *form, const char *first, const char *second);
void print_indent(const struct printer *printer);
// The first ends the line of a block's head, and the second ends the block.
void print_open_block(struct printer *printer);
void print_close_block(struct printer *printer);
struct numeral print_number(const struct dialect *dialect, double number);

// A whole rule, without the comments that it was read with. The caller frees it.
char *print_rule(const struct rule *rule, bool on_one_line);
