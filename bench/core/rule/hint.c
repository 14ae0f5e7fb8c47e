#include "bench/core/rule/hint.h"
#include "bench/base/suggestion.h"
#include "bench/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Folded, with a space on both sides of each.
static const struct {
    const char *meant, *names;
    bool is_function;
} engine_names[] = {
    {"dt",
     " delta _delta deltatime delta_time fixeddeltatime unscaleddeltatime deltaseconds delta_t "
     "timestep elapsed ",
     false},
    {"v",
     " velocity velocity.y linearvelocity.y linear_velocity.y vel vel.y vy vel_y vspeed vsp "
     "motion.y ",
     false},
    {"y", " position position.y pos pos.y pos_y height ", false},
    {"g", " gravity gravity.y ", false},
    {"t", " time ", false},
    {"held", " pressed is_held jump_held ", false},
    {"frame == 0", " is_on_floor on_floor isgrounded grounded ", false},
    {"frame == 0", " is_on_floor ", true},
    {"held", " is_action_pressed getbutton getkey ", true},
    {"released", " is_action_just_released getbuttonup getkeyup ", true},
    {"lerp", " lerp lerpf lerpunclamped ", true},
    {"move_toward", " movetowards move_towards approach ", true},
    {"abs", " fabs fabsf ", true},
};

// Time.deltaTime is tried whole, and then as deltaTime.
static const char *engine_meaning(const char *folded, bool is_function) {
    const char *meant = NULL;
    for (const char *part = folded; part && !meant; part = strchr(part, '.')) {
        part += *part == '.';
        for (size_t i = 0; i < COUNT_OF(engine_names); i++)
            if (engine_names[i].is_function == is_function &&
                text_is_listed(engine_names[i].names, part, strlen(part)))
                meant = engine_names[i].meant;
    }
    return meant;
}

static void offer_names(struct suggestion *suggestion, const struct rule *rule) {
    for (size_t i = 0; i < rule->symbols.count; i++) {
        const struct symbol *symbol = &rule->symbols.items[i];
        if (i < NAMED_REGISTERS || symbol->is_constant || symbol->is_assigned)
            suggestion_offer(suggestion, symbol->name);
    }
}

char *hint_for_name(const struct rule *rule, const char *name, bool is_function) {
    const char *dot = strrchr(name, '.');
    struct suggestion suggestion = {.typed = dot ? dot + 1 : name};
    char functions[WRITTEN_OPERATIONS][16];
    for (enum operation operation = OP_ABS; is_function && operation < WRITTEN_OPERATIONS;
         operation++) {
        snprintf(functions[operation], sizeof *functions, "%.*s",
                 rule_function_name_length(operation), rule_operations[operation].form);
        suggestion_offer(&suggestion, functions[operation]);
    }
    if (!is_function)
        offer_names(&suggestion, rule);

    char *folded = text_fold(name);
    const char *meant = engine_meaning(folded, is_function);
    free(folded);
    if (meant || suggestion_is_close(&suggestion))
        return text_create("; did you mean %s?", meant ? meant : suggestion.nearest);
    char *hint = text_create("%s", is_function ? "; the functions are" : "");
    for (enum operation operation = OP_ABS; is_function && operation < WRITTEN_OPERATIONS;
         operation++)
        text_append(&hint, " %s", functions[operation]);
    return hint;
}

// Words that start a line in GDScript, C#, Lua or JavaScript, and never one of a rule.
static bool starts_as_script(const char *line) {
    static const char openers[] =
        " extends class_name func @export @onready @tool signal using namespace "
        "public private protected void class function local import export ";
    size_t length = strcspn(line, " \t\r\n(");
    const char *next = line + length + strspn(line + length, " \t");
    return text_is_listed(openers, line, length) && *next && !strchr("=+-*/\r\n", *next);
}

const char *hint_find_script_line(const char *text) {
    for (const char *line = text; *(line += strspn(line, " \t\r\n")); line += strcspn(line, "\r\n"))
        if (starts_as_script(line))
            return line;
    return NULL;
}
