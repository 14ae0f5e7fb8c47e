// Finds, from names alone, the code that has no bearing on the jump, so that it need not be run.
//
// A statement is idle if all that it does is to work out variables that nothing else reads, but for
// other idle statements. A script that the player's never refer to is run only if it sets or calls
// something by a name that they, or the engine, have.
#include "bench/game/eval/reader.h"

#define MAX_IDLE_CALLS 20 // within each other

// Where a word stands, in the text of all the scripts.
struct mentions {
    const struct file *first;
    bool is_in_others;
    unsigned count;
};

static const struct mentions *mentions_of(struct reader *reader, const char *name) {
    struct project *project = reader->project;
    void **is_counted = project_slot(project, &project->files, "", 0);
    for (size_t i = 0; !*is_counted && i < project->files.count; i++) {
        struct file *file = &project->files.items[i];
        const char *at =
            file_is(file, project->engine->script_ending) ? project_skim(project, file) : "";
        for (size_t length; *at; at += length ? length : 1) {
            length = name_length(at);
            if (length == 0)
                continue;
            void **slot = project_slot(project, &project->files, at, length);
            if (!*slot)
                *slot = NEW(project, struct mentions, .first = file);
            struct mentions *mentions = *slot;
            mentions->is_in_others |= mentions->first != file;
            mentions->count++;
        }
    }
    *is_counted = project;
    return project_recall(project, &project->files, name);
}

bool bearing_is_unused(struct reader *reader, const char *name) {
    const struct mentions *mentions = mentions_of(reader, name);
    return mentions && mentions->count == 1;
}

// ---- Idle statements ----

struct survey {
    struct reader *reader;
    struct class *class;
    bool needs_more; // than at the start of this pass
};

static bool is_needed(const struct survey *survey, const char *name) {
    return project_recall(survey->reader->project, &survey->class->singleton, name) != NULL;
}

static void need_names(struct survey *survey, const struct ast *ast) {
    if (!ast)
        return;
    if (ast->name && !is_needed(survey, ast->name)) {
        *project_slot(survey->reader->project, &survey->class->singleton, ast->name,
                      strlen(ast->name)) = survey->class;
        survey->needs_more = true;
    }
    const struct ast *lists[] = {ast->a, ast->b, ast->c};
    for (size_t i = 0; i < 3; i++)
        EACH (part, lists[i]) {
            need_names(survey, part);
        }
}

// NULL unless the class has just one member of that name, which no other script could reach.
static const struct ast *private_member(const struct survey *survey, const char *name) {
    const struct ast *member = class_own_member(survey->reader->project, survey->class, name);
    const struct mentions *mentions = member ? mentions_of(survey->reader, name) : NULL;
    return mentions && !mentions->is_in_others && !member->namesake ? member : NULL;
}

// Where a return, a break or a continue may lead, and still stay within what is looked at.
struct bounds {
    int calls;
    bool is_in_loop;
    const struct ast *function;
};

static bool declares(const struct ast *first, const char *name) {
    EACH (ast, first) {
        if ((ast->kind == AST_VARIABLE && same(ast->name, name)) || declares(ast->a, name) ||
            declares(ast->b, name) || declares(ast->c, name))
            return true;
    }
    return false;
}

static bool is_quiet(const struct survey *survey, const struct ast *ast, struct bounds bounds);

static bool are_quiet(const struct survey *survey, const struct ast *first, struct bounds bounds) {
    EACH (ast, first) {
        if (ast->flags & IS_REFERENCE || !is_quiet(survey, ast, bounds))
            return false;
    }
    return true;
}

static bool is_quiet_call(const struct survey *survey, const struct ast *callee,
                          struct bounds bounds) {
    struct class *owner;
    if (!callee || !callee->name)
        return false;
    if (callee->kind != AST_NAME ||
        !class_member(survey->reader->project, survey->class, callee->name, -1, &owner))
        return unknown_is_listed(survey->reader, "_ARITHMETIC", callee->name) &&
               are_quiet(survey, callee->a, bounds);
    const struct ast *function = private_member(survey, callee->name);
    return function && function->kind == AST_FUNCTION && bounds.calls < MAX_IDLE_CALLS &&
           function != bounds.function &&
           are_quiet(survey, function->b, (struct bounds){bounds.calls + 1, false, function});
}

// A parameter is left out, as it may be a reference.
static bool is_spare(const struct survey *survey, const struct ast *target, struct bounds bounds) {
    struct class *owner;
    if (!target || target->kind != AST_NAME || is_needed(survey, target->name))
        return false;
    if (!class_member(survey->reader->project, survey->class, target->name, -1, &owner))
        return declares(bounds.function->b, target->name);
    const struct ast *field = private_member(survey, target->name);
    return field && !field->b && !field->c && !(field->flags & IS_SIGNAL);
}

// Whether running it can change nothing that is needed.
static bool is_quiet(const struct survey *survey, const struct ast *ast, struct bounds bounds) {
    const struct ast *field;
    if (++survey->reader->work > MAX_WORK / 2)
        return false;
    switch (ast->kind) {
    case AST_NAME:
        field = class_own_member(survey->reader->project, survey->class, ast->name);
        return !field || field->kind != AST_VARIABLE || !field->b;
    case AST_ASSIGN:
        return is_spare(survey, ast->a, bounds) && are_quiet(survey, ast->b, bounds);
    case AST_VARIABLE:
        return !is_needed(survey, ast->name) && are_quiet(survey, ast->a, bounds);
    case AST_CALL:
        return is_quiet_call(survey, ast->a, bounds) && are_quiet(survey, ast->b, bounds);
    case AST_NEW:
        return unknown_is_listed(survey->reader, "_ARITHMETIC", ast->type) && !ast->b &&
               are_quiet(survey, ast->a, bounds);
    case AST_RETURN:
        return bounds.calls > 0 && are_quiet(survey, ast->a, bounds);
    case AST_BREAK:
    case AST_CONTINUE:
        return bounds.is_in_loop;
    case AST_UNKNOWN:
    case AST_WAIT:
    case AST_FUNCTION:
        return false;
    default:
        bounds.is_in_loop |= ast->kind == AST_LOOP || ast->kind == AST_EACH;
        return are_quiet(survey, ast->a, bounds) && are_quiet(survey, ast->b, bounds) &&
               are_quiet(survey, ast->c, bounds);
    }
}

static void survey_statements(struct survey *survey, struct ast *first,
                              const struct ast *function) {
    EACH (ast, first) {
        ast->flags &= ~(unsigned)IS_IDLE;
        if (is_quiet(survey, ast, (struct bounds){.function = function})) {
            ast->flags |= IS_IDLE;
        } else if (ast->kind == AST_BLOCK || ast->kind == AST_SWITCH) {
            survey_statements(survey, ast->a, function);
        } else if (ast->kind == AST_IF || ast->kind == AST_LOOP || ast->kind == AST_EACH) {
            need_names(survey, ast->a);
            survey_statements(survey, ast->b, function);
            survey_statements(survey, ast->c, function);
        } else {
            need_names(survey, ast);
        }
    }
}

// At first nothing is needed. Each pass finds more that is read by what cannot be left out.
void bearing_mark_idle(struct reader *reader, struct class *class) {
    struct survey survey = {reader, class, true};
    long work = reader->work;
    for (const struct class *inner = class; inner->outer; inner = inner->outer)
        EACH (neighbour, inner->outer->ast->a) {
            if (neighbour != inner->ast)
                need_names(&survey, neighbour);
        }
    while (survey.needs_more) {
        survey.needs_more = false;
        reader->work = 0;
        EACH (member, class->ast->a) {
            if (member->kind != AST_FUNCTION) {
                struct ast parts = {.a = member->a, .b = member->b, .c = member->c};
                need_names(&survey, &parts);
                continue;
            }
            bool is_only_called_idly =
                !is_needed(&survey, member->name) && !bearing_is_unused(reader, member->name) &&
                is_quiet_call(&survey, &(struct ast){AST_NAME, .name = member->name},
                              (struct bounds){0});
            if (!is_only_called_idly)
                survey_statements(&survey, member->b, member);
        }
    }
    reader->work = work;

    EACH (field, class->ast->a) {
        if (field->kind == AST_VARIABLE && !(field->flags & (IS_SIGNAL | IS_STATIC)) &&
            !is_needed(&survey, field->name) && private_member(&survey, field->name) &&
            !bearing_is_unused(reader, field->name))
            field->flags |= IS_IDLE;
    }
}

// ---- Other scripts ----

// Whether a script that runs declares the name; or with `is_any_mention`, has it at all.
static bool is_running_name(struct reader *reader, const char *name, bool is_any_mention) {
    EACH (object, name ? reader->running : NULL) {
        for (const struct class *class = object->class; class && !class->is_builtin;
             class = class->base)
            if (is_any_mention ? has_word(class->ast->site.file->text, name)
                               : class_own_member(reader->project, class, name) != NULL)
                return true;
    }
    return false;
}

// Of what is set or called. A class's static member may be read by the player, though none of its
// scripts declares it.
static bool is_players_member(struct reader *reader, const struct ast *ast) {
    for (; ast && (ast->kind == AST_MEMBER || ast->kind == AST_INDEX); ast = ast->a) {
        bool is_static =
            ast->a && ast->a->kind == AST_NAME && is_running_name(reader, ast->name, true);
        const struct class *owner = is_static ? class_find(reader, NULL, ast->a->name) : NULL;
        if ((owner && !owner->is_builtin) || is_running_name(reader, ast->name, false) ||
            unknown_is_listed(reader, "_HANDLES", ast->name))
            return true;
    }
    return false;
}

static bool reaches(struct reader *reader, const struct ast *first) {
    EACH (ast, first) {
        bool acts = ast->kind == AST_ASSIGN || ast->kind == AST_CALL;
        if ((acts && is_players_member(reader, ast->a)) ||
            (ast->kind == AST_CLASS && is_running_name(reader, ast->name, true)) ||
            reaches(reader, ast->a) || reaches(reader, ast->b) || reaches(reader, ast->c))
            return true;
    }
    return false;
}

// Of a script with a syntax error, only the words are known.
bool bearing_reaches_player(struct reader *reader, struct file *script) {
    const struct class *class = class_of_script(reader, script);
    for (const char *at = class ? NULL : script->text; at && (at = strchr(at, '.')); at++) {
        const char *name =
            project_format(reader->project, "%.*s", (int)name_length(at + 1), at + 1);
        if (unknown_is_listed(reader, "_HANDLES", name) || is_running_name(reader, name, false))
            return true;
    }
    for (; class && !class->is_builtin; class = class->base)
        if (is_running_name(reader, class->name, true) || reaches(reader, class->ast->a))
            return true;
    return false;
}
