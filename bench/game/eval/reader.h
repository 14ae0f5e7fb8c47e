// The evaluator, which is the same for both engines. It never runs a script's own code on the
// machine: it follows the syntax tree, and knows only what the engine's model tells it.
//
// It works in two ways. While the body rests, the clock is known, so every value is worked out.
// For the jump it reads one frame in which the clock and the button vary: what is still known is
// folded, calls are inlined, vectors are split, and what is left becomes steps for the rule.
#pragma once

#include "bench/game/eval/term.h"
#include "bench/game/game.h"
#include "bench/game/project/scene.h"
#include "bench/game/syntax/ast.h"

#define MAX_ARGUMENTS 12
#define MAX_WORK 6000000 // expressions, in one reading of a project
#define SYNTAX_ERROR "could not be parsed"
#define MAX_DEPTH 600 // of expressions and statements within each other, through all calls
#define FLOOR_TAG "(the tag of the floor)" // or its name, or its layer
// NOLINTNEXTLINE(bugprone-macro-parentheses): `item` is the name that it declares
#define EACH(item, first) for (__typeof__(&*(first)) item = (first); item; item = item->next)

enum value_kind { NOTHING, SCALAR, VECTOR, OBJECT, LIST, FUNCTION, CLASS, ONE_OF };

// A scalar may be a truth, a text or unknown. A vector always has three parts. ONE_OF is one of
// the objects of its list, as a state machine's state is, and its first part is that one's number.
struct value {
    enum value_kind kind;
    struct term *parts[3];
    struct object *object;
    struct list *list;
    struct function *function;
    struct class *class;
};

struct list {
    struct value *items, *keys; // the second only in a dictionary
    size_t count;
    struct term *length; // of a probe's hits, whose number varies; or NULL
    bool is_opaque;      // the jump changes it, so we no longer know what it holds
    bool is_temporary;   // made during the jump
};

struct argument_list {
    struct value values[MAX_ARGUMENTS];
    struct variable *references[MAX_ARGUMENTS]; // for `ref` and `out`
    const char *labels[MAX_ARGUMENTS];
    unsigned count;
};

struct reader;
typedef struct value native_function(struct reader *reader, const struct value *arguments);

struct function {
    const struct ast *ast; // or NULL, for one of the two below
    native_function *native;
    enum operation operation;
    struct object *self;
    struct class *class;
    struct scope *closure;
    const char *method;                // of a receiver that is ONE_OF, in place of all the above
    struct value receiver;             // that goes before its arguments, as in v.length()
    const struct argument_list *bound; // that go after them, or NULL
};

// One number of a variable.
struct cell {
    const char *name;
    struct term *value; // now, while the body rests; in the jump, what it started as
    struct site site;   // where that was set
    bool varies;        // in the jump, so the rule has a variable for it
    bool was_negative,
        was_positive; // in the jump; so a timer that only runs down never starts anything
    bool is_integer, is_builtin;
    bool is_field; // or anything else that was there before the jump
    bool is_given; // by the user, so the start-up code cannot change it
    // Its latest assignment, which is sure to have run while that guard is open.
    struct term *latest;
    const struct guard *guard;
    unsigned version;
    const struct possible *possible; // in the jump; NULL if it may be anything
    double at_other_rates[2];        // its value at rest
    unsigned needed_in, assigned_in; // the latest slice that needs it, and that sets it
    uint32_t symbol;
    struct cell *next; // of those that outlast a frame
};

struct variable {
    const char *name, *type;
    const char *title;  // for the rule, where its name alone would not do
    struct value value; // only its kind, once it has cells
    struct cell *cells[3];
    struct cell *which;   // the number of the object that it holds
    struct list *choices; // of objects, once it holds more than one during the jump
    const struct ast *declaration;
    struct class *class; // that declares it
    const char *link;    // the path of a saved reference, until it is first read
    const struct guard *birth;
    bool is_temporary; // made during the jump
    bool is_opaque; // it holds different things during the jump, which are not all lasting objects
    bool was_scripted; // one of those things
    bool is_in_accessor;
    struct variable *alias, *next;
};

struct class {
    const char *name;
    const struct ast *ast;
    struct class *base, *outer, *next;
    struct object *statics, *singleton;
    bool is_builtin;
    bool is_surveyed;          // for what is idle
    const struct ast *mistake; // a syntax error in its script, or in that of a base class
};

struct object {
    struct class *class;
    struct variable *fields;
    struct entity *entity;
    const char *prefix;  // of its properties' paths
    const char *origin;  // of a listener or a coroutine: the call that made it
    unsigned number;     // from 1; or 0 if it was made during the jump
    bool is_player;      // or a component of it
    bool is_running;     // so it gets the engine's callbacks
    bool is_outsider;    // in the scene or an autoload, but not within the player
    double turn;         // in the order of callbacks
    struct object *next; // running
};

// One call of a function.
struct call {
    const struct ast *function;
    const struct guard *guard;
    struct variable *result;
    struct variable *exit; // how it left a block early, if it did
    struct value value;
    bool has_returned; // perhaps, at rest
    const struct call *caller;
};

struct scope {
    struct variable *variables;
    struct scope *outer;
    struct object *self;
    struct class *class;
    struct call *call;
};

// A statement for the rule: an assignment, or with no target an `if`.
struct step {
    struct cell *target;
    struct term *term;
    struct step *branches[2], *next;
    struct site site;
    enum match match;
    unsigned needed_in; // the latest slice that needs it
};

// A block of steps that is being written.
struct guard {
    bool is_open;
    struct step **end;
    struct guard *outer;
    struct term *doubt; // while the body rests, why it is not known whether the block runs
};

// What is left to run of a function, from the innermost block outwards.
struct sequel {
    const struct ast *statements;
    const struct ast *loop; // or a switch, whose body has just ended
    struct scope *scope;
    const struct sequel *outer;
};

// Code that runs later: the rest of a function that waits, or a callback.
struct job {
    struct site site;
    struct object *owner; // as several may run the same line
    const char *name;
    const char *clock;    // that the model runs it on
    struct variable *due; // a time, or how long is left; 0 if it is not waiting
    struct term *is_due;  // on this turn
    const struct sequel *sequel;
    struct value callback;
    struct job *next;
};

// A function that was handed to code that we do not have, which may call it at any time.
struct stray {
    struct site site;
    struct value function;
    struct variable *is_handed_over;
    struct term *condition; // unknown
    struct stray *next;
};

struct remark {
    const char *text;
    struct site site;
    bool is_used;
    struct remark *next;
};

struct declared_name {
    const char *name;
    struct file *file;
    struct declared_name *next;
};

enum { BEFORE_TICK, ON_TICK, AFTER_TICK, CLOCK_PARTS };

struct reader {
    struct project *project;
    const struct game_request *request;
    struct term *given[MAX_OVERRIDES];
    struct class *api, *classes;
    struct declared_name *declared;
    struct entity *settings, *missing_nodes;
    struct object *player, *running;
    struct cell *cells;
    struct job *jobs;
    struct stray *strays;
    struct remark *floor_names; // that the floor was taken not to have
    const char *floor_name;     // that it is taken to have, or NULL
    double text_count;
    struct remark *buttons; // that scripts read
    struct remark *notes, *assumptions;
    struct remark *conditions; // unknown ones that take their resting value
    struct remark *obstacles;  // conditions before the code of a jump; used if they let it run
    struct variable *changing; // aliases of those that are opaque, or have choices
    unsigned object_count;

    bool is_resting, is_starting, is_in_tick, holds_direction;
    bool needs_release; // of the button, before it jumps
    bool found_no_jump;
    bool is_outside; // in a callback of an outsider
    double time, dt; // while it rests
    const char *button;
    struct site unknown_wait; // the first in the rule

    struct guard *guard;
    const struct unknown *lost_at_rest;
    struct term *last_doubt;
    struct term *taint;     // if not NULL, whatever is assigned becomes this
    struct site statement;  // the user's own that is running, or else the model's
    struct site expression; // the user's own that called the model
    enum match match;       // of a step to that statement
    const struct call *call;
    bool is_suspended; // the last call stopped at a wait
    bool must_repeat;  // something was found to vary, so what was folded may be wrong
    long work, passes_of_loops;
    unsigned slices;
    int depth;
};

#define APPLY(operation, ...) reader_apply(reader, operation, (struct term *[3]){__VA_ARGS__})
static inline struct term *reader_apply(struct reader *reader, enum operation operation,
                                        struct term *const *operands) {
    return term_apply(reader->project, operation, operands[0], operands[1], operands[2]);
}

static inline struct value scalar(struct term *term) {
    return (struct value){SCALAR, .parts = {term}};
}

static inline struct value object_value(struct object *object) {
    return (struct value){object ? OBJECT : NOTHING, .object = object};
}

static inline bool is_unknown(struct value value) {
    return value.kind == SCALAR && value.parts[0] && value.parts[0]->kind == TERM_UNKNOWN;
}

static inline bool is_object(struct value value) {
    return value.kind == NOTHING || value.kind == OBJECT || value.kind == ONE_OF;
}

// NULL if it is no known text.
static inline const char *text_of(struct value value) {
    return value.kind == SCALAR ? value.parts[0]->text : NULL;
}

static inline struct variable *variable_behind(struct variable *variable) {
    return variable->alias ? variable->alias : variable;
}

static inline bool is_in_model(const struct reader *reader) {
    return !reader->call || reader->call->function->site.file->is_builtin;
}

static inline bool is_same_site(struct site a, struct site b) {
    return a.file == b.file && a.span.start == b.span.start && a.span.end == b.span.end;
}

// NULL unless the body rests, and it is not known whether this code runs.
static inline struct term *reader_doubt(const struct reader *reader) {
    return reader->is_resting && reader->guard ? reader->guard->doubt : NULL;
}

// ---- value.c ----
bool value_is_same(struct value a, struct value b);
// Whether calling it, or a member of it, could run the project's own code.
bool value_is_scripted(struct value value);
struct value value_number(struct reader *reader, double number);
struct value value_truth(struct reader *reader, bool truth);
struct value value_text(struct reader *reader, const char *text);
// The user's own value for that label, if there is one.
struct value value_unknown(struct reader *reader, struct site site, const char *label);
struct value value_unknown_object(struct reader *reader, struct site site, const char *label);
// Something that we cannot follow, which no assumption may replace.
struct value value_unfollowed(struct reader *reader, const char *reason);
// NULL unless the user gave a value for that name.
struct term *value_given(struct reader *reader, const char *name);
struct value value_list(struct reader *reader);
void value_append(struct reader *reader, struct list *list, struct value item,
                  const struct value *key);
// Of a value for which is_object holds. That of nothing is 0.
struct term *value_which(struct reader *reader, struct value value);
struct term *value_as_truth(struct reader *reader, struct value value);
struct value value_convert(struct reader *reader, struct value value, const char *type);
// `site` is for an unknown comparison.
struct value value_operate(struct reader *reader, enum operation operation,
                           const struct value *operands, struct site site);
// Whether & and | work on their bits, and not on their truth.
bool value_are_flags(struct value a, struct value b);
// Whether it is one of the unknown conditions that take their resting value.
bool value_is_assumed(struct reader *reader, const struct unknown *unknown);
struct value value_index(struct reader *reader, struct value container, struct value key,
                         struct site site);
// Adds it, unless one with that text is there. Returns the one in the list.
struct remark *remark_add(struct reader *reader, struct remark **list, const char *text,
                          struct site site);

// ---- variable.c ----
struct variable *variable_create(struct reader *reader, const char *name, const char *type);
struct value variable_read(struct reader *reader, struct variable *variable);
void variable_write(struct reader *reader, struct variable *variable, struct value value);
// A local number of a function that waits must outlast the frame. That makes the variable an alias.
void variable_keep_across_waits(struct reader *reader, const struct scope *scope,
                                struct variable *local, const struct ast *declaration,
                                struct value first);
// Gives each of its numbers a name, so that it is a constant of the rule.
void variable_name_values(struct reader *reader, struct variable *variable, struct site site);
// The steps after this are under the condition, until branch_close. NULL if that is known.
struct step *branch_open(struct reader *reader, struct term *condition);
void branch_otherwise(struct reader *reader, struct step *branch);
void branch_close(struct reader *reader, const struct step *branch);
// If this is ever reached, the game is refused for that reason.
void reader_lose_track(struct reader *reader, const char *reason);

// ---- held.c: a value stays as it was read, whatever is written afterwards ----
struct held {
    struct value value;
    struct step **since;
};

// Whether a variable that the term reads has been written since.
bool held_is_overwritten(const struct term *term);
// For a value that is stored, such as an item of a list.
struct value held_copy(struct reader *reader, struct value value);
// For one that waits while the rest of its expression runs. held_value gives it back, and so
// does held_operand, for an operand or an argument.
struct held held_take(struct reader *reader, struct value value);
struct value held_value(struct reader *reader, struct held held);
struct value held_operand(struct reader *reader, struct held held);

// ---- unknown.c: what is not followed makes unknown all that it could write ----
// Whether one of the model's lists of calls has the name.
bool unknown_is_listed(struct reader *reader, const char *list, const char *name);
struct value unknown_call(struct reader *reader, struct value callee,
                          const struct argument_list *arguments);
// `path` is a member's name, with any axis after a colon.
void unknown_spoil_member(struct reader *reader, struct object *object, const char *path,
                          struct value unknown);
void unknown_add_stray(struct reader *reader, struct value function, struct term *condition);
// The same, for a function that is subscribed to an event that we do not have.
void unknown_subscribe(struct reader *reader, struct value event, struct value function);
void unknown_run_strays(struct reader *reader);

// ---- bearing.c: what has no bearing on the jump is not run ----
// Marks the idle statements and fields of a class.
void bearing_mark_idle(struct reader *reader, struct class *class);
// Whether a script that the player's do not refer to could still change them, or the engine.
bool bearing_reaches_player(struct reader *reader, struct file *script);
// Whether the name stands only once in all the scripts, so that none calls it.
bool bearing_is_unused(struct reader *reader, const char *name);

// ---- floor.c ----
bool floor_has_name(struct reader *reader, const char *name, struct site site);
// The bits of the layers that it is taken to be on. Below 0 if the project names no layers.
double floor_layers(struct reader *reader, double wanted);

// ---- buttons.c ----
// Every way to name one key gives one name.
const char *button_name(struct reader *reader, struct value value);
// Of an action; or its own name, if the project gives it no key.
const char *button_first_key(struct reader *reader, const char *name);
bool button_is_jump(struct reader *reader, const char *name);
bool button_has_space_bar(struct reader *reader, const char *name);
bool button_is_direction(const char *name);

// ---- class.c ----
struct class *class_of_script(struct reader *reader, struct file *script);
// As seen from inside `from`, which may be NULL.
struct class *class_find(struct reader *reader, struct class *from, const char *name);
bool class_is(const struct class *class, const char *name);
// Sets `owner` to the class that declares it. With `arguments` below 0, any overload will do.
const struct ast *class_member(struct project *project, struct class *class, const char *name,
                               int arguments, struct class **owner);
// The first of a class's own members that has the name. The others follow as its namesakes.
const struct ast *class_own_member(struct project *project, const struct class *class,
                                   const char *name);
// Where a script that declares the name has a syntax error, or NULL.
const struct ast *class_mistake(struct reader *reader, const char *name);
// An extension method of C#, or NOTHING.
struct value class_extension(struct reader *reader, const char *name, int arguments);
// The nearest class of the model that it extends, or NULL.
const struct class *class_engine_base(const struct class *class);

// ---- object.c ----
// Whatever a script finds already there was made before the jump, even if we meet it only in that.
struct pause {
    bool was_resting;
    struct guard *guard;
    struct term *taint;
};
struct pause reader_pause(struct reader *reader);
void reader_resume(struct reader *reader, struct pause pause);
struct object *object_create(struct reader *reader, struct class *class, struct entity *entity,
                             const char *prefix);
struct object *object_statics(struct reader *reader, struct class *class);
struct object *object_of_entity(struct reader *reader, struct entity *entity);
// The one object of that class that the game is taken to have. With `is_player`, it is part of the
// player.
struct object *object_singleton(struct reader *reader, struct class *class, bool is_player);
struct object *object_autoload(struct reader *reader, const char *name);
struct object *object_copy(struct reader *reader, struct object *original);
// A member that the model lacks, such as a sprite's flip_h, keeps what a script puts in it.
struct variable *object_add_field(struct reader *reader, struct object *object, const char *name,
                                  struct value start);
// The two halves of making an object, for those that must all be there before any gets its values.
struct object *object_allocate(struct reader *reader, struct class *class, struct entity *entity,
                               const char *prefix);
void object_bring_to_life(struct reader *reader, struct object *object);
// Allocates the object of a part of a scene.
struct object *object_allocate_for(struct reader *reader, struct entity *entity);
// From now on it gets the engine's callbacks.
void object_run(struct reader *reader, struct object *object);
void object_make_ready(struct reader *reader, struct object *object);
// Where a script and the model both have the name, the first is the model's, and the second the
// script's.
struct variable *object_field(struct reader *reader, struct object *object, const char *name);
struct variable *object_users_field(struct reader *reader, struct object *object, const char *name);
// What is saved at that path, in the shape of `fallback`, which is the answer if nothing is.
struct value object_saved(struct reader *reader, struct entity *entity, const char *path,
                          struct value fallback);
struct value object_default(struct reader *reader, struct class *from, const char *type);

// ---- lookup.c: what a name means. `arguments` counts those of a call, and is -1 for no call ----
// A name that is not there is unknown.
struct value lookup_name(struct reader *reader, struct scope *scope, const struct ast *ast,
                         int arguments);
struct value lookup_member(struct reader *reader, struct value receiver, const char *name,
                           int arguments, struct site site);
// NULL if the name is no variable.
struct variable *lookup_variable(struct reader *reader, struct scope *scope, const char *name,
                                 struct object **owner);
void lookup_assign_name(struct reader *reader, struct scope *scope, const char *name,
                        struct value value);
void lookup_assign_member(struct reader *reader, struct value receiver, const char *name,
                          struct value value);

// ---- evaluate.c ----
struct value evaluate(struct reader *reader, struct scope *scope, const struct ast *ast);

struct variable *evaluate_declaration(struct reader *reader, struct scope *scope,
                                      const struct ast *ast);
// The initial value of a declaration, in its type.
struct value evaluate_initial(struct reader *reader, struct scope *scope, const struct ast *ast,
                              const char **type);

// ---- call.c ----
struct value call_function(struct reader *reader, struct value callee,
                           struct argument_list *arguments);
struct value call_bind(struct reader *reader, struct value callee,
                       const struct argument_list *arguments);
// A parameter's place among the arguments, or their count if it is not given.
unsigned call_place_of(const struct ast *parameter, unsigned place,
                       const struct argument_list *arguments);
// NOTHING if there is no such method.
struct value call_find_method(struct reader *reader, struct object *self, struct class *class,
                              const char *name, int arguments);
// These two do nothing if there is no such function. The second is one of the model's.
#define WITH(...)                                                                                  \
    (&(struct argument_list){{__VA_ARGS__}, .count = COUNT_OF(((struct value[]){__VA_ARGS__}))})
struct value call_method(struct reader *reader, struct object *self, const char *name,
                         struct argument_list *arguments);
struct value call_api(struct reader *reader, const char *name, struct argument_list *arguments);

// Reads a member of each object that the receiver may be, under the condition that it is that one.
// It calls the member if there are arguments, and sets it if there is a value.
struct value call_each_choice(struct reader *reader, struct value receiver, const char *name,
                              struct argument_list *arguments, const struct value *value);

// ---- overload.c ----
struct overloads {
    struct function *items; // which the caller frees
    size_t count, capacity;
};
// Those that fit best, which are several if the values cannot tell. It is empty if none fits, and
// for anything but a C# method.
struct overloads overloads_that_fit(struct reader *reader, const struct function *called,
                                    const struct argument_list *arguments);

// ---- execute.c ----
// Runs a function from its start, or from where it waited.
void execute_body(struct reader *reader, const struct sequel *sequel);
struct job *job_start(struct reader *reader, struct site site, struct object *owner,
                      const char *name, struct value delay, const char *clock);
// Those of a clock. `time` is now, or else how much has passed, for a clock that counts down.
void jobs_run(struct reader *reader, const char *clock, struct term *time, bool counts_down);

// ---- natives.c ----
// A function that the models are built on, whose name starts with an underscore; or NOTHING.
struct value native_find(struct reader *reader, const char *name);
struct term *native_clock(struct reader *reader, uint32_t clock);
