// Keeps what a patch needs to know of a project: its language, its rigid body, and how its
// statements nest.
#include "bench/game/jump/jump.h"

static const struct script_language languages[] = {
    [GDSCRIPT] = {.dialect = DIALECT_GDSCRIPT,
                  .frame_step = "get_process_delta_time()",
                  .tick_step = "get_physics_process_delta_time()",
                  .tick_function = "_physics_process",
                  .move_name = "frame_move",
                  .comment = "  # ",
                  .if_form = "if $1:",
                  .not_form = "not ($1)",
                  .and_word = " and "},
    [CSHARP] = {.dialect = DIALECT_CSHARP,
                .has_braces = true,
                .has_float_suffix = true,
                .joins_words_by_case = true,
                .frame_step = "Time.deltaTime",
                .tick_step = "Time.fixedDeltaTime",
                .tick_function = "FixedUpdate",
                .move_name = "frameMove",
                .comment = " // ",
                .if_form = "if ($1)",
                .not_form = "!($1)",
                .and_word = " && "}};

static const struct rigid_body_names
    body_in_2d = {.gravity = "Physics2D.gravity.y * $1.gravityScale",
                  .push = "$1.AddForce(Vector2.up * ($2) * $1.mass, ForceMode2D.Impulse);",
                  .lookup = "GetComponent<Rigidbody2D>()"},
    body_in_3d = {.gravity = "Physics.gravity.y",
                  .push = "$1.AddForce(Vector3.up * ($2), ForceMode.VelocityChange);",
                  .lookup = "GetComponent<Rigidbody>()"};

static struct rigid_body_names name_rigid_body(struct reader *reader) {
    const struct variable *held = object_field(reader, reader->api->statics, "body");
    const struct object *body = held ? held->value.object : NULL;
    if (!body)
        return (struct rigid_body_names){0};

    struct rigid_body_names names = class_is(body->class, "Rigidbody2D") ? body_in_2d : body_in_3d;
    EACH (field, reader->player->fields) {
        if (field->value.object == body && !names.field)
            names.field = text_create("%s", field->name);
    }
    return names;
}

static void release(struct scripts *shared) {
    struct game_scripts *scripts = (struct game_scripts *)shared;
    free(shared->listing);
    free(shared->physics_rate);
    free(shared->risks.items);
    free(scripts->rigid_body.field);
    free(scripts->matches);
    free(scripts->bodies.items);
    free(scripts);
}

struct game_scripts *scripts_create(struct reader *reader) {
    const struct script_language *language = &languages[reader->project->engine->language];
    struct game_scripts *scripts = memory_allocate(1, sizeof *scripts);
    *scripts = (struct game_scripts){.shared = {.tick_function = language->tick_function,
                                                .patch = script_patch,
                                                .spell = script_spell,
                                                .release = release},
                                     .request = *reader->request,
                                     .language = language,
                                     .rigid_body = name_rigid_body(reader)};
    scripts->shared.engine_moves_body = reader->project->engine->moves_body_on_call;
    return scripts;
}

static struct span shifted(const struct ast *ast, uint32_t offset) {
    return (struct span){ast->site.span.start + offset, ast->site.span.end + offset};
}

static void add_body(struct game_scripts *scripts, struct script_body body, const struct ast *lines,
                     uint32_t offset) {
    if (!lines)
        return;
    body.span = shifted(lines, offset);
    APPEND(&scripts->bodies, body);
    scripts_add_outline(scripts, lines, offset);
}

// An arm of a `match` or a `switch` is lowered to an `if` too, but has no condition to copy.
static bool is_written_as_if(const struct ast *ast) {
    const char *text = ast->site.file->text + ast->site.span.start;
    const char *rest = starts_with(text, "elif") ? text + strlen("el") : text;
    return starts_with(rest, "if") && strchr(" (\t", rest[strlen("if")]);
}

void scripts_add_outline(struct game_scripts *scripts, const struct ast *script, uint32_t offset) {
    EACH (ast, script) {
        struct script_body body = {OTHER_BODY, .owner = shifted(ast, offset)};
        if (ast->kind == AST_IF && ast->a && is_written_as_if(ast)) {
            body.condition = shifted(ast->a, offset);
            body.kind = THEN_BODY;
            add_body(scripts, body, ast->b, offset);
            body.kind = ELSE_BODY;
            add_body(scripts, body, ast->c, offset);
        } else if (ast->kind == AST_FUNCTION) {
            body.kind = FUNCTION_BODY;
            if (ast->a && ast->a->name && is_one_of(ast->name, " _process _physics_process ")) {
                body.step = shifted(ast->a, offset);
                body.step.end = body.step.start + (uint32_t)strlen(ast->a->name);
            }
            add_body(scripts, body, ast->b, offset);
        } else if (ast->kind == AST_CLASS || ast->kind == AST_BLOCK) {
            scripts_add_outline(scripts, ast->a, offset);
        } else if (ast->kind == AST_IF || ast->kind == AST_LOOP || ast->kind == AST_EACH) {
            add_body(scripts, body, ast->b, offset);
            add_body(scripts, body, ast->c, offset);
        } else if (ast->kind == AST_SWITCH) {
            add_body(scripts, body, ast->a, offset);
        }
    }
}
