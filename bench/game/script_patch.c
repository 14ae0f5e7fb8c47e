// Turns an edit of a game's rule into changes to its scripts. A rule's node does not always stand
// for a piece of text, so the result is trusted only once it has been read again and stepped.
#include "bench/game/game.h"

#include "bench/base/text.h"
#include "bench/rule/lines.h"
#include "bench/rule/print.h"
#include "bench/rule/rule.h"
#include "bench/run/kernels.h"
#include "bench/run/series.h"

#include <ctype.h>

#define SAME_MEASURE 2e-4

struct writer {
    const struct rule *original, *edited;
    struct patch patch;
    bool is_csharp;
    bool uses_fields;   // for new variables, which are otherwise locals
    bool asks_for_step; // in a function that is not handed delta
    bool spares_floor;  // as an offset in the move could lift a body that stands
    char *names[MAX_SYMBOLS];
    bool is_declared[MAX_SYMBOLS];
    struct span place; // that is being written to
    uint32_t vector;   // the node, if any, that is printed as its whole vector
};

static const struct node *was(const struct writer *writer, uint32_t node) {
    return rule_node(writer->original, node);
}

static const struct node *now(const struct writer *writer, uint32_t node) {
    return rule_node(writer->edited, node);
}

static bool is_unchanged(const struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    bool same = node->origin != 0;
    for (int i = 0; i < 3 && same && node->kind != NODE_BLOCK && node->operands[i]; i++)
        same = now(writer, node->operands[i])->origin == was(writer, node->origin)->operands[i] &&
               is_unchanged(writer, node->operands[i]);
    return same;
}

// ---- Expressions, in the script's own words where it has them ----

static bool is_name(const char *text, int length) {
    while (length > 0 &&
           (isalnum((unsigned char)text[length - 1]) || strchr("_.", text[length - 1])))
        length--;
    return length == 0;
}

// What the script calls dt, nearest to where it is wanted.
static void print_step(const struct writer *writer, FILE *out, enum part part) {
    const struct rule *rule = writer->original;
    const struct node *nearest = NULL;
    FOR_EACH (node, &rule->nodes)
        if (node_is_name(node, REGISTER_DT) && node->match == MATCH_EXACT &&
            (!nearest || labs((long)node->span.start - (long)writer->place.start) <
                             labs((long)nearest->span.start - (long)writer->place.start)))
            nearest = node;
    if (writer->asks_for_step && !writer->is_csharp)
        fputs(part == PART_TICK ? "get_physics_process_delta_time()" : "get_process_delta_time()",
              out);
    else if (nearest)
        fprintf(out, "%.*s", SPAN_TEXT(rule, nearest->span));
    else
        fputs(part == PART_TICK ? rule->style->tick_step : rule->style->frame_step, out);
}

static bool print_as_written(struct printer *printer, uint32_t index, enum binding needed) {
    const struct writer *writer = printer->context;
    const struct node *node = now(writer, index), *source = was(writer, node->origin);
    const char *text = writer->original->text + source->span.start;
    int length = (int)(source->span.end - source->span.start);
    bool is_whole = source->match == MATCH_EXACT || index == writer->vector;
    if (node->kind < NODE_ASSIGN && is_unchanged(writer, index) &&
        (is_whole || (source->match && is_name(text, length)))) {
        bool needs_parentheses =
            !is_name(text, length) && print_binding_of(printer, index) < needed;
        fprintf(printer->out, needs_parentheses ? "(%.*s)%s" : "%.*s%s", length, text,
                is_whole ? "" : ".y");
    } else if (node_is_name(node, REGISTER_DT)) {
        print_step(writer, printer->out, node->part);
    } else if (node->kind == NODE_NUMBER && writer->is_csharp) {
        fprintf(printer->out, "%sf", text_exact(node->number).text);
    } else {
        return false;
    }
    return true;
}

// Unity's scripts work in floats, which the functions of System.Math do not give.
static char *text_of(const struct writer *writer, uint32_t node, enum binding needed) {
    static const char *const in_floats[WRITTEN_OPERATIONS] = {
        [OP_ABS] = "Mathf.Abs($1)",
        [OP_MIN] = "Mathf.Min($1, $2)",
        [OP_MAX] = "Mathf.Max($1, $2)",
        [OP_CLAMP] = "Mathf.Clamp($1, $2, $3)",
        [OP_LERP] = "Mathf.LerpUnclamped($1, $2, $3)",
        [OP_MOVE_TOWARD] = "Mathf.MoveTowards($1, $2, $3)",
        [OP_FLOOR] = "Mathf.Floor($1)",
        [OP_SQRT] = "Mathf.Sqrt($1)",
        [OP_POW] = "Mathf.Pow($1, $2)",
        [OP_EXP] = "Mathf.Exp($1)"};
    struct dialect dialect = dialects[writer->is_csharp ? DIALECT_CSHARP : DIALECT_GDSCRIPT];
    dialect.has_truth_values = false;
    for (int i = OP_ABS; i < WRITTEN_OPERATIONS && writer->is_csharp; i++)
        dialect.operations[i].form = in_floats[i] ? in_floats[i] : "Unwritable($1)";
    char *text;
    size_t length;
    struct printer printer = {
        open_memstream(&text, &length), writer->edited,           &dialect, .on_one_line = true,
        .print_own = print_as_written,  .context = (void *)writer};
    memcpy(printer.names, writer->names, sizeof printer.names);
    if (now(writer, node)->kind >= NODE_ASSIGN)
        print_statement(&printer, node);
    else
        print_expression(&printer, node, needed);
    fclose(printer.out);
    return text;
}

// The vector that a product scales, or 0.
static uint32_t scaled_vector(const struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index);
    if (is_unchanged(writer, index) && was(writer, node->origin)->match == MATCH_COMPONENT)
        return index;
    bool is_product = node_does(node, OP_MULTIPLY);
    uint32_t left =
        is_product || node_does(node, OP_DIVIDE) ? scaled_vector(writer, node->operands[0]) : 0;
    return left || !is_product ? left : scaled_vector(writer, node->operands[1]);
}

// ---- Lines ----

static const char *line_start(const struct writer *writer, uint32_t at) {
    const char *text = writer->original->text, *line = text + at;
    while (line > text && !strchr("\r\n", line[-1]))
        line--;
    return line;
}

static uint32_t offset_of(const struct writer *writer, const char *at) {
    return (uint32_t)(at - writer->original->text);
}

static const char *line_end_at(const struct writer *writer, uint32_t at) {
    const char *text = writer->original->text + rule_place(writer->original, at).file->start;
    text += line_length(text);
    return *text != '\r' ? "\n" : text[1] == '\n' ? "\r\n" : "\r";
}

// The body of an `if` on the same line, or in C# without braces, has room for one statement.
static bool stands_in_block(const struct writer *writer, struct span statement) {
    const char *text = writer->original->text, *before = text + statement.start,
               *rest = past_blanks(text + statement.end);
    if (past_blanks(line_start(writer, statement.start)) != before ||
        (line_length(rest) > 0 && !starts_comment(rest)))
        return false;
    while (before > text && isspace((unsigned char)before[-1]))
        before--;
    const char *comment = strstr(line_start(writer, offset_of(writer, before)), "//");
    return !writer->is_csharp || before == text || (comment && comment < before) ||
           strchr(";{}", before[-1]);
}

// It takes the statement. The comment may be NULL.
static void add_line(struct writer *writer, struct span beside, bool is_after, char *statement,
                     const char *comment) {
    const char *line = line_start(writer, beside.start), *end = writer->original->text + beside.end;
    const char *line_end = line_end_at(writer, beside.start);
    int indent = (int)(past_blanks(line) - line);
    struct span start = {beside.start, beside.start}, finish = {beside.end, beside.end};
    if (stands_in_block(writer, beside)) {
        uint32_t at = offset_of(writer, is_after ? end + line_length(end) : line);
        if (comment)
            text_append(&statement, " %s %s", writer->is_csharp ? "//" : " #", comment);
        patch_add(&writer->patch, (struct span){at, at},
                  text_create("%s%.*s%s%s", is_after ? line_end : "", indent, line, statement,
                              is_after ? "" : line_end));
    } else if (writer->is_csharp) {
        patch_add(&writer->patch, start,
                  text_create("{ %s%s", is_after ? "" : statement, is_after ? "" : " "));
        patch_add(&writer->patch, finish,
                  text_create("%s%s }", is_after ? " " : "", is_after ? statement : ""));
    } else {
        patch_add(&writer->patch, is_after ? finish : start,
                  text_create(is_after ? "; %s" : "%s; ", statement));
    }
    free(statement);
}

// After the brace that opens the class, or before the first function.
static void add_field(struct writer *writer, const char *name) {
    const char *text = writer->original->text,
               *start = text + rule_place(writer->original, writer->place.start).file->start,
               *at = NULL;
    for (const char *found = start;
         (found = strstr(found, writer->is_csharp ? " : " : "\nfunc ")) && !at; found++)
        if (!writer->is_csharp ||
            strstr(line_start(writer, offset_of(writer, found)), "class ") < found)
            at = writer->is_csharp ? strchr(found, '{') : found;
    const char *line = at ? next_line(at) : start, *sample = line,
               *line_end = line_end_at(writer, writer->place.start);
    while (*sample && (line_length(past_blanks(sample)) == 0 || *past_blanks(sample) == '#'))
        sample = next_line(sample);
    patch_add(&writer->patch, (struct span){offset_of(writer, line), offset_of(writer, line)},
              writer->is_csharp
                  ? text_create("%.*sprivate float %s;%s", (int)(past_blanks(sample) - sample),
                                sample, name, line_end)
                  : text_create("var %s := 0.0%s%s", name, line_end, line_end));
}

// ---- Edits ----

static void replace(struct writer *writer, struct span span, char *text) {
    for (size_t i = 0; i < writer->patch.count; i++) {
        if (writer->patch.items[i].span.start == span.start &&
            writer->patch.items[i].span.end == span.end) {
            free(text); // the same text serves x and y
            return;
        }
    }
    patch_add(&writer->patch, span, text);
}

static const char *new_comment(const struct writer *writer, uint32_t statement) {
    const char *comment = now(writer, statement)->comment,
               *old = was(writer, now(writer, statement)->origin)->comment;
    return comment && (!old || strcmp(comment, old) != 0) ? comment : NULL;
}

// A vector is kept in a variable, whose y is then set.
static void replace_component(struct writer *writer, uint32_t index, struct span span) {
    uint32_t statement = rule_statement_of(writer->edited, index);
    const char *end = writer->is_csharp ? ";" : "";
    char *value = text_of(writer, index, CHOICE);
    add_line(writer, writer->place, false,
             text_create("var frame%sove = %.*s%s", writer->is_csharp ? "M" : "_m",
                         SPAN_TEXT(writer->original, span), end),
             NULL);
    add_line(writer, writer->place, false,
             text_create("frame%sove.y = %s%s", writer->is_csharp ? "M" : "_m", value, end),
             new_comment(writer, statement));
    replace(writer, span, text_create("frame%sove", writer->is_csharp ? "M" : "_m"));
    free(value);
}

// Whether the changes lie in texts that are the very same expressions. It makes them if `writes`.
static bool patch_expression(struct writer *writer, uint32_t index, uint32_t original,
                             enum binding needed, bool writes) {
    const struct node *node = now(writer, index), *source = was(writer, original);
    const struct printer printer = {.rule = writer->edited, .dialect = &dialects[DIALECT_RULE]};
    bool fits_inside = node->origin == original;
    for (int pass = 0; pass <= writes; pass++)
        for (int i = 0; i < 3 && fits_inside && node->operands[i]; i++)
            fits_inside = patch_expression(writer, node->operands[i], source->operands[i],
                                           print_binding_needed(&printer, index, i), pass);
    if (fits_inside || source->match == MATCH_NONE)
        return fits_inside;
    uint32_t vector = source->match == MATCH_COMPONENT ? scaled_vector(writer, index) : 0;
    bool is_outermost = was(writer, source->parent)->match != MATCH_COMPONENT;
    if (writes && (source->match == MATCH_EXACT || vector)) {
        writer->vector = vector;
        replace(writer, source->span, text_of(writer, index, needed));
        writer->vector = 0;
    } else if (writes) {
        replace_component(writer, index, source->span);
    }
    return source->match == MATCH_EXACT || vector || is_outermost;
}

// move_and_slide() owns the move, so it is handed the velocity that makes ours.
static void mend_around_move(struct writer *writer, uint32_t statement) {
    uint32_t move = now(writer, statement)->operands[1];
    bool ends_in_dt = node_does(now(writer, move), OP_MULTIPLY) &&
                      node_is_name(now(writer, now(writer, move)->operands[1]), REGISTER_DT);
    char *line = text_create(
        "%svelocity.y = ",
        writer->spares_floor ? "if not is_on_floor() or velocity.dot(up_direction) > 0: " : "");
    text_append_owned(&line, text_of(writer, ends_in_dt ? now(writer, move)->operands[0] : move,
                                     ends_in_dt ? CHOICE : PRODUCT));
    for (uint32_t i = now(writer, move)->first; i <= move && !ends_in_dt; i++) {
        if ((ends_in_dt = node_is_name(now(writer, i), REGISTER_DT))) {
            text_append(&line, " / ");
            text_append_owned(&line, text_of(writer, i, ATOM));
        }
    }
    add_line(writer, writer->place, false, text_create("var final_velocity_y = velocity.y"), NULL);
    add_line(writer, writer->place, false, line, new_comment(writer, statement));
    add_line(
        writer, writer->place, true,
        text_create("if not is_on_floor() and not is_on_ceiling(): velocity.y = final_velocity_y"),
        NULL);
}

static void patch_list(struct writer *writer, uint32_t first);

// What cannot be written is left out, and then the check fails.
static void patch_statement(struct writer *writer, uint32_t index) {
    const struct node *node = now(writer, index), *source = was(writer, node->slot);
    writer->place = source->span;
    if (node->kind == NODE_ASSIGN && !node->origin && source->match == MATCH_EXACT) {
        replace(writer, source->span, text_of(writer, index, CHOICE));
    } else if (node->kind == NODE_ASSIGN && node->origin) {
        bool is_move = rule_target(writer->edited, index) == REGISTER_Y && !writer->is_csharp;
        if (patch_expression(writer, node->operands[1], source->operands[1], CHOICE, false))
            patch_expression(writer, node->operands[1], source->operands[1], CHOICE, true);
        else if (is_move)
            mend_around_move(writer, index);
    } else if (node->kind == NODE_IF && node->origin) {
        if (patch_expression(writer, node->operands[0], source->operands[0], CHOICE, false))
            patch_expression(writer, node->operands[0], source->operands[0], CHOICE, true);
        const struct node *body = now(writer, node->operands[1]);
        if (body->kind == NODE_BLOCK && !body->operands[0] && !writer->is_csharp)
            add_line(writer,
                     was(writer, rule_statement_of(writer->original,
                                                   was(writer, source->operands[1])->first))
                         ->span,
                     false, text_create("pass"), NULL);
        patch_list(writer, node->operands[1]);
        patch_list(writer, node->operands[2]);
    }
}

static void insert_statement(struct writer *writer, uint32_t index, struct span beside,
                             bool is_after) {
    const struct node *node = now(writer, index);
    uint32_t target = node->kind == NODE_ASSIGN ? rule_target(writer->edited, index) : 0;
    bool is_new = target >= writer->original->symbols.count && !writer->is_declared[target];
    writer->place = beside;
    writer->is_declared[target] = true;
    if (is_new && writer->uses_fields)
        add_field(writer, writer->names[target]);
    char *text = text_create("%s", !is_new || writer->uses_fields ? ""
                                   : writer->is_csharp            ? "float "
                                                                  : "var ");
    if (is_unchanged(writer, index) && node->match == MATCH_EXACT)
        text_append(&text, "%.*s", SPAN_TEXT(writer->original, node->span));
    else
        text_append_owned(&text, text_of(writer, index, CHOICE));
    add_line(writer, beside, is_after, text, new_comment(writer, index));
}

// Neighbours may come from different functions. A new statement has the span of the one that it was
// put beside.
static void patch_list(struct writer *writer, uint32_t first) {
    struct span previous = {0};
    for (uint32_t at = first; at; at = now(writer, at)->next) {
        const struct node *node = now(writer, at);
        uint32_t next = at;
        while (next && !now(writer, next)->slot)
            next = now(writer, next)->next;
        if (node->kind == NODE_BLOCK)
            patch_list(writer, node->operands[0]);
        else if (node->slot)
            patch_statement(writer, at);
        else if (next && (!previous.end || (node->span.start == now(writer, next)->span.start &&
                                            node->span.start != previous.start)))
            insert_statement(writer, at, now(writer, next)->span, false);
        else if (previous.end)
            insert_statement(writer, at, previous, true);
        previous = node->slot ? was(writer, node->slot)->span : previous;
    }
}

static void remove_statements(struct writer *writer) {
    bool *is_kept = memory_allocate(writer->original->nodes.count, sizeof *is_kept);
    for (uint32_t i = 1; i < writer->edited->nodes.count; i++)
        is_kept[now(writer, i)->slot] = true;
    for (uint32_t i = (uint32_t)writer->original->nodes.count; --i > 0;) {
        const struct node *node = was(writer, i);
        if (is_kept[i] || (node->kind != NODE_ASSIGN && node->kind != NODE_IF) || !node->span.end ||
            !stands_in_block(writer, node->span))
            continue;
        replace(
            writer,
            (struct span){offset_of(writer, line_start(writer, node->span.start)),
                          offset_of(writer, next_line(writer->original->text + node->span.end))},
            text_create("%s", ""));
        i = node->first;
    }
    free(is_kept);
}

// old_velocity.y becomes old_velocity_y, or in C# oldVelocityY.
static char *name_for(const char *name, bool is_csharp) {
    char *text = text_create("%s", "");
    name = strcmp(name, "old_v") == 0 ? "old_velocity.y" : name;
    for (bool starts_word = false; *name; starts_word = strchr("_.", *name++)) {
        if (!strchr("_.", *name))
            text_append(&text, "%s%c", starts_word && !is_csharp ? "_" : "",
                        starts_word && is_csharp ? toupper((unsigned char)*name) : *name);
    }
    return text;
}

static struct patch write_patch(const struct rule *original, const struct rule *edited,
                                int attempt) {
    struct writer writer = {original,
                            edited,
                            .is_csharp = original->style->is_csharp,
                            .uses_fields = attempt % 2,
                            .asks_for_step = attempt / 2 % 2,
                            .spares_floor = attempt / 4};
    writer.names[REGISTER_V] = text_create("%s", original->style->velocity);
    for (size_t symbol = original->symbols.count; symbol < edited->symbols.count; symbol++)
        writer.names[symbol] = name_for(edited->symbols.items[symbol].name, writer.is_csharp);
    patch_list(&writer, edited->parts[PART_FRAME].first);
    patch_list(&writer, edited->parts[PART_TICK].first);
    patch_list(&writer, edited->parts[PART_AFTER_TICK].first);
    remove_statements(&writer);
    for (size_t symbol = 0; symbol < MAX_SYMBOLS; symbol++)
        free(writer.names[symbol]);
    return writer.patch;
}

// ---- The check ----

static void measure(const struct rule *rule, double hz, double tick_hz, double hold,
                    double *measures) {
    struct integrator loop = kernels_describe_rule("game", (struct rule *)rule);
    struct settings settings = settings_default();
    settings.hold = hold;
    settings.schedule.tick_hz = rule_has_tick(rule) ? tick_hz : 0;
    struct series series = series_plain(&settings, &loop);
    struct run run = run_once(&series, rate_from_hz(hz), 0, NULL);
    measures[0] = run_apex(&run);
    measures[1] = run_airtime(&run);
    measures[2] = run_distance(&run);
}

static bool jump_alike(const struct rule *first, const struct rule *second) {
    static const double rates[][2] = {{30, 0}, {60, 0}, {144, 0}, {60, 30}, {60, 120}},
                        holds[] = {HUGE_VAL, 0.1};
    bool alike = true;
    for (size_t i = 0; i < COUNT_OF(rates) * COUNT_OF(holds); i++) {
        double a[3], b[3];
        measure(first, rates[i / 2][0], rates[i / 2][1], holds[i % 2], a);
        measure(second, rates[i / 2][0], rates[i / 2][1], holds[i % 2], b);
        for (int j = 0; j < 3; j++)
            alike &= isnan(a[j]) ? isnan(b[j]) : fabs(a[j] - b[j]) <= SAME_MEASURE * fabs(a[j]);
    }
    return alike;
}

// Changes may not overlap, or touch our own model of the engine.
static bool can_apply(const struct rule *rule, const struct patch *patch) {
    bool can = patch->count > 0;
    for (size_t i = 0; i < patch->count; i++)
        can &= strchr(rule_place(rule, patch->items[i].span.start).file->path, '.') &&
               (i == 0 || patch->items[i - 1].span.end <= patch->items[i].span.start);
    return can;
}

struct patch game_patch(const struct game_request *request, const struct rule *original,
                        const struct rule *edited) {
    for (int attempt = 0; attempt < (original->style->is_csharp ? 2 : 8); attempt++) {
        struct patch patch = write_patch(original, edited, attempt);
        struct game patched = {0};
        struct error unread;
        bool is_right = can_apply(original, &patch) &&
                        game_read(&patched, request, original, &patch, &unread) &&
                        jump_alike(edited, patched.rule);
        rule_free(patched.rule);
        game_free(&patched);
        if (is_right)
            return patch;
        patch_free(&patch);
    }
    return (struct patch){0};
}
