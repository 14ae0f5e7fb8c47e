// Builds the rule's tree from the steps of a slice. Each node keeps its place in the scripts.
#include "bench/game/jump/jump.h"

#include "bench/advice/rewrite/edit.h"
#include "bench/base/values.h"
#include "bench/core/rule/rule.h"

#include <ctype.h>
#include <math.h>

struct assembly {
    struct reader *reader;
    const struct slice *slice;
    struct edit edit;
    struct rule *sources; // which gets the files, and their text
    struct game_scripts *scripts;
    const struct named *physics_rate; // or NULL, if a script has set its own
    struct {
        struct named **items;
        size_t count, capacity;
    } constants;
    struct {
        enum match *items; // a node's origin is its place here, until the rule is finished
        size_t count, capacity;
    } matches;
};

static struct span span_of(struct assembly *assembly, struct site site) {
    struct rule *sources = assembly->sources;
    if (!site.file || site.file->is_builtin)
        return (struct span){0};
    size_t i = 0;
    while (i < sources->files.count && !same(sources->files.items[i].path, site.file->path))
        i++;
    if (i == sources->files.count) {
        text_append(&sources->text, "%s", i > 0 ? "\n" : "");
        APPEND(&sources->files, (struct rule_file){text_create("%s", site.file->path),
                                                   (uint32_t)strlen(sources->text),
                                                   site.file->encoding, site.file->had_mark});
        text_append(&sources->text, "%s", site.file->text);
        scripts_add_outline(assembly->scripts, site.file->script, sources->files.items[i].start);
    }
    return (struct span){sources->files.items[i].start + site.span.start,
                         sources->files.items[i].start + site.span.end};
}

static uint32_t placed(struct assembly *assembly, uint32_t node, struct site site,
                       enum match match) {
    struct span span = span_of(assembly, site);
    edit_node(&assembly->edit, node)->span = span;
    edit_node(&assembly->edit, node)->origin = (uint32_t)assembly->matches.count;
    APPEND(&assembly->matches, span.end ? match : MATCH_NONE);
    return node;
}

static uint32_t new_symbol(struct assembly *assembly, const char *wanted) {
    char *name = project_format(assembly->reader->project, "%s%s",
                                isdigit((unsigned char)*wanted) || !*wanted ? "_" : "", wanted);
    for (char *at = name; *at; at++)
        if (!isalnum((unsigned char)*at) &&
            (*at != '.' || at == name || !isalpha((unsigned char)at[1])))
            *at = '_';
    bool is_reserved = is_one_of(name, " x if else repeat const launch and or true false ");
    return edit_new_symbol(&assembly->edit, name, is_reserved ? "2" : "");
}

static uint32_t symbol_of(struct assembly *assembly, struct cell *cell) {
    if (!cell->symbol && cell != reader_place(assembly->reader, 1)) {
        bool is_body = cell->is_builtin && (same(cell->name, "v") || same(cell->name, "x"));
        if (!is_body)
            cell->symbol = new_symbol(assembly, cell->name);
        else
            cell->symbol =
                same(cell->name, "v") ? REGISTER_V : edit_new_symbol(&assembly->edit, "x", "");
    }
    return cell->symbol;
}

static uint32_t build_term(struct assembly *assembly, const struct term *term);

// Each use of one of the model's constants makes it anew.
static uint32_t define(struct assembly *assembly, struct named *named) {
    for (size_t i = 0; i < assembly->constants.count; i++) {
        const struct named *other = assembly->constants.items[i];
        if (other == named ||
            (same(other->name, named->name) && other->definition->low == named->definition->low &&
             same(other->origin, named->origin)))
            return other->symbol;
    }
    struct reader *reader = assembly->reader;
    uint32_t value = build_term(assembly, named->definition);
    named->symbol = new_symbol(assembly, named->name);
    APPEND(&assembly->constants, named);
    if (named == assembly->physics_rate)
        assembly->scripts->shared.physics_rate =
            text_create("%s", assembly->edit.draft->symbols.items[named->symbol].name);
    uint32_t definition = edit_assignment(&assembly->edit, named->symbol, OP_COPY, value);
    bool has_place = named->site.file && (!named->site.file->is_builtin || named->is_assumed);
    const char *origin = project_format(
        reader->project, "%s%s%s%s", named->is_assumed ? "assumed: " : "", named->origin,
        has_place ? " " : "", has_place ? project_place(reader->project, named->site) : "");
    edit_comment(&assembly->edit, definition, origin);
    edit_append(&assembly->edit, PART_CONSTANTS, definition);
    if (named->is_assumed && same(named->name, UNKNOWN_WAIT))
        reader->unknown_wait = named->site;
    else if (named->is_assumed)
        remark_add(reader, &reader->assumptions,
                   project_format(reader->project, "%s is %.6g: %s", named->name,
                                  named->definition->low, origin + strlen("assumed: ")),
                   (struct site){0});
    return named->symbol;
}

static uint32_t build_term(struct assembly *assembly, const struct term *term) {
    struct edit *edit = &assembly->edit;
    uint32_t operands[3] = {0}, node;
    for (int i = 0; i < 3 && term->operands[i]; i++)
        operands[i] = build_term(assembly, term->operands[i]);
    if (term->kind == TERM_OPERATION)
        node = edit_operation(edit, term->operation, operands[0], operands[1], operands[2]);
    else if (term->kind == TERM_NUMBER || term->kind == TERM_UNKNOWN) // which is then assumed
        node = edit_number(edit, term->unknown ? term->unknown->rests_true
                                               : fmax(-1e300, fmin(term->low, 1e300)));
    else if (term->named)
        node = edit_name(edit, define(assembly, term->named));
    else
        node = edit_name(edit, term->cell ? symbol_of(assembly, term->cell) : term->clock);
    return term->match ? placed(assembly, node, term->site, term->match) : node;
}

static uint32_t build_assignment(struct assembly *assembly, const struct step *step) {
    const struct term *term = step->term;
    struct project *project = assembly->reader->project;
    bool is_compound = term->kind == TERM_OPERATION && term->operation >= OP_ADD &&
                       term->operation <= OP_DIVIDE && term->operands[0]->cell == step->target;
    uint32_t value = build_term(assembly, is_compound ? term->operands[1] : term);
    uint32_t node = edit_assignment(&assembly->edit, symbol_of(assembly, step->target),
                                    is_compound ? term->operation : OP_COPY, value);
    edit_comment(&assembly->edit, node,
                 step->site.file->is_builtin
                     ? step->site.file->path
                     : project_format(project, "%s: %s", project_place(project, step->site),
                                      project_quote(project, step->site)));
    return node;
}

static struct chain build_steps(struct assembly *assembly, const struct step *first);

static uint32_t build_if(struct assembly *assembly, const struct step *step) {
    struct reader *reader = assembly->reader;
    struct edit *edit = &assembly->edit;
    struct chain then = build_steps(assembly, step->branches[0]),
                 otherwise = build_steps(assembly, step->branches[1]);
    uint32_t condition = build_term(assembly, then.first ? step->term : APPLY(OP_NOT, step->term));
    uint32_t body = edit_block(edit, then.first ? then : otherwise);
    return edit_if(edit, condition, body,
                   then.first && otherwise.first ? edit_block(edit, otherwise) : 0);
}

static struct chain build_steps(struct assembly *assembly, const struct step *first) {
    struct chain chain = {0};
    EACH (step, first) {
        if (step->needed_in == assembly->slice->id)
            chain = edit_link(
                &assembly->edit, chain,
                placed(assembly,
                       step->target ? build_assignment(assembly, step) : build_if(assembly, step),
                       step->site, step->match));
    }
    return chain;
}

// What a value at rest holds of one frame's change follows dt, as in -2 + gravity*dt.
static struct term *start_of(struct reader *reader, const struct cell *cell) {
    struct term *start = cell->value;
    if (start->named && same(start->named->name, cell->name) && !cell->is_given)
        start = start->named->definition;
    double slow = cell->at_other_rates[0], fast = cell->at_other_rates[1],
           slope = (slow - fast) / (1.0 / 30 - 1.0 / 120), base = slow - slope / 30;
    if (!start->is_known ||
        !(fabs(slope) > 1e-6 && fabs(base + slope / 60 - start->low) < 1e-9 * fabs(slope)))
        return start;
    struct term *change =
        APPLY(OP_MULTIPLY, term_number(reader->project, values_round(fabs(slope), 10)),
              native_clock(reader, REGISTER_DT));
    return APPLY(slope < 0 ? OP_SUBTRACT : OP_ADD,
                 term_number(reader->project, fabs(base) < 1e-9 ? 0 : values_round(base, 10)),
                 change);
}

static void build_launch(struct assembly *assembly, enum part part) {
    for (size_t i = 1; i < assembly->slice->cells.count; i++) {
        struct cell *cell = assembly->slice->cells.items[i];
        struct term *start = cell->is_field ? start_of(assembly->reader, cell) : NULL;
        bool is_never_set = cell->assigned_in != assembly->slice->id;
        if (!start || !slice_needs_start(assembly->slice, cell) ||
            (term_is(start, 0) && !is_never_set && symbol_of(assembly, cell) != REGISTER_V))
            continue;
        uint32_t value = build_term(assembly, start);
        edit_append_to_launch(
            &assembly->edit, part,
            edit_assignment(&assembly->edit, symbol_of(assembly, cell), OP_COPY, value), "at rest");
    }
}

// Names that the user gave come first, so that they are spelt as given.
static void build_parts(struct assembly *assembly) {
    struct reader *reader = assembly->reader;
    struct chain *parts = assembly->edit.draft->parts;
    for (size_t i = 0; i < reader->request->given_count; i++)
        if (reader->given[i])
            define(assembly, reader->given[i]->named);
    struct chain before = build_steps(assembly, assembly->slice->parts[BEFORE_TICK]),
                 tick = build_steps(assembly, assembly->slice->parts[ON_TICK]),
                 after = build_steps(assembly, assembly->slice->parts[AFTER_TICK]);
    if (tick.first) {
        struct value rate = call_api(reader, "_tick_rate", NULL);
        if (rate.kind != SCALAR || !rate.parts[0]->is_known)
            project_fail(reader->project, reader->player->class->ast->site,
                         "the game changes its timestep or its time scale during the jump, which "
                         "is not followed; write the jump as a rule");
        else
            edit_append(&assembly->edit, PART_TICK_RATE, build_term(assembly, rate.parts[0]));
        parts[PART_TICK] = tick;
        parts[PART_AFTER_TICK] = after;
    } else if (after.first) {
        before = edit_link(&assembly->edit, before, after.first);
        before.last = after.last;
    }
    parts[PART_FRAME] = before;
    build_launch(assembly, before.first || after.first ? PART_LAUNCH : PART_TICK_LAUNCH);
}

struct rule *assemble_rule(struct reader *reader, const struct slice *slice) {
    struct game_scripts *scripts = scripts_create(reader);
    struct rule *sources = rule_create("");
    sources->scripts = &scripts->shared;
    sources->header.wait = slice->wait;
    sources->header.y_down = reader_model_value(reader, "upward").parts[0]->low < 0;
    struct assembly assembly = {reader, slice, edit_begin(sources), .sources = sources,
                                .scripts = scripts};
    const struct term *rate =
        object_field(reader, reader->api->statics, "physics_hz")->cells[0]->value;
    assembly.physics_rate = rate->named;
    span_of(&assembly, reader->player->class->ast->site);
    for (size_t i = 0; i < slice->cells.count; i++)
        slice->cells.items[i]->symbol = 0;
    APPEND(&assembly.matches, MATCH_NONE);
    build_parts(&assembly);
    free(assembly.constants.items);
    struct rule *rule = edit_finish(&assembly.edit);
    if (rule) {
        struct rule built = *rule;
        rule->text = sources->text, sources->text = built.text;
        rule->files = sources->files, sources->files = built.files;
        scripts->matches = memory_allocate(rule->nodes.count, sizeof *scripts->matches);
        for (uint32_t i = 1; i < rule->nodes.count; i++) {
            struct node *node = &rule->nodes.items[i];
            scripts->matches[i] = assembly.matches.items[node->origin];
            node->origin = node->slot = i;
        }
    }
    free(assembly.matches.items);
    scripts->shared.rule = rule ? rule : sources;
    rule_free(sources);
    return rule;
}
