// The writer of a patch. It works on the scripts' text, through the spans of the rule's nodes.
#pragma once

#include "bench/game/patch/scripts.h"

struct writer {
    const struct game_scripts *scripts;
    const struct script_language *language;
    const struct rule *original, *edited;
    // It asks the engine for the step and the body, where the script's own names are out of scope.
    bool asks_engine;

    struct patch patch;
    bool is_stuck;            // some part of the edit has no safe form
    char *names[MAX_SYMBOLS]; // NULL where the rule's own is the script's too
    struct span place;        // of the statement that is being written to
    uint32_t vector;          // the node, if any, that is printed as its whole vector
};

static inline const struct node *was(const struct writer *writer, uint32_t node) {
    return rule_node(writer->original, node);
}

static inline const struct node *now(const struct writer *writer, uint32_t node) {
    return rule_node(writer->edited, node);
}

static inline enum match match_of(const struct writer *writer, const struct node *original) {
    return writer->scripts->matches[original - writer->original->nodes.items];
}

static inline bool span_holds(struct span outer, struct span inner) {
    return outer.start <= inner.start && inner.end <= outer.end;
}

// ---- script_words.c: names and expressions. The caller frees each text ----

// Gives each new symbol a name that hides nothing.
void words_name_symbols(struct writer *writer);
// The wanted name, with a number after it if the scripts or the patch have that already.
char *words_fresh_name(const struct writer *writer, const char *wanted);
// What the script calls the engine's rigid body.
const char *words_rigid_body(const struct writer *writer);
bool words_are_unchanged(const struct writer *writer, uint32_t node);
// An expression or a statement, in the script's own words where it has them.
char *words_of(const struct writer *writer, uint32_t node, enum binding needed);
// The same for a number that must stay a float, though a part of it is a double.
char *words_as_float(const struct writer *writer, uint32_t node, enum binding needed);
char *words_in_form(const char *form, const char *first, const char *second);

// ---- script_lines.c: where statements stand, and adding to them ----

// The innermost body that holds the span, or NULL.
const struct script_body *lines_body_of(const struct writer *writer, struct span span);
const struct script_body *lines_function_of(const struct writer *writer, struct span span);
// The next one out, or NULL from a function's.
const struct script_body *lines_outer_body(const struct writer *writer,
                                           const struct script_body *body);
// A new statement, under a condition unless that is NULL. It takes both texts.
struct new_statement {
    char *text, *condition;
    const char *comment; // or NULL
};
void lines_add(struct writer *writer, struct span beside, bool is_after,
               struct new_statement statement);
// A number, in the class that holds the place that is being written to.
void lines_add_field(struct writer *writer, const char *name);
