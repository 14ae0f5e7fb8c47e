#include "bench/advice/rewrite/code.h"

#include "bench/advice/rewrite/print.h"
#include "bench/base/memory.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define USUAL_CATCH_UP 0.25 // seconds

// A frame has a clock, and so has a tick or a substep. Each is kept only as far as the rule reads
// it.
struct clock {
    bool has_time, has_count, has_release;
    const char *time, *count, *was_held; // its fields
};

struct file {
    struct printer printer;
    const struct code_pacing *pacing;
    struct clock frame_clock, tick_clock;
    bool has_tick, has_inner_step; // the second is a function for a tick or a substep
    const char *bare_names[MAX_SYMBOLS];
    bool is_field[MAX_SYMBOLS];
    const char *accumulator, *tick_length, *longest_frame, *previous_y, *drawn_y;
    bool has_floats;
    struct {
        char **items;
        size_t count, capacity;
    } texts;
};

PRINTF_LIKE(2) static const char *keep(struct file *file, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    return APPEND(&file->texts, text);
}

static bool is_taken(const struct file *file, const char *name) {
    static const char ours[] =
        " dt held released lerp move_toward sign f32 round rint floor ceil trunc sqrt pow exp "
        "roundf rintf floorf ceilf truncf sqrtf powf expf fabsf fminf fmaxf fmodf ";
    bool taken = text_is_listed(file->printer.dialect->reserved, name, strlen(name)) ||
                 text_is_listed(ours, name, strlen(name)) ||
                 (strncmp(name, "pass", 4) == 0 && name[4] && !name[4 + strspn(name + 4, DIGITS)]);
    for (size_t i = 0; i < file->texts.count; i++)
        taken |= strcmp(file->texts.items[i], name) == 0;
    return taken;
}

// C keeps such names for its compilers and its headers, which may make any of them a macro.
static bool is_kept_by_c(const char *name) {
    static const char *const starts[] = {"_", "M_", "FP_", "MATH_", "HUGE", "SNAN", "FLT_", "DBL_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncmp(name, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

// Constants are in capitals, as is usual in each of the languages.
static const char *free_name(struct file *file, const char *wanted, bool is_constant) {
    char *name = text_create("%s", wanted);
    text_replace(name, '.', '_');
    for (char *letter = name; is_constant && *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    if (is_kept_by_c(name)) {
        char *own = text_create("%s_%s", is_constant ? "OWN" : "own", name + strspn(name, "_"));
        free(name);
        name = own;
    }
    while (is_taken(file, name))
        text_append(&name, "_");
    return APPEND(&file->texts, name);
}

static bool part_mentions(const struct rule *rule, enum part part, uint32_t symbol) {
    for (uint32_t at = rule->parts[part].first; at; at = rule_node(rule, at)->next)
        if (rule_mentions(rule, at, symbol))
            return true;
    return false;
}

// A variable is local if one part alone uses it, and sets it afresh before it reads it.
static bool is_local(const struct rule *rule, uint32_t symbol) {
    uint32_t first = 0, uses = 0;
    for (uint32_t i = 1; i < rule->nodes.count; i++) {
        const struct node *node = rule_node(rule, i);
        if (!node_is_name(node, symbol))
            continue;
        if (!first)
            first = i;
        uses += rule_node(rule, node->parent)->kind != NODE_ASSIGN ||
                rule_node(rule, node->parent)->operands[0] != i;
        if (node->part != rule_node(rule, first)->part)
            return false;
    }
    const struct node *statement = rule_node(rule, rule_node(rule, first)->parent);
    return uses > 0 && symbol >= FIXED_REGISTERS && symbol != rule->program.sideways &&
           statement->kind == NODE_ASSIGN && statement->operation == OP_COPY &&
           !statement->parent && statement->operands[0] == first &&
           !rule_mentions(rule, statement->operands[1], symbol);
}

static struct clock name_clock(struct file *file, enum part first, enum part second,
                               const char *prefix) {
    const struct rule *rule = file->printer.rule;
#define READS(symbol) (part_mentions(rule, first, symbol) || part_mentions(rule, second, symbol))
    struct clock clock = {.has_time = READS(REGISTER_T),
                          .has_count = READS(REGISTER_FRAME),
                          .has_release = READS(REGISTER_RELEASED)};
#undef READS
    static const char *const names[] = {"time", "frame", "was_held"};
    const char **fields[] = {&clock.time, &clock.count, &clock.was_held};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *wanted = text_create("%s%s", prefix, names[i]);
        *fields[i] = free_name(file, wanted, false);
        free(wanted);
    }
    return clock;
}

static void name_everything(struct file *file) {
    struct printer *printer = &file->printer;
    const struct rule *rule = printer->rule;
    for (uint32_t i = 0; i < rule->symbols.count; i++) {
        const struct symbol *symbol = &rule->symbols.items[i];
        if (symbol->is_constant) {
            printer->names[i] = free_name(file, symbol->name, true);
        } else if (symbol->is_assigned || i == REGISTER_V) {
            file->is_field[i] = !is_local(rule, i);
            file->bare_names[i] = free_name(file, symbol->name, false);
            printer->names[i] = file->is_field[i] ? keep(file, "%s%s", printer->dialect->member,
                                                         file->bare_names[i])
                                                  : file->bare_names[i];
            printer->declarations[i] = file->is_field[i] ? NULL : printer->dialect->local;
        }
    }
    if (!rule->symbols.items[REGISTER_CAPPED].is_assigned)
        printer->names[REGISTER_CAPPED] = "0.0";
    file->longest_frame = free_name(file, "longest_frame", true);
    file->previous_y = free_name(file, "previous_y", false);
    file->drawn_y = free_name(file, "drawn_y", false);
    file->accumulator = free_name(file, "accumulator", false);
    file->tick_length = free_name(file, "tick", true);
    enum part stepped = rule_stepped_part(rule);
    file->tick_clock = name_clock(file, stepped, stepped, rule_has_tick(rule) ? "tick_" : "");
    if (rule_has_tick(rule))
        file->frame_clock = name_clock(file, PART_FRAME, PART_AFTER_TICK, "");
}

static void line(struct file *file, const char *form, const char *first, const char *second) {
    print_indent(&file->printer);
    print_form(file->printer.out, form, first, second);
    fputc('\n', file->printer.out);
}

PRINTF_LIKE(2) static void statement(struct file *file, const char *format, ...) {
    FORMATTED_TEXT(text, format);
    line(file, "$1$2", text, file->printer.dialect->statement_end);
    free(text);
}

static void open_block(struct file *file, const char *form, const char *first, const char *second) {
    print_indent(&file->printer);
    print_form(file->printer.out, form, first, second);
    print_open_block(&file->printer);
}

static void close_block(struct file *file) {
    print_close_block(&file->printer);
    fputs(file->printer.dialect->closing ? "\n" : "", file->printer.out);
}

static const char *number(struct file *file, double value) {
    return keep(file, "%s", print_number(file->printer.dialect, value).text);
}

static const char *member(struct file *file, const char *name) {
    return keep(file, "%s%s", file->printer.dialect->member, name);
}

// With these texts for its operands.
static const char *operation_text(struct file *file, enum operation operation, const char *a,
                                  const char *b, const char *c) {
    const char *own = file->printer.dialect->operations[operation].form, *operands[] = {a, b, c};
    char *text = NULL;
    for (const char *at = own ? own : rule_operations[operation].form; *at; at++) {
        if (*at == '$')
            text_append(&text, "%s", operands[*++at - '1']);
        else
            text_append(&text, "%c", *at);
    }
    return APPEND(&file->texts, text);
}

static const char *expression_text(struct file *file, uint32_t node, enum binding needed) {
    char *text;
    size_t length;
    struct printer printer = file->printer;
    printer.out = open_memstream(&text, &length);
    print_expression(&printer, node, needed);
    fclose(printer.out);
    return APPEND(&file->texts, text);
}

// 0 for no limit. Without one, a long pause would leave a tick with more and more to catch up.
static double longest_frame(const struct file *file) {
    if (file->pacing->max_dt > 0 || !file->has_tick)
        return file->pacing->max_dt;
    return fmax(USUAL_CATCH_UP, file->pacing->longest_frame);
}

static void write_constants(struct file *file) {
    struct printer *printer = &file->printer;
    const struct rule *rule = printer->rule;
    const struct code_pacing *pacing = file->pacing;
    for (uint32_t at = rule->parts[PART_CONSTANTS].first; at; at = rule_node(rule, at)->next) {
        uint32_t value = rule_node(rule, at)->operands[1];
        bool is_plain =
            rule_node(rule, value)->kind == NODE_NUMBER && rule_node(rule, value)->number >= 0;
        line(file, is_plain ? printer->dialect->constant : printer->dialect->derived_constant,
             printer->names[rule_target(rule, at)], expression_text(file, value, CHOICE));
    }
    if (file->has_tick)
        line(file, printer->dialect->derived_constant, file->tick_length,
             operation_text(file, OP_DIVIDE, number(file, 1),
                            pacing->tick_hz > 0
                                ? number(file, pacing->tick_hz)
                                : expression_text(file, rule->parts[PART_TICK_RATE].first, ATOM),
                            NULL));
    if (longest_frame(file) > 0)
        line(file, printer->dialect->constant, file->longest_frame,
             number(file, longest_frame(file)));
    fputc('\n', printer->out);
}

static void write_helpers(struct file *file) {
    const struct rule *rule = file->printer.rule;
    for (enum operation operation = 0; operation < WRITTEN_OPERATIONS; operation++) {
        const char *helper = file->printer.dialect->operations[operation].helper;
        bool is_used = false;
        for (uint32_t i = 1; helper && i < rule->nodes.count; i++)
            is_used |= node_does(rule_node(rule, i), operation);
        for (size_t length; is_used && *helper; helper += length + (helper[length] != '\0')) {
            length = strcspn(helper, "\n");
            print_indent(&file->printer);
            fprintf(file->printer.out, "%.*s\n", (int)length, helper);
        }
        fputs(is_used ? "\n" : "", file->printer.out);
    }
}

// Declares each field, or in the launch resets it.
static void write_field(struct file *file, const char *name, bool is_flag, bool is_reset) {
    const struct dialect *dialect = file->printer.dialect;
    if (is_reset)
        statement(file, "%s = %s", member(file, name), is_flag ? "true" : number(file, 0));
    else
        line(file, is_flag ? dialect->flag_field : dialect->field, name, NULL);
}

static void write_fields(struct file *file, bool is_reset) {
    const struct rule *rule = file->printer.rule;
    for (uint32_t i = 0; i < rule->symbols.count; i++)
        if (file->is_field[i] && !(is_reset && rule_launch_sets(rule, i)))
            write_field(file, file->bare_names[i], false, is_reset);
    for (const struct clock *clock = &file->frame_clock; clock;
         clock = clock == &file->frame_clock ? &file->tick_clock : NULL) {
        if (clock->has_time)
            write_field(file, clock->time, false, is_reset);
        if (clock->has_count)
            write_field(file, clock->count, false, is_reset);
        if (clock->has_release)
            write_field(file, clock->was_held, true, is_reset);
    }
    const char *of_tick[] = {file->accumulator, file->previous_y, file->drawn_y};
    for (size_t i = 0; i < COUNT_OF(of_tick) && file->has_tick; i++)
        write_field(file, of_tick[i], false, is_reset);
}

static void mark_if_unused(struct file *file, const char *parameter, bool is_used) {
    if (!is_used && file->printer.dialect->unused)
        line(file, keep(file, "%s;", file->printer.dialect->unused), parameter, NULL);
}

static void write_clamp(struct file *file) {
    if (longest_frame(file) > 0)
        statement(file, "dt = %s", operation_text(file, OP_MIN, "dt", file->longest_frame, NULL));
}

static const char *inner_step(struct file *file) {
    const char *step = file->has_tick ? file->tick_length : "dt";
    return file->pacing->substeps > 1
               ? operation_text(file, OP_DIVIDE, step, number(file, file->pacing->substeps), NULL)
               : step;
}

static void write_launch(struct file *file) {
    struct printer *printer = &file->printer;
    const struct rule *rule = printer->rule;
    enum part stepped = rule_has_tick(rule) ? PART_TICK_LAUNCH : PART_LAUNCH;
    bool reads_step = part_mentions(rule, stepped, REGISTER_DT),
         reads_frame = rule_has_tick(rule) && part_mentions(rule, PART_LAUNCH, REGISTER_DT);
    open_block(file, printer->dialect->launch, NULL, NULL);
    mark_if_unused(file, "dt", reads_frame || (reads_step && !file->has_tick));
    if (reads_frame || (reads_step && !file->has_tick))
        write_clamp(file);
    write_fields(file, true);
    printer->names[REGISTER_T] = printer->names[REGISTER_FRAME] = number(file, 0);
    printer->names[REGISTER_HELD] = "true";
    printer->names[REGISTER_RELEASED] = "false";
    if (rule_has_tick(rule))
        print_statements(printer, rule->parts[PART_LAUNCH].first);
    printer->names[REGISTER_DT] =
        file->pacing->substeps > 1 ? keep(file, "(%s)", inner_step(file)) : inner_step(file);
    print_statements(printer, rule->parts[stepped].first);
    printer->names[REGISTER_DT] = printer->names[REGISTER_HELD] =
        printer->names[REGISTER_RELEASED] = NULL;
    close_block(file);
}

static void start_clock(struct file *file, const struct clock *clock) {
    file->printer.names[REGISTER_T] = clock->has_time ? member(file, clock->time) : NULL;
    file->printer.names[REGISTER_FRAME] = clock->has_count ? member(file, clock->count) : NULL;
    if (clock->has_release)
        statement(file, "%sreleased = %s", file->printer.dialect->flag_local,
                  operation_text(file, OP_AND, member(file, clock->was_held),
                                 operation_text(file, OP_NOT, "held", NULL, NULL), NULL));
}

static void advance_clock(struct file *file, const struct clock *clock) {
    if (clock->has_time)
        statement(file, "%s += dt", member(file, clock->time));
    if (clock->has_count)
        statement(file, "%s += %s", member(file, clock->count), number(file, 1));
    if (clock->has_release)
        statement(file, "%s = held", member(file, clock->was_held));
}

static void write_part(struct file *file, enum part part) {
    print_statements(&file->printer, file->printer.rule->parts[part].first);
}

// The rule's own step, as the function with that head.
static void write_stepped_part(struct file *file, const char *head) {
    const struct rule *rule = file->printer.rule;
    enum part part = rule_stepped_part(rule);
    fputc('\n', file->printer.out);
    open_block(file, head, NULL, NULL);
    mark_if_unused(file, "dt", file->tick_clock.has_time || part_mentions(rule, part, REGISTER_DT));
    mark_if_unused(file, "held",
                   file->tick_clock.has_release || part_mentions(rule, part, REGISTER_HELD));
    if (!file->has_inner_step)
        write_clamp(file);
    start_clock(file, &file->tick_clock);
    write_part(file, part);
    advance_clock(file, &file->tick_clock);
    if (!rule->parts[part].first && file->printer.dialect->empty_block)
        statement(file, "%s", file->printer.dialect->empty_block);
    close_block(file);
}

static void write_inner_steps(struct file *file) {
    const struct dialect *dialect = file->printer.dialect;
    const char *accumulator = member(file, file->accumulator);
    if (file->has_tick) {
        statement(file, "%s += dt", accumulator);
        line(file, "$1 The slack keeps a tick that is just due from being lost to rounding.",
             dialect->comment, NULL);
        open_block(file, dialect->while_form,
                   keep(file, "%s >= %s - %s", accumulator, file->tick_length,
                        file->has_floats ? "1e-6" : "1e-9"),
                   NULL);
        statement(file, "%s -= %s", accumulator, file->tick_length);
        statement(file, "%s = %s", member(file, file->previous_y), file->printer.names[REGISTER_Y]);
    }
    if (file->pacing->substeps > 1)
        open_block(file, dialect->repeat_form, keep(file, "%u", file->pacing->substeps), "pass0");
    line(file, keep(file, "%s%s", dialect->call_tick, dialect->statement_end), inner_step(file),
         NULL);
    for (int blocks = file->has_tick + (file->pacing->substeps > 1); blocks > 0; blocks--)
        close_block(file);
}

static void write_outer_step(struct file *file) {
    bool has_own_lines = rule_has_tick(file->printer.rule);
    fputc('\n', file->printer.out);
    open_block(file, file->printer.dialect->step, NULL, NULL);
    write_clamp(file);
    start_clock(file, &file->frame_clock);
    if (has_own_lines)
        write_part(file, PART_FRAME);
    write_inner_steps(file);
    write_part(file, PART_AFTER_TICK);
    if (file->has_tick) {
        const char *previous = member(file, file->previous_y);
        line(file, "$1 Draw this, which is between the last two ticks. Collide with y.",
             file->printer.dialect->comment, NULL);
        statement(file, "%s = %s + (%s - %s) * %s / %s", member(file, file->drawn_y), previous,
                  file->printer.names[REGISTER_Y], previous, member(file, file->accumulator),
                  file->tick_length);
    }
    advance_clock(file, &file->frame_clock);
    close_block(file);
}

static void write_state(struct file *file) {
    const struct dialect *dialect = file->printer.dialect;
    for (int is_inside = 0; is_inside < 2; is_inside++) {
        if (is_inside && dialect->state_opening) {
            line(file, dialect->state_opening, NULL, NULL);
            file->printer.depth++;
        }
        if (is_inside == dialect->constants_are_members) {
            write_constants(file);
            write_helpers(file);
        }
    }
    write_fields(file, false);
    if (dialect->state_closing) {
        file->printer.depth--;
        line(file, dialect->state_closing, NULL, NULL);
    }
    fputc('\n', file->printer.out);
}

static void write_file(struct file *file) {
    const struct dialect *dialect = file->printer.dialect;
    const struct rule_header *header = &file->printer.rule->header;
    line(file, "$1 $2", dialect->comment, dialect->usage);
    line(file, "$1 dt is the frame's length in seconds, and y grows $2 from the ground.",
         dialect->comment, header->y_down ? "downwards" : "upwards");
    if (header->precision_bits == 32 && !file->has_floats)
        line(file, "$1 This language has no single precision, so the last digits will differ.",
             dialect->comment, NULL);
    line(file, "$1", dialect->preamble ? dialect->preamble : "", NULL);
    write_state(file);
    write_launch(file);
    write_stepped_part(file, file->has_inner_step ? dialect->tick : dialect->step);
    if (file->has_inner_step)
        write_outer_step(file);
    if (dialect->ending)
        fprintf(file->printer.out, "%s\n", dialect->ending);
}

char *code_print(const struct rule *rule, enum dialect_id dialect,
                 const struct code_pacing *pacing) {
    char *text;
    size_t length;
    struct file file = {
        .printer = {open_memstream(&text, &length), rule, .dialect = &dialects[dialect]},
        .pacing = pacing,
        .has_floats = rule->header.precision_bits == 32 && dialects[dialect].float_calls,
        .has_tick = rule_has_tick(rule) || pacing->tick_hz > 0};
    file.has_inner_step = file.has_tick || pacing->substeps > 1;
    name_everything(&file);
    write_file(&file);
    fclose(file.printer.out);
    text[length - 1] = '\0';
    for (size_t i = 0; i < file.texts.count; i++)
        free(file.texts.items[i]);
    free(file.texts.items);
    return file.has_floats ? dialect_in_floats(&dialects[dialect], text) : text;
}
