#include "bench/core/rule/rule.h"

#include "bench/base/decoder.h"
#include "bench/base/text.h"
#include "bench/core/rule/hint.h"
#include "bench/core/rule/scripts.h"
#include "bench/core/rule/syntax.h"

#include <math.h>
#include <string.h>

struct rule *rule_create(const char *text) {
    static const char *const names[FIXED_REGISTERS] = {
        "y", "v", "capped", "dt",     "t",      "frame", "held", "released", "u",
        "g", "k", "q",      "g_rise", "g_fall", "",      "",     ""};
    struct rule *rule = memory_allocate(1, sizeof *rule);
    rule->text = text_create("%s", text);
    rule->header.lag = (double)NAN;
    APPEND(&rule->nodes, (struct node){0});
    for (size_t i = 0; i < COUNT_OF(names); i++)
        APPEND(&rule->symbols, (struct symbol){.name = text_create("%s", names[i])});
    return rule;
}

// Its first mistake as a rule would only mislead.
static void explain_script(struct parse *parse) {
    const char *line = hint_find_script_line(parse->rule->text);
    if (!line)
        return;
    uint32_t start = (uint32_t)(line - parse->rule->text);
    parse->failed = false;
    syntax_fail(
        parse, (struct span){start, start},
        "this looks like a script, not a rule; a Unity or Godot script is read by " SETTING_MARK
        "game");
}

struct rule *rule_parse(const char *source, const char *text, struct error *error) {
    // No editor counts it as a column.
    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    if (strlen(text) > MAX_RULE_BYTES) {
        error_set(error, "%s: it is over the limit of 64 KiB of text", source);
        return NULL;
    }
    struct parse parse = {.rule = rule_create(text), .error = error};
    APPEND(&parse.rule->files, (struct rule_file){.path = text_create("%s", source)});
    if (!syntax_parse(&parse) || !syntax_resolve(&parse)) {
        explain_script(&parse);
        rule_free(parse.rule);
        return NULL;
    }
    syntax_survey(parse.rule);
    syntax_compile(parse.rule);
    return parse.rule;
}

struct rule *rule_read(const char *source, FILE *in, struct error *error) {
    size_t room = MAX_RULE_BYTES + 8, length = 0, count = 1; // enough to be seen to be too long
    char *text = memory_allocate(room + 1, 1);
    struct decoder *decoder = decoder_create(in, BY_DETECTOR);
    struct error cause;
    bool read = true;
    for (; read && count > 0 && length < room; length += count)
        read = decoder_read(decoder, text + length, room - length, &count, &cause);
    read = read && (strlen(text) == length || FAIL(&cause, "it is not text (it has a zero byte)"));
    struct rule *rule = read ? rule_parse(source, text, error) : NULL;
    if (!read)
        error_set(error, "%s: %s", source, cause.text);
    if (rule) {
        rule->files.items->encoding = decoder_encoding(decoder);
        rule->files.items->had_mark = strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0;
    } else if (strchr(text, '=') == NULL || !text_is_ascii(error->text + strlen(source))) {
        decoder_explain(decoder, error);
    }
    decoder_free(decoder);
    free(text);
    return rule;
}

void rule_write_as(const struct rule_file *file, const char *text, FILE *out) {
    if (file->encoding)
        decoder_write_as(file->encoding, text, out);
    else
        fputs(text, out);
}

void rule_free(struct rule *rule) {
    if (!rule)
        return;
    struct program *program = &rule->program;
    for (size_t i = 0; i < program->constants.count; i++)
        free(program->constants.items[i].code.items);
    for (int i = 0; i < VARYING_COUNT; i++) {
        free(program->steps[i].setup.items);
        free(program->steps[i].frame.items);
    }
    for (size_t i = 0; i < rule->symbols.count; i++)
        free(rule->symbols.items[i].name);
    for (size_t i = 0; i < rule->comments.count; i++)
        free(rule->comments.items[i]);
    for (size_t i = 0; i < rule->files.count; i++)
        free(rule->files.items[i].path);
    if (rule->scripts && rule->scripts->rule == rule)
        rule->scripts->release(rule->scripts);
    void *parts[] = {rule->files.items,
                     rule->comments.items,
                     program->launch.items,
                     program->tick_rate.code.items,
                     program->drawn.launch.items,
                     program->drawn.before_tick.items,
                     program->drawn.after_tick.items,
                     program->constants.items,
                     program->literals.items,
                     rule->symbols.items,
                     rule->nodes.items,
                     rule->header.summary,
                     rule->header.evidence,
                     rule->text,
                     rule};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        free(parts[i]);
}

void rule_replace(struct rule **rule, struct rule *next) {
    rule_free(*rule);
    *rule = next;
}
