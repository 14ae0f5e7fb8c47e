#include "bench/cli/selection.h"

#include "bench/base/text.h"
#include "bench/cli/console.h"

#include <string.h>

// Names that fit integrators which do not agree.
static const struct {
    const char *name, *question;
} ambiguous[] = {
    {"godot", "godot-rigid (RigidBody2D, which falls short) or godot-character (the CharacterBody "
              "template, which jumps too high)"},
    {"euler", "semi-implicit-euler (velocity first, which falls short) or explicit-euler (position "
              "first, which jumps too high)"},
    {"rk2", "midpoint, velocity-verlet (which is Heun's method) or gsl-rk2"},
};

const struct integrator *selection_find(const struct catalog *catalog, const char *name,
                                        const char *where) {
    if (catalog_find(catalog, name))
        return catalog_find(catalog, name);
    for (size_t i = 0; i < COUNT_OF(ambiguous); i++)
        if (text_compare_folded(name, ambiguous[i].name) == 0)
            console_refuse("%s: which do you mean, %s?", where, ambiguous[i].question);
    struct suggestion suggestion = {.typed = name};
    for (const struct integrator *item = catalog->items; item < catalog->items + catalog->count;
         item++) {
        suggestion_offer(&suggestion, item->method.name);
        for (int i = 0; i < MAX_ALIASES && item->aliases[i]; i++)
            suggestion_offer(&suggestion, item->aliases[i]);
    }
    for (int group = 0; group < GROUP_COUNT; group++)
        suggestion_offer(&suggestion, catalog_group_names[group]);
    suggestion_offer(&suggestion, "all");
    bool is_close = suggestion_is_close(&suggestion) && strcmp(suggestion.nearest, name) != 0;
    const char *advice = is_close ? "" : ", and any other loop can be typed as a rule";
    if (strstr(name, "-live"))
        advice = ", and a live engine needs its --plugin";
    console_refuse("%s: unknown integrator '%.80s'%s `jumpbench list` shows them all%s", where,
                   name, is_close ? arguments_hint(&suggestion, "", ".").text : ".", advice);
}

static void add_groups(struct selection *selection, const struct catalog *catalog,
                       unsigned groups) {
    for (int group = 0; group < GROUP_COUNT; group++)
        if (groups >> group & 1)
            catalog_select_group(catalog, selection, (enum group)group);
}

static void add_named(struct selection *selection, const struct catalog *catalog, const char *name,
                      const char *where) {
    unsigned groups = strcmp(name, "all") == 0 ? ALL_GROUPS : 0;
    for (int group = 0; group < GROUP_COUNT; group++)
        groups |= (unsigned)(strcmp(name, catalog_group_names[group]) == 0) << group;
    if (groups && !catalog_find(catalog, name))
        add_groups(selection, catalog, groups);
    else
        catalog_select(selection, selection_find(catalog, name, where));
}

void selection_read(struct selection *selection, const struct arguments *arguments,
                    const struct catalog *catalog, unsigned groups) {
    const char *names = arguments->text[FLAG_INTEGRATOR];
    selection->count = 0;
    if (!names) {
        bool has_rules = arguments_have_rule(arguments);
        add_groups(selection, catalog,
                   has_rules && !(groups & GROUP(RULES)) ? GROUP(RULES) : groups);
        return;
    }
    char *copy = text_create("%s", names), *where = text_create("--integrator %.300s", names);
    if (catalog_find(catalog, names)) // a plugin's name may hold a comma
        add_named(selection, catalog, names, where);
    else
        for (char *rest = copy; rest;)
            add_named(selection, catalog, text_trim(strsep(&rest, ",")), where);
    free(where);
    free(copy);
    if (selection->count == 0)
        arguments_refuse(arguments, FLAG_INTEGRATOR,
                         strstr(names, "plugins")
                             ? "no plugin is loaded; add --plugin FILE"
                             : "no rule is loaded; add --rule FILE or --step TEXT");
}
