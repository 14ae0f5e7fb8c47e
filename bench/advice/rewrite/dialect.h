// How each language writes a rule. In a form, $1, $2 and $3 stand for its parts.
#pragma once

#include "bench/core/rule/tree.h"

enum dialect_id {
    DIALECT_RULE,
    DIALECT_C,
    DIALECT_CSHARP,
    DIALECT_GDSCRIPT,
    DIALECT_JAVASCRIPT,
    DIALECT_COUNT
};

struct dialect {
    const char *comment, *indent, *statement_end;
    const char *opening, *closing; // of a block; the second is NULL where the indent ends it
    const char *if_form, *else_if, *repeat_form, *while_form;
    const char *empty_block; // a statement that does nothing, where a block needs one
    bool has_truth_values;   // so they are not the numbers 1 and 0
    bool has_integers;       // so 1/2 would be 0
    bool constants_are_members;
    // Where it differs from a rule. A helper defines a function that the language lacks.
    struct operation_form {
        const char *form, *helper;
    } operations[WRITTEN_OPERATIONS];

    // For a whole file of code.
    const char *usage, *preamble, *reserved;
    const char *constant, *derived_constant;
    const char *state_opening, *state_closing, *ending;
    const char *field, *flag_field, *local, *flag_local, *member;
    const char *launch, *step, *tick, *call_tick; // the first three are heads of functions
    const char *unused;                           // marks a parameter, where that is needed
    // The calls that give a double, and the form that gives a float. NULL if it has no floats.
    const char *float_calls, *float_call_form;
};

extern const struct dialect dialects[DIALECT_COUNT];

// Code that was printed in doubles, in floats. It takes the text, and the caller frees the result.
char *dialect_in_floats(const struct dialect *dialect, char *code);
