// A rule's header lines. Their keys are not reserved, so `order` can be a variable too.
#include "bench/base/text.h"
#include "bench/rule/syntax.h"

#include <math.h>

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
    unsigned bits = syntax_span_is(rule, value, "f32")   ? 32
                    : syntax_span_is(rule, value, "f64") ? 64
                                                         : 0;
    if (bits == 0)
        return syntax_fail(parse, value, "the precision is f32 or f64");
    if (rule->header.precision_bits && rule->header.precision_bits != bits)
        return syntax_fail(parse, value, "the rule has another precision line; keep one");
    rule->header.precision_bits = bits;
    return true;
}

static char **text_named(struct rule *rule, struct span key) {
    return syntax_span_is(rule, key, "summary")    ? &rule->header.summary
           : syntax_span_is(rule, key, "evidence") ? &rule->header.evidence
                                                   : NULL;
}

static double *number_named(struct rule *rule, struct span key) {
    struct rule_header *header = &rule->header;
    const struct {
        const char *key;
        double *number;
    } lines[] = {{"order", &header->order},
                 {"lag", &header->lag},
                 {"even_lag", &header->lag},
                 {"lag_tolerance", &header->lag_tolerance},
                 {"default_drag", &header->default_drag},
                 {"native_gravity", &header->native_gravity}};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        if (syntax_span_is(rule, key, lines[i].key))
            return lines[i].number;
    return NULL;
}

static bool describe(struct parse *parse, struct span key, struct span value, double number) {
    struct rule *rule = parse->rule;
    char **its_text = text_named(rule, key);
    double *its_number = number_named(rule, key);
    if (its_text && rule->text[value.start] == '"') {
        free(*its_text);
        *its_text =
            text_create("%.*s", SPAN_TEXT(rule, ((struct span){value.start + 1, value.end - 1})));
    } else if (its_number && isfinite(number)) {
        *its_number = number;
    } else if (its_text || its_number) {
        return syntax_fail(parse, value, "%.*s takes %s", SPAN_TEXT(rule, key),
                           its_text ? "a text in quotes" : "a number");
    } else {
        return syntax_fail(parse, value, "expected '=', '+=', '-=', '*=' or '/=' after '%.*s'",
                           SPAN_TEXT(rule, key));
    }
    rule->header.lag_needs_even_steps |= syntax_span_is(rule, key, "even_lag");
    APPEND(&rule->descriptions, (struct span){key.start, value.end});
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
