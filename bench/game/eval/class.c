// Finds classes by name, in the project and in the engine's model.
#include "bench/game/eval/reader.h"

#include <ctype.h>

#define MAX_ANCESTORS 32

static bool is_name_character(char character) {
    return isalnum((unsigned char)character) || character == '_' || character & 0x80;
}

// Parsing every script would be slow, so their texts are searched for what they may declare.
static void list_declared_names(struct reader *reader) {
    static const char *const keywords[] = {"class_name ", "class ", "struct ", "enum "};
    struct project *project = reader->project;
    bool is_godot = project->engine == GODOT;
    reader->declared = NEW(project, struct declared_name, .name = "");
    FOR_EACH (file, &project->files) {
        for (size_t i = !is_godot;
             file_is(file, is_godot ? ".gd" : ".cs") && i < (is_godot ? 1 : COUNT_OF(keywords));
             i++) {
            for (const char *at = project_read(project, file); (at = strstr(at, keywords[i]));) {
                at += strlen(keywords[i]);
                at += strspn(at, " \t");
                int length = 0;
                while (is_name_character(at[length]))
                    length++;
                reader->declared =
                    NEW(project, struct declared_name, project_format(project, "%.*s", length, at),
                        file, reader->declared);
            }
        }
    }
}

static struct class *find_base(struct reader *reader, struct class *class) {
    const char *name = class->ast->type;
    struct file *script = class->ast->site.file;
    if (!name)
        return NULL;
    if (strstr(name, ".gd")) {
        struct file *file =
            godot_file(reader->project,
                       starts_with(name, "res://")
                           ? name
                           : project_format(reader->project, "%.*s%s",
                                            (int)(text_file_name(script->path) - script->path),
                                            script->path, name));
        return file ? class_of_script(reader, file) : NULL;
    }
    struct class *base = class_find(reader, class->outer, name);
    if (base || class->is_builtin)
        return base;
    // The engines have far more classes than the models, and these behave as the plainest one.
    if (reader->project->engine == GODOT)
        return contains_any(name, "Resource|RefCounted|Object") ? NULL
                                                                : class_find(reader, NULL, "Node");
    return contains_any(name, "Behaviour") ? class_find(reader, NULL, "MonoBehaviour") : NULL;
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
    return class;
}

static struct class *nested_class(struct reader *reader, struct class *outer, const char *name) {
    EACH (member, outer ? outer->ast->a : NULL) {
        if (member->kind == AST_CLASS && same(member->name, name))
            return class_of(reader, member, outer);
    }
    return NULL;
}

// The other files of a partial class add their members to the first.
static void gather_parts(struct reader *reader, const struct class *class) {
    struct file *own = class->ast->site.file;
    if (!strstr(own->text, project_format(reader->project, "partial class %s", class->name)))
        return;
    EACH (declared, reader->declared) {
        if (declared->file == own || !same(declared->name, class->name))
            continue;
        EACH (part, ast_of(reader->project, declared->file)->a) {
            if (part->kind != AST_CLASS || !same(part->name, class->name) || part == class->ast)
                continue;
            struct ast **end = &((struct ast *)class->ast)->a;
            while (*end)
                end = &(*end)->next;
            *end = part->a;
            part->a = NULL;
            part->name = NULL;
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
        if (class)
            return class;
    }
    return NULL;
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
    struct class *own = declared_class(reader, name);
    return own ? own : nested_class(reader, reader->api, name);
}

bool class_is(const struct class *class, const char *name) {
    while (class && !same(class->name, name) && !same(class->ast->type, name))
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
    int misfit = 0;
    for (const struct ast *parameter = member->kind == AST_FUNCTION && arguments >= 0 ? member->a
                                                                                      : NULL;
         parameter; parameter = parameter->next)
        misfit += arguments-- > 0 ? 0 : parameter->a ? 1 : MAX_ARGUMENTS;
    return misfit + (member->kind == AST_FUNCTION && arguments > 0 ? MAX_ARGUMENTS : 0);
}

const struct ast *class_member(struct class *class, const char *name, int arguments,
                               struct class **owner) {
    const struct ast *best = NULL;
    for (; class; class = class->base) {
        EACH (member, class->ast->a) {
            if (!same(member->name, name) ||
                (best && misfit_of(member, arguments) >= misfit_of(best, arguments)))
                continue;
            best = member;
            *owner = class;
            if (misfit_of(member, arguments) == 0)
                return best;
        }
        if (best && misfit_of(best, arguments) < MAX_ARGUMENTS)
            break;
    }
    return best;
}
