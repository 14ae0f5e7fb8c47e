// Statements. A rule has no loops and no returns, so loops are unrolled, and what follows a return
// that may not happen goes under a condition.
#include "bench/game/eval/reader.h"

#include <math.h>

#define MAX_PASSES_OF_LOOP 64
#define MAX_UNSURE_PASSES 3
#define MAX_PASSES_A_FRAME 2000
#define MAX_PASSES_IN_ALL 20000 // of one loop, in all frames

// How a statement may end. Each is also what a call's `exit` then holds.
enum flow { GOES_ON = 1, BREAKS = 2, CONTINUES = 4, RETURNS = 8 };

static unsigned run_list(struct reader *reader, const struct sequel *list);

static unsigned run_block(struct reader *reader, const struct ast *statements,
                          const struct sequel *rest) {
    struct scope *scope =
        NEW(reader->project, struct scope, .outer = rest->scope, .self = rest->scope->self,
            .class = rest->scope->class, .call = rest->scope->call);
    return run_list(reader, &(struct sequel){statements, .scope = scope, .outer = rest});
}

static unsigned leave(struct reader *reader, const struct scope *scope, enum flow flow) {
    if (scope->call->exit && scope->call->guard != reader->guard)
        variable_write(reader, scope->call->exit, value_number(reader, flow));
    return flow;
}

static struct step *open_unless_left(struct reader *reader, const struct scope *scope,
                                     unsigned flow) {
    if (flow == GOES_ON)
        return NULL;
    if (!scope->call->exit) // at rest, it may have left only under a condition that is not known
        return reader->last_doubt ? branch_open(reader, reader->last_doubt) : NULL;
    return branch_open(reader, APPLY(OP_NOT, variable_read(reader, scope->call->exit).parts[0]));
}

static unsigned go_on(struct reader *reader, unsigned flow, const struct sequel *rest) {
    if (!(flow & GOES_ON) || !rest->statements)
        return flow;
    const struct step *branch = open_unless_left(reader, rest->scope, flow);
    flow = (flow & ~(unsigned)GOES_ON) | run_list(reader, rest);
    branch_close(reader, branch);
    return flow;
}

// Where a break or a continue arrives.
static unsigned arrive(struct reader *reader, const struct scope *scope, unsigned flow,
                       enum flow kind) {
    struct variable *exit = scope->call->exit;
    if (!(flow & kind))
        return flow;
    struct term *arrives = !exit || (flow | GOES_ON) == (kind | GOES_ON)
                               ? term_truth(reader->project, exit != NULL)
                               : APPLY(OP_EQUAL, variable_read(reader, exit).parts[0],
                                       term_number(reader->project, kind));
    if (!term_is_false(arrives)) {
        const struct step *branch = branch_open(reader, arrives);
        variable_write(reader, exit, value_number(reader, 0));
        branch_close(reader, branch);
    }
    return (flow & ~(unsigned)kind) | GOES_ON;
}

// In case no jump is found: a condition that always skips lines which speak of one.
static void note_obstacle(struct reader *reader, const struct ast *ast,
                          const struct term *condition) {
    if (reader->is_resting || ast->site.file->is_builtin || !ast->a || !ast->b)
        return;
    const struct ast *last = ast->b->kind == AST_BLOCK ? ast->b->a : ast->b;
    while (last && last->next)
        last = last->next;
    bool guards_rest = last && last->kind == AST_RETURN && !last->a && condition->is_known &&
                       !term_is_false(condition);
    struct span guarded = {ast->a->site.span.start,
                           (guards_rest ? reader->call->function : ast->b)->site.span.end};
    const char *quote = project_quote(reader->project, ast->a->site),
               *text = project_format(reader->project, "%.*s", (int)(guarded.end - guarded.start),
                                      ast->site.file->text + guarded.start);
    bool ends_frame = guards_rest && reader->call->caller &&
                      reader->call->caller->function->site.file->is_builtin;
    if (!(ends_frame || contains_any(text, "jump")) || contains_any(quote, "wall|double"))
        return;
    struct remark *obstacle =
        remark_add(reader, &reader->obstacles,
                   project_format(reader->project, "`%s` is %s true (%s)", quote,
                                  guards_rest ? "always" : "never",
                                  project_place(reader->project, ast->a->site)),
                   ast->site);
    obstacle->is_used |= !guards_rest && !term_is_false(condition);
}

// After `if (a) return`, the rest of the block is its `else`. That empties `rest`.
static unsigned run_if(struct reader *reader, const struct ast *ast, struct sequel *rest) {
    struct term *condition = value_as_truth(reader, evaluate(reader, rest->scope, ast->a));
    note_obstacle(reader, ast, condition);
    if (condition->is_known)
        return run_block(reader, term_is_false(condition) ? ast->c : ast->b, rest);
    struct step *branch = branch_open(reader, condition);
    unsigned first = run_block(reader, ast->b, rest);
    branch_otherwise(reader, branch);
    unsigned second = run_block(reader, ast->c, rest);
    if (!(first & GOES_ON) && second == GOES_ON) {
        second = run_list(reader, rest);
        rest->statements = NULL;
    }
    branch_close(reader, branch);
    return first | second;
}

static bool is_too_costly(struct reader *reader, const struct ast *loop) {
    if (loop->site.file->is_builtin)
        return ++reader->passes_of_loops > 10L * MAX_PASSES_A_FRAME;
    return ++reader->passes_of_loops > MAX_PASSES_A_FRAME ||
           ++((struct ast *)loop)->passes > MAX_PASSES_IN_ALL;
}

// Whatever its body sets is unknown from here on.
static unsigned give_up_loop(struct reader *reader, const struct ast *loop,
                             const struct sequel *rest) {
    struct term *taint = reader->taint;
    reader->taint =
        value_unfollowed(reader,
                         "is a loop whose number of passes is not known, or is over the limit")
            .parts[0];
    run_block(reader, loop->b, rest);
    reader->taint = taint;
    return GOES_ON;
}

struct passes {
    int all, unsure;
};

static unsigned run_loop(struct reader *reader, const struct ast *loop, const struct sequel *rest,
                         struct passes passes);

static unsigned end_pass(struct reader *reader, const struct ast *loop, const struct sequel *rest,
                         unsigned flow, struct passes passes) {
    flow = arrive(reader, rest->scope, flow, CONTINUES);
    if (flow & GOES_ON && passes.all >= 0) {
        const struct step *branch = open_unless_left(reader, rest->scope, flow);
        passes.unsure += branch != NULL;
        run_block(reader, loop->c, rest);
        flow = (flow & ~(unsigned)GOES_ON) | run_loop(reader, loop, rest, passes);
        branch_close(reader, branch);
    }
    return arrive(reader, rest->scope, flow, BREAKS);
}

// Under an unknown condition, one pass shows whether the loop matters.
static unsigned run_loop(struct reader *reader, const struct ast *loop, const struct sequel *rest,
                         struct passes passes) {
    struct term *condition = value_as_truth(reader, evaluate(reader, rest->scope, loop->a));
    if (term_is_false(condition) || reader->project->failed)
        return GOES_ON;
    const struct step *branch = branch_open(reader, condition);
    passes.unsure += branch != NULL;
    bool is_endless = ++passes.all > MAX_PASSES_OF_LOOP || passes.unsure > MAX_UNSURE_PASSES ||
                      is_too_costly(reader, loop);
    if (condition->kind == TERM_UNKNOWN)
        passes.all = -1;
    unsigned flow =
        is_endless
            ? give_up_loop(reader, loop, rest)
            : end_pass(
                  reader, loop, rest,
                  run_block(reader, loop->b,
                            &(struct sequel){.loop = loop, .scope = rest->scope, .outer = rest}),
                  passes);
    branch_close(reader, branch);
    return branch ? flow | GOES_ON : flow;
}

// A list of the game's state, such as what the player touches, is taken to be empty.
static struct value unknown_item(struct reader *reader, struct value over, const struct ast *loop) {
    if (is_unknown(over) && over.parts[0]->unknown->reason)
        return over;
    if (is_unknown(over) && over.parts[0]->unknown->may_assume)
        return value_unknown(reader, loop->a ? loop->a->site : loop->site, NULL);
    struct value item = value_unfollowed(reader, "loops over something that is not followed");
    for (size_t i = 0; over.kind == LIST && i < over.list->count; i++)
        item.parts[0]->unknown->is_scripted |= value_is_scripted(over.list->items[i]);
    return item;
}

static unsigned run_each(struct reader *reader, const struct ast *ast, const struct sequel *rest) {
    struct value over = evaluate(reader, rest->scope, ast->a);
    if (over.kind == SCALAR && over.parts[0]->is_known)
        over = call_api(reader, "range", WITH(over));
    const struct list *list = over.kind == LIST && !over.list->is_opaque ? over.list : NULL;
    unsigned flow = GOES_ON;
    for (size_t i = 0; i < (list ? list->count : 1) && flow & GOES_ON && !reader->project->failed;
         i++) {
        const struct value *items = NULL;
        if (list)
            items = list->keys ? list->keys : list->items;
        struct value item = items ? items[i] : unknown_item(reader, over, ast);
        struct term *is_there =
            list ? term_truth(reader->project, true) : value_as_truth(reader, item);
        if (list && list->length)
            is_there = APPLY(OP_LESS, term_number(reader->project, (double)i), list->length);
        if (term_is_false(is_there))
            break;
        struct scope *scope =
            NEW(reader->project, struct scope, variable_create(reader, ast->name, NULL),
                rest->scope, rest->scope->self, rest->scope->class, rest->scope->call);
        const struct sequel around = {.loop = ast, .scope = scope, .outer = rest};
        const struct step *unless_left = open_unless_left(reader, scope, flow),
                          *branch = branch_open(reader, is_there);
        scope->variables->value = item;
        bool gives_up = is_too_costly(reader, ast);
        unsigned own = gives_up
                           ? give_up_loop(reader, ast, &around)
                           : arrive(reader, scope, run_block(reader, ast->b, &around), CONTINUES);
        branch_close(reader, branch);
        branch_close(reader, unless_left);
        flow = (flow & ~(unsigned)GOES_ON) | own | (branch ? GOES_ON : 0);
        if (gives_up)
            break;
    }
    return arrive(reader, rest->scope, flow, BREAKS);
}

static unsigned run_return(struct reader *reader, struct scope *scope, const struct ast *ast) {
    struct call *call = scope->call;
    struct value value = ast->a ? evaluate(reader, scope, ast->a) : (struct value){0};
    if (reader->is_resting && call->guard != reader->guard && reader_doubt(reader)) {
        bool differs = call->has_returned && !value_is_same(call->value, value);
        call->value = differs ? scalar(reader_doubt(reader)) : value;
        call->has_returned = true;
    } else if (!call->result && (call->guard == reader->guard || reader->is_resting)) {
        call->value = value;
    } else {
        if (!call->result)
            call->result =
                variable_create(reader, call->function->name ? call->function->name : "result",
                                call->function->type);
        variable_write(reader, call->result, value);
    }
    return leave(reader, scope, RETURNS);
}

struct job *job_start(struct reader *reader, struct site site, struct object *owner,
                      const char *name, struct value delay, const char *clock) {
    struct job **job = &reader->jobs;
    while (*job && (!is_same_site((*job)->site, site) || (*job)->owner != owner))
        job = &(*job)->next;
    if (!*job) {
        struct pause pause = reader_pause(reader);
        *job = NEW(reader->project, struct job, site, owner, name, clock,
                   .due = variable_create(reader, project_format(reader->project, "%s_due", name),
                                          "float"));
        (*job)->due->class = reader->api;
        variable_write(reader, (*job)->due, value_number(reader, 0));
        reader_resume(reader, pause);
        reader->must_repeat = true;
    }
    struct value due = call_api(reader, "_due_time", WITH(delay, value_text(reader, clock)));
    if (is_unknown(delay) && !delay.parts[0]->unknown->may_assume)
        due = delay;
    else if (due.kind != SCALAR || is_unknown(due))
        due = value_unfollowed(reader, "waits for a time that is not known");
    variable_write(reader, (*job)->due, due);
    return *job;
}

static struct term *job_is_due(struct reader *reader, struct job *job, struct term *time,
                               bool counts_down) {
    struct term *due = variable_read(reader, job->due).parts[0],
                *zero = term_number(reader->project, 0);
    if (due->kind == TERM_UNKNOWN)
        return value_as_truth(reader, scalar(due));
    struct term *is_waiting = APPLY(OP_GREATER, due, zero);
    if (term_is_false(is_waiting))
        return is_waiting;
    struct variable *is_due =
        variable_create(reader, project_format(reader->project, "%s_is_due", job->name), NULL);
    struct term *left = APPLY(OP_SUBTRACT, due, time);
    variable_write(reader, is_due,
                   scalar(APPLY(OP_AND, is_waiting,
                                counts_down ? APPLY(OP_LESS_OR_EQUAL, left, zero)
                                            : APPLY(OP_GREATER, time, due))));
    if (counts_down)
        variable_write(reader, job->due, scalar(APPLY(OP_MAX, left, zero)));
    return variable_read(reader, is_due).parts[0];
}

// Which are due is settled first, as one may start another, which then waits for the next turn.
void jobs_run(struct reader *reader, const char *clock, struct term *time, bool counts_down) {
    const struct site statement = reader->statement;
    EACH (job, reader->jobs) {
        reader->statement = job->site;
        if (same(job->clock, clock))
            job->is_due = job_is_due(reader, job, time, counts_down);
    }
    EACH (job, reader->jobs) {
        if (!same(job->clock, clock) || !job->is_due || term_is_false(job->is_due))
            continue;
        reader->statement = job->site;
        const struct step *branch = branch_open(reader, job->is_due);
        bool was_outside = reader->is_outside;
        reader->is_outside = job->owner && job->owner->is_outsider;
        variable_write(reader, job->due, value_number(reader, 0));
        if (job->sequel)
            execute_body(reader, job->sequel);
        else
            call_function(reader, job->callback, &(struct argument_list){0});
        reader->is_outside = was_outside;
        branch_close(reader, branch);
    }
    reader->statement = statement;
}

static const struct sequel *keep_sequel(struct reader *reader, const struct sequel *sequel,
                                        bool *is_in_each) {
    if (!sequel)
        return NULL;
    *is_in_each |= sequel->loop && sequel->loop->kind == AST_EACH;
    return NEW(reader->project, struct sequel, sequel->statements, sequel->loop, sequel->scope,
               keep_sequel(reader, sequel->outer, is_in_each));
}

// The rest of the function becomes a job. The model says how long a wait is, or null for none.
static unsigned run_wait(struct reader *reader, const struct ast *ast, const struct sequel *rest) {
    reader->is_suspended = false;
    struct value awaited = evaluate(reader, rest->scope, ast->a);
    bool is_in_each = false, awaits_call = ast->a && ast->a->kind == AST_CALL;
    if (awaits_call && awaited.kind == OBJECT && class_is(awaited.object->class, "_Routine") &&
        !same(ast->a->a->name, "StartCoroutine"))
        call_method(reader, awaited.object, "start", NULL);
    struct value delay =
        reader->is_suspended
            ? value_unfollowed(reader, "waits for another function that waits")
            : call_api(reader, "_delay_of", WITH(awaited, value_truth(reader, awaits_call)));
    if (delay.kind == NOTHING)
        return GOES_ON;
    const struct sequel *sequel = keep_sequel(reader, rest, &is_in_each);
    const char *name = rest->scope->call->function->name;
    job_start(reader, ast->site, rest->scope->self, name ? name : "wait",
              is_in_each ? value_unfollowed(reader, "waits inside a loop over a list") : delay,
              text_of(call_api(reader, "_clock_of", WITH(awaited))))
        ->sequel = sequel;
    reader->is_suspended = true;
    return leave(reader, rest->scope, RETURNS);
}

// Its parts run, and all that they set is unknown. It is not followed where it leads.
static unsigned run_unknown(struct reader *reader, const struct ast *ast,
                            const struct sequel *rest) {
    struct term *taint = reader->taint;
    reader->taint =
        value_unfollowed(reader, "is a kind of statement that is not followed").parts[0];
    bool leaves = run_block(reader, ast->a, rest) & RETURNS || ast->flags & IS_LEAP;
    reader->taint = taint;
    if (leaves && !reader->is_outside)
        reader_lose_track(reader, "is a kind of statement that is not followed");
    return GOES_ON;
}

static unsigned run(struct reader *reader, const struct ast *ast, struct sequel *rest) {
    struct scope *scope = rest->scope;
    switch (ast->kind) {
    case AST_BLOCK:
        return run_block(reader, ast->a, rest);
    case AST_IF:
        return run_if(reader, ast, rest);
    case AST_LOOP:
        return run_loop(reader, ast, rest, (struct passes){0});
    case AST_EACH:
        return run_each(reader, ast, rest);
    case AST_SWITCH:
        return arrive(
            reader, scope,
            run_block(reader, ast->a, &(struct sequel){.loop = ast, .scope = scope, .outer = rest}),
            BREAKS);
    case AST_RETURN:
        return run_return(reader, scope, ast);
    case AST_BREAK:
    case AST_CONTINUE:
        return leave(reader, scope, ast->kind == AST_BREAK ? BREAKS : CONTINUES);
    case AST_WAIT:
        return run_wait(reader, ast, rest);
    case AST_VARIABLE:
        if (!ast->site.file->is_builtin)
            reader->match = MATCH_EXACT;
        evaluate_declaration(reader, scope, ast);
        return GOES_ON;
    case AST_STATEMENT:
        if (ast->a->kind == AST_UNKNOWN || ast->a->kind == AST_WAIT)
            return run(reader, ast->a, rest);
        evaluate(reader, scope, ast->a);
        return GOES_ON;
    case AST_UNKNOWN:
        return run_unknown(reader, ast, rest);
    default:
        evaluate(reader, scope, ast);
        return GOES_ON;
    }
}

// A local function can be called before it is declared.
static void declare_functions(struct reader *reader, const struct sequel *list) {
    EACH (ast, list->statements) {
        if (ast->kind == AST_FUNCTION && ast->name)
            list->scope->variables =
                NEW(reader->project, struct variable, .name = ast->name,
                    .value = evaluate(reader, list->scope, ast), .next = list->scope->variables);
    }
}

static unsigned run_list(struct reader *reader, const struct sequel *list) {
    const struct site statement = reader->statement;
    const enum match match = reader->match;
    struct sequel rest = *list;
    unsigned flow = GOES_ON;
    declare_functions(reader, list);
    reader->depth++;
    while (rest.statements && flow == GOES_ON && !reader->project->failed) {
        const struct ast *ast = rest.statements;
        rest.statements = ast->next;
        if (!ast->site.file->is_builtin || statement.file->is_builtin) {
            reader->statement = ast->site;
            reader->match = MATCH_NONE;
        }
        if (!(ast->flags & IS_IDLE))
            flow = run(reader, ast, &rest);
    }
    if (!reader->project->failed)
        flow = go_on(reader, flow, &rest);
    reader->depth--;
    reader->statement = statement;
    reader->match = match;
    return flow;
}

void execute_body(struct reader *reader, const struct sequel *sequel) {
    struct call *call = sequel->scope->call;
    call->caller = reader->call;
    call->guard = reader->guard;
    call->exit = NULL;
    if (!reader->is_resting) {
        const char *name = call->function->name ? call->function->name : "function";
        call->exit =
            variable_create(reader, project_format(reader->project, "left_%s", name), NULL);
        variable_write(reader, call->exit, value_number(reader, 0));
    }
    reader->call = call;
    const struct scope *scope = sequel->scope;
    unsigned flow = GOES_ON;
    for (; sequel; sequel = sequel->outer) {
        if (!sequel->loop)
            flow = go_on(reader, flow, sequel);
        else if (sequel->loop->kind == AST_LOOP)
            flow = end_pass(reader, sequel->loop, sequel->outer, flow, (struct passes){0});
        else
            flow = arrive(reader, sequel->scope,
                          arrive(reader, sequel->scope, flow,
                                 sequel->loop->kind == AST_EACH ? CONTINUES : BREAKS),
                          BREAKS);
    }
    if (flow & GOES_ON && call->result) { // it may end without a return, which gives null
        const struct step *branch = open_unless_left(reader, scope, flow);
        variable_write(reader, call->result, (struct value){0});
        branch_close(reader, branch);
    }
    reader->call = call->caller;
}
