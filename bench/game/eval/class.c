// Finds classes by name, in the project and in the engine's model.
#include "bench/game/eval/reader.h"

#define MAX_ANCESTORS 32

// Parsing every script would be slow, so their texts are searched for what they may declare.
static void list_declared_names(struct reader *reader) {
    struct project *project = reader->project;
    reader->declared = NEW(project, struct declared_name, .name = "");
    FOR_EACH (file, &project->files) {
        const char *text =
            file_is(file, project->engine->script_ending) ? project_skim(project, file) : "";
        for (const char *const *word = project->engine->declaring_words; *word; word++) {
            for (const char *at = text; (at = strstr(at, *word));) {
                at += strlen(*word);
                at += strspn(at, " \t");
                reader->declared = NEW(project, struct declared_name,
                                       project_format(project, "%.*s", (int)name_length(at), at),
                                       file, reader->declared);
            }
        }
    }
}

static void index_members(struct project *project, const struct ast *class) {
    EACH (member, class->a) {
        if (!member->name)
            continue;
        struct ast **last =
            (struct ast **)project_slot(project, class, member->name, strlen(member->name));
        while (*last && *last != member)
            last = &(*last)->namesake;
        *last = member;
    }
}

const struct ast *class_own_member(struct project *project, const struct class *class,
                                   const char *name) {
    return project_recall(project, class->ast, name);
}

const struct ast *class_mistake(struct reader *reader, const char *name) {
    EACH (declared, reader->declared) {
        const struct ast *ast = declared->file && same(declared->name, name)
                                    ? ast_of(reader->project, declared->file)
                                    : NULL;
        if (ast && ast->flags & IS_BROKEN)
            return ast->c;
    }
    return NULL;
}

static struct class *find_base(struct reader *reader, struct class *class) {
    const char *name = class->ast->type;
    struct file *script = class->ast->site.file;
    if (!name)
        return NULL;
    if (strstr(name, ".gd") || starts_with(name, "uid://")) {
        struct file *file = godot_file(reader->project, script, name);
        struct class *base = file ? class_of_script(reader, file) : NULL;
        if (file && !base)
            class->mistake = file->script->c;
        return base;
    }
    struct class *base = class_find(reader, class->outer, name);
    if (base || class->is_builtin)
        return base;
    class->mistake = class_mistake(reader, name);
    // The engines have far more classes than the models, and these behave as the plainest one.
    const char *plain = text_of(call_api(reader, "_stand_in_for", WITH(value_text(reader, name))));
    return class_find(reader, NULL, plain);
}

static struct class *class_of(struct reader *reader, const struct ast *ast, struct class *outer) {
    EACH (class, reader->classes) {
        if (class->ast == ast)
            return class;
    }
    struct class *class =
        NEW(reader->project, struct class, .name = ast->name, .ast = ast, .outer = outer,
            .next = reader->classes, .is_builtin = ast->site.file->is_builtin);
    reader->classes = class;
    index_members(reader->project, ast);
    struct class *base = reader->depth++ < MAX_DEPTH ? find_base(reader, class) : NULL;
    reader->depth--;
    int ancestors = 0;
    for (const struct class *ancestor = base; ancestor; ancestor = ancestor->base)
        ancestors += ancestor == class ? MAX_ANCESTORS : 1;
    if (ancestors >= MAX_ANCESTORS)
        project_fail(reader->project, ast->site,
                     "this class extends itself, or is over the limit of %d base classes",
                     MAX_ANCESTORS);
    else
        class->base = base;
    if (class->base && class->base->mistake)
        class->mistake = class->base->mistake;
    return class;
}

static struct class *nested_class(struct reader *reader, struct class *outer, const char *name) {
    const struct ast *member = outer ? class_own_member(reader->project, outer, name) : NULL;
    while (member && !(member->kind == AST_CLASS && member->name))
        member = member->namesake;
    return member ? class_of(reader, member, outer) : NULL;
}

// The other files of a partial class add their members to the one that names its base class.
static void gather_parts(struct reader *reader, const struct class *class) {
    struct file *own = class->ast->site.file;
    if (!strstr(own->text, project_format(reader->project, "partial class %s", class->name)))
        return;
    EACH (declared, reader->declared) {
        if (declared->file == own || !same(declared->name, class->name))
            continue;
        EACH (part, ast_of(reader->project, declared->file)->a) {
            if (part->kind != AST_CLASS || !same(part->name, class->name) || part == class->ast ||
                (part->type && !class->ast->type))
                continue;
            struct ast **end = &((struct ast *)class->ast)->a;
            while (*end)
                end = &(*end)->next;
            *end = part->a;
            part->a = NULL;
            part->name = NULL;
            index_members(reader->project, class->ast);
        }
    }
}

struct class *class_of_script(struct reader *reader, struct file *script) {
    const struct ast *ast = ast_of(reader->project, script);
    if (!reader->declared)
        list_declared_names(reader);
    if (ast->kind != AST_CLASS || ast->flags & IS_BROKEN)
        return NULL;
    struct class *whole = class_of(reader, ast, NULL), *class = NULL;
    if (!file_is(script, ".cs"))
        return whole;
    const char *name = text_file_name(script->path);
    class = nested_class(reader, whole,
                         project_format(reader->project, "%.*s", (int)strcspn(name, "."), name));
    EACH (member, ast->a) {
        if (!class && member->kind == AST_CLASS && member->type && !(member->flags & IS_ENUM))
            class = class_of(reader, member, whole);
    }
    if (class && class->name)
        gather_parts(reader, class);
    return class;
}

static struct class *declared_class(struct reader *reader, const char *name) {
    struct class *found = NULL;
    EACH (declared, reader->declared) {
        const struct ast *ast =
            same(declared->name, name) ? ast_of(reader->project, declared->file) : NULL;
        if (!ast || ast->kind != AST_CLASS || ast->flags & IS_BROKEN)
            continue;
        struct class *whole = class_of(reader, ast, NULL),
                     *class = same(whole->name, name) ? whole : nested_class(reader, whole, name);
        EACH (member, ast->a) {
            if (!class && member->kind == AST_CLASS && !class_find(reader, reader->api, name))
                class = nested_class(reader, class_of(reader, member, whole), name);
        }
        if (class && !found)
            found = class;
        if (class && class->ast->type && !found->ast->type)
            found = class;
    }
    if (found && file_is(found->ast->site.file, ".cs"))
        gather_parts(reader, found);
    return found;
}

struct value class_extension(struct reader *reader, const char *name, int arguments) {
    void **known = project_slot(reader->project, &reader->declared, name, strlen(name));
    const char *start = *known ? NULL : project_format(reader->project, " %s(this ", name);
    EACH (declared, start ? reader->declared : NULL) {
        struct class *class = declared->file && strstr(declared->file->text, start)
                                  ? declared_class(reader, declared->name)
                                  : NULL;
        const struct ast *method = class ? class_own_member(reader->project, class, name) : NULL;
        if (method && method->flags & IS_EXTENSION)
            *known = class;
    }
    if (!*known)
        *known = reader->api;
    return *known == reader->api ? (struct value){0}
                                 : call_find_method(reader, NULL, *known, name, arguments);
}

struct class *class_find(struct reader *reader, struct class *from, const char *name) {
    if (!name)
        return NULL;
    for (struct class *outer = from; outer; outer = outer->outer) {
        for (struct class *class = outer; class; class = class->base) {
            struct class *found = nested_class(reader, class, name);
            if (found)
                return found;
        }
    }
    if (from && from->is_builtin)
        return NULL;
    struct class *class = project_recall(reader->project, &reader->classes, name);
    if (!class)
        class = declared_class(reader, name);
    if (class)
        return *project_slot(reader->project, &reader->classes, class->name, strlen(name)) = class;
    return *name == '_' && from ? NULL : nested_class(reader, reader->api, name);
}

bool class_is(const struct class *class, const char *name) {
    while (class && !same(class->name, name) && !same(class->ast->type, name) &&
           !has_word(class->ast->label, name))
        class = class->base;
    return class != NULL;
}

const struct class *class_engine_base(const struct class *class) {
    while (class && !class->is_builtin)
        class = class->base;
    return class;
}

// Lower is better: it takes just so many arguments, or has defaults for the rest.
static int misfit_of(const struct ast *member, int arguments) {
    if (member->kind != AST_FUNCTION || arguments < 0)
        return 0;
    int misfit = 0;
    EACH (parameter, member->a) {
        if (parameter->flags & IS_REST)
            return misfit;
        if (arguments-- <= 0)
            misfit += parameter->a ? 1 : MAX_ARGUMENTS;
    }
    return arguments > 0 ? misfit + MAX_ARGUMENTS : misfit;
}

const struct ast *class_member(struct project *project, struct class *class, const char *name,
                               int arguments, struct class **owner) {
    const struct ast *best = NULL;
    for (; class && !(best && misfit_of(best, arguments) < MAX_ARGUMENTS); class = class->base) {
        for (const struct ast *member = class_own_member(project, class, name); member;
             member = member->namesake) {
            if (!best || misfit_of(member, arguments) < misfit_of(best, arguments)) {
                best = member;
                *owner = class;
            }
        }
    }
    return best;
}
