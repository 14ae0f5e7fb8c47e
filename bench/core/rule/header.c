// A rule's header lines. Their keys are not reserved, so `order` can be a variable too.
#include "bench/base/text.h"
#include "bench/core/rule/syntax.h"

#include <math.h>

#define MAX_WAIT 60

static bool is_declaration(const struct rule *rule, struct span key) {
    static const char *const keywords[] = {"var",  "let",   "float", "double", "int",
                                           "bool", "local", "auto",  "public", "private"};
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(keywords); i++)
        found |= syntax_span_is(rule, key, keywords[i]);
    return found;
}

static bool set_precision(struct parse *parse, struct span value) {
    struct rule *rule = parse->rule;
    unsigned bits = 0;
    if (syntax_span_is(rule, value, "f32"))
        bits = 32;
    else if (syntax_span_is(rule, value, "f64"))
        bits = 64;
    if (bits == 0)
        return syntax_fail(parse, value, "the precision is f32 or f64");
    if (rule->header.precision_bits && rule->header.precision_bits != bits)
        return syntax_fail(parse, value, "the rule has another precision line; keep one");
    rule->header.precision_bits = bits;
    return true;
}

static bool describe(struct parse *parse, struct span key, struct span value, double number) {
    struct rule *rule = parse->rule;
    struct rule_header *header = &rule->header;
    const struct line {
        const char *key;
        bool takes_text;
        char **text;
        double *number;
    } lines[] = {{"summary", true, .text = &header->summary},
                 {"evidence", true, .text = &header->evidence},
                 {"order", .number = &header->order},
                 {"lag", .number = &header->lag},
                 {"even_lag", .number = &header->lag},
                 {"lag_tolerance", .number = &header->lag_tolerance},
                 {"default_drag", .number = &header->default_drag},
                 {"native_gravity", .number = &header->native_gravity},
                 {"native_tick", .number = &header->native_tick},
                 {"wait", .number = &header->wait}};
    const struct line *line = lines, *end = lines + COUNT_OF(lines);
    while (line < end && !syntax_span_is(rule, key, line->key))
        line++;
    if (line == end)
        return syntax_fail(parse, value, "expected '=', '+=', '-=', '*=' or '/=' after '%.*s'",
                           SPAN_TEXT(rule, key));
    if (line->takes_text ? rule->text[value.start] != '"' : !isfinite(number))
        return syntax_fail(parse, value, "%.*s takes %s", SPAN_TEXT(rule, key),
                           line->takes_text ? "a text in quotes" : "a number");
    if (line->number == &header->wait && !(number >= 0 && number <= MAX_WAIT))
        return syntax_fail(parse, value, "wait takes a time from 0 to %d seconds", MAX_WAIT);
    if (line->takes_text) {
        free(*line->text);
        *line->text =
            text_create("%.*s", SPAN_TEXT(rule, ((struct span){value.start + 1, value.end - 1})));
    } else {
        *line->number = number;
    }
    header->lag_needs_even_steps |= syntax_span_is(rule, key, "even_lag");

    return true;
}

bool syntax_header(struct parse *parse, struct span key, struct span value, double number) {
    struct rule *rule = parse->rule;
    if (is_declaration(rule, key))
        return syntax_fail(
            parse, key, "a variable needs no '%.*s'; leave it out, or write const for a constant",
            SPAN_TEXT(rule, key));
    if (syntax_span_is(rule, key, "precision"))
        return set_precision(parse, value);
    if (!syntax_span_is(rule, key, "y"))
        return describe(parse, key, value, number);
    rule->header.y_down = true;
    return syntax_span_is(rule, value, "down") ||
           syntax_fail(parse, value, "expected 'y down', or an assignment such as y += v*dt");
}
