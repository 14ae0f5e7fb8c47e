#include "bench/cli/selection.h"

#include "bench/base/memory.h"
#include "bench/base/suggestion.h"
#include "bench/cli/console.h"

#include <string.h>
#include <strings.h>

// Names that fit two integrators which err in opposite directions.
static const struct {
    const char *name, *question;
} ambiguous[] = {
    {"godot", "godot-rigid (RigidBody2D, which falls short) or godot-character (the CharacterBody "
              "template, which jumps too high)"},
    {"euler", "semi-implicit-euler (velocity first, which falls short) or explicit-euler (position "
              "first, which jumps too high)"},
};

static void load_plugins(const struct arguments *arguments) {
    struct error error;
    for (size_t i = 0; i < arguments->plugin_count; i++)
        if (!catalog_load_plugin(arguments->plugins[i], &error))
            console_refuse("--plugin %s: %s", arguments->plugins[i], error.text);
}

static _Noreturn void refuse_name(const struct arguments *arguments, const char *name) {
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++)
        if (strcasecmp(name, ambiguous[i].name) == 0)
            arguments_refuse(arguments, FLAG_INTEGRATOR, "which do you mean, %s?",
                             ambiguous[i].question);
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < catalog_count(); i++) {
        suggestion_offer(&suggestion, catalog_at(i)->method.name);
        if (catalog_at(i)->alias)
            suggestion_offer(&suggestion, catalog_at(i)->alias);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        suggestion_offer(&suggestion, group_names[group]);
    suggestion_offer(&suggestion, "all");
    arguments_refuse(
        arguments, FLAG_INTEGRATOR,
        "unknown integrator '%.80s'; did you mean %s? `jumpbench list` shows them all%s", name,
        suggestion.nearest, strstr(name, "-live") ? ", and a live engine needs its --plugin" : "");
}

static void add_named(struct selection *selection, const struct arguments *arguments,
                      const char *name) {
    bool known = catalog_find(name) != NULL;
    if (known)
        selection_add(selection, catalog_find(name));
    for (int group = 0; group < GROUP_COUNT; group++) {
        if (strcmp(name, "all") == 0 || strcmp(name, group_names[group]) == 0) {
            selection_add_group(selection, (enum group)group);
            known = true;
        }
    }
    if (!known)
        refuse_name(arguments, name);
}

void read_selection(struct selection *selection, const struct arguments *arguments,
                    const char *fallback) {
    load_plugins(arguments);
    const char *names =
        given(arguments, FLAG_INTEGRATOR) ? arguments->text[FLAG_INTEGRATOR] : fallback;
    selection->count = 0;
    char *copy = text_create("%s", names);
    if (catalog_find(names)) // a plugin's name may hold a comma
        add_named(selection, arguments, names);
    else
        for (char *rest = copy; rest;)
            add_named(selection, arguments, text_trim(strsep(&rest, ",")));
    free(copy);
    if (selection->count == 0)
        arguments_refuse(arguments, FLAG_INTEGRATOR, "no plugin is loaded; add --plugin FILE");
}
